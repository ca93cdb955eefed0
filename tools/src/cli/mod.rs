//! What the three programs' command lines share. It is built on clap's types, and so is no part of
//! the API that later versions keep.

mod border;
mod flags;
mod generate;
mod parse;
mod values;

pub use border::Border;
pub use flags::{MachineFlags, refuse_saving};
pub use parse::parse;
pub use values::{SCALES, ending_in, name_on_tape, within};
pub use zedex_core::text::{address, number};
