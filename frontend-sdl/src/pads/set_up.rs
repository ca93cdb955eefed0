//! Asks for each of a pad's buttons in turn.

use zedex_core::controls::Button::{self, *};

use super::{Axis, Layout, Switch};

/// The most needed first, so that a pad with few buttons spends them well.
const ORDER: [Button; 16] = [
    Up, Down, Left, Right, South, Start, Select, East, West, North, L1, R1, L2, R2, L3, R3,
];
/// The directions and fire.
const NEEDED: usize = 5;
/// With no answer for this long, it is given up.
const TIMEOUT_FRAMES: u32 = 15 * 50;

#[derive(Default)]
pub struct SetUp {
    /// The pad that gave the first answer.
    pub pad: Option<usize>,
    pub layout: Layout,
    answers: usize,
    /// The last answer, until it is let go. A trigger can be a button and an axis at once.
    held: Option<Switch>,
    idle_frames: u32,
}

impl SetUp {
    /// None once all have been answered.
    pub fn question(&self) -> Option<Button> {
        ORDER.get(self.answers).copied()
    }

    pub fn can_skip(&self) -> bool {
        self.answers >= NEEDED
    }

    /// Call once a frame.
    pub fn is_abandoned(&mut self) -> bool {
        self.idle_frames += 1;
        self.idle_frames > TIMEOUT_FRAMES
    }

    /// A switch that has been given already passes over a button that the pad lacks.
    pub fn hear(&mut self, pad: usize, switch: Switch, is_held: bool) {
        let Some(button) = self.question() else {
            return;
        };
        if self.pad.is_some_and(|chosen| chosen != pad) {
            return;
        }
        if self.held.is_some() || !is_held {
            self.held.take_if(|held| *held == switch && !is_held);
            return;
        }
        // A trigger rests at the low end of its axis.
        let is_resting = self.answers >= 4 && matches!(switch, Switch::Low(Axis::Numbered(_)));
        let is_given = self.layout.switches.contains_key(&switch);
        if is_resting || is_given && !self.can_skip() {
            return;
        }
        self.layout.switches.entry(switch).or_insert(button);
        (self.pad, self.held) = (Some(pad), Some(switch));
        (self.answers, self.idle_frames) = (self.answers + 1, 0);
    }
}
