//! The keys of a PC's keyboard, by what they mean to a Spectrum.

use super::Button;
use crate::Key;

/// A press of a key on the PC's keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stroke {
    /// Any number that tells one key from another, such as its scancode.
    pub place: i32,
    /// What the key stands for.
    pub key: PcKey,
    /// What the PC's layout makes of it.
    pub text: Option<char>,
}

impl Stroke {
    /// A press of the key at `place`.
    pub const fn new(place: i32, key: PcKey, text: Option<char>) -> Self {
        Self { place, key, text }
    }
}

/// What a key of the PC stands for. The constants give every host the same layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PcKey {
    /// A key of the Spectrum, or its stick's fire button.
    Spectrum(Key),
    /// CAPS SHIFT with this key.
    WithCaps(Key),
    /// The stick in a game, and the cursor in an editor.
    Arrow(Button),
    /// Escape, which is left to the host.
    Escape,
    /// F1 and so on, which are left to the host.
    Function(u8),
    /// Page Up, which is left to the host.
    PageUp,
    /// Page Down, which is left to the host.
    PageDown,
    /// Nothing but its [`text`](Stroke::text).
    Other,
}

impl PcKey {
    /// Shift is CAPS SHIFT.
    pub const SHIFT: Self = Self::Spectrum(Key::Caps);
    /// Ctrl is SYMBOL SHIFT.
    pub const CTRL: Self = Self::Spectrum(Key::Sym);
    /// Tab and the left Alt are the fire button.
    pub const FIRE: Self = Self::Spectrum(Key::Fire);
    /// Backspace and Delete are DELETE.
    pub const BACKSPACE: Self = Self::WithCaps(Key::Digit0);
    /// Home is EDIT.
    pub const HOME: Self = Self::WithCaps(Key::Digit1);
    /// Caps Lock is CAPS LOCK.
    pub const CAPS_LOCK: Self = Self::WithCaps(Key::Digit2);
    /// Insert is GRAPHICS.
    pub const INSERT: Self = Self::WithCaps(Key::Digit9);
    /// End is BREAK.
    pub const END: Self = Self::WithCaps(Key::Space);

    /// The arrow or fire key that this stands in for, if it is among `stick`: the keys that the player
    /// has chosen for up, down, left, right and fire.
    #[must_use]
    pub fn with_stick_on(self, stick: [Key; 5]) -> Self {
        match stick.iter().position(|&key| self == Self::Spectrum(key)) {
            Some(4) => Self::FIRE,
            Some(way) => Self::Arrow(Button::ALL[way]),
            None => self,
        }
    }

    /// The key with this letter, digit or space on it, or else [`Other`](Self::Other).
    pub fn labelled(label: char) -> Self {
        match label {
            ' ' => Self::Spectrum(Key::Space),
            _ => (label.encode_utf8(&mut [0; 4]).parse()).map_or(Self::Other, Self::Spectrum),
        }
    }
}
