//! Looking over much of memory at once: searches, differences, listings and records.

use crate::lab::{
    arguments::{Arguments, Given},
    disassembly,
    errors::fail,
    layout::Layout,
    location::{self, ADDRESSES, BANK_LEN, Location},
    records::Records,
    registers,
    rows::Rows,
    subject::{Handle, Subject},
};
use mlua::{Lua, Result, Table, Value};
use std::{array, ops::RangeInclusive};
use zedex_core::Machine;

const DEFAULT_INSTRUCTIONS: usize = 16;
/// Where a 128K can page any bank.
const TOP_BANK: u16 = 0xC000;

/// A byte of RAM.
struct Byte {
    location: Location,
    value: u8,
}

/// All of RAM in stretches that run on: what the CPU sees, and then each bank that it does not.
/// Banks are named only on a 128K, and there only from 0xC000.
fn all_ram(machine: &Machine) -> Vec<Vec<Byte>> {
    let has_paging = machine.model().has_paging();
    let bank_bytes = |start: u16, bank: u8| {
        let named = (has_paging && start == TOP_BANK).then_some(bank);
        let values = machine.ram(bank).into_iter().flatten();
        (start..=u16::MAX)
            .zip(values)
            .map(move |(address, &value)| Byte {
                location: Location {
                    bank: named,
                    address,
                },
                value,
            })
    };
    // A bank can be seen twice, but is there only once.
    let mut seen: Vec<(u16, u8)> = Vec::new();
    for start in [0, 0x4000, 0x8000, TOP_BANK] {
        let bank = location::bank_at(machine, start);
        let new = bank.filter(|bank| seen.iter().all(|it| it.1 != *bank));
        seen.extend(new.map(|bank| (start, bank)));
    }
    let hidden = (0..8).filter(|bank| seen.iter().all(|it| it.1 != *bank));
    let mut stretches = vec![Vec::from_iter(
        seen.iter().flat_map(|it| bank_bytes(it.0, it.1)),
    )];
    stretches.extend(hidden.map(|bank| bank_bytes(TOP_BANK, bank).collect()));
    stretches
}

/// The bytes in some ranges, or else all of RAM.
fn bytes_in(subject: &Subject, ranges: &Given) -> Result<Vec<Vec<Byte>>> {
    let machine = subject.machine();
    let byte = |address| Byte {
        location: Location::from(address),
        value: machine.peek(address),
    };
    let stretch = |range: RangeInclusive<u16>| range.map(byte).collect();
    Ok(
        match ranges.optional(|it| location::ranges(it, &subject.symbols))? {
            Some(ranges) => ranges.into_iter().map(stretch).collect(),
            None => all_ram(machine),
        },
    )
}

pub fn find(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<Table> {
    let mut pattern = Vec::new();
    for piece in arguments.next("bytes").one_or_list()? {
        match piece.value {
            Value::Boolean(false) => pattern.push(None),
            _ => pattern.extend(piece.bytes()?.into_iter().map(Some)),
        }
    }
    if pattern.is_empty() {
        return fail("there are no bytes to look for");
    }
    let subject = m.get()?;
    let rows = Rows::new(lua, &["address:0x%04X", "bank", "name"])?;
    let fits = |(byte, wanted): (&Byte, &Option<u8>)| wanted.is_none_or(|it| it == byte.value);
    for stretch in bytes_in(&subject, &arguments.next("range"))? {
        for found in stretch
            .windows(pattern.len())
            .filter(|it| it.iter().zip(&pattern).all(fits))
        {
            let Location { bank, address } = found[0].location;
            rows.add((address, bank, subject.symbols.near(address)))?;
        }
    }
    Ok(rows.finish())
}

pub fn diff(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<Table> {
    let other = Handle::of(&arguments.next("other"))?.get()?.player.clone();
    let subject = m.get()?;
    let (machine, other) = (subject.machine(), other.machine());
    if machine.model() != other.model() {
        return fail(format!(
            "a {} cannot be compared with a {}",
            machine.model(),
            other.model()
        ));
    }
    let rows = Rows::new(lua, &["address:0x%04X", "bank", "name", "before", "after"])?;
    for Byte { location, value } in bytes_in(&subject, &arguments.next("range"))?
        .into_iter()
        .flatten()
    {
        let Location { bank, address } = location;
        let in_bank = bank.and_then(|bank| other.ram(bank));
        let after = in_bank.map_or(other.peek(address), |ram| {
            ram[usize::from(address) % BANK_LEN]
        });
        if after != value {
            rows.add((address, bank, subject.symbols.near(address), value, after))?;
        }
    }
    rows.attach(
        "registers",
        registers::differences(lua, machine.registers(), other.registers())?,
    )?;
    Ok(rows.finish())
}

pub fn disassemble(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<Table> {
    let subject = m.get()?;
    let start = arguments
        .next("address")
        .optional(|it| subject.location(it))?;
    let start = start.unwrap_or(subject.pc().into());
    let count = (arguments.next("count")).integer_or(DEFAULT_INSTRUCTIONS, 0..=ADDRESSES)?;
    let length = start.room().min(count * size_of::<disassembly::Code>());
    let (bytes, symbols) = (start.read(subject.machine(), length)?, &subject.symbols);

    let rows = Rows::new(lua, &["address:0x%04X", "label", "bytes", "instruction"])?;
    let mut offset = 0;
    for _ in 0..count {
        let Some(rest) = bytes.get(offset..).filter(|rest| !rest.is_empty()) else {
            break;
        };
        let address = start.plus(offset).address;
        // An instruction at the very end runs on into what the CPU would find there.
        let beyond = disassembly::code_at(subject.machine(), address);
        let code = array::from_fn(|index| rest.get(index).copied().unwrap_or(beyond[index]));
        let instruction = disassembly::decode(code, address, symbols);
        let hex = code[..instruction.length]
            .iter()
            .map(|it| format!("{it:02X}"));
        rows.add((
            address,
            symbols.label_at(address),
            Vec::from_iter(hex).join(" "),
            instruction.text,
        ))?;
        offset += instruction.length;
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
