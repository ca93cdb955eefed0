//! The ULA's dealings with the screen: drawing it, and holding up the CPU while it does.

mod beam;
mod contention;
mod habits;
mod latch;
mod palette;
mod video;

pub use beam::Beam;
pub use contention::{ContendedClock, Read};
pub use habits::{FloatingBus, Habits};
pub use latch::BusLatch;
pub use palette::Palette;
pub use video::Video;
