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
mod destination;
mod gif;
mod png_frames;
mod video;
mod wav;
mod y4m;
mod yuv;

pub(crate) use destination::{STANDARD_OUTPUT, is_standard_output};
pub use gif::GifWriter;
pub(crate) use png_frames::{Pattern, PngFrames};
pub(crate) use video::{Container, Encoding, Shape, VideoWriter};
pub use wav::WavWriter;
pub(crate) use y4m::Y4mWriter;

use crate::Picture;
use zedex_core::Model;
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

    /// Completes the file and gives it its name.
    fn finish(self: Box<Self>) -> Result<(), Error>;
}

/// Pictures in a second, as an exact fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameRate {
    cpu_hz: u32,
    t_states: u32,
}

impl FrameRate {
    /// The model's own rate, a little over 50.
    pub fn of(model: Model) -> Self {
        Self {
            cpu_hz: model.cpu_hz(),
            t_states: model.frame_t_states(),
        }
    }

    /// The rate of every `nth` frame.
    #[must_use]
    pub fn every(self, nth: u16) -> Self {
        Self {
            t_states: self.t_states.saturating_mul(nth.max(1).into()),
            ..self
        }
    }

    /// The whole number of frames that is nearest to `seconds`.
    pub fn frames_in(self, seconds: f64) -> u64 {
        (seconds * f64::from(self.cpu_hz) / f64::from(self.t_states)).round() as u64
    }

    /// How often a clock of `hz` ticks in `frames`, to the nearest tick.
    pub fn ticks(self, frames: u64, hz: u32) -> u64 {
        let scaled = u128::from(frames) * u128::from(self.t_states) * u128::from(hz);
        let cpu_hz = u128::from(self.cpu_hz);
        u64::try_from((scaled + cpu_hz / 2) / cpu_hz).unwrap_or(u64::MAX)
    }
}

fn pcm_bytes(stereo: &[[i16; 2]]) -> Vec<u8> {
    let samples = stereo.as_flattened().iter();
    samples.flat_map(|sample| sample.to_le_bytes()).collect()
}
