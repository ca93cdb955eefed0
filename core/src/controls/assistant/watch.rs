//! When to look at a game's controls again.

use crate::{Machine, picture::BITMAP_LEN, state::Fields};

/// A half-row counts as read for this long, since a slow game looks only a few times a second.
const READ_MEMORY_FRAMES: u8 = 30;
/// A program is given this long to get where a change takes it.
const SETTLE_FRAMES: u8 = 8;
/// With no sign of a change, looks are this far apart at first, and then ever further.
const FIRST_WAIT_FRAMES: u16 = 50;
const LAST_WAIT_FRAMES: u16 = 800;
/// What a slice of a search costs. A frame of play earns 1, which keeps looking to about 2% of a
/// core, and a frame of anything else earns more.
const SLICE_COST: i32 = 6;
const EARNED_OUTSIDE_PLAY: i32 = 15;
const MAX_CREDIT: i32 = 600 * SLICE_COST;
const COLOUR_SAMPLES: usize = 48;

#[derive(Clone, Debug)]
pub struct Watch {
    /// For each half-row and for the Kempston port, the frames for which it still counts as read.
    reads: [u8; 9],
    /// What was read, and some of the screen's attributes, at the last change.
    known_reads: u16,
    known_colours: [u8; COLOUR_SAMPLES],
    frames_to_look: u16,
    wait_frames: u16,
    credit: i32,
}

impl Default for Watch {
    fn default() -> Self {
        Self {
            reads: [0; 9],
            known_reads: 0,
            known_colours: [0; COLOUR_SAMPLES],
            frames_to_look: 0,
            wait_frames: FIRST_WAIT_FRAMES,
            credit: MAX_CREDIT,
        }
    }
}

impl Watch {
    /// Call before each frame. Returns whether the program has changed what it reads or shows.
    pub fn frame(&mut self, machine: &Machine, is_in_play: bool) -> bool {
        let activity = machine.activity();
        let read = u16::from(activity.half_rows) | u16::from(activity.read_stick) << 8;
        let mut reads = 0;
        for (bit, frames) in self.reads.iter_mut().enumerate() {
            *frames = match read >> bit & 1 {
                0 => frames.saturating_sub(1),
                _ => READ_MEMORY_FRAMES,
            };
            reads |= u16::from(*frames > 0) << bit;
        }
        let earned = if is_in_play { 1 } else { EARNED_OUTSIDE_PLAY };
        self.credit = MAX_CREDIT.min(self.credit.saturating_add(earned));
        self.frames_to_look = self.frames_to_look.saturating_sub(1);

        let colours = colours(machine);
        let pairs = colours.iter().zip(&self.known_colours);
        let is_new_screen = pairs.filter(|(now, then)| now != then).count() > COLOUR_SAMPLES / 3;
        let has_changed = reads != self.known_reads || is_new_screen;
        if has_changed {
            (self.known_reads, self.known_colours) = (reads, colours);
            self.wait_frames = FIRST_WAIT_FRAMES;
            self.frames_to_look = self.frames_to_look.min(SETTLE_FRAMES.into());
        }
        has_changed
    }

    /// A key is down that may lead somewhere else.
    pub fn look_after_release(&mut self) {
        (self.frames_to_look, self.wait_frames) = (SETTLE_FRAMES.into(), FIRST_WAIT_FRAMES);
    }

    pub fn is_due(&self) -> bool {
        self.frames_to_look == 0 && self.credit >= 0
    }

    pub fn begin_look(&mut self, machine: &Machine) {
        self.known_colours = colours(machine);
        self.frames_to_look = self.wait_frames;
        self.wait_frames = LAST_WAIT_FRAMES.min(self.wait_frames.saturating_mul(2));
    }

    pub fn spend_slice(&mut self) {
        self.credit = self.credit.saturating_sub(SLICE_COST);
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        fields.bytes(&mut self.reads);
        fields.any(&mut self.known_reads);
        fields.bytes(&mut self.known_colours);
        fields.any(&mut self.frames_to_look);
        fields.any(&mut self.wait_frames);
        fields.any(&mut self.credit);
    }
}

/// A step that is prime to the width of a row takes in every part of the screen.
fn colours(machine: &Machine) -> [u8; COLOUR_SAMPLES] {
    let attributes = &machine.screen()[BITMAP_LEN..];
    core::array::from_fn(|index| attributes[index * 47 % attributes.len()])
}
