//! Tells a loader from a program that reads the same port for its keys.
//!
//! A copy of the CPU runs on for a moment with each value of the EAR bit. A loader takes different
//! paths, whatever its timings or its address; and it takes the same ones when keys are pressed,
//! unlike a program that compares the whole byte.

use crate::{
    Registers,
    cpu::{self, Wires},
    memory::Memory,
    ula::{Beam, ContendedClock},
};
use core::cell::Cell;

/// Long enough to get from one edge, through the ROM's delay, to its next read.
const REHEARSAL_T_STATES: u32 = 700;
const EAR_LOW: u8 = 0xBF;
const EAR_HIGH: u8 = 0xFF;
/// Not bit 0, which is BREAK, and an even number, since some loaders test the byte's parity.
const FOUR_KEYS: u8 = 0x1E;

/// Whether to check at this read of the ULA in a frame. Scanning the keyboard takes only eight.
#[inline]
pub const fn is_worth_checking(reads_this_frame: u32) -> bool {
    matches!(reads_this_frame, 16 | 48 | 128 | 512)
}

pub fn is_listening(registers: &Registers, memory: &Memory, beam: &Beam) -> bool {
    let path = |port_value| {
        let path = Cell::new(0);
        let wires = Rehearsal {
            memory,
            port_value,
            path: &path,
        };
        let mut clock = ContendedClock::new(0, beam, [false; 4]);
        cpu::execute(
            &mut { *registers },
            wires,
            &mut clock,
            &Cell::new(REHEARSAL_T_STATES),
        );
        path.get()
    };
    let (low, high) = (path(EAR_LOW), path(EAR_HIGH));
    low != high && path(EAR_LOW ^ FOUR_KEYS) == low && path(EAR_HIGH ^ FOUR_KEYS) == high
}

/// Wires on which nothing can be changed.
struct Rehearsal<'a> {
    memory: &'a Memory,
    port_value: u8,
    /// A hash of the addresses that were run.
    path: &'a Cell<u32>,
}

impl Wires for Rehearsal<'_> {
    fn fetch(&mut self, pc: u16, _: u16, _: u32) -> u8 {
        self.path
            .set(self.path.get().wrapping_mul(65_599).wrapping_add(pc.into()));
        self.peek(pc)
    }

    fn read(&self, address: u16) -> u8 {
        self.peek(address)
    }

    fn peek(&self, address: u16) -> u8 {
        self.memory.read(address)
    }

    fn write(&mut self, _: u16, _: u8, _: u32) {}

    fn input(&mut self, port: u16, _: u32, _: u16) -> u8 {
        if port & 1 == 0 { self.port_value } else { 0 }
    }

    fn output(&mut self, _: u16, _: u8, _: u32, _: u16) {}
}
