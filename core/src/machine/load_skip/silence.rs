//! Finds the decrypting or unpacking that follows a load, and belongs to it.
//!
//! That is a stretch with no sound, no key read and nothing new to see, which ends by itself.

use crate::{
    Machine,
    picture::{BITMAP_LEN, COLUMNS, SCREEN_LEN, bitmap_offset},
    typing::rom,
};
use alloc::boxed::Box;

/// The time that BASIC or a loader has to tidy up, clear the screen and jump to the program.
pub const HANDOVER_FRAMES: u32 = 32;
/// Anything shorter is left alone.
const SHORTEST_FRAMES: u32 = 96;
/// More changed bytes than a stack and a clock account for.
const WORK_BYTES: usize = 32;
/// Periods in which memory has stood still, after which the program is only waiting.
const MOST_IDLE_PERIODS: u32 = 3;

type Screen = [u8; SCREEN_LEN];

/// The silence since the tape was last read.
#[derive(Clone, Debug)]
pub struct Silence {
    loading_screen: Box<Screen>,
    frames: u32,
    idle_periods: u32,
    is_unbroken: bool,
}

impl Silence {
    pub fn none() -> Self {
        Self {
            loading_screen: Box::new([0; SCREEN_LEN]),
            frames: 0,
            idle_periods: 0,
            is_unbroken: false,
        }
    }

    /// Call after each frame that read the tape.
    pub fn begin(&mut self, machine: &Machine) {
        *self.loading_screen = *machine.screen();
        (self.frames, self.idle_periods, self.is_unbroken) = (0, 0, true);
    }

    pub fn is_unbroken(&self) -> bool {
        self.is_unbroken
    }

    /// Whether memory has been changing.
    pub fn is_busy(&self) -> bool {
        self.is_unbroken && self.idle_periods < MOST_IDLE_PERIODS
    }

    /// Call after any other frame. Returns whether it ended a silence that is worth skipping.
    pub fn ends_with_frame(&mut self, machine: &Machine) -> bool {
        self.frames += 1;
        let activity = machine.activity();
        let is_in_basic = rom::scans_keys(machine) && machine.registers().pc < 0x4000;
        let wants_keys = is_in_basic || activity.read_stick || rom::program_read_keys(machine);
        // The loader's last few edges may fall in the first frame.
        self.ends_if(
            activity.made_sound() && self.frames > 1 || wants_keys && self.frames > HANDOVER_FRAMES,
        )
    }

    /// The same for a period of several frames, given the machine at each end of it.
    pub fn ends_with_period(&mut self, before: &Machine, after: &Machine) -> bool {
        if !self.is_unbroken || self.frames <= HANDOVER_FRAMES {
            return false;
        }
        self.idle_periods = match has_worked(before, after) {
            true => 0,
            false => self.idle_periods + 1,
        };
        // With the ROM scanning the keys, it may be waiting for one.
        let is_waiting = !self.is_busy() && rom::scans_keys(after);
        self.ends_if(is_waiting || shows_something_new(&self.loading_screen, after.screen()))
    }

    fn ends_if(&mut self, is_broken: bool) -> bool {
        let ends = self.is_unbroken && is_broken;
        self.is_unbroken &= !is_broken;
        ends && self.frames > SHORTEST_FRAMES
    }
}

fn has_worked(before: &Machine, after: &Machine) -> bool {
    let banks = after.model().ram_banks().iter();
    let pairs = banks.filter_map(|&bank| before.ram(bank).zip(after.ram(bank)));
    let bytes = pairs.filter(|(old, new)| old != new);
    let changes = bytes.map(|(old, new)| old.iter().zip(new).filter(|(a, b)| a != b).count());
    changes.sum::<usize>() >= WORK_BYTES
}

/// Clearing the screen does not count. Nor do pixels whose ink is the colour of their paper, which
/// is how work on screen memory is hidden.
fn shows_something_new(old: &Screen, new: &Screen) -> bool {
    let paper = |colours: u8| colours >> 3 & 7;
    (0..SCREEN_LEN - BITMAP_LEN).any(|cell| {
        let lines = || (0..8).map(|y| bitmap_offset(cell / COLUMNS * 8 + y) + cell % COLUMNS);
        let colours = new[BITMAP_LEN + cell];
        let has_ink = colours & 7 != paper(colours) && lines().any(|at| new[at] != 0);
        let is_recoloured = colours != old[BITMAP_LEN + cell];
        match has_ink {
            true => is_recoloured || lines().any(|at| old[at] != new[at]),
            false => is_recoloured && paper(colours) != paper(new[SCREEN_LEN - 1]),
        }
    })
}
