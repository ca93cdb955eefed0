//! One step of the CPU, as told by the machine before and after it.

use crate::{Event, Location, disassembly::Code};
use zedex_core::{Machine, Registers, Until, session::Session};

/// The ULA's interrupt is over by this T-state of a frame, on every model.
const INTERRUPT_END: u32 = 40;
const NMI_HANDLER: u16 = 0x0066;
pub(crate) const CALL: u8 = 0xCD;
pub(crate) const RET: u8 = 0xC9;
pub(crate) const JP_HL: u8 = 0xE9;

/// What the CPU did in a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// It ran an instruction.
    Instruction,
    /// It took an interrupt.
    Interrupt,
    /// It spent any number of the cycles of a `HALT`.
    Waiting,
}

/// What happened between two moments.
pub struct Step<'a> {
    /// What the CPU did.
    pub action: Action,
    /// Where it began.
    pub before: Moment,
    /// The machine afterwards.
    pub machine: &'a Machine,
    /// The CPU afterwards.
    pub after: Registers,
    /// The time that it took.
    pub t_states: u64,
    /// Those that were being watched.
    pub accesses: &'a [Event],
}

/// The CPU between two steps.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// Its registers.
    pub registers: Registers,
    /// Where PC points.
    pub location: Location,
    /// The bytes there.
    pub code: Code,
    /// The time since power-on.
    pub t_states: u64,
    fetches: u64,
}

impl Moment {
    pub(crate) fn of(machine: &Machine) -> Self {
        let registers = machine.registers();
        Self {
            registers,
            location: Location::seen(machine, registers.pc),
            code: std::array::from_fn(|at| machine.peek(registers.pc.wrapping_add(at as u16))),
            t_states: machine.t_states(),
            fetches: machine.opcode_fetches(),
        }
    }

    /// What has happened since, unless a breakpoint stopped anything from happening.
    pub(crate) fn step_to<'a>(
        self,
        machine: &'a Machine,
        accesses: &'a [Event],
    ) -> Option<Step<'a>> {
        let (before, after) = (&self.registers, machine.registers());
        let t_states = machine.t_states().saturating_sub(self.t_states);
        let has_fetched = machine.opcode_fetches() != self.fetches;
        let has_pushed = after.sp == before.sp.wrapping_sub(2);
        let is_nmi = after.pc == NMI_HANDLER && !is_call(self.code[0]) && !after.iff1;
        let action = if has_pushed && (!has_fetched || is_nmi) {
            Action::Interrupt
        } else if !has_fetched || before.halted {
            Action::Waiting
        } else {
            Action::Instruction
        };
        (t_states > 0 || action != Action::Waiting).then_some(Step {
            action,
            before: self,
            machine,
            after,
            t_states,
            accesses,
        })
    }
}

impl Step<'_> {
    /// Whether it put a word on the stack.
    pub(crate) fn has_pushed(&self) -> bool {
        let pushes = match self.before.code {
            [0xDD | 0xFD, opcode, ..] => is_push(opcode),
            [opcode, ..] => is_push(opcode) || is_call(opcode) || is_restart(opcode),
        };
        self.after.sp == self.before.registers.sp.wrapping_sub(2)
            && (pushes || self.action == Action::Interrupt)
    }

    /// Whether it entered a routine: by `CALL`, `RST` or an interrupt.
    pub(crate) fn has_called(&self) -> bool {
        let opcode = self.before.code[0];
        (self.action == Action::Interrupt || is_call(opcode) || is_restart(opcode))
            && self.has_pushed()
    }

    /// Whether it jumped to a pointer, with the address after itself left on top of the stack. The Z80
    /// has no `CALL (HL)`, so that is how a pointer is called.
    pub(crate) fn may_have_called_pointer(&self) -> bool {
        let length = match self.before.code {
            [RET | JP_HL, ..] => 1,
            [0xDD | 0xFD, JP_HL, ..] => 2,
            _ => return false,
        };
        let next = self.before.registers.pc.wrapping_add(length);
        self.action == Action::Instruction && self.machine.peek_word(self.after.sp) == next
    }

    /// Whether it took an address off the stack, and went there.
    pub(crate) fn has_returned(&self) -> bool {
        self.may_have_returned() && self.after.sp == self.before.registers.sp.wrapping_add(2)
    }

    /// Whether it may have left a routine. sdcc also returns by `JP (HL)` and `JP (IY)`.
    pub(crate) fn may_have_returned(&self) -> bool {
        self.action == Action::Instruction
            && match self.before.code {
                [RET | JP_HL, ..] | [0xDD | 0xFD, JP_HL, ..] => true,
                [0xED, opcode, ..] => opcode & 0xC7 == 0x45,
                [opcode, ..] => opcode & 0xC7 == 0xC0 && self.after.sp != self.before.registers.sp,
            }
    }
}

pub(crate) fn is_call(opcode: u8) -> bool {
    opcode == CALL || opcode & 0xC7 == 0xC4
}

pub(crate) fn is_push(opcode: u8) -> bool {
    opcode & 0xCF == 0xC5
}

pub(crate) fn is_restart(opcode: u8) -> bool {
    opcode & 0xC7 == 0xC7
}

/// Whether the next step could be the taking of an interrupt. A recording has them when it likes.
pub(crate) fn may_interrupt(session: &Session) -> bool {
    session.machine().frame_t_state() < INTERRUPT_END || session.is_replaying()
}

/// A single step or, in a `HALT` that nothing can end before the next frame, all the way to `until`.
pub(crate) fn step_or_wait(session: &Session, until: Until) -> Until {
    match session.machine().registers().halted && !may_interrupt(session) {
        true => until,
        false => Until::Step,
    }
}
