//! A real keyboard. It is polled, since only polled keys are shared in netplay and run-ahead.

use crate::{abi, frontend::Frontend};
use std::ffi::c_uint;
use zedex_core::{
    Console, Key,
    controls::{Button, PcKey, Stroke},
};

const SHIFTS: [c_uint; 2] = [303, 304];
const KEYPAD_0: c_uint = 256;
/// The key beside the left Shift on a European keyboard.
const OEM_102: c_uint = 323;

/// The shifts come first, so that they count for a key that goes down in the same frame.
const NAMED: [(c_uint, PcKey); 18] = [
    (SHIFTS[0], PcKey::SHIFT),
    (SHIFTS[1], PcKey::SHIFT),
    (305, PcKey::CTRL),
    (306, PcKey::CTRL),
    (308, PcKey::FIRE),
    (9, PcKey::FIRE),
    (8, PcKey::BACKSPACE),
    (127, PcKey::BACKSPACE),
    (13, PcKey::Spectrum(Key::Enter)),
    (271, PcKey::Spectrum(Key::Enter)),
    (273, PcKey::Arrow(Button::Up)),
    (274, PcKey::Arrow(Button::Down)),
    (275, PcKey::Arrow(Button::Right)),
    (276, PcKey::Arrow(Button::Left)),
    (277, PcKey::INSERT),
    (278, PcKey::HOME),
    (279, PcKey::END),
    (301, PcKey::CAPS_LOCK),
];

/// libretro numbers these keys by the ASCII of their American labels.
const SYMBOL_KEYS: &str = "1234567890-=[];',./`\\";

/// What the keys for symbols show, without Shift and with it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout([&'static str; 2]);

impl Layout {
    pub const US: Self = Self(["1234567890-=[];',./`\\\\", "!@#$%^&*()_+{}:\"<>?~||"]);
    pub const UK: Self = Self(["1234567890-=[];',./`#\\", "!\"£$%^&*()_+{}:@<>?¬~|"]);
}

/// Tells `console` what is down now. With no layout, nothing is.
pub fn read(frontend: Frontend, layout: Option<Layout>, console: &mut Console) {
    let is_down = |id| layout.is_some() && frontend.input(0, abi::DEVICE_KEYBOARD, id) != 0;
    let symbols =
        layout.unwrap_or(Layout::US).0[usize::from(SHIFTS.into_iter().any(is_down))].chars();
    let symbol_keys = SYMBOL_KEYS
        .chars()
        .map(|it| (it.into(), PcKey::labelled(it)));
    let symbol_keys = symbol_keys.chain([(OEM_102, PcKey::Other)]).zip(symbols);
    let letters = ('a'..='z').chain([' ']).map(|it| (it.into(), it));
    let plain = letters.chain((KEYPAD_0..).zip("0123456789./*-+".chars()));
    let keys = (NAMED.into_iter().map(|(id, key)| (id, key, None)))
        .chain(symbol_keys.map(|((id, key), text)| (id, key, Some(text))))
        .chain(plain.map(|(id, text)| (id, PcKey::labelled(text), Some(text))));
    for (id, key, text) in keys {
        let place = id as i32;
        if is_down(id) {
            console.press(Stroke::new(place, key, text));
        } else {
            console.release(place);
        }
    }
}
