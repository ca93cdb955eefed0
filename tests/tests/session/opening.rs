//! Zips, playlists, and recordings whose snapshots lie beside them.

use crate::session::{capture, fault, open, run};
use flate2::{Compression, write::ZlibEncoder};
use std::{fs, io::Write};
use zedex_core::{
    disk::Format,
    screen_text::ScreenText,
    session::{File, Profile, Wanted},
};
use zedex_tests::{disks::counting_disk, fixture, tapes::basic_file, zip};

fn sides() -> [Vec<u8>; 2] {
    ["10 PAUSE 50: LOAD \"\"", "10 PRINT \"SIDE B\""].map(basic_file)
}

#[test]
fn a_zip_gives_its_sides_in_the_order_of_its_playlist_or_else_of_their_names() {
    let [a, b] = sides();
    let list = b"\xEF\xBB\xBF#EXTM3U\r\nTapes\\Z.TAP\r\n\r\ntapes/y.tap\r\n";
    for members in [
        &[("Side B.tap", &b[..]), ("Side A.tap", &a)][..],
        &[("tapes/y.tap", &b), ("tapes/z.tap", &a), ("game.m3u", list)],
    ] {
        let mut session = open("game.zip", &zip(members), &Profile::default());
        assert!(session.sides().iter().map(|it| &*it.tape).eq([&a[..], &b]));
        run(&mut session, 10);
        session.change_side(Some(1));
        run(&mut session, 150);
        let text = ScreenText::read(session.machine(), None).to_string();
        assert!(text.contains("SIDE B"), "{text}");
    }
}

#[test]
fn a_playlist_that_cannot_be_followed_names_the_cause() {
    let desk = capture();
    for (list, why) in [
        ("gone.tap", "gone.tap: No such file"),
        ("a.m3u", "a.m3u: a playlist cannot name another"),
        (
            &"a.tap\n".repeat(33),
            "a.m3u: a playlist names from 1 to 32",
        ),
    ] {
        desk.write("a.m3u", list);
        let complaint = desk.fails("a.m3u --frames 1");
        assert!(complaint.starts_with(why), "{complaint}");
    }
    let alone = File::open("a.m3u", Wanted::default(), &("a.m3u", &b"a.tap"[..]));
    assert!(alone.unwrap_err().cause.contains("put them in one zip"));
}

#[test]
fn a_zip_gives_the_version_for_the_model() {
    let both = fault("starting/both-versions.zip");
    for (model, text) in [("128k", "BIG VERSION"), ("48k", "SMALL VERSION")] {
        capture().ok(&format!(
            "{both} --model {model} --frames 200 --until-text '{text}'"
        ));
    }
}

#[test]
fn a_recording_takes_its_snapshot_from_beside_it_or_from_an_option() {
    let desk = capture();
    let ending = "--until-text 'REPLAY OK'";
    desk.ok(&format!("{} {ending}", fault("starting/named.rzx")));

    let read = |name| fs::read(fixture(&format!("faults/starting/{name}"))).unwrap();
    let (recording, snapshot) = (read("named.rzx"), read("named.sna"));
    desk.write(
        "a.zip",
        zip(&[("a.rzx", &recording), ("NAMED.SNA", &snapshot)]),
    );
    desk.ok(&format!("a.zip {ending}"));
    desk.write("a.rzx", recording);
    desk.write("other.sna", snapshot);
    assert!(desk.fails("a.rzx").contains("--snapshot"));
    desk.ok(&format!("a.rzx --snapshot other.sna {ending}"));
}

#[test]
fn a_load_in_slices_ends_where_one_in_a_single_call_does() {
    let mut whole = open("demo.tap", zedex_games::DEMO.tape, &Profile::default());
    let (mut sliced, mut percents) = (whole.clone(), Vec::new());
    for _ in 0..20 {
        percents.extend(std::iter::from_fn(|| sliced.advance_load()));
        run(&mut sliced, 1);
    }
    run(&mut whole, 20);
    assert!(sliced.state() == whole.state());
    assert!(
        percents.len() > 5 && percents.contains(&100),
        "{percents:?}"
    );
}

#[cfg(unix)]
#[test]
fn a_name_in_no_encoding_still_finds_its_members_and_its_cheats() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let (desk, [a, b]) = (capture(), sides());
    let path = desk.path("").join(OsStr::from_bytes(b"espa\xF1a.zip"));
    fs::write(&path, zip(&[("a.tap", &a), ("b.tap", &b)])).unwrap();
    fs::write(path.with_extension("pok"), "NLives\nZ 8 40000 1 0").unwrap();
    let input = zedex_tools::input::open(&path).unwrap();
    assert_eq!(input.others, [path.join("b.tap")]);
    assert_eq!(input.cheats_path(), Some(path.with_extension("pok")));
}

#[test]
fn the_tape_and_the_disk_inside_an_szx_are_put_in() {
    let desk = capture();
    desk.ok("--model pentagon --frames 1 -o a.szx");
    let with = |name: &[u8; 4], fields: &[u8], data: &[u8]| {
        let length = ((fields.len() + data.len()) as u32).to_le_bytes();
        let szx = [&desk.read("a.szx"), &name[..], &length, fields, data].concat();
        open("a.szx", &szx, &Profile::default())
    };
    let tape_fields = |flags| [&[1, 0, flags][..], &[0; 25]].concat();
    let [tape, _] = sides();
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&tape).unwrap();
    let packed = packer.finish().unwrap();
    let session = with(b"TAPE", &tape_fields(3), &packed);
    assert_eq!(
        (session.tape(), session.machine().tape_block()),
        (&tape[..], 1)
    );

    let disk = counting_disk(Format::Trd);
    let session = with(b"BDSK", &[1, 0, 0, 0, 0, 0, 0], &disk);
    assert_eq!(session.disk_programs(), ["boot"]);

    for (flags, data, notice) in [
        (0, &b"C:\\Games\\b.tzx\0"[..], "it does not hold, b.tzx"),
        (3, &packed[..9], "is left out: it does not unpack"),
    ] {
        let notices = with(b"TAPE", &tape_fields(flags), data).take_notices();
        assert!(notices[0].to_string().ends_with(notice), "{notices:?}");
    }
}
