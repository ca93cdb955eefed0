//! The AY-3-8912. It jumps from one audible change to the next instead of ticking.

use super::{AY_CHANNEL_PEAK, Mixer};
use crate::{Voice, snapshot::AyRegisters, state::Fields};

/// The chip runs at half the CPU's clock, and its counters at an eighth of that.
const TICK_T_STATES: u32 = 16;
/// A Fuller box has a clock of its own, of about 1.64 MHz.
const FULLER_TICK_T_STATES: u32 = 17;

const NOISE_PERIOD: usize = 6;
const MIXER: usize = 7;
const VOLUME_A: usize = 8;
const ENVELOPE_PERIOD: usize = 11;
const ENVELOPE_SHAPE: usize = 13;
const PORT_A: usize = 14;
const PORT_B: usize = 15;

/// The bits that each register has. The others read as 0.
const MASKS: [u8; 16] = [
    0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, 0x1F, 0xFF, 0x1F, 0x1F, 0x1F, 0xFF, 0xFF, 0x0F, 0xFF, 0xFF,
];

/// The output for each volume, in ten-thousandths, as measured on a real chip for Peter Sovietov's Ayumi.
const VOLUMES: [i32; 16] = [
    0, 100, 145, 211, 307, 455, 645, 1074, 1266, 2050, 2922, 3728, 4925, 6353, 8056, 10_000,
];

const USES_ENVELOPE: u8 = 0x10;
const HOLD: u8 = 0x01;
const ALTERNATE: u8 = 0x02;
const ATTACK: u8 = 0x04;
const CONTINUE: u8 = 0x08;

/// On a 128K, port A's lines go to the keypad and the serial port, and with neither read this.
const PORT_A_LINES: u8 = 0xBF;

/// Indices into [`Ay::counts`], after the three tones.
const NOISE: usize = 3;
const ENVELOPE: usize = 4;

#[derive(Clone)]
pub struct Ay<const IS_SECOND: bool = false> {
    pub is_fullers: bool,
    registers: [u8; 16],
    /// Above 15 the chip is not addressed at all.
    selected: u8,
    /// When the counters next move, in T-states of this frame.
    next_tick: u32,
    /// Ticks since each generator last stepped.
    counts: [u32; 5],
    /// A bit for each tone that is high.
    tones: u8,
    /// A shift register of 17 bits, less one so that all zero is its state at reset.
    noise: u32,
    /// Steps since the shape was written. 0–15 are the first ramp; 16–47 are two more, which repeat.
    envelope_step: u8,
}

impl<const IS_SECOND: bool> Ay<IS_SECOND> {
    const VOICES: [Voice; 3] = match IS_SECOND {
        false => [Voice::AyA, Voice::AyB, Voice::AyC],
        true => [Voice::Ay2A, Voice::Ay2B, Voice::Ay2C],
    };

    pub const RESET: Self = Self {
        is_fullers: false,
        registers: [0; 16],
        selected: 0,
        next_tick: 0,
        counts: [0; 5],
        tones: 0,
        noise: 0,
        envelope_step: 0,
    };

    /// A chip that has held these registers for a while.
    pub fn restored(saved: &AyRegisters, mixer: &mut Mixer) -> Self {
        let registers = core::array::from_fn(|index| saved.values[index] & MASKS[index]);
        let ay = Self {
            registers,
            selected: saved.selected,
            ..Self::RESET
        };
        for (voice, level) in Self::VOICES.into_iter().zip(ay.levels()) {
            mixer.assume_level(voice, level);
        }
        ay
    }

    pub fn saved(&self) -> AyRegisters {
        AyRegisters::new(self.selected, self.registers)
    }

    pub fn reset(&mut self, mixer: &mut Mixer, now: u32) {
        *self = Self {
            next_tick: self.next_tick,
            ..Self::RESET
        };
        self.send_levels(now, mixer);
    }

    pub fn select(&mut self, register: u8) {
        self.selected = register;
    }

    pub fn read(&self) -> Option<u8> {
        let value = *self.registers.get(usize::from(self.selected))?;
        let driven = |output_bit: u8| {
            if self.registers[MIXER] & output_bit != 0 {
                value
            } else {
                0xFF
            }
        };
        Some(match usize::from(self.selected) {
            PORT_A => driven(0x40) & PORT_A_LINES,
            PORT_B => driven(0x80),
            _ => value,
        })
    }

    /// Returns the register that took it, and what that now holds.
    pub fn write(&mut self, value: u8, now: u32, mixer: &mut Mixer) -> Option<(u8, u8)> {
        let register = usize::from(self.selected);
        let mask = MASKS.get(register)?;
        // Players write every register in every frame.
        if register == ENVELOPE_SHAPE || self.registers[register] != value & mask {
            self.run_until(now, mixer);
            self.registers[register] = value & mask;
            if register == ENVELOPE_SHAPE {
                self.envelope_step = 0;
                self.counts[ENVELOPE] = 0;
            }
            self.send_levels(now, mixer);
        }
        Some((self.selected, value & mask))
    }

    /// Whether any channel is turned up.
    pub fn is_sounding(&self) -> bool {
        (0..3).any(|channel| self.volume(channel) != 0)
    }

    #[inline]
    pub fn tick_t_states(&self) -> u32 {
        match self.is_fullers {
            true => FULLER_TICK_T_STATES,
            false => TICK_T_STATES,
        }
    }

    /// Makes every tick before `now`.
    pub fn run_until(&mut self, now: u32, mixer: &mut Mixer) {
        let tick = self.tick_t_states();
        let ticks = now.saturating_sub(self.next_tick).div_ceil(tick);
        if ticks == 0 {
            return;
        }
        let (periods, ultrasonic) = (self.periods(), self.ultrasonic());
        let audible = self.audible(ultrasonic);
        // The tick at which each audible generator next steps. The others are counted at the end.
        let mut due: [u32; 5] = core::array::from_fn(|generator| match audible[generator] {
            true => periods[generator]
                .saturating_sub(self.counts[generator])
                .max(1),
            false => u32::MAX,
        });
        // The noise's steps that leave its output as it is are made with the next that changes it.
        let mut silent_steps = 0;
        let (mut peaks, mut sent) = (self.peaks(ultrasonic), [None; 3]);
        let mut done = 0;
        while done < ticks {
            done = due.into_iter().fold(ticks, u32::min);
            for generator in 0..5 {
                if due[generator] == done {
                    due[generator] += periods[generator];
                    if generator == NOISE {
                        self.shift_noise(silent_steps + 1);
                        silent_steps = self.silent_noise_steps();
                        due[NOISE] += silent_steps * periods[NOISE];
                    } else {
                        self.step(generator, 1);
                    }
                    if generator == ENVELOPE {
                        peaks = self.peaks(ultrasonic);
                    }
                }
            }
            let levels = self.gated(peaks, ultrasonic);
            for channel in 0..3 {
                if sent[channel].replace(levels[channel]) != Some(levels[channel]) {
                    let at = self.next_tick + (done - 1) * tick;
                    mixer.set_level(Self::VOICES[channel], levels[channel], at);
                }
            }
        }
        // The run may end among those steps. The ones that are already due are made now.
        if silent_steps > 0 {
            let later = (due[NOISE] - ticks - 1) / periods[NOISE];
            self.shift_noise(silent_steps - later);
            due[NOISE] -= later * periods[NOISE];
        }
        for (generator, period) in periods.into_iter().enumerate() {
            self.counts[generator] = if audible[generator] {
                period - (due[generator] - ticks)
            } else {
                // A counter that is already past a newly written period steps on the next tick.
                let count = self.counts[generator].min(period - 1) + ticks;
                self.step(generator, count / period);
                count % period
            };
        }
        self.next_tick += ticks * tick;
    }

    /// Call after running to the frame's end.
    pub fn end_frame(&mut self, frame_t_states: u32) {
        self.next_tick = self.next_tick.saturating_sub(frame_t_states);
    }

    /// Ticks between each generator's steps. A period of 0 acts as 1.
    fn periods(&self) -> [u32; 5] {
        let pair = |low: usize| {
            u32::from(u16::from_le_bytes([
                self.registers[low],
                self.registers[low + 1],
            ]))
            .max(1)
        };
        let noise = u32::from(self.registers[NOISE_PERIOD]).max(1);
        [
            pair(0),
            pair(2),
            pair(4),
            2 * noise,
            2 * pair(ENVELOPE_PERIOD),
        ]
    }

    /// Which generators can change the output.
    fn audible(&self, ultrasonic: u8) -> [bool; 5] {
        let envelope_moves = !self.envelope_has_stopped();
        let mut audible = [false; 5];
        for channel in 0..3 {
            let follows_envelope =
                envelope_moves && self.registers[VOLUME_A + channel] & USES_ENVELOPE != 0;
            let is_up = follows_envelope || self.volume(channel) != 0;
            let enabled = !self.registers[MIXER] >> channel;
            audible[channel] = is_up && enabled & !(ultrasonic >> channel) & 0x01 != 0;
            audible[NOISE] |= is_up && enabled & 0x08 != 0;
            audible[ENVELOPE] |= follows_envelope;
        }
        audible
    }

    #[inline(always)]
    fn step(&mut self, generator: usize, steps: u32) {
        match generator {
            NOISE => self.shift_noise(steps),
            ENVELOPE => {
                let step = u32::from(self.envelope_step) + steps;
                self.envelope_step = if step < 48 {
                    step
                } else {
                    16 + (step - 16) % 32
                } as u8;
            }
            tone => self.tones ^= (steps as u8 & 1) << tone,
        }
    }

    /// Bit 16 is fed with bit 0 XOR bit 3, so 14 new bits can be had at once.
    fn shift_noise(&mut self, mut steps: u32) {
        let mut bits = self.noise + 1;
        while steps > 0 {
            let count = steps.min(14);
            let fed = (bits ^ bits >> 3) & ((1 << count) - 1);
            bits = bits >> count | fed << (17 - count);
            steps -= count;
        }
        self.noise = bits - 1;
    }

    /// The register's higher bits are its next outputs. At most 13, so that with the step that
    /// follows they are one round of `shift_noise`.
    #[inline]
    fn silent_noise_steps(&self) -> u32 {
        let bits = self.noise + 1;
        ((bits ^ bits >> 1) | 1 << 13).trailing_zeros()
    }

    fn envelope_has_stopped(&self) -> bool {
        self.envelope_step >= 16 && self.registers[ENVELOPE_SHAPE] & (CONTINUE | HOLD) != CONTINUE
    }

    fn envelope(&self) -> u8 {
        let has = |bit: u8| self.registers[ENVELOPE_SHAPE] & bit != 0;
        if self.envelope_has_stopped() {
            return if has(CONTINUE) && has(ATTACK) != has(ALTERNATE) {
                15
            } else {
                0
            };
        }
        let reversed = has(ALTERNATE) && self.envelope_step & 16 != 0;
        let along = self.envelope_step & 15;
        if has(ATTACK) != reversed {
            along
        } else {
            15 - along
        }
    }

    #[inline]
    fn volume(&self, channel: usize) -> u8 {
        let volume = self.registers[VOLUME_A + channel];
        if volume & USES_ENVELOPE != 0 {
            self.envelope()
        } else {
            volume
        }
    }

    /// A bit for each channel that has a tone of the shortest period, as players often leave one.
    /// At 110 kHz, all that is heard of it is that it halves the channel's level.
    #[inline]
    fn ultrasonic(&self) -> u8 {
        let periods = self.periods();
        let shortest: u8 = (0..3)
            .map(|tone| u8::from(periods[tone] == 1) << tone)
            .sum();
        shortest & !self.registers[MIXER]
    }

    /// Each channel's level while it is high.
    #[inline]
    fn peaks(&self, ultrasonic: u8) -> [i16; 3] {
        [0, 1, 2].map(|channel| {
            let peak = VOLUMES[usize::from(self.volume(channel) & 15)] * i32::from(AY_CHANNEL_PEAK);
            (peak / 10_000) as i16 >> (ultrasonic >> channel & 1)
        })
    }

    /// The peaks of the channels that are high. A disabled tone or noise counts as high, which is how
    /// samples are played through the volume.
    #[inline(always)]
    fn gated(&self, peaks: [i16; 3], ultrasonic: u8) -> [i16; 3] {
        let disabled = self.registers[MIXER];
        let noise = 0b111 * ((self.noise + 1) as u8 & 1);
        let gates = (disabled | ultrasonic | self.tones) & (disabled >> 3 | noise);
        [0, 1, 2].map(|channel| peaks[channel] * i16::from(gates >> channel & 1))
    }

    #[inline]
    fn levels(&self) -> [i16; 3] {
        let ultrasonic = self.ultrasonic();
        self.gated(self.peaks(ultrasonic), ultrasonic)
    }

    fn send_levels(&self, now: u32, mixer: &mut Mixer) {
        for (voice, level) in Self::VOICES.into_iter().zip(self.levels()) {
            mixer.set_level(voice, level, now);
        }
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        for (register, mask) in self.registers.iter_mut().zip(MASKS) {
            fields.up_to(register, mask);
        }
        fields.any(&mut self.selected);
        fields.up_to(&mut self.next_tick, 1 << 17);
        self.counts.iter_mut().for_each(|count| fields.any(count));
        fields.up_to(&mut self.tones, 7);
        fields.up_to(&mut self.noise, (1 << 17) - 2);
        fields.up_to(&mut self.envelope_step, 47);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Model, SoundOptions,
        rig::{Output, seeded},
    };
    use proptest::prelude::*;

    const MODEL: Model = Model::Spectrum128;

    /// The samples of three frames, and where the generators end.
    fn play(values: [u8; 16], stride: usize) -> impl PartialEq {
        let (mut mixer, mut output) = (Mixer::OFF, Output::default());
        mixer.set_options(SoundOptions::new(48_000));
        mixer.restart(MODEL);
        let mut ay = Ay::<false>::restored(&AyRegisters::new(0, values), &mut mixer);
        let end = MODEL.frame_t_states();
        for _ in 0..3 {
            for now in (1..end).step_by(stride).chain([end]) {
                ay.run_until(now, &mut mixer);
            }
            ay.end_frame(end);
            mixer.end_frame(MODEL, &mut output);
            mixer.begin_frame(MODEL);
        }
        let generators = (ay.counts, ay.tones, ay.noise, ay.envelope_step);
        (output.samples, generators)
    }

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn jumping_to_each_change_is_the_same_as_ticking(mut values: [u8; 16], stride in 17..80_000usize) {
            // Short periods, so that every generator steps often.
            for coarse in [1, 3, 5, ENVELOPE_PERIOD + 1] {
                values[coarse] &= 1;
            }
            prop_assert!(play(values, stride) == play(values, TICK_T_STATES as usize));
        }
    }
}
