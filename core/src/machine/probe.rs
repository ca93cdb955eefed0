//! Breakpoints and watchpoints.

use super::code_map::CodeMap;

/// Watches a [run](crate::Machine::run). Each method returns whether to stop it, and by default
/// never does. `()` is the probe that costs nothing.
///
/// ```
/// use zedex_core::{Probe, Stop, Until};
///
/// struct Breakpoint(u16);
///
/// impl Probe for Breakpoint {
///     fn before_instruction(&mut self, pc: u16) -> bool {
///         pc == self.0
///     }
/// }
///
/// # use zedex_core::{Machine, Model};
/// # let mut machine = Machine::new(Model::Spectrum48, &[0; 0x4000]).unwrap();
/// let stop = machine.run(Until::FrameEnd, &mut (), &mut Breakpoint(0x0100));
/// assert_eq!((stop, machine.registers().pc), (Stop::Probe, 0x0100));
/// ```
#[allow(unused_variables)]
pub trait Probe {
    /// Whether the methods are called at all.
    const ENABLED: bool = true;

    /// Whether it has only [`before_instruction`](Self::before_instruction), and answers from the
    /// address alone. It may then be asked out of turn, and loops that it lets by run much faster.
    const ONLY_BREAKPOINTS: bool = false;

    /// Whether it is no more than its [`code_map`](Self::code_map).
    #[doc(hidden)]
    const IS_CODE_MAP: bool = false;

    #[doc(hidden)]
    fn code_map(&mut self) -> Option<&mut CodeMap> {
        None
    }

    /// Called before each instruction; a stop leaves it unexecuted. The next run then begins with
    /// that instruction, without asking again.
    fn before_instruction(&mut self, pc: u16) -> bool {
        false
    }

    /// Called for each byte read, other than an opcode. The instruction finishes before a stop.
    fn on_read(&mut self, address: u16, value: u8) -> bool {
        false
    }

    /// Called for each byte written, to ROM too. The instruction finishes before a stop.
    fn on_write(&mut self, address: u16, value: u8) -> bool {
        false
    }

    /// Called for each port read. The instruction finishes before a stop.
    fn on_port_in(&mut self, port: u16, value: u8) -> bool {
        false
    }

    /// Called for each port write. The instruction finishes before a stop.
    fn on_port_out(&mut self, port: u16, value: u8) -> bool {
        false
    }
}

impl Probe for () {
    const ENABLED: bool = false;
}
