//! Takes a disk from a reset to frame 0.

use crate::{Inserted, Loading, Machine, machine::load_skip::SLICE_FRAMES, typing::rom};
use alloc::{boxed::Box, collections::VecDeque};

/// A ROM whose editor is not known gets a key when it has scanned the keyboard for so long.
const PATIENCE_FRAMES: u32 = 150;
/// Longer than a ROM takes to test the memory, and than +3DOS waits for its motor.
const FIRST_GAP_FRAMES: u32 = 250;
const GAP_FRAMES: u32 = 100;
/// A program that has looked at the keys in so many frames has taken over, disk or no disk.
const LISTENING_FRAMES: u32 = 25;
const MOST_FRAMES: u32 = 3000;
/// For the percentage.
const USUAL_FRAMES: u32 = 400;

/// A disk that is being started, a slice at a time.
///
/// Under fast loading, frame 0 follows the last frame that used the disk before the program took
/// over. Otherwise it follows the typing.
#[derive(Clone, Debug)]
pub struct FirstLoad {
    /// As far as it has certainly loaded.
    kept: Box<Machine>,
    ahead: Box<Machine>,
    inserted: Inserted,
    keys: VecDeque<u8>,
    frames: u32,
    /// Since a key was typed or the disk was used.
    gap_frames: u32,
    listening_frames: u32,
    has_used_disk: bool,
}

impl FirstLoad {
    /// `keys` are the codes that the ROM's editor is to be given.
    pub fn new(machine: Box<Machine>, inserted: Inserted, keys: VecDeque<u8>) -> Self {
        Self {
            ahead: machine.clone(),
            kept: machine,
            inserted,
            keys,
            frames: 0,
            gap_frames: 0,
            listening_frames: 0,
            has_used_disk: false,
        }
    }

    pub fn machine(&self) -> &Machine {
        &self.kept
    }

    pub fn attach_device_of(&mut self, owner: &Machine) {
        self.kept.attach_that_of(owner);
        self.ahead.attach_that_of(owner);
    }

    pub fn into_machine(self) -> Box<Machine> {
        self.kept
    }

    pub fn percent(&self) -> u8 {
        (100 * self.frames / (self.frames + USUAL_FRAMES / 2)) as u8
    }

    /// Does a few frames' work, and returns whether all is done.
    pub fn advance(&mut self) -> bool {
        (0..SLICE_FRAMES).any(|_| self.step())
    }

    fn step(&mut self) -> bool {
        if self.keys.is_empty() && self.kept.loading() == Loading::Real {
            return true;
        }
        self.ahead.run_frame(&mut self.inserted);
        self.frames += 1;
        self.gap_frames += 1;
        let activity = self.ahead.activity();
        // What a program writes must reach the real host.
        if self.inserted.has_been_written || activity.saved || self.frames >= MOST_FRAMES {
            return true;
        }
        if !self.keys.is_empty() {
            self.type_key();
            return false;
        }
        // Until the disk has been used, a sound is the click of the last key.
        if self.has_used_disk && activity.made_sound() {
            return true;
        }
        if activity.used_disk() {
            (self.has_used_disk, self.gap_frames) = (true, 0);
            self.kept.clone_from(&self.ahead);
        }
        self.listening_frames +=
            u32::from(activity.read_stick || rom::program_read_keys(&self.ahead));
        match self.has_used_disk {
            true => self.gap_frames >= GAP_FRAMES || self.listening_frames >= LISTENING_FRAMES,
            false => self.gap_frames >= FIRST_GAP_FRAMES,
        }
    }

    fn type_key(&mut self) {
        let machine = &mut *self.ahead;
        let is_overdue = rom::scans_keys(machine) && self.gap_frames >= PATIENCE_FRAMES;
        if rom::is_ready_for_key(machine) || is_overdue {
            rom::give_key(machine, self.keys.pop_front().unwrap_or_default());
            self.gap_frames = 0;
            if self.keys.is_empty() {
                self.kept.clone_from(&self.ahead);
            }
        }
    }
}
