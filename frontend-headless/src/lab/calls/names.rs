//! Symbols.

use crate::lab::{
    arguments::{Argument, Arguments},
    errors::problem,
    location,
    records::Records,
    target::Handle,
};
use mlua::{Lua, Result, Table, Value};
use std::{collections::BTreeMap, path::PathBuf, sync::Arc};
use zedex_debug::Symbols;
use zedex_tools::{Error, input};

/// Adds a file, a table of names and their values, or a list of those. Each file goes in `files`.
pub fn load(
    symbols: &mut Symbols,
    given: &Argument,
    bank: Option<u8>,
    files: &mut Vec<PathBuf>,
) -> Result<()> {
    let all = match &given.value {
        Value::Table(table) if table.raw_len() > 0 => given.list()?,
        _ => vec![given.clone()],
    };
    for given in all {
        if let Value::Table(table) = &given.value {
            define(symbols, table)?;
        } else {
            let path = given.path()?;
            let text = input::read_text(&path).map_err(problem)?;
            (symbols.read(&text, bank)).map_err(|cause| problem(Error::new(&path, cause)))?;
            files.push(path);
        }
    }
    Ok(())
}

fn define(symbols: &mut Symbols, table: &Table) -> Result<()> {
    // Sorted, so that two names for one address always give it the same label.
    let mut values = BTreeMap::new();
    table.for_each(|name, value| {
        let name = Argument::new("a symbol's name", name).text()?;
        let value = location::symbol(&Argument::new("a symbol's value", value), symbols)?;
        values.insert(name, value);
        Ok(())
    })?;
    symbols.define(values);
    Ok(())
}

pub fn add_symbols(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<()> {
    let (given, target) = (arguments.next("symbols"), &mut *m.get()?);
    let options = arguments.next("options").options(&[&["bank"]])?;
    let bank = (options.get("bank")).optional(|it| location::bank(it, target.machine()))?;
    let symbols = Arc::make_mut(&mut target.monitor.symbols);
    load(symbols, &given, bank, &mut target.symbol_files)
}

pub fn symbols(lua: &Lua, m: &Handle, _: Arguments) -> Result<Table> {
    lua.create_table_from(m.symbols()?.all())
}

pub fn address(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<u16> {
    let (given, field) = (arguments.next("address"), arguments.next("field"));
    Ok(match Records::of(&given.value)? {
        Some(records) => records.location(&field.value)?.address,
        None => m.get()?.location(&given)?.address,
    })
}

pub fn name(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<String> {
    let target = m.get()?;
    let location = target.location(&arguments.next("address"))?;
    Ok(target.symbols().name(location.or_seen(target.machine())))
}

pub fn line(
    _: &Lua,
    m: &Handle,
    mut arguments: Arguments,
) -> Result<(Option<String>, Option<u32>)> {
    let target = m.get()?;
    let (machine, symbols) = (target.machine(), target.symbols());
    let location = arguments
        .next("address")
        .optional(|it| target.location(it))?;
    let location = location.unwrap_or(machine.registers().pc.into());
    let line = symbols.line_at(location.or_seen(machine));
    Ok(line
        .map(|it| (symbols.files()[it.file].name.clone(), it.number))
        .unzip())
}
