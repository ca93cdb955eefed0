//! Lists of names and numbers that do not say which are labels: sjasmplus's `--sym`, pasmo's, z88dk's
//! `.def`, and sdcc's `.noi` and `.map`.

use super::{Definition, Found, each_line, find_locals, parse_number, sdcc};
use crate::{
    Result,
    location::FIRST_RAM,
    symbols::{Symbol, labels::Rank},
};
use std::collections::HashSet;

/// What sdcc's linker adds: the bounds and sizes of areas.
const AREA_PREFIXES: [&str; 3] = ["s__", "l__", ".__."];

pub fn read(text: &str) -> Result<Found> {
    let mut equates = Vec::new();
    each_line(text, |line| equate(line).map(|it| equates.extend(it)))?;
    let (marks, equates): (Vec<_>, Vec<_>) =
        equates.into_iter().partition(|it| sdcc::is_mark(it.0));

    let to_definition = |&(name, number): &(&str, i64)| {
        let is_area = AREA_PREFIXES.iter().any(|it| name.starts_with(it));
        Definition::new(
            name,
            Symbol::long(number),
            (!is_area).then_some(Rank::Routine),
        )
    };
    let mut definitions = Vec::from_iter(equates.iter().map(to_definition));
    doubt_constants(&mut definitions);
    find_locals(&mut definitions);
    let mut found = sdcc::read_marks(&marks);
    definitions.append(&mut found.definitions);
    Ok(Found {
        definitions,
        ..found
    })
}

/// `None` for a line that defines nothing, of which a linker's map has many.
fn equate(line: &str) -> std::result::Result<Option<(&str, i64)>, String> {
    let code = line.split(';').next().unwrap_or_default();
    let words: Vec<_> = code.split_whitespace().collect();
    let is = |word: &str, keyword| word.eq_ignore_ascii_case(keyword);
    let is_name = |word: &str| word.starts_with(|c: char| c.is_alphabetic() || "_.@".contains(c));
    let (name, value) = match words[..] {
        // sdcc's .noi
        [keyword, name, value] if is(keyword, "DEF") && !is(name, "EQU") && name != "=" => {
            (name, value)
        }
        // sjasmplus and pasmo, then z88dk
        [name, keyword, value] if is(keyword, "EQU") || keyword == "=" => (name, value),
        [keyword, name, "=", value] if is(keyword, "DEFC") => (name, value),
        // sdcc's .map
        [value, name] | [value, name, _] if value.len() == 8 && is_name(name) => {
            return Ok(i64::from_str_radix(value, 16).ok().map(|it| (name, it)));
        }
        ["DEF", name] | [name, "EQU"] => return Err(format!("{name} has no value")),
        _ => return Ok(None),
    };
    // pasmo numbers its local labels.
    let is_numbered = name.starts_with(|c: char| c.is_ascii_digit());
    let value = parse_number(value)?;
    Ok((!is_numbered).then_some((name.trim_end_matches(':'), value)))
}

/// A program in RAM has no labels below it. And where most labels have small letters, a name in
/// capitals is a constant, unless it has local labels of its own.
fn doubt_constants(definitions: &mut [Definition]) {
    let is_in_ram = |it: &Definition| it.symbol.number >= FIRST_RAM.into();
    let is_in_capitals = |it: &Definition| {
        let own_name = it.name.rsplit('.').next().unwrap_or_default();
        !own_name.contains(char::is_lowercase)
    };
    let in_ram = definitions
        .iter()
        .filter(|it| it.rank.is_some() && is_in_ram(it));
    let (capitals, others): (Vec<_>, Vec<_>) = in_ram.partition(|it| is_in_capitals(it));
    let (has_ram, has_convention) = (
        !capitals.is_empty() || !others.is_empty(),
        !others.is_empty() && 2 * others.len() >= capitals.len(),
    );
    let outer_names = definitions.iter().filter_map(|it| it.name.rsplit_once('.'));
    let outer_names: HashSet<_> = outer_names.map(|(outer, _)| outer.to_owned()).collect();
    for definition in definitions {
        let is_constant = match is_in_ram(definition) {
            true => {
                has_convention
                    && is_in_capitals(definition)
                    && !outer_names.contains(&definition.name)
            }
            false => has_ram,
        };
        if is_constant {
            definition.rank = definition.rank.min(Some(Rank::Doubtful));
        }
    }
}
