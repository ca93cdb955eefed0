//! Skips loading, by running ahead on a clone to see where it ends.

use crate::{Host, Keys, Loading, Machine, tape::Tape};
use alloc::boxed::Box;
use core::mem;

/// The frames that one call of an `advance` runs.
pub const SLICE_FRAMES: u32 = 12;

/// A program that is active for most of this many frames without the tape has taken over.
const ACTIVE_FRAMES: u32 = 100;
/// Protected loaders decrypt in silence between blocks, one of them for 829 frames.
const SILENT_FRAMES: u32 = 1500;
/// Between the blocks of a later load, this much sound is a program's and not a loader's.
const SOUND_FRAMES: u32 = 3;
/// A side of a C90. It bounds the search on a tape that goes round for ever.
const MOST_FRAMES: u32 = 45 * 60 * 50;
/// Cloning on every frame would cost a tenth of the time.
const CLONE_EVERY: u32 = 16;

/// Lends the tape and nothing else.
pub struct TapeHost<'a>(pub &'a [u8]);

impl Host for TapeHost<'_> {
    fn tape(&self) -> &[u8] {
        self.0
    }

    fn watches_port_reads(&self) -> bool {
        false
    }

    fn takes_picture(&self) -> bool {
        false
    }
}

/// Which load is being skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Load {
    /// From power-on to frame 0.
    First,
    /// One that a running program has begun.
    Later,
}

/// The frames since the tape was last read. The newest is bit 0 of `active`.
#[derive(Clone, Debug, Default)]
struct Gap {
    follows_a_read: bool,
    frames: u32,
    active: u128,
    sound_frames: u32,
}

/// A machine, and how many frames it has run since the look-ahead began.
#[derive(Clone, Debug)]
struct Checkpoint {
    machine: Box<Machine>,
    frame: u32,
}

impl Checkpoint {
    fn run_frame(&mut self, host: &mut dyn Host) {
        self.machine.run_frame(host);
        self.frame += 1;
    }
}

/// Takes a machine to the start of the last frame that reads the tape before the load is over.
#[derive(Clone, Debug)]
pub struct LoadSkip {
    load: Load,
    /// Never past `target`.
    kept: Checkpoint,
    /// Where `ahead` was a few frames ago.
    recent: Checkpoint,
    ahead: Checkpoint,
    target: u32,
    gap: Gap,
    has_tape_ended: bool,
    is_end_found: bool,
    tape_len: usize,
}

impl LoadSkip {
    pub fn new(machine: Box<Machine>, tape: &[u8], load: Load) -> Self {
        let kept = Checkpoint { machine, frame: 0 };
        Self {
            load,
            recent: kept.clone(),
            ahead: kept.clone(),
            target: 0,
            gap: Gap::default(),
            has_tape_ended: kept.machine.has_tape_ended(tape),
            is_end_found: false,
            tape_len: Tape::unchecked(tape).map_or(0, |tape| tape.all_blocks().count()),
            kept,
        }
    }

    /// There is a later load if the frame that has just ended read the tape under [`Loading::Fast`].
    pub fn later(machine: &Machine, tape: &[u8]) -> Option<Self> {
        let is_loading = machine.is_between_frames() && machine.activity().read_tape();
        (is_loading && machine.loading() == Loading::Fast).then(|| {
            let mut clone = Box::new(machine.clone());
            // The key that began the load would have been let go by now, and SPACE would stop it.
            clone.set_keys(Keys::NONE);
            Self::new(clone, tape, Load::Later)
        })
    }

    /// Moves `machine` on to the end of the load. It keeps its keys and its sound options.
    pub fn apply(self, machine: &mut Machine) {
        let (keys, sound) = (machine.keys(), machine.sound());
        machine.clone_from(&self.into_machine());
        machine.set_keys(keys);
        machine.set_sound(sound);
    }

    /// The machine as far as it has certainly loaded.
    pub fn machine(&self) -> &Machine {
        &self.kept.machine
    }

    pub fn into_machine(mut self) -> Box<Machine> {
        self.kept.machine.redraw();
        self.kept.machine
    }

    pub fn has_skipped(&self) -> bool {
        self.target > 0
    }

    pub fn percent(&self) -> u8 {
        if self.is_done() {
            return 100;
        }
        (self.machine().tape_block() * 100 / self.tape_len.max(1)).min(99) as u8
    }

    pub fn is_done(&self) -> bool {
        self.is_end_found && self.kept.frame >= self.target
    }

    /// Runs one frame, unless it is done.
    pub fn step(&mut self, host: &mut dyn Host) {
        if !self.is_end_found {
            self.is_end_found = self.look(host) || self.ahead.frame >= MOST_FRAMES;
        } else if !self.is_done() {
            self.kept.run_frame(&mut TapeHost(host.tape()));
        }
    }

    /// Runs a slice, and returns whether it is done.
    pub fn advance(&mut self, tape: &[u8]) -> bool {
        (0..SLICE_FRAMES).for_each(|_| self.step(&mut TapeHost(tape)));
        self.is_done()
    }

    /// Runs one more frame ahead, and returns whether the load is over.
    fn look(&mut self, host: &mut dyn Host) -> bool {
        let frame = self.ahead.frame;
        if frame % CLONE_EVERY == 0 {
            self.recent.machine.clone_from(&self.ahead.machine);
            self.recent.frame = frame;
        }
        self.ahead.run_frame(host);
        let activity = self.ahead.machine.activity();
        // What a program saves must reach the real host.
        if activity.saved {
            return true;
        }
        if activity.read_tape() {
            if self.recent.frame > self.kept.frame {
                mem::swap(&mut self.kept, &mut self.recent);
            }
            self.target = frame;
            self.gap = Gap {
                follows_a_read: true,
                ..Gap::default()
            };
            self.has_tape_ended = self.ahead.machine.has_tape_ended(host.tape());
        } else {
            self.gap.frames += 1;
            self.gap.active = self.gap.active << 1 | u128::from(activity.is_lively());
            self.gap.sound_frames += u32::from(activity.made_sound());
        }
        self.is_over()
    }

    fn is_over(&self) -> bool {
        let gap = &self.gap;
        if self.load == Load::Later {
            return self.has_tape_ended
                || gap.frames >= ACTIVE_FRAMES
                || gap.sound_frames >= SOUND_FRAMES;
        }
        let is_real = self.machine().loading() == Loading::Real;
        let active_frames = (gap.active & ((1 << ACTIVE_FRAMES) - 1)).count_ones();
        let is_active = gap.frames >= ACTIVE_FRAMES && 2 * active_frames > ACTIVE_FRAMES;
        gap.follows_a_read && (is_real || self.has_tape_ended || is_active)
            || gap.frames >= SILENT_FRAMES
    }
}

/// Runs a machine on which [`autostart`](Machine::autostart) has just been called, up to frame 0.
///
/// With [`Loading::Real`] that is the frame in which the tape starts. With [`Loading::Fast`] it is
/// that of the last tape read before the program takes over, so that none of its sound is lost.
pub fn skip_to_frame_zero(machine: &mut Machine, tape: &[u8]) {
    let mut look_ahead = LoadSkip::new(Box::new(machine.clone()), tape, Load::First);
    while !look_ahead.advance(tape) {}
    machine.clone_from(&look_ahead.into_machine());
}
