//! Keeps the first pad on whatever the game answers: its stick in play, its keys at a menu.

mod job;
mod layout;
mod picture;
mod strip;
mod watch;

pub use layout::Layout;

use super::{Action, Button, Buttons, Findings, Mapping, Route, Situation};
use crate::{Key, Keys, Machine, state::Fields};
use alloc::{format, string::String, sync::Arc, vec::Vec};
use job::{Answer, Job};
use strip::Strip;
use watch::Watch;

/// What is being done on the player's behalf.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Task {
    #[default]
    None,
    FindControls,
    /// The machine stands still meanwhile, since the route is from this very state.
    FindRoute,
    FollowRoute,
}

#[derive(Clone, Debug, Default)]
pub struct Assistant {
    memory: Memory,
    /// The last search. A save state does not hold it, but can take it up again.
    job: Option<Job>,
    /// Whether the strip is of any use.
    pub has_pad: bool,
    /// Whether the pad is left to its own mapping for now.
    is_resting: bool,
    /// What to tell the player.
    pub message: Option<String>,
}

/// All that a save state holds of an assistant.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    task: Task,
    job_id: u64,
    /// The slices that a search has been granted, or the frames of a route that have been run.
    count: u32,
    watch: Watch,
    /// `Deaf` also stands for not knowing.
    situation: Situation,
    /// What steered in play, the last time that there was any.
    layout: Option<Layout>,
    /// Whether it is from another day, or else the last look disagreed with it.
    is_layout_doubted: bool,
    has_told: bool,
    live: Keys,
    /// Whether one of those has been pressed since they were found.
    has_pressed: bool,
    strip: Strip,
    held: Buttons,
    /// The keys that the pad's buttons had in the last frame.
    bound: [Keys; Button::ALL.len()],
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
        tape: &Arc<[u8]>,
    ) -> Keys {
        (self.is_resting, self.has_pad) = (false, self.has_pad || !held.is_empty());
        self.begin_due_look(machine, tape);
        if !self.shows_strip() || self.is_starting_game() {
            self.memory.strip.pass(held);
        } else if self.memory.strip.frame(held) {
            self.start_game(machine, tape);
        }
        self.memory.bind(mapping, held, self.has_pad);
        self.memory.strip.held_key(held)
    }

    pub fn begin_due_look(&mut self, machine: &Machine, tape: &Arc<[u8]>) {
        if self.memory.task == Task::None && self.memory.watch.is_due() {
            self.memory.watch.begin_look(machine);
            self.begin(Task::FindControls, machine, tape);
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
        self.memory
            .strip
            .pass(Button::ALL.iter().copied().collect());
    }

    /// Call before each frame that is run, with the players' keys. Returns those to hold.
    pub fn keys(&mut self, keys: Keys, machine: &Machine) -> Keys {
        let memory = &mut self.memory;
        let is_in_play = memory.situation == Situation::Play;
        let has_changed = memory.watch.frame(machine, is_in_play);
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
            (memory.situation, memory.live) = (Situation::Deaf, Keys::NONE);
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
        self.job.as_ref()?.route()
    }

    fn route_keys(&self) -> Keys {
        (self.route()).map_or(Keys::NONE, |route| route.keys_at(self.memory.count))
    }

    fn percent(&self) -> u8 {
        self.job.as_ref().map_or(0, Job::percent)
    }

    fn shows_strip(&self) -> bool {
        self.has_pad && !self.is_resting && self.memory.situation == Situation::Menu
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

    pub fn start_game(&mut self, machine: &Machine, tape: &Arc<[u8]>) {
        self.begin(Task::FindRoute, machine, tape);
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
        (memory.task, memory.situation) = (Task::None, Situation::Deaf);
        memory.watch.look_after_release();
    }

    fn begin(&mut self, task: Task, machine: &Machine, tape: &Arc<[u8]>) {
        let is_route = task == Task::FindRoute;
        let id = Job::id_for(machine, is_route);
        if self.job.as_ref().is_none_or(|job| job.id != id) {
            self.job = Some(Job::new(machine, tape.clone(), is_route));
        }
        let memory = &mut self.memory;
        (memory.task, memory.job_id, memory.count) = (task, id, 0);
    }

    /// Does a slice of the search that is under way. Returns whether there was one.
    pub fn advance(&mut self) -> bool {
        let memory = &mut self.memory;
        let (Task::FindControls | Task::FindRoute, Some(job)) = (memory.task, &mut self.job) else {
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
        // In a jump or a fall, a game may answer its stick and not be moved by it.
        let old_keys = old.map_or(Keys::NONE, |layout| layout.stick_keys());
        let answers_stick = !old_keys.is_empty() && (old_keys - found.live).is_empty();
        let is_still_in_play = memory.situation == Situation::Play && answers_stick;
        (memory.live, memory.has_pressed) = (found.live, false);
        match found.situation {
            Situation::Play => memory.adopt_layout(Layout::of(found), found.live),
            Situation::Menu if is_still_in_play && found.fire.is_none() => return,
            Situation::Menu => memory.strip.show(found),
            Situation::AnyKey | Situation::Deaf => {}
        }
        memory.situation = found.situation;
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
        let has_job = self.job.as_ref().is_some_and(|job| job.id == memory.job_id);
        self.memory = memory;
        if self.memory.task != Task::None && !has_job {
            self.cancel();
        }
    }
}

impl Memory {
    /// Controls that change sides in mid-game are worse than none, so while the old keys are still
    /// answered it takes two looks to overrule them.
    fn adopt_layout(&mut self, new: Layout, live: Keys) {
        let is_live = |old: &Layout| old.stick[..2].iter().flatten().any(|&it| live.contains(it));
        let (layout, is_doubted) = match self.layout {
            Some(old) if old.agrees_with(&new) && is_live(&old) => (new.or(&old), false),
            Some(old) if is_live(&old) && !self.is_layout_doubted => (old, true),
            _ => (new, false),
        };
        (self.layout, self.is_layout_doubted) = (Some(layout), is_doubted);
    }

    fn bind(&mut self, mapping: &mut Mapping, held: Buttons, has_pad: bool) {
        if let Some(layout) = &self.layout {
            layout.bind_stick(mapping);
        }
        match (self.situation, &self.layout) {
            (Situation::Play, Some(layout)) => layout.bind_spare(mapping),
            (Situation::Menu, _) if has_pad => self.strip.bind(mapping),
            (Situation::AnyKey, _) => self.bind_any_key(mapping),
            _ => {}
        }
        // A button that is doing something under the player's thumb goes on doing it.
        for (&button, bound) in Button::ALL.iter().zip(&mut self.bound) {
            let is_answered = self.situation != Situation::Play || *bound - self.live != *bound;
            if let Action::Press(keys) = mapping.action(button) {
                if !(self.held.contains(button) && is_answered) {
                    *bound = keys;
                }
                layout::bind(mapping, button, *bound);
            }
        }
        self.held = held;
    }

    /// SPACE comes late, as it is also BREAK.
    fn bind_any_key(&self, mapping: &mut Mapping) {
        let usual = [Key::Enter, Key::Digit0, Key::Space];
        let mut keys = usual.into_iter().chain(self.live.iter());
        let any = keys.find(|&key| self.live.contains(key));
        for button in [Button::South].into_iter().chain(layout::SPARE) {
            let own = mapping.keys(button.into());
            if matches!(mapping.action(button), Action::Press(_)) && own - self.live == own {
                layout::bind(mapping, button, own | Keys::from_iter(any));
            }
        }
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        use Situation::*;
        let tasks = [
            Task::None,
            Task::FindControls,
            Task::FindRoute,
            Task::FollowRoute,
        ];
        fields.choice(&mut self.task, &tasks);
        fields.any(&mut self.job_id);
        fields.up_to(&mut self.count, u32::MAX - 1);
        self.watch.fields(fields);
        fields.choice(&mut self.situation, &[Deaf, Play, Menu, AnyKey]);
        let (mut has_layout, mut layout) = (self.layout.is_some(), self.layout.unwrap_or_default());
        fields.flags([
            &mut has_layout,
            &mut self.is_layout_doubted,
            &mut self.has_pressed,
            &mut self.has_told,
        ]);
        layout.fields(fields);
        self.layout = has_layout.then_some(layout);
        self.live.fields(fields);
        self.strip.fields(fields);
        self.held.fields(fields);
        self.bound.iter_mut().for_each(|keys| keys.fields(fields));
    }
}
