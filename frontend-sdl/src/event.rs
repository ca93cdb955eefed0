//! What the user does to the window and the pads.

use std::path::PathBuf;

use zedex_core::{Key, controls::Button};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    KeyDown(Stroke),
    KeyRepeat(Stroke),
    /// The key at this [`Stroke::place`] has come up.
    KeyUp(i32),
    Dropped(PathBuf),
    /// A pad has been picked up, and is this player's. Players count from 0.
    Seated(usize),
    /// This player's pad has been unplugged.
    Unseated(usize),
    Quit,
}

/// A press of a key on the PC's keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    /// Tells one key from another.
    pub place: i32,
    pub key: PcKey,
    /// What the PC's layout makes of it.
    pub text: Option<char>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PcKey {
    /// One that stands for a key of the Spectrum, or for its stick's fire button.
    Spectrum(Key),
    /// One that stands for CAPS SHIFT with this key, as Backspace does for 0.
    WithCaps(Key),
    Arrow(Button),
    Escape,
    Function(u8),
    PageUp,
    PageDown,
    Other,
}
