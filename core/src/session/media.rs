//! A program's tapes, and which of them is in the deck.

use super::{File, Session, file::file_name};
use alloc::{string::String, sync::Arc, vec::Vec};

/// One of a program's tapes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Side {
    /// Its file's name, without folders. It is empty if the tape came in a save state.
    pub name: String,
    /// Its bytes.
    pub tape: Arc<[u8]>,
}

impl Side {
    /// A tape that has been [opened](File::open).
    pub fn of(file: &File) -> Self {
        Self {
            name: file_name(&file.name).into(),
            tape: file.bytes.as_slice().into(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Media {
    sides: Arc<Vec<Side>>,
    /// The side that is in the deck.
    inserted: Option<usize>,
}

impl Media {
    pub fn tape(&self) -> Arc<[u8]> {
        self.side().map_or_else(Arc::default, |it| it.tape.clone())
    }

    pub fn bytes(&self) -> &[u8] {
        self.side().map_or(&[], |side| &side.tape)
    }

    fn side(&self) -> Option<&Side> {
        self.sides.get(self.inserted?)
    }

    /// Puts a tape in the deck, and among the sides unless it is one already.
    pub fn insert(&mut self, name: &str, tape: &[u8]) {
        self.inserted = self.sides.iter().position(|side| *side.tape == *tape);
        if self.inserted.is_none() && !tape.is_empty() {
            self.inserted = Some(self.sides.len());
            let (name, tape) = (file_name(name).into(), tape.into());
            self.sides_mut().push(Side { name, tape });
        }
    }

    pub fn sides_mut(&mut self) -> &mut Vec<Side> {
        Arc::make_mut(&mut self.sides)
    }

    /// Goes back to the tape that `earlier` had in, and keeps the sides that have come since.
    pub fn return_to(&mut self, earlier: &Self) {
        match earlier.side() {
            _ if Arc::ptr_eq(&self.sides, &earlier.sides) => self.inserted = earlier.inserted,
            Some(side) => self.insert(&side.name, &side.tape),
            None => self.inserted = None,
        }
    }
}

impl Session {
    /// The tape in the deck, or nothing.
    pub fn tape(&self) -> &[u8] {
        self.media.bytes()
    }

    /// The program's tapes: those of its zip or its playlist, and any that have been put in since.
    pub fn sides(&self) -> &[Side] {
        &self.media.sides
    }

    /// Which of the [`sides`](Self::sides) is in the deck.
    pub fn side(&self) -> Option<usize> {
        self.media.inserted.filter(|&it| it < self.sides().len())
    }

    /// Puts one of the [`sides`](Self::sides) in the deck at its start, or empties the deck.
    pub fn change_side(&mut self, side: Option<usize>) {
        self.cancel_later_load();
        self.media.inserted = side;
        self.seek_tape(0);
    }

    /// Says which side a save state without a tape had in the deck. The deck stays at its place.
    pub fn assume_side(&mut self, side: Option<usize>) {
        self.media.inserted = side;
    }

    /// The list of sides, for a host that manages it. Empty the deck before taking one away.
    pub fn sides_mut(&mut self) -> &mut Vec<Side> {
        self.media.sides_mut()
    }

    /// Puts another tape in the deck at its start, and leaves the program running.
    pub fn insert_tape(&mut self, name: &str, tape: &[u8]) {
        self.cancel_later_load();
        self.media.insert(name, tape);
        self.seek_tape(0);
    }

    /// Winds the tape to the start of a block.
    pub fn seek_tape(&mut self, block: usize) {
        self.cancel_later_load();
        self.machine.seek_tape(&self.media.tape(), block);
    }
}
