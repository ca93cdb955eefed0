//! Where on a tape to begin, and which entry of its menu to take.

use super::{Choice, TapeStart};
use crate::{
    Machine,
    tape::{Block, Choices, Content, Tape},
};

/// A [`TapeStart`] that asks for what the tape does not have.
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
}

pub fn blocks(tape: &[u8]) -> impl Iterator<Item = Block<'_>> {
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

/// Resets `machine`, winds the tape to where `start` says, and has the right command typed.
pub fn autostart(machine: &mut Machine, tape: &[u8], start: TapeStart, choice: Choice) {
    let selected = start.select.and_then(|entry| {
        let (index, mut entries) = menu(tape, start)?;
        index.checked_add_signed(entries.nth(entry - 1)?.0.into())
    });
    let block = selected.or(start.block).unwrap_or(0);
    machine.autostart_by(tape, block, 0, choice.uses_menu());
}
