//! ZX Spectrum files on disk: what `zedex-tape` and both frontends share.

// What is hidden, here and in the modules, serves Zedex's own programs and is not API.
#[doc(hidden)]
pub mod builtin;
#[doc(hidden)]
pub mod cli;
mod error;
#[doc(hidden)]
pub mod file_name;
pub mod input;
pub mod output;
mod player;
pub mod png;
pub mod report;
pub mod roms;
#[doc(hidden)]
pub mod save_disk;
#[doc(hidden)]
pub mod save_files;
#[doc(hidden)]
pub mod save_tape;
#[doc(hidden)]
pub mod signals;
pub mod tape;

pub use error::Error;
#[doc(hidden)]
pub use player::offer_cheats;
pub use player::{Player, Recorder, Setup};
