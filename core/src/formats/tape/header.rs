//! The 17 bytes with which the ROM announces a file.

/// The XOR of `bytes`. It is 0 for a whole block, from flag to checksum, that is intact.
pub fn checksum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum ^ byte)
}

/// The four things that `SAVE` can save, numbered as in a header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// BASIC, with its variables.
    Program = 0,
    /// A numeric array.
    Numbers = 1,
    /// A character array.
    Characters = 2,
    /// `CODE` or `SCREEN$`.
    Bytes = 3,
}

/// A header block, which describes the data block after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// What the file holds.
    pub kind: FileKind,
    /// In the Spectrum's character set, padded with spaces. Any code may appear.
    pub name: [u8; 10],
    /// The length of the data, without flag and checksum.
    pub length: u16,
    /// A program's first line to run, the address of bytes, or an array's name in the high byte.
    pub parameter1: u16,
    /// A program's length without its variables.
    pub parameter2: u16,
}

impl Header {
    /// The length of a header block, with flag and checksum.
    pub const BLOCK_LEN: usize = 19;

    /// Reads a block, from flag to checksum. A block of the right length need not have the right
    /// checksum. A longer one counts if the ROM, which stops after 19 bytes, would accept it.
    pub fn parse(block: &[u8]) -> Option<Self> {
        let bytes = block.first_chunk::<{ Self::BLOCK_LEN }>()?;
        let [0, kind, name @ .., l0, l1, a0, a1, b0, b1, _] = *bytes else {
            return None;
        };
        if block.len() > Self::BLOCK_LEN && (checksum(bytes) != 0 || name == [0; 10]) {
            return None;
        }
        Some(Self {
            kind: match kind {
                0 => FileKind::Program,
                1 => FileKind::Numbers,
                2 => FileKind::Characters,
                3 => FileKind::Bytes,
                _ => return None,
            },
            name,
            length: u16::from_le_bytes([l0, l1]),
            parameter1: u16::from_le_bytes([a0, a1]),
            parameter2: u16::from_le_bytes([b0, b1]),
        })
    }

    /// The block that `SAVE` writes for this header, from flag to checksum.
    pub fn to_block(&self) -> [u8; Self::BLOCK_LEN] {
        let mut block = [0; Self::BLOCK_LEN];
        block[1] = self.kind as u8;
        block[2..12].copy_from_slice(&self.name);
        block[12..14].copy_from_slice(&self.length.to_le_bytes());
        block[14..16].copy_from_slice(&self.parameter1.to_le_bytes());
        block[16..18].copy_from_slice(&self.parameter2.to_le_bytes());
        block[18] = checksum(&block);
        block
    }

    /// The line at which a program starts by itself. The ROM ignores lines from 16384 up.
    pub fn autostart(&self) -> Option<u16> {
        (self.kind == FileKind::Program && self.parameter1 < 0x4000).then_some(self.parameter1)
    }

    /// Where bytes were saved from.
    pub fn address(&self) -> Option<u16> {
        (self.kind == FileKind::Bytes).then_some(self.parameter1)
    }

    /// Whether this is what `SAVE … SCREEN$` writes.
    pub fn is_screen(&self) -> bool {
        self.address() == Some(0x4000) && self.length == 6912
    }
}
