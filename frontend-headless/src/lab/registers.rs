//! The Z80's registers as a Lua table.

use super::{
    arguments::{Argument, Options},
    location,
    rows::Rows,
};
use mlua::{Lua, Result, Table, Value};
use std::sync::LazyLock;
use zedex_core::Registers;
use zedex_debug::{
    Symbols,
    registers::{Register, Width},
};

pub static NAMES: LazyLock<Vec<&str>> =
    LazyLock::new(|| Register::ALL.iter().map(|it| it.name).collect());

fn value(register: Register, registers: Registers) -> Value {
    match register.width() {
        Width::Bit => Value::Boolean(register.read(registers) != 0),
        _ => Value::Integer(register.read(registers).into()),
    }
}

pub fn to_table(lua: &Lua, registers: Registers) -> Result<Table> {
    lua.create_table_from(
        Register::ALL
            .iter()
            .map(|&it| (it.name, value(it, registers))),
    )
}

/// A row for each register that differs, leaving out the parts of pairs.
pub fn differences(lua: &Lua, before: Registers, after: Registers) -> Result<Table> {
    let rows = Rows::new(lua, &["name", "before", "after"])?;
    for &register in Register::ALL.iter().filter(|it| !it.is_part()) {
        if register.read(before) != register.read(after) {
            rows.add((
                register.name,
                value(register, before),
                value(register, after),
            ))?;
        }
    }
    Ok(rows.finish())
}

/// `before`, with the registers that `options` names.
///
/// A script may change `hl` in a whole table that still has the old `h` and `l`, so in such a table
/// only the changes count.
pub fn changed(before: Registers, options: &Options, symbols: &Symbols) -> Result<Registers> {
    let mut after = before;
    let is_whole_table = Register::ALL.iter().all(|it| options.has(it.name));
    for register in Register::ALL.iter().filter(|it| options.has(it.name)) {
        let given = options.get(register.name);
        let value = match register.width() {
            Width::Word => word(&given, symbols)?,
            Width::Byte => given.byte()?.into(),
            Width::Bit => given.flag()?.into(),
            Width::Mode => given.integer(0..=2)?,
        };
        if value != register.read(before) || !is_whole_table {
            register.write(&mut after, value);
        }
    }
    // A new PC leaves a HALT.
    after.halted &= after.pc == before.pc || !before.halted || options.get("halted").flag()?;
    Ok(after)
}

/// A symbol, or 16 bits that are signed or not.
pub fn word(given: &Argument, symbols: &Symbols) -> Result<u16> {
    let symbol = location::symbol(given, symbols)?;
    match (symbol.location(), symbol.number) {
        (Some(location), _) => Ok(location.address),
        (None, number @ -0x8000..0) => Ok(number as u16),
        _ => given.refuse("from -32768 to 65535"),
    }
}
