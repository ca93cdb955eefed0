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
    cpu,
    memory::{BANK_LEN, Bank, Memory, Quarters, quarter},
    ula::ContendedClock,
};
use crate::{Host, Registers};
use trace::Trace;
use waiting::{KnownLoop, Round};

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

/// The bytes of the longest instruction or delay loop.
const LONGEST_CODE: usize = 6;

/// The T-state of the frame, above the count of opcode fetches. One addition moves both.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Time(u64);

impl Time {
    #[inline(always)]
    const fn new(now: u32, fetches: u16) -> Self {
        Self((now as u64) << 16 | fetches as u64)
    }

    #[inline(always)]
    const fn now(self) -> u32 {
        (self.0 >> 16) as u32
    }

    #[inline(always)]
    const fn fetches(self) -> u16 {
        self.0 as u16
    }

    #[inline(always)]
    const fn pass(&mut self, t_states: u32, fetches: u32) {
        self.0 += ((t_states as u64) << 16) + fetches as u64;
    }
}

/// All that does not change with every instruction.
struct Context<'a> {
    file: RegisterFile,
    /// For those that are not in `file`. R is what it was before the first fetch.
    registers: Registers,
    trace: Trace,
    /// The count of fetches when the flags were last computed.
    flagged_at: u16,
    /// No instruction begins from then on.
    limit: Time,
    contended: Quarters,
    clock: ContendedClock,
    round: Round,
    /// One for each level of the tape.
    known_loops: [Option<KnownLoop>; 2],
    /// It has stopped at an instruction that it does not know.
    has_given_up: bool,
    board: &'a mut Board,
    host: &'a mut dyn Host,
}

/// If `DIRECT`, its code lies within `bank`, which is not contended.
struct Z80<'a, 'b, const DIRECT: bool> {
    bank: Bank,
    /// Where the bank is in the address space, and PC from there.
    start: u16,
    offset: usize,
    time: Time,
    memory: &'a mut Memory,
    context: &'a mut Context<'b>,
}

impl Machine {
    /// Runs until `limit`, a port that needs attention, or an instruction that it does not know.
    /// Returns whether it met one of those last. The CPU must not be halted, nor I cause snow,
    /// nor a DOS be paged in.
    #[inline(never)]
    fn interpret(&mut self, limit: u32, host: &mut dyn Host) -> bool {
        let (beam, ula) = (&self.board.video.beam, self.board.model.spec().ula);
        let (contended, edge) = self.contention();
        let limit = limit.min(edge);
        // A fetch from the ROM may page a DOS in.
        let lowest_pc = u16::from(self.board.model.spec().has_dos()) << 14;
        let registers = self.registers;
        let mut context = Context {
            file: register_file(&registers),
            registers,
            flagged_at: if registers.q == 0 { u16::MAX } else { 0 },
            trace: Trace::NEW,
            limit: Time::new(limit, 0),
            contended,
            clock: ContendedClock::new(0, beam, ula, contended),
            round: Round::NONE,
            known_loops: [None; 2],
            has_given_up: false,
            board: &mut self.board,
            host,
        };
        let mut time = Time::new(self.now, 0);
        while time < context.limit {
            if context.registers.pc < lowest_pc {
                context.has_given_up = true;
                break;
            }
            time = if context.is_direct(context.registers.pc) {
                Z80::<true>::run(time, &mut self.memory, &mut context)
            } else {
                Z80::<false>::run(time, &mut self.memory, &mut context)
            };
        }
        if time.fetches() > 0 {
            self.registers = context.registers_at(time);
            self.now = time.now();
            self.fetches += u64::from(time.fetches());
        }
        context.has_given_up
    }
}

impl<'a, 'b, const DIRECT: bool> Z80<'a, 'b, DIRECT> {
    /// Runs until the limit, or PC is no longer for this `DIRECT` and bank.
    #[inline(never)]
    fn run(time: Time, memory: &'a mut Memory, context: &'a mut Context<'b>) -> Time {
        let offset = usize::from(context.registers.pc) % BANK_LEN;
        let start = context.registers.pc - offset as u16;
        let mut z80 = Self {
            bank: memory.bank_at(start),
            start,
            offset,
            time,
            memory,
            context,
        };

        while z80.time < z80.context.limit && z80.is_in_place() {
            z80.instruction();
        }
        z80.context.registers.pc = z80.pc();
        z80.time
    }

    #[inline(always)]
    fn is_in_place(&self) -> bool {
        match DIRECT {
            true => self.offset <= BANK_LEN - LONGEST_CODE,
            false => !self.context.is_direct(self.pc()),
        }
    }
}

impl Context<'_> {
    #[inline(always)]
    fn is_direct(&self, pc: u16) -> bool {
        !self.contended[quarter(pc)] && usize::from(pc) % BANK_LEN <= BANK_LEN - LONGEST_CODE
    }

    fn registers_at(&self, time: Time) -> Registers {
        let pair = |high: usize| u16::from_be_bytes([self.file[high], self.file[high + 1]]);
        let is_flagged = self.flagged_at == time.fetches();
        let mut registers = Registers {
            af: pair(F).swap_bytes(),
            bc: pair(B),
            de: pair(D),
            hl: pair(H),
            ix: pair(IX),
            iy: pair(IY),
            sp: pair(SP),
            q: if is_flagged { self.file[F] } else { 0 },
            interrupt_deferred: false,
            ..self.registers
        };
        cpu::refresh(&mut registers, time.fetches().into());
        registers
    }
}

fn register_file(r: &Registers) -> RegisterFile {
    let pairs = [r.bc, r.de, r.hl, r.af.swap_bytes(), r.ix, r.iy, r.sp, 0].map(u16::to_be_bytes);
    core::array::from_fn(|index| pairs[index / 2][index % 2])
}
