//! The Z80's registers as a Lua table.

use super::{
    arguments::{Given, Options},
    location,
    rows::Rows,
    symbols::Symbols,
};
use mlua::{Lua, Result, Table, Value};
use std::sync::LazyLock;
use zedex_core::{InterruptMode, Registers};

type Field<T> = fn(&mut Registers) -> &mut T;

#[derive(Clone, Copy)]
enum Register {
    Pair(Field<u16>),
    /// The byte of a pair that starts at this bit.
    Half(Field<u16>, u8),
    Byte(Field<u8>),
    /// A bit of F.
    Flag(u8),
    Switch(Field<bool>),
    Mode,
}
use Register::{Byte, Flag, Half, Mode, Pair, Switch};

/// Wholes come before their parts, so that in one table a part has the last word.
const ALL: &[(&str, Register)] = &[
    ("af", Pair(|r| &mut r.af)),
    ("bc", Pair(|r| &mut r.bc)),
    ("de", Pair(|r| &mut r.de)),
    ("hl", Pair(|r| &mut r.hl)),
    ("ix", Pair(|r| &mut r.ix)),
    ("iy", Pair(|r| &mut r.iy)),
    ("sp", Pair(|r| &mut r.sp)),
    ("pc", Pair(|r| &mut r.pc)),
    ("af_alt", Pair(|r| &mut r.af_alt)),
    ("bc_alt", Pair(|r| &mut r.bc_alt)),
    ("de_alt", Pair(|r| &mut r.de_alt)),
    ("hl_alt", Pair(|r| &mut r.hl_alt)),
    ("memptr", Pair(|r| &mut r.memptr)),
    ("a", Half(|r| &mut r.af, 8)),
    ("f", Half(|r| &mut r.af, 0)),
    ("b", Half(|r| &mut r.bc, 8)),
    ("c", Half(|r| &mut r.bc, 0)),
    ("d", Half(|r| &mut r.de, 8)),
    ("e", Half(|r| &mut r.de, 0)),
    ("h", Half(|r| &mut r.hl, 8)),
    ("l", Half(|r| &mut r.hl, 0)),
    ("ixh", Half(|r| &mut r.ix, 8)),
    ("ixl", Half(|r| &mut r.ix, 0)),
    ("iyh", Half(|r| &mut r.iy, 8)),
    ("iyl", Half(|r| &mut r.iy, 0)),
    ("i", Byte(|r| &mut r.i)),
    ("r", Byte(|r| &mut r.r)),
    ("im", Mode),
    ("iff1", Switch(|r| &mut r.iff1)),
    ("iff2", Switch(|r| &mut r.iff2)),
    ("halted", Switch(|r| &mut r.halted)),
    ("carry", Flag(0)),
    ("parity", Flag(2)),
    ("zero", Flag(6)),
    ("sign", Flag(7)),
];

pub static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| ALL.iter().map(|it| it.0).collect());

pub fn to_table(lua: &Lua, mut registers: Registers) -> Result<Table> {
    let table = lua.create_table_with_capacity(0, ALL.len())?;
    let r = &mut registers;
    for &(name, register) in ALL {
        match register {
            Pair(pair) => table.raw_set(name, *pair(r)),
            Half(pair, shift) => table.raw_set(name, *pair(r) >> shift & 0xFF),
            Byte(byte) => table.raw_set(name, *byte(r)),
            Flag(bit) => table.raw_set(name, r.af >> bit & 1 != 0),
            Switch(switch) => table.raw_set(name, *switch(r)),
            Mode => table.raw_set(name, r.im as u8),
        }?;
    }
    Ok(table)
}

/// A row for each register that differs, leaving out the parts of pairs.
pub fn differences(lua: &Lua, before: Registers, after: Registers) -> Result<Table> {
    let (before, after) = (to_table(lua, before)?, to_table(lua, after)?);
    let rows = Rows::new(lua, &["name", "before", "after"])?;
    for &(name, _) in ALL.iter().filter(|it| !matches!(it.1, Half(..) | Flag(_))) {
        let (before, after): (Value, Value) = (before.get(name)?, after.get(name)?);
        if before != after {
            rows.add((name, before, after))?;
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
    let is_whole_table = ALL.iter().all(|it| options.has(it.0));
    for &(name, register) in ALL {
        let given = options.get(name);
        if given.value.is_nil() {
            continue;
        }
        let mut alone = before;
        set(&mut alone, register, &given, symbols)?;
        if alone != before || !is_whole_table {
            set(&mut after, register, &given, symbols)?;
        }
    }
    // A new PC leaves a HALT.
    after.halted &= after.pc == before.pc || !before.halted || options.get("halted").flag()?;
    Ok(after)
}

fn set(r: &mut Registers, register: Register, given: &Given, symbols: &Symbols) -> Result<()> {
    match register {
        Pair(pair) => *pair(r) = word(given, symbols)?,
        Half(pair, shift) => {
            *pair(r) = *pair(r) & !(0xFF << shift) | u16::from(given.byte()?) << shift;
        }
        Byte(byte) => *byte(r) = given.byte()?,
        Flag(bit) => r.af = r.af & !(1 << bit) | u16::from(given.flag()?) << bit,
        Switch(switch) => *switch(r) = given.flag()?,
        Mode => r.im = InterruptMode::from_number(given.integer(0..=2)?).unwrap_or_default(),
    }
    Ok(())
}

/// A symbol, or 16 bits that are signed or not.
pub fn word(given: &Given, symbols: &Symbols) -> Result<u16> {
    match location::number(given, symbols)? {
        number @ -0x8000..=0xFFFF => Ok(number as u16),
        _ => given.refuse("from -32768 to 65535"),
    }
}
