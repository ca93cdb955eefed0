//! Finds the edges in one channel of a recording.

use std::f32::consts::{SQRT_2, TAU};

use zedex_core::tape::T_STATES_PER_SECOND;

/// Above this there is only hiss, even for turbo loaders.
const HIGHEST_HZ: f32 = 5500.0;
/// Below this there is only rumble and an offset from zero.
const LOWEST_HZ: f32 = 60.0;
/// Keeps the filters from decaying into denormal numbers, which are very slow.
const FLOOR: f32 = 1e-9;

/// On a dull recording, a short pulse after a long one never reaches zero. Adding the signal's
/// slope undoes that, and also lifts the hiss, so no one amount suits every tape.
#[derive(Clone, Copy)]
pub(super) struct TrebleBoost {
    /// The slope is weighed by this time, and the slope's own slope by the square of the next.
    seconds: f32,
    curve_seconds: f32,
    highest_hz: f32,
}

pub(super) const TREBLE_BOOSTS: [TrebleBoost; 3] = [
    TrebleBoost {
        seconds: 0.0,
        curve_seconds: 0.0,
        highest_hz: HIGHEST_HZ,
    },
    TrebleBoost {
        seconds: 0.000_2,
        curve_seconds: 0.0,
        highest_hz: 4000.0,
    },
    TrebleBoost {
        seconds: 0.000_25,
        curve_seconds: 0.000_23,
        highest_hz: 1800.0,
    },
];

/// The coefficients of the filters at one sample rate.
struct Rates {
    /// A second-order Butterworth low-pass filter, if the rate leaves room for one.
    low_pass: Option<[f32; 3]>,
    slope: f32,
    curve: f32,
    offset: f32,
    fast: f32,
    slow_rise: f32,
    slow_fall: f32,
    t_states_per_sample: f64,
}

#[derive(Clone, Copy, Default)]
struct Filters {
    delayed: [f32; 2],
    last_sample: f32,
    last_slope: f32,
    offset: f32,
    value: f32,
    /// The mean size of the signal over the last few pulses, and over the last few seconds.
    fast: f32,
    slow: f32,
}

impl Filters {
    fn hear(&mut self, mut sample: f32, rates: &Rates) {
        if let Some([b, a1, a2]) = rates.low_pass {
            let input = (sample + FLOOR) * b;
            sample = input + self.delayed[0];
            self.delayed = [
                2.0 * input - a1 * sample + self.delayed[1],
                input - a2 * sample,
            ];
        }
        let slope = sample - self.last_sample;
        let curve = slope - self.last_slope;
        (self.last_sample, self.last_slope) = (sample, slope);
        self.offset += (sample + FLOOR - self.offset) * rates.offset;
        self.value = sample - self.offset + slope * rates.slope + curve * rates.curve;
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

pub(super) struct EdgeFinder {
    rates: Rates,
    filters: Filters,
    /// The level before the first edge, and the time of each in T-states.
    pub(super) starts_high: bool,
    pub(super) edges: Vec<u32>,
}

impl EdgeFinder {
    pub(super) fn new(rate_hz: u32, boost: TrebleBoost) -> Self {
        let hz = rate_hz as f32;
        let follow = |seconds: f32| 1.0 - (-1.0 / (seconds * hz)).exp();
        let low_pass = (hz > 2.5 * boost.highest_hz).then(|| {
            let k = (TAU / 2.0 * boost.highest_hz / hz).tan();
            let scale = 1.0 + SQRT_2 * k + k * k;
            [k * k, 2.0 * (k * k - 1.0), 1.0 - SQRT_2 * k + k * k].map(|c| c / scale)
        });
        Self {
            rates: Rates {
                low_pass,
                slope: boost.seconds * hz,
                curve: (boost.curve_seconds * hz).powi(2),
                offset: follow(1.0 / (TAU * LOWEST_HZ)),
                fast: follow(0.008),
                slow_rise: follow(0.05),
                slow_fall: follow(3.0),
                t_states_per_sample: f64::from(T_STATES_PER_SECOND) / f64::from(rate_hz),
            },
            filters: Filters::default(),
            starts_high: false,
            edges: Vec::new(),
        }
    }

    /// Takes the next samples, the first of which begins at T-state `start`.
    pub(super) fn hear<'a>(&mut self, samples: impl Iterator<Item = &'a f32>, start: f64) {
        let mut filters = self.filters;
        let mut high = self.starts_high ^ (self.edges.len() % 2 == 1);
        for (count, &sample) in (1..).zip(samples) {
            let previous = filters.value;
            filters.hear(sample, &self.rates);
            let threshold = filters.threshold() * if high { -1.0 } else { 1.0 };
            if (filters.value > threshold) != high {
                // Where the line between two samples crosses the threshold.
                let share = (filters.value - threshold) / (filters.value - previous);
                let before = if share < 1.0 { share.max(0.0) } else { 1.0 };
                let position = f64::from(count) - f64::from(before);
                let edge = (start + position * self.rates.t_states_per_sample) as u32;
                self.edges
                    .push(edge.max(self.edges.last().map_or(0, |&last| last)));
                high = !high;
            }
        }
        self.filters = filters;
    }

    /// The lengths of the whole pulses from edge `first` on.
    pub(super) fn pulses_from(&self, first: usize) -> Vec<u32> {
        let pairs = self.edges[first..].windows(2);
        pairs.map(|pair| pair[1] - pair[0]).collect()
    }

    /// Drops the edges before `time`, and counts the rest from there.
    pub(super) fn forget_before(&mut self, time: u32) {
        let count = self.edges.partition_point(|&edge| edge < time);
        self.edges.drain(..count);
        self.edges.iter_mut().for_each(|edge| *edge -= time);
        self.starts_high ^= count % 2 == 1;
    }
}
