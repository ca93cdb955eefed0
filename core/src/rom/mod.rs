//! What we know of Sinclair's ROMs: their variables, their editors and their font.

pub mod charset;
#[cfg(feature = "alloc")]
pub mod known;
pub mod printing;
#[cfg(feature = "roms")]
pub mod roms;
pub mod routines;
pub mod screen_text;
#[cfg(all(feature = "alloc", feature = "roms"))]
pub mod status;
pub mod system_variables;
pub mod typing;
