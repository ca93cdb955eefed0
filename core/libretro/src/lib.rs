//! Zedex as a libretro core: the calls of `libretro.h`. `docs/embedding.md` tells players the rest.
//!
//! No panic leaves any of them, and one that fails leaves the machine as it was. The C calls are its
//! API; their Rust names are public only for the tests.

#[doc(hidden)]
pub mod abi;
mod calls;
mod content;
mod deck;
mod frontend;
mod keyboard;
mod mouse;
mod options;
mod pads;
mod ram;
mod saved_disks;
mod saved_tape;

#[doc(hidden)]
pub use calls::*;
