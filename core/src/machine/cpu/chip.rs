//! Moves [`Registers`] into z80emu's chip and out again.

use super::flavour::Nmos;
use crate::{InterruptMode, Registers};
use z80emu::{Cpu as _, InterruptMode as Mode, Prefix, StkReg16 as Pair, z80::Flavour as _};

pub type Chip = z80emu::Z80<Nmos>;

#[inline]
pub fn build(registers: &Registers) -> Chip {
    let r = registers;
    let mut z80 = Chip::default();
    for [af, bc, de, hl] in [
        [r.af_alt, r.bc_alt, r.de_alt, r.hl_alt],
        [r.af, r.bc, r.de, r.hl],
    ] {
        z80.exx();
        z80.ex_af_af();
        z80.set_reg16(Pair::AF, af);
        z80.set_reg16(Pair::BC, bc);
        z80.set_reg16(Pair::DE, de);
        z80.set_reg16(Pair::HL, hl);
    }
    z80.set_index16(Prefix::Xdd, r.ix);
    z80.set_index16(Prefix::Yfd, r.iy);
    z80.set_sp(r.sp);
    z80.set_pc(r.pc);
    z80.set_memptr(r.memptr);
    z80.set_i(r.i);
    z80.set_r(r.r);
    z80.set_iffs(r.iff1, r.iff2);
    z80.set_im(match r.im {
        InterruptMode::Zero => Mode::Mode0,
        InterruptMode::One => Mode::Mode1,
        InterruptMode::Two => Mode::Mode2,
    });
    if r.q != 0 {
        z80.flavour.flags_modified();
    }
    z80
}

#[inline]
pub fn registers(z80: &Chip) -> Registers {
    let (iff1, iff2) = z80.get_iffs();
    Registers {
        af: z80.get_reg16(Pair::AF),
        bc: z80.get_reg16(Pair::BC),
        de: z80.get_reg16(Pair::DE),
        hl: z80.get_reg16(Pair::HL),
        af_alt: z80.get_alt_reg16(Pair::AF),
        bc_alt: z80.get_alt_reg16(Pair::BC),
        de_alt: z80.get_alt_reg16(Pair::DE),
        hl_alt: z80.get_alt_reg16(Pair::HL),
        ix: z80.get_index16(Prefix::Xdd),
        iy: z80.get_index16(Prefix::Yfd),
        sp: z80.get_sp(),
        pc: z80.get_pc(),
        memptr: z80.get_memptr(),
        i: z80.get_i(),
        r: z80.get_r(),
        q: if z80.flavour.has_flags_of_age(0) {
            z80.get_flags().bits()
        } else {
            0
        },
        im: match z80.get_im() {
            Mode::Mode0 => InterruptMode::Zero,
            Mode::Mode1 => InterruptMode::One,
            Mode::Mode2 => InterruptMode::Two,
        },
        iff1,
        iff2,
        halted: z80.is_halt(),
        interrupt_deferred: z80.is_after_ei() || z80.is_after_prefix(),
    }
}

/// Takes back the NOP that the chip has just run.
pub fn undo_nop(z80: &Chip, registers: &mut Registers) {
    registers.pc = registers.pc.wrapping_sub(1);
    super::refresh(registers, u32::MAX);
    if z80.flavour.has_flags_of_age(1) {
        registers.q = registers.f();
    }
}
