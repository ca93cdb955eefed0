//! What the instructions since the last port read have done, as far as a wait loop cares.

use super::A;

/// Which instruction last set the flags.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flags {
    /// None since the read has set sign, zero and parity.
    Earlier,
    /// The `INC` or `DEC` of a counter.
    Counter,
    /// One that kept those three from the counter's.
    Mixed,
    Other,
}

const BY_OTHER: u8 = 1;
const BY_COUNTER: u8 = 2;
const SOME_SINCE: u8 = 4;

#[derive(Clone, Copy)]
pub struct Trace {
    /// A bit for each register that was read or written, other than by counting. A and F have none.
    pub used: u16,
    /// How often a register was moved by one, and which was last.
    pub counts: u16,
    pub counter: u8,
    flags: u8,
    /// Something was done that cannot be skipped.
    pub has_effect: bool,
    pub uses_memory: bool,
    pub loads_r: bool,
    /// The lowest address that was jumped to, and the highest at either end of a jump.
    pub code_start: u16,
    pub code_end: u16,
}

impl Trace {
    pub const NEW: Self = Self {
        used: 0,
        counts: 0,
        counter: 0,
        flags: 0,
        has_effect: false,
        uses_memory: false,
        loads_r: false,
        code_start: u16::MAX,
        code_end: 0,
    };

    #[inline(always)]
    pub fn use_register(&mut self, register: usize) {
        if register != A {
            self.used |= 1 << register;
        }
    }

    #[inline(always)]
    pub fn count(&mut self, register: usize) {
        (self.counts, self.counter) = (self.counts + 1, register as u8);
    }

    #[inline(always)]
    pub fn jump(&mut self, from: u16, to: u16) {
        (self.code_start, self.code_end) =
            (self.code_start.min(to), self.code_end.max(from).max(to));
    }

    #[inline(always)]
    pub fn set_flags(&mut self, from: Flags) {
        self.flags = match from {
            Flags::Counter => BY_COUNTER,
            Flags::Other => BY_OTHER,
            Flags::Earlier | Flags::Mixed => self.flags | SOME_SINCE,
        };
    }

    /// For a use of flags other than zero and carry, which a counter would make differ each round.
    #[inline(always)]
    pub fn use_any_flags(&mut self) {
        self.has_effect |= self.flags & BY_OTHER == 0;
    }

    #[inline(always)]
    pub fn flags(&self) -> Flags {
        match self.flags {
            BY_COUNTER => Flags::Counter,
            flags if flags & BY_COUNTER != 0 => Flags::Mixed,
            flags if flags & BY_OTHER != 0 => Flags::Other,
            _ => Flags::Earlier,
        }
    }
}
