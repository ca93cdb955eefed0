//! Names for addresses, from the files that assemblers and linkers write.

use std::collections::{BTreeMap, HashMap};
use zedex_tools::cli::number;

/// An address further than this past a label is not taken to belong to it.
const MAX_OFFSET: u16 = 0x400;
/// What the linkers of sdcc and z88dk add: the bounds and sizes of sections.
const SECTION_PREFIXES: [&str; 3] = ["s__", "l__", ".__."];

#[derive(Clone, Debug, Default)]
pub struct Symbols {
    /// A constant or a banked address can be outside 16 bits.
    values: HashMap<String, i64>,
    labels: BTreeMap<u16, String>,
}

struct Definition<'a> {
    name: &'a str,
    value: i64,
    is_constant: bool,
}

impl Symbols {
    /// Adds the definitions in a file, or says what is wrong with it.
    pub fn read(&mut self, text: &str) -> Result<(), String> {
        let mut has_any = false;
        for (number, line) in (1..).zip(text.lines()) {
            let definition = definition(line).map_err(|cause| format!("line {number}: {cause}"))?;
            if let Some(definition) = definition {
                self.add(&definition);
                has_any = true;
            }
        }
        has_any.then_some(()).ok_or_else(|| {
            "there are no symbols here in the forms of sdcc, sjasmplus, pasmo or z88dk".into()
        })
    }

    pub fn define(&mut self, name: &str, value: i64) {
        self.add(&Definition {
            name,
            value,
            is_constant: false,
        });
    }

    fn add(&mut self, definition: &Definition) {
        let &Definition { name, value, .. } = definition;
        if let Some(old) = self.values.insert(name.to_owned(), value)
            && self.label_at(old as u16) == Some(name)
        {
            self.labels.remove(&(old as u16));
        }
        let is_section = SECTION_PREFIXES.iter().any(|it| name.starts_with(it));
        if let Ok(address) = u16::try_from(value)
            && !definition.is_constant
            && !is_section
            && self.label_at(address).is_none_or(is_local)
        {
            self.labels.insert(address, name.to_owned());
        }
    }

    /// C's names can be given without the underscore that its compilers add.
    pub fn value(&self, name: &str) -> Option<i64> {
        let value = self.values.get(name);
        (value.or_else(|| self.values.get(&format!("_{name}")))).copied()
    }

    /// The value of a symbol or a number, or of a sum of those such as `table+9`.
    pub fn evaluate(&self, text: &str) -> Result<i64, String> {
        if let Some(value) = self.value(text).or_else(|| number(text.trim())) {
            return Ok(value);
        }
        let term = |term: &str| {
            let term = term.trim();
            (self.value(term).or_else(|| number(term))).ok_or_else(|| self.unknown(term))
        };
        let (mut sum, mut sign) = (0_i64, 1);
        for piece in text.split_inclusive(['+', '-']) {
            let value = term(piece.strip_suffix(['+', '-']).unwrap_or(piece))?;
            sum = sum.saturating_add(value.saturating_mul(sign));
            sign = if piece.ends_with('-') { -1 } else { 1 };
        }
        if text.is_empty() || text.ends_with(['+', '-']) {
            return Err(self.unknown(text));
        }
        Ok(sum)
    }

    fn unknown(&self, name: &str) -> String {
        let likeness = |known: &str| strsim::jaro(&known.to_lowercase(), &name.to_lowercase());
        let likely = self.values.keys().map(|known| (likeness(known), known));
        let best = likely.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1)));
        match best {
            None => format!("unknown symbol \"{name}\": this machine has no symbols"),
            Some((0.85.., known)) => format!("unknown symbol \"{name}\"; is it \"{known}\"?"),
            Some(_) => format!("unknown symbol \"{name}\""),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = (&str, i64)> {
        self.values.iter().map(|(name, &value)| (&**name, value))
    }

    pub fn label_at(&self, address: u16) -> Option<&str> {
        self.labels.get(&address).map(String::as_str)
    }

    /// The last label at or before `address`, if that is near.
    fn label_before(&self, address: u16) -> Option<(u16, &str)> {
        let near = address.saturating_sub(MAX_OFFSET)..=address;
        let (&start, name) = self.labels.range(near).next_back()?;
        Some((start, name))
    }

    /// The same for the labels that are not inside a routine.
    pub fn routine_before(&self, address: u16) -> Option<u16> {
        let mut near = self
            .labels
            .range(address.saturating_sub(MAX_OFFSET)..=address);
        near.rfind(|(_, name)| !is_local(name)).map(|it| *it.0)
    }

    /// `name` or `name+3`, if there is a label near.
    pub fn near(&self, address: u16) -> Option<String> {
        Some(match self.label_before(address)? {
            (start, name) if start == address => name.to_owned(),
            (start, name) => format!("{name}+{}", address - start),
        })
    }

    /// `name`, `name+3` or `0x8003`, any of which [`evaluate`](Self::evaluate) turns back.
    pub fn name(&self, address: u16) -> String {
        (self.near(address)).unwrap_or_else(|| format!("0x{address:04X}"))
    }

    /// For a message: `0x8003 (name+3)`.
    pub fn describe(&self, address: u16) -> String {
        let name = self.near(address).map(|name| format!(" ({name})"));
        format!("0x{address:04X}{}", name.unwrap_or_default())
    }
}

/// sjasmplus writes a label inside a routine as `routine.label`.
fn is_local(name: &str) -> bool {
    name.contains('.')
}

/// `None` for a line that defines nothing, of which a linker's map has many.
fn definition(line: &str) -> Result<Option<Definition<'_>>, String> {
    let (code, comment) = line.split_once(';').unwrap_or((line, ""));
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
            let value = i64::from_str_radix(value, 16).ok();
            return Ok(value.map(|value| Definition {
                name,
                value,
                is_constant: false,
            }));
        }
        ["DEF", name] | [name, "EQU"] => return Err(format!("{name} has no value")),
        _ => return Ok(None),
    };
    Ok(Some(Definition {
        name: name.trim_end_matches(':'),
        value: number(value).ok_or_else(|| format!("\"{value}\" is not a number"))?,
        is_constant: comment.trim_start().starts_with("const"),
    }))
}
