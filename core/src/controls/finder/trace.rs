//! Notes which code a program runs and where it reads keys.

use crate::{CodeMap, Key, Machine};
use alloc::{boxed::Box, vec, vec::Vec};
use core::ops::Range;

const ADDRESSES: usize = 0x1_0000;
/// The ROM's interrupt, its scanning and decoding of keys, and its test for BREAK. They run
/// differently for each key, whatever the program wants.
const ROM_KEYBOARD: [Range<usize>; 3] = [0x0038..0x0053, 0x028E..0x03B5, 0x1F54..0x1F60];
/// In different instructions a second.
pub const BUSY_CODE: u32 = 600;
const MOST_READS: usize = 128;

/// A set of addresses of instructions.
#[derive(Clone, PartialEq, Eq)]
pub struct Code(Vec<u64>);

impl Default for Code {
    fn default() -> Self {
        Self(vec![0; ADDRESSES / 64])
    }
}

impl Code {
    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn len_in_rom(&self) -> u32 {
        self.0[..0x4000 / 64]
            .iter()
            .map(|word| word.count_ones())
            .sum()
    }

    /// Whether it is as much as a game runs. Few menus do, even with music. BASIC always would.
    pub fn is_busy(&self) -> bool {
        self.len_in_ram() >= BUSY_CODE
    }

    /// Whether so much of the ROM runs that it must be the interpreter.
    pub fn is_basic(&self) -> bool {
        self.len_in_rom() > 500
    }

    pub fn len_in_ram(&self) -> u32 {
        self.len() - self.len_in_rom()
    }

    pub fn add(&mut self, other: &Self) {
        self.0
            .iter_mut()
            .zip(&other.0)
            .for_each(|(word, other)| *word |= other);
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(
            self.0
                .iter()
                .zip(&other.0)
                .map(|(word, other)| word & !other)
                .collect(),
        )
    }

    pub fn len_without(&self, other: &Self) -> u32 {
        self.0
            .iter()
            .zip(&other.0)
            .map(|(word, other)| (word & !other).count_ones())
            .sum()
    }

    /// How much of this is in `other` too.
    pub fn percent_in(&self, other: &Self) -> u32 {
        100 - 100 * self.len_without(other) / self.len().max(1)
    }

    /// What is in more than half of `sets`.
    pub fn common_to(sets: &[&Self]) -> Self {
        let word = |index: usize| {
            let any = sets.iter().fold(0, |any, set| any | set.0[index]);
            let bits = (0..64)
                .take_while(|bit| any >> bit != 0)
                .map(|bit| 1 << bit);
            let count = |bit: u64| sets.iter().filter(|set| set.0[index] & bit != 0).count();
            bits.filter(|&bit| any & bit != 0 && 2 * count(bit) > sets.len())
                .sum()
        };
        Self((0..ADDRESSES / 64).map(word).collect())
    }
}

/// An instruction that reads keys from one port.
#[derive(Clone, Copy, Debug)]
pub struct Read {
    pub pc: u16,
    /// A bit for each half-row, and bit 8 for the stick.
    rows: u16,
    pub first_frame: u8,
    pub last_frame: u8,
    /// The most frames from one time to the next.
    pub gap: u8,
}

impl Read {
    pub fn sees(&self, key: Key) -> bool {
        self.rows >> (key as u8 / 5) & 1 != 0
    }

    pub fn is_in_rom(&self) -> bool {
        self.pc < 0x4000
    }

    pub fn is_same(&self, other: &Self) -> bool {
        (self.pc, self.rows) == (other.pc, other.rows)
    }
}

/// It counts frames from 1, and stops counting at 127.
#[derive(Clone)]
pub struct Trace {
    /// The probe, which stamps each address with the last frame in which it was run.
    pub map: Box<CodeMap>,
    frame: u8,
    pub reads: Vec<Read>,
    /// How often R has been read, by the low bits of the reader's address.
    draws: [u32; 32],
}

impl Trace {
    pub fn new() -> Self {
        Self {
            map: Box::new(CodeMap::EMPTY),
            frame: 0,
            reads: Vec::new(),
            draws: [0; 32],
        }
    }

    /// A trace that stops before each `LD A,R`. Games take R for a random number, and any key
    /// that is looked at stirs it, so trials are comparable only if they are given the same ones.
    pub fn with_fixed_random(machine: &Machine) -> Self {
        let mut trace = Self::new();
        for address in (0x4000..=u16::MAX).filter(|&address| is_ld_a_r(machine, address)) {
            trace.map.stop_at(address);
        }
        trace
    }

    /// Gives the next number to a machine that this trace has stopped.
    pub fn fix_random(&mut self, machine: &mut Machine) {
        let mut registers = machine.registers();
        if is_ld_a_r(machine, registers.pc) {
            let draws = &mut self.draws[usize::from(registers.pc) % 32];
            *draws += 1;
            let mixed = (*draws ^ u32::from(registers.pc) << 16).wrapping_mul(0x9E37_79B9);
            let number = ((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 25) as u8;
            registers.r = registers.r & 0x80 | number;
            machine.set_registers(registers);
        }
    }

    pub fn begin_frame(&mut self) {
        self.frame = (self.frame + 1).min(CodeMap::LAST_STAMP);
        self.map.stamp_with(self.frame);
    }

    pub fn end_frame(&mut self) {
        let frame = self.frame;
        for &(pc, rows) in self.map.take_key_reads() {
            let is_this = |read: &&mut Read| (read.pc, read.rows) == (pc, rows);
            if let Some(read) = self.reads.iter_mut().find(is_this) {
                read.gap = read.gap.max(frame - read.last_frame);
                read.last_frame = frame;
            } else if self.reads.len() < MOST_READS {
                self.reads.push(Read {
                    pc,
                    rows,
                    first_frame: frame,
                    last_frame: frame,
                    gap: 0,
                });
            }
        }
    }

    /// The last frame by which half of `code` had yet to run for the last time.
    pub fn last_frame_of(&self, code: &Code) -> usize {
        let is_in = |address: &usize| code.0[address / 64] >> (address % 64) & 1 != 0;
        let words = (0..ADDRESSES / 64).filter(|&word| code.0[word] != 0);
        let addresses = words
            .flat_map(|word| 64 * word..64 * word + 64)
            .filter(is_in);
        let mut frames: Vec<_> = addresses
            .map(|address| self.map.stamp_at(address))
            .collect();
        frames.sort_unstable();
        frames
            .get(frames.len() / 2)
            .map_or(0, |&frame| frame.into())
    }

    /// What has run in `frame` or later.
    pub fn code_since(&self, frame: u8) -> Code {
        let mut words: Vec<u64> = self.map.stamped_since(frame).collect();
        ROM_KEYBOARD
            .into_iter()
            .flatten()
            .for_each(|address| words[address / 64] &= !(1 << (address % 64)));
        Code(words)
    }
}

fn is_ld_a_r(machine: &Machine, address: u16) -> bool {
    machine.peek(address) == 0xED && machine.peek(address.wrapping_add(1)) == 0x5F
}
