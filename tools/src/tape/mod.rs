//! Takes tapes apart and puts them together: what `zedex-tape` does.

pub mod basic;
mod self_starting;
mod write;

pub use self_starting::{SelfStarting, SelfStartingError};
