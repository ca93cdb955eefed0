//! What is kept for each game.

use super::{Cheat, Options, Session};
use crate::{
    controls::{Layout, Mapping, Scheme},
    launch::Choice,
};
use alloc::{string::String, vec::Vec};

/// A game's machine, pads and cheats, and what was found out about it. It displays as TOML, which
/// [`parse`](Self::parse) reads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// For whoever reads the file, whose name may be a hash.
    pub title: Option<String>,
    /// The machine.
    pub options: Options,
    /// The first and the second pad, where they have been chosen. If the first has, the game's
    /// controls are not looked for.
    pub mappings: [Option<Mapping>; 2],
    /// The cheats that are on, each with any value that it asks for filled in.
    pub cheats: Vec<Cheat>,
    /// What the trials chose for its tape.
    pub choice: Option<Choice>,
    /// The controls that were found.
    pub layout: Option<Layout>,
}

impl Profile {
    /// What the pad of player 0 or 1 does.
    pub fn mapping(&self, player: usize) -> Mapping {
        self.mappings[player].unwrap_or(Mapping::new(Scheme::FOR_PLAYERS[player]))
    }
}

impl Session {
    /// Gives the pads the profile's mappings. One for the first pad ends the finding of controls.
    pub fn use_mappings_of(&mut self, profile: &Profile) {
        self.set_mappings([0, 1].map(|player| profile.mapping(player)));
        self.input.may_find = self.has_file && profile.mappings[0].is_none();
    }

    pub(super) fn apply_profile(&mut self, profile: &Profile) {
        self.use_mappings_of(profile);
        self.input.assistant.remember(profile.layout);
        let is_recording = self.replay.is_some();
        for cheat in profile.cheats.iter().filter(|_| !is_recording) {
            let index = self.cheats.add(cheat.clone());
            self.turn_cheat_on(index, 0);
        }
    }

    /// Writes into `profile` the cheats that are on, and what has been found out. Returns whether
    /// that changed it.
    pub fn update_profile(&self, profile: &mut Profile) -> bool {
        let before = profile.clone();
        if self.replay.is_none() {
            let all = self.cheats.all().iter().enumerate();
            let on = all.filter_map(|(at, cheat)| Some(cheat.with_value(self.cheats.value(at)?)));
            profile.cheats = on.collect();
        }
        profile.choice = self.choice;
        profile.layout = self.layout().map(Layout::without_spare_keys);
        *profile != before
    }
}
