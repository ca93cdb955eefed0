//! Where the time went. A routine is whatever was called, so no symbols are needed to find one.

use super::{Action, Observer, Step};
use crate::lab::{location::ADDRESSES, rows::Rows, symbols::Symbols};
use mlua::{Lua, Result, Table};
use std::{cmp::Reverse, collections::BTreeMap};
use zedex_core::Registers;

const COLUMNS: &[&str] = &[
    "name",
    "address:0x%04X",
    "calls",
    "t_states",
    "percent:%.1f",
    "total",
    "longest",
];
/// An SP further than this above a return address is on another stack, or is copying data.
const STACK_REACH: u16 = 0x100;
/// Bounds the work for a program that calls and never returns.
const MAX_DEPTH: usize = 256;

#[derive(Clone, Copy, Default)]
struct Routine {
    calls: u64,
    /// In its own instructions.
    t_states: u64,
    /// With what it called.
    total: u64,
    /// The total of its slowest call.
    longest: u64,
}

/// A call that has not returned.
struct Call {
    address: u16,
    /// Where its return address is.
    sp: u16,
    is_interrupt: bool,
    own: u64,
    called: u64,
}

pub struct Profile {
    /// Time goes to the label before each instruction, rather than to the routine that was called.
    is_by_label: bool,
    routines: BTreeMap<u16, Routine>,
    calls: Vec<Call>,
    /// For each address, the time there that is to go to a label.
    loose: Vec<u64>,
    waiting: u64,
}

impl Profile {
    pub fn new(is_by_label: bool) -> Self {
        Self {
            is_by_label,
            routines: BTreeMap::new(),
            calls: Vec::new(),
            loose: vec![0; ADDRESSES],
            waiting: 0,
        }
    }

    fn enter(&mut self, entry: &Registers, is_interrupt: bool) {
        let (address, sp) = (entry.pc, entry.sp);
        self.leave_those_below(sp.wrapping_add(1));
        if self.calls.len() == MAX_DEPTH {
            self.leave();
        }
        self.calls.push(Call {
            address,
            sp,
            is_interrupt,
            own: 0,
            called: 0,
        });
    }

    /// Ends the calls whose return addresses have come off the stack, by a return or otherwise.
    fn leave_those_below(&mut self, sp: u16) {
        let is_off = |call: &Call| (1..=STACK_REACH).contains(&sp.wrapping_sub(call.sp));
        while self.calls.last().is_some_and(is_off) {
            self.leave();
        }
    }

    fn leave(&mut self) {
        let Some(call) = self.calls.pop() else { return };
        let (routine, total) = (
            self.routines.entry(call.address).or_default(),
            call.own + call.called,
        );
        routine.calls += 1;
        routine.t_states += if self.is_by_label { 0 } else { call.own };
        routine.longest = routine.longest.max(total);
        // An outer call of the same routine will count this time.
        let mut callers = self.calls.iter().rev();
        let outer = callers.find(|outer| outer.address == call.address || outer.is_interrupt);
        if call.is_interrupt || outer.is_none_or(|outer| outer.address != call.address) {
            routine.total += total;
        }
        if let Some(caller) = self.calls.last_mut().filter(|_| !call.is_interrupt) {
            caller.called += total;
        }
    }

    fn spend(&mut self, pc: u16, t_states: u64) {
        if self.is_by_label || self.calls.is_empty() {
            self.loose[usize::from(pc)] += t_states;
        }
        if let Some(call) = self.calls.last_mut() {
            call.own += t_states;
        }
    }

    /// The busiest first.
    pub fn into_rows(mut self, lua: &Lua, symbols: &Symbols) -> Result<Table> {
        (0..self.calls.len()).for_each(|_| self.leave());
        let mut elsewhere = 0;
        for (pc, &t_states) in (0..=u16::MAX).zip(&self.loose).filter(|(_, it)| **it > 0) {
            match symbols.routine_before(pc) {
                Some(label) => self.routines.entry(label).or_default().t_states += t_states,
                None => elsewhere += t_states,
            }
        }
        let named = |(&address, &routine)| (symbols.name(address), Some(address), routine);
        let mut lines: Vec<_> = self.routines.iter().map(named).collect();
        for (name, t_states) in [("(elsewhere)", elsewhere), ("(halted)", self.waiting)] {
            let routine = Routine {
                t_states,
                ..Routine::default()
            };
            lines.extend((t_states > 0).then(|| (name.into(), None, routine)));
        }
        lines.sort_by_key(|(_, _, routine)| Reverse(routine.t_states));

        let all: u64 = lines.iter().map(|(_, _, routine)| routine.t_states).sum();
        let rows = Rows::new(lua, COLUMNS)?;
        for (name, address, it) in lines {
            let percent = 100.0 * it.t_states as f64 / all.max(1) as f64;
            let total = it.total.max(it.t_states);
            rows.add((
                name,
                address,
                it.calls,
                it.t_states,
                percent,
                total,
                it.longest,
            ))?;
        }
        Ok(rows.finish())
    }
}

impl Observer for Profile {
    fn on_call(&mut self, entry: &Registers) {
        self.enter(entry, false);
    }

    fn on_step(&mut self, step: &Step) -> Result<()> {
        let (before, after) = (&step.before.registers, &step.after);
        match step.action {
            Action::Waiting => self.waiting += step.t_states,
            Action::Interrupt => {
                self.enter(after, true);
                self.spend(after.pc, step.t_states);
            }
            Action::Instruction => {
                self.spend(before.pc, step.t_states);
                let has_moved_sp = after.sp != before.sp;
                match step.before.code {
                    // CALL and RST.
                    [0xCD, ..] => self.enter(after, false),
                    [opcode, ..] if matches!(opcode & 0xC7, 0xC4 | 0xC7) && has_moved_sp => {
                        self.enter(after, false);
                    }
                    // RET, RETI and RETN; sdcc also returns by JP (HL) and JP (IY).
                    [0xC9 | 0xE9, ..] | [0xDD | 0xFD, 0xE9, ..] | [0xED, 0x45 | 0x4D, ..] => {
                        self.leave_those_below(after.sp);
                    }
                    [opcode, ..] if opcode & 0xC7 == 0xC0 && has_moved_sp => {
                        self.leave_those_below(after.sp);
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }
}
