//! `LDIR` and `LDDR`, and rows of `LDI` or `LDD`, in bulk.

use super::{Clock, Wires, chip::Chip};
use z80emu::{Cpu as _, StkReg16 as Pair};

pub const LDI: u8 = 0xA0;
pub const LDD: u8 = 0xA8;
pub const LDIR: u8 = 0xB0;
pub const LDDR: u8 = 0xB8;

/// A shorter row is run sooner than skipped.
const SHORTEST_ROW: u16 = 5;
const LONGEST_ROW: u16 = 64;
/// The T-state of a round at which its write ends, if nothing holds it up.
const WRITTEN: u32 = 14;
/// Memory is paged in pieces of this many bytes, and one piece may be at two addresses.
const PIECE_LEN: u16 = 0x2000;

/// Whether a row of this instruction is likely to begin at `pc`.
#[inline(always)]
pub fn begins_row(wires: &impl Wires, pc: u16, opcode: u8) -> bool {
    let is_at = |index: u16| wires.peek(pc.wrapping_add(2 * index + 1)) == opcode;
    is_at(SHORTEST_ROW - 1) && is_at(2) && is_at(1) && is_at(0)
}

fn row_len(wires: &impl Wires, pc: u16, opcode: u8) -> u16 {
    let is_at = |at: u16| wires.peek(at) == 0xED && wires.peek(at.wrapping_add(1)) == opcode;
    let row = (0..LONGEST_ROW).take_while(|index| is_at(pc.wrapping_add(2 * index)));
    row.count() as u16
}

/// Does all the rounds but the last that end before `end`.
#[inline(never)]
pub fn skip<const REPEATS: bool, C: Clock + Copy>(
    z80: &mut Chip,
    wires: &mut impl Wires,
    clock: &mut C,
    end: u32,
    opcode: u8,
) {
    let pc = z80.get_pc();
    let [bc, to, from] = [Pair::BC, Pair::DE, Pair::HL].map(|pair| z80.get_reg16(pair));
    let (most, code_len) = match REPEATS {
        true => (bc.wrapping_sub(1), 2),
        false => {
            let len = row_len(wires, pc, opcode);
            (len - 1, 2 * len)
        }
    };
    if !wires.may_skip(pc, code_len - 1, z80.get_ir()) {
        return;
    }
    let mut copy = Copying::<REPEATS> {
        pc,
        from,
        to,
        step: if opcode & 0x08 == 0 { 1 } else { -1 },
    };
    let most = most.min(copy.rounds_before_code(code_len));
    let rounds = copy.run(wires, clock, most, end);
    if rounds > 0 {
        z80.set_reg16(Pair::BC, bc.wrapping_sub(rounds));
        z80.set_reg16(Pair::DE, copy.to);
        z80.set_reg16(Pair::HL, copy.from);
        z80.set_pc(copy.pc);
        z80.add_r(2 * i32::from(rounds));
        if REPEATS {
            z80.set_memptr(pc.wrapping_add(1));
        }
    }
}

struct Copying<const REPEATS: bool> {
    pc: u16,
    from: u16,
    to: u16,
    step: i16,
}

impl<const REPEATS: bool> Copying<REPEATS> {
    const IDLE_CYCLES: u8 = if REPEATS { 7 } else { 2 };
    const T_STATES: u32 = WRITTEN + Self::IDLE_CYCLES as u32;

    /// How many rounds cannot write over the instructions.
    fn rounds_before_code(&self, code_len: u16) -> u16 {
        let past_start = self.to.wrapping_sub(self.pc) % PIECE_LEN;
        match past_start.checked_sub(code_len) {
            None => 0,
            Some(_) if self.step > 0 => PIECE_LEN - past_start,
            Some(past_end) => past_end + 1,
        }
    }

    /// How many rounds keep an address in its piece.
    #[inline(always)]
    fn rounds_in_piece(&self, address: u16) -> u16 {
        match self.step > 0 {
            true => PIECE_LEN - address % PIECE_LEN,
            false => address % PIECE_LEN + 1,
        }
    }

    #[inline(always)]
    fn run<C: Clock + Copy>(
        &mut self,
        wires: &mut impl Wires,
        clock: &mut C,
        most: u16,
        end: u32,
    ) -> u16 {
        let (mut done, mut left) = (*clock, most);
        let last_code = self.pc.wrapping_add(if REPEATS { 1 } else { 2 * most });
        while left > 0 {
            let in_pieces = self
                .rounds_in_piece(self.from)
                .min(self.rounds_in_piece(self.to));
            let addresses = [self.pc, last_code, self.from, self.to];
            let free = addresses.map(|address| done.free_t_states(address));
            let room = free.into_iter().fold(end - 1 - done.now(), u32::min);
            let at_once = (room / Self::T_STATES).min(left.min(in_pieces).into());
            for round in 0..at_once {
                self.copy_byte(wires, done.now() + round * Self::T_STATES + WRITTEN);
            }
            done.pass(at_once * Self::T_STATES, 2 * at_once);
            left -= at_once as u16;
            if at_once == 0 {
                // The paper may end meanwhile, and then the rest is free.
                let some = left.min(128);
                let timed = self.run_timed(wires, &mut done, some, end);
                left -= timed;
                if timed < some {
                    break;
                }
            }
        }
        *clock = done;
        most - left
    }

    #[inline(always)]
    fn run_timed<C: Clock + Copy>(
        &mut self,
        wires: &mut impl Wires,
        clock: &mut C,
        most: u16,
        end: u32,
    ) -> u16 {
        for rounds in 0..most {
            let mut round = *clock;
            round.fetch_cycle(self.pc);
            round.fetch_cycle(self.pc.wrapping_add(1));
            round.memory_cycle(self.from);
            round.memory_cycle(self.to);
            let written = round.now();
            round.idle_cycles(self.to, Self::IDLE_CYCLES);
            if round.now() >= end {
                return rounds;
            }
            self.copy_byte(wires, written);
            *clock = round;
        }
        most
    }

    #[inline(always)]
    fn copy_byte(&mut self, wires: &mut impl Wires, now: u32) {
        wires.write_copied(self.to, wires.peek(self.from), now);
        self.from = self.from.wrapping_add_signed(self.step);
        self.to = self.to.wrapping_add_signed(self.step);
        if !REPEATS {
            self.pc = self.pc.wrapping_add(2);
        }
    }
}
