//! ROM and RAM, and the map of which page is where.

mod paging;
#[cfg(feature = "alloc")]
mod spare;

#[cfg(feature = "alloc")]
pub use spare::OWN_DOS;

use super::model::HAS_LARGE_MODELS;
use crate::{Model, picture::SCREEN_LEN};
use core::ops::RangeInclusive;
pub use paging::Paging;

pub const BANK_LEN: usize = 0x4000;

/// A fetch from here in 48 BASIC pages the DOS in, and one from RAM pages it out.
pub const DOS_ENTRIES: RangeInclusive<u16> = 0x3D00..=0x3DFF;
pub const DOS_EXITS: RangeInclusive<u16> = 0x4000..=0xFFFF;

/// 16K of memory, as it can be put in a quarter of the address space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Page {
    /// That 16K of [`Machine::rom`](crate::Machine::rom), from 0.
    Rom(u8),
    /// One of the model's [RAM banks](Model::ram_banks).
    Ram(u8),
    /// The ROM of a Pentagon's disk interface.
    Dos,
    /// An overlay of the [`Device`](crate::Device) that is attached. It may cover only 8K.
    Device,
}

/// An index into [`Memory::banks`]. Being an enum, it needs no bounds check.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bank {
    /// Whichever ROM other than 48 BASIC was last paged in.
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
const FLAT_SCREEN_END: u16 = (BANK_LEN + SCREEN_LEN - 1) as u16;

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

/// With the banks first, one pointer serves the CPU for both them and the rest.
#[repr(C)]
pub struct Memory {
    banks: [[u8; BANK_LEN]; 10],
    paged: [Bank; 4],
    writable: Quarters,
    contended: Quarters,
    holds_every_cycle: bool,
    /// Above this, RAM is flat and not on the screen. It is 0xFFFF if the memory is not flat.
    guarded_end: u16,
    /// A tune's RAM bank 1 lies in BASIC's place, so that its memory is flat, and the ROM is put aside.
    is_all_ram: bool,
    screen: Bank,
    paging: Paging,
    /// Whether the DOS is paged in, or a fetch can page it in.
    is_dos_armed: bool,
    #[cfg(feature = "alloc")]
    spare: Option<alloc::boxed::Box<spare::Spare>>,
}

/// A derived clone would copy the banks twice, in case the rest unwinds.
impl Clone for Memory {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self {
            #[cfg(feature = "alloc")]
            spare: self.spare.as_deref().map(spare::Spare::boxed_clone),
            ..*self
        }
    }
}

impl Memory {
    pub const OFF: Self = Self {
        banks: [[0; BANK_LEN]; 10],
        paged: [Bank::Editor; 4],
        writable: [false; 4],
        contended: [false; 4],
        holds_every_cycle: false,
        guarded_end: 0,
        is_all_ram: false,
        screen: Bank::Editor,
        paging: Paging::RESET,
        is_dos_armed: false,
        #[cfg(feature = "alloc")]
        spare: None,
    };

    /// Clears the RAM. Where none is fitted, reads give 0xFF.
    pub fn power_on(&mut self, model: Model) {
        if self.is_all_ram != model.plays_tunes() {
            self.is_all_ram = !self.is_all_ram;
            // Swapping the arrays whole would put 16K on a microcontroller's stack.
            let [editor, basic, ..] = &mut self.banks;
            editor.swap_with_slice(basic);
        }
        #[cfg(feature = "alloc")]
        self.fit_spare(model);
        for bank in 0..8 {
            let is_fitted = model.ram_banks().contains(&bank);
            self.ram_mut(bank).fill(if is_fitted { 0 } else { 0xFF });
        }
        self.set_latches(model, Paging::RESET);
    }

    pub fn load_rom(&mut self, rom: &[u8]) {
        self.is_all_ram = false;
        #[cfg(feature = "alloc")]
        {
            self.spare = (rom.len() > ROMS_END).then(|| spare::Spare::with_rom(rom));
        }
        let [editor, basic, ..] = &mut self.banks;
        editor.copy_from_slice(&rom[..BANK_LEN]);
        basic.copy_from_slice(&rom[rom.len() - BANK_LEN..]);
    }

    pub fn rom(&self, model: Model) -> &[u8] {
        #[cfg(feature = "alloc")]
        if let Some(spare) = &self.spare {
            return spare.rom();
        }
        let end = if self.is_all_ram { BANK_LEN } else { ROMS_END };
        &self.banks.as_flattened()[end - model.rom_len()..end]
    }

    pub fn latches(&self) -> Paging {
        self.paging
    }

    pub fn paging(&self) -> u8 {
        self.paging.main
    }

    pub fn plus3_paging(&self) -> u8 {
        self.paging.plus3
    }

    #[inline]
    pub fn is_dos_paged(&self) -> bool {
        HAS_LARGE_MODELS && self.paging.is_dos
    }

    pub fn is_paging_locked(&self) -> bool {
        self.paging.is_locked()
    }

    /// Whether `paging` would show the other screen.
    pub fn switches_screen(&self, paging: u8) -> bool {
        Paging::shows_shadow_screen(self.paging.main ^ paging)
    }

    pub fn set_paging(&mut self, model: Model, main: u8) {
        self.set_latches(
            model,
            Paging {
                main,
                ..self.paging
            },
        );
    }

    pub fn set_plus3_paging(&mut self, model: Model, plus3: u8) {
        self.set_latches(
            model,
            Paging {
                plus3,
                ..self.paging
            },
        );
    }

    #[inline(never)]
    pub fn set_dos_paged(&mut self, model: Model, is_dos: bool) {
        self.set_latches(
            model,
            Paging {
                is_dos,
                ..self.paging
            },
        );
    }

    /// Puts a page in each quarter of the address space. RAM that is not fitted reads as 0xFF.
    pub fn set_latches(&mut self, model: Model, paging: Paging) {
        let spec = model.spec();
        self.paging = paging.on(model);
        self.screen = RAM[usize::from(self.screen_bank())];
        let pages = self.paging.pages(model);
        for (quarter, page) in pages.into_iter().enumerate() {
            self.paged[quarter] = match page {
                #[cfg(feature = "alloc")]
                _ if spec.is_large() => self.load_page(page),
                Page::Ram(number) => self.ram_bank(number),
                Page::Rom(0) if spec.has_paging => Bank::Editor,
                _ => Bank::Basic,
            };
            (self.writable[quarter], self.contended[quarter]) = match page {
                Page::Ram(number) => (
                    spec.has_paging || model.ram_banks().contains(&number),
                    spec.contended_banks & 1 << (number & 7) != 0,
                ),
                _ => (false, false),
            };
        }
        self.is_dos_armed = spec.has_dos() && matches!(pages[0], Page::Rom(1) | Page::Dos);
        self.holds_every_cycle = spec.ula.holds_every_cycle;
        let is_flat = self.is_all_ram
            || self.paged == FLAT
                && self.writable[3]
                && self.contended == FLAT_CONTENDED
                && self.holds_every_cycle;
        self.guarded_end = if is_flat { FLAT_SCREEN_END } else { u16::MAX };
    }

    pub fn page_at(&self, model: Model, address: u16) -> Option<Page> {
        let page = self.paging.pages(model)[quarter(address)];
        (self.writable[quarter(address)] || !matches!(page, Page::Ram(_))).then_some(page)
    }

    pub fn screen_bank(&self) -> u8 {
        match Paging::shows_shadow_screen(self.paging.main) || self.is_all_ram {
            true => 7,
            false => 5,
        }
    }

    /// Whether an opcode fetch from `pc` pages a DOS in or out.
    #[inline(always)]
    pub fn switches_dos(&self, pc: u16) -> bool {
        let traps = if self.paging.is_dos {
            DOS_EXITS
        } else {
            DOS_ENTRIES
        };
        HAS_LARGE_MODELS && self.is_dos_armed && traps.contains(&pc)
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
        self.guarded_end == FLAT_SCREEN_END
    }

    /// Whether [`write_flat`](Self::write_flat) is all that a write to `address` needs.
    #[inline(always)]
    pub fn is_plain_flat_ram(&self, address: u16) -> bool {
        address > self.guarded_end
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
        #[cfg(feature = "alloc")]
        if let Some(bytes) = self.exchanged_ram(bank) {
            return bytes;
        }
        &self.banks[self.ram_bank(bank) as usize]
    }

    #[cfg(not(feature = "alloc"))]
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
