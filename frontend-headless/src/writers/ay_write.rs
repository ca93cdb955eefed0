//! What a PSG or a VGM is made from.

/// A write to one of the AY's registers that make its sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AyWrite {
    /// 0, or 1 for the second of two.
    pub chip: u8,
    /// From 0 to 13.
    pub register: u8,
    /// What it then holds.
    pub value: u8,
    /// T-states since the frame began.
    pub t_state: u32,
    /// The chip's clock.
    pub clock_hz: u32,
}

impl AyWrite {
    /// The two after these are its ports.
    pub(crate) const REGISTERS: usize = 14;

    /// `None` for a port. The clock is left to be filled in.
    pub(crate) fn new(chip: u8, register: u8, value: u8, t_state: u32) -> Option<Self> {
        (usize::from(register) < Self::REGISTERS).then_some(Self {
            chip,
            register,
            value,
            t_state,
            clock_hz: 0,
        })
    }

    pub(crate) fn turns_a_channel_up(&self) -> bool {
        (8..=10).contains(&self.register) && self.value != 0
    }
}
