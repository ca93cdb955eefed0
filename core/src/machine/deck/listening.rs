//! Tells a loader from a program that reads the same port for its keys.
//!
//! A copy of the CPU runs on for a moment with the EAR bit made to change, and again with keys.
//! A loader heeds the first and not the second, whatever its timings or its address.

use crate::{
    Registers,
    machine::{
        device::View,
        dry_run::{DryRun, EAR, Script, Wave},
    },
    state::Fields,
};

/// The reads of the ULA in a frame at which to check. Scanning the keyboard takes only eight.
const CHECKED_READS: [u32; 4] = [16, 48, 128, 512];
/// The one at which rarer kinds of loader are looked for, and the frames between such looks.
const SEARCHED_READ: u32 = 48;
const SEARCH_FRAMES: u8 = 32;
/// For how long a loader that goes on reading from the same address is believed.
const TRUSTED_FRAMES: u8 = 50;

/// Some have a loop for each level, this close together.
const SAME_LOOP: u16 = 16;

/// Long enough to get from one edge, through the ROM's delay, to its next read.
const ONE_EDGE_T_STATES: u16 = 700;
const WAVE_T_STATES: u16 = 6000;
/// Not bit 0, which is BREAK, and an even number, since some loaders test the byte's parity.
const FOUR_KEYS: u8 = 0x1E;
/// A bit for each read, from the lowest.
const FOUR_EDGES: u32 = 0b0000_1111_0000_1111 << 1;
const THREE_EDGES: u32 = !(0b1111 << 4) << 1;
const ALWAYS: u32 = u32::MAX;
/// A loader's reads lie within this many bytes of each other.
const NEAR: u16 = 128;

/// Whether to check at this read of the ULA in a frame.
#[inline]
pub const fn is_worth_checking(reads_this_frame: u32) -> bool {
    let [a, b, c, d] = CHECKED_READS;
    let reads = reads_this_frame;
    reads == a || reads == b || reads == c || reads == d
}

/// How many more reads can be made before one that is worth checking.
pub fn reads_before_check(reads_this_frame: u32) -> u32 {
    let next = CHECKED_READS.into_iter().find(|&at| at > reads_this_frame);
    next.map_or(u32::MAX, |at| at - 1 - reads_this_frame)
}

/// Remembers its verdicts, since each costs about a third as much as a frame.
#[derive(Clone, Copy)]
pub struct Detector {
    listener_pc: u16,
    trusted_frames: u8,
    frames_to_search: u8,
}

impl Detector {
    pub const NEW: Self = Self {
        listener_pc: 0,
        trusted_frames: 0,
        frames_to_search: 0,
    };

    pub fn is_listening(&mut self, program: Program, reads_this_frame: u32) -> bool {
        let pc = program.registers.pc;
        if self.trusted_frames > 0 && pc.abs_diff(self.listener_pc) <= SAME_LOOP {
            return true;
        }
        if !program.branches_on_ear_alone() {
            if reads_this_frame != SEARCHED_READ || self.frames_to_search > 0 {
                return false;
            }
            if !program.follows_edges() {
                self.frames_to_search = SEARCH_FRAMES;
                return false;
            }
        }
        (self.listener_pc, self.trusted_frames) = (pc, TRUSTED_FRAMES);
        true
    }

    /// Whether a stopped deck can do without this check. A program that was lately found to be
    /// reading keys gets one in a frame.
    pub fn can_skip(&self, reads_this_frame: u32) -> bool {
        self.frames_to_search > 0 && !self.has_listener() && reads_this_frame != SEARCHED_READ
    }

    #[inline]
    pub fn has_listener(&self) -> bool {
        self.trusted_frames > 0
    }

    pub fn end_frame(&mut self, was_heard: bool) {
        self.frames_to_search = self.frames_to_search.saturating_sub(1);
        self.trusted_frames = self.trusted_frames.saturating_sub(1) * u8::from(was_heard);
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        fields.any(&mut self.listener_pc);
        fields.any(&mut self.trusted_frames);
        fields.any(&mut self.frames_to_search);
    }
}

/// A program that has just read the ULA.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    pub registers: &'a Registers,
    pub memory: View<'a>,
}

impl Program<'_> {
    /// A hash of its memory, without what changes while it searches a tape in vain: the screen, the
    /// system variables but for BASIC's line and statement, and the spent part of the stack.
    pub fn fingerprint(self) -> u32 {
        let is_spent = |address: u16| self.registers.sp.wrapping_sub(address).wrapping_sub(1) < 64;
        let addresses = (0x5B00..0x5C00)
            .chain(0x5C45..0x5C48)
            .chain(0x5CB6..=0xFFFF);
        (addresses.filter(|&address| !is_spent(address))).fold(0, |hash: u32, address| {
            hash.wrapping_mul(65_599)
                .wrapping_add(self.memory.read(address).into())
        })
    }

    /// Nearly every loader masks the keys off and takes another path for each level.
    fn branches_on_ear_alone(self) -> bool {
        let path = |flipped| self.run(Script::Steady(flipped), ONE_EDGE_T_STATES).path;
        let (low, high) = (path(0), path(EAR));
        low != high && path(FOUR_KEYS) == low && path(EAR | FOUR_KEYS) == high
    }

    fn follows_edges(self) -> bool {
        let (low, wave) = (self.hearing(0, 0), self.hearing(EAR, FOUR_EDGES));
        if wave.path == low.path {
            // It has no branch, so it must be adding up the edges, and nothing of the keys.
            let outcome = |run: &DryRun| (run.path, run.registers, run.written);
            outcome(&wave) != outcome(&low)
                && outcome(&self.hearing(0x1F, FOUR_EDGES)) == outcome(&low)
        } else {
            self.waits_for_any_change(&low, &wave)
        }
    }

    /// A loader that compares the whole byte takes a key for an edge, as a wait for a key takes an
    /// edge for one. But it stays for edge after edge, rests at either level, and has no use for keys.
    fn waits_for_any_change(self, low: &DryRun, wave: &DryRun) -> bool {
        let extra_work = |run: &DryRun| run.fetches.abs_diff(low.fetches);
        let has_no_use = |key: u8| self.hearing(1 << key, FOUR_EDGES).visited & !wave.visited == 0;
        wave.reads == Wave::READS
            && wave.registers.pc.abs_diff(self.registers.pc) <= NEAR
            && self.hearing(EAR, THREE_EDGES).path != wave.path
            && extra_work(&self.hearing(EAR, ALWAYS)) <= extra_work(wave)
            && (0..5).all(has_no_use)
    }

    fn hearing(self, flipped: u8, when: u32) -> DryRun {
        self.run(Script::Wave(Wave { flipped, when }), WAVE_T_STATES)
    }

    fn run(self, script: Script, t_states: u16) -> DryRun {
        DryRun::of(self.registers, self.memory, script, t_states)
    }
}
