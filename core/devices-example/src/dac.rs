//! An 8-bit DAC.

use zedex_core::{Device, Voices};

const MIDDLE: u8 = 0x80;

/// Each byte that is written to [`Dac::PORT`] is a level of sound.
#[derive(Clone)]
pub struct Dac(u8);

impl Dac {
    /// The low byte of its port.
    pub const PORT: u8 = 0x0F;
    /// The level of one of its 256 steps.
    pub const STEP: i16 = 48;
}

impl Default for Dac {
    fn default() -> Self {
        Self(MIDDLE)
    }
}

impl Device for Dac {
    const VOICES: usize = 1;

    fn port_out(&mut self, port: u16, value: u8, _now: u64) {
        if port as u8 == Self::PORT {
            self.0 = value;
        }
    }

    fn make_sound(&mut self, voices: &mut Voices<'_>) {
        let level = (i16::from(self.0) - i16::from(MIDDLE)) * Self::STEP;
        voices.set_level(0, level, voices.now());
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn save_state(&self, out: &mut dyn FnMut(&[u8])) {
        out(&[self.0]);
    }

    fn load_state(&mut self, bytes: &[u8]) -> bool {
        <[u8; 1]>::try_from(bytes).map(|[it]| self.0 = it).is_ok()
    }
}
