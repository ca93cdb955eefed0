//! The lengths of the pulses that carry bytes.

/// The clock in which every tape format counts, whichever machine plays it.
pub const T_STATES_PER_SECOND: u32 = 3_500_000;

/// One millisecond of that clock.
pub const T_STATES_PER_MS: u32 = T_STATES_PER_SECOND / 1000;

/// A pilot tone, two sync pulses, then two equal pulses for each bit. Lengths are in T-states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timings {
    /// Each pulse of the pilot tone.
    pub pilot: u16,
    /// How many pulses the pilot tone has.
    pub pilot_pulses: u16,
    /// The two pulses that end the pilot tone.
    pub sync: [u16; 2],
    /// Each pulse of a 0.
    pub zero: u16,
    /// Each pulse of a 1.
    pub one: u16,
}

impl Timings {
    /// What the ROM saves for a block that starts with `flag`: headers get the longer pilot.
    pub const fn rom(flag: u8) -> Self {
        Self {
            pilot: 2168,
            pilot_pulses: if flag < 0x80 { 8063 } else { 3223 },
            sync: [667, 735],
            zero: 855,
            one: 1710,
        }
    }

    /// Bits with no pilot or sync before them.
    pub const fn bare(zero: u16, one: u16) -> Self {
        Self {
            pilot: 0,
            pilot_pulses: 0,
            sync: [0, 0],
            zero,
            one,
        }
    }

    /// Whether the ROM's loader tells these pulses apart with room to spare.
    /// The length of the pilot tone is not considered.
    pub fn suit_the_rom(&self) -> bool {
        is_rom_pilot(self.pilot.into())
            && self.sync.iter().all(|&pulse| is_rom_sync(pulse.into()))
            && are_rom_bits(self.zero, self.one)
    }
}

/// LD-LEADER takes a pair of pulses that lasts from about 3400 to 6800 T-states.
pub(super) fn is_rom_pilot(t_states: u32) -> bool {
    (1900..=2700).contains(&t_states)
}

/// LD-SYNC takes a pulse under about 1100 T-states, and cannot see one under 400.
pub(super) fn is_rom_sync(t_states: u32) -> bool {
    (500..=950).contains(&t_states)
}

/// LD-8-BITS divides 0 from 1 at about 2450 T-states for the pair.
pub(super) fn are_rom_bits(zero: u16, one: u16) -> bool {
    (650..=1050).contains(&zero) && (1450..=2100).contains(&one)
}
