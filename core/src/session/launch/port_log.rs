//! What a program on trial does with the 128K's ports.

use crate::{
    Host, Machine, Model,
    machine::{is_paging_port, is_plus3_main_port},
    picture::SCREEN_LEN,
    typing::rom,
};

/// The banks that neither a 48K nor the 128K's own editor uses.
const EXTRA_BANKS: [u8; 4] = [1, 3, 4, 6];
/// In the paging port: the bank at 0xC000 with the screen on show, and the ROM.
const RAM_BITS: u8 = 0x0F;
const BASIC_ROM: u8 = 0x10;

#[derive(Clone, Debug, Default)]
pub struct PortLog {
    pub has_touched_port: bool,
    pub has_left_extra_bank: bool,
    /// The BASIC of the menu puts the RAM back after each `OUT`, as it switches its own ROM in.
    pub has_basic_undone_paging: bool,
    has_plus3_paging: bool,
    paging: u8,
    ram_under_128_rom: u8,
    is_undone_in_frame: bool,
}

impl PortLog {
    pub fn on(model: Model) -> Self {
        Self {
            has_plus3_paging: model.spec().has_plus3_paging,
            ..Self::default()
        }
    }

    fn note(&mut self, port: u16, value: u8) {
        self.has_touched_port |= port & 0x0003 == 0x0001;
        if !is_paging_port(port) || self.has_plus3_paging && !is_plus3_main_port(port) {
            return;
        }
        let changed = self.paging ^ value;
        self.has_left_extra_bank |= EXTRA_BANKS.contains(&(self.paging & 7)) && changed & 7 != 0;
        if value & BASIC_ROM == 0 {
            self.is_undone_in_frame |= changed & BASIC_ROM != 0
                && changed & RAM_BITS != 0
                && value & RAM_BITS == self.ram_under_128_rom;
            self.ram_under_128_rom = value & RAM_BITS;
        }
        self.paging = value;
    }

    /// Machine code that pages as it likes can make the same writes, but is not in a ROM afterwards.
    pub fn end_frame(&mut self, machine: &Machine) {
        let is_undone = core::mem::take(&mut self.is_undone_in_frame);
        self.has_basic_undone_paging |= is_undone && rom::is_running(machine);
    }

    /// A bank that is paged in by accident gets written to as well, but is never put away again.
    pub fn sees_extra_memory_in(&self, machine: &Machine) -> bool {
        let is_used = |bytes: &[u8]| bytes.iter().any(|&byte| byte != 0);
        let mut banks = EXTRA_BANKS.into_iter().filter_map(|bank| machine.ram(bank));
        self.has_left_extra_bank && banks.any(|bank| is_used(bank))
            || (machine.ram(7)).is_some_and(|bank| is_used(&bank[..SCREEN_LEN]))
    }
}

/// Lends the tape, and keeps the log.
pub struct LoggingHost<'a> {
    pub tape: &'a [u8],
    pub log: &'a mut PortLog,
}

impl Host for LoggingHost<'_> {
    fn tape(&self) -> &[u8] {
        self.tape
    }

    fn port_out(&mut self, port: u16, value: u8, _: u64) {
        self.log.note(port, value);
    }

    fn watches_port_reads(&self) -> bool {
        false
    }

    fn takes_sound(&self) -> bool {
        false
    }

    fn takes_picture(&self) -> bool {
        false
    }
}
