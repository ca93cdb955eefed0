//! `--press`, `--type` and key scripts.

use crate::capture::studio::{studio, studio_with};
use zedex_core::Model;

/// 1 + 23, by way of a deleted 9.
const SCRIPT: &str =
    "# A sum\n100 P\n120 1  # one\n140 SYM+K\n160 9\n180 press CAPS+0 3\n200 type 23\\n\n";

#[test]
fn a_key_script_gives_the_same_result_however_it_was_saved() {
    let desk = studio();
    for script in [
        SCRIPT.to_owned(),
        SCRIPT.to_lowercase(),
        SCRIPT.replace('\n', "\r"),
        SCRIPT.replace("type", "TYPE").replace('\n', "\r\n"),
        format!("\u{FEFF}{}", SCRIPT.replace('\n', "\n\n  \n")),
        SCRIPT.replace(' ', "\t").trim_end().to_owned(),
        Vec::from_iter(SCRIPT.lines().rev()).join("\n"),
    ] {
        desk.write("keys.txt", &script);
        let (screen, said) = desk.ends(0, "--keys keys.txt --frames 300 --text");
        assert_eq!(
            (screen.lines().next(), &*said),
            (Some("24"), ""),
            "{script:?}"
        );
    }
}

#[test]
fn a_mistake_in_a_key_script_names_its_line() {
    let desk = studio();
    for (line, cause) in [
        ("10 JUMP", "there is no key \"JUMP\""),
        ("ten A", "\"ten\" is not a frame's number"),
        ("10 A 0", "keys are held for at least one frame"),
        ("10 A 5 6", "\"5 6\" is not a number of frames"),
        ("10", "write FRAME KEYS [HOLD] or FRAME type TEXT"),
        ("10 type", "there is no text to type"),
        ("10 type é", ""),
    ] {
        desk.write("keys.txt", format!("# Keys\r\n\r\n5 A\r\n{line}\r\n"));
        let complaint = desk.fails("--keys keys.txt --frames 20 -o a.png");
        assert!(
            complaint.starts_with(&format!("keys.txt: line 4: {cause}")),
            "{complaint}"
        );
    }
    assert_eq!(desk.names(""), ["keys.txt"]);
}

#[test]
fn a_press_covers_exactly_its_frames_counting_skipped_ones() {
    // LD HL,0x4000 : EI, then for each frame IN A,(0x1F) : LD (HL),A : INC L : HALT.
    let desk = studio_with(
        Model::Spectrum48,
        b"\x21\x00\x40\xFB\xDB\x1F\x77\x2C\x76\x18\xF9",
    );
    desk.ok("a.szx --skip 4 --frames 8 --press 2:fire --press 5:Up+Left:4 -o a.scr");
    assert_eq!(
        desk.read("a.scr")[..10],
        [0, 0, 16, 16, 16, 26, 26, 10, 10, 0]
    );
}

#[test]
fn keys_that_the_run_never_reaches_get_a_warning() {
    let (_, said) = studio().ends(0, "--frames 10 --press 50:A --text");
    assert_eq!(said, "warning: the run ended before A at frame 50\n");
    let (_, said) = studio().ends(0, "--frames 10 --pad 9:up --pad 10:south");
    assert_eq!(
        said,
        "warning: the run ended before the pad's press at frame 10\n"
    );
}

#[test]
fn a_key_script_with_no_keys_gets_a_warning() {
    let desk = studio();
    for script in ["", "# 100 FIRE\n\n"] {
        desk.write("keys.txt", script);
        let (_, said) = desk.ends(0, "--keys keys.txt --press 0:A --frames 1 --text");
        assert_eq!(
            said,
            "warning: keys.txt: the key script has no keys in it\n"
        );
    }
}
