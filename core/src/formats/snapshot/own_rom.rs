//! The ROMs that an SZX can hold, in place of the standard ones.

use super::{Snapshot, bank::BANK_LEN};
use alloc::borrow::Cow;
use core::fmt;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit as inflate;

/// That of a +3.
const LONGEST: usize = 4 * BANK_LEN;

#[derive(Clone, Copy, Debug, Default)]
pub struct OwnRoms<'a> {
    pub main: Option<Stored<'a>>,
    pub dos: Option<Stored<'a>>,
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
    /// The ROM that it came with, if any. A session switches the machine on with this.
    pub fn rom(&self) -> Option<Cow<'a, [u8]>> {
        self.roms.main?.unpack(self.model.rom_len())
    }

    /// The same for [`Machine::dos_rom`](crate::Machine::dos_rom).
    pub fn dos_rom(&self) -> Option<Cow<'a, [u8]>> {
        self.roms.dos?.unpack(BANK_LEN)
    }

    pub(crate) fn lend_roms(&mut self, main: &'a [u8], dos: Option<&'a [u8; BANK_LEN]>) {
        let plain = |bytes| Stored {
            bytes,
            is_packed: false,
        };
        self.roms = OwnRoms {
            main: Some(plain(main)),
            dos: dos.map(|bytes| plain(bytes)),
        };
    }
}
