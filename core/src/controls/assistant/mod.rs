//! Keeps the first pad on whatever the game answers: its stick in play, its keys at a menu.

mod job;
mod layout;
mod memory;
mod picture;
mod strip;
mod watch;

pub use layout::Layout;

use super::{Buttons, Findings, Mapping, Route, Situation};
use crate::{Inserted, Key, Keys, Machine};
use alloc::{format, string::String, vec::Vec};
use job::{Answer, Job};
use memory::{Memory, Task};

/// Enough for run-ahead to begin two searches and go back to a third.
const KEPT_JOBS: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Assistant {
    memory: Memory,
    /// The last few searches. A save state does not hold one, but can take it up again.
    jobs: Vec<Job>,
    /// Whether the strip is of any use.
    pub has_pad: bool,
    /// Whether the pad is left to its own mapping for now.
    is_resting: bool,
    /// What to tell the player.
    pub message: Option<String>,
}

impl Assistant {
    pub fn layout(&self) -> Option<Layout> {
        self.memory.layout
    }

    /// Starts from what was found another time.
    pub fn remember(&mut self, layout: Option<Layout>) {
        (self.memory.layout, self.memory.is_layout_doubted) = (layout, true);
    }

    /// Call before each frame that is shown, with what the first player holds. `mapping` is the
    /// player's own, and becomes the one to use. Returns any key that the strip holds.
    pub fn frame(
        &mut self,
        held: Buttons,
        mapping: &mut Mapping,
        machine: &Machine,
        inserted: &Inserted,
    ) -> Keys {
        (self.is_resting, self.has_pad) = (false, self.has_pad || !held.is_empty());
        self.begin_due_look(machine, inserted);
        if !self.shows_strip() || self.is_starting_game() {
            self.memory.strip.pass(held);
        } else if self.memory.strip.frame(held) {
            self.start_game(machine, inserted);
        }
        self.memory.bind(mapping, held, self.has_pad);
        self.memory.strip.held_key(held)
    }

    pub fn begin_due_look(&mut self, machine: &Machine, inserted: &Inserted) {
        self.memory.is_watching = true;
        if self.memory.task == Task::None && self.memory.watch.is_due() {
            self.memory.watch.begin_look(machine);
            self.begin(Task::FindControls, machine, inserted);
        }
    }

    /// Call instead of [`frame`](Self::frame) while the pad is to keep its own mapping.
    pub fn rest(&mut self, held: Buttons) {
        self.is_resting = true;
        self.memory.strip.pass(held);
        self.memory.held = Buttons::NONE;
        if self.memory.task == Task::FindControls {
            self.memory.task = Task::None;
            self.memory.watch.look_after_release();
        }
    }

    /// Keeps buttons that are held now from the strip.
    pub fn ignore_held(&mut self) {
        self.memory.strip.pass(Buttons::ALL);
    }

    /// Call before each frame that is run, with the players' keys. Returns those to hold.
    pub fn keys(&mut self, keys: Keys, machine: &Machine) -> Keys {
        let memory = &mut self.memory;
        let is_in_play = memory.situation == Situation::Play;
        let has_changed = memory.is_watching && memory.watch.frame(machine, is_in_play);
        let is_answered = keys - memory.live != keys || memory.situation == Situation::AnyKey;
        if !is_in_play && is_answered {
            memory.watch.look_after_release();
            memory.has_pressed = true;
            // Its answer would be about a menu that has been left.
            if memory.task == Task::FindControls {
                memory.task = Task::None;
            }
        }
        if has_changed && memory.has_pressed && !is_in_play {
            (memory.situation, memory.live) = (Situation::NoKeys, Keys::NONE);
        }
        match memory.task {
            Task::FollowRoute => self.follow_route(),
            Task::FindRoute => {
                // The machine is being run after all, and the route would not be from here.
                memory.task = Task::None;
                keys
            }
            _ => keys,
        }
    }

    fn follow_route(&mut self) -> Keys {
        let keys = self.route_keys();
        self.memory.count += 1;
        let frames = self.route().map_or(0, |route| route.frames);
        if self.memory.count >= frames {
            self.arrive();
        }
        keys
    }

    fn arrive(&mut self) {
        self.memory.task = Task::None;
        if let Some(found) = self.route().map(|route| route.findings.clone()) {
            self.memory.is_layout_doubted = true;
            self.adopt(&found);
        }
    }

    /// The last route that was found.
    pub fn route(&self) -> Option<&Route> {
        self.job()?.route()
    }

    fn job(&self) -> Option<&Job> {
        self.jobs.iter().find(|job| job.id == self.memory.job_id)
    }

    fn route_keys(&self) -> Keys {
        (self.route()).map_or(Keys::NONE, |route| route.keys_at(self.memory.count))
    }

    fn percent(&self) -> u8 {
        self.job().map_or(0, Job::percent)
    }

    fn shows_strip(&self) -> bool {
        let is_choosing = matches!(self.memory.situation, Situation::Menu | Situation::AnyKey);
        self.has_pad && !self.is_resting && is_choosing
    }

    pub fn situation(&self) -> Situation {
        self.memory.situation
    }

    pub fn live_keys(&self, mapping: &Mapping) -> Vec<Keys> {
        /// With more, nearly any key will do, or a name is wanted.
        const MOST_KEYS: usize = 20;
        let keys = self.memory.strip.keys();
        let is_at_menu = !self.is_resting && self.memory.situation == Situation::Menu;
        if is_at_menu && keys.len() <= MOST_KEYS {
            return Vec::from_iter(keys.into_iter().map(Keys::from));
        }
        let mut all = Vec::new();
        for keys in layout::SPARE.map(|button| mapping.keys(button.into())) {
            if !keys.is_empty() && keys != Key::Fire.into() && !all.contains(&keys) {
                all.push(keys);
            }
        }
        all
    }

    pub fn start_game(&mut self, machine: &Machine, inserted: &Inserted) {
        self.begin(Task::FindRoute, machine, inserted);
    }

    pub fn is_starting_game(&self) -> bool {
        matches!(self.memory.task, Task::FindRoute | Task::FollowRoute)
    }

    pub fn is_finding_route(&self) -> bool {
        self.memory.task == Task::FindRoute
    }

    /// Gives up what is being done, and looks afresh: the machine is no longer where it was.
    pub fn cancel(&mut self) {
        let memory = &mut self.memory;
        (memory.task, memory.situation) = (Task::None, Situation::NoKeys);
        memory.watch.look_after_release();
    }

    fn begin(&mut self, task: Task, machine: &Machine, inserted: &Inserted) {
        let is_route = task == Task::FindRoute;
        let id = Job::id_for(machine, is_route);
        let memory = &mut self.memory;
        (memory.task, memory.job_id, memory.count) = (task, id, 0);
        if self.job().is_none() {
            self.jobs.truncate(KEPT_JOBS - 1);
            (self.jobs).insert(0, Job::new(machine, inserted.clone(), is_route));
        }
    }

    /// Does a slice of the search that is under way. Returns whether there was one.
    pub fn advance(&mut self) -> bool {
        let memory = &mut self.memory;
        let job = self.jobs.iter_mut().find(|job| job.id == memory.job_id);
        let (Task::FindControls | Task::FindRoute, Some(job)) = (memory.task, job) else {
            return false;
        };
        memory.count = memory.count.saturating_add(1);
        if memory.task == Task::FindControls {
            memory.watch.spend_slice();
        }
        let Some(answer) = job.answer_within(memory.count).cloned() else {
            return true;
        };
        (memory.task, memory.count) = (Task::None, 0);
        match answer {
            Answer::Controls(found) => self.adopt(&found),
            Answer::Route(Ok(route)) if route.frames == 0 => {
                self.arrive();
                self.message = Some("The game is in play already".into());
            }
            Answer::Route(Ok(_)) => memory.task = Task::FollowRoute,
            Answer::Route(Err(_)) => {
                self.message =
                    Some("No way into the game was found; Select shows every key".into());
            }
        }
        true
    }

    fn adopt(&mut self, found: &Findings) {
        let memory = &mut self.memory;
        let old = memory.layout;
        memory.adopt(found);
        if let Some(new) = memory.layout.filter(|_| found.situation == Situation::Play)
            && (old.is_none_or(|old| !old.agrees_with(&new)) || !memory.has_told)
        {
            memory.has_told = true;
            self.message = Some(format!("Controls: {}", new.description()));
        }
    }

    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// Goes on from a save state's memory, and with its search if that is still here.
    pub fn restore(&mut self, memory: Memory) {
        self.memory = memory;
        if self.memory.task != Task::None && self.job().is_none() {
            self.cancel();
        }
    }
}
