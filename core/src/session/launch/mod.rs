//! Starting a program: which model, which command, and how much of the loading to skip.
//!
//! [`Machine::autostart`](crate::Machine::autostart) is all that a small host needs. The rest runs
//! ahead on clones of the machine, and so needs the `alloc` feature.

mod choice;
pub(crate) mod code;
mod first_load;
#[cfg(feature = "roms")]
mod hints;
#[cfg(feature = "roms")]
mod key_search;
mod later_load;
mod open;
#[cfg(feature = "roms")]
mod port_log;
mod preferences;
mod route;
#[cfg(feature = "roms")]
mod trial;
#[cfg(feature = "roms")]
mod trials;

pub use crate::machine::load_skip::skip_to_frame_zero;
pub use choice::Choice;
pub use code::Origin;
pub use first_load::{Launch, Launched};
pub use later_load::{LaterLoad, skip_later_load};
pub use open::{OpenError, Opened};
pub(crate) use preferences::automatic_add_ons;
pub use preferences::{Preferences, TapeStart};
pub use route::StartError;
#[cfg(feature = "roms")]
pub use {first_load::start_tape, open::open};
