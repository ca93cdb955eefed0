//! The deck follows the program.

use crate::starting::start::{capture_desk, loading, start};
use zedex_core::{Key, Loading, Transport, tape::FileKind};
use zedex_tests::tapes::{basic_file, code_file, standard_blocks, tap_file, tzx};
use zedex_tools::{Setup, input};

const BOTH: [Loading; 2] = [Loading::Fast, Loading::Real];
const MOST_FRAMES: u32 = 5000;

/// Loads a byte after each key, and prints it.
const LEVELS: &str = "10 PRINT \"READY\"
    20 PAUSE 0: LOAD \"\"CODE : PRINT \"LEVEL \";PEEK 40000: GO TO 20";

fn level(number: u8) -> Vec<u8> {
    code_file(40000, &[number])
}

#[test]
fn the_next_level_waits_until_the_game_asks_for_it() {
    let tape = [basic_file(LEVELS), level(1), level(2)].concat();
    for how in BOTH {
        let mut test = start(&tape, &loading(how));
        test.lines_until("READY", MOST_FRAMES);
        for number in 1..=2 {
            let began = test.player.machine().t_states();
            let machine = test.run(1000).player.machine();
            assert_eq!((machine.t_states() - began + 100) / 69_888, 1000);
            assert_eq!(machine.transport(), Transport::Waiting);
            test.press(Key::A);
            test.lines_until(&format!("LEVEL {number}"), MOST_FRAMES);
        }
    }
}

#[test]
fn a_later_fast_load_takes_no_frames() {
    let tape = [basic_file(LEVELS), code_file(40000, &[7; 9000])].concat();
    let mut test = start(&tape, &Setup::default());
    assert!(test.run(20).press(Key::A).text().contains("LEVEL 7"));
}

#[test]
fn a_game_that_polls_its_keys_does_not_start_the_tape() {
    let polling = "10 IF IN 32766<>191 THEN STOP\n20 LET a$=INKEY$+INKEY$: GO TO 10";
    let mut test = start(&[basic_file(polling), level(1)].concat(), &Setup::default());
    let block = test.run(100).player.machine().tape_block();
    for _ in 0..500 {
        let machine = test.run(1).player.machine();
        assert!(!machine.activity().read_tape());
        assert_eq!(machine.tape_block(), block);
    }
}

#[test]
fn an_earlier_block_is_found_again() {
    let named = |name, byte| tap_file(FileKind::Bytes, name, [40000, 0], &[byte]);
    let program = "10 LOAD \"two\"CODE : LOAD \"one\"CODE : CLS : PRINT \"GOT \";PEEK 40000";
    let (one, two) = (named(b"one       ", 11), named(b"two       ", 22));
    let tape = [basic_file(program), one, two].concat();
    for how in BOTH {
        start(&tape, &loading(how)).lines_until("GOT 11", MOST_FRAMES);
    }
}

#[test]
fn a_tape_that_was_told_to_play_halts_at_a_stop_block() {
    let (idle, stop) = (standard_blocks(&basic_file("10 GO TO 10")), [0x20, 0, 0]);
    let [first, second] = [1, 2].map(|number| standard_blocks(&level(number)));
    let mut test = start(&tzx(&[&idle, &first, &stop, &second]), &Setup::default());
    test.run(50).player.machine_mut().play_tape();
    assert_eq!(
        test.run(50).player.machine().transport(),
        Transport::Playing
    );
    let machine = test.run(2000).player.machine();
    assert_eq!(machine.transport(), Transport::Waiting);
    assert_eq!(machine.tape_block(), 4);
}

#[test]
fn a_paused_tape_gives_nothing_until_it_is_played() {
    let mut test = start(&[basic_file(LEVELS), level(1)].concat(), &Setup::default());
    test.run(20).player.machine_mut().pause_tape();
    assert!(!test.press(Key::A).run(1000).text().contains("LEVEL"));
    test.player.machine_mut().play_tape();
    test.lines_until("LEVEL 1", MOST_FRAMES);
}

#[test]
fn side_b_goes_in_while_the_game_runs() {
    let desk = capture_desk();
    desk.write("b.tap", level(9));
    let side_b = input::open(desk.path("b.tap")).unwrap();
    for how in BOTH {
        let mut test = start(&basic_file(LEVELS), &loading(how));
        test.lines_until("READY", MOST_FRAMES);
        test.player.insert_tape(&side_b).unwrap();
        test.press(Key::A).lines_until("LEVEL 9", MOST_FRAMES);
    }
}
