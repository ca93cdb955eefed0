//! The ROMs that an SZX or a Z80 file can hold, in place of the standard ones.

use super::{
    Snapshot,
    bank::{BANK_LEN, Bank},
};
use alloc::borrow::Cow;
use core::fmt;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit as inflate;

/// That of a +3.
const LONGEST: usize = 4 * BANK_LEN;

#[derive(Clone, Copy, Debug, Default)]
pub struct OwnRoms<'a> {
    pub main: Option<Stored<'a>>,
    pub dos: Option<Stored<'a>>,
    /// A Z80 file may have either without the other.
    pub editor_page: Option<Bank<'a>>,
    pub basic_page: Option<Bank<'a>>,
}

#[derive(Clone, Copy)]
pub struct Stored<'a> {
    pub bytes: &'a [u8],
    pub is_packed: bool,
}

impl<'a> Stored<'a> {
    /// Its first `length` bytes, if it has so many. A Pentagon's may have its DOS after them.
    pub fn unpack(self, length: usize) -> Option<Cow<'a, [u8]>> {
        Some(match self.is_packed {
            true => inflate(self.bytes, LONGEST + 1)
                .ok()?
                .get(..length)?
                .to_vec()
                .into(),
            false => self.bytes.get(..length)?.into(),
        })
    }
}

impl fmt::Debug for Stored<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("present")
    }
}

impl<'a> Snapshot<'a> {
    /// The whole ROM that an SZX came with, if any. A session switches the machine on with this.
    pub fn rom(&self) -> Option<Cow<'a, [u8]>> {
        self.roms.main?.unpack(self.model.rom_len())
    }

    /// The same for [`Machine::dos_rom`](crate::Machine::dos_rom).
    pub fn dos_rom(&self) -> Option<Cow<'a, [u8]>> {
        self.roms.dos?.unpack(BANK_LEN)
    }

    /// `rom`, with any pages of a Z80 file in its first and last 16K.
    pub(crate) fn with_rom_pages<'r>(&self, mut rom: Cow<'r, [u8]>) -> Cow<'r, [u8]> {
        let last = rom.len().saturating_sub(BANK_LEN);
        for (start, page) in [(0, self.roms.editor_page), (last, self.roms.basic_page)] {
            if let Some(page) = page {
                let mut places = rom.to_mut().iter_mut().skip(start);
                page.emit(&mut |piece| {
                    piece
                        .iter()
                        .zip(&mut places)
                        .for_each(|(byte, place)| *place = *byte);
                });
            }
        }
        rom
    }

    pub(crate) fn lend_roms(&mut self, main: &'a [u8], dos: Option<&'a [u8; BANK_LEN]>) {
        let plain = |bytes| Stored {
            bytes,
            is_packed: false,
        };
        self.roms = OwnRoms {
            main: Some(plain(main)),
            dos: dos.map(|bytes| plain(bytes)),
            ..OwnRoms::default()
        };
    }
}
