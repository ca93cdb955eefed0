//! File formats: bytes in, bytes out.

#[cfg(feature = "alloc")]
pub mod archive;
#[cfg(feature = "alloc")]
pub mod ay;
mod creator;
pub mod kind;
pub mod pok;
#[cfg(feature = "alloc")]
pub mod rzx;
pub mod snapshot;
pub mod state;
pub mod tape;
#[cfg(feature = "alloc")]
pub mod text;
