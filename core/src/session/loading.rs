//! Fast loading, a slice at a time.

use super::{Notice, Session, disk::FirstLoad};
use crate::{
    Attachable, Machine,
    launch::{LaterLoad, Launch},
};
use alloc::{boxed::Box, format, string::String};
use core::mem;

#[derive(Clone)]
pub enum Load {
    None,
    /// With the tape's name.
    First(Box<Launch>, String),
    Disk(Box<FirstLoad>),
    Later(Box<LaterLoad>),
    /// A later load has just been skipped, and the machine has not run since.
    Skipped,
}

impl Session {
    /// If a fast load is due or under way, does a few milliseconds of it and returns how far it has
    /// come, in percent. A host that must not block calls this until it returns `None`, before each
    /// frame. Otherwise the next run does all of it.
    pub fn advance_load(&mut self) -> Option<u8> {
        let is_due = self.machine.is_between_frames() && self.machine.activity().read_tape();
        if matches!(self.load, Load::None) && (!is_due || self.is_replaying()) {
            return None;
        }
        let tape = self.media.tape();
        if matches!(self.load, Load::None) {
            self.load = Load::Later(Box::new(LaterLoad::begin(&self.machine, &tape)?));
        }
        let (is_done, percent) = match &mut self.load {
            Load::First(launch, _) => (launch.advance(&tape), launch.percent()),
            Load::Disk(load) => (load.advance(), load.percent()),
            Load::Later(later) => (later.advance(&tape), later.percent()),
            Load::None | Load::Skipped => return None,
        };
        if is_done {
            self.end_load(&tape);
        }
        Some(percent)
    }

    /// Runs a tape or a disk that has just been opened up to [frame 0](crate::launch::skip_to_frame_zero).
    pub fn finish_opening(&mut self) {
        while self.is_opening() {
            self.advance_load();
        }
    }

    /// Whether a tape or a disk has been opened and has not reached frame 0. Until then
    /// [`machine`](Self::machine) is only a stand-in, of which just the sound options are kept.
    pub fn is_opening(&self) -> bool {
        matches!(self.load, Load::First(..) | Load::Disk(_))
    }

    /// [`Machine::attach`]. A tape that is being opened starts again, with the device there throughout.
    /// Loading, searches, run-ahead and history each work on their own clones of it.
    pub fn attach(&mut self, device: impl Attachable) {
        self.machine.attach(device);
        match &mut self.load {
            Load::First(launch, _) => {
                launch.restart_with_device_of(&self.machine, self.media.bytes());
            }
            Load::Disk(load) => load.attach_device_of(&self.machine),
            Load::None | Load::Later(_) | Load::Skipped => self.load = Load::None,
        }
    }

    /// The machine to draw: the one that is loading, if there is one.
    pub fn shown_machine(&self) -> &Machine {
        match &self.load {
            Load::First(launch, _) => launch.machine(),
            Load::Disk(load) => load.machine(),
            Load::Later(later) => later.machine(),
            Load::None | Load::Skipped => &self.machine,
        }
    }

    pub(super) fn finish_load(&mut self) {
        while self.advance_load().is_some() {}
    }

    pub(super) fn cancel_later_load(&mut self) {
        self.finish_opening();
        self.load = Load::None;
    }

    fn end_load(&mut self, tape: &[u8]) {
        let (sound, keys) = (self.machine.sound(), self.machine.keys());
        match mem::replace(&mut self.load, Load::None) {
            Load::First(launch, name) => {
                let launched = launch.finish(tape);
                self.machine = launched.machine;
                if self.options.leave_start_to_trials() && self.roms.own.is_none() {
                    self.choice = Some(launched.choice);
                }
                let named = |text| format!("{name}: {text}");
                let notes = launched.notes.into_iter().map(named).map(Notice::Note);
                let warnings = launched.warnings.into_iter().map(named);
                self.notices
                    .extend(notes.chain(warnings.map(Notice::Warning)));
            }
            Load::Disk(load) => self.machine = load.into_machine(),
            Load::Later(later) => {
                let warning = later.finish(&mut self.machine, tape).map(Notice::Warning);
                self.notices.extend(warning);
                self.load = Load::Skipped;
            }
            Load::None | Load::Skipped => {}
        }
        self.machine.set_sound(sound);
        self.machine.set_keys(keys);
        self.machine.redraw();
    }
}
