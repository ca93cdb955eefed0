//! 48 BASIC on a 128K, the block to start at, and the entry of a select block.

use crate::starting::{
    launched::{AY_TONE, Game, fault, on},
    start::capture_desk,
};
use zedex_core::{
    Model::{Spectrum48, Spectrum128},
    launch::{Launch, Preferences},
};
use zedex_tests::tapes::{basic_file, code_file, standard_blocks, tzx};

fn asking(block: Option<usize>, select: Option<usize>) -> Preferences {
    let mut preferences = Preferences::default();
    (preferences.start.block, preferences.start.select) = (block, select);
    preferences
}

fn select_block(entries: &[(i16, &str)]) -> Vec<u8> {
    let mut body = vec![entries.len() as u8];
    for (distance, name) in entries {
        body.extend(distance.to_le_bytes());
        body.push(name.len() as u8);
        body.extend(name.bytes());
    }
    [&[0x28], &(body.len() as u16).to_le_bytes()[..], &body].concat()
}

fn printing(text: &str) -> Vec<u8> {
    standard_blocks(&basic_file(&format!("10 PRINT \"{text}\"\n20 GO TO 20")))
}

#[test]
fn basic_that_pages_by_out_is_started_in_48_basic() {
    let by_expression = basic_file(
        "10 CLEAR 32767: LET p=32768-3: OUT p,19: POKE 50000,1: OUT p,16: POKE 50000,2\n\
         20 OUT p,19: IF PEEK 50000=1 THEN PRINT \"TAPE OK\"",
    );
    for tape in [fault("usr0-out-paging.tap"), by_expression] {
        for preferences in [Preferences::default(), on(Spectrum128)] {
            let mut game = Game::new(&tape, &preferences);
            assert_eq!(game.shows("TAPE OK").choice(), "128k usr0");
        }
    }
}

#[test]
fn basic_that_pages_through_the_128ks_variable_keeps_the_menu() {
    let tape = basic_file(
        "10 CLEAR 32767: POKE 23388,19: OUT 32765,19: POKE 50000,1: POKE 23388,16: OUT 32765,16",
    );
    assert_eq!(Game::auto(&tape).choice(), "128k");
}

#[test]
fn a_program_that_uses_the_printer_buffer_and_basic_is_started_in_48_basic() {
    let loader = basic_file("10 LOAD \"\"CODE : RANDOMIZE USR 23296: PRINT \"TAPE OK\"");
    for padding in [0, 200] {
        let code = [AY_TONE, &[0xC9], &vec![0; padding]].concat();
        let tape = [loader.clone(), code_file(23_296, &code)].concat();
        assert_eq!(Game::auto(&tape).shows("TAPE OK").choice(), "128k usr0");
    }
    let poking = basic_file("10 FOR i=23296 TO 23330: POKE i,118: NEXT i: PRINT \"TAPE OK\"");
    Game::new(&poking, &on(Spectrum128)).shows("TAPE OK");
}

#[test]
fn usr0_can_be_asked_for() {
    let mut preferences = Preferences::default();
    preferences.start.usr0 = true;
    let mut game = Game::new(&basic_file("10 PRINT PEEK 23388;PEEK 75"), &preferences);
    assert_eq!(game.shows("0110").choice(), "128k usr0");
}

#[test]
fn a_tape_can_be_started_at_a_block() {
    let tape = tzx(&[&printing("ONE"), &printing("TWO")]);
    Game::new(&tape, &asking(Some(2), None)).shows("TWO");
}

#[test]
fn a_select_block_gives_the_entry_asked_for_or_else_the_first_and_a_note() {
    let tape = fault("select.tzx");
    let mut second = Game::new(&tape, &asking(None, Some(2)));
    assert!(second.shows("PART TWO").launched.notes.is_empty());
    let note = "the tape lets you select from 1 \"Part one\", 2 \"Part two\"; \
                entry 1, \"Part one\", was taken";
    assert_eq!(Game::auto(&tape).shows("PART ONE").launched.notes, [note]);
}

#[test]
fn a_select_block_may_follow_a_common_loader_or_point_back() {
    let loader = standard_blocks(&basic_file("10 POKE 40000,42: LOAD \"\""));
    let second = standard_blocks(&basic_file("10 PRINT PEEK 40000"));
    let menu = select_block(&[(1, "One"), (3, "\x1B[2JTwo")]);
    let tape = tzx(&[&loader, &menu, &printing("ONE"), &second]);
    Game::new(&tape, &asking(None, Some(2))).shows("42");
    assert!(Game::auto(&tape).launched.notes[0].contains("2 \"[2JTwo\""));

    let menu = select_block(&[(-4, "One"), (-2, "Two")]);
    let tape = tzx(&[&printing("ONE"), &printing("TWO"), &menu]);
    Game::new(&tape, &asking(None, Some(2))).shows("TWO");
}

#[test]
fn the_model_and_its_entry_go_together() {
    let tape = fault("select-by-model.tzx");
    Game::new(&tape, &on(Spectrum128)).shows("B\n");
    assert_eq!(Game::auto(&tape).shows("A\n").choice(), "48k");
    assert_eq!(Game::new(&tape, &asking(None, Some(2))).choice(), "128k");

    let music = basic_file("10 PRINT \"BIG\": OUT 65533,8: OUT 49149,15\n20 GO TO 20");
    let menu = select_block(&[(3, "Spectrum 128"), (1, "Spectrum 48")]);
    let tape = tzx(&[&menu, &printing("SMALL"), &standard_blocks(&music)]);
    Game::new(&tape, &on(Spectrum48)).shows("SMALL");
    assert_eq!(Game::auto(&tape).shows("BIG").choice(), "128k");
}

#[test]
fn a_block_or_an_entry_that_is_not_there_is_an_error() {
    let (menu, plain) = (fault("select.tzx"), basic_file("10 STOP"));
    for (tape, block, select, message) in [
        (&menu, Some(5), None, "no block 5; its last is 4"),
        (&menu, None, Some(3), "no entry 3; choose from 1 to 2"),
        (&menu, None, Some(0), "no entry 0"),
        (&plain, None, Some(1), "no select block"),
    ] {
        let error = Launch::new(tape, "", &asking(block, select)).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn capture_takes_these_as_flags_and_passes_on_what_there_is_to_say() {
    let desk = capture_desk();
    for (name, flags, shown, said) in [
        ("select.tzx", "--select 2", "PART TWO", ""),
        ("select.tzx", "--block 3", "PART TWO", ""),
        ("select.tzx", "", "PART ONE", "2 \"Part two\""),
        ("usr0-out-paging.tap", "--usr0", "TAPE OK", ""),
        ("endless.tzx", "", "", "still searching"),
    ] {
        desk.write(name, fault(name));
        let (out, err) = desk.ends(0, &format!("{name} {flags} --frames 50 --text"));
        assert!(out.contains(shown), "{name} {flags}: {out}");
        assert!(
            err.contains(said) && err.is_empty() == said.is_empty(),
            "{name} {flags}: {err}"
        );
    }
}
