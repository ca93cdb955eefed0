//! What has been found so far, and the mapping that it gives the pad.

use super::{
    Layout, layout,
    strip::{Strip, any_key},
    watch::Watch,
};
use crate::{
    Keys,
    controls::{Action, Button, Buttons, Findings, Mapping, Situation},
    state::Fields,
};
use core::mem;

/// What is being done on the player's behalf.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Task {
    #[default]
    None,
    FindControls,
    /// The machine stands still meanwhile, since the route is from this very state.
    FindRoute,
    FollowRoute,
}

/// All that a save state holds of an assistant.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    pub(super) task: Task,
    pub(super) job_id: u64,
    /// The slices that a search has been granted, or the frames of a route that have been run.
    pub(super) count: u32,
    pub(super) watch: Watch,
    /// Whether controls have ever been asked for. Until then no frame pays for the watch.
    pub(super) is_watching: bool,
    /// `NoKeys` also stands for not knowing.
    pub(super) situation: Situation,
    /// What steered in play, the last time that there was any.
    pub(super) layout: Option<Layout>,
    /// Whether it is from another day, or else the last look disagreed with it.
    pub(super) is_layout_doubted: bool,
    /// Whether the player has been told of it.
    pub(super) has_told: bool,
    /// Whether there has been play since the last menu was seen.
    was_in_play: bool,
    pub(super) live: Keys,
    /// Whether one of those has been pressed since they were found.
    pub(super) has_pressed: bool,
    pub(super) strip: Strip,
    pub(super) held: Buttons,
    /// The keys that the pad's buttons had in the last frame.
    bound: [Keys; Button::ALL.len()],
}

impl Memory {
    pub(super) fn adopt(&mut self, found: &Findings) {
        (self.live, self.has_pressed) = (found.live, false);
        // In a jump or a fall, a game may answer its stick and not be moved by it.
        let stick = self.layout.map_or(Keys::NONE, |layout| layout.stick_keys());
        let answers_only_stick = !found.live.is_empty() && (found.live - stick).is_empty();
        self.situation = match found.situation {
            Situation::Play => {
                self.adopt_layout(Layout::of(found), found.live);
                self.was_in_play = true;
                Situation::Play
            }
            Situation::Menu if self.was_in_play && answers_only_stick => Situation::Play,
            // The loss of a life can pass for a menu, but does not last until a second look.
            Situation::Menu | Situation::AnyKey if mem::take(&mut self.was_in_play) => {
                self.watch.look_after_release();
                Situation::NoKeys
            }
            Situation::Menu | Situation::AnyKey => {
                self.strip.show(found);
                found.situation
            }
            Situation::NoKeys => Situation::NoKeys,
        };
    }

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

    pub(super) fn bind(&mut self, mapping: &mut Mapping, held: Buttons, has_pad: bool) {
        if let Some(layout) = &self.layout {
            layout.bind_stick(mapping);
        }
        match (self.situation, &self.layout) {
            (Situation::Play, Some(layout)) => layout.bind_spare(mapping),
            (Situation::Menu, _) if has_pad => self.strip.bind(mapping),
            (Situation::AnyKey, _) => {
                self.bind_any_key(mapping);
                if has_pad {
                    self.strip.bind(mapping);
                }
            }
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

    fn bind_any_key(&self, mapping: &mut Mapping) {
        let any = any_key(self.live);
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
        fields.choice(&mut self.situation, &[NoKeys, Play, Menu, AnyKey]);
        let (mut has_layout, mut layout) = (self.layout.is_some(), self.layout.unwrap_or_default());
        fields.flags([
            &mut has_layout,
            &mut self.is_layout_doubted,
            &mut self.has_pressed,
            &mut self.has_told,
            &mut self.was_in_play,
            &mut self.is_watching,
        ]);
        layout.fields(fields);
        self.layout = has_layout.then_some(layout);
        self.live.fields(fields);
        self.strip.fields(fields);
        self.held.fields(fields);
        self.bound.iter_mut().for_each(|keys| keys.fields(fields));
    }
}
