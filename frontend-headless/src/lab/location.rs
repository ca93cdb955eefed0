//! Addresses as scripts give them, and the memory there.

use super::{
    arguments::{Given, describe},
    errors::{fail, problem},
    symbols::Symbols,
};
use mlua::{Result, Table, Value};
use std::ops::RangeInclusive;
use zedex_core::{Machine, Page, picture::SCREEN_LEN};

pub const BANK_LEN: usize = 0x4000;
pub const ADDRESSES: usize = 0x10000;

/// A number, a string of symbols and numbers, or a row that has an address.
pub fn number(given: &Given, symbols: &Symbols) -> Result<i64> {
    match (&given.value, given.whole_number()) {
        (_, Some(number)) => Ok(number),
        (Value::String(_), _) => symbols.evaluate(&given.text()?).map_err(problem),
        (Value::Table(row), _) if row.contains_key("address")? => {
            let address = Given::new(given.name, row.raw_get("address")?);
            address.integer(0..=0xFFFF)
        }
        _ => given.refuse("a whole number or a symbol"),
    }
}

pub fn address(given: &Given, symbols: &Symbols) -> Result<u16> {
    let number = number(given, symbols)?;
    u16::try_from(number).or_else(|_| {
        let (name, text) = (given.name, describe(&given.value));
        let hex = (number > 0).then(|| format!(" (0x{number:X})"));
        let hex = hex.unwrap_or_default();
        fail(format!(
            "{name} {text}{hex} is out of the range 0 to 0xFFFF"
        ))
    })
}

/// An address, `{ from =, to = }`, `{ from =, length = }`, or a list of any of those.
pub fn ranges(given: &Given, symbols: &Symbols) -> Result<Vec<RangeInclusive<u16>>> {
    let one = |given: &Given| {
        let is_range = |table: &Table| table.raw_get("address").is_ok_and(|it: Value| it.is_nil());
        if !given.value.as_table().is_some_and(is_range) {
            return address(given, symbols).map(|address| address..=address);
        }
        let options = given.options(&[&["from", "to", "length"]])?;
        let from = address(&options.get("from"), symbols)?;
        let (to, length) = (options.get("to"), options.get("length"));
        let to = match (to.value.is_nil(), length.value.is_nil()) {
            (false, true) => address(&to, symbols)?,
            (true, false) => from + (length.integer(1..=ADDRESSES - usize::from(from))? - 1) as u16,
            _ => return fail("a range has either `to` or `length`"),
        };
        if to < from {
            return fail(format!(
                "the range 0x{from:04X} to 0x{to:04X} runs backwards"
            ));
        }
        Ok(from..=to)
    };
    match &given.value {
        Value::Table(table) if table.raw_len() > 0 => given.list()?.iter().map(one).collect(),
        _ => Ok(vec![one(given)?]),
    }
}

pub fn bank(given: &Given, machine: &Machine) -> Result<u8> {
    let model = machine.model();
    let bank = given.integer(0..=model.ram_banks().len().max(8) as u8 - 1)?;
    match machine.ram(bank) {
        Some(_) => Ok(bank),
        None => fail(format!("a {model} has no bank {bank}")),
    }
}

/// The RAM bank that the CPU finds at `address`, if there is one.
pub fn bank_at(machine: &Machine, address: u16) -> Option<u8> {
    match machine.page_at(address)? {
        Page::Ram(bank) => Some(bank),
        _ => None,
    }
}

/// An address as the CPU sees it, or one in a bank whether or not that is paged in.
#[derive(Clone, Copy)]
pub struct Location {
    pub bank: Option<u8>,
    pub address: u16,
}

impl Location {
    /// An address, or any table with `address` and perhaps `bank`.
    pub fn new(given: &Given, machine: &Machine, symbols: &Symbols) -> Result<Self> {
        let Value::Table(table) = &given.value else {
            return address(given, symbols).map(Self::from);
        };
        let field = |name| table.raw_get(name).map(|value| Given::new(name, value));
        Ok(Self {
            bank: field("bank")?.optional(|given| bank(given, machine))?,
            address: address(&field("address")?, symbols)?,
        })
    }

    /// The bytes from here to the end of memory, or of the bank.
    pub fn room(self) -> usize {
        let size = self.bank.map_or(ADDRESSES, |_| BANK_LEN);
        size - usize::from(self.address) % size
    }

    pub fn check_room(self, length: usize) -> Result<()> {
        if length <= self.room() {
            return Ok(());
        }
        let (address, end) = (self.address, self.end());
        fail(format!(
            "{length} bytes from 0x{address:04X} would pass the end of {end}"
        ))
    }

    /// `offset` is less than [`room`](Self::room).
    pub fn plus(self, offset: usize) -> Self {
        Self {
            address: self.address + offset as u16,
            ..self
        }
    }

    /// Some way before or after this, in the same bank.
    pub fn moved(self, offset: i64) -> Result<Self> {
        let same_bank =
            |address: &u16| self.bank.is_none() || (address ^ self.address) < BANK_LEN as u16;
        match u16::try_from(i64::from(self.address) + offset)
            .ok()
            .filter(same_bank)
        {
            Some(address) => Ok(Self { address, ..self }),
            None => {
                let (address, end) = (self.address, self.end());
                fail(format!("0x{address:04X}{offset:+} is outside {end}"))
            }
        }
    }

    fn end(self) -> String {
        (self.bank).map_or("memory".into(), |bank| format!("bank {bank}"))
    }

    pub fn read(self, machine: &Machine, length: usize) -> Result<Vec<u8>> {
        self.check_room(length)?;
        Ok(match self.bank.and_then(|bank| machine.ram(bank)) {
            Some(ram) => ram[BANK_LEN - self.room()..][..length].to_vec(),
            None => (0..length)
                .map(|offset| machine.peek(self.plus(offset).address))
                .collect(),
        })
    }

    /// As with BASIC's `POKE`, ROM stays as it is.
    pub fn write(self, machine: &mut Machine, bytes: &[u8]) -> Result<()> {
        self.check_room(bytes.len())?;
        if let Some(ram) = self.bank.and_then(|bank| machine.ram_mut(bank)) {
            ram[BANK_LEN - self.room()..][..bytes.len()].copy_from_slice(bytes);
            return Ok(());
        }
        for (address, &byte) in (self.address..=u16::MAX).zip(bytes) {
            machine.poke(address, byte);
        }
        Ok(())
    }

    /// Whether any of `length` bytes from here are in either screen.
    pub fn reaches_screen(self, machine: &Machine, length: usize) -> bool {
        (self.address..=u16::MAX).take(length).any(|address| {
            let bank = self.bank.or_else(|| bank_at(machine, address));
            matches!(bank, Some(5 | 7)) && usize::from(address) % BANK_LEN < SCREEN_LEN
        })
    }
}

impl From<u16> for Location {
    fn from(address: u16) -> Self {
        let bank = None;
        Self { bank, address }
    }
}
