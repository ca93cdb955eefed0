//! Looking over much of memory at once: searches, differences, listings and records.

use crate::lab::{
    arguments::Arguments, errors::problem, layout::Layout, location, records::Records, registers,
    rows::Rows, target::Handle,
};
use mlua::{Lua, Result, Table, Value};
use zedex_debug::{ADDRESSES, disassembly, survey};

const DEFAULT_INSTRUCTIONS: usize = 16;
const DEFAULT_DUMP_LEN: usize = 128;

pub fn find(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<Table> {
    let mut pattern = Vec::new();
    for piece in arguments.next("bytes").one_or_list()? {
        match piece.value {
            Value::Boolean(false) => pattern.push(None),
            _ => pattern.extend(piece.bytes()?.into_iter().map(Some)),
        }
    }
    let target = m.get()?;
    let (machine, symbols) = (target.machine(), target.symbols());
    let spans = (arguments.next("range")).optional(|it| location::spans(it, symbols))?;
    let rows = Rows::new(lua, &["address:0x%04X", "bank", "name"])?;
    for at in survey::find(machine, &pattern, spans.as_deref()).map_err(problem)? {
        rows.add((
            at.address,
            at.bank.number(),
            symbols.near(at.or_seen(machine)),
        ))?;
    }
    Ok(rows.finish())
}

pub fn diff(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<Table> {
    let other = Box::new(
        Handle::of(&arguments.next("other"))?
            .get()?
            .machine()
            .clone(),
    );
    let target = m.get()?;
    let (machine, symbols) = (target.machine(), target.symbols());
    let spans = (arguments.next("range")).optional(|it| location::spans(it, symbols))?;
    let rows = Rows::new(lua, &["address:0x%04X", "bank", "name", "before", "after"])?;
    for byte in survey::differences(machine, &other, spans.as_deref()).map_err(problem)? {
        let (at, name) = (byte.location, symbols.near(byte.location.or_seen(machine)));
        rows.add((at.address, at.bank.number(), name, byte.before, byte.after))?;
    }
    let registers = registers::differences(lua, machine.registers(), other.registers())?;
    rows.attach("registers", registers)?;
    Ok(rows.finish())
}

pub fn hexdump(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<String> {
    let (target, address) = (m.get()?, arguments.next("address"));
    let start = target.location(&address)?;
    let record_len = Records::of(&address.value)?.map(|it| it.span().addresses.len());
    let usual_len = record_len.unwrap_or(DEFAULT_DUMP_LEN.min(start.room()));
    let length = arguments
        .next("length")
        .integer_or(usual_len, 0..=ADDRESSES)?;
    survey::hex_dump(target.machine(), start, length).map_err(problem)
}

pub fn disassemble(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<Table> {
    let target = m.get()?;
    let (machine, symbols) = (target.machine(), target.symbols());
    let start = arguments
        .next("address")
        .optional(|it| target.location(it))?;
    let start = start.unwrap_or(machine.registers().pc.into());
    let count = (arguments.next("count")).integer_or(DEFAULT_INSTRUCTIONS, 0..=ADDRESSES)?;
    let rows = Rows::new(lua, &["address:0x%04X", "label", "bytes", "instruction"])?;
    for it in disassembly::listing(machine, start, symbols).take(count) {
        rows.add((
            it.location.address,
            symbols.label_at(it.location),
            it.hex(),
            it.text,
        ))?;
    }
    Ok(rows.finish())
}

pub fn records(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<Value> {
    let start = m.get()?.location(&arguments.next("address"))?;
    let layout = Layout::new(&arguments.next("layout"))?;
    let count = arguments
        .next("count")
        .optional(|it| it.integer(0..=ADDRESSES))?;
    Records::new(m, start, layout, count)?.into_value(lua)
}
