//! The name of an address.

use super::{Symbol, Symbols, last_before, rom};
use crate::{Location, location::FIRST_RAM};

/// An address further than this past a label is not taken to belong to it.
const MAX_OFFSET: u16 = 0x400;
/// A constant below this is no name for a routine of the ROM.
const SMALL_NUMBERS: u16 = 0x100;

/// How good a name is for an address, and for those after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// It may be only a constant, in a file that does not tell them from labels.
    Doubtful,
    /// A label inside a routine.
    Local,
    Routine,
}

#[derive(Clone, Debug)]
pub(super) struct Label {
    name: String,
    rank: Rank,
}

impl Symbols {
    pub(super) fn add_label(&mut self, name: &str, location: Location, rank: Rank) {
        let is_in_rom = self.has_rom_names && location.address < FIRST_RAM;
        let names_routine = || {
            let in_rom = rom::label_before(rom::located(location.address));
            location.address >= SMALL_NUMBERS && in_rom.is_some_and(|it| it.0 == location.address)
        };
        let is_constant = rank == Rank::Doubtful && is_in_rom && !names_routine();
        if !is_constant && self.labels.get(&location).is_none_or(|old| old.rank < rank) {
            let name = name.into();
            self.labels.insert(location, Label { name, rank });
        }
    }

    pub(super) fn remove_label(&mut self, name: &str, symbol: Symbol) {
        let has_name = |it: &Location| self.labels.get(it).is_some_and(|it| it.name == name);
        if let Some(location) = symbol.location().filter(has_name) {
            self.labels.remove(&location);
        }
    }

    /// The nearest label at or before `location`, the program's own or the ROM's.
    fn label_before(&self, location: Location, least: Rank) -> Option<(u16, &str)> {
        let own = last_before(&self.labels, location, MAX_OFFSET, |it| it.rank >= least);
        let own = own.map(|(start, label)| (start.address, &*label.name));
        let in_rom = rom::label_before(location).filter(|_| self.has_rom_names);
        in_rom.into_iter().chain(own).max_by_key(|it| it.0)
    }

    fn nearest(&self, location: Location) -> Option<(u16, &str)> {
        let any = self.label_before(location, Rank::Doubtful)?;
        match any.0 == location.address {
            true => Some(any),
            false => self.label_before(location, Rank::Local).or(Some(any)),
        }
    }

    /// The label of this very address.
    pub fn label_at(&self, location: Location) -> Option<&str> {
        let (start, name) = self.label_before(location, Rank::Doubtful)?;
        (start == location.address).then_some(name)
    }

    /// The nearest label at or before `location` that is not inside a routine.
    pub fn routine_before(&self, location: Location) -> Option<Location> {
        let sure = self.label_before(location, Rank::Routine);
        Some(location.at(sure.or_else(|| self.nearest(location))?.0))
    }

    /// `name` or `name+3`, if there is a label near.
    pub fn near(&self, location: Location) -> Option<String> {
        Some(match self.nearest(location)? {
            (start, name) if start == location.address => name.to_owned(),
            (start, name) => format!("{name}+{}", location.address - start),
        })
    }

    /// `name`, `name+3` or `0x8003`, any of which [`evaluate`](Self::evaluate) turns back.
    pub fn name(&self, location: Location) -> String {
        (self.near(location)).unwrap_or_else(|| format!("0x{:04X}", location.address))
    }

    /// For a message: `0x8003 (name+3)`.
    pub fn describe(&self, location: Location) -> String {
        let name = self.near(location).map(|name| format!(" ({name})"));
        format!("0x{:04X}{}", location.address, name.unwrap_or_default())
    }
}
