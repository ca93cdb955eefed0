//! The first AY's notes on an SN76489, which stands in for it in VGM players that lack an AY.
//!
//! Game Music Emu, as in ffmpeg and VLC, skips the AY's commands, and plays the SN76489's whether
//! or not the header has that chip. Players built on libvgm go by the header, and skip these instead.

use super::AyWrite;

/// What Game Music Emu takes when the header gives none.
const CLOCK_HZ: u64 = 3_579_545;
/// This is 109 Hz. A lower note goes up by octaves.
const LONGEST_PERIOD: u64 = 1023;
/// Volumes are attenuations, in steps that are close to the AY's.
const SILENT: u16 = 15;
const WHITE_NOISE: u16 = 4;

// The AY's registers, after the three pairs for tones.
const NOISE_PERIOD: usize = 6;
const MIXER: usize = 7;
const VOLUMES: usize = 8;
const ENVELOPE_PERIOD: usize = 11;
const ENVELOPE_SHAPE: usize = 13;
/// An envelope that repeats this often is heard as a note.
const LOWEST_NOTE_HZ: u64 = 25;
const BUZZ_VOLUME: u8 = 12;

pub struct Sn76489 {
    ay_hz: u64,
    ay: [u8; AyWrite::REGISTERS],
    /// Cycles of the AY's clock since its envelope began.
    envelope_cycles: u64,
    /// A period and an attenuation for each tone and for the noise, as last sent.
    sent: [Option<u16>; 8],
}

impl Sn76489 {
    pub fn new(ay_hz: u32) -> Self {
        Self {
            ay_hz: ay_hz.into(),
            ay: [0; AyWrite::REGISTERS],
            envelope_cycles: 0,
            sent: [None; 8],
        }
    }

    /// Has the next frame set every register, for a player that jumps there.
    pub fn resend_all(&mut self) {
        self.sent = [None; 8];
    }

    /// Takes a frame that lasts `cycles` of the AY's clock, and returns the bytes for the SN76489.
    pub fn frame(&mut self, writes: &[AyWrite], cycles: u32) -> Vec<u8> {
        for write in writes.iter().filter(|write| write.chip == 0) {
            self.ay_hz = write.clock_hz.into();
            let register = usize::from(write.register);
            self.ay[register] = write.value;
            if register == ENVELOPE_SHAPE {
                self.envelope_cycles = 0;
            }
        }
        let mut bytes = Vec::new();
        for (register, value) in self.registers().into_iter().enumerate() {
            if self.sent[register].replace(value) != Some(value) {
                bytes.push(0x80 | (register as u8) << 4 | value as u8 & 15);
                bytes.extend(matches!(register, 0 | 2 | 4).then_some((value >> 4) as u8));
            }
        }
        self.envelope_cycles += u64::from(cycles);
        bytes
    }

    fn registers(&self) -> [u16; 8] {
        let mut registers = [SILENT; 8];
        registers[6] = WHITE_NOISE | u16::from(self.ay[NOISE_PERIOD] > 22);
        for channel in 0..3 {
            let is_on = |bit: usize| self.ay[MIXER] >> (channel + bit) & 1 == 0;
            let (volume, buzz) = match self.ay[VOLUMES + channel] {
                volume @ ..16 => (volume, None),
                _ => self.envelope(),
            };
            let attenuation = SILENT - u16::from(volume);
            let tone = is_on(0).then(|| 16 * self.word(2 * channel));
            let cycles = buzz.or(tone);
            registers[2 * channel] = self.period(cycles.unwrap_or(0));
            registers[2 * channel + 1] = cycles.map_or(SILENT, |_| attenuation);
            if is_on(3) {
                registers[7] = registers[7].min(attenuation);
            }
        }
        registers
    }

    /// Its level, and the cycles in its wave if that is a note.
    fn envelope(&self) -> (u8, Option<u64>) {
        let step_cycles = 16 * self.word(ENVELOPE_PERIOD);
        let [holds, alternates, rises, continues] =
            [1, 2, 4, 8].map(|bit| self.ay[ENVELOPE_SHAPE] & bit != 0);
        let wave_cycles = step_cycles * if alternates { 32 } else { 16 };
        if continues && !holds && wave_cycles * LOWEST_NOTE_HZ <= self.ay_hz {
            return (BUZZ_VOLUME, Some(wave_cycles));
        }
        let steps = self.envelope_cycles / step_cycles;
        let (ramps, step) = (steps / 16, (steps % 16) as u8);
        let level = match ramps {
            1.. if !continues => 0,
            1.. if holds => 15 * u8::from(rises != alternates),
            _ if rises != (alternates && ramps % 2 == 1) => step,
            _ => 15 - step,
        };
        (level, None)
    }

    /// A period of 0 acts as 1.
    fn word(&self, low: usize) -> u64 {
        u64::from(u16::from_le_bytes([self.ay[low], self.ay[low + 1]]).max(1))
    }

    /// The SN76489's period for a wave of so many cycles of the AY's clock.
    fn period(&self, cycles: u64) -> u16 {
        let mut period = (cycles * CLOCK_HZ + 16 * self.ay_hz) / (32 * self.ay_hz);
        while period > LONGEST_PERIOD {
            period = period.div_ceil(2);
        }
        period as u16
    }
}
