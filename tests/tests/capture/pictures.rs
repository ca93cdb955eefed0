//! PNG and GIF, and the files that come at the end of a run.

use crate::capture::studio::{decoded, probe, studio, studio_with};
use zedex_core::Model;
use zedex_tests::Desk;

#[test]
fn two_runs_give_the_same_bytes() {
    let names = [
        "a.wav", "a.gif", "a.y4m", "a.mkv", "a.png", "a.scr", "a.z80", "a.state", "f/%d.png",
    ];
    let arguments = format!(
        "builtin:demo --frames 60 --press 9:LEFT:20 -o {}",
        names.join(" -o ")
    );
    let [first, second] = [studio(), studio()];
    first.ok(&arguments);
    second.ok(&arguments);
    for name in names.map(|name| name.replace("%d", "59")) {
        assert!(first.read(&name) == second.read(&name), "{name}");
    }
    assert_eq!(first.names("f").len(), 60);
    assert!(decoded(&first, "f/59.png") == decoded(&first, "a.png"));
}

#[test]
fn each_border_has_its_size_with_the_paper_in_its_place() {
    let desk = studio();
    desk.ok("builtin:demo --frames 50 --border none -o paper.png");
    for (options, size, crop) in [
        ("", "320\n240", "crop=256:192:32:24"),
        ("--border full", "352\n296", "crop=256:192:48:48"),
        (
            "--border none --scale 3",
            "768\n576",
            "scale=256:192:flags=neighbor",
        ),
    ] {
        desk.ok(&format!("builtin:demo --frames 50 {options} -o a.png"));
        assert_eq!(probe(&desk, "a.png", 'v', "stream=width,height"), size);
        desk.ask(&format!(
            "ffmpeg -y -i a.png -vf format=rgb24,{crop} cut.png"
        ));
        assert!(
            decoded(&desk, "cut.png") == decoded(&desk, "paper.png"),
            "{options}"
        );
    }
}

/// What `read` takes from each frame's header.
fn gif_frames<T>(desk: &Desk, name: &str, read: fn(&gif::Frame) -> T) -> Vec<T> {
    let file = desk.read(name);
    let mut decoder = gif::Decoder::new(&file[..]).unwrap();
    std::iter::from_fn(|| decoder.next_frame_info().unwrap().map(read)).collect()
}

#[test]
fn a_ten_second_gif_lasts_ten_seconds() {
    let desk = studio();
    for program in ["builtin:demo", "builtin:demo --every 3", "--model 128k"] {
        desk.ok(&format!("{program} --seconds 10 -o a.gif"));
        let delays = gif_frames(&desk, "a.gif", |frame| u32::from(frame.delay));
        assert!(delays.iter().sum::<u32>().abs_diff(1000) <= 5, "{program}");
        assert!(
            delays.iter().all(|&delay| delay >= 2),
            "browsers slow down shorter frames"
        );
    }
}

#[test]
fn a_gif_stores_only_what_changed_and_shows_every_frame() {
    let desk = studio();
    desk.ok("builtin:demo --skip 30 --frames 40 -o a.gif -o f/%d.png");
    let [gif, pngs] = ["a.gif", "f/%d.png"].map(|name| decoded(&desk, name));
    let mut changes = Vec::from_iter(pngs.chunks(320 * 240 * 3));
    changes.dedup();
    assert!(changes.len() > 20 && gif == changes.concat());

    // Only the cursor flashes, every 16 frames.
    desk.ok("--skip 150 --frames 64 --press 120:ENTER -o b.gif");
    let sizes = gif_frames(&desk, "b.gif", |frame| (frame.width, frame.height));
    assert_eq!(sizes, [(320, 240), (8, 8), (8, 8), (8, 8), (8, 8)]);
}

#[test]
fn blending_steadies_a_flicker() {
    // EI : HALT : XOR 2 : OUT (0xFE),A : JR, for a border that is red and black in turn.
    let desk = studio_with(Model::Spectrum48, b"\xAF\xFB\x76\xEE\x02\xD3\xFE\x18\xF9");
    desk.ok("a.szx --skip 3 --frames 2 -o plain%d.png");
    desk.ok("a.szx --skip 3 --frames 2 --blend -o mixed%d.png");
    let red = |name| decoded(&desk, name)[0];
    assert_eq!(red("plain1.png"), 0);
    assert_eq!(red("mixed0.png"), red("mixed1.png"));
    assert!((red("plain0.png") / 2..red("plain0.png")).contains(&red("mixed0.png")));
}

#[test]
fn an_expected_screen_passes_however_it_was_saved() {
    let desk = studio();
    desk.ok("builtin:demo --frames 50 --scale 2 -o wanted.png");
    desk.ask("ffmpeg -i wanted.png -pix_fmt rgba resaved.png");
    for name in ["wanted.png", "resaved.png"] {
        desk.ok(&format!("builtin:demo --frames 50 --expect-screen {name}"));
    }
    assert_eq!(desk.names(""), ["resaved.png", "wanted.png"]);
}

#[test]
fn a_different_screen_fails_and_leaves_a_picture_of_the_difference() {
    let desk = studio();
    desk.write("blank.scr", [[0; 6144].as_slice(), &[0x38; 768]].concat());
    desk.ok("blank.scr --frames 1 -o wanted.png");
    let mut screen = desk.read("blank.scr");
    screen[1] = 0x81;
    desk.write("dots.scr", screen);
    assert_eq!(
        desk.fails("dots.scr --frames 1 --expect-screen wanted.png"),
        "wanted.png: the screen differs in 2 pixels, first at 40,24; see wanted.diff.png"
    );
    let difference = decoded(&desk, "wanted.diff.png");
    assert_eq!(
        difference
            .chunks(3)
            .filter(|&pixel| pixel == [255, 0, 0])
            .count(),
        2 * 4
    );
}

#[test]
fn a_run_goes_on_from_its_state_as_if_it_had_never_stopped() {
    let desk = studio();
    desk.ok("builtin:demo --frames 70 -o a.state");
    desk.ok("a.state --frames 30 -o resumed.wav -o resumed.png");
    desk.ok("builtin:demo --skip 70 --frames 30 -o whole.wav -o whole.png");
    assert!(desk.read("resumed.wav") == desk.read("whole.wav"));
    assert!(desk.read("resumed.png") == desk.read("whole.png"));
}

#[test]
fn a_snapshot_of_a_tape_at_frame_0_has_the_whole_program() {
    let desk = studio();
    desk.ok("builtin:demo --frames 0 -o a.szx");
    desk.ok("a.szx --frames 100 -o from-snapshot.png");
    desk.ok("builtin:demo --frames 100 --expect-screen from-snapshot.png");
}
