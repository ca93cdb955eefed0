//! An exact ZX Spectrum that needs no operating system and no allocator.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(test)]
extern crate std;

pub mod charset;
mod keys;
pub mod kind;
mod model;
pub mod picture;
pub mod pok;
mod registers;
#[cfg(feature = "alloc")]
pub mod rzx;
pub mod snapshot;
pub mod tape;

pub use keys::{Key, Keys, UnknownKey};
pub use model::{Model, UnsupportedModel};
pub use registers::{InterruptMode, Registers};
