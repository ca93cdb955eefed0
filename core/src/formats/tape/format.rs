//! The four file formats, and how a block is found in each.

use core::fmt;

use super::{Block, TapeError, csw, pzx, tap, tzx};

/// How a tape is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The bytes of blocks at the ROM's speed.
    Tap,
    /// Blocks of many kinds, with loops and jumps.
    Tzx,
    /// Pulses and bits at stated levels.
    Pzx,
    /// The lengths of a sampled square wave's pulses.
    Csw,
}

impl Format {
    /// The format that `bytes` are in, judged by content. They may still be damaged.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match Self::by_signature(bytes) {
            Self::Tap if !tap::is_plausible(bytes) => None,
            format => Some(format),
        }
    }

    /// TAP has no signature, so it is whatever the others are not.
    #[inline]
    pub(super) fn by_signature(bytes: &[u8]) -> Self {
        if bytes.starts_with(tzx::SIGNATURE) {
            Self::Tzx
        } else if bytes.starts_with(pzx::SIGNATURE) {
            Self::Pzx
        } else if bytes.starts_with(csw::SIGNATURE) {
            Self::Csw
        } else {
            Self::Tap
        }
    }

    pub(super) fn check_version(self, bytes: &[u8]) -> Result<(), TapeError> {
        let (offset, known) = match self {
            Self::Tap => return Ok(()),
            Self::Tzx => (tzx::SIGNATURE.len(), 1..=1),
            Self::Pzx => (8, 1..=1),
            Self::Csw => (csw::SIGNATURE.len(), 1..=2),
        };
        match bytes.get(offset) {
            Some(&major) if !known.contains(&major) => Err(TapeError::Version {
                format: self,
                major,
            }),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tap => "TAP",
            Self::Tzx => "TZX",
            Self::Pzx => "PZX",
            Self::Csw => "CSW",
        })
    }
}

/// Where a block starts. All zero is the first block, in any format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) index: u32,
    pub(super) offset: u32,
}

impl Place {
    pub(super) const FIRST: Self = Self {
        index: 0,
        offset: 0,
    };

    /// The place of the block that follows `block`.
    pub(super) fn after(block: &Block<'_>) -> Self {
        Self {
            index: (block.index as u32).saturating_add(1),
            offset: u32::try_from(block.offset + block.bytes.len()).unwrap_or(u32::MAX),
        }
    }

    /// The block here, in constant time, or `None` at the end of the tape.
    #[inline]
    pub(super) fn block(self, tape: &[u8]) -> Option<Block<'_>> {
        let format = Format::by_signature(tape);
        let offset = match format {
            Format::Tzx => (self.offset as usize).max(tzx::HEADER_LEN),
            _ => self.offset as usize,
        };
        let rest = tape.get(offset..).filter(|rest| !rest.is_empty())?;
        let mut block = match format {
            Format::Tap => tap::block(rest),
            Format::Tzx => tzx::block(rest),
            Format::Pzx => pzx::block(rest),
            Format::Csw => csw::block(rest),
        };
        block.index = self.index as usize;
        block.offset = offset;
        Some(block)
    }

    /// Walks on to block `index`, or to the end of the tape if that comes first.
    pub(super) fn forward_to(mut self, tape: &[u8], index: u32) -> Self {
        while self.index < index
            && let Some(block) = self.block(tape)
        {
            self = Self::after(&block);
        }
        self
    }
}
