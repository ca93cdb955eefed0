//! A program's cheats: which are on, and the moment at which each is made.

mod cheat;
mod choosing;

pub use cheat::Cheat;

use super::{File, FileError, Notice, Session};
use crate::{Machine, pok::Pokes};
use alloc::{collections::BTreeMap, format, sync::Arc, vec, vec::Vec};
use core::mem;

/// A program that has read keys or made sound in this many frames has finished unpacking itself.
const SETTLED_FRAMES: u32 = 50;
/// Protected loaders decrypt in silence between blocks, but not for this long.
const SILENT_FRAMES: u32 = 1500;
/// A cheat that is on.
#[derive(Clone, Debug)]
struct Active {
    value: u8,
    is_owed: bool,
    was_made: bool,
    /// For each poke, what the program last had there.
    replaced: Vec<Option<u8>>,
}

/// The cheats on offer. Every load may bring the game, or bring it again, so after each one those
/// that are on are made anew.
#[derive(Clone, Debug, Default)]
pub struct Cheats {
    all: Arc<Vec<Cheat>>,
    active: BTreeMap<usize, Active>,
    /// Since the tape was last read: the frames, and those of them with keys or sound. `None` once
    /// the program is surely in memory.
    since_load: Option<(u32, u32)>,
}

impl Cheats {
    /// Every cheat. They are numbered from 1 for the user.
    pub fn all(&self) -> &[Cheat] {
        &self.all
    }

    /// The number that the cheat at `index` was turned on with, if it is on.
    pub fn value(&self, index: usize) -> Option<u8> {
        self.active.get(&index).map(|active| active.value)
    }

    /// Offers a cheat, unless it is on offer already. Returns its index.
    pub fn add(&mut self, cheat: Cheat) -> usize {
        let known = self.all.iter().position(|other| *other == cheat);
        known.unwrap_or_else(|| {
            Arc::make_mut(&mut self.all).push(cheat);
            self.all.len() - 1
        })
    }

    /// Offers the cheats of a POK file, in place of all that are off.
    pub fn offer_file(&mut self, file: &File) -> Result<(), FileError> {
        let pokes = Pokes::parse(&file.bytes).map_err(|cause| file.error(cause))?;
        let old = mem::replace(&mut self.all, Arc::new(Cheat::all_in(&pokes).collect()));
        // The file's cheats come first, so that their numbers are the file's.
        for (index, mut active) in mem::take(&mut self.active) {
            let cheat = old[index].with_value(active.value);
            let mut values = cheat.pokes.iter().filter_map(|poke| poke.value);
            let same = values.find_map(|value| {
                let is_same =
                    |new: &Cheat| new.name == cheat.name && new.with_value(value) == cheat;
                Some((self.all.iter().position(is_same)?, value))
            });
            let index = match same {
                Some((index, value)) => {
                    active.value = value;
                    index
                }
                None => self.add(old[index].clone()),
            };
            self.active.insert(index, active);
        }
        Ok(())
    }

    /// The program is still to come from the tape or the disk.
    pub(super) fn await_load(&mut self) {
        self.since_load = Some((0, 0));
        self.active.values_mut().for_each(|it| it.is_owed = true);
    }

    /// Makes the cheats whose program has arrived, and holds those that are held.
    pub(super) fn end_frame(&mut self, machine: &mut Machine, notices: &mut Vec<Notice>) {
        let activity = machine.activity();
        if activity.read_tape() || activity.used_disk() {
            return self.await_load();
        }
        if let Some((frames, running)) = &mut self.since_load {
            *frames = frames.saturating_add(1);
            *running = running.saturating_add(activity.is_lively().into());
        }
        let (frames, _) = self.since_load.unwrap_or_default();
        let is_settled = self.is_settled();
        for (&index, active) in &mut self.active {
            let cheat = &self.all[index];
            let is_due = match active.is_owed.then(|| cheat.fits(machine, active.value)) {
                None => cheat.is_held,
                // A loader may still be summing the bytes, which it does in silence.
                Some(fits) if fits == Some(true) || cheat.is_held => {
                    activity.is_lively() || frames >= SETTLED_FRAMES
                }
                Some(fits) => fits.is_none() && is_settled,
            };
            if is_due {
                active.make(cheat, machine);
            } else if frames == SILENT_FRAMES && !active.was_made {
                notices.push(misfit(cheat, "is not made yet"));
            }
        }
    }

    fn is_settled(&self) -> bool {
        (self.since_load)
            .is_none_or(|(frames, running)| running >= SETTLED_FRAMES || frames >= SILENT_FRAMES)
    }

    /// The machine has gone back to where the cheats were as `earlier`, or to a save state.
    pub(super) fn follow(&mut self, earlier: Option<&Self>, machine: &mut Machine) {
        let Some(earlier) = earlier else {
            for (&index, active) in self.active.iter_mut().filter(|it| !it.1.is_owed) {
                let cheat = &self.all[index];
                // A state that has the number of lives in it keeps its own.
                if cheat.fits(machine, active.value) != Some(false) && !cheat.asks_for_value() {
                    active.make(cheat, machine);
                }
            }
            return;
        };
        self.since_load = earlier.since_load;
        for (cheat, then) in earlier.on() {
            if self.same_as(cheat, then).is_none() {
                then.take_back(cheat, machine);
            }
        }
        for (&index, now) in &mut self.active {
            match earlier.same_as(&self.all[index], now) {
                Some(then) => now.clone_from(then),
                None if now.was_made && earlier.is_settled() => now.make(&self.all[index], machine),
                None => now.is_owed = true,
            }
        }
    }

    fn on(&self) -> impl Iterator<Item = (&Cheat, &Active)> {
        (self.active.iter()).map(|(&index, active)| (&self.all[index], active))
    }

    fn same_as(&self, cheat: &Cheat, active: &Active) -> Option<&Active> {
        let is_same = |it: &(&Cheat, &Active)| it.0 == cheat && it.1.value == active.value;
        self.on().find(is_same).map(|it| it.1)
    }
}

impl Active {
    fn make(&mut self, cheat: &Cheat, machine: &mut Machine) {
        for (poke, replaced) in cheat.pokes.iter().zip(&mut self.replaced) {
            let (found, value) = (poke.read(machine), poke.value.unwrap_or(self.value));
            if found != value {
                *replaced = Some(found);
                poke.write(machine, value);
            }
        }
        (self.is_owed, self.was_made) = (false, true);
    }

    /// A byte that the program has changed since is left alone. Returns whether all were known.
    fn take_back(&self, cheat: &Cheat, machine: &mut Machine) -> bool {
        let mut is_any_known = !self.was_made;
        for (poke, replaced) in cheat.pokes.iter().zip(&self.replaced).rev() {
            // Many files have 0 for an original that their author did not note.
            let original = Some(poke.original).filter(|&byte| byte != 0 && self.was_made);
            if let Some(byte) = replaced.or(original) {
                is_any_known = true;
                if poke.read(machine) == poke.value.unwrap_or(self.value) {
                    poke.write(machine, byte);
                }
            }
        }
        is_any_known
    }
}

fn misfit(cheat: &Cheat, outcome: &str) -> Notice {
    Notice::Warning(format!(
        "memory lacks the original bytes of \"{}\", which {outcome}; \
         it may be for another version of the game",
        cheat.name
    ))
}

impl Session {
    /// The cheats on offer, and which are on.
    pub fn cheats(&self) -> &Cheats {
        &self.cheats
    }

    /// The same, to offer more or to choose one.
    pub fn cheats_mut(&mut self) -> &mut Cheats {
        &mut self.cheats
    }

    /// Turns a cheat on, with `value` wherever it asks for one. It is made at once, or else when the
    /// program has been loaded. A recording that is being replayed takes none.
    pub fn turn_cheat_on(&mut self, index: usize, value: u8) {
        if self.is_replaying() {
            let why = "a cheat would put the recording out of step";
            return self.notices.push(Notice::Warning(why.into()));
        }
        self.turn_cheat_off(index);
        let Some(cheat) = self.cheats.all.get(index) else {
            return;
        };
        let mut active = Active {
            value,
            is_owed: true,
            was_made: false,
            replaced: vec![None; cheat.pokes.len()],
        };
        if self.cheats.is_settled() {
            if !cheat.is_held && cheat.fits(&self.machine, value) == Some(false) {
                self.notices.push(misfit(cheat, "is made all the same"));
            }
            active.make(cheat, &mut self.machine);
        }
        self.cheats.active.insert(index, active);
    }

    /// Turns a cheat off, and puts back the bytes that it replaced. Returns false if those are not
    /// known, as when it came with a save state, so that only a restart can undo it.
    pub fn turn_cheat_off(&mut self, index: usize) -> bool {
        let active = self.cheats.active.remove(&index);
        active.is_none_or(|it| it.take_back(&self.cheats.all[index], &mut self.machine))
    }
}
