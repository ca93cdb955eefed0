//! Lengths that are found by listening, and sound that never comes.

use crate::capture::studio::{FRAME_SECONDS, ay, channels, studio, studio_with};
use zedex_core::Model::{self, Spectrum48, Spectrum128};
use zedex_tests::{Desk, Running, fixture, tapes::basic_file};
use zedex_tools::Setup;

const NOTES: u16 = 0x8100;
const INTRO: &[u8] = &[60, 80, 60, 80, 100, 120, 90];
/// Its halves differ in one note.
const ROUND: &[u8] = &[70, 75, 94, 105, 70, 140, 70, 75, 94, 112, 70, 140];

/// LD BC,0xBFFD : OUT (C),A : EI : LD B,12 : HALT : DJNZ
const AY_NOTE: &[u8] = b"\x01\xFD\xBF\xED\x79\xFB\x06\x0C\x76\x10\xFD";
/// LD E,A : LD D,0 : LD BC,11111, and that often: ADD IX,DE : LD A,IXH : AND 0x10 : OUT (0xFE),A
const BEEPER_NOTE: &[u8] =
    b"\x5F\x16\x00\x01\x67\x2B\xDD\x19\xDD\x7C\xE6\x10\xD3\xFE\x0B\x78\xB1\x20\xF3";

/// Plays each note with HL just past it, and at a 0 goes back to the round.
fn tune(model: Model, start: &[u8], play_note: &[u8]) -> Desk {
    let [round, page] = (NOTES + INTRO.len() as u16).to_le_bytes();
    // LD HL,NOTES, and then LD A,(HL) : INC HL : OR A : JR NZ,+5 : LD HL,round : JR back
    let next = [
        0x21, 0, page, 0x7E, 0x23, 0xB7, 0x20, 5, 0x21, round, page, 0x18, 0xF6,
    ];
    let again = [0x18, (12 + play_note.len() as u8).wrapping_neg()];
    let mut code = [start, &next, play_note, &again].concat();
    code.resize(0x100, 0);
    studio_with(model, &[&code, INTRO, ROUND].concat())
}

/// The frames in which the round begins, by watching HL.
fn round_starts(desk: &Desk) -> Vec<usize> {
    let mut running = Running::new(desk.path("a.szx"), &Setup::default());
    let notes = Vec::from_iter((0..450).map(|_| running.run(1).player.machine().registers().hl));
    let first = NOTES + INTRO.len() as u16 + 1;
    Vec::from_iter((1..450).filter(|&at| notes[at] == first && notes[at - 1] != first))
}

fn frames_of(desk: &Desk) -> usize {
    (channels(desk, "a.wav")[0].len() as f64 / 8000.0 / FRAME_SECONDS).round() as usize
}

#[test]
fn two_loops_end_within_two_frames_of_where_the_third_begins() {
    let ay_tune = tune(Spectrum128, &ay(&[(7, 0x3E), (8, 15), (0, 0)]), AY_NOTE);
    for desk in [ay_tune, tune(Spectrum48, &[], BEEPER_NOTE)] {
        let said = desk
            .ends(0, "a.szx --loops 2 --seconds 12 --rate 8000 -o a.wav")
            .1;
        let starts = round_starts(&desk);
        assert!(
            frames_of(&desk).abs_diff(starts[2]) <= 2,
            "{starts:?}: {said}"
        );
        let counts = said
            .split('(')
            .skip(1)
            .map(|it| it.split(' ').next().unwrap());
        let counts = Vec::from_iter(counts.map(|it| it.parse::<usize>().unwrap()));
        assert!(counts[0].abs_diff(starts[0]) <= 2, "{starts:?}: {said}");
        assert!(
            counts[1].abs_diff(starts[1] - starts[0]) <= 1,
            "{starts:?}: {said}"
        );
    }
}

#[test]
fn a_tune_that_does_not_repeat_is_said_to_have_no_loop() {
    let desk = studio();
    desk.write("a.tap", basic_file("10 BEEP .2,INT (RND*24): GO TO 10"));
    let said = desk
        .ends(0, "a.tap --loops 2 --frames 500 --rate 8000 -o a.wav")
        .1;
    assert!(said.starts_with("warning: no loop was found"), "{said}");
    assert_eq!(frames_of(&desk), 500);
}

#[test]
#[cfg_attr(not(slow), ignore = "runs under make test-slow")]
fn with_no_limit_a_tune_that_ends_is_recorded_to_its_end() {
    let desk = studio();
    desk.write("a.tap", basic_file("10 BEEP 1,0: BEEP 1,5: PAUSE 0"));
    let said = desk.ends(0, "a.tap --loops 2 --rate 8000 -o a.wav").1;
    assert!(
        said.contains("no loop was found; the sound stops"),
        "{said}"
    );
    assert!((100..115).contains(&frames_of(&desk)), "{said}");
}

#[test]
fn silence_ends_a_recording_and_a_rest_does_not() {
    let desk = studio();
    let basic = "10 PAUSE 450: BEEP 1,0: PAUSE 250: BEEP 1,7: PAUSE 1000: GO TO 10";
    desk.write("a.tap", basic_file(basic));
    desk.ok("a.tap --until-silence --rate 8000 -o a.wav");
    assert!(
        (800..820).contains(&frames_of(&desk)),
        "{}",
        frames_of(&desk)
    );
    let said = desk
        .ends(0, "a.tap --until-silence --frames 600 --rate 8000 -o a.wav")
        .1;
    assert!(said.starts_with("warning: no end to the sound"), "{said}");
    assert_eq!(frames_of(&desk), 600);
}

#[test]
fn a_silent_recording_gets_a_warning_with_the_likely_cause() {
    let desk = studio();
    desk.write("a.tap", basic_file("10 PAUSE 0: BEEP .1,0"));
    let said = desk.ends(0, "a.tap --frames 100 -o a.wav").1;
    assert!(said.contains("silent") && said.contains("--play"), "{said}");
    assert_eq!(
        desk.ends(0, "a.tap --frames 100 --press 50:A -o a.wav").1,
        ""
    );
    assert_eq!(desk.ends(0, "a.tap --frames 100 -o a.gif").1, "");
    let said = desk.ends(0, "a.tap --frames 100 --press 50:A -o a.psg").1;
    assert!(said.contains("cannot hold the beeper"), "{said}");
}

#[test]
fn skipping_past_the_end_of_a_recording_gives_its_length() {
    let (desk, path) = (studio(), fixture("../compat/0.1/typing.rzx"));
    let frames = Running::new(&path, &Setup::default())
        .player
        .replay_frames_left();
    for rest in ["-o a.wav", "-o a.png", "--frames 5 -o a.gif"] {
        let said = desk.fails(&format!("'{}' --skip 99999 {rest}", path.display()));
        assert!(
            said.ends_with(&format!(" s ({} frames)", frames.unwrap())),
            "{said}"
        );
    }
}
