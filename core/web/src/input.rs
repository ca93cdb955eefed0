//! Keys, pads and pasted text, by a browser's names for them.

use crate::{Spectrum, page};
use alloc::string::{String, ToString};
use zedex_core::{
    Key, MouseButtons, charset,
    controls::{Button, Buttons, Mouse, PcKey, Stroke},
};

/// What begins the code of one of the Spectrum's own keys, as in `SpectrumENTER`.
const OWN_KEY: &str = "Spectrum";

/// Letters go by their labels. Digits, and the letters of another alphabet, go by their places.
fn stroke(place: i32, code: &str, label: &str) -> Option<Stroke> {
    let text = label.parse::<char>().ok();
    let at = |prefix| code.strip_prefix(prefix)?.parse::<char>().ok();
    let own = code.strip_prefix(OWN_KEY).and_then(|it| it.parse().ok());
    let key = match code {
        _ if own.is_some() => PcKey::Spectrum(own?),
        "Enter" | "NumpadEnter" => PcKey::Spectrum(Key::Enter),
        "ShiftLeft" | "ShiftRight" => PcKey::SHIFT,
        "ControlLeft" | "ControlRight" => PcKey::CTRL,
        // A browser keeps Ctrl+W and its like. Where the right Alt is AltGr, it is needed for symbols.
        "AltRight" if label == "Alt" => PcKey::CTRL,
        "Backquote" if text.and_then(charset::from_char).is_none() => PcKey::CTRL,
        // Tab is left to move the focus.
        "AltLeft" => PcKey::FIRE,
        "Backspace" | "Delete" => PcKey::BACKSPACE,
        "Home" => PcKey::HOME,
        "End" => PcKey::END,
        "Insert" => PcKey::INSERT,
        "CapsLock" => PcKey::CAPS_LOCK,
        "ArrowUp" => PcKey::Arrow(Button::Up),
        "ArrowDown" => PcKey::Arrow(Button::Down),
        "ArrowLeft" => PcKey::Arrow(Button::Left),
        "ArrowRight" => PcKey::Arrow(Button::Right),
        _ => PcKey::labelled(
            at("Digit")
                .or(text.filter(char::is_ascii))
                .or(at("Key"))
                .or(text)?,
        ),
    };
    Some(Stroke::new(place, key, text))
}

/// The Gamepad API's standard layout.
fn buttons(bits: u32) -> Buttons {
    use Button::*;
    let layout = [
        South, East, West, North, L1, R1, L2, R2, Select, Start, L3, R3, Up, Down, Left, Right,
    ];
    let held = (0..).zip(layout).filter(|(bit, _)| bits >> bit & 1 != 0);
    held.map(|(_, button)| button).collect()
}

/// Takes a key event's `code` and `key`, and presses it. Returns whether the Spectrum has a use for it.
#[unsafe(no_mangle)]
pub extern "C" fn press(spectrum: &mut Spectrum, place: i32) -> bool {
    let [code, label] = spectrum.take_text();
    let stroke = stroke(place, &code, &label);
    stroke.map(|it| spectrum.console.press(it)).is_some()
}

/// A key comes up.
#[unsafe(no_mangle)]
pub extern "C" fn release(spectrum: &mut Spectrum, place: i32) {
    spectrum.console.release(place);
}

/// What a player holds: a bit for each button of a standard gamepad, and the left stick.
#[unsafe(no_mangle)]
pub extern "C" fn hold(spectrum: &mut Spectrum, player: usize, bits: u32, x: f32, y: f32) {
    if let Some(stick) = spectrum.sticks.get_mut(player) {
        spectrum.pads[player] = buttons(bits) | stick.lean(travel(x), travel(y));
    }
}

fn travel(axis: f32) -> i16 {
    (axis * f32::from(i16::MAX)) as i16
}

/// Where the first pad's right stick is.
#[unsafe(no_mangle)]
pub extern "C" fn lean_right_stick(spectrum: &mut Spectrum, x: f32, y: f32) {
    spectrum.session().mouse().lean(travel(x), travel(y));
}

/// The mouse has moved by so many of the Spectrum's pixels.
#[unsafe(no_mangle)]
pub extern "C" fn move_mouse(spectrum: &mut Spectrum, right: f32, down: f32) {
    let [right, down] = [right, down].map(|pixels| (pixels * Mouse::PIXEL as f32) as i32);
    spectrum.session().mouse().move_by(right, down);
}

/// Takes a mouse event's `buttons`.
#[unsafe(no_mangle)]
pub extern "C" fn hold_mouse(spectrum: &mut Spectrum, bits: u32) {
    let buttons = MouseButtons::new(bits & 1 != 0, bits & 2 != 0);
    spectrum.session().mouse().hold(buttons);
}

/// Keeps the buttons that are held now from the game.
#[unsafe(no_mangle)]
pub extern "C" fn ignore_held(spectrum: &mut Spectrum) {
    spectrum.session().ignore_held_buttons();
}

/// Takes text, and types it. Returns whether it can be typed.
#[unsafe(no_mangle)]
pub extern "C" fn type_text(spectrum: &mut Spectrum) -> bool {
    let [text] = spectrum.take_text();
    page::or_tell(spectrum.session().type_text(&text)).is_some()
}

/// Looks for a way through the game's menus, and takes it.
#[unsafe(no_mangle)]
pub extern "C" fn start_game(spectrum: &mut Spectrum) {
    spectrum.session().start_game();
}

/// Gives up typing, and starting the game.
#[unsafe(no_mangle)]
pub extern "C" fn cancel(spectrum: &mut Spectrum) {
    spectrum.session().stop_typing();
    spectrum.session().cancel_start();
}

/// Answers with each key or chord that is worth offering, such as `CAPS+0`.
#[unsafe(no_mangle)]
pub extern "C" fn live_keys(spectrum: &mut Spectrum) {
    for keys in spectrum.session().live_keys() {
        page::answer(keys.to_string());
    }
}

/// Takes a key's name. Answers with what is printed on it: its keyword or use with CAPS SHIFT, and its symbol.
#[unsafe(no_mangle)]
pub extern "C" fn legends(spectrum: &mut Spectrum) {
    let [name] = spectrum.take_text();
    let legends = name.parse().map(Key::legends).unwrap_or_default();
    let spelt = |code| {
        let character = || charset::to_char(code).map(String::from);
        charset::keyword(code).map(String::from).or_else(character)
    };
    let keyword = legends.keyword.and_then(charset::keyword).or(legends.caps);
    page::answer(keyword.unwrap_or_default());
    page::answer(legends.symbol.and_then(spelt).unwrap_or_default());
}
