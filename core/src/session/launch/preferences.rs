//! What the user has asked for, or an earlier opening has found out.

use super::{Choice, Origin};
use crate::{AddOn, AddOns, Hardware, Loading, Model};
#[cfg(feature = "roms")]
use {
    crate::{Machine, roms},
    alloc::boxed::Box,
};

/// What machine to open a file on. The default leaves everything to the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preferences {
    /// The model, instead of the automatic choice. A snapshot or a save state brings its own.
    pub model: Option<Model>,
    /// A snapshot can add an issue 2 board or late timing to this. A save state replaces it.
    pub hardware: Hardware,
    /// The only add-ons to fit, instead of each that the program uses.
    pub with: Option<AddOns>,
    /// How tapes are loaded.
    pub loading: Loading,
    /// Where and how a tape is started.
    pub start: TapeStart,
    /// Where machine code goes.
    pub origin: Origin,
    /// What the trials chose when this tape was opened before. They are then not run again, unless
    /// [`model`](Self::model) or [`TapeStart::usr0`] asks for something else.
    pub known: Option<Choice>,
}

/// What cannot always be guessed about starting a tape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TapeStart {
    /// Start a 128K in 48 BASIC with paging open. With no model named, this asks for a 128K.
    pub usr0: bool,
    /// The block to start at, from 0.
    pub block: Option<usize>,
    /// The entry to take from a TZX select block, or the BASIC program of a disk, from 1.
    pub select: Option<usize>,
}

/// Whoever names a 48K wants its own sound, and not an AY's as well.
pub(crate) fn automatic_add_ons(with: Option<AddOns>, model: Option<Model>) -> AddOns {
    match (with, model) {
        (Some(_), _) => AddOns::NONE,
        (None, Some(_)) => AddOns::ALL - AddOn::Ay,
        (None, None) => AddOns::ALL,
    }
}

impl Preferences {
    pub(crate) fn hardware_with_add_ons(&self) -> Hardware {
        Hardware {
            add_ons: self.hardware.add_ons | self.with.unwrap_or_default(),
            automatic: self.hardware.automatic | automatic_add_ons(self.with, self.model),
            ..self.hardware
        }
    }
}

#[cfg(feature = "roms")]
impl Preferences {
    /// A machine with the Sinclair ROM that has just been switched on.
    pub fn switch_on(&self) -> Box<Machine> {
        let mut machine = roms::boxed_machine(self.model.unwrap_or_default());
        machine.set_hardware(self.hardware_with_add_ons());
        machine.set_loading(self.loading);
        machine
    }
}
