//! The files that grow frame by frame. Each takes its name only once it is finished.
//!
//! ```no_run
//! use zedex_core::picture::Area;
//! use zedex_headless::{Camera, writers::{FrameRate, GifWriter, Writer}};
//! use zedex_tools::{Player, Setup, input};
//!
//! let mut player = Player::start(Some(&input::open("builtin:demo")?), &Setup::default())?;
//! let mut gif = GifWriter::create("demo.gif".as_ref(), FrameRate::of(player.machine().model()), 1)?;
//! let mut camera = Camera::new(Area::NORMAL);
//! player.machine_mut().redraw();
//! for _ in 0..100 {
//!     player.run_frame(&mut camera)?;
//!     gif.picture(&camera.picture())?;
//! }
//! Box::new(gif).finish()?;
//! # Ok::<(), zedex_tools::Error>(())
//! ```

mod avi;
mod ay_write;
mod destination;
mod encoded;
mod encoding;
mod ffmpeg;
mod flac;
mod frame;
mod frame_rate;
mod gif;
mod pattern;
mod png_frames;
mod psg;
mod shape;
mod sn76489;
mod tags;
mod vgm;
mod wav;
mod y4m;
mod yuv;

#[doc(hidden)]
pub use ay_write::AyWrite;
pub(crate) use destination::is_standard_output;
pub(crate) use encoded::EncodedWriter;
pub(crate) use encoding::{Container, Encoding};
pub(crate) use flac::FlacWriter;
pub(crate) use frame::{Frame, Renderer};
pub use frame_rate::FrameRate;
pub use gif::GifWriter;
pub(crate) use gif::ShapedGifWriter;
pub(crate) use pattern::Pattern;
pub(crate) use png_frames::PngFrames;
pub(crate) use psg::PsgWriter;
pub(crate) use shape::{Shape, Size};
pub(crate) use tags::Tags;
pub(crate) use vgm::VgmWriter;
pub use wav::WavWriter;
pub(crate) use y4m::Y4mWriter;

use crate::Picture;
use zedex_tools::Error;

/// Takes a run's pictures, its sound or both. One that is dropped unfinished leaves no file.
pub trait Writer: Send {
    /// Adds a frame, of the same size and palette as the others.
    fn picture(&mut self, _picture: &Picture) -> Result<(), Error> {
        Ok(())
    }

    /// Adds samples, left then right.
    fn sound(&mut self, _stereo: &[[i16; 2]]) -> Result<(), Error> {
        Ok(())
    }

    /// Adds a frame's writes to the AY, which may be none.
    #[doc(hidden)]
    fn ay_frame(&mut self, _writes: &[AyWrite]) -> Result<(), Error> {
        Ok(())
    }

    /// Completes the file and gives it its name.
    fn finish(self: Box<Self>) -> Result<(), Error>;
}

fn pcm_bytes(stereo: &[[i16; 2]]) -> Vec<u8> {
    let samples = stereo.as_flattened().iter();
    Vec::from_iter(samples.map(|sample| sample.to_le_bytes())).into_flattened()
}
