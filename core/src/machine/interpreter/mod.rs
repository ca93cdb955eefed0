//! A small, quick Z80 for loading, which skips the waits for a tape's edges.
//!
//! It knows the instructions that loaders use, and stops before any other, which is left to the
//! [whole CPU](super::cpu). It takes no interrupts, has no probe and makes no snow. The two agree
//! to the T-state, which `core/tests/programs` checks.

mod alu;
mod cycles;
mod instructions;
mod trace;
mod turns;
mod waiting;

pub use turns::Turns;

use super::{
    Machine,
    board::Board,
    cpu::{self, LONGEST_INSTRUCTION},
    memory::{BANK_LEN, Memory, Quarters, quarter},
    ula::ContendedClock,
};
use crate::{Host, Registers};
use trace::Trace;
use waiting::Round;

/// The registers, a pair's high byte first. The first eight are numbered as in an opcode.
type RegisterFile = [u8; 16];
const B: usize = 0;
const D: usize = 2;
const H: usize = 4;
/// An opcode's 6 means (HL), which leaves this place free.
const F: usize = 6;
const A: usize = 7;
const IX: usize = 8;
const IY: usize = 10;
const SP: usize = 12;

/// Bytes of code that are read at once: enough for an instruction, or for a whole delay loop.
const WINDOW: usize = 8;

/// What changes with every instruction. It is passed by value, so that it can stay in registers.
#[derive(Clone, Copy)]
struct Progress {
    pc: u16,
    now: u32,
    fetches: u32,
    trace: Trace,
}

/// All the rest.
struct Context<'a> {
    file: RegisterFile,
    /// For those that are not in `file`. R is what it was before the first fetch.
    registers: Registers,
    /// The count of fetches when the flags were last computed.
    flagged_at: u32,
    /// No instruction begins from this T-state on.
    limit: u32,
    contended: Quarters,
    clock: ContendedClock,
    round: Round,
    board: &'a mut Board,
    host: &'a mut dyn Host,
}

/// If `HELD` is false, the instruction's own bytes must not be contended.
struct Z80<'a, 'b, const HELD: bool> {
    at: Progress,
    /// The bytes from PC on.
    code: u64,
    memory: &'a mut Memory,
    context: &'a mut Context<'b>,
}

impl Machine {
    /// Runs until `limit`, a port that needs attention, or an instruction that it does not know.
    /// Returns whether it met one of those last. The CPU must not be halted, nor I cause snow.
    #[inline(never)]
    fn interpret(&mut self, limit: u32, host: &mut dyn Host) -> bool {
        let (beam, ula) = (&self.board.video.beam, self.board.model.spec().ula);
        let paper = beam.contended();
        let last_free = paper.start - LONGEST_INSTRUCTION;
        let (limit, contended) = match self.now {
            now if now < last_free => (limit.min(last_free), [false; 4]),
            now if now < paper.end => (limit.min(paper.end), *self.memory.contended()),
            _ => (limit, [false; 4]),
        };
        let registers = self.registers;
        let mut context = Context {
            file: register_file(&registers),
            registers,
            flagged_at: if registers.q == 0 { u32::MAX } else { 0 },
            limit,
            contended,
            clock: ContendedClock::new(0, beam, ula, contended),
            round: Round::NONE,
            board: &mut self.board,
            host,
        };
        let mut at = Progress {
            pc: registers.pc,
            now: self.now,
            fetches: 0,
            trace: Trace::NEW,
        };
        let mut is_known = true;
        while is_known && at.now < context.limit {
            (at, is_known) = if context.is_contended_code(at.pc) {
                Z80::<true>::run(at, &mut self.memory, &mut context)
            } else {
                Z80::<false>::run(at, &mut self.memory, &mut context)
            };
        }
        if at.fetches > 0 {
            self.registers = context.registers_at(at);
            self.now = at.now;
            self.fetches += u64::from(at.fetches);
        }
        !is_known
    }
}

impl<'a, 'b, const HELD: bool> Z80<'a, 'b, HELD> {
    /// Runs until the limit, code that is for the other `HELD`, or an unknown instruction.
    #[inline(never)]
    fn run(at: Progress, memory: &'a mut Memory, context: &'a mut Context<'b>) -> (Progress, bool) {
        let mut z80 = Self {
            at,
            code: 0,
            memory,
            context,
        };
        while z80.at.now < z80.context.limit && z80.context.is_contended_code(z80.at.pc) == HELD {
            let start = z80.at.pc & !(BANK_LEN as u16 - 1);
            let bank = z80.memory.bank_at(start);
            loop {
                let offset = usize::from(z80.at.pc.wrapping_sub(start));
                z80.code = if offset <= BANK_LEN - WINDOW {
                    z80.memory.eight_bytes(bank, offset)
                } else if offset < BANK_LEN && z80.context.is_contended_code(z80.at.pc) == HELD {
                    straddling(z80.memory, z80.at.pc)
                } else {
                    break;
                };
                if !z80.instruction() {
                    return (z80.at, false);
                }
                if z80.at.now >= z80.context.limit {
                    break;
                }
            }
        }
        (z80.at, true)
    }
}

#[cold]
fn straddling(memory: &Memory, pc: u16) -> u64 {
    let byte = |offset| memory.read(pc.wrapping_add(offset as u16));
    u64::from_le_bytes(core::array::from_fn(byte))
}

impl Context<'_> {
    #[inline(always)]
    fn is_contended_code(&self, pc: u16) -> bool {
        let last = pc.wrapping_add(WINDOW as u16 - 1);
        self.contended[quarter(pc)] || self.contended[quarter(last)]
    }

    fn registers_at(&self, at: Progress) -> Registers {
        let pair = |high: usize| u16::from_be_bytes([self.file[high], self.file[high + 1]]);
        let is_flagged = self.flagged_at == at.fetches;
        let mut registers = Registers {
            af: pair(F).swap_bytes(),
            bc: pair(B),
            de: pair(D),
            hl: pair(H),
            ix: pair(IX),
            iy: pair(IY),
            sp: pair(SP),
            pc: at.pc,
            q: if is_flagged { self.file[F] } else { 0 },
            interrupt_deferred: false,
            ..self.registers
        };
        cpu::refresh(&mut registers, at.fetches);
        registers
    }
}

fn register_file(r: &Registers) -> RegisterFile {
    let pairs = [r.bc, r.de, r.hl, r.af.swap_bytes(), r.ix, r.iy, r.sp, 0].map(u16::to_be_bytes);
    core::array::from_fn(|index| pairs[index / 2][index % 2])
}
