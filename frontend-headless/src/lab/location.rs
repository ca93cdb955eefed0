//! Addresses as scripts give them.

use super::{
    arguments::{Argument, describe},
    errors::{fail, problem},
    records::Records,
};
use mlua::{Result, Table, Value};
use zedex_core::Machine;
use zedex_debug::{ADDRESSES, Bank, Location, Span, Symbols, symbols::Symbol};

/// A number, a string of symbols and numbers, a record, or a row that has an address.
pub fn symbol(given: &Argument, symbols: &Symbols) -> Result<Symbol> {
    if let Some(records) = Records::of(&given.value)? {
        return Ok(records.location(&Value::Nil)?.into());
    }
    match (&given.value, given.whole_number()) {
        (_, Some(number)) => Ok(number.into()),
        (Value::String(_), _) => symbols.evaluate(&given.text()?).map_err(problem),
        (Value::Table(row), _) if row.contains_key("address")? => {
            let address = Argument::new(given.name, row.raw_get("address")?);
            address.integer(0..=0xFFFF).map(|it: i64| it.into())
        }
        _ => given.refuse("a whole number or a symbol"),
    }
}

/// A [`symbol`] that is an address. It has a bank only if its symbol or its record has.
pub fn located(given: &Argument, symbols: &Symbols) -> Result<Location> {
    let symbol = symbol(given, symbols)?;
    symbol.location().ok_or_else(|| {
        let (name, text, number) = (given.name, describe(&given.value), symbol.number);
        let hex = (number > 0).then(|| format!(" (0x{number:X})"));
        let hex = hex.unwrap_or_default();
        problem(format!(
            "{name} {text}{hex} is out of the range 0 to 0xFFFF"
        ))
    })
}

pub fn address(given: &Argument, symbols: &Symbols) -> Result<u16> {
    Ok(located(given, symbols)?.address)
}

/// An address, or any table with `address` and perhaps `bank`.
pub fn location(given: &Argument, machine: &Machine, symbols: &Symbols) -> Result<Location> {
    let Value::Table(table) = &given.value else {
        return located(given, symbols);
    };
    let field = |name| table.raw_get(name).map(|value| Argument::new(name, value));
    let bank = field("bank")?.optional(|given| bank(given, machine))?;
    let mut location = located(&field("address")?, symbols)?;
    location.bank = bank.map_or(location.bank, Bank::Ram);
    Ok(location)
}

/// An address, a record, `{ from =, to = }`, `{ from =, length = }`, or a list of any of those.
pub fn spans(given: &Argument, symbols: &Symbols) -> Result<Vec<Span>> {
    match &given.value {
        Value::Table(table) if table.raw_len() > 0 => {
            given.list()?.iter().map(|it| span(it, symbols)).collect()
        }
        _ => Ok(vec![span(given, symbols)?]),
    }
}

fn span(given: &Argument, symbols: &Symbols) -> Result<Span> {
    let is_range = |table: &Table| table.raw_get("address").is_ok_and(|it: Value| it.is_nil());
    if let Some(records) = Records::of(&given.value)? {
        return Ok(records.span());
    } else if !given.value.as_table().is_some_and(is_range) {
        return Ok(located(given, symbols)?.span(1));
    }
    let options = given.options(&[&["from", "to", "length"]])?;
    let Location {
        bank,
        address: from,
    } = located(&options.get("from"), symbols)?;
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
    let addresses = from..=to;
    Ok(Span { bank, addresses })
}

pub fn bank(given: &Argument, machine: &Machine) -> Result<u8> {
    let model = machine.model();
    let bank = given.integer(0..=model.ram_banks().len().max(8) as u8 - 1)?;
    match machine.ram(bank) {
        Some(_) => Ok(bank),
        None => fail(format!("a {model} has no bank {bank}")),
    }
}
