//! SkoolKit's disassemblies. A `.skool` has `@label=NAME` before an instruction such as `c32768 RET`,
//! and a `.ctl` has `@ 32768 label=NAME` and `c 32768 Title`.

use super::{Definition, Found};
use crate::{Location, symbols::labels::Rank};
use std::collections::BTreeMap;

/// The letters that begin an entry: of code, or of some kind of data.
const ENTRY_KINDS: &str = "bcgstuw";

pub fn is_it(text: &str) -> bool {
    let is_entry = |line: &str| matches!(parse(line), Line::Entry(..) | Line::LabelAt(..));
    let is_equate = |line: &str| {
        let second = line.split_whitespace().nth(1).unwrap_or_default();
        second == "=" || second.eq_ignore_ascii_case("EQU")
    };
    text.lines().any(|line| is_entry(line) && !is_equate(line))
}

enum Line<'a> {
    /// With its address as it is written.
    Entry(u16, &'a str),
    Instruction(u16),
    Label(&'a str),
    LabelAt(u16, &'a str),
    Constant(&'a str, u16),
    Other,
}

fn address(text: &str) -> Option<u16> {
    match text.strip_prefix('$') {
        Some(hex) => u16::from_str_radix(hex, 16).ok(),
        None => text.parse().ok(),
    }
}

fn parse(line: &str) -> Line<'_> {
    let Some((kind, rest)) = line.split_at_checked(1) else {
        return Line::Other;
    };
    let mut words = rest.split_whitespace();
    let first = words.next().unwrap_or_default();
    let directive = if address(first).is_some() {
        words.next()
    } else {
        Some(first)
    };
    // A skool file's addresses have five characters, and touch the character before them.
    let is_instruction = first.len() == 5 && rest.starts_with(first);
    match (
        kind,
        address(first),
        directive.and_then(|it| it.split_once('=')),
    ) {
        ("@", Some(address), Some(("label", name))) => Line::LabelAt(address, name),
        ("@", None, Some(("label", name))) => Line::Label(name),
        ("@", _, Some(("equ", equate))) => {
            let constant = equate
                .split_once('=')
                .and_then(|it| Some((it.0, address(it.1)?)));
            constant.map_or(Line::Other, |(name, value)| Line::Constant(name, value))
        }
        (" " | "*" | "i", Some(address), _) if is_instruction => Line::Instruction(address),
        (_, Some(address), _)
            if ENTRY_KINDS.contains(kind) && (is_instruction || rest.starts_with(' ')) =>
        {
            Line::Entry(address, first)
        }
        _ => Line::Other,
    }
}

pub fn read(text: &str) -> Found {
    let (mut entries, mut labels) = (BTreeMap::new(), BTreeMap::new());
    let (mut definitions, mut waiting) = (Vec::new(), None);
    for line in text.lines().map(parse) {
        match line {
            Line::Entry(address, _) | Line::Instruction(address) => {
                labels.extend(waiting.take().map(|name| (address, name)));
                if let Line::Entry(_, written) = line {
                    entries.insert(address, written);
                }
            }
            Line::Label(name) => waiting = Some(name),
            Line::LabelAt(address, name) => _ = labels.insert(address, name),
            Line::Constant(name, value) => {
                let symbol = Location::from(value);
                definitions.push(Definition::new(name, symbol, Some(Rank::Doubtful)));
            }
            Line::Other => {}
        }
    }
    let has_entries = !entries.is_empty();
    // A star marks an entry point, and alone asks for no name.
    let labels = labels
        .into_iter()
        .map(|(at, name)| (at, name.trim_start_matches('*')));
    for (address, name) in labels.filter(|it| !it.1.is_empty()) {
        let is_entry = entries.remove(&address).is_some() || !has_entries;
        let rank = if is_entry { Rank::Routine } else { Rank::Local };
        definitions.push(Definition::new(name, Location::from(address), Some(rank)));
    }
    // These are the names that SkoolKit itself makes up.
    for (address, written) in entries {
        let name = format!("L{}", written.trim_start_matches('$'));
        definitions.push(Definition::new(
            name,
            Location::from(address),
            Some(Rank::Routine),
        ));
    }
    Found {
        definitions,
        ..Found::default()
    }
}
