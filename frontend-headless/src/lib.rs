//! A ZX Spectrum with no window: it records to video, sound, pictures and text.

pub mod bench;
mod breakpoints;
mod camera;
pub mod capture;
mod failure;
pub mod interrupt;
pub mod lab;
mod picture;
mod screen;
mod transcript;
pub mod writers;

pub use camera::Camera;
pub use failure::Failure;
pub use picture::Picture;
pub use screen::{own_font, shows};
pub use transcript::Transcript;
