//! The one kind of probe for all that stop at addresses, since each kind costs a copy of the CPU.

use zedex_core::Probe;

/// Stops before an instruction whose address has a byte other than 0 here.
pub struct Breakpoints<'a>(pub &'a [u8; 0x10000]);

impl Probe for Breakpoints<'_> {
    const ONLY_BREAKPOINTS: bool = true;

    #[inline(always)]
    fn before_instruction(&mut self, pc: u16) -> bool {
        self.0[usize::from(pc)] != 0
    }
}
