//! The calls that have not returned, followed step by step.

use crate::{Action, Location, Step, Symbols, step::CALL, symbols::SourceLine};
use zedex_core::{Machine, Registers};

/// An SP further than this above a return address is on another stack, or is copying data.
const STACK_REACH: u16 = 0x100;
/// Bounds the work for a program that calls and never returns.
pub(crate) const MAX_DEPTH: usize = 2048;

/// A call that has not returned.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    /// The instruction that made it, or that the interrupt came before.
    pub site: Location,
    /// Where its return address is, and what that was.
    pub slot: u16,
    pub return_address: u16,
    pub is_interrupt: bool,
    /// The caller's, if the call was seen being made.
    pub registers: Option<Registers>,
}

/// The outermost call first.
#[derive(Clone, Debug, Default)]
pub(crate) struct CallStack(pub Vec<Entry>);

/// A routine that is running, or waiting for one that it called.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// The instruction that it is at: the next one, or the call that it waits for.
    pub location: Location,
    /// Whether an interrupt entered it.
    pub is_interrupt: bool,
    /// Whether it is the one that is running.
    pub(crate) is_innermost: bool,
    /// Where its return address is.
    pub(crate) slot: Option<u16>,
    pub(crate) registers: Option<Registers>,
}

impl Frame {
    /// The routine that is running, with nothing known of its callers.
    pub fn innermost(machine: &Machine) -> Self {
        Self {
            location: Location::of_pc(machine),
            is_interrupt: false,
            is_innermost: true,
            slot: None,
            registers: Some(machine.registers()),
        }
    }

    /// Its function, or else the label before it, or else its address.
    pub fn name(&self, symbols: &Symbols) -> String {
        let start = symbols.routine_before(self.location);
        match symbols.function_at(self.location) {
            Some(function) => function.name.clone(),
            None => symbols.name(start.unwrap_or(self.location)),
        }
    }

    /// Its line of source.
    pub fn line(&self, symbols: &Symbols) -> Option<SourceLine> {
        symbols.line_at(self.location)
    }
}

impl CallStack {
    pub fn depth(&self) -> usize {
        self.0.len()
    }

    /// Takes in a step. Returns how many of the calls from before it are left.
    pub fn follow(&mut self, step: &Step) -> usize {
        if step.has_called() || step.may_have_called_pointer() && !self.is_return_address(step) {
            let (before, is_interrupt) = (&step.before, step.action == Action::Interrupt);
            let registers = Some(before.registers);
            return self.enter(step.machine, before.location, is_interrupt, registers);
        }
        if step.may_have_returned() {
            // A routine may return by a jump, having put something else where its return address was.
            let is_back = |entry: &mut Entry| {
                entry.return_address == step.after.pc && entry.slot == step.after.sp
            };
            if self.0.pop_if(is_back).is_none() {
                self.leave_those_below(step.after.sp);
            }
        }
        self.depth()
    }

    /// Whether `step` came to where the innermost routine is to return. A table often follows a
    /// routine, and the caller may have its address on the stack.
    fn is_return_address(&self, step: &Step) -> bool {
        match self.0.last() {
            Some(entry) => entry.return_address == step.after.pc,
            None => step.machine.peek(step.after.pc.wrapping_sub(3)) == CALL,
        }
    }

    /// Adds the call whose return address has just been pushed. Returns how many are outside it.
    pub fn enter(
        &mut self,
        machine: &Machine,
        site: Location,
        is_interrupt: bool,
        registers: Option<Registers>,
    ) -> usize {
        let slot = machine.registers().sp;
        // An interrupt may come between the popping of a return address and the jump to it.
        if !is_interrupt {
            self.leave_those_below(slot.wrapping_add(1));
        }
        self.0.truncate(MAX_DEPTH - 1);
        self.0.push(Entry {
            site,
            slot,
            return_address: machine.peek_word(slot),
            is_interrupt,
            registers,
        });
        self.depth() - 1
    }

    /// Ends the calls whose return addresses have come off the stack, by a return or otherwise.
    fn leave_those_below(&mut self, sp: u16) {
        let Some(last) = self.0.last() else { return };
        if last.is_interrupt && sp == last.slot.wrapping_add(2) {
            return self.0.truncate(self.depth() - 1);
        }
        let is_ahead = |entry: &Entry| entry.slot.wrapping_sub(sp) as i16 >= 0;
        let is_off = |entry: &Entry| (1..=STACK_REACH).contains(&sp.wrapping_sub(entry.slot));
        let doubtful = self.0.iter().rposition(is_ahead).map_or(0, |it| it + 1);
        if let Some(first_off) = self.0[doubtful..].iter().position(is_off) {
            self.0.truncate(doubtful + first_off);
        }
    }

    /// Whether every return address is still in its place.
    pub fn is_intact(&self, machine: &Machine) -> bool {
        (self.0.iter()).all(|entry| machine.peek_word(entry.slot) == entry.return_address)
    }

    /// The innermost first.
    pub fn frames(&self, machine: &Machine) -> Vec<Frame> {
        let (mut frames, mut frame) = (Vec::new(), Frame::innermost(machine));
        for entry in self.0.iter().rev() {
            frames.push(Frame {
                is_interrupt: entry.is_interrupt,
                slot: Some(entry.slot),
                ..frame
            });
            (frame.location, frame.registers) = (entry.site, entry.registers);
            frame.is_innermost = false;
        }
        frames.push(frame);
        frames
    }
}
