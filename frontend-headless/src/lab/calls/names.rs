//! Symbols.

use crate::lab::{
    arguments::{Arguments, Given},
    errors::problem,
    location,
    records::Records,
    subject::Handle,
    symbols::Symbols,
};
use mlua::{Lua, Result, Table, Value};
use std::{collections::BTreeMap, rc::Rc};
use zedex_tools::{Error, input};

/// Adds a file, a table of names and their values, or a list of those.
pub fn load(symbols: &mut Symbols, given: &Given) -> Result<()> {
    match &given.value {
        Value::Table(table) if table.raw_len() > 0 => {
            (given.list()?.iter()).try_for_each(|given| load_one(symbols, given))
        }
        _ => load_one(symbols, given),
    }
}

fn load_one(symbols: &mut Symbols, given: &Given) -> Result<()> {
    let Value::Table(table) = &given.value else {
        let path = given.path()?;
        let text = input::read_text(&path).map_err(problem)?;
        return (symbols.read(&text)).map_err(|cause| problem(Error::new(path, cause)));
    };
    // Sorted, so that two names for one address always give it the same label.
    let mut values = BTreeMap::new();
    table.for_each(|name, value| {
        let name = Given::new("a symbol's name", name).text()?;
        let value = location::number(&Given::new("a symbol's value", value), symbols)?;
        values.insert(name, value);
        Ok(())
    })?;
    (values.iter()).for_each(|(name, &value)| symbols.define(name, value));
    Ok(())
}

pub fn add_symbols(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<()> {
    let symbols = &mut m.get()?.symbols;
    load(Rc::make_mut(symbols), &arguments.next("symbols"))
}

pub fn symbols(lua: &Lua, m: &Handle, _: Arguments) -> Result<Table> {
    lua.create_table_from(m.get()?.symbols.all())
}

pub fn address(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<u16> {
    let (given, field) = (arguments.next("address"), arguments.next("field"));
    Ok(match Records::of(&given.value)? {
        Some(records) => records.location(&field.value)?.address,
        None => m.get()?.location(&given)?.address,
    })
}

pub fn name(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<String> {
    let subject = m.get()?;
    let address = subject.address(&arguments.next("address"))?;
    Ok(subject.symbols.name(address))
}
