//! Starting a program: which model, which command, and how much of the loading to leave out.
//!
//! [`Machine::autostart`](crate::Machine::autostart) is all that a small host needs. The rest runs
//! ahead on clones of the machine, and so needs the `alloc` feature.

#[cfg(feature = "alloc")]
mod choice;
#[cfg(feature = "alloc")]
mod first_load;
#[cfg(all(feature = "alloc", feature = "roms"))]
mod hints;
#[cfg(feature = "alloc")]
mod later_load;
#[cfg(all(feature = "alloc", feature = "roms"))]
mod open;
#[cfg(feature = "alloc")]
mod preferences;
#[cfg(feature = "alloc")]
mod route;
#[cfg(all(feature = "alloc", feature = "roms"))]
mod trial;
#[cfg(all(feature = "alloc", feature = "roms"))]
mod trials;

#[cfg(feature = "alloc")]
pub use {
    crate::machine::load_skip::skip_to_frame_zero,
    choice::Choice,
    first_load::{Launch, Launched},
    later_load::{LaterLoad, skip_later_load},
    preferences::{Preferences, TapeStart},
    route::StartError,
};
#[cfg(all(feature = "alloc", feature = "roms"))]
pub use {
    first_load::start_tape,
    open::{OpenError, Opened, open},
};
