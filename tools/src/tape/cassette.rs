//! Turns a WAV of a cassette into pulses, as it is read.
//!
//! Each channel is heard in several ways at once. At each gap, the way that made most sense of the
//! sound since the last is the one whose pulses are given. Channels are never added, since those
//! that are out of phase, as a skewed head leaves them, would cancel.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, BufReader, Read, Seek},
    path::Path,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use zedex_core::{
    kind::{Kind, KindError},
    tape::T_STATES_PER_SECOND,
};

use super::{
    demodulate,
    edges::{EdgeFinder, TREBLE_BOOSTS},
    wav::Wav,
};
use crate::Error;

/// Below this a ROM's 0, at 2 kHz, has under four samples.
const LOWEST_RATE_HZ: u32 = 8000;
const MOST_CHANNELS: u16 = 8;

/// The sound is looked at this many times a second, for a gap.
const LOOKS_IN_SECOND: u32 = 4;
/// Without a gap, the choice is made after this many edges or this many T-states.
const MOST_EDGES: usize = 1 << 20;
const MOST_T_STATES: u32 = 600 * T_STATES_PER_SECOND;

/// One side of a stereo recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Channel {
    /// The first channel.
    Left,
    /// The second.
    Right,
}

/// Why a WAV file cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CassetteError {
    /// The file is not PCM of 8 to 32 bits or float, or its header is broken.
    #[error("not a WAV of 8- to 32-bit PCM or float; save it as 16-bit PCM")]
    Format,
    /// The file ends within its header.
    #[error("the WAV ends before its first sample")]
    NoSamples,
    /// There are more channels than any tape recorder has.
    #[error("the WAV has {0} channels, and the limit is {MOST_CHANNELS}")]
    TooManyChannels(u16),
    /// The right channel of a mono recording was asked for.
    #[error("the WAV is mono, and has no right channel")]
    Mono,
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
    /// In order of preference, each with its channel.
    finders: Vec<(usize, EdgeFinder)>,
    /// The finder whose pulses were given last, and whether that was in mid-block.
    chosen: usize,
    is_held: bool,
    samples_read: u64,
    /// When the edges that the finders hold are counted from, in T-states.
    start: u64,
    ready: VecDeque<(bool, u32)>,
    has_ended: bool,
}

/// How much sense some pulses make.
#[derive(Clone, Copy, Default)]
struct Score {
    /// In blocks whose checksums are right.
    good_bytes: usize,
    bits: usize,
    blur: f32,
    regular_pulses: usize,
    /// When the last block begins.
    last_block: u32,
}

impl Score {
    fn of(finder: &EdgeFinder) -> Self {
        let pulses = finder.pulses_from(0);
        let mut score = Self {
            regular_pulses: demodulate::regular_pulses(&pulses),
            ..Self::default()
        };
        for block in demodulate::blocks(&pulses) {
            score.good_bytes += usize::from(block.adds_up()) * block.bytes.len();
            score.blur += block.blur;
            score.bits += block.bits as usize;
            score.last_block = finder.edges[block.pulses.start];
        }
        score
    }

    /// Where no checksum decides, a few more bits or pulses may only be noise.
    fn beats(&self, other: &Self) -> bool {
        let compare = |ours: usize, theirs: usize, margin: usize| {
            (ours.abs_diff(theirs) > margin).then_some(ours > theirs)
        };
        let pulses = other.regular_pulses;
        let is_sharper = (self.bits > 0).then_some(self.blur < 0.7 * other.blur);
        // A fragment of a block adds up by chance now and then.
        let chance = self.bits.abs_diff(other.bits) / 8 / 2;
        compare(self.good_bytes, other.good_bytes, chance)
            .or(compare(self.bits, other.bits, 8))
            .or(is_sharper)
            .or(compare(self.regular_pulses, pulses, pulses / 8 + 64))
            == Some(true)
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
        if wav.rate_hz < LOWEST_RATE_HZ {
            return Err(CassetteError::RateTooLow(wav.rate_hz));
        }
        if wav.channels > MOST_CHANNELS {
            return Err(CassetteError::TooManyChannels(wav.channels));
        }
        let finders = TREBLE_BOOSTS.iter().flat_map(|&boost| {
            (0..wav.channels.into()).map(move |it| (it, EdgeFinder::new(wav.rate_hz, boost)))
        });
        Ok(Self {
            finders: finders.collect(),
            wav,
            chosen: 0,
            is_held: false,
            samples_read: 0,
            start: 0,
            ready: VecDeque::new(),
            has_ended: false,
        })
    }

    /// Listens to one channel only, instead of whichever is the clearer.
    ///
    /// # Errors
    ///
    /// The recording has no such channel.
    #[doc(hidden)]
    pub fn only(mut self, channel: Channel) -> Result<Self, CassetteError> {
        self.finders.retain(|(it, _)| *it == channel as usize);
        match self.finders.is_empty() {
            true => Err(CassetteError::Mono),
            false => Ok(self),
        }
    }

    /// Whether the file ended before its header said that it would.
    pub(super) fn is_cut_short(&self) -> bool {
        self.wav.is_cut_short
    }

    /// The level and length of the next pulse, or `None` at the end.
    pub(super) fn pulse(&mut self) -> Result<Option<(bool, u32)>, CassetteError> {
        // The last pulse that is ready may go on.
        while self.ready.len() < 2 && !self.has_ended {
            self.listen()?;
        }
        Ok(self.ready.pop_front())
    }

    fn now(&self) -> f64 {
        self.samples_read as f64 * f64::from(T_STATES_PER_SECOND) / f64::from(self.wav.rate_hz)
            - self.start as f64
    }

    fn listen(&mut self) -> Result<(), CassetteError> {
        let count = (self.wav.rate_hz / LOOKS_IN_SECOND).min(1 << 18) as usize;
        let (samples, channels) = (self.wav.read(count)?, usize::from(self.wav.channels));
        let (began, mut is_gap, mut is_full) = (self.now(), true, false);
        for (channel, finder) in &mut self.finders {
            let known = finder.edges.len();
            finder.hear(samples.iter().skip(*channel).step_by(channels), began);
            is_gap &= demodulate::regular_pulses(&finder.pulses_from(known)) == 0;
            is_full |= finder.edges.len() > MOST_EDGES;
        }
        self.samples_read += (samples.len() / channels) as u64;
        self.has_ended = samples.len() < count * channels;
        let now = self.now() as u32;
        if is_gap || self.has_ended {
            self.choose();
            self.give_until(now);
            self.is_held = false;
        } else if is_full || now > MOST_T_STATES {
            // The last block is kept for next time, unless it takes up most of what there is.
            let last_block = self.choose().last_block;
            self.is_held = last_block < now / 2;
            self.give_until(if self.is_held { now } else { last_block });
        }
        Ok(())
    }

    /// A tie goes to the plainest way of hearing, unless there is nothing to hear.
    fn choose(&mut self) -> Score {
        let mut best = Score::default();
        let only = self.is_held.then_some(self.chosen);
        for (index, (_, finder)) in self.finders.iter().enumerate() {
            if only.is_none_or(|only| only == index)
                && let score = Score::of(finder)
                && score.beats(&best)
            {
                (self.chosen, best) = (index, score);
            }
        }
        best
    }

    fn give_until(&mut self, end: u32) {
        /// A longer level is given in parts, so that its length fits.
        const LONGEST: u32 = 1 << 30;
        let finder = &self.finders[self.chosen].1;
        let edges = finder.edges.iter().copied().take_while(|&edge| edge < end);
        let (mut high, mut last) = (finder.starts_high, 0);
        for edge in edges.chain([end]) {
            match self.ready.back_mut() {
                Some((level, length)) if *level == high && *length < LONGEST => {
                    *length += edge - last;
                }
                _ if edge > last => self.ready.push_back((high, edge - last)),
                _ => {}
            }
            (high, last) = (!high, edge);
        }
        for (_, finder) in &mut self.finders {
            finder.forget_before(end);
        }
        self.start += u64::from(end);
    }
}
