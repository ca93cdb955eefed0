//! Finds a loop that waits for the tape's next edge, and works out its rounds.
//!
//! A round runs from one read of the ULA to the next by the same instruction. If it left all as it
//! was but for a counter, which it did nothing with but count and test for zero, then so will every
//! round that reads the same value, until the counter gets to zero.

use super::{
    A, Context, F, Progress, RegisterFile,
    alu::{self, CARRY, ZERO},
    trace::{Flags, Trace},
};
use crate::machine::{
    cpu::{self, Clock},
    deck::listening,
    memory::Memory,
};

/// A round that can be held up in more places is run.
const MOST_WAITS: usize = 48;

/// The last read of the ULA, and what has happened since.
pub struct Round {
    /// The register that was last counted.
    pub counter: u8,
    /// Those at the read.
    pc: Option<u16>,
    value: u8,
    file: RegisterFile,
    fetches: u32,
    /// When it ended, and as much later as the CPU has since been held up.
    began: u32,
    /// The T-states from then at which it could be.
    waits: [u16; MOST_WAITS],
    wait_count: usize,
}

impl Round {
    pub const NONE: Self = Self {
        counter: 0,
        pc: None,
        value: 0,
        file: [0; 16],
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

/// How each round moves its counter, and how many can be made before that reaches zero.
struct Count {
    step: u8,
    rounds: u32,
}

impl Context<'_> {
    /// Makes the I/O cycle of a read, or that of the last read that is sure to follow from it.
    #[inline(never)]
    pub(super) fn input(
        &mut self,
        mut at: Progress,
        memory: &mut Memory,
        port: u16,
        pc: u16,
        replaces_a: bool,
    ) -> (Progress, u8) {
        if at.trace.may_repeat() && self.round.pc == Some(pc) {
            self.skip_rounds(&mut at, port, replaces_a);
        }
        let mut clock = self.clock.at(at.now);
        clock.port_cycle(port);
        let value = self
            .board
            .read_port(memory, port, clock.now - 1, pc, self.host);
        self.stop_if_board_asks(port);
        (at.now, at.trace) = (clock.now, Trace::NEW);

        let round = &mut self.round;
        round.pc = (port & 1 == 0).then_some(pc);
        (round.value, round.file, round.fetches) = (value, self.file, at.fetches);
        (round.began, round.wait_count) = (at.now, 0);
        (at, value)
    }

    #[inline(always)]
    fn skip_rounds(&mut self, at: &mut Progress, port: u16, replaces_a: bool) {
        let (board, round) = (&*self.board, &self.round);
        let rest = at.now - round.began;
        if port & 3 != 2 || board.ula_value(port) != round.value || rest > u16::MAX.into() {
            return;
        }
        let (Some(waits), Some(count)) = (
            round.waits.get(..round.wait_count),
            self.count(at.trace, replaces_a),
        ) else {
            return;
        };
        let mut most = count.rounds;
        if board.deck.needs_listener_check() {
            most = most.min(listening::reads_before_check(board.activity.ula_reads));
        }
        let edge = board.deck.next_signal().min(self.limit.into()) as u32;
        let mut clock = self.clock.at(at.now);
        let rounds = clock.repeat_read(port, waits, rest, most, [edge, self.limit]);

        let fetches = rounds * (at.fetches - round.fetches);
        (at.now, at.fetches) = (clock.now, at.fetches + fetches);
        if at.trace.has_loaded_r() {
            cpu::refresh(&mut self.registers, fetches.wrapping_neg());
        }
        self.board.activity.count_ula_reads(port, rounds);
        if count.step != 0 {
            let counter = &mut self.file[usize::from(self.round.counter & 15)];
            *counter = counter.wrapping_add(count.step.wrapping_mul(rounds as u8));
            if at.trace.flags() == Flags::Counter {
                self.file[F] = alu::counted(*counter, count.step != 1, self.file[F]);
            }
        }
    }

    /// Compares the registers with those of the round before. `None` unless the next will be alike.
    #[inline(always)]
    fn count(&self, trace: Trace, replaces_a: bool) -> Option<Count> {
        let byte = |register: usize, mask: u8| u128::from(mask) << (8 * register);
        let counter = usize::from(self.round.counter & 15);
        let changed = u128::from_le_bytes(self.file) ^ u128::from_le_bytes(self.round.file);
        let changed = changed & !byte(A, 0xFF * u8::from(replaces_a));
        if !trace.has_counted() || trace.has_used(counter) {
            let rounds = u32::MAX;
            return (changed == 0).then_some(Count { step: 0, rounds });
        }
        let spent_flags = match trace.flags() {
            Flags::Earlier => 0,
            Flags::Counter | Flags::Other => !(ZERO | CARRY),
            Flags::Mixed => return None,
        };
        let (before, value) = (self.round.file[counter], self.file[counter]);
        let step = value.wrapping_sub(before);
        let rounds = if step == 1 {
            !value
        } else {
            value.wrapping_sub(1)
        }
        .into();
        (changed & !byte(F, spent_flags) & !byte(counter, 0xFF) == 0 && value != 0)
            .then_some(Count { step, rounds })
    }
}
