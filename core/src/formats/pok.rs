//! POK files: named cheats ("trainers"), each a list of bytes to poke.
//!
//! ```
//! use zedex_core::pok::Pokes;
//!
//! let pokes = Pokes::parse(b"NInfinite lives\nZ  8 35136   0  53\nY\n")?;
//! let trainer = pokes.trainers().next().unwrap();
//! assert_eq!(trainer.to_string(), "Infinite lives");
//! assert_eq!(trainer.pokes().next().unwrap().address, 35136);
//! # Ok::<(), zedex_core::pok::PokError>(())
//! ```

use core::{
    fmt::{self, Write},
    iter,
};

use crate::Machine;

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();
const UTF_16_MARKS: [[u8; 2]; 2] = [[0xFF, 0xFE], [0xFE, 0xFF]];
/// DOS editors end a text with this.
const END_OF_TEXT: u8 = 0x1A;
/// Set in a bank's number when the poke goes wherever its address points.
pub(crate) const ANY_BANK: u8 = 8;
const ASK_FOR_VALUE: u16 = 256;

/// What is wrong with a POK file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct PokError {
    /// The line, counted from 1.
    pub line: usize,
    /// The fault.
    pub cause: &'static str,
}

/// A POK file that has been checked and holds at least one poke.
#[derive(Clone, Copy, Debug)]
pub struct Pokes<'a> {
    lines: Lines<'a>,
}

impl<'a> Pokes<'a> {
    /// Checks the whole of a file.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, PokError> {
        let start = Lines {
            rest: bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes),
            number: 0,
        };
        let mut lines = start;
        let fault = |lines: Lines, cause| PokError {
            line: lines.number.max(1),
            cause,
        };
        if UTF_16_MARKS.iter().any(|mark| bytes.starts_with(mark)) {
            return Err(fault(lines, "this is UTF-16; save the file as UTF-8"));
        }
        let (mut has_name, mut has_poke, mut promises_more) = (false, false, false);
        while let Some(line) = lines.next() {
            promises_more = false;
            match line.map_err(|cause| fault(lines, cause))? {
                Line::Name(_) => has_name = true,
                Line::Poke { .. } if !has_name => {
                    return Err(fault(lines, "a poke comes before any N line has named it"));
                }
                Line::Poke { is_last, .. } => (has_poke, promises_more) = (true, !is_last),
                Line::End => break,
            }
        }
        if promises_more {
            Err(fault(lines, "the file ends in the middle of a cheat"))
        } else if has_poke {
            Ok(Self { lines: start })
        } else {
            Err(fault(lines, "the file ends without a poke"))
        }
    }

    /// The cheats, in the order of the file.
    pub fn trainers(&self) -> impl Iterator<Item = Trainer<'a>> + use<'a> {
        let mut lines = self.lines;
        iter::from_fn(move || {
            loop {
                match lines.next()?.ok()? {
                    Line::Name(name) => return Some(Trainer { name, lines }),
                    Line::Poke { .. } => {}
                    Line::End => return None,
                }
            }
        })
        .fuse()
    }
}

/// One cheat. It displays as its name, with any control code replaced.
#[derive(Clone, Copy, Debug)]
pub struct Trainer<'a> {
    name: &'a [u8],
    lines: Lines<'a>,
}

impl<'a> Trainer<'a> {
    /// The pokes, in order. A name that is only a heading has none.
    pub fn pokes(&self) -> impl Iterator<Item = Poke> + use<'a> {
        self.lines
            .map_while(|line| match line {
                Ok(Line::Poke { poke, .. }) => Some(poke),
                _ => None,
            })
            .fuse()
    }

    /// Whether the player has to supply a number, such as how many lives.
    pub fn asks_for_value(&self) -> bool {
        self.pokes().any(|poke| poke.value.is_none())
    }

    /// Whether memory holds the bytes that the cheat replaces.
    /// `None` if the file gives no [original](Poke::original) byte.
    pub fn fits(&self, machine: &Machine) -> Option<bool> {
        let known = self.pokes().filter(|poke| poke.original != 0);
        known
            .map(|poke| poke.read(machine) == poke.original)
            .reduce(|all, this| all && this)
    }

    /// Makes the pokes, with `chosen` wherever the file [asks for a value](Self::asks_for_value).
    pub fn apply(&self, machine: &mut Machine, chosen: u8) {
        for poke in self.pokes() {
            poke.write(machine, poke.value.unwrap_or(chosen));
        }
    }
}

impl fmt::Display for Trainer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name
            .utf8_chunks()
            .flat_map(|chunk| {
                let unreadable = chunk.invalid().iter().map(|_| char::REPLACEMENT_CHARACTER);
                chunk.valid().chars().chain(unreadable)
            })
            .try_for_each(|c| f.write_char(if c.is_control() { ' ' } else { c }))
    }
}

/// One byte to change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Poke {
    /// The 128K RAM bank in which the low 14 bits of the address lie. With none, or on a model
    /// without paging, the address is as the CPU sees it.
    pub bank: Option<u8>,
    /// The address.
    pub address: u16,
    /// The new byte, or none if the player chooses it.
    pub value: Option<u8>,
    /// The byte that was there before. Many files have 0 for unknown.
    pub original: u8,
}

impl Poke {
    /// One that is from no file, and so has no original.
    pub const fn new(bank: Option<u8>, address: u16, value: u8) -> Self {
        Self {
            bank,
            address,
            value: Some(value),
            original: 0,
        }
    }

    /// The byte that is in this poke's place now.
    pub fn read(&self, machine: &Machine) -> u8 {
        match self.bank_in(machine).and_then(|bank| machine.ram(bank)) {
            Some(ram) => ram[usize::from(self.address) % ram.len()],
            None => machine.peek(self.address),
        }
    }

    /// Puts `value` in this poke's place.
    pub fn write(&self, machine: &mut Machine, value: u8) {
        match self.bank_in(machine).and_then(|bank| machine.ram_mut(bank)) {
            Some(ram) => ram[usize::from(self.address) % ram.len()] = value,
            None => machine.poke(self.address, value),
        }
    }

    fn bank_in(&self, machine: &Machine) -> Option<u8> {
        self.bank.filter(|_| machine.model().spec().has_paging)
    }
}

enum Line<'a> {
    Name(&'a [u8]),
    Poke { poke: Poke, is_last: bool },
    End,
}

/// The lines that are not blank.
#[derive(Clone, Copy, Debug)]
struct Lines<'a> {
    rest: &'a [u8],
    number: usize,
}

impl<'a> Iterator for Lines<'a> {
    type Item = Result<Line<'a>, &'static str>;

    fn next(&mut self) -> Option<Self::Item> {
        while !matches!(self.rest, [] | [END_OF_TEXT, ..]) {
            let ends_line = |byte: &u8| matches!(*byte, b'\r' | b'\n' | END_OF_TEXT);
            let len = self.rest.iter().position(ends_line);
            let (line, after) = self.rest.split_at(len.unwrap_or(self.rest.len()));
            self.rest = match after {
                [b'\r', b'\n', rest @ ..] | [b'\r' | b'\n', rest @ ..] | rest => rest,
            };
            self.number += 1;
            if let [letter, text @ ..] = line.trim_ascii() {
                return Some(parse_line(*letter, text));
            }
        }
        None
    }
}

fn parse_line(letter: u8, text: &[u8]) -> Result<Line<'_>, &'static str> {
    match letter.to_ascii_uppercase() {
        b'N' => Ok(Line::Name(text.trim_ascii())),
        letter @ (b'M' | b'Z') => Ok(Line::Poke {
            poke: parse_poke(text)?,
            is_last: letter == b'Z',
        }),
        b'Y' if text.is_empty() => Ok(Line::End),
        _ => Err("a line must be N and a name, M or Z and a poke, or a lone Y"),
    }
}

fn parse_poke(text: &[u8]) -> Result<Poke, &'static str> {
    let mut words = text
        .split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty());
    let mut number = |most: u16, complaint| {
        let word = words
            .next()
            .ok_or("a poke needs four numbers: bank, address, value and original value")?;
        let number = str::from_utf8(word).ok().and_then(|word| word.parse().ok());
        number.filter(|number| *number <= most).ok_or(complaint)
    };
    let bank = number(15, "the bank must be 0 to 7, or 8 for none")? as u8;
    let address = number(u16::MAX, "the address must be 0 to 65535")?;
    let value = number(ASK_FOR_VALUE, "the value must be 0 to 255, or 256 to ask")?;
    let original = number(ASK_FOR_VALUE, "the original value must be 0 to 255")?;
    if words.next().is_some() {
        return Err("there is more than a poke's four numbers");
    }
    Ok(Poke {
        bank: (bank & ANY_BANK == 0).then_some(bank),
        address,
        value: value.try_into().ok(),
        original: original.try_into().unwrap_or(0),
    })
}
