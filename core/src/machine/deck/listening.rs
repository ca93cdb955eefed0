//! Tells a loader from a program that reads the same port for its keys.
//!
//! A copy of the CPU runs on for a moment with each value of the EAR bit. A loader takes different
//! paths, whatever its timings or its address; and it takes the same ones when keys are pressed,
//! unlike a program that compares the whole byte.

use crate::{
    Registers,
    machine::{
        dry_run::{DryRun, Script},
        memory::Memory,
    },
};

/// Long enough to get from one edge, through the ROM's delay, to its next read.
const DRY_RUN_T_STATES: u16 = 700;
const EAR_LOW: u8 = 0xBF;
const EAR_HIGH: u8 = 0xFF;
/// Not bit 0, which is BREAK, and an even number, since some loaders test the byte's parity.
const FOUR_KEYS: u8 = 0x1E;

/// Whether to check at this read of the ULA in a frame. Scanning the keyboard takes only eight.
#[inline]
pub const fn is_worth_checking(reads_this_frame: u32) -> bool {
    matches!(reads_this_frame, 16 | 48 | 128 | 512)
}

pub fn is_listening(registers: &Registers, memory: &Memory) -> bool {
    let path = |value| DryRun::of(registers, memory, Script::Reading(value), DRY_RUN_T_STATES).path;
    let (low, high) = (path(EAR_LOW), path(EAR_HIGH));
    low != high && path(EAR_LOW ^ FOUR_KEYS) == low && path(EAR_HIGH ^ FOUR_KEYS) == high
}
