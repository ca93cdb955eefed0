//! Takes tapes and disks apart and puts them together: what `zedex-tape` does.
//!
//! The formats themselves are read by [`zedex_core::tape`] and [`zedex_core::disk`].

pub mod basic;
mod cassette;
mod check;
mod convert;
mod demodulate;
#[doc(hidden)]
pub mod disk;
mod edges;
mod folder;
mod list;
mod records;
mod self_starting;
mod text;
mod wav;

#[doc(hidden)]
pub use cassette::Channel;
pub use cassette::{Cassette, CassetteError};
pub use check::{Finding, check};
pub use convert::{ConvertError, Source, Target, convert};
pub use folder::{extract, pack, read_screen};
pub use list::{summaries, write_json, write_table};
pub use records::{Program, programs};
pub use self_starting::{SelfStarting, SelfStartingError};
