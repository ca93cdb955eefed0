//! The controls and the game.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zedex_core::{Key, Keys, Model};

use crate::demo::running::{Demo, MODELS, symbol};

const STICK: [Key; 5] = [Key::Right, Key::Left, Key::Down, Key::Up, Key::Fire];
const KEYBOARD: [Key; 5] = [Key::P, Key::O, Key::A, Key::Q, Key::Space];

#[test]
fn the_stick_and_the_keys_move_the_saucer_and_it_stays_put() {
    for [right, left, down, up, _] in [STICK, KEYBOARD] {
        let mut demo = Demo::start(Model::Spectrum48);
        assert_eq!(demo.position(), (116, 32));
        for (key, position) in [
            (right, (136, 32)),
            (down, (136, 42)),
            (left, (116, 42)),
            (up, (116, 32)),
        ] {
            demo.hold(key, 10);
            demo.hold(Keys::NONE, 20);
            assert_eq!(demo.position(), position, "after {key:?}");
        }
    }
}

#[test]
fn fire_shows_a_beam_and_is_counted_once_a_press() {
    let white_below_saucer = |demo: &Demo| {
        let lines = &demo.output.picture[48 + 45..48 + 61];
        let pixels = lines.iter().flat_map(|line| &line[48 + 116..48 + 140]);
        pixels.filter(|&&colour| colour != lines[0][48]).count()
    };
    for [.., fire] in [STICK, KEYBOARD] {
        let mut demo = Demo::start(Model::Spectrum48);
        let at_rest = white_below_saucer(&demo);
        demo.hold(fire, 40);
        assert!(white_below_saucer(&demo) > at_rest + 50);
        demo.hold(Keys::NONE, 25);
        assert_eq!(white_below_saucer(&demo), at_rest);
        assert_eq!(demo.byte("beams"), 1);
    }
}

#[test]
fn a_star_adds_its_points_in_decimal_and_comes_back_elsewhere() {
    let mut demo = Demo::start(Model::Spectrum48);
    let star = symbol("stars") + 2 * 4;
    let place = demo.machine.peek_word(star);
    demo.machine.poke(symbol("score"), 0x99);

    demo.hold(Key::Right, 25);
    assert_eq!(demo.machine.peek_word(symbol("score")), 0x0100);
    assert_ne!(demo.machine.peek(star + 3), 0);

    demo.hold(Key::Up, 120);
    assert_eq!(demo.machine.peek(star + 3), 0);
    assert_ne!(demo.machine.peek_word(star), place);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(1982),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_play_stays_in_the_sky_and_never_drops_a_frame(
        moves in prop::collection::vec((prop::sample::subsequence(&STICK, 1..=3), 1..40), 100),
    ) {
        for model in MODELS {
            let mut demo = Demo::start(model);
            for (keys, frames) in &moves {
                for _ in 0..*frames {
                    let count = demo.byte("frames");
                    demo.hold(keys.iter().copied().collect::<Keys>(), 1);
                    prop_assert_eq!(demo.byte("frames"), count.wrapping_add(1));
                    let (x, y) = demo.position();
                    prop_assert!(x <= 232 && y <= 60, "{x}, {y}");
                }
            }
            prop_assert_ne!(demo.machine.peek_word(symbol("score")), 0);
        }
    }
}
