//! What the instructions since the last port read have done, as far as a wait loop cares.

use super::A;

/// Bits 0 to 15 are the registers that were used, other than by counting.
#[derive(Clone, Copy)]
pub struct Trace(u32);

/// Something was done that cannot be skipped.
const HAS_EFFECT: u32 = 1 << 16;
/// A register was counted up or down by one; and a second time.
const COUNTED: u32 = 1 << 17;
const COUNTED_AGAIN: u32 = COUNTED << 1;
/// The sign, zero and parity flags were last set by counting; or by something else.
const COUNTER_FLAGS: u32 = 1 << 19;
const OTHER_FLAGS: u32 = 1 << 20;
/// Since the counting, an instruction has set some flags but not those three.
const SOME_FLAGS: u32 = 1 << 21;
const LOADED_R: u32 = 1 << 22;

/// Where the flags came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flags {
    Earlier,
    Counter,
    /// Partly from the counter.
    Mixed,
    Other,
}

impl Trace {
    pub const NEW: Self = Self(0);

    #[inline(always)]
    pub fn use_register(&mut self, register: usize) {
        if register != A {
            self.0 |= 1 << register;
        }
    }

    #[inline(always)]
    pub fn count(&mut self) {
        self.0 |= (self.0 & COUNTED) << 1 | COUNTED;
    }

    #[inline(always)]
    pub fn have_effect(&mut self) {
        self.0 |= HAS_EFFECT;
    }

    #[inline(always)]
    pub fn load_r(&mut self) {
        self.0 |= LOADED_R;
    }

    #[inline(always)]
    pub fn set_flags(&mut self, from: Flags) {
        self.0 = match from {
            Flags::Counter => self.0 & !(OTHER_FLAGS | SOME_FLAGS) | COUNTER_FLAGS,
            Flags::Other => self.0 & !COUNTER_FLAGS | OTHER_FLAGS,
            Flags::Earlier | Flags::Mixed => self.0 | SOME_FLAGS,
        };
    }

    /// For a use of flags other than zero and carry, which a counter would make differ each round.
    #[inline(always)]
    pub fn use_any_flags(&mut self) {
        if self.0 & OTHER_FLAGS == 0 {
            self.have_effect();
        }
    }

    #[inline(always)]
    pub fn flags(self) -> Flags {
        match (self.0 & COUNTER_FLAGS != 0, self.0 & SOME_FLAGS != 0) {
            (true, false) => Flags::Counter,
            (true, true) => Flags::Mixed,
            _ if self.0 & OTHER_FLAGS != 0 => Flags::Other,
            _ => Flags::Earlier,
        }
    }

    /// Whether it changed nothing outside the register file, and counted at most once.
    #[inline(always)]
    pub fn may_repeat(self) -> bool {
        self.0 & (HAS_EFFECT | COUNTED_AGAIN) == 0
    }

    #[inline(always)]
    pub fn has_counted(self) -> bool {
        self.0 & COUNTED != 0
    }

    #[inline(always)]
    pub fn has_used(self, register: usize) -> bool {
        self.0 & 1 << register != 0
    }

    #[inline(always)]
    pub fn has_loaded_r(self) -> bool {
        self.0 & LOADED_R != 0
    }
}
