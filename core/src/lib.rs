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
//! | none | The machine and its [`Device`]s, [`tape`]s, [`snapshot`]s, save [`state`]s and pad [`controls`] |
//! | `alloc` | The +2A, +3 and Pentagon; the `session` and its `Console`, the `tv` picture, disks, zip and gzip, RZX, `.ay` tunes, packed SZX and CSW, and fast loading |
//! | `roms` | The Sinclair ROMs. With `alloc`, `launch::open` starts any file |
//!
//! The CPU is z80emu, under the LGPL. The manual's `embedding.md` says what that asks of you, and
//! gives the needs for memory and stack.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]
#![cfg_attr(not(test), forbid(clippy::float_arithmetic))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(test)]
extern crate self as zedex_core;

#[cfg(test)]
#[path = "../tests/programs/main.rs"]
mod programs;
#[cfg(test)]
use programs::rig;

pub mod controls;
mod formats;
#[cfg(feature = "alloc")]
pub mod library;
mod machine;
mod rom;
#[cfg(feature = "alloc")]
pub mod session;
#[cfg(feature = "alloc")]
pub mod tv;

#[cfg(feature = "alloc")]
pub use formats::{ay, code, disk, rzx, text};
pub use formats::{kind, pok, snapshot, state, tape};
#[cfg(feature = "alloc")]
pub use machine::device::Attachable;
#[cfg(feature = "alloc")]
pub use machine::inserted::Inserted;
pub use machine::{
    Activity, Machine, RomError, Speaker, Stop, Until, WrongModel,
    add_ons::{AddOn, AddOns, MouseButtons},
    code_map::CodeMap,
    deck::Transport,
    device::{Device, Piece, Voices},
    host::Host,
    keys::{Key, Keys, UnknownKey},
    memory::Page,
    model::{Model, UnsupportedModel},
    options::{Hardware, Loading, SoundOptions, Stereo, UnknownChoice, Voice},
    picture,
    probe::Probe,
    registers::{InterruptMode, Registers},
};
#[cfg(feature = "roms")]
pub use rom::roms;
// For the debugger, and no part of the API.
#[doc(hidden)]
pub use rom::printing;
pub use rom::{charset, screen_text, typing};
#[cfg(feature = "alloc")]
#[doc(inline)]
pub use session::{console::Console, launch};
