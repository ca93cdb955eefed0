//! The file that keeps what a program writes to its disks.
//!
//! Run-ahead and netplay run frames that are then taken back. So the disks are written only once they
//! have been left alone for longer than that can reach.

use crate::{frontend::Frontend, saved_tape::WAIT_T_STATES};
use std::{
    mem,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};
use zedex_core::session::Session;
use zedex_tools::{
    Error, input,
    output::{self, Existing},
};

pub struct SavedDisks {
    path: Option<PathBuf>,
    /// From the first change that is not in the file to the last, in T-states.
    unwritten: Option<RangeInclusive<u64>>,
    /// The player has loaded a state, which may lack some of what the file has.
    has_jumped: bool,
}

impl SavedDisks {
    pub fn for_content(content: Option<&Path>, frontend: Frontend) -> Self {
        Self {
            path: frontend.save_path(content, "disks.changes"),
            unwritten: None,
            has_jumped: false,
        }
    }

    pub fn read(&self, frontend: Frontend) -> Vec<u8> {
        let outcome = self
            .path
            .as_ref()
            .map_or(Ok(Vec::new()), input::read_or_empty);
        (outcome.inspect_err(|fault| frontend.warn(fault))).unwrap_or_default()
    }

    /// Call after each frame.
    pub fn frame(&mut self, session: &mut Session, frontend: Frontend) {
        let now = session.machine().t_states();
        if session.take_disk_written() && !frontend.is_second_instance() {
            self.unwritten = Some(self.unwritten.as_ref().map_or(now, |it| *it.start())..=now);
        }
        if (self.unwritten.as_ref()).is_some_and(|it| now > it.end() + WAIT_T_STATES) {
            self.write(session, frontend);
        }
    }

    /// Call when the machine has gone from the time `now` to a state of the time `then`. `before` is
    /// the session as it was, if it [was waiting](Self::is_waiting). A long jump is the player's, and
    /// does not undo a save.
    pub fn go_back(&mut self, [now, then]: [u64; 2], before: Option<Session>, frontend: Frontend) {
        if let Some(0..=WAIT_T_STATES) = now.checked_sub(then) {
            let real = (self.unwritten.take()).map(|it| *it.start()..=then.min(*it.end()));
            self.unwritten = real.filter(|it| !it.is_empty());
        } else {
            before.inspect(|session| self.write(session, frontend));
            self.has_jumped = true;
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.unwritten.is_some()
    }

    pub fn write(&mut self, session: &Session, frontend: Frontend) {
        match (self.unwritten.take(), &self.path) {
            (None, _) => {}
            (_, None) => frontend.warn("The disk's changes are lost: there is no folder for saves"),
            (_, Some(path)) => replace(
                path,
                &session.disk_changes(),
                mem::take(&mut self.has_jumped),
            )
            .unwrap_or_else(|fault| frontend.warn(fault)),
        }
    }
}

fn replace(path: &Path, changes: &[u8], keeps_old: bool) -> Result<(), Error> {
    if keeps_old {
        output::back_up(path)?;
    }
    output::write(path, changes, Existing::Replace)
}
