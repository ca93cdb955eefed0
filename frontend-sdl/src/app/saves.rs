//! Saves the game, its profile and the recording, and brings the game back.

use std::{
    hash::{BuildHasher, RandomState},
    mem,
    path::Path,
};

use zedex_core::kind::Kind;
use zedex_debug_adapter::Adapter;
use zedex_tools::{Error, builtin, input};

use super::App;
use crate::{
    game,
    storage::{self, Recent, Visit},
};

const FRAMES_A_SECOND: u32 = 50;
const AUTOSAVE_FRAMES: u32 = 30 * FRAMES_A_SECOND;

/// The present [`Visit`].
pub struct Progress {
    id: u32,
    frames: u32,
    frames_unsaved: u32,
    /// The player has done something, or the game has no save yet. One that was only looked at
    /// must not take the place of real progress.
    pub is_worth_saving: bool,
    is_saved: bool,
}

impl Progress {
    pub fn new(is_worth_saving: bool) -> Self {
        Self {
            id: RandomState::new().hash_one(()) as u32,
            frames: 0,
            frames_unsaved: 0,
            is_worth_saving,
            is_saved: false,
        }
    }
}

impl App {
    /// Call for each fiftieth of a second in which the game has moved.
    pub(super) fn count_progress(&mut self) {
        let progress = &mut self.progress;
        (progress.frames, progress.is_saved) = (progress.frames.saturating_add(1), false);
        progress.frames_unsaved = progress.frames_unsaved.saturating_add(1);
        if progress.frames_unsaved >= AUTOSAVE_FRAMES {
            self.save_in_background();
        }
    }

    /// The work of an automatic save, if there is anything to save.
    fn autosave(&mut self) -> Option<impl FnOnce() -> Result<(), Error> + use<>> {
        let progress = &mut self.progress;
        let session = self.console.session();
        if !progress.is_worth_saving
            || self.adapter.is_some()
            || session.is_opening()
            || mem::replace(&mut progress.is_saved, true)
        {
            return None;
        }
        progress.frames_unsaved = 0;
        let visit = Visit {
            id: progress.id,
            seconds: progress.frames / FRAMES_A_SECOND,
        };
        self.game.visits.insert(visit.id);
        let (folders, game) = (self.folders.clone(), self.game.identity.clone());
        let session = session.clone();
        Some(move || {
            folders
                .autosaves(&game)
                .add(builtin::save_state(&session, game.ours()), visit)?;
            // BASIC joins the list only now. Any fault in it was reported at the start.
            Recent::add(&folders, &game).ok();
            Ok(())
        })
    }

    pub(super) fn save_in_background(&mut self) {
        if let Some(job) = self.autosave() {
            self.background.run(job);
        }
    }

    /// Call once a frame.
    pub(super) fn keep_files_up_to_date(&mut self) {
        self.frames = self.frames.wrapping_add(1);
        if self.background.is_finished() {
            self.wait_for_files();
        }
        if self.frames.is_multiple_of(FRAMES_A_SECOND) {
            self.remember_in_profile();
            if let Some(job) = self.recorded() {
                self.background.run(job);
            }
        }
    }

    /// The work of writing what has been recorded since the last time.
    fn recorded(&mut self) -> Option<impl FnOnce() -> Result<(), Error> + use<>> {
        let (recording, pieces) = (self.recording.clone()?, self.console.take_recorded());
        Some(move || {
            let mut recording = recording.lock().expect("no job panics");
            pieces.iter().try_for_each(|piece| recording.write(piece))
        })
    }

    pub(super) fn wait_for_files(&mut self) {
        for fault in self.background.wait() {
            self.progress.is_saved = false;
            self.notice.warn(fault.to_string());
        }
    }

    /// Saves the game for next time, and ends the recording.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.adapter.iter_mut().for_each(Adapter::end);
        let saved = self.save_now();
        self.console.end_recording();
        saved.and(self.recorded().map_or(Ok(()), |job| job()))
    }

    fn save_now(&mut self) -> Result<(), Error> {
        self.remember_in_profile();
        self.wait_for_files();
        let outcome = self.autosave().map_or(Ok(()), |work| work());
        self.progress.is_saved &= outcome.is_ok();
        outcome
    }

    /// A game that cannot be saved is left only at the second asking.
    pub(super) fn may_leave_game(&mut self) -> bool {
        let Err(fault) = self.save_now() else {
            return true;
        };
        let was_warned = mem::replace(&mut self.is_warned_of_loss, true);
        if !was_warned {
            self.notice
                .warn(format!("{fault}; ask again to leave without saving"));
        }
        was_warned
    }

    pub(super) fn save_slot(&mut self, number: u8) -> Result<(), Error> {
        if self.console.session().is_opening() {
            self.notice.tell("The game is still loading");
            return Ok(());
        }
        let state = builtin::save_state(self.console.session(), self.game.identity.ours());
        storage::write(&self.folders.slot(&self.game.identity, number), &state)?;
        self.game.slot = number;
        self.notice.tell(format!("Saved in slot {number}"));
        self.close_menu();
        Ok(())
    }

    pub(super) fn load_slot(&mut self, number: u8) -> Result<(), Error> {
        let path = self.folders.slot(&self.game.identity, number);
        if !path.exists() {
            self.notice.tell("Nothing has been saved yet");
            return Ok(());
        }
        self.load(&path)?;
        self.game.slot = number;
        self.notice.tell(format!("Loaded slot {number}"));
        Ok(())
    }

    pub(super) fn load(&mut self, state: &Path) -> Result<(), Error> {
        let mut session = self.console.session().clone();
        game::load_state(&mut session, &input::open_as(state, Kind::State)?)?;
        self.jump_to(session);
        self.progress.is_worth_saving = true;
        Ok(())
    }
}
