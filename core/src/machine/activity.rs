//! What a program was seen to do in a frame.

use crate::state::Fields;

/// What the program did in the frame that is running or has just ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Activity {
    pub(crate) ula_reads: u32,
    /// Those of the half-row with SPACE, which BASIC makes after each statement to look for BREAK.
    pub(crate) break_reads: u32,
    /// The keyboard's half-rows that were read, with A8's in bit 0.
    pub(crate) half_rows: u8,
    /// Changes of the beeper's level, or a DAC's.
    pub(crate) edges: u32,
    /// A stick or the mouse.
    pub(crate) read_stick: bool,
    pub(crate) read_tape: bool,
    pub(crate) ay_sounding: bool,
    pub(crate) saved: bool,
    pub(crate) used_disk: bool,
    /// It used a port of the disk controller, with or without a disk.
    pub(crate) asked_drive: bool,
}

impl Activity {
    pub(crate) const NONE: Self = Self {
        ula_reads: 0,
        break_reads: 0,
        half_rows: 0,
        edges: 0,
        read_stick: false,
        read_tape: false,
        ay_sounding: false,
        saved: false,
        used_disk: false,
        asked_drive: false,
    };

    /// Whether it took anything from the tape.
    pub fn read_tape(&self) -> bool {
        self.read_tape
    }

    /// Whether it read, wrote or searched a disk.
    pub fn used_disk(&self) -> bool {
        self.used_disk
    }

    /// Whether it read the keyboard's port, a stick's or the mouse's.
    pub fn read_keys(&self) -> bool {
        self.ula_reads > 0 || self.read_stick
    }

    /// Whether it moved the beeper or a DAC both ways, or left an AY channel turned up.
    pub fn made_sound(&self) -> bool {
        self.edges >= 2 || self.ay_sounding
    }

    /// Whether it read keys or made sound, as a program does once it has loaded and unpacked itself.
    pub fn is_lively(&self) -> bool {
        self.read_keys() || self.made_sound()
    }

    #[inline(always)]
    pub(crate) fn count_edge(&mut self) {
        self.edges = self.edges.saturating_add(1);
    }

    #[inline(always)]
    pub(crate) fn count_ula_reads(&mut self, port: u16, count: u32) {
        self.ula_reads = self.ula_reads.saturating_add(count);
        self.half_rows |= !(port >> 8) as u8;
        if port == 0x7FFE {
            self.break_reads = self.break_reads.saturating_add(count);
        }
    }

    pub(crate) fn fields(&mut self, fields: &mut Fields) {
        fields.any(&mut self.ula_reads);
        fields.any(&mut self.break_reads);
        fields.any(&mut self.edges);
        fields.flags([
            &mut self.read_stick,
            &mut self.read_tape,
            &mut self.ay_sounding,
            &mut self.saved,
            &mut self.used_disk,
            &mut self.asked_drive,
        ]);
    }
}
