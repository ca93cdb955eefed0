//! Finds a game's controls, and a way through its menus, by trying keys on clones of the machine.

mod cells;
mod control_byte;
mod controls;
mod conventions;
mod evidence;
mod layout;
mod left_right;
mod motion;
mod path;
mod play_score;
mod polish;
mod route;
mod runner;
mod sliced;
mod spare;
mod study;
mod survey;
mod take;
mod trace;

use crate::{Key, Keys, Machine};
use alloc::{boxed::Box, vec::Vec};
use runner::SLICE_FRAMES;
use sliced::Sliced;

/// How a program takes keys at the moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Situation {
    /// Keys steer something.
    Play,
    /// Keys choose: by name, or by moving a cursor among lines or icons.
    Menu,
    /// Nearly every key does the same.
    AnyKey,
    /// No key is answered.
    #[default]
    NoKeys,
}

/// What a [`ControlSearch`] found. At a menu with a cursor, the directions move it and fire chooses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// How the program takes keys.
    pub situation: Situation,
    /// What moves or turns to the left. The Kempston stick's is [`Key::Left`].
    pub left: Option<Key>,
    /// What moves or turns to the right.
    pub right: Option<Key>,
    /// What moves up or forward.
    pub up: Option<Key>,
    /// What moves down or back.
    pub down: Option<Key>,
    /// What shoots, or jumps where nothing shoots.
    pub fire: Option<Key>,
    /// Every key that is answered.
    pub live: Keys,
    /// Other keys for spare buttons, the most useful first. None was seen to quit or reset.
    pub spare: Vec<Key>,
}

/// Works out which keys a program answers and what they do, a slice at a time.
///
/// The same machine always gives the same answer after the same number of slices. A clone is
/// cheap to make, but its first [`advance`](Self::advance) repeats the slices before it.
///
/// ```
/// use zedex_core::controls::{ControlSearch, Situation};
///
/// # use zedex_core::{Machine, Model};
/// # let machine = Machine::new(Model::Spectrum48, &[0; 0x4000]).unwrap();
/// let mut search = ControlSearch::new(&machine, zedex_core::Inserted::default());
/// let findings = std::iter::repeat_with(|| search.advance()).flatten().next().unwrap();
/// assert_eq!(findings.situation, Situation::NoKeys);
/// ```
#[derive(Clone, Debug)]
pub struct ControlSearch(Sliced<Findings>);

impl ControlSearch {
    /// Begins from a copy of `machine` with no key held. `inserted` is what its host lends it.
    pub fn new(machine: &Machine, inserted: impl Into<crate::Inserted>) -> Self {
        Self(Sliced::new(
            machine,
            inserted.into(),
            |mut runner, machine| {
                Box::pin(async move { controls::find(&mut runner, &machine).await })
            },
        ))
    }

    /// Runs at most eight frames. Once there is an answer, every call returns it.
    pub fn advance(&mut self) -> Option<Findings> {
        self.0.advance()
    }

    pub(crate) fn slices(&self) -> u32 {
        self.0.slices()
    }
}

/// Keys that are held for a while.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    /// The first frame in which they are held.
    pub frame: u32,
    /// The keys.
    pub keys: Keys,
    /// For how many frames.
    pub hold: u32,
}

/// A way into play. Frames count from the machine that the search was given, and each is a
/// `set_keys`, a `launch::skip_later_load` and a `run_frame`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// In order, and never overlapping.
    pub presses: Vec<Press>,
    /// The frames after which play begins. It is 0 for a game that is in play already.
    pub frames: u32,
    /// The controls there.
    pub findings: Findings,
}

impl Route {
    /// What is held in a frame.
    pub fn keys_at(&self, frame: u32) -> Keys {
        let is_held = |press: &&Press| (press.frame..press.frame + press.hold).contains(&frame);
        self.presses
            .iter()
            .filter(is_held)
            .map(|press| press.keys)
            .collect()
    }
}

/// A [`RouteSearch`] has tried all that it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no way into play was found")]
#[non_exhaustive]
pub struct NoRoute;

/// Looks for the presses that take a game into play, a slice at a time. It prefers a joystick.
///
/// It is as repeatable as a [`ControlSearch`], and is cloned in the same way.
#[derive(Clone, Debug)]
pub struct RouteSearch(Sliced<Result<Route, NoRoute>>);

impl RouteSearch {
    /// Begins from a copy of `machine` with no key held. `inserted` is what its host lends it.
    pub fn new(machine: &Machine, inserted: impl Into<crate::Inserted>) -> Self {
        Self(Sliced::new(
            machine,
            inserted.into(),
            |mut runner, machine| Box::pin(async move { route::find(&mut runner, &machine).await }),
        ))
    }

    /// Runs at most eight frames. Once there is an answer, every call returns it.
    pub fn advance(&mut self) -> Option<Result<Route, NoRoute>> {
        self.0.advance()
    }

    pub(crate) fn slices(&self) -> u32 {
        self.0.slices()
    }

    /// How near it is to giving up, in percent, or 100 once there is an answer.
    pub fn progress(&self) -> u8 {
        match self.0.is_done() {
            true => 100,
            false => (self.slices() * SLICE_FRAMES / (route::MOST_FRAMES / 100)).min(99) as u8,
        }
    }
}
