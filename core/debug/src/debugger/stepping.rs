//! Says where a step ends, from the instructions that it is shown one by one.

use super::{Motion, Unit};
use crate::{Action, Location, Step, Symbols, call_stack::CallStack, symbols::SourceLine};
use std::mem;
use zedex_core::Machine;

pub(super) struct Stepper {
    motion: Motion,
    stack: CallStack,
    /// The depth and the line that it began at. With no line it goes by instructions.
    depth: usize,
    line: Option<SourceLine>,
    pc: u16,
    /// An instruction of its own has run, and not only an interrupt's.
    has_moved: bool,
}

impl Stepper {
    pub fn new(motion: Motion, stack: CallStack, machine: &Machine, symbols: &Symbols) -> Self {
        let is_by_line = !matches!(
            motion,
            Motion::In(Unit::Instruction) | Motion::Over(Unit::Instruction)
        );
        Self {
            motion,
            depth: stack.depth(),
            stack,
            line: symbols
                .line_at(Location::of_pc(machine))
                .filter(|_| is_by_line),
            pc: machine.registers().pc,
            has_moved: machine.registers().halted,
        }
    }

    pub fn take_stack(&mut self) -> CallStack {
        mem::take(&mut self.stack)
    }

    fn is_in_new_interrupt(&self) -> bool {
        let mut new = self.stack.0.iter().skip(self.depth);
        new.any(|entry| entry.is_interrupt)
    }

    /// Takes in a step of the CPU, and says whether to stop after it.
    pub fn ends_with(&mut self, step: &Step, symbols: &Symbols) -> bool {
        let is_own = step.action == Action::Instruction && !self.is_in_new_interrupt();
        self.has_moved |= is_own;
        // BASIC's call of the program is on no call stack.
        let has_left_program = self.stack.depth() == 0 && step.has_returned();
        self.stack.follow(step);
        if step.after.halted {
            return false;
        }
        if self.motion == Motion::In(Unit::Instruction) {
            return true;
        }
        if !self.has_moved || self.is_in_new_interrupt() {
            return false;
        }
        let (depth, location) = (self.stack.depth(), Location::of_pc(step.machine));
        // A function that jumps to another has ended by calling it.
        let has_jumped = is_own && depth == self.depth && step.before.location != location;
        let is_tail_call = has_jumped
            && symbols.function_at(location).is_some_and(|it| {
                it.start.address == location.address
                    && symbols
                        .function_at(step.before.location)
                        .is_some_and(|from| from.start != it.start)
            });
        if is_tail_call && self.motion == Motion::Over(Unit::Line) && self.line.is_some() {
            self.motion = Motion::Out;
        }
        if has_left_program && location.bank.is_rom() {
            return true;
        }
        if depth < self.depth {
            return self.has_come_out(location, symbols);
        }
        let new_line = symbols.line_starting_at(location);
        match (self.motion, self.line) {
            (Motion::Out, _) => false,
            (Motion::In(_), None) => true,
            (Motion::In(_), _) if depth > self.depth => {
                new_line.is_some() && !self.is_in_helper(location, symbols)
            }
            (Motion::In(_), line) => new_line.is_some() && new_line != line,
            // A repeating instruction stays where it is until it is done.
            (_, None) => {
                depth == self.depth && (location.address != self.pc || step.before.code[0] != 0xED)
            }
            (_, line) => depth == self.depth && new_line.is_some() && new_line != line,
        }
    }

    /// Assembler that only code with no source has called, as a banked call does the paging.
    fn is_in_helper(&self, location: Location, symbols: &Symbols) -> bool {
        let mut new = self.stack.0.iter().skip(self.depth);
        symbols.function_at(location).is_none() && new.any(|it| symbols.line_at(it.site).is_none())
    }

    /// Code with no source between two routines that have some, as for a banked call, is passed over.
    fn has_come_out(&mut self, location: Location, symbols: &Symbols) -> bool {
        let has_line = |location| symbols.line_at(location).is_some();
        let is_passed_over = self.line.is_some()
            && !has_line(location)
            && self.stack.0.iter().any(|it| has_line(it.site));
        if is_passed_over {
            (self.motion, self.depth) = (Motion::Out, self.stack.depth());
        }
        !is_passed_over
    }
}
