//! Each instruction that ran, with the registers that it found.

use super::Observer;
use crate::{Action, Moment, Paging, Result, Span, Step, Symbols, disassembly::Instruction, fail};
use std::collections::VecDeque;

/// Keeps the steps, or some of them.
pub struct Trace {
    only: Option<Vec<Span>>,
    last: Option<usize>,
    steps: VecDeque<Traced>,
}

/// An instruction that ran, or an interrupt that was taken.
#[derive(Clone, Copy, Debug)]
pub struct Traced {
    /// The CPU before it.
    pub before: Moment,
    action: Action,
    paging: Paging,
}

impl Traced {
    /// What it was.
    pub fn text(&self, symbols: &Symbols) -> String {
        let (code, pc) = (self.before.code, self.before.registers.pc);
        match self.action {
            Action::Instruction => Instruction::decode(code, pc, self.paging, symbols).text,
            _ => "(interrupt)".into(),
        }
    }
}

impl Trace {
    /// Each takes about half a kilobyte as a script's table.
    pub const MAX_ROWS: usize = 200_000;

    /// It keeps `only` the steps in some spans, and of those the `last` so many.
    pub fn new(only: Option<Vec<Span>>, last: Option<usize>) -> Self {
        let steps = VecDeque::new();
        Self { only, last, steps }
    }

    /// The earliest first.
    pub fn steps(&self) -> impl Iterator<Item = &Traced> {
        self.steps.iter()
    }
}

impl Observer for Trace {
    fn on_step(&mut self, step: &Step) -> Result<()> {
        let pc = step.before.registers.pc;
        let has_pc = |spans: &Vec<Span>| spans.iter().any(|it| it.is_reached(step.machine, pc));
        if step.action == Action::Waiting || !self.only.as_ref().is_none_or(has_pc) {
            return Ok(());
        }
        if Some(self.steps.len()) == self.last {
            self.steps.pop_front();
        } else if self.steps.len() == Self::MAX_ROWS {
            return fail(format!(
                "a trace cannot pass {} instructions; keep fewer with `last` or `only`",
                Self::MAX_ROWS
            ));
        }
        self.steps.push_back(Traced {
            before: step.before,
            action: step.action,
            paging: Paging::of(step.machine).with(step.before.location),
        });
        Ok(())
    }
}
