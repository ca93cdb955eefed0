//! An exact ZX Spectrum that needs no operating system and no allocator.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(test)]
extern crate std;

pub mod charset;
#[cfg(feature = "alloc")]
mod console;
pub mod controls;
mod cpu;
mod deck;
mod host;
mod keys;
pub mod kind;
pub mod launch;
mod machine;
mod memory;
mod model;
mod options;
pub mod picture;
pub mod pok;
mod probe;
mod registers;
#[cfg(feature = "roms")]
pub mod roms;
#[cfg(feature = "alloc")]
pub mod rzx;
pub mod screen_text;
pub mod snapshot;
mod sound;
pub mod state;
pub mod tape;
pub mod typing;
mod ula;

#[cfg(feature = "alloc")]
pub use console::Console;
pub use deck::Transport;
pub use host::Host;
pub use keys::{Key, Keys, UnknownKey};
pub use machine::{Activity, Machine, RomError, Stop, Until, WrongModel};
pub use model::{Model, UnsupportedModel};
pub use options::{Hardware, Loading, SoundOptions, Stereo, UnknownChoice, Voice};
pub use probe::Probe;
pub use registers::{InterruptMode, Registers};
