//! What can be heard of the AY's registers in one frame.

use super::repeats::Step;
use std::array;
use zedex_core::Machine;

const MIXER: usize = 7;
const VOLUME_A: usize = 8;
const ENVELOPE_PERIOD: usize = 11;
const USES_ENVELOPE: u8 = 0x10;

pub struct Notes {
    /// For each channel, its volume and whether it has noise.
    voices: [(u8, bool); 3],
    /// Of each tone and of the envelope, or 0 where it is not heard.
    periods: [u16; 4],
}

impl Notes {
    pub fn of(machine: &Machine) -> Self {
        let registers = machine.snapshot().ay.unwrap_or_default().values;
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
}

impl Step for Notes {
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
