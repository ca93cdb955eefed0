//! The Z80's registers and flags, by name.

use zedex_core::{InterruptMode, Registers};

type Field<T> = fn(&mut Registers) -> &mut T;

#[derive(Clone, Copy, Debug)]
enum Place {
    Pair(Field<u16>),
    /// The byte of a pair that starts at this bit.
    Half(Field<u16>, u8),
    Byte(Field<u8>),
    /// A bit of F.
    Flag(u8),
    Switch(Field<bool>),
    Mode,
}
use Place::{Byte, Flag, Half, Mode, Pair, Switch};

/// What a [`Register`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// 16 bits.
    Word,
    /// 8 bits.
    Byte,
    /// 0 or 1.
    Bit,
    /// 0, 1 or 2.
    Mode,
}

/// A register, a part of one, or a flip-flop.
#[derive(Clone, Copy, Debug)]
pub struct Register {
    /// In lower case.
    pub name: &'static str,
    place: Place,
}

macro_rules! registers {
    ($($name:literal $place:expr,)*) => { &[$(Register { name: $name, place: $place }),*] };
}

impl Register {
    /// Wholes come before their parts.
    pub const ALL: &[Self] = registers! {
        "af" Pair(|r| &mut r.af),
        "bc" Pair(|r| &mut r.bc),
        "de" Pair(|r| &mut r.de),
        "hl" Pair(|r| &mut r.hl),
        "ix" Pair(|r| &mut r.ix),
        "iy" Pair(|r| &mut r.iy),
        "sp" Pair(|r| &mut r.sp),
        "pc" Pair(|r| &mut r.pc),
        "af_alt" Pair(|r| &mut r.af_alt),
        "bc_alt" Pair(|r| &mut r.bc_alt),
        "de_alt" Pair(|r| &mut r.de_alt),
        "hl_alt" Pair(|r| &mut r.hl_alt),
        "memptr" Pair(|r| &mut r.memptr),
        "a" Half(|r| &mut r.af, 8),
        "f" Half(|r| &mut r.af, 0),
        "b" Half(|r| &mut r.bc, 8),
        "c" Half(|r| &mut r.bc, 0),
        "d" Half(|r| &mut r.de, 8),
        "e" Half(|r| &mut r.de, 0),
        "h" Half(|r| &mut r.hl, 8),
        "l" Half(|r| &mut r.hl, 0),
        "ixh" Half(|r| &mut r.ix, 8),
        "ixl" Half(|r| &mut r.ix, 0),
        "iyh" Half(|r| &mut r.iy, 8),
        "iyl" Half(|r| &mut r.iy, 0),
        "i" Byte(|r| &mut r.i),
        "r" Byte(|r| &mut r.r),
        "im" Mode,
        "iff1" Switch(|r| &mut r.iff1),
        "iff2" Switch(|r| &mut r.iff2),
        "halted" Switch(|r| &mut r.halted),
        "sign" Flag(7),
        "zero" Flag(6),
        "half_carry" Flag(4),
        "parity" Flag(2),
        "subtract" Flag(1),
        "carry" Flag(0),
    };

    /// The one with this name in any letter case. `hl'` is `hl_alt`.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase().replace('\'', "_alt");
        Self::ALL.iter().find(|it| it.name == name).copied()
    }

    /// What it holds.
    pub fn width(self) -> Width {
        match self.place {
            Pair(_) => Width::Word,
            Half(..) | Byte(_) => Width::Byte,
            Flag(_) | Switch(_) => Width::Bit,
            Mode => Width::Mode,
        }
    }

    /// Whether it is part of a pair.
    pub fn is_part(self) -> bool {
        matches!(self.place, Half(..) | Flag(_))
    }

    /// Its value.
    pub fn read(self, mut registers: Registers) -> u16 {
        let r = &mut registers;
        match self.place {
            Pair(pair) => *pair(r),
            Half(pair, shift) => *pair(r) >> shift & 0xFF,
            Byte(byte) => (*byte(r)).into(),
            Flag(bit) => r.af >> bit & 1,
            Switch(switch) => (*switch(r)).into(),
            Mode => r.im as u16,
        }
    }

    /// Gives it as much of `value` as it holds.
    pub fn write(self, r: &mut Registers, value: u16) {
        match self.place {
            Pair(pair) => *pair(r) = value,
            Half(pair, shift) => *pair(r) = *pair(r) & !(0xFF << shift) | (value & 0xFF) << shift,
            Byte(byte) => *byte(r) = value as u8,
            Flag(bit) => r.af = r.af & !(1 << bit) | u16::from(value != 0) << bit,
            Switch(switch) => *switch(r) = value != 0,
            Mode => r.im = InterruptMode::from_number(value as u8).unwrap_or_default(),
        }
    }
}
