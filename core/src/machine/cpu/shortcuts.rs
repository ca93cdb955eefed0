//! Copies and delay loops, run without decoding each round.
//!
//! A round costs what it would on the clock, and changes only its counters. The last is left to the
//! CPU, which so computes the flags.

use super::{Clock, Wires, chip::Chip};
use z80emu::{Cpu as _, Reg8, StkReg16 as Pair};

const LDIR: u8 = 0xB0;
const LDDR: u8 = 0xB8;
const DJNZ: u8 = 0x10;
const JR_NZ: u8 = 0x20;
const JP_NZ: u8 = 0xC2;

/// No round of a delay loop is longer, however the ULA holds it up.
const LONGEST_ROUND: u32 = 128;
/// Fewer rounds are run sooner than found.
const FEWEST_REPEATS: u16 = 8;
/// The bytes of the longest delay loop, and those before its jump.
const LONGEST_LOOP: u16 = 6;
const LONGEST_BODY: u16 = 3;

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
    if let [0xED, opcode @ (LDIR | LDDR)] = code(wires, pc) {
        if wires.may_skip(pc, 1, z80.get_ir()) {
            copy(z80, wires, clock, end, if opcode == LDIR { 1 } else { -1 });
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

fn copy<C: Clock + Copy>(
    z80: &mut Chip,
    wires: &mut impl Wires,
    clock: &mut C,
    end: u32,
    step: i16,
) {
    let (prefix, opcode) = (z80.get_pc(), z80.get_pc().wrapping_add(1));
    let [count, mut de, mut hl] = [Pair::BC, Pair::DE, Pair::HL].map(|pair| z80.get_reg16(pair));
    let (mut bc, mut done) = (count, *clock);
    // The instruction's memory may be paged in twice, so only the offsets in 8K are compared.
    while bc != 1 && de.wrapping_sub(prefix) & 0x1FFF > 1 {
        let mut round = done;
        round.fetch_cycle(prefix);
        round.fetch_cycle(opcode);
        round.memory_cycle(hl);
        round.memory_cycle(de);
        let written = round.now();
        round.idle_cycles(de, 7);
        if round.now() >= end {
            break;
        }
        wires.write(de, wires.peek(hl), written);
        (hl, de) = (hl.wrapping_add_signed(step), de.wrapping_add_signed(step));
        (bc, done) = (bc.wrapping_sub(1), round);
    }
    if bc != count {
        *clock = done;
        z80.set_reg16(Pair::BC, bc);
        z80.set_reg16(Pair::DE, de);
        z80.set_reg16(Pair::HL, hl);
        z80.set_memptr(opcode);
        z80.add_r(2 * i32::from(count.wrapping_sub(bc)));
    }
}

/// A loop that only counts down.
pub struct Delay {
    head: u16,
    counter: Counter,
    /// The one-byte instructions before the jump.
    body_len: u16,
    jump: u8,
}

#[derive(Clone, Copy)]
enum Counter {
    /// `DEC r`, or the B of `DJNZ`.
    Byte(Reg8),
    /// `DEC BC`, `LD A,B`, `OR C` and the like.
    Word(Pair),
}

impl Delay {
    #[inline(always)]
    pub fn decode(head: u16, code: &[u8]) -> Option<Self> {
        let (counter, body_len) = match *code {
            [DJNZ, ..] => (Counter::Byte(Reg8::B), 0),
            [dec, ..] if dec & 0xC7 == 0x05 => (Counter::Byte(Reg8::try_from(dec >> 3).ok()?), 1),
            [0x0B, 0x78, 0xB1, ..] | [0x0B, 0x79, 0xB0, ..] => (Counter::Word(Pair::BC), 3),
            [0x1B, 0x7A, 0xB3, ..] | [0x1B, 0x7B, 0xB2, ..] => (Counter::Word(Pair::DE), 3),
            [0x2B, 0x7C, 0xB5, ..] | [0x2B, 0x7D, 0xB4, ..] => (Counter::Word(Pair::HL), 3),
            _ => return None,
        };
        let [jump, low, high] = [0, 1, 2].map(|offset| code[usize::from(body_len) + offset]);
        let is_back_to_head = match (jump, body_len) {
            (DJNZ, 0) | (JR_NZ, 1..) => i16::from(low as i8) == -2 - body_len as i16,
            (JP_NZ, 1..) => u16::from_le_bytes([low, high]) == head,
            _ => false,
        };
        is_back_to_head.then_some(Self {
            head,
            counter,
            body_len,
            jump,
        })
    }

    /// The counter's number as an opcode has it, and whether that is the high byte of a pair.
    #[inline(always)]
    pub fn counter(&self) -> (usize, bool) {
        match self.counter {
            Counter::Byte(register) => (register as usize, false),
            Counter::Word(pair) => (pair as usize >> 3, true),
        }
    }

    /// The rounds that will jump back, counted from the head.
    fn repeats(&self, z80: &Chip) -> u16 {
        match self.counter {
            Counter::Byte(register) => z80.get_reg(register, None).wrapping_sub(1).into(),
            Counter::Word(pair) => z80.get_reg16(pair).wrapping_sub(1),
        }
    }

    fn skip<C: Clock + Copy>(&self, z80: &mut Chip, clock: &mut C, end: u32) {
        let repeats = self.repeats(z80);
        let (mut left, mut done) = (repeats, *clock);
        // A whole round must follow, as the registers are right only after one.
        let room = |clock: &C| end.saturating_sub(clock.now() + 2 * LONGEST_ROUND);
        let free =
            [0, LONGEST_LOOP - 1].map(|offset| done.free_t_states(self.head.wrapping_add(offset)));
        let at_once = (room(&done).min(free[0]).min(free[1]) / self.t_states()).min(left.into());
        done.pass(at_once * self.t_states(), at_once * self.fetches());
        left -= at_once as u16;
        while left > 0 && room(&done) > 0 && done.free_t_states(self.head) < self.t_states() {
            self.round(&mut done, z80.get_ir());
            left -= 1;
        }
        if left == repeats {
            return;
        }
        *clock = done;
        match self.counter {
            Counter::Byte(register) => z80.set_reg(register, None, left as u8 + 1),
            Counter::Word(pair) => z80.set_reg16(pair, left + 1),
        }
        z80.set_memptr(self.head);
        z80.add_r(i32::from(repeats - left) * self.fetches() as i32);
    }

    #[inline(always)]
    pub fn fetches(&self) -> u32 {
        u32::from(self.body_len) + 1
    }

    /// A round that nothing holds up.
    #[inline(always)]
    pub fn t_states(&self) -> u32 {
        let jump = if self.jump == JP_NZ { 10 } else { 12 };
        match (self.counter, self.jump) {
            (_, DJNZ) => 13,
            (Counter::Byte(_), _) => 4 + jump,
            (Counter::Word(_), _) => 14 + jump,
        }
    }

    #[inline(always)]
    fn round(&self, clock: &mut impl Clock, refresh: u16) {
        let at = |offset| self.head.wrapping_add(offset);
        clock.fetch_cycle(at(0));
        match (self.counter, self.jump) {
            (_, DJNZ) => clock.idle_cycles(refresh, 1),
            (Counter::Byte(_), _) => clock.fetch_cycle(at(1)),
            (Counter::Word(_), _) => {
                clock.idle_cycles(refresh, 2);
                (1..=3).for_each(|offset| clock.fetch_cycle(at(offset)));
            }
        }
        let operand = at(self.body_len + 1);
        clock.memory_cycle(operand);
        match self.jump {
            JP_NZ => clock.memory_cycle(operand.wrapping_add(1)),
            _ => clock.idle_cycles(operand, 5),
        }
    }
}
