//! States as rewind, run-ahead and netplay use them.

use crate::{
    demo,
    frontend::{B, DOWN, Input, LEFT, RIGHT, Retro, SELECT, SHIFT, START, UP, key},
};
use zedex_core::Model;
use zedex_libretro::{retro_reset, retro_serialize_size};

const FRAMES: usize = 300;

/// Taps of one frame and longer holds, on the pad, the on-screen keyboard, the deck and the keys.
fn held(frame: usize) -> &'static [Input] {
    const TURNS: &[&[Input]] = &[
        &[RIGHT],
        &[B],
        &[key('p')],
        &[SELECT],
        &[DOWN],
        &[B],
        &[LEFT],
        &[SELECT],
        &[SHIFT, key('[')],
        &[START, UP],
        &[key(' ')],
    ];
    match frame % 7 <= frame / 77 {
        true => TURNS[frame / 7 % TURNS.len()],
        false => &[],
    }
}

/// The frames are the same if each is run ahead with other input first, and then restored.
fn check_run_ahead(retro: &Retro) {
    let (length, start) = (retro_serialize_size(), retro.save());
    let plain = Vec::from_iter((0..FRAMES).map(|frame| retro.run(1, held(frame))));
    assert!(
        plain[1..]
            .iter()
            .any(|frame| frame.pixels != plain[0].pixels)
    );
    assert!(
        plain
            .iter()
            .any(|frame| frame.samples.iter().any(|&it| it > 500))
    );
    let end = retro.save();
    assert!(retro.restore(&start));
    for (frame, expected) in plain.iter().enumerate() {
        let state = retro.save();
        assert_eq!(state.len(), length);
        retro.run(2, held(frame + 24));
        assert!(retro.restore(&state));
        assert!(retro.save() == state, "the state of frame {frame}");
        assert!(retro.run(1, held(frame)) == *expected, "frame {frame}");
    }
    assert!(retro.save() == end);
}

#[test]
fn restoring_in_every_frame_of_a_game_changes_no_pixel_or_sample() {
    check_run_ahead(&Retro::with_demo());
}

#[test]
fn restoring_in_every_frame_of_typing_changes_nothing() {
    check_run_ahead(&Retro::in_basic());
}

#[test]
fn restoring_in_every_frame_of_a_real_load_on_a_128k_changes_nothing() {
    let retro = Retro::new();
    retro.set_option("zedex_model", "128k");
    retro.set_option("zedex_load", "real");
    assert!(retro.load("demo.tap", demo::tape()));
    check_run_ahead(&retro);
}

#[test]
fn a_state_brings_its_model_and_has_the_same_length_on_each() {
    let retro = Retro::with_demo();
    let (of_48, next) = (retro.save(), retro.run(1, &[]));
    retro.set_option("zedex_model", "128k");
    retro_reset();
    assert_eq!(retro.save().len(), of_48.len());
    assert!(retro.restore(&of_48));
    assert_eq!(retro.machine().model(), Model::Spectrum48);
    assert!(retro.run(1, &[]) == next);
}

#[test]
fn states_of_neighbouring_frames_differ_little_so_that_rewind_is_long() {
    let retro = Retro::with_demo();
    for _ in 0..50 {
        let (before, _, after) = (retro.save(), retro.run(1, &[]), retro.save());
        let changed = before
            .iter()
            .zip(after)
            .filter(|(old, new)| *old != new)
            .count();
        assert!(changed < 1500, "{changed}");
    }
}

#[test]
fn a_bad_state_is_refused_and_changes_nothing() {
    let retro = Retro::with_demo();
    retro.run(1, &[SELECT, key('a')]);
    let other = retro.save();
    retro.run(20, &[]);
    let good = retro.save();
    for length in [0, 7, 11, 40, 30_000] {
        assert!(!retro.restore(&other[..length]));
        assert!(!retro.last_message().is_empty());
    }
    assert!(retro.save() == good);

    // Each byte but RAM's is spoilt in turn. What is accepted must run without a fault.
    let find = |tag: &[u8]| other.windows(4).rposition(|it| it == tag).unwrap();
    let mut refusals = 0;
    for offset in (0..48).chain(find(b"CPU ")..find(b"retr") + 14) {
        let mut spoilt = other.clone();
        spoilt[offset] ^= 0xFF;
        if retro.restore(&spoilt) {
            assert!(!retro.run(1, &[B]).pixels.is_empty(), "byte {offset}");
            assert!(retro.restore(&good));
        } else {
            refusals += 1;
            assert!(!retro.last_message().contains("fault"), "byte {offset}");
            assert!(retro.save() == good, "byte {offset}");
        }
    }
    assert!(refusals > 100);
}
