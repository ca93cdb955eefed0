//! Copies and delay loops, run without decoding each round.
//!
//! A round costs what it would on the clock, and changes only its counters. The last is left to the
//! CPU, which so computes the flags.

use super::{
    Clock, Wires,
    chip::Chip,
    copies::{self, LDD, LDDR, LDI, LDIR},
    delays::{Delay, LONGEST_BODY, LONGEST_LOOP},
};
use z80emu::Cpu as _;

/// Fewer rounds of a delay are run sooner than found.
const FEWEST_REPEATS: u16 = 8;

/// What was found at PC.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Found {
    Nothing,
    Copy,
    Delay,
    /// A delay loop, which can be skipped once PC is at its head.
    MidDelay,
}

/// Skips what it can at PC. The CPU must then go on until the clock reaches `end`.
#[inline(never)]
pub fn skip<C: Clock + Copy>(
    z80: &mut Chip,
    wires: &mut impl Wires,
    clock: &mut C,
    end: u32,
) -> Found {
    let pc = z80.get_pc();
    if let [0xED, opcode @ (LDI | LDD | LDIR | LDDR)] = code(wires, pc) {
        match opcode {
            LDI | LDD => copies::skip::<false, C>(z80, wires, clock, end, opcode),
            _ => copies::skip::<true, C>(z80, wires, clock, end, opcode),
        }
        return Found::Copy;
    }
    let around: [u8; (LONGEST_BODY + LONGEST_LOOP) as usize] =
        code(wires, pc.wrapping_sub(LONGEST_BODY));
    for (back, code) in (0..).zip(around.windows(LONGEST_LOOP.into()).rev()) {
        let head = pc.wrapping_sub(back);
        if let Some(delay) = Delay::decode(head, code)
            && back <= delay.body_len
            && delay.repeats(z80) >= FEWEST_REPEATS
            && wires.may_skip(head, delay.body_len + 1, z80.get_ir())
        {
            if back > 0 {
                return Found::MidDelay;
            }
            delay.skip(z80, clock, end);
            return Found::Delay;
        }
    }
    Found::Nothing
}

#[inline(always)]
fn code<const LEN: usize>(wires: &impl Wires, address: u16) -> [u8; LEN] {
    core::array::from_fn(|offset| wires.peek(address.wrapping_add(offset as u16)))
}
