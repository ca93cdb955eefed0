//! What can be kept of a stretch of running, whichever calls make the machine run.

mod film;
mod map;
mod profile;
mod trace;

pub use film::Film;
pub use map::Map;
pub use profile::Profile;
pub use trace::Trace;

use super::{
    disassembly::{self, Code},
    event::Event,
    tripwires::Tripwires,
};
use crate::Picture;
use mlua::Result;
use std::any::Any;
use zedex_core::{Machine, Registers};

#[allow(unused_variables)]
pub trait Observer: Any {
    /// Whether the machine must go one instruction at a time, for [`on_step`](Self::on_step).
    fn wants_steps(&self) -> bool {
        true
    }

    /// Asks for accesses to be in each step.
    fn lay(&self, tripwires: &mut Tripwires) {}

    fn on_step(&mut self, step: &Step) -> Result<()> {
        Ok(())
    }

    /// The script has called a routine, and these are the registers at its entry.
    fn on_call(&mut self, entry: &Registers) {}

    /// `picture` has all its border.
    fn on_frame(&mut self, picture: &Picture, sound: &[[i16; 2]]) -> Result<()> {
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Instruction,
    Interrupt,
    /// Any number of the cycles of a HALT.
    Waiting,
}

pub struct Step<'a> {
    pub action: Action,
    pub before: Moment,
    pub after: Registers,
    pub t_states: u64,
    pub accesses: &'a [Event],
}

/// The CPU between two steps.
#[derive(Clone, Copy)]
pub struct Moment {
    pub registers: Registers,
    pub code: Code,
    pub t_states: u64,
    fetches: u64,
}

impl Moment {
    pub fn of(machine: &Machine) -> Self {
        let registers = machine.registers();
        Self {
            registers,
            code: disassembly::code_at(machine, registers.pc),
            t_states: machine.t_states(),
            fetches: machine.opcode_fetches(),
        }
    }

    /// What has happened since, unless a breakpoint stopped anything from happening.
    pub fn step_to<'a>(self, machine: &Machine, accesses: &'a [Event]) -> Option<Step<'a>> {
        let (t_states, after) = (
            machine.t_states().checked_sub(self.t_states)?,
            machine.registers(),
        );
        let has_fetched = machine.opcode_fetches() != self.fetches;
        let action = if !has_fetched && after.sp != self.registers.sp {
            Action::Interrupt
        } else if !has_fetched || self.registers.halted {
            Action::Waiting
        } else {
            Action::Instruction
        };
        (t_states > 0).then_some(Step {
            action,
            before: self,
            after,
            t_states,
            accesses,
        })
    }
}
