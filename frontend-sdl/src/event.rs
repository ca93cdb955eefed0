//! What the user does to the window and the pads.

use std::path::PathBuf;

use zedex_core::{MouseButtons, controls::Stroke};

use crate::pads::PadEvent;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    KeyDown(Stroke),
    KeyRepeat(Stroke),
    /// The key at this [`Stroke::place`] has come up.
    KeyUp(i32),
    Mouse(MouseEvent),
    Dropped(PathBuf),
    /// From the pad that the system knows by this number.
    Pad(usize, PadEvent),
    Quit,
}

/// Places are in the whole picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseEvent {
    Moved((usize, usize)),
    /// The left button has gone down.
    Pressed((usize, usize)),
    Released,
    OtherButton,
    /// Right and down, in [parts of the picture's pixels](zedex_core::controls::Mouse::PIXEL),
    /// wherever the pointer is.
    Travelled(i32, i32),
    /// What is held has changed. It follows the event for the button itself.
    Holds(MouseButtons),
    /// Notches, of which down is positive.
    Wheel(i32),
}
