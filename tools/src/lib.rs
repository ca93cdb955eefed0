//! ZX Spectrum files on disk: what `zedex-tape` and both frontends share.

#[doc(hidden)]
pub mod cli;
mod error;
pub mod input;
pub mod output;
mod player;
pub mod png;
pub mod report;
pub mod roms;
pub mod save_disk;
pub mod save_tape;
pub mod signals;
pub mod tape;

pub use error::Error;
pub use player::{Player, Recorder, Setup, offer_cheats};
