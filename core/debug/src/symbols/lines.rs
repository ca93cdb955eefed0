//! Which line of source each instruction came from.

use super::{Symbols, last_before, read::FoundLine};
use crate::{Location, Result, error};
use std::collections::{BTreeMap, BTreeSet};

const ASSEMBLER_EXTENSIONS: [&str; 4] = ["s", "asm", "z80", "a80"];
/// A line with no code stands for the next that has some, if that is this near.
const MAX_LINES_SKIPPED: u32 = 100;

/// A file of source, as a tool names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// sdcc leaves out the folders, has `_` for odd characters, and gives an assembler's file no extension.
    pub name: String,
    pub(super) is_c: bool,
}

impl SourceFile {
    /// How many of the last parts of `path` agree with its name. With 0 it is another file.
    pub fn likeness(&self, path: &str) -> usize {
        let parts = |path: &str| {
            let plain = |c: char| match c.is_ascii_alphanumeric() || c == '.' {
                true => c.to_ascii_lowercase(),
                false => '_',
            };
            let parts = path.rsplit(['/', '\\']);
            Vec::from_iter(parts.map(|part| String::from_iter(part.chars().map(plain))))
        };
        let (own, other) = (parts(&self.name), parts(path));
        let is_module = |(stem, extension)| {
            own[0] == stem && !self.is_c && ASSEMBLER_EXTENSIONS.contains(&extension)
        };
        let agreed = own.iter().zip(&other).take_while(|(a, b)| a == b).count();
        let has_extension = own[0].contains('.');
        match other[0].rsplit_once('.').is_some_and(is_module) {
            true => 1,
            false if has_extension => agreed,
            false => 0,
        }
    }
}

/// A line of one of [the files](Symbols::files).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceLine {
    /// The index of its file.
    pub file: usize,
    /// From 1.
    pub number: u32,
}

#[derive(Clone, Copy, Debug)]
struct Start {
    line: SourceLine,
    /// The number of its block of C.
    block: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lines {
    files: Vec<SourceFile>,
    starts: BTreeMap<Location, Start>,
    code: BTreeMap<SourceLine, BTreeSet<Location>>,
}

impl Lines {
    pub fn add(&mut self, found: FoundLine) {
        let known = self.files.iter().rposition(|it| *it == found.file);
        let file = known.unwrap_or_else(|| {
            self.files.push(found.file);
            self.files.len() - 1
        });
        let (number, block) = (found.number, found.block);
        let line = SourceLine { file, number };
        self.code.entry(line).or_default().insert(found.location);
        // Of the lines at one address, all but the last have no code.
        let start = self.starts.entry(found.location);
        let start = start.or_insert(Start { line, block });
        if start.line < line {
            *start = Start { line, block };
        }
    }
}

impl Symbols {
    /// The files that have lines.
    pub fn files(&self) -> &[SourceFile] {
        &self.lines.files
    }

    /// Each line that has code, and where the parts of that begin.
    pub fn lines(&self) -> impl Iterator<Item = (SourceLine, &BTreeSet<Location>)> {
        self.lines.code.iter().map(|(line, code)| (*line, code))
    }

    /// A line of C goes on to the next, and one of assembler is a single instruction.
    fn start_before(&self, location: Location) -> Option<(Location, &Start)> {
        let function = self.function_at(location);
        let reach = function.map_or(0, |it| location.address - it.start.address);
        last_before(&self.lines.starts, location, reach, |_| true)
    }

    /// The line of the instruction at `location`.
    pub fn line_at(&self, location: Location) -> Option<SourceLine> {
        Some(self.start_before(location)?.1.line)
    }

    pub(crate) fn block_at(&self, location: Location) -> Option<u32> {
        Some(self.start_before(location)?.1.block)
    }

    /// The line that begins at `location`. A function's entry code belongs to none.
    pub(crate) fn line_starting_at(&self, location: Location) -> Option<SourceLine> {
        let (_, start) = last_before(&self.lines.starts, location, 0, |_| true)?;
        let function = self.function_at(location);
        (function.is_none_or(|it| location.address >= it.body)).then_some(start.line)
    }

    /// The files that `path` could be.
    pub fn files_like(&self, path: &str) -> Vec<usize> {
        let scores = Vec::from_iter(self.files().iter().map(|file| file.likeness(path)));
        let best = scores.iter().max().filter(|best| **best > 0);
        Vec::from_iter((0..scores.len()).filter(|&index| Some(&scores[index]) == best))
    }

    /// Where a breakpoint on `line` goes, and the line that this comes to. It is in each function
    /// that has the line, at the first part of it, and after the function's entry code.
    pub fn code_of_line(&self, line: SourceLine) -> Option<(SourceLine, Vec<Location>)> {
        let number = line.number.saturating_add(MAX_LINES_SKIPPED);
        let mut lines = self.lines.code.range(line..=SourceLine { number, ..line });
        let ((&(mut line), starts), mut locations) = (lines.next()?, Vec::new());
        let mut last_function = None;
        for &start in starts {
            let Some(function) = self.function_at(start) else {
                // A macro's instructions all have the line that uses it.
                let earlier = self.lines.starts.range(..start).next_back();
                let goes_on =
                    |(at, it): (&Location, &Start)| at.bank == start.bank && it.line == line;
                locations.extend((!earlier.is_some_and(goes_on)).then_some(start));
                continue;
            };
            if last_function.replace(function.start) == Some(function.start) {
                continue;
            }
            let location = start.at(start.address.max(function.body));
            if location != start {
                line = self
                    .line_at(location)
                    .filter(|it| it.file == line.file)
                    .unwrap_or(line);
            }
            locations.push(location);
        }
        Some((line, locations))
    }

    pub(super) fn first_of_line(&self, path: &str, number: u32) -> Result<Location> {
        let file = self.files_like(path).first().copied();
        let file = file.ok_or_else(|| error(format!("the symbols have no lines of \"{path}\"")))?;
        let code = self.code_of_line(SourceLine { file, number });
        let first = code.and_then(|(_, locations)| locations.first().copied());
        first.ok_or_else(|| error(format!("{path} has no code at line {number}")))
    }
}
