//! The latches that say which page is where.

use super::Page;
use crate::{Model, machine::model::HAS_LARGE_MODELS};

const SHADOW_SCREEN: u8 = 0x08;
const BASIC_ROM: u8 = 0x10;
const LOCK: u8 = 0x20;
const ALL_RAM: u8 = 0x01;
const HIGH_ROMS: u8 = 0x04;

const ALL_RAM_LAYOUTS: [[u8; 4]; 4] = [[0, 1, 2, 3], [4, 5, 6, 7], [4, 5, 6, 3], [4, 7, 6, 3]];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Paging {
    /// Port 0x7FFD, `HH LOCK ROM SCREEN BBB`. The bank for 0xC000 is BBB, or HHBBB with 512K.
    pub main: u8,
    /// Port 0x1FFD, `xxx STROBE MOTOR LL ALL_RAM`. LL is a layout, or else has the ROM's high bit.
    pub plus3: u8,
    /// Whether a disk interface's ROM hides the machine's.
    pub is_dos: bool,
}

impl Paging {
    pub const RESET: Self = Self {
        main: 0,
        plus3: 0,
        is_dos: false,
    };

    /// What `USR 0` leaves: 48 BASIC, with paging open.
    pub const BASIC_48: Self = Self {
        main: BASIC_ROM,
        plus3: HIGH_ROMS,
        is_dos: false,
    };

    /// Without what `model` does not have.
    #[inline(always)]
    pub fn on(self, model: Model) -> Self {
        let spec = model.spec();
        Self {
            main: if spec.has_paging { self.main } else { 0 },
            plus3: if spec.has_plus3_paging { self.plus3 } else { 0 },
            is_dos: self.is_dos && spec.has_dos(),
        }
    }

    /// What shows a program from `own` the same memory on a model that [can run](Model::can_run) it.
    pub fn moved(self, own: Model, other: Model) -> Self {
        let mut moved = self.on(own);
        if !own.has_paging() {
            moved.main = BASIC_ROM | LOCK;
        }
        if own.ram_banks().len() < other.ram_banks().len() {
            moved.main &= 0x3F;
        }
        if !own.spec().has_plus3_paging && moved.main & BASIC_ROM != 0 {
            moved.plus3 = HIGH_ROMS;
        }
        moved
    }

    pub const fn is_locked(self) -> bool {
        self.main & LOCK != 0
    }

    pub const fn shows_shadow_screen(main: u8) -> bool {
        main & SHADOW_SCREEN != 0
    }

    /// The page in each quarter of the address space, whether or not it is fitted.
    #[inline(always)]
    pub fn pages(self, model: Model) -> [Page; 4] {
        let (mut rom, mut top) = (u8::from(self.main & BASIC_ROM != 0), self.main & 7);
        if model.plays_tunes() {
            return [1, 5, 2, 0].map(Page::Ram);
        } else if HAS_LARGE_MODELS && model.spec().is_large() {
            if self.plus3 & ALL_RAM != 0 {
                return ALL_RAM_LAYOUTS[usize::from(self.plus3 >> 1 & 3)].map(Page::Ram);
            }
            rom |= (self.plus3 & HIGH_ROMS) >> 1;
            top |= (self.main >> 6 << 3) & (model.ram_banks().len() as u8 - 1);
        }
        let rom = match HAS_LARGE_MODELS && self.is_dos {
            true => Page::Dos,
            false => Page::Rom(rom),
        };
        [rom, Page::Ram(5), Page::Ram(2), Page::Ram(top)]
    }
}
