//! What the three programs' command lines share. It is built on clap's types, and so is no part of
//! the API that later versions keep.

mod address;
mod border;
mod flags;
mod generate;

pub use address::address;
pub use border::Border;
pub use flags::MachineFlags;
pub use generate::parse;
