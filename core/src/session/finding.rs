//! Finding a game's controls, and its way into play. All trials are on clones.

use super::Session;
use crate::{
    Keys,
    controls::{Layout, NoRoute, Route, Situation},
    machine::load_skip::TapeHost,
};
use alloc::vec::Vec;

impl Session {
    /// Does a few frames' worth more of the search that is under way, and returns whether there was
    /// one. [`read_pads`](Self::read_pads) does a few of these; a host with time to spare does more.
    pub fn advance_search(&mut self) -> bool {
        let has_searched = self.input.assistant.advance();
        self.pass_on_message();
        has_searched
    }

    /// Leaves every slice of a search to [`advance_search`](Self::advance_search), for a host that has a
    /// clock and may be too slow for more.
    pub fn leave_search_to_host(&mut self) {
        self.input.host_paces_search = true;
    }

    /// If a search for the controls is due, makes the whole of it now, for a host that can wait.
    pub fn find_controls_now(&mut self) {
        self.finish_load();
        if self.finds_controls() {
            (self.input.assistant).begin_due_look(&self.machine, &self.media.inserted());
        }
        while self.advance_search() {}
    }

    /// Says whether a pad is plugged in. The strip of a menu's keys is shown only if one is, or once
    /// a button has been pressed.
    pub fn set_has_pad(&mut self, has_pad: bool) {
        self.input.assistant.has_pad = has_pad;
    }

    /// How the program was last found to take keys.
    pub fn situation(&self) -> Situation {
        self.input.assistant.situation()
    }

    /// The keys to offer beside a stick, as on a touch screen: the few that a menu answers, or else
    /// those on the first pad's spare buttons.
    pub fn live_keys(&self) -> Vec<Keys> {
        (self.input.assistant).live_keys(&self.controller().mappings[0])
    }

    /// What was last found to steer it.
    pub fn layout(&self) -> Option<Layout> {
        self.input.assistant.layout()
    }

    /// Looks for a way through the menus, and then presses those keys in the frames that follow.
    /// The east button cancels it, and a [notice](Self::take_notices) says if there is no way.
    pub fn start_game(&mut self) {
        self.finish_load();
        self.stop_replay();
        (self.input.assistant).start_game(&self.machine, &self.media.inserted());
    }

    /// Whether [`start_game`](Self::start_game) is still looking or pressing.
    pub fn is_starting_game(&self) -> bool {
        self.input.assistant.is_starting_game()
    }

    /// Whether it is still looking. Run no frame meanwhile: that cancels it.
    pub fn is_finding_route(&self) -> bool {
        self.input.assistant.is_finding_route()
    }

    /// Gives up [`start_game`](Self::start_game).
    pub fn cancel_start(&mut self) {
        self.input.assistant.cancel();
    }

    /// [`start_game`](Self::start_game) all at once, with its frames unseen.
    pub fn skip_to_play(&mut self) -> Result<Route, NoRoute> {
        self.start_game();
        while self.advance_search() {}
        let route = self.input.assistant.route().cloned().ok_or(NoRoute)?;
        while self.is_starting_game() {
            self.hold_keys(Keys::NONE);
            // Only a replay can fail.
            self.run_frame(&mut TapeHost(&[])).ok();
        }
        self.machine.set_keys(Keys::NONE);
        self.machine.redraw();
        Ok(route)
    }
}
