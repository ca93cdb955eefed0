//! z88dk's map: `name = $value ; addr or const, scope, def, module, section, file:line`.
//!
//! With `-debug` it also has a symbol for each line, and the records of a `.cdb` as the names of others.

use super::{Definition, Found, FoundLine, cdb, each_line, parse_number};
use crate::{
    Location, Result,
    symbols::{Function, Symbol, labels::Rank},
};
use std::collections::{BTreeSet, HashMap};

pub fn is_it(text: &str) -> bool {
    (text.lines()).any(|line| line.contains("; addr,") || line.contains("; const,"))
}

struct Record<'a> {
    name: &'a str,
    symbol: Symbol,
    is_address: bool,
    is_public: bool,
    module: &'a str,
    section: &'a str,
    source: &'a str,
}

impl<'a> Record<'a> {
    fn parse(line: &'a str) -> std::result::Result<Option<Self>, String> {
        let (equate, comment) = line.split_once(';').unwrap_or((line, "addr"));
        let Some((name, value)) = equate.split_once('=') else {
            return Ok(None);
        };
        let fields = Vec::from_iter(comment.splitn(6, ',').map(str::trim));
        let field = |index: usize| fields.get(index).copied().unwrap_or_default();
        let (number, is_address) = (parse_number(value.trim())?, field(0) != "const");
        let mut symbol = if is_address {
            Symbol::long(number)
        } else {
            number.into()
        };
        let bank = field(4)
            .strip_prefix("BANK_")
            .and_then(|it| it.parse().ok());
        if let (Some(_), Ok(address), true) = (bank, u16::try_from(number), is_address) {
            symbol = Location::banked(bank, address).into();
        }
        Ok(Some(Self {
            name: name.trim(),
            symbol,
            is_address,
            is_public: field(1) != "local",
            module: field(3),
            section: field(4),
            source: field(5),
        }))
    }

    fn is_of_c(&self) -> bool {
        self.module.ends_with("_c")
    }

    /// The source is `file:line`, or in a function `file::function::level::block:line`.
    fn line(&self, is_c: bool) -> Option<FoundLine> {
        let (place, number) = self.source.rsplit_once(':')?;
        let file = place.split("::").next()?;
        // The lines outside functions are in no section, and have no code.
        let has_code = !is_c || !self.section.is_empty();
        let location = self.symbol.location().filter(|_| has_code)?;
        Some(FoundLine::new(file, is_c, number.parse().ok()?, location))
    }

    fn definition(&self) -> Definition {
        // A compiler's own labels have no underscore before them.
        let rank = match self.is_of_c() && !self.name.starts_with('_') {
            true => Rank::Local,
            false => Rank::Routine,
        };
        let name = match (self.name.strip_prefix('_'), self.module.strip_suffix("_c")) {
            (Some(name), Some(module)) if !self.is_public => format!("{module}::{name}"),
            _ => self.name.into(),
        };
        Definition::new(name, self.symbol, self.is_address.then_some(rank))
    }
}

pub fn read(text: &str) -> Result<Found> {
    let mut all = Vec::new();
    each_line(text, |line| Record::parse(line).map(|it| all.extend(it)))?;
    let (mut found, mut symbols, mut cdb_text) = (Found::default(), Vec::new(), String::new());
    let mut uses = HashMap::<_, usize>::new();
    (all.iter()).for_each(|record| *uses.entry(record.name).or_default() += 1);
    for record in &all {
        if record.name.starts_with("__C_LINE_") {
            found.lines.extend(record.line(true));
        } else if record.name.starts_with("__ASM_LINE_") {
            found
                .lines
                .extend(record.line(false).filter(|_| !record.is_of_c()));
        } else if let Some(escaped) = record.name.strip_prefix("__CDBINFO__") {
            cdb_text.extend([&unescape(escaped), "\n"]);
        } else {
            let definition = record.definition();
            // A static also keeps its linker's name, if no other has that.
            if definition.name != record.name && uses[record.name] == 1 {
                (found.definitions).push(Definition::new(record.name, record.symbol, None));
            }
            found.definitions.push(definition);
            symbols.push(record);
        }
    }
    // Where names are shared, the public one has the last word.
    let public = symbols.iter().filter(|it| it.is_public);
    let public = public.map(|it| Definition::new(it.name, it.symbol, None));
    let shared: HashMap<_, _> = public.map(|it| (it.name, it.symbol)).collect();
    found.definitions.retain(|it| {
        shared
            .get(&it.name)
            .is_none_or(|public| *public == it.symbol)
    });

    found.functions = functions(&symbols, &found);
    let addresses = found.definitions.iter().map(|it| (&*it.name, it.symbol));
    let addresses: HashMap<_, _> = addresses.collect();
    let records = cdb::Records::parse(&cdb_text);
    let variables = records.outside_functions(|declared| {
        let name = match declared.module() {
            Some(module) => format!("{}::{}", module.trim_end_matches(".c"), declared.name),
            None => format!("_{}", declared.name),
        };
        addresses.get(&*name)?.location()
    });
    (found.variables, found.structs) = (variables, records.structs());
    Ok(found)
}

/// A label of C at which a line begins is a function, which goes on to the next label.
fn functions(symbols: &[&Record], found: &Found) -> Vec<Function> {
    let lines = found.lines.iter().filter(|line| line.file.is_c);
    let line_starts = BTreeSet::from_iter(lines.map(|line| line.location));
    let labels = found
        .definitions
        .iter()
        .filter(|it| it.rank == Some(Rank::Routine));
    let labels = BTreeSet::from_iter(labels.filter_map(|it| it.symbol.location()));
    let function = |record: &&Record| {
        let is_code = record.is_address
            && record.is_of_c()
            && !record.section.contains("data")
            && !record.section.contains("bss");
        let name = record.name.strip_prefix('_').filter(|_| is_code)?;
        let start = record
            .symbol
            .location()
            .filter(|it| line_starts.contains(it))?;
        let next = labels
            .range(start..)
            .nth(1)
            .filter(|it| it.bank == start.bank);
        let last_line = || {
            line_starts
                .range(start..)
                .take_while(|it| it.bank == start.bank)
                .last()
        };
        Some(Function {
            name: name.into(),
            start,
            body: start.address,
            last: next
                .map(|it| it.address - 1)
                .or_else(|| Some(last_line()?.address))?,
            module: record.module.strip_suffix("_c").map(String::from),
            locals: Vec::new(),
        })
    };
    symbols.iter().filter_map(function).collect()
}

/// Each `_` is followed by a character's code in two hexadecimal digits.
fn unescape(escaped: &str) -> String {
    let mut pieces = escaped.split('_');
    let mut text = String::from(pieces.next().unwrap_or_default());
    for (code, rest) in pieces.filter_map(|piece| piece.split_at_checked(2)) {
        text.extend(u8::from_str_radix(code, 16).map(char::from));
        text += rest;
    }
    text
}
