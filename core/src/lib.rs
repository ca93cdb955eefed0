//! An exact ZX Spectrum that needs no operating system and no allocator.
//!
//! A [`Machine`] is a plain value. For each run it borrows a [`Host`], which takes its picture and
//! sound and lends it a tape. This one keeps only the sound of a tape's first ten seconds:
//!
//! ```
//! # #[cfg(feature = "roms")] {
//! use zedex_core::{Host, Machine, Model, roms};
//!
//! struct Listener<'a> {
//!     tape: &'a [u8],
//!     sound: Vec<[i16; 2]>,
//! }
//!
//! impl Host for Listener<'_> {
//!     fn tape(&self) -> &[u8] {
//!         self.tape
//!     }
//!
//!     fn audio(&mut self, stereo: &[[i16; 2]]) {
//!         self.sound.extend_from_slice(stereo);
//!     }
//! }
//!
//! # let tape = &[3, 0, 0xFF, 0x2A, 0xD5];
//! let model = Model::Spectrum48;
//! let mut machine = Machine::new(model, roms::for_model(model)).unwrap();
//! let mut host = Listener { tape, sound: Vec::new() };
//! machine.autostart(tape);
//! for _ in 0..500 {
//!     machine.run_frame(&mut host);
//! }
//! assert_eq!(host.sound.len(), 479_232);
//! # }
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | none | The machine, [`tape`]s, [`snapshot`]s, save [`state`]s and pad [`controls`] |
//! | `alloc` | `Console`, a PC's keyboard, RZX, packed SZX and CSW, and leaving loading out |
//! | `roms` | The Sinclair ROMs. With `alloc`, `launch::open` starts any file |
//!
//! The CPU is z80emu, under the LGPL. The manual's `embedding.md` says what that asks of you, and
//! gives the needs for memory and stack.

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(not(test), forbid(clippy::float_arithmetic))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(test)]
extern crate std;

pub mod charset;
#[cfg(feature = "alloc")]
mod console;
pub mod controls;
mod cpu;
mod creator;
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
mod rehearsal;
#[cfg(feature = "roms")]
pub mod roms;
#[cfg(feature = "alloc")]
pub mod rzx;
pub mod screen_text;
pub mod snapshot;
mod sound;
pub mod state;
mod system_variables;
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
