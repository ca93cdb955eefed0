//! File formats: bytes in, bytes out.

mod creator;
pub mod kind;
pub mod pok;
#[cfg(feature = "alloc")]
pub mod rzx;
pub mod snapshot;
pub mod state;
pub mod tape;
