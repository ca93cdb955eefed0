//! Skips a load that a running program has begun.

use crate::{Machine, machine::load_skip::LoadSkip};
use alloc::string::String;

/// A load in the middle of a program, being run a slice at a time on a clone of the machine.
#[derive(Clone, Debug)]
pub struct LaterLoad(LoadSkip);

impl LaterLoad {
    /// Call before each frame. There is a load if the one before read the tape under
    /// [fast loading](crate::Loading::Fast). Leave `machine` as it is until [`finish`](Self::finish).
    pub fn begin(machine: &Machine, tape: &[u8]) -> Option<Self> {
        LoadSkip::later(machine, tape).map(Self)
    }

    /// Does a few frames' work, and returns whether all is done.
    pub fn advance(&mut self, tape: &[u8]) -> bool {
        self.0.advance(tape)
    }

    /// The machine so far, for its picture.
    pub fn machine(&self) -> &Machine {
        self.0.machine()
    }

    /// An estimate of how much is done.
    pub fn percent(&self) -> u8 {
        self.0.percent()
    }

    /// Does any work that is left, and moves `machine` on to the end of the load.
    /// Returns a warning if the program is still searching the tape.
    pub fn finish(mut self, machine: &mut Machine, tape: &[u8]) -> Option<String> {
        while !self.advance(tape) {}
        let warning = self.0.warning();
        self.0.apply(machine);
        warning.map(String::from)
    }
}

/// Call before each frame. If the one before read the tape under [fast loading](crate::Loading::Fast), this moves the
/// machine on to the end of the load, and returns whether that skipped any.
pub fn skip_later_load(machine: &mut Machine, tape: &[u8]) -> bool {
    LaterLoad::begin(machine, tape).is_some_and(|mut load| {
        while !load.advance(tape) {}
        let has_skipped = load.0.has_skipped();
        load.finish(machine, tape);
        has_skipped
    })
}
