//! A tape or a disk as a folder of files with a manifest, and back.

pub(super) mod disk;
mod extract;
mod manifest;
mod pack;
mod screen;
mod wrapping;

pub use extract::extract;
pub(super) use extract::safe_name;
pub use pack::pack;
pub use screen::read_screen;
