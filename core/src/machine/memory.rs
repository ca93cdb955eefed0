//! ROM and RAM, and the map of which page is where.

use crate::{Model, picture::SCREEN_LEN};

pub const BANK_LEN: usize = 0x4000;

const SHADOW_SCREEN: u8 = 0x08;
const BASIC_ROM: u8 = 0x10;
const LOCK: u8 = 0x20;

/// 16K of memory, as it can be put in a quarter of the address space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Page {
    /// That 16K of [`Machine::rom`](crate::Machine::rom), from 0.
    Rom(u8),
    /// One of the model's [RAM banks](Model::ram_banks).
    Ram(u8),
}

/// An index into [`Memory::banks`]. Being an enum, it needs no bounds check.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bank {
    Editor,
    Basic,
    Ram5,
    Ram2,
    Ram0,
    Ram1,
    Ram3,
    Ram4,
    Ram6,
    Ram7,
}

/// What a 48K sees. These lie in order, so that an address needs no translating.
const FLAT: [Bank; 4] = [Bank::Basic, Bank::Ram5, Bank::Ram2, Bank::Ram0];
const FLAT_CONTENDED: Quarters = [false, true, false, false];
const FLAT_START: usize = Bank::Basic as usize * BANK_LEN;
const ROMS_END: usize = Bank::Ram5 as usize * BANK_LEN;
/// In flat memory, all that comes after this is RAM that the ULA does not show.
pub const FLAT_SCREEN_END: u16 = (BANK_LEN + SCREEN_LEN - 1) as u16;

const RAM: [Bank; 8] = [
    Bank::Ram0,
    Bank::Ram1,
    Bank::Ram2,
    Bank::Ram3,
    Bank::Ram4,
    Bank::Ram5,
    Bank::Ram6,
    Bank::Ram7,
];

/// Which quarters of the address space have some property.
pub type Quarters = [bool; 4];

#[inline(always)]
pub const fn quarter(address: u16) -> usize {
    (address >> 14) as usize
}

/// Whether an address of flat memory is contended: no others are this high as signed numbers.
#[inline(always)]
pub const fn is_flat_contended(address: u16) -> bool {
    address as i16 >= BANK_LEN as i16
}

/// With the banks first, one pointer serves the CPU for both them and the rest.
#[derive(Clone)]
#[repr(C)]
pub struct Memory {
    banks: [[u8; BANK_LEN]; 10],
    paged: [Bank; 4],
    writable: Quarters,
    contended: Quarters,
    holds_every_cycle: bool,
    is_flat: bool,
    /// A tune's RAM bank 1 lies in BASIC's place, so that its memory is flat, and the ROM is put aside.
    is_all_ram: bool,
    screen: Bank,
    /// The last write to port 0x7FFD.
    paging: u8,
}

impl Memory {
    pub const OFF: Self = Self {
        banks: [[0; BANK_LEN]; 10],
        paged: [Bank::Editor; 4],
        writable: [false; 4],
        contended: [false; 4],
        holds_every_cycle: false,
        is_flat: false,
        is_all_ram: false,
        screen: Bank::Editor,
        paging: 0,
    };

    /// Clears the RAM. Where none is fitted, reads give 0xFF.
    pub fn power_on(&mut self, model: Model) {
        if self.is_all_ram != model.plays_tunes() {
            self.is_all_ram = !self.is_all_ram;
            // Swapping the arrays whole would put 16K on a microcontroller's stack.
            let [editor, basic, ..] = &mut self.banks;
            editor.swap_with_slice(basic);
        }
        for bank in 0..8 {
            let is_fitted = model.ram_banks().contains(&bank);
            self.ram_mut(bank).fill(if is_fitted { 0 } else { 0xFF });
        }
        self.set_paging(model, 0);
    }

    pub fn load_rom(&mut self, rom: &[u8]) {
        self.is_all_ram = false;
        self.banks.as_flattened_mut()[ROMS_END - rom.len()..ROMS_END].copy_from_slice(rom);
    }

    pub fn rom(&self, model: Model) -> &[u8] {
        let end = if self.is_all_ram { BANK_LEN } else { ROMS_END };
        &self.banks.as_flattened()[end - model.rom_len()..end]
    }

    pub fn paging(&self) -> u8 {
        self.paging
    }

    pub fn is_paging_locked(&self) -> bool {
        self.paging & LOCK != 0
    }

    /// Whether `paging` would show the other screen.
    pub fn switches_screen(&self, paging: u8) -> bool {
        (self.paging ^ paging) & SHADOW_SCREEN != 0
    }

    /// Port 0x7FFD is `xx LOCK ROM SCREEN BBB`, with the bank for 0xC000 in the low bits.
    pub fn set_paging(&mut self, model: Model, paging: u8) {
        let paging = if model.spec().has_paging { paging } else { 0 };
        self.paging = paging;
        self.screen = RAM[usize::from(self.screen_bank())];
        if self.is_all_ram {
            self.map(model, [1, 5, 2, 0].map(Page::Ram));
            self.is_flat = true;
            return;
        }
        let rom = Page::Rom(u8::from(paging & BASIC_ROM != 0));
        self.map(
            model,
            [rom, Page::Ram(5), Page::Ram(2), Page::Ram(paging & 7)],
        );
    }

    /// Puts a page in each quarter of the address space. RAM that is not fitted reads as 0xFF.
    #[inline(always)]
    fn map(&mut self, model: Model, pages: [Page; 4]) {
        let spec = model.spec();
        for (quarter, page) in pages.into_iter().enumerate() {
            (
                self.paged[quarter],
                self.writable[quarter],
                self.contended[quarter],
            ) = match page {
                Page::Rom(number) if usize::from(number) + 1 < spec.rom_banks => {
                    (Bank::Editor, false, false)
                }
                Page::Rom(_) => (Bank::Basic, false, false),
                Page::Ram(number) => (
                    self.ram_bank(number),
                    model.ram_banks().contains(&number),
                    spec.contended_banks & 1 << (number & 7) != 0,
                ),
            };
        }
        self.holds_every_cycle = spec.ula.holds_every_cycle;
        self.is_flat = self.paged == FLAT
            && self.writable[3]
            && self.contended == FLAT_CONTENDED
            && self.holds_every_cycle;
    }

    pub fn page_at(&self, model: Model, address: u16) -> Option<Page> {
        match self.paged[quarter(address)] {
            Bank::Editor => Some(Page::Rom(0)),
            Bank::Basic if self.is_all_ram => Some(Page::Ram(1)),
            Bank::Basic => Some(Page::Rom(model.spec().rom_banks as u8 - 1)),
            bank => (0..8)
                .find(|&number| RAM[usize::from(number)] == bank && self.writable[quarter(address)])
                .map(Page::Ram),
        }
    }

    pub fn screen_bank(&self) -> u8 {
        if self.paging & SHADOW_SCREEN == 0 && !self.is_all_ram {
            5
        } else {
            7
        }
    }

    /// Whether a contended address holds up idle cycles and I/O cycles too.
    pub fn holds_every_cycle(&self) -> bool {
        self.holds_every_cycle
    }

    #[inline(always)]
    pub fn contended(&self) -> &Quarters {
        &self.contended
    }

    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        self.banks[self.paged[quarter(address)] as usize][usize::from(address) % BANK_LEN]
    }

    #[inline(always)]
    pub fn bank_at(&self, address: u16) -> Bank {
        self.paged[quarter(address)]
    }

    #[inline(always)]
    pub fn bank(&self, bank: Bank) -> &[u8; BANK_LEN] {
        &self.banks[bank as usize]
    }

    /// Whether the CPU sees and waits for what it would on a 48K, so that the `flat` calls can be used.
    #[inline]
    pub fn is_flat(&self) -> bool {
        self.is_flat
    }

    #[inline(always)]
    pub fn read_flat(&self, address: u16) -> u8 {
        self.banks.as_flattened()[FLAT_START + usize::from(address)]
    }

    /// `address` must be in RAM.
    #[inline(always)]
    pub fn write_flat(&mut self, address: u16, value: u8) {
        self.banks.as_flattened_mut()[FLAT_START + usize::from(address)] = value;
    }

    pub fn read_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    #[inline(always)]
    pub fn write(&mut self, address: u16, value: u8) {
        if self.writable[quarter(address)] {
            self.banks[self.paged[quarter(address)] as usize][usize::from(address) % BANK_LEN] =
                value;
        }
    }

    /// Where `address` lies in the screen that is on show, if it does.
    #[inline(always)]
    pub fn screen_offset(&self, address: u16) -> Option<usize> {
        let offset = usize::from(address) % BANK_LEN;
        (offset < SCREEN_LEN && self.paged[quarter(address)] == self.screen).then_some(offset)
    }

    #[inline]
    pub fn screen(&self) -> &[u8; SCREEN_LEN] {
        const FITS: &str = "a bank is longer than a screen";
        self.banks[self.screen as usize].first_chunk().expect(FITS)
    }

    pub fn ram(&self, bank: u8) -> &[u8; BANK_LEN] {
        &self.banks[self.ram_bank(bank) as usize]
    }

    pub fn ram_mut(&mut self, bank: u8) -> &mut [u8; BANK_LEN] {
        &mut self.banks[self.ram_bank(bank) as usize]
    }

    #[inline(always)]
    fn ram_bank(&self, number: u8) -> Bank {
        match number & 7 {
            1 if self.is_all_ram => Bank::Basic,
            number => RAM[usize::from(number)],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::boxed::Box;

    #[test]
    fn any_quarter_can_hold_rom_or_ram() {
        let (model, mut memory) = (Model::Spectrum128, Box::new(Memory::OFF));
        memory.load_rom(&[0xAA; 0x8000]);
        memory.power_on(model);
        let pages = [Page::Ram(5), Page::Rom(1), Page::Ram(7), Page::Rom(0)];
        memory.map(model, pages);
        let addresses = [1, 0x4001, 0x8001, 0xC001];
        addresses.into_iter().for_each(|at| memory.write(at, 9));
        assert_eq!(addresses.map(|at| memory.read(at)), [9, 0xAA, 9, 0xAA]);
        assert_eq!(
            addresses.map(|at| memory.page_at(model, at)),
            pages.map(Some)
        );
        assert_eq!(memory.contended(), &[true, false, true, false]);
        assert_eq!(
            [1, 0x4001].map(|at| memory.screen_offset(at)),
            [Some(1), None]
        );
        assert!(!memory.is_flat());
    }
}
