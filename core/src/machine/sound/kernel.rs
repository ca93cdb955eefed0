//! A band-limited step, worked out at compile time in fixed point.
//!
//! It is the integral of a sinc with its cut-off at 0.45 of the sample rate, under a Kaiser window.
//! Whatever would fold back below 0.45 of the rate is about 95 dB down.

/// Samples over which a step rises.
pub const TAPS: usize = 32;
/// Positions of a step between two samples. The mixer interpolates between them.
pub const PHASES: usize = 64;
/// A whole step is 2 to this power.
pub const UNIT_BITS: u32 = 15;

/// For each phase and tap, the rise since the previous sample: at this phase, and at the next.
/// The taps of each sum to exactly one unit, so that steps leave no drift.
pub static RISES: [[[i16; 2]; TAPS]; PHASES] = {
    let step = step();
    let mut rises = [[[0; 2]; TAPS]; PHASES];
    let mut index = 0;
    while index < PHASES * TAPS {
        let (phase, tap) = (index / TAPS, index % TAPS);
        rises[phase][tap] = [rise(&step, phase, tap), rise(&step, phase + 1, tap)];
        index += 1;
    }
    rises
};

/// The step spans one sample less than the taps, leaving room to slide it by a whole sample.
const POINTS: usize = (TAPS - 1) * PHASES;
const ONE: i128 = 1 << 40;
const PI: i128 = 3_141_592_653_590 * ONE / 1_000_000_000_000;
const CUT_OFF: i128 = ONE * 45 / 100;
const KAISER_BETA: i128 = ONE * 95 / 10;

const fn rise(step: &[i32; POINTS + 1], phase: usize, tap: usize) -> i16 {
    let end = (tap + 1) * PHASES - phase;
    let start = end.saturating_sub(PHASES);
    (step[if end < POINTS { end } else { POINTS }] - step[start]) as i16
}

const fn step() -> [i32; POINTS + 1] {
    let mut sums = [0; POINTS + 1];
    let mut point = 0;
    while point < POINTS {
        // The middle of this interval, in samples from the middle of the step.
        let x = (2 * point as i128 + 1 - POINTS as i128).abs() * ONE / (2 * PHASES as i128);
        let sinc = sine_of_turns(x * CUT_OFF / ONE) * ONE / x;
        sums[point + 1] = sums[point] + sinc * kaiser(x * 2 / (TAPS as i128 - 1)) / ONE;
        point += 1;
    }
    let (mut step, total) = ([0; POINTS + 1], sums[POINTS]);
    while point > 0 {
        step[point] = ((sums[point] << UNIT_BITS) + total / 2).div_euclid(total) as i32;
        point -= 1;
    }
    step
}

const fn sine_of_turns(turns: i128) -> i128 {
    let angle = 2 * PI * (turns % ONE) / ONE;
    let (mut sum, mut term, mut power) = (0, angle, 1);
    while term != 0 {
        sum += term;
        term = -term * (angle * angle / ONE) / ONE / ((power + 1) * (power + 2));
        power += 2;
    }
    sum
}

/// I₀(β√(1 − x²)), by its power series, which needs no square root.
const fn kaiser(x: i128) -> i128 {
    let quarter_square = KAISER_BETA * KAISER_BETA / ONE * (ONE - x * x / ONE) / ONE / 4;
    let (mut sum, mut term, mut k) = (0, ONE, 1);
    while term != 0 {
        sum += term;
        term = term * quarter_square / ONE / (k * k);
        k += 1;
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_phase_rises_by_exactly_one_unit() {
        for taps in &RISES {
            for side in 0..2 {
                assert_eq!(
                    taps.iter().map(|pair| i32::from(pair[side])).sum::<i32>(),
                    1 << UNIT_BITS
                );
            }
        }
    }
}
