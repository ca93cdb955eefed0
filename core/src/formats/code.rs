//! Machine code as an assembler or a linker leaves it: Intel HEX, or a raw binary.

use super::kind::HEX_COMMENT_MARKS;
use alloc::{collections::BTreeMap, vec::Vec};

/// It ends a text file of CP/M or DOS.
const CONTROL_Z: char = '\x1A';
/// Where any bank can be paged.
const TOP_BANK: u16 = 0xC000;

/// Why some code cannot be read or run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CodeError {
    /// This line, from 1, is malformed.
    #[error("line {0} is not a record of Intel HEX")]
    Record(usize),
    /// This line's bytes do not add up.
    #[error("line {0} has a wrong checksum")]
    Checksum(usize),
    /// The record that ends the file is missing.
    #[error("the Intel HEX is cut short: it has no end record")]
    CutShort,
    /// There are no bytes.
    #[error("there is no code in the file")]
    Empty,
    /// A byte has this address, which is past 16 bits and not at 0xC000 or above in a bank.
    #[error("0x{0:X} is past the top of memory, and is not a bank's address such as 0x3C000")]
    Address(u32),
    /// A raw binary has been given no address.
    #[error("a raw binary does not say where it goes; give its address, such as 32768")]
    NoAddress,
    /// A byte is to go here, where the model has ROM or no memory.
    #[error(
        "there is code for 0x{0:04X}, where there is no RAM; build it for an address such as 0x8000, \
         which for sdcc takes --no-std-crt0 --code-loc 0x8000"
    )]
    NotInRam(u16),
    /// A byte is to go in this bank, which the model lacks.
    #[error("there is code for bank {0}, which this model does not have")]
    NoSuchBank(u8),
}

/// Bytes, and where they go. A bank is written above an address's 16 bits, as in 0x3C000.
///
/// ```
/// let code = zedex_core::code::Code::from_hex(b":01800000007F\n:00000001FF")?;
/// assert_eq!(code.to_block(), Some((0x8000, vec![0])));
/// # Ok::<(), zedex_core::code::CodeError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Code {
    bytes: BTreeMap<u32, u8>,
    overwritten: Option<u32>,
}

impl Code {
    /// Reads Intel HEX. Comments and any record of a start address are passed over.
    pub fn from_hex(text: &[u8]) -> Result<Self, CodeError> {
        let (mut code, mut base, mut may_end) = (Self::default(), 0, false);
        let text = super::text::decode(text).text;
        let text = text.split(CONTROL_Z).next().unwrap_or_default();
        for (number, line) in (1..).zip(text.lines()) {
            let is_comment = |c| u8::try_from(c).is_ok_and(|it| HEX_COMMENT_MARKS.contains(&it));
            let line = line.split(is_comment).next().unwrap_or_default().trim();
            if line.is_empty() {
                continue;
            }
            let record = record(line).ok_or(CodeError::Record(number))?;
            if record
                .iter()
                .fold(0, |sum: u8, byte| sum.wrapping_add(*byte))
                != 0
            {
                return Err(CodeError::Checksum(number));
            }
            // CP/M's tools end with a data record that is empty.
            may_end = matches!(record[..], [0, _, _, 0, _]);
            let word = |high, low| u32::from(u16::from_be_bytes([high, low]));
            match record[..] {
                [_, high, low, 0, ref data @ .., _] => code.add(base + word(high, low), data)?,
                [0, _, _, 1, _] => return code.unless_empty(),
                [2, _, _, 2, high, low, _] => base = word(high, low) << 4,
                [2, _, _, 4, high, low, _] => base = word(high, low) << 16,
                [4, _, _, 3 | 5, ..] => {}
                _ => return Err(CodeError::Record(number)),
            }
        }
        match may_end {
            true => code.unless_empty(),
            false => Err(CodeError::CutShort),
        }
    }

    /// Takes a raw binary.
    pub fn from_binary(bytes: &[u8], address: u16) -> Result<Self, CodeError> {
        let mut code = Self::default();
        code.add(address.into(), bytes)?;
        code.unless_empty()
    }

    fn add(&mut self, start: u32, bytes: &[u8]) -> Result<(), CodeError> {
        for (address, &byte) in (start..=u32::MAX).zip(bytes) {
            if address > 0xFF_FFFF || address > 0xFFFF && (address as u16) < TOP_BANK {
                return Err(CodeError::Address(address));
            }
            if self
                .bytes
                .insert(address, byte)
                .is_some_and(|old| old != byte)
            {
                self.overwritten.get_or_insert(address);
            }
        }
        Ok(())
    }

    fn unless_empty(self) -> Result<Self, CodeError> {
        (!self.bytes.is_empty())
            .then_some(self)
            .ok_or(CodeError::Empty)
    }

    /// Each byte with its bank, if it names one, and its address. Those with no bank come first.
    pub fn bytes(&self) -> impl Iterator<Item = (Option<u8>, u16, u8)> {
        let bank = |address: u32| Some((address >> 16) as u8).filter(|&bank| bank != 0);
        (self.bytes.iter()).map(move |(&address, &byte)| (bank(address), address as u16, byte))
    }

    /// The first address for which the file has two different bytes. The later one is kept.
    pub fn overwritten(&self) -> Option<u32> {
        self.overwritten
    }

    /// The lowest address and all from there to the highest, with zeros in any gap, unless it has banks.
    pub fn to_block(&self) -> Option<(u16, Vec<u8>)> {
        let (&first, &last) = (self.bytes.keys().next()?, self.bytes.keys().next_back()?);
        u16::try_from(last).ok()?;
        let byte = |address| self.bytes.get(&address).copied().unwrap_or(0);
        Some((first as u16, (first..=last).map(byte).collect()))
    }
}

/// The bytes of `:LLAAAATT…CC`, if they are as many as `LL` says.
fn record(line: &str) -> Option<Vec<u8>> {
    let digit = |digit: u8| char::from(digit).to_digit(16);
    let byte = |pair: &[u8]| Some((digit(pair[0])? * 16 + digit(*pair.get(1)?)?) as u8);
    let bytes: Vec<_> =
        (line.strip_prefix(':')?.as_bytes().chunks(2).map(byte)).collect::<Option<_>>()?;
    (bytes.len() == usize::from(*bytes.first()?) + 5).then_some(bytes)
}
