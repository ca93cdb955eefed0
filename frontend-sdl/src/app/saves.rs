//! Saves the game, by itself or when asked, and brings it back.

use std::{
    hash::{BuildHasher, RandomState},
    mem,
    path::Path,
    thread::{self, JoinHandle},
};

use zedex_tools::Error;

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

pub type Saving = JoinHandle<Result<(), Error>>;

impl App {
    /// Call for each fiftieth of a second in which the game has moved.
    pub(super) fn count_progress(&mut self) {
        let progress = &mut self.progress;
        (progress.frames, progress.is_saved) = (progress.frames.saturating_add(1), false);
        progress.frames_unsaved = progress.frames_unsaved.saturating_add(1);
        if progress.frames_unsaved >= AUTOSAVE_FRAMES && self.saving.is_none() {
            self.save_in_background();
        }
    }

    /// The work of an automatic save, if there is anything to save.
    fn autosave(&mut self) -> Option<impl FnOnce() -> Result<(), Error> + use<>> {
        let progress = &mut self.progress;
        if !progress.is_worth_saving || mem::replace(&mut progress.is_saved, true) {
            return None;
        }
        progress.frames_unsaved = 0;
        let visit = Visit {
            id: progress.id,
            seconds: progress.frames / FRAMES_A_SECOND,
        };
        self.game.visits.insert(visit.id);
        let (folders, game) = (self.folders.clone(), self.game.identity.clone());
        let player = self.game.player.clone();
        Some(move || {
            folders.autosaves(&game).add(player.state(), visit)?;
            // BASIC joins the list only now. Any fault in it was reported at the start.
            Recent::add(&folders, &game).ok();
            Ok(())
        })
    }

    /// The disk is waited for on another thread, so that no frame is late.
    pub(super) fn save_in_background(&mut self) {
        self.wait_for_save();
        self.saving = self.autosave().map(thread::spawn);
    }

    pub(super) fn wait_for_save(&mut self) {
        if let Some(Ok(outcome)) = self.saving.take().map(Saving::join) {
            self.progress.is_saved &= self.notice.check(outcome).is_some();
        }
    }

    pub(super) fn save_now(&mut self) -> Result<(), Error> {
        self.wait_for_save();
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
        let path = self.folders.slot(&self.game.identity, number);
        storage::write(&path, &self.game.player.state())?;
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
        self.jump_to(game::restore(state, &self.setup)?);
        self.progress.is_worth_saving = true;
        self.close_menu();
        Ok(())
    }
}
