//! A tape as a folder of files with a manifest, and back.

mod extract;
mod manifest;
mod pack;
mod screen;
mod wrapping;

pub use extract::extract;
pub use pack::pack;
pub use screen::read_screen;
