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
mod encoded;
mod encoding;
mod ffmpeg;
mod flac;
mod frame;
mod gif;
mod png_frames;
mod psg;
mod shape;
mod sn76489;
mod tags;
mod vgm;
mod wav;
mod y4m;
mod yuv;

pub(crate) use destination::{STANDARD_OUTPUT, is_standard_output};
pub(crate) use encoded::EncodedWriter;
pub(crate) use encoding::{Container, Encoding};
pub(crate) use flac::FlacWriter;
pub(crate) use frame::{Frame, Renderer};
pub use gif::GifWriter;
pub(crate) use gif::ShapedGifWriter;
pub(crate) use png_frames::{Pattern, PngFrames};
pub(crate) use psg::PsgWriter;
pub(crate) use shape::{Shape, Size};
pub(crate) use tags::Tags;
pub(crate) use vgm::VgmWriter;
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

    /// Adds a frame's writes to the AY, which may be none.
    fn ay_frame(&mut self, _writes: &[AyWrite]) -> Result<(), Error> {
        Ok(())
    }

    /// Completes the file and gives it its name.
    fn finish(self: Box<Self>) -> Result<(), Error>;
}

/// A write to one of the AY's registers that make its sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AyWrite {
    /// 0, or 1 for the second of two.
    pub chip: u8,
    /// From 0 to 13.
    pub register: u8,
    /// What it then holds.
    pub value: u8,
    /// T-states since the frame began.
    pub t_state: u32,
    /// The chip's clock.
    pub clock_hz: u32,
}

impl AyWrite {
    /// The two after these are its ports.
    pub(crate) const REGISTERS: usize = 14;

    /// `None` for a port. The clock is left to be filled in.
    pub(crate) fn new(chip: u8, register: u8, value: u8, t_state: u32) -> Option<Self> {
        (usize::from(register) < Self::REGISTERS).then_some(Self {
            chip,
            register,
            value,
            t_state,
            clock_hz: 0,
        })
    }

    pub(crate) fn turns_a_channel_up(&self) -> bool {
        (8..=10).contains(&self.register) && self.value != 0
    }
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

    /// How long `frames` last.
    pub fn seconds(self, frames: u64) -> f64 {
        frames as f64 * f64::from(self.t_states) / f64::from(self.cpu_hz)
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
    Vec::from_iter(samples.map(|sample| sample.to_le_bytes())).into_flattened()
}
