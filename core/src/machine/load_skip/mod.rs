//! Skips loading, by running ahead on a clone to see where it ends.

mod silence;

use super::search::{AbandonedSearch, Search};
use crate::{
    Host, Keys, Loading, Machine,
    tape::{Format, Tape},
};
use alloc::boxed::Box;
use core::mem;
#[cfg(feature = "roms")]
pub use silence::HANDOVER_FRAMES;
use silence::Silence;

/// The frames that one call of an `advance` runs.
pub const SLICE_FRAMES: u32 = 12;
/// Protected loaders decrypt in silence, one of them for 829 frames. A program that is visibly at
/// work on its memory gets twice as long.
pub const SILENT_FRAMES: u32 = 1500;

/// A program that is active for most of this many frames without the tape has taken over.
const ACTIVE_FRAMES: u32 = 100;
/// Between the blocks of a later load, this much sound is a program's and not a loader's.
const SOUND_FRAMES: u32 = 3;
/// A side of a C90.
const MOST_FRAMES: u32 = 45 * 60 * 50;
/// Frames between clones. Cloning on every frame would cost more than the loading.
const PERIOD: u32 = 16;
const PERIOD_WHILE_READING: u32 = 8 * PERIOD;

/// Lends the tape and nothing else.
pub struct TapeHost<'a>(pub &'a [u8]);

impl Host for TapeHost<'_> {
    fn tape(&self) -> &[u8] {
        self.0
    }

    fn watches_port_reads(&self) -> bool {
        false
    }

    fn takes_sound(&self) -> bool {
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

/// Takes a machine to the end of a load: the start of the last frame that reads the tape, or the
/// end of any decrypting after that.
#[derive(Clone, Debug)]
pub struct LoadSkip {
    load: Load,
    /// Never past `target`.
    kept: Checkpoint,
    /// Where `ahead` was a few frames ago, unless that has become `kept`.
    recent: Checkpoint,
    ahead: Checkpoint,
    target: u32,
    gap: Gap,
    silence: Silence,
    search: Search,
    has_tape_ended: bool,
    is_end_found: bool,
    /// For the percentage: the tape's length, and how many units of progress make a byte.
    tape_len: u64,
    units_in_byte: u32,
}

impl LoadSkip {
    pub fn new(machine: Box<Machine>, tape: &[u8], load: Load) -> Self {
        let kept = Checkpoint { machine, frame: 0 };
        let is_csw = Tape::unchecked(tape).is_ok_and(|tape| tape.format() == Format::Csw);
        Self {
            load,
            recent: kept.clone(),
            ahead: kept.clone(),
            target: 0,
            gap: Gap::default(),
            silence: Silence::none(),
            search: Search::default(),
            has_tape_ended: kept.machine.has_tape_ended(tape),
            is_end_found: false,
            tape_len: tape.len().max(1) as u64,
            units_in_byte: if is_csw { 1 } else { 8 },
            kept,
        }
    }

    /// Goes on with a first load on `larger`, a 128K that has just been switched on. It becomes
    /// what it would be if it had done the loading so far, in 48 BASIC with its paging open.
    #[cfg(feature = "roms")]
    pub fn moved_to(&self, mut larger: Box<Machine>, tape: &[u8]) -> Self {
        let machine = self.machine();
        let mut snapshot = machine.snapshot();
        snapshot.ay = None;
        (larger.load_snapshot(&snapshot)).expect("a 128K has a 48K's memory");
        larger.set_paging(0x10);
        larger.attach_that_of(machine);
        larger.board.deck = machine.board.deck.clone();
        let frames = machine.t_states() / u64::from(machine.model().frame_t_states());
        larger.board.frame_start = frames * u64::from(larger.model().frame_t_states());
        larger.autostart = machine.autostart;
        let mut moved = Self::new(larger, tape, Load::First);
        moved.gap.follows_a_read = true;
        moved
    }

    /// There is a later load if the frame that has just ended read the tape under [`Loading::Fast`].
    pub fn later(machine: &Machine, tape: &[u8]) -> Option<Self> {
        let is_loading = machine.is_between_frames() && machine.activity().read_tape();
        let is_abandoned = (machine.autostart.abandoned).goes_on(machine.tape_progress());
        (is_loading && machine.loading() == Loading::Fast && !is_abandoned).then(|| {
            let mut clone = machine.boxed_clone();
            clone.autostart.abandoned = AbandonedSearch::NONE;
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

    /// The clone that runs ahead, after the last frame that it ran.
    #[cfg(feature = "roms")]
    pub fn ahead(&self) -> &Machine {
        &self.ahead.machine
    }

    pub fn into_machine(mut self) -> Box<Machine> {
        if self.search.is_hopeless() {
            self.kept.machine.autostart.abandoned = self.search.abandon();
        }
        self.kept.machine.redraw();
        self.kept.machine
    }

    pub fn has_skipped(&self) -> bool {
        self.target > 0
    }

    pub fn warning(&self) -> Option<&'static str> {
        let text = "the program is still searching the tape, which brings nothing that it can load";
        self.search.is_hopeless().then_some(text)
    }

    /// How much of the tape has been played.
    pub fn percent(&self) -> u8 {
        if self.is_done() {
            return 100;
        }
        let (offset, position) = self.machine().tape_progress();
        let played = u64::from(offset) + u64::from(position / self.units_in_byte);
        (played * 100 / self.tape_len).min(99) as u8
    }

    /// Whether all that is left is to catch up with the end.
    #[cfg(feature = "roms")]
    pub fn is_end_found(&self) -> bool {
        self.is_end_found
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
        let period = match self.gap.frames {
            0 => PERIOD_WHILE_READING,
            _ => PERIOD,
        };
        if frame.is_multiple_of(period) {
            if (self.silence).ends_with_period(&self.recent.machine, &self.ahead.machine) {
                self.keep_recent();
            }
            self.recent.machine.clone_from(&self.ahead.machine);
            self.recent.frame = frame;
        }
        self.ahead.run_frame(host);
        let activity = self.ahead.machine.activity();
        // What a program saves must reach the real host, and only that has the disk.
        let needs_host = activity.saved || activity.asked_drive && self.load == Load::Later;
        if needs_host || activity.read_tape() && self.has_tape_ended {
            return true;
        }
        if activity.read_tape() {
            self.keep_recent();
            self.target = frame;
            (self.search).note(self.ahead.machine.tape_progress(), self.gap.frames + 1);
            self.gap = Gap {
                follows_a_read: true,
                ..Gap::default()
            };
            let machine = &self.ahead.machine;
            self.silence.begin(machine);
            self.has_tape_ended = machine.has_tape_ended(host.tape());
        } else {
            self.gap.frames += 1;
            self.gap.active = self.gap.active << 1 | u128::from(activity.is_lively());
            self.gap.sound_frames += u32::from(activity.made_sound());
            if self.silence.ends_with_frame(&self.ahead.machine) {
                self.keep_recent();
            }
        }
        self.is_over()
    }

    fn keep_recent(&mut self) {
        if self.recent.frame > self.kept.frame {
            mem::swap(&mut self.kept, &mut self.recent);
            self.target = self.target.max(self.kept.frame);
        }
    }

    fn is_over(&self) -> bool {
        let gap = &self.gap;
        if self.search.is_hopeless()
            || gap.follows_a_read && self.machine().loading() == Loading::Real
            || gap.frames >= SILENT_FRAMES << u32::from(self.silence.is_busy())
        {
            return true;
        }
        let active_frames = (gap.active & ((1 << ACTIVE_FRAMES) - 1)).count_ones();
        let is_long = gap.frames >= ACTIVE_FRAMES;
        let has_taken_over = match self.load {
            Load::First => {
                let is_active = is_long && 2 * active_frames > ACTIVE_FRAMES;
                gap.follows_a_read && (self.has_tape_ended || is_active)
            }
            Load::Later => self.has_tape_ended || is_long || gap.sound_frames >= SOUND_FRAMES,
        };
        has_taken_over && !self.silence.is_unbroken()
    }
}

/// Runs a machine on which [`autostart`](Machine::autostart) has just been called, up to frame 0.
///
/// With [`Loading::Real`] that is the frame in which the tape starts. With [`Loading::Fast`] it is
/// that of the last tape read before the program takes over, so that none of its sound is lost, or
/// the end of any silent decrypting that follows.
pub fn skip_to_frame_zero(machine: &mut Machine, tape: &[u8]) {
    let mut look_ahead = LoadSkip::new(machine.boxed_clone(), tape, Load::First);
    while !look_ahead.advance(tape) {}
    machine.clone_from(&look_ahead.into_machine());
}
