//! The files that tools write, told apart by their content.

mod cdb;
mod equates;
mod sdcc;
mod skoolkit;
mod sld;
mod z88dk;

use super::{Function, Member, SourceFile, Storage, Symbol, Variable, labels::Rank};
use crate::{Bank, Location, Result, error, fail, location::FIRST_RAM};
use std::{collections::HashMap, fmt::Display, sync::Arc};

/// All that a file tells.
#[derive(Default)]
pub(super) struct Found {
    pub definitions: Vec<Definition>,
    pub lines: Vec<FoundLine>,
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
    pub structs: HashMap<Arc<str>, Vec<Member>>,
}

pub(super) struct Definition {
    pub name: String,
    pub symbol: Symbol,
    /// A constant has none.
    pub rank: Option<Rank>,
}

#[derive(Clone)]
pub(super) struct FoundLine {
    pub file: SourceFile,
    pub number: u32,
    pub location: Location,
    /// The number of its block of C, and how deep that is.
    pub block: u32,
    pub level: u32,
}

impl Definition {
    pub fn new(name: impl Into<String>, symbol: impl Into<Symbol>, rank: Option<Rank>) -> Self {
        let (name, symbol) = (name.into(), symbol.into());
        Self { name, symbol, rank }
    }
}

impl FoundLine {
    fn new(name: &str, is_c: bool, number: u32, location: Location) -> Self {
        let name = name.into();
        Self {
            file: SourceFile { name, is_c },
            number,
            location,
            block: 0,
            level: 0,
        }
    }
}

/// `bank` is for addresses from 0xC000 to which the file gives none.
pub(super) fn any(text: &str, bank: Option<u8>) -> Result<Found> {
    let mut found = if sld::is_it(text) {
        sld::read(text)?
    } else if cdb::is_it(text) {
        sdcc::read_cdb(text)
    } else if z88dk::is_it(text) {
        z88dk::read(text)?
    } else if skoolkit::is_it(text) {
        skoolkit::read(text)
    } else {
        equates::read(text)?
    };
    if found.definitions.is_empty() && found.lines.is_empty() {
        return fail(
            "there are no symbols here in the forms of sdcc, sjasmplus, pasmo, z88dk or SkoolKit",
        );
    }
    // A linker cannot write bank 0 above an address, so beside other banks that is what none means.
    let is_banked = |it: &Definition| it.rank.is_some() && it.symbol.bank != Bank::Any;
    found.put_in_bank(bank.or(found.definitions.iter().any(is_banked).then_some(0)));
    found.find_bodies();
    Ok(found)
}

impl Found {
    fn put_in_bank(&mut self, bank: Option<u8>) {
        let put = |location: &mut Location| {
            if location.bank == Bank::Any {
                *location = Location::banked(bank, location.address);
            }
        };
        for definition in self.definitions.iter_mut().filter(|it| it.rank.is_some()) {
            if let Some(mut location) = definition.symbol.location() {
                put(&mut location);
                definition.symbol.bank = location.bank;
            }
        }
        self.lines.iter_mut().for_each(|it| put(&mut it.location));
        self.functions.iter_mut().for_each(|it| put(&mut it.start));
        let locals = self.functions.iter_mut().flat_map(|it| &mut it.locals);
        for variable in locals.chain(&mut self.variables) {
            if let Storage::Memory(location) = &mut variable.storage {
                put(location);
            }
        }
    }

    /// A function's body begins with its second line.
    fn find_bodies(&mut self) {
        self.lines.sort_by_key(|line| (line.location, line.number));
        let mut entries = Vec::new();
        for function in &mut self.functions {
            let own = lines_of(&self.lines, function);
            let Some(first) = own.first() else { continue };
            let second = own.iter().find(|line| line.number > first.number);
            function.body = second.map_or(function.start, |it| it.location).address;
            // sdcc marks a function that is all on one line only at its end.
            entries.push(FoundLine {
                location: function.start,
                ..first.clone()
            });
        }
        self.lines.extend(entries);
    }
}

/// `lines` are in the order of their locations.
fn lines_of<'a>(lines: &'a [FoundLine], function: &Function) -> &'a [FoundLine] {
    let last = Location {
        address: function.last,
        ..function.start
    };
    let lines = &lines[lines.partition_point(|it| it.location < function.start)..];
    &lines[..lines.partition_point(|it| it.location <= last)]
}

/// sjasmplus writes both a module's label and a local one as `first.second`. It is local only if
/// `first` is itself a label, and comes before it.
pub(super) fn find_locals(definitions: &mut [Definition]) {
    let numbers = definitions.iter().map(|it| (&*it.name, it.symbol.number));
    let numbers: HashMap<_, _> = numbers.collect();
    let is_local = |it: &Definition| {
        let outer = it.name.rsplit_once('.').map(|(outer, _)| outer);
        let is_before = |number: &i64| (FIRST_RAM.into()..=it.symbol.number).contains(number);
        outer.is_some_and(|it| it.is_empty() || numbers.get(it).is_some_and(is_before))
    };
    let locals = Vec::from_iter(definitions.iter().map(is_local));
    for (definition, _) in definitions.iter_mut().zip(locals).filter(|it| it.1) {
        definition.rank = definition.rank.min(Some(Rank::Local));
    }
}

/// Gives each line to `read`, and puts its number on any error.
fn each_line<'a, E: Display>(
    text: &'a str,
    mut read: impl FnMut(&'a str) -> std::result::Result<(), E>,
) -> Result<()> {
    (1..).zip(text.lines()).try_for_each(|(number, line)| {
        read(line).map_err(|cause| error(format!("line {number}: {cause}")))
    })
}

/// A number as any assembler writes it. Some write a negative one in 64 bits, and others in 32.
fn parse_number(text: &str) -> std::result::Result<i64, String> {
    let hex = text.trim_start_matches('$').trim_start_matches("0x");
    let negative = || match hex.len() {
        8 if hex.starts_with("FF") => Some(i64::from(u32::from_str_radix(hex, 16).ok()? as i32)),
        16 => Some(u64::from_str_radix(hex, 16).ok()? as i64),
        _ => None,
    };
    (negative().or_else(|| zedex_core::text::number(text)))
        .ok_or_else(|| format!("\"{text}\" is not a number"))
}
