//! The spectrum of a sound as it goes on.

use super::repeats::Step;
use std::{array, f32::consts::PI, sync::LazyLock};

/// At the look-ahead's rate, these are 32 ms and 5 ms.
const WINDOW_SAMPLES: usize = 256;
pub const STEP_SAMPLES: usize = 40;
/// Two spectra match if they differ by less than this part of their sum. Two bursts of noise do.
const TOLERANCE: f32 = 0.2;
/// Added to that sum, so that what can hardly be heard matches silence.
const FLOOR: f32 = 1000.0;

static HANN: LazyLock<[f32; WINDOW_SAMPLES]> =
    LazyLock::new(|| array::from_fn(|at| (PI * at as f32 / WINDOW_SAMPLES as f32).sin().powi(2)));

pub struct Spectrum {
    /// The square root of each band's amplitude, with 255 for a little over the beeper's loudest.
    bands: [u8; WINDOW_SAMPLES / 2],
    sum: u16,
}

pub struct Spectra {
    spectra: Vec<Spectrum>,
    /// From the start of the next window, whose middle is at its step.
    samples: Vec<f32>,
}

impl Default for Spectra {
    fn default() -> Self {
        Self {
            spectra: Vec::new(),
            samples: vec![0.0; WINDOW_SAMPLES / 2],
        }
    }
}

impl Spectra {
    pub fn extend(&mut self, stereo: &[[i16; 2]]) {
        let mono = |&[left, right]: &[i16; 2]| f32::from(left.midpoint(right));
        self.samples.extend(stereo.iter().map(mono));
        while let Some(window) = self.samples.first_chunk() {
            self.spectra.push(Spectrum::of(window));
            self.samples.drain(..STEP_SAMPLES);
        }
    }

    pub fn first(&self, steps: usize) -> &[Spectrum] {
        &self.spectra[..steps.min(self.spectra.len())]
    }
}

impl Spectrum {
    fn of(window: &[f32; WINDOW_SAMPLES]) -> Self {
        let mut samples = array::from_fn(|at| window[at] * HANN[at]);
        let bins = microfft::real::rfft_256(&mut samples);
        let mut bands = bins.map(|bin| (bin.norm_sqr().sqrt().sqrt() / 3.0) as u8);
        // These hold a level as it dies away.
        bands[..2].fill(0);
        let sum = bands.iter().copied().map(u16::from).sum();
        Self { bands, sum }
    }
}

impl Step for Spectrum {
    fn difference(&self, other: &Self) -> f32 {
        let pairs = self.bands.iter().zip(&other.bands);
        let apart: u32 = pairs.map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
        apart as f32 / (TOLERANCE * (f32::from(self.sum) + f32::from(other.sum) + FLOOR))
    }
}
