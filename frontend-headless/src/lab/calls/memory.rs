//! Bytes, words, decimal numbers and paging.

use crate::lab::{
    arguments::{Argument, Arguments},
    errors::{fail, problem},
    layout, registers,
    target::Handle,
};
use mlua::{Lua, LuaString, Result};
use zedex_debug::{ADDRESSES, bcd};

fn fetch(m: &Handle, address: &Argument, length: usize) -> Result<Vec<u8>> {
    let target = m.get()?;
    (target.location(address)?.read(target.machine(), length)).map_err(problem)
}

fn store(m: &Handle, address: &Argument, bytes: Vec<u8>) -> Result<()> {
    let mut target = m.get()?;
    let location = target.location(address)?;
    target.write(location, bytes)
}

/// Stores the bytes of each of the values that follow the address.
fn store_each(
    m: &Handle,
    mut arguments: Arguments,
    to_bytes: impl Fn(&Argument) -> Result<Vec<u8>>,
) -> Result<()> {
    let (address, values) = (arguments.next("address"), arguments.rest("value"));
    if values.is_empty() {
        return fail("a value must follow the address");
    }
    let pieces: Result<Vec<_>> = values.iter().map(to_bytes).collect();
    store(m, &address, pieces?.concat())
}

pub fn peek(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<u8> {
    Ok(fetch(m, &arguments.next("address"), 1)?[0])
}

pub fn poke(_: &Lua, m: &Handle, arguments: Arguments) -> Result<()> {
    store_each(m, arguments, Argument::bytes)
}

pub fn read(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<LuaString> {
    let address = arguments.next("address");
    let length = arguments.next("length").integer(0..=ADDRESSES)?;
    lua.create_string(fetch(m, &address, length)?)
}

pub fn peek_word(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<u16> {
    let bytes = fetch(m, &arguments.next("address"), 2)?;
    Ok(u16::from_le_bytes([bytes[0], bytes[1]]))
}

pub fn poke_word(_: &Lua, m: &Handle, arguments: Arguments) -> Result<()> {
    let symbols = m.symbols()?;
    store_each(m, arguments, |given| {
        Ok(registers::word(given, &symbols)?.to_le_bytes().into())
    })
}

/// The length of a decimal number, and whether its low digits come first.
fn bcd_form(arguments: &mut Arguments) -> Result<(usize, bool)> {
    let length = arguments.next("length").integer(1..=bcd::MAX_LEN)?;
    let order = arguments.next("order");
    Ok((length, order.choice(&[("big", false), ("little", true)])?))
}

pub fn peek_bcd(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<u64> {
    let address = arguments.next("address");
    let (length, is_little) = bcd_form(&mut arguments)?;
    bcd::decode(&fetch(m, &address, length)?, is_little).map_err(problem)
}

pub fn poke_bcd(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<()> {
    let (address, value) = (arguments.next("address"), arguments.next("value"));
    let (length, is_little) = bcd_form(&mut arguments)?;
    store(m, &address, layout::encode_bcd(&value, length, is_little)?)
}

pub fn paging(_: &Lua, m: &Handle, _: Arguments) -> Result<u8> {
    Ok(m.get()?.machine().paging())
}

pub fn set_paging(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<()> {
    let value = arguments.next("value").byte()?;
    let mut target = m.get()?;
    let model = target.machine().model();
    if !model.has_paging() {
        return fail(format!("a {model} has no paging"));
    }
    target.has_fresh_frame = false;
    target.machine_mut().set_paging(value);
    Ok(())
}
