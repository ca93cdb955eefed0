//! The paging of a DivMMC. Its card would be two more ports, 0xE7 and 0xEB.

use zedex_core::{Device, Piece};

/// `CONMEM MAPRAM xxxx BB`.
const CONTROL_PORT: u8 = 0xE3;
const CONMEM: u8 = 0x80;
const MAPRAM: u8 = 0x40;
/// The bank that MAPRAM puts in place of the ROM.
const BOOT_BANK: usize = 3;

/// Its firmware and 32K of RAM page themselves in at the ROM's entry points.
#[derive(Clone)]
pub struct DivMmc {
    firmware: &'static Piece,
    ram: [Piece; 4],
    control: u8,
    is_automapped: bool,
}

impl DivMmc {
    pub const fn new(firmware: &'static Piece) -> Self {
        Self {
            firmware,
            ram: [[0; 0x2000]; 4],
            control: 0,
            is_automapped: false,
        }
    }

    fn bank(&self) -> usize {
        usize::from(self.control) % self.ram.len()
    }

    fn runs_from_ram(&self) -> bool {
        self.control & (CONMEM | MAPRAM) == MAPRAM
    }
}

impl Device for DivMmc {
    fn overlay(&self, piece: usize) -> Option<&Piece> {
        match piece {
            _ if !self.is_automapped && self.control & CONMEM == 0 => None,
            0 if self.runs_from_ram() => Some(&self.ram[BOOT_BANK]),
            0 => Some(self.firmware),
            1 => Some(&self.ram[self.bank()]),
            _ => None,
        }
    }

    fn overlay_mut(&mut self, piece: usize) -> Option<&mut Piece> {
        let bank = self.bank();
        let is_protected = piece == 0 || self.runs_from_ram() && bank == BOOT_BANK;
        (!is_protected).then_some(&mut self.ram[bank])
    }

    fn traps_fetch(&self, pc: u16) -> bool {
        matches!(pc, 0 | 8 | 0x38 | 0x66 | 0x04C6 | 0x0562 | 0x1FF8..=0x1FFF | 0x3D00..=0x3DFF)
    }

    fn before_fetch(&mut self, pc: u16) {
        self.is_automapped |= pc >= 0x3D00;
    }

    fn after_fetch(&mut self, pc: u16) {
        self.is_automapped = !matches!(pc, 0x1FF8..=0x1FFF);
    }

    fn port_out(&mut self, port: u16, value: u8, _: u64) {
        if port as u8 == CONTROL_PORT {
            self.control = value | self.control & MAPRAM;
        }
    }

    fn reset(&mut self) {
        (self.control, self.is_automapped) = (self.control & MAPRAM, false);
    }

    fn save_state(&self, out: &mut dyn FnMut(&[u8])) {
        out(&[self.control, self.is_automapped.into()]);
        out(self.ram.as_flattened());
    }

    fn load_state(&mut self, bytes: &[u8]) -> bool {
        match bytes {
            &[control, is_automapped, ref ram @ ..] if ram.len() == size_of_val(&self.ram) => {
                (self.control, self.is_automapped) = (control, is_automapped != 0);
                self.ram.as_flattened_mut().copy_from_slice(ram);
                true
            }
            _ => false,
        }
    }
}
