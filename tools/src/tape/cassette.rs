//! Turns a WAV of a cassette into pulses, a sample at a time.

use std::{
    f32::consts::{SQRT_2, TAU},
    fs::File,
    io::{self, BufReader, Read, Seek},
    path::Path,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use zedex_core::{
    kind::{Kind, KindError},
    tape::T_STATES_PER_SECOND,
};

use super::wav::Wav;
use crate::Error;

/// Below this a ROM's 0, at 2 kHz, has under four samples.
const LOWEST_RATE_HZ: u32 = 8000;
const MOST_CHANNELS: u16 = 8;

/// Above this there is only hiss, even for turbo loaders.
const HIGHEST_HZ: f32 = 5500.0;
/// Below this there is only rumble and an offset from zero.
const LOWEST_HZ: f32 = 60.0;

/// Why a WAV file cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CassetteError {
    /// The file is not PCM of 8 to 32 bits or 32-bit float, or its header is broken.
    #[error("not a WAV of 8- to 32-bit PCM or 32-bit float; save it as 16-bit PCM")]
    Format,
    /// The file ends within its header.
    #[error("the WAV ends before its first sample")]
    NoSamples,
    /// There are more channels than any tape recorder has.
    #[error("the WAV has {0} channels, and the limit is {MOST_CHANNELS}")]
    TooManyChannels(u16),
    /// There are more samples than a WAV's header can count.
    #[error("the WAV is over the limit of 4 GiB")]
    TooLong,
    /// There are too few samples in a second to hold a tape's pulses.
    #[error("a sample rate of {0} Hz is too low: a tape needs 8000 Hz or more")]
    RateTooLow(u32),
    /// The file could not be read.
    #[error(transparent)]
    Read(io::Error),
}

/// A WAV recording of a tape. It is read as it is converted, so its length does not matter.
pub struct Cassette<'a> {
    wav: Wav<'a>,
    channels: Vec<Channel>,
    /// The channel that is being listened to.
    loudest: usize,
    rates: Rates,
    t_states_per_sample: f64,
    position: u64,
    previous: f32,
    high: bool,
    /// When the level last changed, in T-states.
    last_edge: u64,
    ended: bool,
}

/// The coefficients of the filters at one sample rate.
struct Rates {
    /// A second-order Butterworth low-pass filter, if the rate leaves room for one.
    low_pass: Option<[f32; 3]>,
    offset: f32,
    fast: f32,
    slow_rise: f32,
    slow_fall: f32,
}

impl Rates {
    fn new(rate_hz: f32) -> Self {
        let follow = |seconds: f32| 1.0 - (-1.0 / (seconds * rate_hz)).exp();
        let low_pass = (rate_hz > 2.5 * HIGHEST_HZ).then(|| {
            let k = (TAU / 2.0 * HIGHEST_HZ / rate_hz).tan();
            let scale = 1.0 + SQRT_2 * k + k * k;
            [k * k, 2.0 * (k * k - 1.0), 1.0 - SQRT_2 * k + k * k].map(|c| c / scale)
        });
        Self {
            low_pass,
            offset: follow(1.0 / (TAU * LOWEST_HZ)),
            fast: follow(0.008),
            slow_rise: follow(0.05),
            slow_fall: follow(3.0),
        }
    }
}

#[derive(Clone, Default)]
struct Channel {
    delayed: [f32; 2],
    offset: f32,
    value: f32,
    /// The mean size of the signal over the last few pulses, and over the last few seconds.
    fast: f32,
    slow: f32,
}

impl Channel {
    fn hear(&mut self, mut sample: f32, rates: &Rates) {
        /// Keeps the filters from decaying into denormal numbers, which are very slow.
        const FLOOR: f32 = 1e-9;
        if let Some([b, a1, a2]) = rates.low_pass {
            let input = (sample + FLOOR) * b;
            sample = input + self.delayed[0];
            self.delayed = [
                2.0 * input - a1 * sample + self.delayed[1],
                input - a2 * sample,
            ];
        }
        self.offset += (sample + FLOOR - self.offset) * rates.offset;
        self.value = sample - self.offset;
        self.fast += (self.value.abs() + FLOOR - self.fast) * rates.fast;
        let rate = if self.fast > self.slow {
            rates.slow_rise
        } else {
            rates.slow_fall
        };
        self.slow += (self.fast - self.slow) * rate;
    }

    /// How far past zero the signal must go to make an edge. It follows the volume down into a
    /// dropout, but not all the way down to the hiss between blocks.
    fn threshold(&self) -> f32 {
        const QUIETEST: f32 = 1e-5;
        (0.3 * self.fast).max(0.1 * self.slow).max(QUIETEST)
    }
}

impl<'a> Cassette<'a> {
    /// The file as a cassette, if it is a WAV. Reading it moves a progress bar, on a terminal.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or is a WAV that cannot be used.
    pub fn open(path: &Path) -> Result<Option<Self>, Error> {
        if !path.is_file() {
            return Ok(None);
        }
        let failed = |cause| Error::new(path, cause);
        let mut file = File::open(path).map_err(failed)?;
        let mut start = [0; 12];
        if file.read_exact(&mut start).is_err() || Kind::of(&start, "") != Err(KindError::Audio) {
            return Ok(None);
        }
        file.rewind().map_err(failed)?;
        let style = ProgressStyle::with_template("Listening {wide_bar} {percent:>3}%, {eta} left");
        let bar = ProgressBar::new(file.metadata().map_err(failed)?.len())
            .with_style(style.expect("the template is valid"))
            .with_finish(ProgressFinish::AndClear);
        let reader = BufReader::with_capacity(1 << 18, bar.wrap_read(file));
        Self::new(reader).map(Some).map_err(|e| Error::new(path, e))
    }

    /// Reads the header of a WAV. `wav` should be buffered.
    ///
    /// # Errors
    ///
    /// The header is broken, or the samples are of a kind that cannot be used.
    pub fn new(wav: impl Read + 'a) -> Result<Self, CassetteError> {
        let wav = Wav::new(wav)?;
        let spec = wav.spec;
        if spec.sample_rate < LOWEST_RATE_HZ {
            return Err(CassetteError::RateTooLow(spec.sample_rate));
        }
        if spec.channels > MOST_CHANNELS {
            return Err(CassetteError::TooManyChannels(spec.channels));
        }
        Ok(Self {
            wav,
            channels: vec![Channel::default(); spec.channels.into()],
            loudest: 0,
            rates: Rates::new(spec.sample_rate as f32),
            t_states_per_sample: f64::from(T_STATES_PER_SECOND) / f64::from(spec.sample_rate),
            position: 0,
            previous: 0.0,
            high: false,
            last_edge: 0,
            ended: false,
        })
    }

    /// Whether the file ended before its header said that it would.
    pub(super) fn is_cut_short(&self) -> bool {
        self.wav.is_cut_short
    }

    /// The level and length of the next pulse, or `None` at the end.
    pub(super) fn pulse(&mut self) -> Result<Option<(bool, u32)>, CassetteError> {
        /// A longer level is given in parts, so that its length fits.
        const LONGEST: f64 = 1e9;
        if self.ended {
            return Ok(None);
        }
        let high = self.high;
        let limit = ((self.last_edge as f64 + LONGEST) / self.t_states_per_sample) as u64;
        let mut before_sample = 0.0;
        while self.position < limit {
            if !self.hear()? {
                self.ended = true;
                break;
            }
            self.position += 1;
            let channel = &self.channels[self.loudest];
            let (value, previous) = (channel.value, self.previous);
            self.previous = value;
            let threshold = channel.threshold() * if high { -1.0 } else { 1.0 };
            if (value > threshold) != high {
                // Where the line between two samples crosses the threshold.
                let share = (value - threshold) / (value - previous);
                before_sample = if share < 1.0 { share.max(0.0) } else { 1.0 };
                self.high = !high;
                break;
            }
        }
        let edge = (self.position as f64 - f64::from(before_sample)) * self.t_states_per_sample;
        let t_states = (edge as u64).saturating_sub(self.last_edge).max(1);
        self.last_edge += t_states;
        Ok(Some((high, t_states as u32)))
    }

    /// Takes one sample of each channel. The loudest is used alone, since channels that are out of
    /// phase, as a skewed head leaves them, cancel when they are added.
    fn hear(&mut self) -> Result<bool, CassetteError> {
        for index in 0..self.channels.len() {
            let Some(sample) = self.wav.sample()? else {
                return Ok(false);
            };
            self.channels[index].hear(sample, &self.rates);
            if self.channels[index].slow > 1.5 * self.channels[self.loudest].slow {
                self.loudest = index;
            }
        }
        Ok(true)
    }
}
