//! Where the time went. A routine is whatever was called, so no symbols are needed to find one.

use super::{Counts, Observer};
use crate::{Action, Location, Result, Step, Symbols, call_stack::CallStack, disassembly};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
};
use zedex_core::Machine;

/// A row of a profile.
#[derive(Clone, Debug, Default)]
pub struct Routine {
    /// Its label, or what it stands for in brackets.
    pub name: String,
    /// Where it is entered.
    pub address: Option<u16>,
    /// How often it was.
    pub calls: u64,
    /// The time in its own instructions.
    pub t_states: u64,
    /// With what it called.
    pub total: u64,
    /// The total of its slowest call.
    pub longest: u64,
}

/// The time of a call that has not returned.
struct Timer {
    routine: Location,
    is_interrupt: bool,
    own: u64,
    called: u64,
}

/// Shares out the time among routines.
#[derive(Default)]
pub struct Profile {
    is_by_label: bool,
    routines: BTreeMap<Location, Routine>,
    stack: CallStack,
    /// One for each call of the stack.
    timers: Vec<Timer>,
    /// For each instruction, the time there that is to go to a label.
    loose: Counts,
    waiting: u64,
}

impl Profile {
    /// By label, time goes to the label before each instruction, and not to the routine that was called.
    pub fn new(is_by_label: bool) -> Self {
        Self {
            is_by_label,
            ..Self::default()
        }
    }

    fn enter(&mut self, machine: &Machine, is_interrupt: bool) {
        self.timers.push(Timer {
            routine: Location::of_pc(machine),
            is_interrupt,
            own: 0,
            called: 0,
        });
    }

    /// Ends all but the outermost `kept` calls.
    fn leave(&mut self, kept: usize) {
        while self.timers.len() > kept
            && let Some(call) = self.timers.pop()
        {
            let routine = self.routines.entry(call.routine).or_default();
            let total = call.own + call.called;
            routine.calls += 1;
            routine.t_states += if self.is_by_label { 0 } else { call.own };
            routine.longest = routine.longest.max(total);
            // An outer call of the same routine will count this time.
            let mut callers = self.timers.iter().rev();
            let outer = callers.find(|outer| outer.routine == call.routine || outer.is_interrupt);
            if call.is_interrupt || outer.is_none_or(|outer| outer.routine != call.routine) {
                routine.total += total;
            }
            if let Some(caller) = self.timers.last_mut().filter(|_| !call.is_interrupt) {
                caller.called += total;
            }
        }
    }

    fn spend(&mut self, location: Location, t_states: u64) {
        if self.is_by_label || self.timers.is_empty() {
            self.loose.add(location, t_states);
        }
        if let Some(call) = self.timers.last_mut() {
            call.own += t_states;
        }
    }

    /// Gives the loose time to labels. Returns that for which there is none.
    fn share_out(&mut self, machine: &Machine, symbols: &Symbols) -> u64 {
        // A name for the middle of an instruction is a constant, or an operand that the program changes.
        let mut operands = HashSet::new();
        for (location, _) in self.loose.iter() {
            let length = disassembly::length(location.bytes(machine));
            operands.extend((1..length).map(|offset| location.plus(offset)));
        }
        (self.loose.iter()).for_each(|(location, _)| _ = operands.remove(&location));
        let mut elsewhere = 0;
        for (location, t_states) in self.loose.iter() {
            let mut label = symbols.routine_before(location);
            while let Some(operand) = label.filter(|it| operands.contains(it) && it.address > 0) {
                label = symbols.routine_before(operand.at(operand.address - 1));
            }
            match label {
                Some(label) => self.routines.entry(label).or_default().t_states += t_states,
                None => elsewhere += t_states,
            }
        }
        elsewhere
    }

    /// The busiest first.
    pub fn finish(mut self, machine: &Machine, symbols: &Symbols) -> Vec<Routine> {
        self.leave(0);
        let elsewhere = self.share_out(machine, symbols);
        let named = self
            .routines
            .into_iter()
            .map(|(location, routine)| Routine {
                name: symbols.name(location),
                address: Some(location.address),
                ..routine
            });
        let mut routines = Vec::from_iter(named);
        routines.sort_by_key(|routine| routine.address);
        for (name, t_states) in [("(elsewhere)", elsewhere), ("(halted)", self.waiting)] {
            routines.extend((t_states > 0).then(|| Routine {
                name: name.into(),
                t_states,
                ..Routine::default()
            }));
        }
        (routines.iter_mut()).for_each(|it| it.total = it.total.max(it.t_states));
        routines.sort_by_key(|routine| Reverse(routine.t_states));
        routines
    }
}

impl Observer for Profile {
    fn on_call(&mut self, machine: &Machine) {
        let kept = (self.stack).enter(machine, Location::of_pc(machine), false, None);
        self.leave(kept);
        self.enter(machine, false);
    }

    fn on_step(&mut self, step: &Step) -> Result<()> {
        match step.action {
            Action::Waiting => self.waiting += step.t_states,
            Action::Instruction => self.spend(step.before.location, step.t_states),
            Action::Interrupt => {}
        }
        let kept = self.stack.follow(step);
        self.leave(kept);
        if self.stack.depth() > kept {
            self.enter(step.machine, step.action == Action::Interrupt);
        }
        if step.action == Action::Interrupt {
            self.spend(Location::of_pc(step.machine), step.t_states);
        }
        Ok(())
    }
}
