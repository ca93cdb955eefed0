//! What the user does to the window and the pads.

use std::path::PathBuf;

use zedex_core::controls::Stroke;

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
    /// Notches, of which down is positive.
    Wheel(i32),
}
