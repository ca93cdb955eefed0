//! The memory that a +2A, +3 or Pentagon has beyond a 128K's.
//!
//! The CPU reads only [`Memory::banks`], so that no model pays for a pointer or a check of bounds.
//! A page from here is copied in when it is paged, and stays until its place is needed. BASIC turns
//! between two ROMs, and programs among a few banks, so copies are rare.

use super::{BANK_LEN, Bank, Memory, Page, RAM, ROMS_END};
use crate::Model;
use alloc::{boxed::Box, sync::Arc, vec::Vec};

/// The disk interface's ROM, unless the host gives another.
pub static OWN_DOS: &[u8; BANK_LEN] = include_bytes!("../../rom/dos.rom");

/// Those that only ever appear at 0xC000, and are never on the screen.
const EXCHANGEABLE: [Bank; 5] = [Bank::Ram1, Bank::Ram3, Bank::Ram4, Bank::Ram6, Bank::Ram0];

/// Clones share its pages until one of them writes.
#[derive(Clone)]
pub struct Spare {
    rom: Arc<[u8]>,
    dos: Option<Arc<[u8; BANK_LEN]>>,
    /// What is in [`Bank::Editor`].
    loaded_rom: Page,
    /// Where each RAM bank is, if there are more than eight.
    places: Vec<Place>,
    exchanges: usize,
}

#[derive(Clone)]
enum Place {
    In(Bank),
    Out(Arc<[u8; BANK_LEN]>),
}

impl Spare {
    /// The first and the last of these ROMs must be in their banks.
    pub fn with_rom(rom: &[u8]) -> Box<Self> {
        Box::new(Self {
            rom: rom.into(),
            dos: None,
            loaded_rom: Page::Rom(0),
            places: Vec::new(),
            exchanges: 0,
        })
    }

    #[inline(never)]
    pub fn boxed_clone(&self) -> Box<Self> {
        Box::new(self.clone())
    }

    pub fn rom(&self) -> &[u8] {
        &self.rom
    }

    fn dos(&self) -> &[u8; BANK_LEN] {
        self.dos.as_deref().unwrap_or(OWN_DOS)
    }

    fn load_rom(&mut self, page: Page, editor: &mut [u8; BANK_LEN]) {
        if self.loaded_rom != page {
            self.loaded_rom = page;
            editor.copy_from_slice(match page {
                Page::Rom(number) => &self.rom.as_chunks::<BANK_LEN>().0[usize::from(number)],
                _ => self.dos(),
            });
        }
    }

    fn load_ram(&mut self, number: usize, banks: &mut [[u8; BANK_LEN]]) -> Bank {
        let bytes = match self.places.get_mut(number) {
            None => return RAM[number],
            Some(Place::In(bank)) => return *bank,
            Some(Place::Out(bytes)) => bytes,
        };
        self.exchanges = (self.exchanges + 1) % EXCHANGEABLE.len();
        let bank = EXCHANGEABLE[self.exchanges];
        Arc::make_mut(bytes).swap_with_slice(&mut banks[bank as usize]);
        let is_there = |place: &Place| matches!(place, Place::In(it) if *it == bank);
        let evicted = self.places.iter().position(is_there);
        self.places.swap(number, evicted.expect("each is in use"));
        bank
    }
}

impl Memory {
    /// Gives `model` its spare memory, with empty RAM, or takes that away.
    pub(super) fn fit_spare(&mut self, model: Model) {
        if !model.spec().is_large() {
            if let Some(mut spare) = self.spare.take() {
                spare.load_rom(Page::Rom(0), &mut self.banks[Bank::Editor as usize]);
            }
            return;
        }
        let rom = &self.banks.as_flattened()[..ROMS_END];
        let spare = self.spare.get_or_insert_with(|| Spare::with_rom(rom));
        spare.places.clear();
        let count = model.ram_banks().len();
        if count > RAM.len() {
            spare.places.extend(RAM.map(Place::In));
            let empty = Place::Out(Arc::new([0; BANK_LEN]));
            spare.places.resize(count, empty);
        }
    }

    /// Makes `page` one of the banks. That of a ROM, or of the RAM at 0xC000, must be done with.
    #[inline(never)]
    pub(super) fn load_page(&mut self, page: Page) -> Bank {
        let spare = self.spare.as_mut().expect("a large model has it");
        match page {
            Page::Ram(number) => spare.load_ram(number.into(), &mut self.banks),
            Page::Rom(number) if (usize::from(number) + 1) * BANK_LEN == spare.rom.len() => {
                Bank::Basic
            }
            _ => {
                spare.load_rom(page, &mut self.banks[Bank::Editor as usize]);
                Bank::Editor
            }
        }
    }

    /// A RAM bank of a model that has more than eight.
    pub(super) fn exchanged_ram(&self, number: u8) -> Option<&[u8; BANK_LEN]> {
        Some(
            match self.spare.as_ref()?.places.get(usize::from(number))? {
                Place::In(bank) => self.bank(*bank),
                Place::Out(bytes) => bytes,
            },
        )
    }

    pub fn ram_mut(&mut self, number: u8) -> &mut [u8; BANK_LEN] {
        let usual = self.ram_bank(number);
        let places = self.spare.as_mut().map(|spare| &mut spare.places);
        match places.and_then(|places| places.get_mut(usize::from(number))) {
            None => &mut self.banks[usual as usize],
            Some(Place::In(bank)) => &mut self.banks[*bank as usize],
            Some(Place::Out(bytes)) => Arc::make_mut(bytes),
        }
    }

    pub fn dos_rom(&self, model: Model) -> Option<&[u8; BANK_LEN]> {
        let spare = self.spare.as_ref().filter(|_| model.spec().has_dos())?;
        Some(spare.dos())
    }

    pub fn set_dos_rom(&mut self, model: Model, rom: &[u8; BANK_LEN]) {
        let is_other = self.dos_rom(model).is_some_and(|old| old != rom);
        if let Some(spare) = self.spare.as_mut().filter(|_| is_other) {
            spare.dos = Some(Arc::new(*rom));
            if spare.loaded_rom == Page::Dos {
                self.banks[Bank::Editor as usize] = *rom;
            }
        }
    }
}
