//! Turns SDL's events into ours.

use sdl2::{
    event::Event as SdlEvent,
    keyboard::{Keycode, Mod, Scancode},
};
use zedex_core::{
    Key,
    controls::{Button, PcKey, Stroke},
};

use crate::event::Event;

/// The place of text that no key is known to have typed, such as that from a dead key.
const NO_PLACE: i32 = -1;

/// Adds `event` to those of this poll. SDL sends a key's text just after the key, so they are joined.
pub fn add(event: SdlEvent, events: &mut Vec<Event>) {
    match event {
        SdlEvent::KeyDown {
            scancode: Some(scancode),
            keycode,
            keymod,
            repeat,
            ..
        } => {
            let stroke = Stroke::new(scancode as i32, pc_key(scancode, keycode, keymod), None);
            events.push(if repeat {
                Event::KeyRepeat(stroke)
            } else {
                Event::KeyDown(stroke)
            });
        }
        SdlEvent::KeyUp {
            scancode: Some(scancode),
            ..
        } => events.push(Event::KeyUp(scancode as i32)),
        SdlEvent::TextInput { text, .. } => text.chars().for_each(|c| add_text(c, events)),
        SdlEvent::DropFile { filename, .. } => events.push(Event::Dropped(filename.into())),
        SdlEvent::Quit { .. } => events.push(Event::Quit),
        _ => {}
    }
}

fn add_text(character: char, events: &mut Vec<Event>) {
    match events.last_mut() {
        Some(Event::KeyDown(stroke) | Event::KeyRepeat(stroke)) if stroke.text.is_none() => {
            stroke.text = Some(character);
        }
        _ if character.is_alphanumeric() || character == ' ' => {}
        _ => events.extend([
            Event::KeyDown(Stroke::new(NO_PLACE, PcKey::Other, Some(character))),
            Event::KeyUp(NO_PLACE),
        ]),
    }
}

fn pc_key(scancode: Scancode, keycode: Option<Keycode>, modifiers: Mod) -> PcKey {
    use Scancode::*;
    match scancode {
        Return if modifiers.contains(Mod::LALTMOD) => PcKey::Function(11),
        // This closes the window, and must not load a state first.
        F4 if modifiers.contains(Mod::LALTMOD) => PcKey::Other,
        Return | KpEnter => PcKey::Spectrum(Key::Enter),
        Space => PcKey::Spectrum(Key::Space),
        LShift | RShift => PcKey::SHIFT,
        LCtrl | RCtrl => PcKey::CTRL,
        Tab | LAlt => PcKey::FIRE,
        Backspace | Delete => PcKey::BACKSPACE,
        Home => PcKey::HOME,
        CapsLock => PcKey::CAPS_LOCK,
        Insert => PcKey::INSERT,
        End => PcKey::END,
        Up => PcKey::Arrow(Button::Up),
        Down => PcKey::Arrow(Button::Down),
        Left => PcKey::Arrow(Button::Left),
        Right => PcKey::Arrow(Button::Right),
        Escape => PcKey::Escape,
        PageUp => PcKey::PageUp,
        PageDown => PcKey::PageDown,
        Pause => PcKey::Function(7),
        _ if (F1 as i32..=F12 as i32).contains(&(scancode as i32)) => {
            PcKey::Function((scancode as i32 - F1 as i32 + 1) as u8)
        }
        _ => letter_or_digit(scancode, keycode).map_or(PcKey::Other, PcKey::Spectrum),
    }
}

/// Letters go by their labels. Digits, and the letters of another alphabet, go by their places.
fn letter_or_digit(scancode: Scancode, keycode: Option<Keycode>) -> Option<Key> {
    let label = keycode.and_then(|code| char::from_u32(code.into_i32() as u32));
    let place = scancode.name();
    let is_digit = place.starts_with(|c: char| c.is_ascii_digit());
    match label.filter(|label| label.is_ascii() && !is_digit) {
        Some(label) => label.to_string().parse().ok(),
        None => place.parse().ok().filter(|_| place.len() == 1),
    }
}
