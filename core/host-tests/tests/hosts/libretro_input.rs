//! Pads and the keyboard, through the libretro calls.

use crate::frontend::{A, B, DOWN, RIGHT, Retro, SELECT, SHIFT, key};
use zedex_core::{Key, Keys};
use zedex_libretro::abi;

#[test]
fn a_pad_plays_at_once() {
    let retro = Retro::with_demo();
    let mut x = retro.peek("player_x");
    for right in [RIGHT, (0, abi::DEVICE_ANALOG, 0)] {
        retro.tap(&[right]);
        assert!(std::mem::replace(&mut x, retro.peek("player_x")) < x);
    }
    retro.tap(&[B]);
    assert_eq!(retro.peek("beams"), 1);
}

#[test]
fn options_choose_each_players_stick_and_the_spare_buttons() {
    let retro = Retro::with_demo();
    let keys_for = |held: &[_]| -> Keys {
        retro.run(3, held);
        retro.machine().keys()
    };
    let second_fire = (1, abi::DEVICE_JOYPAD, 0);
    // A is fire by the demo's own profile.
    assert_eq!(
        keys_for(&[RIGHT, A, second_fire]),
        Key::Right | Key::Fire | Key::Digit5
    );
    retro.set_option("zedex_player1_scheme", "qaop");
    retro.set_option("zedex_player2_scheme", "kempston");
    retro.set_option("zedex_player1_east", "M");
    assert_eq!(
        keys_for(&[RIGHT, A, second_fire]),
        Key::P | Key::M | Key::Fire
    );
}

#[test]
fn select_shows_a_keyboard_that_types() {
    let retro = Retro::in_basic();
    retro.set_option("zedex_border", "none");
    assert_eq!(retro.run(1, &[]).width, 256);
    for button in [SELECT, DOWN, RIGHT, B] {
        retro.tap(&[button]);
    }
    let shown = retro.run(1, &[]);
    assert!(shown.width == 320 && shown.pixels.contains(&0x00_FFFF));
    assert!(retro.text().contains("DRAW"), "{}", retro.text());
    retro.tap(&[SELECT]);
    assert!(!retro.run(1, &[]).pixels.contains(&0x00_FFFF));
}

#[test]
fn a_keyboard_types_the_symbols_on_its_keys() {
    let retro = Retro::in_basic();
    let mut keys = vec![vec![key('p')], vec![key('6')], vec![SHIFT, key('8')]];
    keys.extend(['7', '9', '\x08', ';'].map(|it| vec![key(it)]));
    keys.iter().for_each(|keys| retro.tap(keys));
    retro.set_option("zedex_keyboard", "uk");
    for label in ['2', '3', '2'] {
        retro.tap(&[SHIFT, key(label)]);
    }
    retro.tap(&[key('\r')]);
    assert!(retro.text().starts_with("42£\n"), "{}", retro.text());

    retro.set_option("zedex_keyboard", "off");
    retro.run(3, &[key('p')]);
    assert_eq!(retro.machine().keys(), Keys::NONE);
}

#[test]
fn the_mouse_and_the_right_stick_reach_a_program_that_reads_a_mouse() {
    let retro = Retro::new();
    assert!(retro.load("a.tap", &zedex_tests::tapes::mouse_meter()));
    retro.run(50, &[]);
    retro.run(4, &[(0, abi::DEVICE_ANALOG, 3)]);
    retro.run(3, &[(0, abi::DEVICE_MOUSE, 0)]);
    retro.run(20, &[(0, abi::DEVICE_MOUSE, 2)]);
    assert!(retro.text().starts_with("x131y76b253."), "{}", retro.text());
}

#[test]
fn a_palettes_colours_are_shown() {
    let retro = Retro::new();
    assert!(retro.load("a.scr", &[&[0; 6912][..], &[0x7C; 64]].concat()));
    assert_eq!(retro.run(1, &[]).pixels[0], 0xFF_6D00);
}
