//! Records the pulses at the MIC socket, where a program saves with a routine of its own.

mod saves;

use crate::Machine;
use alloc::{collections::VecDeque, vec::Vec};
use core::{mem, ops::Range};

/// In port 0xFE.
const MIC: u8 = 0x08;
const SPEAKER: u8 = 0x10;
/// In T-states. A pulse of any other length ends a burst.
const PULSE: Range<u64> = 150..16_000;
/// Enough for 128K.
const MOST_PULSES: usize = 0x21_0000;
/// More than a frame has room for.
const MOST_ECHOED_PULSES: usize = 1024;
/// A save state or a rewind can go back so many frames into a burst, and still have all of it.
const REMEMBERED_FRAMES: usize = 500;

/// How far a burst of pulses has come.
#[derive(Clone, Copy, Debug)]
struct Progress {
    last_value: u8,
    last_edge: u64,
    speaker_edges: usize,
    /// The machine has handed it over already.
    is_from_rom: bool,
    /// Where it begins in the recorder's pulses.
    start: usize,
}

#[derive(Clone, Copy, Debug)]
struct FrameEnd {
    t_states: u64,
    progress: Progress,
    pulses: usize,
}

#[derive(Clone, Debug)]
pub struct MicRecorder {
    now: Progress,
    /// Of the last frames that ended within a burst.
    earlier: VecDeque<FrameEnd>,
    pulses: Vec<u16>,
    /// The bursts that have ended in this frame, and whether each left the speaker still.
    ended: Vec<(Range<usize>, bool)>,
}

impl MicRecorder {
    pub const NEW: Self = Self {
        now: Progress {
            last_value: 0,
            last_edge: 0,
            speaker_edges: 0,
            is_from_rom: false,
            start: 0,
        },
        earlier: VecDeque::new(),
        pulses: Vec::new(),
        ended: Vec::new(),
    };

    /// Call for each write to a port. If it moves MIC, call [`take_edge`](Self::take_edge) next.
    #[inline]
    pub fn moves_mic(&mut self, port: u16, value: u8) -> bool {
        if port & 1 != 0 || value == self.now.last_value {
            return false;
        }
        let changed = mem::replace(&mut self.now.last_value, value) ^ value;
        let is_speaker_edge = usize::from(changed & SPEAKER != 0);
        self.now.speaker_edges = self.now.speaker_edges.wrapping_add(is_speaker_edge);
        changed & MIC != 0
    }

    /// The pulses that come next are the ROM's own.
    pub fn ignore_next_block(&mut self) {
        self.end_burst();
        self.now.is_from_rom = true;
    }

    /// Gives the blocks that have ended in this frame, as a TAP file has them.
    pub fn end_frame(&mut self, machine: &Machine) -> Vec<u8> {
        let t_states = machine.t_states();
        // A loader's stripes may move MIC in time with its tape.
        let is_echo = |pulses| machine.activity().read_tape() && pulses < MOST_ECHOED_PULSES;
        let is_over = t_states.wrapping_sub(self.now.last_edge) >= PULSE.end;
        if is_over || is_echo(self.burst().len()) {
            self.end_burst();
        }
        let mut tap = Vec::new();
        for (burst, is_silent) in self.ended.drain(..).filter(|it| !is_echo(it.0.len())) {
            saves::append(&self.pulses[burst], is_silent, &mut tap);
        }
        if is_over && !self.now.is_from_rom {
            self.now.start = self.earlier.back().map_or(0, |frame| frame.pulses);
            self.pulses.truncate(self.now.start);
        } else {
            self.remember(t_states);
        }
        tap
    }

    /// The machine has gone to a save state. Run-ahead does that in every frame.
    pub fn go_back_to(&mut self, machine: &Machine) {
        let is_it = |frame: &FrameEnd| frame.t_states == machine.t_states();
        let Some(index) = self.earlier.iter().rposition(is_it) else {
            *self = Self::NEW;
            self.now.last_value = machine.snapshot().ear_mic;
            return;
        };
        self.now = self.earlier[index].progress;
        self.pulses.truncate(self.earlier[index].pulses);
        self.earlier.truncate(index + 1);
        self.ended.clear();
    }

    fn burst(&self) -> Range<usize> {
        self.now.start..self.pulses.len()
    }

    pub fn take_edge(&mut self, t_states: u64) {
        let length = t_states.wrapping_sub(mem::replace(&mut self.now.last_edge, t_states));
        if PULSE.contains(&length) && self.burst().len() < MOST_PULSES {
            self.pulses.push(length as u16);
        } else {
            self.end_burst();
        }
    }

    fn end_burst(&mut self) {
        let (burst, speaker_edges) = (self.burst(), mem::take(&mut self.now.speaker_edges));
        let (length, is_from_rom) = (burst.len(), self.now.is_from_rom);
        // The ROM's first pulse may follow a stray one.
        self.now.is_from_rom &= length <= 1;
        self.now.start = burst.end;
        if length >= saves::LEAST_PULSES && !is_from_rom {
            // A beep just before or after it does not count.
            self.ended.push((burst, speaker_edges < length / 8));
        }
    }

    fn remember(&mut self, t_states: u64) {
        if self.earlier.len() == REMEMBERED_FRAMES {
            self.earlier.pop_front();
        }
        let unused = (self.earlier.front().map_or(self.now, |it| it.progress)).start;
        if unused > self.pulses.len() / 2 {
            self.pulses.drain(..unused);
            self.now.start -= unused;
            for frame in &mut self.earlier {
                frame.progress.start -= unused;
                frame.pulses -= unused;
            }
        }
        self.earlier.push_back(FrameEnd {
            t_states,
            progress: self.now,
            pulses: self.pulses.len(),
        });
    }
}
