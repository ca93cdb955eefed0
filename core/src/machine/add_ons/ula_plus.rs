//! The ports of the 64-colour palette. All 16 bits are decoded, so no program meets them by chance.

use super::{AddOn, HAS_ALL_ADD_ONS};
use crate::{
    Host, Machine,
    machine::{
        board::{Attention, Board},
        memory::Memory,
        ula::Palette,
    },
    picture::PALETTE_LEN,
};

const REGISTER: u16 = 0xBF3B;
const DATA: u16 = 0xFF3B;

/// Either port. They are the ULA's own, and are held up as 0xFE is. HAM256 is timed by that.
#[inline(always)]
pub const fn is_ula_plus_port(port: u16) -> bool {
    HAS_ALL_ADD_ONS && port | 0x4000 == DATA
}

impl Board {
    pub(super) fn read_ula_plus(&self, port: u16) -> Option<u8> {
        (port == DATA && self.has(AddOn::UlaPlus)).then(|| self.video.palette.read())
    }

    pub(super) fn write_ula_plus(
        &mut self,
        memory: &Memory,
        port: u16,
        value: u8,
        now: u32,
        host: &mut dyn Host,
    ) {
        let is_meant = port == REGISTER && value <= Palette::MODE;
        if is_meant && !self.has(AddOn::UlaPlus) && self.offers(AddOn::UlaPlus) {
            self.fit(AddOn::UlaPlus);
            self.attention = Attention::Repaged;
        }
        match port {
            _ if !self.has(AddOn::UlaPlus) => {}
            REGISTER => self.video.palette.select(value),
            DATA => self.video.write_palette(value, now, memory.screen(), host),
            _ => {}
        }
    }
}

impl Machine {
    /// The entries of [`AddOn::UlaPlus`], each `GGGRRRBB`, while the picture is drawn with them.
    pub fn palette(&self) -> Option<&[u8; PALETTE_LEN]> {
        let palette = &self.board.video.palette;
        palette.is_on().then(|| palette.entries())
    }

    /// Fits [`AddOn::UlaPlus`], and has the picture drawn with these entries.
    pub fn set_palette(&mut self, entries: &[u8; PALETTE_LEN]) {
        self.board.fit(AddOn::UlaPlus);
        if self.board.has(AddOn::UlaPlus) {
            self.board.video.palette = Palette::holding(entries, true, 0);
            self.redraw();
        }
    }
}
