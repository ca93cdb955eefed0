//! A ZX Spectrum with no window: it records to video, sound, pictures and text.
//!
//! A [`Camera`] takes the picture and sound of a [`Player`](zedex_tools::Player), and the
//! [`writers`] put them in files.

mod bench;
mod camera;
mod capture;
mod cli;
mod controls;
mod debug;
mod failure;
mod grid;
mod interrupt;
mod lab;
mod last_block;
mod pad;
mod picture;

mod sheet;
mod transcript;
pub mod writers;

pub use camera::Camera;
pub use cli::run_command_line;
pub use picture::Picture;
pub use transcript::Transcript;

use failure::Failure;
