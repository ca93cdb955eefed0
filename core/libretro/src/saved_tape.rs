//! The TAP file that gets what a program saves.
//!
//! Run-ahead and netplay run frames that are then taken back, and run others twice. So a block waits
//! until its frame can no longer be taken back, and each is known by its T-state.

use crate::frontend::Frontend;
use std::{
    collections::{BTreeMap, HashSet},
    mem,
    path::{Path, PathBuf},
};
use zedex_tools::save_tape;

/// Half a second: further than any frontend runs ahead.
pub const WAIT_T_STATES: u64 = 25 * 70_000;

pub struct SavedTape {
    path: Option<PathBuf>,
    waiting: BTreeMap<u64, Vec<u8>>,
    written: HashSet<(u64, Vec<u8>)>,
    now: u64,
}

impl SavedTape {
    pub fn for_content(content: Option<&Path>, frontend: Frontend) -> Self {
        Self {
            path: frontend.save_path(content, "saved.tap"),
            waiting: BTreeMap::new(),
            written: HashSet::new(),
            now: 0,
        }
    }

    /// Call after each frame, with what it saved.
    pub fn frame(&mut self, blocks: &[u8], now: u64, frontend: Frontend) {
        self.now = now;
        if !blocks.is_empty() && !frontend.is_second_instance() {
            self.waiting.insert(now, blocks.into());
        }
        let recent = self.waiting.split_off(&now.saturating_sub(WAIT_T_STATES));
        self.write_all(frontend);
        self.waiting = recent;
    }

    /// A longer jump is the player's, and does not undo a save.
    pub fn go_back_to(&mut self, then: u64) {
        match self.now.checked_sub(then) {
            Some(0..=WAIT_T_STATES) => drop(self.waiting.split_off(&(then + 1))),
            _ => self.write_all(Frontend::current()),
        }
    }

    pub fn write_all(&mut self, frontend: Frontend) {
        for (t_states, blocks) in mem::take(&mut self.waiting) {
            if !self.written.insert((t_states, blocks.clone())) {
                continue;
            }
            let Some(path) = &self.path else {
                return frontend.warn("The program's SAVE is lost: there is no folder for saves");
            };
            match save_tape::append(path, &blocks) {
                Ok(()) => frontend.tell(format!("Saved to {}", path.display())),
                Err(fault) => frontend.warn(fault),
            }
        }
    }
}

impl Drop for SavedTape {
    fn drop(&mut self) {
        self.write_all(Frontend::current());
    }
}
