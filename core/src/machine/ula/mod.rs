//! The ULA's dealings with the screen: drawing it, and holding up the CPU while it does.

mod beam;
mod contention;
mod habits;
mod video;

pub use beam::Beam;
pub use contention::{ContendedClock, Read};
pub use habits::Habits;
pub use video::Video;
