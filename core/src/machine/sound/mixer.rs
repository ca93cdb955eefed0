//! Turns changes of level into band-limited samples, with integers only.
//!
//! An edge adds a step's rises to a buffer, and summing the buffer gives the samples. So silence
//! costs nothing, and a pulse shorter than a sample still counts.

use super::kernel::{PHASES, RISES, TAPS, UNIT_BITS};
use crate::{Host, Model, SoundOptions, Stereo, Voice, Voices, state::Fields};

/// Samples that can wait for the host. At up to 48 kHz that is a whole frame.
const CAPACITY: usize = 1024;
/// Room for the instruction that runs past [`Mixer::deadline`], and for its step.
const TRACK_LEN: usize = CAPACITY + 32 + TAPS;
const VOICES: usize = Voice::ALL.len();
/// The voices of the first release, whose levels come early in a state.
const FIRST_VOICES: usize = 5;
/// Bounds for a save state: no CPU is this fast, and no frame this long.
const MOST_REMAINDER: u32 = 4_000_000;
const MOST_SAMPLES: u32 = 4096;
/// The filter that takes out DC has its corner between this and twice this.
const HIGH_PASS_HZ: u32 = 10;

#[derive(Clone)]
pub struct Mixer {
    options: SoundOptions,
    /// The rate in force, which follows `options` when a frame begins.
    rate_hz: u32,
    /// Samples in a T-state, and the frame's start in samples, both with 32 bits of fraction.
    samples_per_t_state: u64,
    frame_phase: u64,
    /// `frame_phase` exactly, in samples times the CPU's rate, so that no error builds up.
    remainder: u32,
    /// Samples of this frame that the host has.
    sent: u32,
    /// Left is the first plus the second, and right the first minus it, so mono needs just one.
    tracks: [Track; 2],
    /// What each voice now adds to each track.
    levels: [[i16; 2]; VOICES],
    /// The levels that a host's device last gave, whether or not they are heard.
    pub device_levels: [i16; Voices::ALL.len()],
}

#[derive(Clone)]
struct Track {
    rises: [i32; TRACK_LEN],
    /// From here on, `rises` is all zero.
    used: u16,
    sum: i32,
}

impl Mixer {
    pub const OFF: Self = Self {
        options: SoundOptions {
            rate_hz: 0,
            stereo: Stereo::Mono,
            // `None` is not stored as zero, and would put a whole static machine in flash.
            solo: Some(Voice::Beeper),
        },
        rate_hz: 0,
        samples_per_t_state: 0,
        frame_phase: 0,
        remainder: 0,
        sent: 0,
        tracks: [Track::SILENT; 2],
        levels: [[0; 2]; VOICES],
        device_levels: [0; Voices::ALL.len()],
    };

    pub fn options(&self) -> SoundOptions {
        self.options
    }

    pub fn set_options(&mut self, options: SoundOptions) {
        let rates = SoundOptions::RATES_HZ;
        self.options = options;
        self.options.rate_hz = options.rate_hz.clamp(*rates.start(), *rates.end());
    }

    /// Forgets all sound so far.
    pub fn restart(&mut self, model: Model) {
        *self = Self {
            options: self.options,
            ..Self::OFF
        };
        self.begin_frame(model);
    }

    pub fn begin_frame(&mut self, model: Model) {
        self.rate_hz = self.options.rate_hz;
        self.tune(model);
    }

    /// Works out the pace of the samples, after a restore too.
    pub fn tune(&mut self, model: Model) {
        let cpu_hz = u64::from(model.cpu_hz());
        self.rate_hz = self.rate_hz.max(*SoundOptions::RATES_HZ.start());
        self.samples_per_t_state = (u64::from(self.rate_hz) << 32) / cpu_hz;
        self.frame_phase = (u64::from(self.remainder) << 32) / cpu_hz;
    }

    /// The T-state by which [`send_until`](Self::send_until) must be called.
    pub fn deadline(&self) -> u32 {
        ((u64::from(self.sent + CAPACITY as u32 - 1) << 32) / self.samples_per_t_state) as u32
    }

    #[inline(always)]
    pub fn set_level(&mut self, voice: Voice, level: i16, now: u32) {
        let position = self
            .position(now)
            .saturating_sub(u64::from(self.sent) << 32);
        let shares = self.shares(voice, level);
        let levels = &mut self.levels[voice as usize];
        for ((track, level), share) in self.tracks.iter_mut().zip(levels).zip(shares) {
            if share != *level {
                track.add_step(position, share.wrapping_sub(*level));
                *level = share;
            }
        }
    }

    #[inline]
    pub fn is_silent(&self, voice: Voice) -> bool {
        self.levels[voice as usize] == [0; 2]
    }

    /// Takes `level` as one that has been held for long, so that it makes no click.
    pub fn assume_level(&mut self, voice: Voice, level: i16) {
        self.levels[voice as usize] = self.shares(voice, level);
    }

    /// Sends the samples before `now`. Every source must have caught up with it.
    pub fn send_until(&mut self, now: u32, host: &mut dyn Host) {
        self.send((self.position(now) >> 32) as u32, host);
    }

    pub fn end_frame(&mut self, model: Model, host: &mut dyn Host) {
        let cpu_hz = u64::from(model.cpu_hz());
        let end =
            u64::from(self.remainder) + u64::from(model.frame_t_states()) * u64::from(self.rate_hz);
        self.send((end / cpu_hz) as u32, host);
        self.remainder = (end % cpu_hz) as u32;
        self.sent = 0;
        self.tune(model);
    }

    #[inline]
    fn position(&self, now: u32) -> u64 {
        self.frame_phase + u64::from(now) * self.samples_per_t_state
    }

    /// A channel at one side is three times as loud there as at the other.
    #[inline]
    fn shares(&self, voice: Voice, level: i16) -> [i16; 2] {
        match (self.options.stereo, voice) {
            _ if self.options.solo.is_some_and(|solo| solo != voice) => [0, 0],
            (Stereo::Abc | Stereo::Acb, Voice::AyA | Voice::Ay2A) => [level, level / 2],
            (Stereo::Abc, Voice::AyC | Voice::Ay2C) | (Stereo::Acb, Voice::AyB | Voice::Ay2B) => {
                [level, -level / 2]
            }
            _ => [level, 0],
        }
    }

    fn send(&mut self, until_sample: u32, host: &mut dyn Host) {
        // A leak of 1 / 2ⁿ in each sample is a high-pass at rate / (2π × 2ⁿ).
        let leak_bits = (self.rate_hz * 7 / (44 * HIGH_PASS_HZ)).ilog2();
        while self.sent < until_sample {
            let count = CAPACITY.min((until_sample - self.sent) as usize);
            let [middle, side] = &mut self.tracks;
            // The filter runs for a host that takes no sound too, as what it holds is part of the state.
            let is_heard = [
                middle.filter(count, leak_bits),
                side.filter(count, leak_bits),
            ];
            if host.takes_sound() {
                let mut samples = [[0; 2]; CAPACITY];
                let samples = &mut samples[..count];
                if is_heard[0] {
                    middle.mix(samples, |_, value| [clip(value); 2]);
                }
                if is_heard[1] {
                    side.mix(samples, |[mono, _], value| {
                        [clip(i32::from(mono) + value), clip(i32::from(mono) - value)]
                    });
                }
                host.audio(samples);
            }
            for (track, is_heard) in self.tracks.iter_mut().zip(is_heard) {
                if is_heard {
                    track.forget(count);
                }
            }
            self.sent += count as u32;
        }
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        fields.up_to(&mut self.rate_hz, *SoundOptions::RATES_HZ.end());
        fields.up_to(&mut self.remainder, MOST_REMAINDER);
        fields.up_to(&mut self.sent, MOST_SAMPLES);
        let (first, later) = self.levels.split_at_mut(FIRST_VOICES);
        let visit = |levels: &mut [[i16; 2]], fields: &mut Fields| {
            (levels.as_flattened_mut().iter_mut()).for_each(|level| fields.any(level));
        };
        visit(first, fields);
        for track in &mut self.tracks {
            fields.any(&mut track.sum);
            fields.up_to(&mut track.used, TRACK_LEN as u16);
            track.rises[..track.used.into()]
                .iter_mut()
                .for_each(|rise| fields.any(rise));
        }
        fields.added(|fields| {
            visit(later, fields);
            (self.device_levels.iter_mut()).for_each(|level| fields.any(level));
        });
    }
}

impl Track {
    const SILENT: Self = Self {
        rises: [0; TRACK_LEN],
        used: 0,
        sum: 0,
    };

    /// `position` is in samples, with 32 bits of fraction.
    #[inline]
    fn add_step(&mut self, position: u64, height: i16) {
        const PHASE_BITS: u32 = PHASES.ilog2();
        let start = ((position >> 32) as usize).min(TRACK_LEN - TAPS);
        let fraction = position as u32;
        let between_phases = (fraction << PHASE_BITS >> 17) as i32;
        let later = ((i32::from(height) * between_phases + (1 << 14)) >> 15) as i16;
        let rises = &RISES[(fraction >> (32 - PHASE_BITS)) as usize];
        let sums = self.rises[start..]
            .first_chunk_mut()
            .expect("there is room");
        add_weighted(sums, rises, height.wrapping_sub(later), later);
        self.used = self.used.max((start + TAPS) as u16);
    }

    /// Turns the first `count` rises into their running sums, unless all is silent. Returns whether
    /// it did. Rounding is left to [`mix`](Self::mix), which can do many samples at once.
    #[inline]
    fn filter(&mut self, count: usize, leak_bits: u32) -> bool {
        let mut sum = self.sum;
        if self.used == 0 && sum >> leak_bits == 0 {
            return false;
        }
        for rise in &mut self.rises[..count] {
            sum = sum.wrapping_add(*rise).wrapping_sub(sum >> leak_bits);
            *rise = sum;
        }
        self.sum = sum;
        true
    }

    #[inline]
    fn mix(&self, samples: &mut [[i16; 2]], mix: impl Fn([i16; 2], i32) -> [i16; 2]) {
        for (sample, sum) in samples.iter_mut().zip(&self.rises) {
            *sample = mix(*sample, sum.wrapping_add(1 << (UNIT_BITS - 1)) >> UNIT_BITS);
        }
    }

    /// Drops that many sums, and moves up the rises after them.
    #[inline]
    fn forget(&mut self, count: usize) {
        let end = count.max(self.used.into());
        let left = end - count;
        self.rises.copy_within(count..end, 0);
        self.rises[left..end].fill(0);
        self.used = left as u16;
    }
}

/// Inlined, it loses sight of its operands' 16 bits, and takes four times the instructions.
#[inline(never)]
fn add_weighted(sums: &mut [i32; TAPS], rises: &[[i16; 2]; TAPS], earlier: i16, later: i16) {
    for (sum, pair) in sums.iter_mut().zip(rises) {
        *sum = sum
            .wrapping_add(i32::from(pair[0]) * i32::from(earlier))
            .wrapping_add(i32::from(pair[1]) * i32::from(later));
    }
}

#[inline]
fn clip(value: i32) -> i16 {
    value.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}
