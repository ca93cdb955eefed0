//! What a small loudspeaker does to sound.

/// Below and above these, a cone of a few inches gives little. They are typical, not measured.
const LOWEST_HZ: u32 = 160;
const HIGHEST_HZ: u32 = 3800;
const ONE: i64 = 1 << 24;
/// The damping of a Butterworth filter's stages: one of the second order, and two of the fourth.
const SECOND_ORDER: i64 = ONE * 1414 / 1000;
const FOURTH_ORDER: [i64; 2] = [ONE * 1848 / 1000, ONE * 765 / 1000];
/// Samples have this many bits of fraction inside.
const FRACTION_BITS: u32 = 12;

/// Makes samples sound as they do from a Spectrum's own loudspeaker or a television's: with no
/// deep bass, and without the whistle of a beeper engine's carrier.
///
/// ```
/// let mut whistle = [[9000; 2], [9000; 2], [-9000; 2], [-9000; 2]].repeat(250);
/// zedex_core::Speaker::new(48_000).filter(&mut whistle);
/// assert!(whistle[999][0].abs() < 100);
/// ```
#[derive(Clone, Debug)]
pub struct Speaker {
    sides: [[Stage; 3]; 2],
}

impl Speaker {
    /// A speaker at rest, for samples at this rate.
    pub fn new(rate_hz: u32) -> Self {
        let low_pass = |damping| Stage::new(HIGHEST_HZ, rate_hz, damping);
        let [first, second] = FOURTH_ORDER.map(low_pass);
        let high_pass = Stage::new(LOWEST_HZ, rate_hz, SECOND_ORDER);
        Self {
            sides: [[high_pass, first, second]; 2],
        }
    }

    /// Filters the next samples, left then right.
    pub fn filter(&mut self, stereo: &mut [[i16; 2]]) {
        for samples in stereo {
            for (sample, [high_pass, first, second]) in samples.iter_mut().zip(&mut self.sides) {
                let [_, value] = high_pass.step(i64::from(*sample) << FRACTION_BITS);
                let [value, _] = second.step(first.step(value)[0]);
                let value = (value + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS;
                *sample = value.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            }
        }
    }
}

/// A state-variable filter, with trapezoidal integrators.
#[derive(Clone, Copy, Debug)]
struct Stage {
    gain: i64,
    feedback: i64,
    scale: i64,
    band: i64,
    low: i64,
}

impl Stage {
    fn new(corner_hz: u32, rate_hz: u32, damping: i64) -> Self {
        let angle = ONE * 355 / 113 * i64::from(corner_hz) / i64::from(rate_hz.max(1));
        // The tangent, by a Padé approximant that holds to 0.4 of the rate.
        let angle = angle.min(ONE * 5 / 4);
        let square = angle * angle / ONE;
        let gain = angle * (15 * ONE - square) / (15 * ONE - 6 * square);
        Self {
            gain,
            feedback: gain + damping,
            scale: ONE * ONE / (ONE + gain * (gain + damping) / ONE),
            band: 0,
            low: 0,
        }
    }

    /// What is below the corner, and what is above it.
    fn step(&mut self, input: i64) -> [i64; 2] {
        let high = (input - self.band * self.feedback / ONE - self.low) * self.scale / ONE;
        let band = self.band + high * self.gain / ONE;
        let low = self.low + band * self.gain / ONE;
        (self.band, self.low) = (2 * band - self.band, 2 * low - self.low);
        [low, high]
    }
}
