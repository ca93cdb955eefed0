//! The state of the Z80 between two instructions.

/// How the Z80 answers a maskable interrupt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InterruptMode {
    /// Executes the byte on the bus. On a Spectrum that is 0xFF, `RST 38h`.
    #[default]
    Zero = 0,
    /// Calls 0x0038.
    One = 1,
    /// Calls the address stored at I × 256 + 0xFF.
    Two = 2,
}

impl InterruptMode {
    /// The mode that `IM number` selects.
    pub const fn from_number(number: u8) -> Option<Self> {
        match number {
            0 => Some(Self::Zero),
            1 => Some(Self::One),
            2 => Some(Self::Two),
            _ => None,
        }
    }
}

/// Every register of the Z80, the hidden ones included. The default is all zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Registers {
    /// The accumulator in the high byte and the flags in the low one.
    pub af: u16,
    /// BC.
    pub bc: u16,
    /// DE.
    pub de: u16,
    /// HL.
    pub hl: u16,
    /// AF′.
    pub af_alt: u16,
    /// BC′.
    pub bc_alt: u16,
    /// DE′.
    pub de_alt: u16,
    /// HL′.
    pub hl_alt: u16,
    /// IX.
    pub ix: u16,
    /// IY.
    pub iy: u16,
    /// The stack pointer.
    pub sp: u16,
    /// The next instruction or, while [`halted`](Self::halted), the `HALT` itself.
    pub pc: u16,
    /// The internal address latch, also called WZ. It shows in the flags of `BIT n,(HL)`.
    pub memptr: u16,
    /// The high byte of the interrupt vector and of the refresh address.
    pub i: u8,
    /// The refresh counter.
    pub r: u8,
    /// The flags if the last instruction computed them, else 0. It shows in `SCF` and `CCF`.
    pub q: u8,
    /// The interrupt mode.
    pub im: InterruptMode,
    /// Whether maskable interrupts are enabled.
    pub iff1: bool,
    /// The copy of `iff1` that survives a non-maskable interrupt.
    pub iff2: bool,
    /// Whether the CPU is waiting in a `HALT`.
    pub halted: bool,
    /// Whether one more instruction must run before an interrupt is taken, as after `EI`.
    pub interrupt_deferred: bool,
}

impl Registers {
    pub(crate) const ZERO: Self = Self {
        af: 0,
        bc: 0,
        de: 0,
        hl: 0,
        af_alt: 0,
        bc_alt: 0,
        de_alt: 0,
        hl_alt: 0,
        ix: 0,
        iy: 0,
        sp: 0,
        pc: 0,
        memptr: 0,
        i: 0,
        r: 0,
        q: 0,
        im: InterruptMode::Zero,
        iff1: false,
        iff2: false,
        halted: false,
        interrupt_deferred: false,
    };

    /// The accumulator.
    pub const fn a(&self) -> u8 {
        self.af.to_be_bytes()[0]
    }

    /// The flags.
    pub const fn f(&self) -> u8 {
        self.af.to_be_bytes()[1]
    }
}
