//! What the user does to the window and the pads.

use std::path::PathBuf;

use zedex_core::controls::Stroke;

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
