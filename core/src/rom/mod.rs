//! What we know of Sinclair's ROMs: their variables, their editors and their font.

pub mod charset;
#[cfg(feature = "roms")]
pub mod roms;
pub mod screen_text;
pub mod system_variables;
pub mod typing;
