//! Reads what a program saves with a routine of its own, from its pulses at the MIC socket.
//!
//! Such routines are mostly copies of the ROM's, with its timings. They move MIC alone, and music
//! moves the speaker, so a signal that moves both counts only if its checksum is right.

use crate::{Machine, tape::checksum};
use alloc::{collections::VecDeque, vec::Vec};
use core::{mem, ops::Range};

/// In port 0xFE.
const MIC: u8 = 0x08;
const SPEAKER: u8 = 0x10;
/// The lengths of pulses, in T-states. A 0 and a 1 are as the ROM's loader can tell them apart.
const PILOT: Range<u64> = 1950..2700;
const SYNC: Range<u64> = 200..1000;
const ZERO: Range<u64> = 650..1100;
const ONE: Range<u64> = 1300..1950;
const LEAST_PILOT_PULSES: u32 = 512;
const PULSES_IN_BYTE: usize = 16;
/// The longest block of a TAP file.
const MOST_PULSES: usize = u16::MAX as usize * PULSES_IN_BYTE;
/// A save state or a rewind can go back so many frames into a block, and still have all of it.
const REMEMBERED_FRAMES: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// With the pulses so far.
    Pilot(u32),
    Sync,
    Bits,
}

const IDLE: Stage = Stage::Pilot(0);

/// How far a block has come.
#[derive(Clone, Copy, Debug)]
struct Progress {
    stage: Stage,
    last_value: u8,
    last_edge: u64,
    has_moved_speaker: bool,
    /// The machine has handed it over already.
    is_from_rom: bool,
    /// Where it begins in the decoder's bytes, and the pulses of its bits.
    start: usize,
    pulses: usize,
}

#[derive(Clone, Debug)]
pub struct MicDecoder {
    now: Progress,
    /// At the ends of the last frames that had a signal, by their T-states.
    earlier: VecDeque<(u64, Progress)>,
    bytes: Vec<u8>,
    /// Finished blocks, as a TAP file has them.
    tap: Vec<u8>,
    has_lost_block: bool,
}

impl Progress {
    const NONE: Self = Self {
        stage: IDLE,
        last_value: 0,
        last_edge: 0,
        has_moved_speaker: false,
        is_from_rom: false,
        start: 0,
        pulses: 0,
    };
}

impl MicDecoder {
    pub const NEW: Self = Self {
        now: Progress::NONE,
        earlier: VecDeque::new(),
        bytes: Vec::new(),
        tap: Vec::new(),
        has_lost_block: false,
    };

    /// Call for each write to a port.
    #[inline]
    pub fn port_out(&mut self, port: u16, value: u8, t_states: u64) {
        if port & 1 == 0 {
            let changed = mem::replace(&mut self.now.last_value, value) ^ value;
            self.now.has_moved_speaker |= changed & SPEAKER != 0;
            if changed & MIC != 0 {
                let last_edge = mem::replace(&mut self.now.last_edge, t_states);
                self.take_pulse(t_states.wrapping_sub(last_edge));
            }
        }
    }

    /// The pulses that come next are the ROM's own.
    pub fn ignore_next_block(&mut self) {
        self.now.is_from_rom = true;
    }

    pub fn end_frame(&mut self, machine: &Machine) {
        let silence = machine.t_states().wrapping_sub(self.now.last_edge);
        // A loader's stripes may move MIC in time with its tape.
        let is_echo = machine.activity().read_tape() && matches!(self.now.stage, Stage::Pilot(_));
        if self.now.stage != IDLE && (silence >= PILOT.end || is_echo) {
            self.take_pulse(u64::MAX);
        }
        if self.now.stage != IDLE || self.now.is_from_rom {
            (self.earlier).drain(..usize::from(self.earlier.len() == REMEMBERED_FRAMES));
            self.earlier.push_back((machine.t_states(), self.now));
        }
    }

    /// The machine has gone to a save state. Run-ahead does that in every frame.
    pub fn go_back_to(&mut self, t_states: u64) {
        let index = self.earlier.iter().rposition(|it| it.0 == t_states);
        self.now = index.map_or(Progress::NONE, |index| self.earlier[index].1);
        self.earlier.truncate(index.map_or(0, |index| index + 1));
    }

    /// Takes the blocks that have ended, and whether there was one that a TAP file cannot hold.
    pub fn take(&mut self) -> (Vec<u8>, bool) {
        (
            mem::take(&mut self.tap),
            mem::take(&mut self.has_lost_block),
        )
    }

    fn take_pulse(&mut self, length: u64) {
        let stage = self.now.stage;
        match stage {
            Stage::Pilot(count) if PILOT.contains(&length) => {
                self.now.has_moved_speaker &= count > 0;
                self.now.stage = Stage::Pilot(count.saturating_add(1));
            }
            Stage::Pilot(LEAST_PILOT_PULSES..) if SYNC.contains(&length) => self.begin_block(),
            Stage::Pilot(count) => {
                // The ROM's first pulse may follow a stray one.
                self.now.is_from_rom &= count <= 1;
                self.now.stage = IDLE;
            }
            Stage::Sync if SYNC.contains(&length) => self.now.stage = Stage::Bits,
            Stage::Bits if self.add_half_of_bit(length) => {}
            Stage::Sync | Stage::Bits => self.end_block(),
        }
    }

    fn begin_block(&mut self) {
        if self.earlier.iter().all(|it| it.1.stage != Stage::Bits) {
            self.bytes.clear();
        }
        (self.now.stage, self.now.start, self.now.pulses) = (Stage::Sync, self.bytes.len(), 0);
    }

    /// Returns whether it is one: a bit is two like pulses.
    fn add_half_of_bit(&mut self, length: u64) -> bool {
        let (Progress { start, pulses, .. }, is_one) = (self.now, ONE.contains(&length));
        if !is_one && !ZERO.contains(&length) || pulses == MOST_PULSES {
            return false;
        }
        let (index, mask) = (start + pulses / PULSES_IN_BYTE, 0x80 >> (pulses / 2 % 8));
        self.bytes.resize(index + 1, 0);
        let byte = &mut self.bytes[index];
        if pulses % 2 == 0 {
            *byte = *byte & !mask | if is_one { mask } else { 0 };
        }
        let is_alike = is_one == (*byte & mask != 0);
        self.now.pulses += usize::from(is_alike);
        is_alike
    }

    fn end_block(&mut self) {
        self.now.stage = IDLE;
        if mem::take(&mut self.now.is_from_rom) {
            return;
        }
        // The last pulse may have no edge to end it, or be followed by a stray one or two.
        let (start, pulses) = (self.now.start, self.now.pulses + 1);
        let block = (self.bytes.get(start..start + pulses / PULSES_IN_BYTE)).unwrap_or_default();
        let is_whole = pulses % PULSES_IN_BYTE <= 3;
        let is_varied = block.iter().any(|&byte| byte != block[0]);
        let is_silent = !self.now.has_moved_speaker;
        if is_varied && (checksum(block) == 0 || is_silent && is_whole) {
            self.tap.extend((block.len() as u16).to_le_bytes());
            self.tap.extend(block);
        } else {
            self.has_lost_block |= is_silent;
        }
    }
}
