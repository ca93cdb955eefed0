//! What can be heard of each AY's registers in one frame.

use super::repeats::Step;
use std::array;
use zedex_core::{Machine, snapshot::AyRegisters};

const MIXER: usize = 7;
const VOLUME_A: usize = 8;
const ENVELOPE_PERIOD: usize = 11;
const USES_ENVELOPE: u8 = 0x10;

pub struct Notes([Chip; 2]);

impl Notes {
    pub fn of(machine: &Machine) -> Self {
        Self([machine.snapshot().ay, machine.second_ay()].map(Chip::of))
    }
}

impl Step for Notes {
    fn difference(&self, other: &Self) -> f32 {
        let [first, second] = [0, 1].map(|chip| self.0[chip].difference(&other.0[chip]));
        first.max(second)
    }
}

struct Chip {
    /// For each channel, its volume and whether it has noise.
    voices: [(u8, bool); 3],
    /// Of each tone and of the envelope, or 0 where it is not heard.
    periods: [u16; 4],
}

impl Chip {
    fn of(ay: Option<AyRegisters>) -> Self {
        let registers = ay.unwrap_or_default().values;
        let volume = |channel: usize| registers[VOLUME_A + channel].min(USES_ENVELOPE);
        let is_on =
            |channel: usize, bit: u8| volume(channel) > 0 && registers[MIXER] >> channel & bit == 0;
        let period = |low: usize, is_heard: bool| {
            u16::from_le_bytes([registers[low], registers[low + 1]]) * u16::from(is_heard)
        };
        let [a, b, c] = array::from_fn(|channel| period(2 * channel, is_on(channel, 0x01)));
        let uses_envelope = (0..3).any(|channel| volume(channel) == USES_ENVELOPE);
        Self {
            voices: array::from_fn(|channel| (volume(channel), is_on(channel, 0x08))),
            periods: [a, b, c, period(ENVELOPE_PERIOD, uses_envelope)],
        }
    }

    /// A vibrato need not keep in step with the tune, so pitches within half a semitone match.
    fn difference(&self, other: &Self) -> f32 {
        let is_out = |(one, other): (&u16, u16)| one.abs_diff(other) > other / 32;
        let is_other_note = self.periods.iter().zip(other.periods).any(is_out);
        match (
            is_other_note || self.voices != other.voices,
            self.periods == other.periods,
        ) {
            (true, _) => 2.0,
            (false, false) => 0.1,
            (false, true) => 0.0,
        }
    }
}
