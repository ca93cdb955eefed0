//! File formats: bytes in, bytes out.

#[cfg(feature = "alloc")]
pub mod archive;
#[cfg(feature = "alloc")]
pub mod ay;
#[cfg(feature = "alloc")]
pub mod code;
mod creator;
#[cfg(feature = "alloc")]
pub mod disk;
mod disk_format;
pub mod kind;
pub mod pok;
#[cfg(feature = "alloc")]
pub mod rzx;
pub mod snapshot;
pub mod state;
pub mod tape;
#[cfg(feature = "alloc")]
pub mod text;
