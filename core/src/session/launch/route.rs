//! Where on a tape to begin, and which entry of its menu to take.

use super::{Choice, TapeStart};
use crate::{
    Machine, Model,
    machine::autostart::{self, Files},
    tape::{Block, Choices, Content, Cursor, Tape},
    text::utf_8_or_latin_1,
};
use alloc::{format, string::String, vec::Vec};

/// A [`TapeStart`] that asks for what the tape or the disk does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The block is past the tape's end.
    #[error("the tape has no block {block}; its last is {last}")]
    NoSuchBlock {
        /// The one that was asked for.
        block: usize,
        /// The number of the tape's last block.
        last: usize,
    },
    /// An entry was asked for, and there is nothing to choose from.
    #[error("the tape has no select block to take an entry from")]
    NoSelectBlock,
    /// The select block has no entry of this number.
    #[error("the tape's select block has no entry {entry}; choose from 1 to {entries}")]
    NoSuchEntry {
        /// The one that was asked for.
        entry: usize,
        /// How many there are.
        entries: usize,
    },
    /// The disk has no BASIC program of this number.
    #[error("the disk has no BASIC program {entry}; it has {programs}")]
    NoSuchProgram {
        /// The one that was asked for.
        entry: usize,
        /// How many there are.
        programs: usize,
    },
    /// A disk was to be started, and the drive is empty.
    #[error("there is no disk in the drive")]
    NoDisk,
}

fn blocks(tape: &[u8]) -> impl Iterator<Item = Block<'_>> {
    Tape::unchecked(tape)
        .into_iter()
        .flat_map(|tape| tape.all_blocks())
}

/// The first select block from the starting block on.
fn menu(tape: &[u8], start: TapeStart) -> Option<(usize, Choices<'_>)> {
    let mut rest = blocks(tape).skip(start.block.unwrap_or(0));
    rest.find_map(|block| match block.content {
        Content::Select(entries) if entries.count() > 0 => Some((block.index, entries)),
        _ => None,
    })
}

pub fn check(tape: &[u8], start: TapeStart) -> Result<(), StartError> {
    if let Some(block) = start.block {
        let last = blocks(tape).count().saturating_sub(1);
        if block > last {
            return Err(StartError::NoSuchBlock { block, last });
        }
    }
    if let Some(entry) = start.select {
        let entries = menu(tape, start)
            .ok_or(StartError::NoSelectBlock)?
            .1
            .count();
        if !(1..=entries).contains(&entry) {
            return Err(StartError::NoSuchEntry { entry, entries });
        }
    }
    Ok(())
}

/// Whether `text` has this number in it, as "Game (128K)" has 128.
pub fn names_size(text: &[u8], size: &str) -> bool {
    (text.split(|byte| !byte.is_ascii_digit())).any(|number| number == size.as_bytes())
}

/// Whether `text` names a 128K and not a 48K as well.
pub fn names_only_128(text: &[u8]) -> bool {
    names_size(text, "128") && !names_size(text, "48")
}

/// The entry that is named for `model`, or else one that is named for no other, or else the first.
fn entry_for(entries: Choices<'_>, model: Model) -> usize {
    let size = match model.has_paging() {
        true => "128",
        false => model.name().trim_end_matches('k'),
    };
    let suits = |(_, text): &(i16, &[u8])| match (names_size(text, size), names_only_128(text)) {
        (true, _) => 2,
        (false, true) => 0,
        (false, false) => 1,
    };
    let ranked = entries
        .enumerate()
        .map(|(index, it)| (2 - suits(&it), index));
    ranked.min().map_or(0, |(_, index)| index)
}

/// The way through a tape for one model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    start: TapeStart,
    model: Model,
    /// From 0.
    pub entry: usize,
}

impl Route {
    pub fn new(tape: &[u8], start: TapeStart, model: Model) -> Self {
        let entry = match (start.select, menu(tape, start)) {
            (Some(entry), _) => entry.saturating_sub(1),
            (None, Some((_, entries))) => entry_for(entries, model),
            (None, None) => 0,
        };
        Self {
            start,
            model,
            entry,
        }
    }

    /// The block to start at, and the entry that the deck is to take when it meets the menu. One
    /// that the deck would not follow is started at directly.
    fn beginning(&self, tape: &[u8]) -> (usize, u8) {
        let direct = menu(tape, self.start).and_then(|(index, mut entries)| {
            let (distance, _) = entries.nth(self.entry)?;
            let is_followed = distance > 0 && self.entry < Cursor::MOST_ENTRIES.into();
            let is_wanted = self.start.select.is_some() || self.entry > 0;
            (is_wanted && !is_followed).then(|| index.saturating_add_signed(distance.into()))
        });
        match direct {
            Some(block) => (block, 0),
            None => (self.start.block.unwrap_or(0), self.entry as u8),
        }
    }

    /// The blocks that lie ahead.
    #[cfg(feature = "roms")]
    pub fn blocks<'a>(&self, tape: &'a [u8]) -> impl Iterator<Item = Block<'a>> + use<'a> {
        let (block, entry) = self.beginning(tape);
        autostart::blocks_ahead(tape, block, entry)
    }

    /// The text of the entry that is taken.
    pub fn entry_name<'a>(&self, tape: &'a [u8]) -> Option<&'a [u8]> {
        Some(menu(tape, self.start)?.1.nth(self.entry)?.1)
    }

    /// Resets `machine`, winds the tape, and has the right command typed.
    pub fn autostart(&self, machine: &mut Machine, tape: &[u8], choice: Choice) {
        let (block, entry) = self.beginning(tape);
        machine.autostart_by(tape, block, entry, choice.uses_menu());
    }

    /// The entries of the tape's menu, if the user has not chosen among them.
    pub fn note(&self, tape: &[u8]) -> Option<String> {
        let (_, entries) = menu(tape, self.start).filter(|_| self.start.select.is_none())?;
        let numbered = (1..).zip(entries);
        let list = Vec::from_iter(numbered.map(|(n, (_, name))| format!("{n} {}", quoted(name))));
        let (taken, name) = (self.entry + 1, quoted(self.entry_name(tape)?));
        let list = list.join(", ");
        Some(format!(
            "the tape lets you select from {list}; entry {taken}, {name}, was taken"
        ))
    }

    pub fn warning(&self, tape: &[u8]) -> Option<String> {
        let (block, entry) = self.beginning(tape);
        let files = Files::of(autostart::blocks_ahead(tape, block, entry), self.model);
        let address = files.unloadable?;
        Some(format!(
            "the CODE before the tape's program was not loaded, as that at {address} would \
             overwrite BASIC"
        ))
    }
}

/// Control codes must not reach a terminal.
fn quoted(text: &[u8]) -> String {
    let text = utf_8_or_latin_1(text).replace(char::is_control, " ");
    format!("\"{}\"", text.trim())
}
