//! Finds a loop that waits for the tape's next edge, and works out its rounds.
//!
//! A round runs from one read of the ULA to the next by the same instruction. If it left all as it
//! was but for a counter, which it did nothing with but count and test for zero, then so will every
//! round that reads the same value, until the counter gets to zero.

use super::{
    A, Context, F, Time,
    alu::{self, CARRY, ZERO},
    trace::{Flags, Trace},
};
use crate::machine::{
    cpu,
    deck::listening,
    memory::{BANK_LEN, Memory, quarter},
    ula::Read,
};

/// A round that can be held up in more places is run.
const MOST_WAITS: usize = 48;
/// A loop of more bytes is proved again for each edge.
const MOST_CODE: usize = 32;

/// The last read of the ULA, and what has happened since.
pub struct Round {
    /// Those at the read.
    pc: Option<u16>,
    value: u8,
    file: [u64; 2],
    fetches: u16,
    /// When it ended, and as much later as the CPU has since been held up.
    began: u32,
    /// The T-states from then at which it could be.
    waits: [u16; MOST_WAITS],
    wait_count: usize,
}

impl Round {
    pub const NONE: Self = Self {
        pc: None,
        value: 0,
        file: [0; 2],
        fetches: 0,
        began: 0,
        waits: [0; MOST_WAITS],
        wait_count: 0,
    };

    #[inline(always)]
    pub fn note_wait(&mut self, now: u32, wait: u32) {
        if let Some(slot) = self.waits.get_mut(self.wait_count) {
            *slot = (now - self.began) as u16;
        }
        self.wait_count += 1;
        self.began += wait;
    }
}

/// A round that is sure to repeat.
#[derive(Clone, Copy)]
struct Loop {
    port: u16,
    /// Its T-states after the I/O cycle, if nothing holds it up.
    rest: u32,
    fetches: u16,
    counter: u8,
    /// What it adds to the counter: 1, 255 or, with no counter, 0.
    step: u8,
    /// Its flags, and whether all but the carry are to be the counter's.
    flags: u8,
    has_counter_flags: bool,
}

/// A loop as it was found at an earlier edge, with all that it depends on.
#[derive(Clone, Copy)]
pub struct KnownLoop {
    found: Loop,
    pc: u16,
    value: u8,
    file: [u64; 2],
    /// The bits of `file` that matter.
    mask: [u64; 2],
    code_start: u16,
    code: [u8; MOST_CODE],
}

const fn byte(register: usize, mask: u8) -> u64 {
    (mask as u64) << (8 * register)
}

const fn level(value: u8) -> usize {
    (value >> 6 & 1) as usize
}

/// Whether this opcode sets all the flags and reads none: `ADD`, `SUB`, `AND`, `XOR`, `OR` or `CP`.
const fn ignores_flags(opcode: u8) -> bool {
    (opcode & 0xC0 == 0x80 || opcode & 0xC7 == 0xC6) && opcode & 0x28 != 0x08
}

/// What is at `start`, if it is all in one page.
#[inline(always)]
fn code_at(memory: &Memory, start: u16) -> Option<&[u8; MOST_CODE]> {
    memory.bank(memory.bank_at(start))[usize::from(start) % BANK_LEN..].first_chunk()
}

impl Context<'_> {
    /// A read has ended at `time`. It has a `pc` if it was of the ULA and nothing else.
    #[inline(always)]
    pub(super) fn begin_round(&mut self, time: Time, pc: Option<u16>, value: u8) {
        self.trace = Trace::NEW;
        (self.round.pc, self.round.value, self.round.file) = (pc, value, self.halves());
        let round = &mut self.round;
        (round.fetches, round.began, round.wait_count) = (time.fetches(), time.now(), 0);
    }

    /// From the start of a read's I/O cycle, goes to that of the last read that is sure to follow.
    /// `replaces_a` says that A is only the port's high byte.
    #[inline(always)]
    pub(super) fn skip_rounds(
        &mut self,
        time: Time,
        memory: &Memory,
        port: u16,
        pc: u16,
        replaces_a: bool,
    ) -> Time {
        let value = self.board.ula_value(port);
        match &self.known_loops[level(value)] {
            Some(known)
                if (known.pc, known.found.port, known.value) == (pc, port, value)
                    && self.is_as_before(known, memory) =>
            {
                self.pass_rounds(time, known.found, 0)
            }
            _ if !self.trace.has_effect
                && self.round.pc == Some(pc)
                && self.round.value == value =>
            {
                self.skip_new_loop(time, memory, (port, pc), replaces_a)
            }
            _ => time,
        }
    }

    #[inline(always)]
    fn is_as_before(&self, known: &KnownLoop, memory: &Memory) -> bool {
        let file = self.halves();
        (file[0] ^ known.file[0]) & known.mask[0] | (file[1] ^ known.file[1]) & known.mask[1] == 0
            && !self.contended[quarter(known.code_start)]
            && code_at(memory, known.code_start) == Some(&known.code)
    }

    /// Compares the registers with those of the round before, and skips if the next will be alike.
    #[inline(never)]
    fn skip_new_loop(
        &mut self,
        time: Time,
        memory: &Memory,
        (port, pc): (u16, u16),
        replaces_a: bool,
    ) -> Time {
        let (trace, file, counter) = (self.trace, self.halves(), usize::from(self.trace.counter));
        let has_counter = trace.counts == 1 && counter < F && trace.used & 1 << counter == 0;
        let free = match trace.flags() {
            _ if !has_counter => 0,
            Flags::Earlier => byte(counter, 0xFF),
            Flags::Counter | Flags::Other => byte(counter, 0xFF) | byte(F, !(ZERO | CARRY)),
            Flags::Mixed => return time,
        };
        let next = memory.read(pc.wrapping_add(1 + u16::from(replaces_a)));
        let free = free | byte(F, 0xFF * u8::from(ignores_flags(next)));
        let before = self.round.file;
        let changed = (file[0] ^ before[0]) & !free & !byte(A, 0xFF * u8::from(replaces_a));
        let rest = time.now() - self.round.began;
        let is_too_long = self.round.wait_count > MOST_WAITS || rest > u16::MAX.into();
        let has_run_out = has_counter && self.file[counter] == 0;
        if changed != 0 || file[1] != before[1] || is_too_long || has_run_out {
            return time;
        }
        let found = Loop {
            port,
            rest,
            fetches: time.fetches() - self.round.fetches,
            counter: trace.counter,
            step: if has_counter {
                self.file[counter].wrapping_sub(before[0].to_le_bytes()[counter])
            } else {
                0
            },
            flags: self.file[F],
            has_counter_flags: has_counter && trace.flags() == Flags::Counter,
        };
        // A second count may have undone the first, on a register that is not marked as used.
        let used = if has_counter || trace.counts == 0 {
            trace.used | 1 << A | 1 << F
        } else {
            u16::MAX
        };
        self.known_loops[level(self.round.value)] = self.to_remember(found, memory, used, free);
        let after = self.pass_rounds(time, found, self.round.wait_count);
        if trace.loads_r {
            cpu::refresh(
                &mut self.registers,
                time.fetches().wrapping_sub(after.fetches()).into(),
            );
        }
        after
    }

    fn to_remember(&self, found: Loop, memory: &Memory, used: u16, free: u64) -> Option<KnownLoop> {
        let (trace, pc) = (&self.trace, self.round.pc?);
        let code = trace.code_start..trace.code_end;
        if trace.uses_memory || trace.loads_r || code.len() > MOST_CODE || !code.contains(&pc) {
            return None;
        }
        let mask =
            |used: u16| (0..8).fold(0, |mask, at| mask | byte(at, 0xFF * (used >> at & 1) as u8));
        let last_start = (pc | (BANK_LEN as u16 - 1)) - (MOST_CODE as u16 - 1);
        let code_start = code.start.min(last_start);
        (quarter(code.start) == quarter(code.end - 1)).then_some(KnownLoop {
            found,
            pc,
            value: self.round.value,
            file: self.halves(),
            mask: [mask(used) & !free, mask(used >> 8)],
            code_start,
            code: *code_at(memory, code_start)?,
        })
    }

    /// Lets rounds pass until the counter, the level, the time or the deck's patience runs out.
    /// They can be held up at the first `waits` of this round's.
    #[inline(always)]
    fn pass_rounds(&mut self, time: Time, found: Loop, waits: usize) -> Time {
        let (board, counter) = (&mut *self.board, usize::from(found.counter & 15));
        let mut most = match (found.step, self.file[counter]) {
            (0, _) => u16::MAX.into(),
            (1, count) => u32::from(!count),
            (_, count) => u32::from(count.saturating_sub(1)),
        };
        if board.deck.needs_listener_check() {
            most = most.min(listening::reads_before_check(board.activity.ula_reads));
        }
        let limit = self.limit.now();
        let edge = board.deck.next_signal().min(limit.into()) as u32;
        let read = Read {
            port: found.port,
            rest: found.rest,
            waits: &self.round.waits[..waits],
        };
        let (now, rounds) = self
            .clock
            .repeat_read(time.now(), read, most, [edge, limit]);
        if rounds > 0 {
            board.activity.count_ula_reads(found.port, rounds);
            let count = self.file[counter].wrapping_add(found.step.wrapping_mul(rounds as u8));
            self.file[counter] = count;
            self.file[F] = match found.has_counter_flags {
                true => alu::counted(count, found.step != 1, found.flags),
                false => found.flags,
            };
        }
        Time::new(now, time.fetches() + rounds as u16 * found.fetches)
    }

    #[inline(always)]
    fn halves(&self) -> [u64; 2] {
        let half = |half: usize| u64::from_le_bytes(self.file.as_chunks().0[half]);
        [half(0), half(1)]
    }
}
