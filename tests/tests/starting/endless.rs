//! A search that will never end is given up soon, with a warning, and not taken up again.

use crate::starting::launched::{Game, fault};
use zedex_core::{Key, state::State};
use zedex_tests::tapes::{basic_file, code_file, standard_blocks, tzx};

/// About 5,000 frames.
const MOST_SLICES: usize = 420;
const A_MINUTE: &[u8] = &[0x20, 0x60, 0xEA];

fn searching(then: &[&[u8]]) -> Vec<u8> {
    let program = standard_blocks(&basic_file("10 PAUSE 0: LOAD \"\"CODE : PRINT \"FOUND\""));
    tzx(&[&program, &then.concat()])
}

#[track_caller]
fn assert_gives_up_once(game: &mut Game) {
    let warnings = &game.run(50).launched.warnings;
    assert!(
        matches!(&warnings[..], [it] if it.contains("still searching")),
        "{warnings:?}"
    );
    assert!(game.slices < MOST_SLICES, "{}", game.slices);
}

#[test]
fn a_first_load_is_given_up() {
    for name in ["endless.tzx", "long-silence.tzx", "damaged.pzx"] {
        assert_gives_up_once(&mut Game::auto(&fault(name)));
    }
}

#[test]
fn a_later_load_is_given_up_and_a_state_remembers_that() {
    let tone_for_ever = [0x12, 0x78, 0x08, 0xFF, 0xFF, 0x23, 0xFF, 0xFF];
    let mut game = Game::auto(&searching(&[&tone_for_ever]));
    game.slices = 0;
    let state = game.run(20).press(Key::A).run(20).state();
    let machine = &mut game.launched.machine;
    machine.reset();
    machine.load_state(&State::parse(&state).unwrap()).unwrap();
    assert_gives_up_once(&mut game);
}

#[test]
fn what_comes_after_a_long_pause_is_still_loaded_at_once() {
    let code = standard_blocks(&code_file(40_000, &[1; 100]));
    let mut game = Game::auto(&searching(&[A_MINUTE, &code]));
    assert!(
        game.run(20)
            .press(Key::A)
            .shows("FOUND")
            .launched
            .warnings
            .is_empty()
    );
}
