//! One running program, for every host.

#[cfg(feature = "alloc")]
pub mod console;
pub mod launch;
