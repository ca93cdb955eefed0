//! z80emu's NMOS flavour, with a count of instructions in place of its two flags. The count serves for
//! opcode fetches too.

use core::hint;
use z80emu::{
    CpuFlags, Z80,
    z80::{Flavour, NMOS, any::Z80Any},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Nmos {
    /// Instructions and index prefixes begun.
    pub begun: u32,
    /// That count when the flags were last computed.
    flagged_at: u32,
}

impl Nmos {
    /// Whether the flags were last computed that many instructions before the latest.
    #[inline(always)]
    pub fn has_flags_of_age(self, instructions: u32) -> bool {
        self.begun.wrapping_sub(self.flagged_at) == instructions
    }
}

impl Default for Nmos {
    fn default() -> Self {
        Self {
            begun: 0,
            flagged_at: u32::MAX - 1,
        }
    }
}

impl Flavour for Nmos {
    const CONSTANT_OUT_DATA: u8 = NMOS::CONSTANT_OUT_DATA;
    const ACCEPTING_INT_RESETS_IFF2_EARLY: bool = NMOS::ACCEPTING_INT_RESETS_IFF2_EARLY;

    fn tag() -> &'static str {
        NMOS::tag()
    }

    #[inline(always)]
    fn memptr_mix(msb: u8, lsb: u8) -> (u8, u8) {
        NMOS::memptr_mix(msb, lsb)
    }

    #[inline(always)]
    fn begin_instruction(&mut self) {
        self.begun += 1;
        // This costs nothing, and stops the compiler from keeping all state on the stack for the
        // sake of a run of prefixes, which takes a quarter more instructions.
        hint::black_box(());
    }

    #[inline(always)]
    fn flags_modified(&mut self) {
        self.flagged_at = self.begun;
    }

    #[inline(always)]
    fn get_q(&self, a: u8, flags: CpuFlags) -> u8 {
        if self.has_flags_of_age(1) {
            a
        } else {
            a | flags.bits()
        }
    }

    fn cpu_into_any(_: Z80<Self>) -> Z80Any {
        unreachable!("the chip is never a Z80Any")
    }

    fn unwrap_cpu_any(_: Z80Any) -> Z80<Self> {
        unreachable!("the chip is never a Z80Any")
    }
}
