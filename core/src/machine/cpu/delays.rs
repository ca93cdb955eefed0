//! Loops that only count down.

use super::{Clock, Round, chip::Chip};
use z80emu::{Cpu as _, Reg8, StkReg16 as Pair};

const DJNZ: u8 = 0x10;
const JR_NZ: u8 = 0x20;
const JP_NZ: u8 = 0xC2;

/// No round is longer, however the ULA holds it up.
const LONGEST_ROUND: u32 = 128;
/// The bytes of the longest loop, and those before its jump.
pub const LONGEST_LOOP: u16 = 6;
pub const LONGEST_BODY: u16 = 3;

/// A loop that only counts down.
pub struct Delay {
    head: u16,
    counter: Counter,
    /// The one-byte instructions before the jump.
    pub(super) body_len: u16,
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
    pub(super) fn repeats(&self, z80: &Chip) -> u16 {
        match self.counter {
            Counter::Byte(register) => z80.get_reg(register, None).wrapping_sub(1).into(),
            Counter::Word(pair) => z80.get_reg16(pair).wrapping_sub(1),
        }
    }

    pub(super) fn skip<C: Clock + Copy>(&self, z80: &mut Chip, clock: &mut C, end: u32) {
        let (repeats, refresh) = (self.repeats(z80), z80.get_ir());
        let ends = [self.head, self.head.wrapping_add(LONGEST_LOOP - 1)];
        let round = Round {
            t_states: self.t_states(),
            fetches: self.fetches(),
            may_wait: ends.into_iter().any(|address| clock.may_wait(address)),
        };
        // A whole round must follow, as the registers are right only after one.
        let limit = end.saturating_sub(LONGEST_ROUND);
        let spend = |clock: &mut C| self.round(clock, refresh);
        let left = repeats - clock.repeat(round, repeats.into(), limit, spend) as u16;
        if left == repeats {
            return;
        }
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
