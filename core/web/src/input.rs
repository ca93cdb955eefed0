//! A browser's names for keys and buttons, as the core's.

use zedex_core::{
    Key,
    controls::{Button, Buttons, PcKey, Stroke},
};

/// Letters go by their labels. Digits, and the letters of another alphabet, go by their places.
pub fn stroke(place: i32, code: &str, label: &str) -> Option<Stroke> {
    let text = label.parse::<char>().ok();
    let at = |prefix| code.strip_prefix(prefix)?.parse::<char>().ok();
    let key = match code {
        "Enter" | "NumpadEnter" => PcKey::Spectrum(Key::Enter),
        "ShiftLeft" | "ShiftRight" => PcKey::SHIFT,
        "ControlLeft" | "ControlRight" => PcKey::CTRL,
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
pub fn buttons(bits: u32) -> Buttons {
    use Button::*;
    let layout = [
        South, East, West, North, L1, R1, L2, R2, Select, Start, L3, R3, Up, Down, Left, Right,
    ];
    let held = (0..).zip(layout).filter(|(bit, _)| bits >> bit & 1 != 0);
    held.map(|(_, button)| button).collect()
}
