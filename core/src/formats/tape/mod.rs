//! Tapes: TAP, TZX, PZX and CSW files, as blocks and as the pulses that they stand for.
//!
//! The host owns a tape's bytes. Everything here borrows them, and a machine keeps only offsets.
//! Durations are T-states of a 3.5 MHz clock, and blocks are numbered from 0.

mod block;
mod csw;
mod cursor;
mod error;
#[cfg(feature = "alloc")]
mod expand;
mod fields;
mod flow;
mod format;
mod generalized;
mod header;
mod image;
mod info;
mod position;
mod pzx;
mod reader;
mod rom_block;
mod tap;
mod tap_pulses;
mod timings;
mod tzx;

pub use block::{Block, Content, Data, Direct, Words};
pub use csw::Recording;
pub(crate) use cursor::Cursor;
pub use cursor::Signal;
pub use error::{Damage, TapeError};
#[cfg(feature = "alloc")]
pub use expand::expand;
pub use format::Format;
pub use generalized::Generalized;
pub use header::{FileKind, Header, checksum};
pub use image::{Blocks, Signals, Tape};
pub use info::{ArchiveInfo, Choices};
pub use pzx::{PulseRuns, Sequences};
pub(crate) use reader::Reader;
#[cfg(feature = "alloc")]
pub(crate) use tap_pulses::append_pulses;
pub use timings::{T_STATES_PER_MS, T_STATES_PER_SECOND, Timings};

#[cfg(test)]
mod tests;
