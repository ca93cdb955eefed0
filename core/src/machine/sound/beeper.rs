//! The ULA pin that is the loudspeaker, the MIC socket and the EAR socket all at once.

use super::BEEPER_PEAK;

const MIC: u8 = 0x08;
const EAR: u8 = 0x10;

/// The pin's voltage for each value of the EAR and MIC bits, from the comp.sys.sinclair FAQ.
const ISSUE_2: [i16; 4] = levels([390, 730, 3660, 3790]);
const ISSUE_3: [i16; 4] = levels([340, 660, 3560, 3700]);

const fn levels(millivolts: [i32; 4]) -> [i16; 4] {
    let mut levels = [0; 4];
    let mut index = 0;
    while index < 4 {
        let swing = millivolts[3] - millivolts[0];
        levels[index] = ((millivolts[index] - millivolts[0]) * BEEPER_PEAK as i32 / swing) as i16;
        index += 1;
    }
    levels
}

/// The EAR and MIC bits of the last write to the ULA.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Beeper(u8);

impl Beeper {
    #[inline]
    pub const fn written(value: u8) -> Self {
        Self(value & (EAR | MIC))
    }

    pub const fn bits(self) -> u8 {
        self.0
    }

    #[inline]
    pub fn level(self, issue_2: bool) -> i16 {
        let levels = if issue_2 { &ISSUE_2 } else { &ISSUE_3 };
        levels[usize::from(self.0 >> 3 & 3)]
    }

    /// Bit 6 of a read with no tape playing. The threshold is 0.7 V, which MIC alone passes on an
    /// issue 2; Abu Simbel Profanation and Rasputin depend on that.
    #[inline]
    pub fn reads_high(self, issue_2: bool) -> bool {
        self.0 & if issue_2 { EAR | MIC } else { EAR } != 0
    }
}
