//! The Z80 format's compression: `ED ED count byte` is a run, and any other byte is itself.

use super::bank::{Bank, Buffered, Sink};
use core::iter;

const ESCAPE: u8 = 0xED;

/// The runs in packed data, each a byte and its count.
pub struct Runs<'a> {
    rest: &'a [u8],
}

impl<'a> Runs<'a> {
    pub fn new(packed: &'a [u8]) -> Self {
        Self { rest: packed }
    }

    pub fn bytes(self) -> impl Iterator<Item = u8> {
        self.flat_map(|(byte, count)| iter::repeat_n(byte, count))
    }
}

impl Iterator for Runs<'_> {
    type Item = (u8, usize);

    fn next(&mut self) -> Option<Self::Item> {
        let (byte, count, rest) = match self.rest {
            [ESCAPE, ESCAPE, count, byte, rest @ ..] => (*byte, *count, rest),
            [byte, rest @ ..] => (*byte, 1, rest),
            [] => return None,
        };
        self.rest = rest;
        Some((byte, count.into()))
    }
}

/// Packed data does not come to the length that it should.
pub enum Misfit {
    TooShort,
    TooLong,
}

/// What follows the part of `packed` that unpacks to exactly `len` bytes.
pub fn after(packed: &[u8], len: usize) -> Result<&[u8], Misfit> {
    let mut runs = Runs::new(packed);
    let mut left = len;
    while left > 0 {
        let (_, count) = runs.next().ok_or(Misfit::TooShort)?;
        left = left.checked_sub(count).ok_or(Misfit::TooLong)?;
    }
    Ok(runs.rest)
}

/// Packs `banks` as one stream.
pub fn pack(banks: &[Bank], out: &mut Sink) {
    let mut packer = Packer {
        out: Buffered::new(out),
        byte: 0,
        count: 0,
    };
    for bank in banks {
        bank.emit(&mut |piece| piece.iter().for_each(|byte| packer.push(*byte)));
    }
    packer.end_run();
    packer.out.flush();
}

struct Packer<'a, 'b> {
    out: Buffered<'a, 'b>,
    byte: u8,
    count: u8,
}

impl Packer<'_, '_> {
    fn push(&mut self, byte: u8) {
        if byte == self.byte && self.count < u8::MAX {
            self.count += 1;
            return;
        }
        // A run straight after a lone ED would make three in a row, so the next byte stands alone.
        let follows_lone_escape = (self.byte, self.count) == (ESCAPE, 1);
        self.end_run();
        if follows_lone_escape {
            self.out.push(byte);
        } else {
            (self.byte, self.count) = (byte, 1);
        }
    }

    fn end_run(&mut self) {
        let shortest_run = if self.byte == ESCAPE { 2 } else { 5 };
        if self.count >= shortest_run {
            for byte in [ESCAPE, ESCAPE, self.count, self.byte] {
                self.out.push(byte);
            }
        } else {
            (0..self.count).for_each(|_| self.out.push(self.byte));
        }
        self.count = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::{super::bank::BANK_LEN, *};
    use std::vec::Vec;

    /// Packs `start` at the head of a bank that has no other runs.
    fn assert_packs(start: &[u8], expected: &[u8]) {
        let mut bank: [u8; BANK_LEN] = core::array::from_fn(|at| 1 + (at % 2) as u8);
        bank[..start.len()].copy_from_slice(start);
        let mut packed = Vec::new();
        pack(&[Bank::Plain(&bank)], &mut |piece| packed.extend(piece));
        assert_eq!(packed, [expected, &bank[start.len()..]].concat());
        assert!(Runs::new(&packed).bytes().eq(bank));
    }

    #[test]
    fn runs_begin_at_five_bytes_or_two_escapes() {
        assert_packs(&[7; 4], &[7; 4]);
        assert_packs(&[7; 5], &[0xED, 0xED, 5, 7]);
        assert_packs(&[0xED; 2], &[0xED, 0xED, 2, 0xED]);
    }

    #[test]
    fn the_byte_after_a_lone_escape_joins_no_run() {
        assert_packs(&[0xED, 0, 0, 0, 0, 0, 0], &[0xED, 0, 0xED, 0xED, 5, 0]);
    }

    #[test]
    fn a_long_run_is_split() {
        assert_packs(&[0xED; 256], &[0xED, 0xED, 255, 0xED, 0xED]);
    }
}
