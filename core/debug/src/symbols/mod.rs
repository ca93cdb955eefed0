//! What assemblers, compilers and disassemblies tell of a program: names, source lines and types.

mod c;
mod labels;
mod lines;
mod read;
mod rom;

pub use c::{Function, Member, Storage, Type, Variable};
pub use lines::{SourceFile, SourceLine};

use crate::{Bank, Location, Result, error, fail};
use labels::{Label, Rank};
use read::{Definition, Found};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};
use zedex_core::{Machine, text::number};

/// All that is known of a program's source.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    values: HashMap<String, Symbol>,
    /// The whole names, such as `main::count`, of the statics that have each short one.
    statics: HashMap<String, BTreeSet<String>>,
    labels: BTreeMap<Location, Label>,
    has_rom_names: bool,
    lines: lines::Lines,
    functions: BTreeMap<Location, Function>,
    variables: Vec<Variable>,
    structs: HashMap<Arc<str>, Vec<Member>>,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// A constant, or an address with its bank above it, can be outside 16 bits.
    pub number: i64,
    /// The memory that it is in, as an address.
    pub bank: Bank,
}

impl Symbol {
    /// It as an address, if it is one.
    pub fn location(self) -> Option<Location> {
        let (bank, address) = (self.bank, self.number as u16);
        let high = self.number >> 16;
        let is_address = high == 0 || bank.number().is_some_and(|it| i64::from(it) == high);
        is_address.then_some(Location { bank, address })
    }

    /// A number from a linker, which may have a bank above its low 16 bits.
    fn long(number: i64) -> Self {
        let bank = Location::from_long(number).map_or(Bank::Any, |it| it.bank);
        Self { number, bank }
    }
}

impl From<i64> for Symbol {
    fn from(number: i64) -> Self {
        let bank = Bank::Any;
        Self { number, bank }
    }
}

impl From<Location> for Symbol {
    fn from(Location { bank, address }: Location) -> Self {
        let number = address.into();
        Self { number, bank }
    }
}

impl Symbols {
    /// The names of the ROM's routines and variables, if the machine has Sinclair's ROM or its like.
    pub fn for_machine(machine: &Machine) -> Self {
        Self {
            has_rom_names: rom::is_known(machine.rom()),
            ..Self::default()
        }
    }

    /// Adds all that a file tells, or says what is wrong with it. `bank` is for addresses from 0xC000
    /// to which the file gives none.
    pub fn read(&mut self, text: &str, bank: Option<u8>) -> Result<()> {
        let Found {
            definitions,
            lines,
            functions,
            variables,
            structs,
        } = read::any(text, bank)?;
        self.add(&definitions);
        lines.into_iter().for_each(|line| self.lines.add(line));
        for function in functions {
            // sdcc's .noi has the functions of its .cdb, without their variables.
            if function.module.is_some() || !self.functions.contains_key(&function.start) {
                self.functions.insert(function.start, function);
            }
        }
        let key = |it: &Variable| (it.name.clone(), it.module.clone());
        let replaced = BTreeSet::from_iter(variables.iter().map(key));
        self.variables.retain(|it| !replaced.contains(&key(it)));
        self.variables.extend(variables);
        self.structs.extend(structs);
        Ok(())
    }

    /// Adds labels.
    pub fn define(&mut self, labels: impl IntoIterator<Item = (String, Symbol)>) {
        let label = |(name, symbol)| Definition::new(name, symbol, Some(Rank::Routine));
        let mut definitions = Vec::from_iter(labels.into_iter().map(label));
        read::find_locals(&mut definitions);
        self.add(&definitions);
    }

    fn add(&mut self, definitions: &[Definition]) {
        for definition in definitions {
            let name = &definition.name;
            if let Some(old) = self.values.insert(name.clone(), definition.symbol) {
                self.remove_label(name, old);
            }
            if let Some((_, short)) = name.rsplit_once("::") {
                let whole_names = self.statics.entry(short.into()).or_default();
                whole_names.insert(name.clone());
            }
        }
        for definition in definitions {
            let short = definition.name.rsplit("::").next().unwrap_or_default();
            let name = match self.value(short) == Some(definition.symbol) {
                true => short,
                false => &definition.name,
            };
            if let (Some(rank), Some(location)) = (definition.rank, definition.symbol.location()) {
                self.add_label(name, location, rank);
            }
        }
    }

    /// C's names can be given without the underscore that its compilers add, and a static's without
    /// its file or function if it is the only one.
    pub fn value(&self, name: &str) -> Option<Symbol> {
        let only_static = || {
            let whole_names = self.statics.get(name).filter(|it| it.len() == 1)?;
            self.values.get(whole_names.first()?)
        };
        let own = (self.values.get(name))
            .or_else(|| self.values.get(&format!("_{name}")))
            .or_else(only_static);
        let in_rom = || rom::location(name).filter(|_| self.has_rom_names);
        own.copied().or_else(|| Some(in_rom()?.into()))
    }

    /// The value of a symbol, a number or a line such as `main.c:12`, or of a sum such as `table+9`.
    pub fn evaluate(&self, text: &str) -> Result<Symbol> {
        let plain = |text: &str| self.value(text).or_else(|| Some(number(text)?.into()));
        if let Some(symbol) = plain(text.trim()) {
            return Ok(symbol);
        }
        if let Some((file, Ok(line))) = text.rsplit_once(':').map(|(a, b)| (a, b.parse())) {
            return self.first_of_line(file, line).map(Symbol::from);
        }
        if text.is_empty() || text.ends_with(['+', '-']) {
            return fail(self.unknown(text));
        }
        let (mut sum, mut sign) = (Symbol::from(0), 1);
        for piece in text.split_inclusive(['+', '-']) {
            let name = piece.strip_suffix(['+', '-']).unwrap_or(piece).trim();
            let term = plain(name).ok_or_else(|| error(self.unknown(name)))?;
            sum.number = sum.number.saturating_add(term.number.saturating_mul(sign));
            // The distance between two labels is in no bank.
            sum.bank = match term.bank {
                Bank::Any => sum.bank,
                _ if sign < 0 => Bank::Any,
                bank => bank,
            };
            sign = if piece.ends_with('-') { -1 } else { 1 };
        }
        Ok(sum)
    }

    /// The message for a name that has no value.
    pub(crate) fn unknown(&self, name: &str) -> String {
        if let Some(whole_names) = self.statics.get(name) {
            let names = Vec::from_iter(whole_names.iter().map(String::as_str)).join(" or ");
            return format!("there are several statics named \"{name}\"; say {names}");
        }
        let likeness = |known: &str| strsim::jaro(&known.to_lowercase(), &name.to_lowercase());
        let known = self.values.keys().chain(self.statics.keys());
        let likely = known.map(|known| (likeness(known), known));
        match likely.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1))) {
            None => format!("unknown symbol \"{name}\": this machine has no symbols"),
            Some((0.85.., known)) => format!("unknown symbol \"{name}\"; is it \"{known}\"?"),
            Some(_) => format!("unknown symbol \"{name}\""),
        }
    }

    /// The program's own names and their numbers, with the short names of statics that have one.
    pub fn all(&self) -> impl Iterator<Item = (&str, i64)> {
        let names = self.values.keys().chain(self.statics.keys());
        names.filter_map(|name| Some((&**name, self.value(name)?.number)))
    }
}

/// The last entry at or before `location`, in its own bank or in none.
fn last_before<T>(
    map: &BTreeMap<Location, T>,
    location: Location,
    reach: u16,
    is_wanted: impl Fn(&T) -> bool,
) -> Option<(Location, &T)> {
    let in_bank = |bank| {
        let [from, to] = [location.address.saturating_sub(reach), location.address]
            .map(|address| Location { bank, address });
        map.range(from..=to).rfind(|(_, it)| is_wanted(it))
    };
    let found = [Bank::Any, location.bank].into_iter().filter_map(in_bank);
    let (&start, entry) = found.max_by_key(|(start, _)| start.address)?;
    Some((start, entry))
}
