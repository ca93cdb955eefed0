//! Starting a program: which model, which command, and how much of the loading to leave out.
//!
//! [`Machine::autostart`](crate::Machine::autostart) is all that a small host needs. The rest runs
//! ahead on clones of the machine, and so needs the `alloc` feature.

#[cfg(all(feature = "alloc", feature = "roms"))]
mod hints;
#[cfg(feature = "alloc")]
mod look_ahead;
#[cfg(all(feature = "alloc", feature = "roms"))]
mod open;
#[cfg(all(feature = "alloc", feature = "roms"))]
mod trial;

#[cfg(feature = "alloc")]
pub use look_ahead::{skip_later_load, skip_to_frame_zero};
#[cfg(all(feature = "alloc", feature = "roms"))]
pub use open::{OpenError, Opened, Preferences, open};
#[cfg(all(feature = "alloc", feature = "roms"))]
pub use trial::start_tape;
