//! `SAVE`, `--save-tape` and `--tape`.

use crate::starting::start::capture_desk;
use zedex_core::tape::FileKind;
use zedex_tests::tapes::{basic_file, code_file, tap_file};

const SAVER: &str = "10 POKE 40000,1: POKE 40001,2: SAVE \"score\"CODE 40000,2: PRINT \"SAVED\"";
const RUN: &str = "a.tap --press 30:A --seconds 40 --until-text SAVED --save-tape";

#[test]
fn what_a_program_saves_is_added_to_the_tape() {
    let desk = capture_desk();
    desk.write("a.tap", basic_file(SAVER));
    let saved = tap_file(FileKind::Bytes, b"score     ", [40000, 0x8000], &[1, 2]);
    desk.ok(&format!("{RUN} new.tap"));
    assert_eq!(desk.read("new.tap"), saved);

    let earlier = code_file(30000, &[9; 40]);
    desk.write("old.tap", &earlier);
    desk.ok(&format!("{RUN} old.tap --load real --press 700:A"));
    assert_eq!(desk.read("old.tap"), [earlier, saved].concat());
}

#[test]
fn nothing_is_added_to_a_file_of_another_kind() {
    let desk = capture_desk();
    desk.write("a.tap", basic_file(SAVER));
    desk.write("letter.tap", "Dear Sir,");
    assert!(
        desk.fails(&format!("{RUN} letter.tap"))
            .starts_with("letter.tap: ")
    );
    assert_eq!(desk.read("letter.tap"), b"Dear Sir,");
    let (_, complaint) = desk.ends(2, &format!("{RUN} new.tzx"));
    assert!(
        complaint.contains("the name must end in .tap"),
        "{complaint}"
    );
}

#[test]
fn a_second_tape_goes_in_with_a_snapshot_but_not_with_a_tape() {
    let desk = capture_desk();
    desk.write("a.tap", basic_file("10 PAUSE 100: LOAD \"\""));
    desk.write("b.tap", basic_file("10 PRINT \"SIDE B\""));
    assert!(
        desk.fails("a.tap --tape b.tap --frames 1")
            .starts_with("b.tap: the deck is busy")
    );
    desk.ok("a.tap --frames 10 -o a.z80");
    desk.ok("a.z80 --tape b.tap --frames 300 --until-text 'SIDE B'");
}
