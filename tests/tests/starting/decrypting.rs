//! Silent work after the last block belongs to the loading. What can be seen or heard does not.

use crate::starting::launched::{AY_TONE, Game, READ_KEYS, code_tape};

const DI: &[u8] = &[0xF3];
/// Changes the colours of the top row.
const DRAW: &[u8] = &[0x21, 0, 0x58, 0x06, 32, 0x36, 0x10, 0x23, 0x10, 0xFB];
/// Makes the whole screen black.
const CLEAR: &[u8] = &[
    0x21, 0, 0x58, 0x11, 1, 0x58, 0x01, 0xFF, 2, 0x75, 0xED, 0xB0,
];

/// Adds to each byte of the top 16K, which takes about seven frames a round.
fn work(rounds: u8) -> Vec<u8> {
    // LD B,n : LD HL,0xC000 : INC (HL) : INC HL : BIT 7,H : JR NZ,back : DJNZ again
    vec![
        0x06, rounds, 0x21, 0, 0xC0, 0x34, 0x23, 0xCB, 0x7C, 0x20, 0xFA, 0x10, 0xF5,
    ]
}

/// Counts in registers, for about 24 frames a round.
fn delay(rounds: u8) -> Vec<u8> {
    vec![
        0x21, 0, 0, 0x06, rounds, 0x2B, 0x7C, 0xB5, 0x20, 0xFB, 0x10, 0xF9,
    ]
}

fn frames_to_sound(code: &[&[u8]]) -> usize {
    let mut game = Game::auto(&code_tape(&[&code.concat(), AY_TONE, READ_KEYS]));
    assert_eq!(game.machine().model().name(), "128k");
    // The end of the load clicks.
    game.run(1);
    let is_silent = |_: &u32| !game.run(1).machine().activity().made_sound();
    (0..3000).take_while(is_silent).count()
}

#[test]
fn silent_decrypting_is_skipped_and_the_music_after_it_is_found() {
    for code in [
        [DI, &work(100)].concat(),
        [DI, &work(250)].concat(),
        [DI, &delay(35)].concat(),
        [DI, &delay(1), CLEAR, &work(50), &delay(3), &work(50)].concat(),
        work(100),
    ] {
        let frames = frames_to_sound(&[&code]);
        assert!(frames <= 16, "{frames} for {code:?}");
    }
}

#[test]
fn a_picture_that_the_program_shows_in_silence_is_not_skipped() {
    assert!(frames_to_sound(&[DI, &delay(1), DRAW, &work(40)]) > 250);
    let after_work = frames_to_sound(&[DI, &work(100), DRAW, &delay(10)]);
    assert!((230..270).contains(&after_work), "{after_work}");
}

#[test]
fn a_silence_that_never_ends_is_not_skipped() {
    let [idle, silent] = [READ_KEYS, &[0x18, 0xFE]].map(|end| Game::auto(&code_tape(&[DI, end])));
    assert_eq!(
        silent.machine().t_states() / 69_888,
        idle.machine().t_states() / 69_888
    );
}
