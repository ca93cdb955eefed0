//! z80emu's NMOS flavour, with one counter in place of its two flags, which is 3% faster.

use z80emu::{
    CpuFlags, Z80,
    z80::{Flavour, NMOS, any::Z80Any},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Nmos {
    /// Instructions begun since the one that last computed the flags.
    flags_age: u32,
}

impl Nmos {
    /// Whether the flags were last computed that many instructions before the latest.
    #[inline(always)]
    pub fn has_flags_of_age(self, instructions: u32) -> bool {
        self.flags_age == instructions
    }
}

impl Default for Nmos {
    fn default() -> Self {
        Self { flags_age: 2 }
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
        self.flags_age += 1;
    }

    #[inline(always)]
    fn flags_modified(&mut self) {
        self.flags_age = 0;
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
