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
    Dropped(PathBuf),
    /// From the pad that the system knows by this number.
    Pad(usize, PadEvent),
    Quit,
}
