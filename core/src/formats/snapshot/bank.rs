//! A RAM bank as a file or a machine holds it.

use super::run_length::Runs;
use core::fmt;

pub const BANK_LEN: usize = 0x4000;

/// Takes a stream of bytes in pieces.
pub type Sink<'a> = dyn FnMut(&[u8]) + 'a;

/// Packed data has been checked to fill the bank before it is put here.
#[derive(Clone, Copy)]
pub enum Bank<'a> {
    Absent,
    Plain(&'a [u8; BANK_LEN]),
    /// Z80 version 1 packs three banks as one stream, so a bank may begin `skip` bytes into it.
    RunLength {
        packed: &'a [u8],
        skip: usize,
    },
    #[cfg(feature = "alloc")]
    Zlib(&'a [u8]),
}

impl Bank<'_> {
    /// Hands exactly [`BANK_LEN`] bytes to `out`.
    pub fn emit(self, out: &mut Sink) {
        match self {
            Self::Absent => (0..BANK_LEN / 256).for_each(|_| out(&[0; 256])),
            Self::Plain(bytes) => out(bytes),
            Self::RunLength { packed, skip } => {
                let mut out = Buffered::new(out);
                let bytes = Runs::new(packed).bytes().skip(skip).take(BANK_LEN);
                bytes.for_each(|byte| out.push(byte));
                out.flush();
            }
            #[cfg(feature = "alloc")]
            Self::Zlib(packed) => match inflate(packed) {
                Some(bytes) => out(&bytes),
                None => Self::Absent.emit(out),
            },
        }
    }

    pub fn byte(self, offset: usize) -> u8 {
        let (mut start, mut found) = (0, 0);
        self.emit(&mut |piece| {
            if let Some(byte) = offset.checked_sub(start).and_then(|at| piece.get(at)) {
                found = *byte;
            }
            start += piece.len();
        });
        found
    }
}

impl fmt::Debug for Bank<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Absent => "absent",
            _ => "present",
        })
    }
}

/// Unpacks zlib data, if it makes exactly one bank.
#[cfg(feature = "alloc")]
pub fn inflate(packed: &[u8]) -> Option<alloc::vec::Vec<u8>> {
    let bytes = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed, BANK_LEN + 1);
    bytes.ok().filter(|bytes| bytes.len() == BANK_LEN)
}

/// Gathers single bytes into pieces, since each call of a sink may be a system call.
pub struct Buffered<'a, 'b> {
    out: &'a mut Sink<'b>,
    bytes: [u8; 256],
    len: usize,
}

impl<'a, 'b> Buffered<'a, 'b> {
    pub fn new(out: &'a mut Sink<'b>) -> Self {
        Self {
            out,
            bytes: [0; 256],
            len: 0,
        }
    }

    pub fn push(&mut self, byte: u8) {
        if self.len == self.bytes.len() {
            self.flush();
        }
        self.bytes[self.len] = byte;
        self.len += 1;
    }

    pub fn flush(&mut self) {
        (self.out)(&self.bytes[..self.len]);
        self.len = 0;
    }
}
