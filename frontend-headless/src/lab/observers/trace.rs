//! Each instruction that ran, with the registers that it found.

use super::{Action, Moment, Observer, Step};
use crate::lab::{disassembly, errors::fail, rows::Rows, symbols::Symbols};
use mlua::{Lua, Result, Table};
use std::{collections::VecDeque, ops::RangeInclusive};

const COLUMNS: &[&str] = &[
    "t_states",
    "address:0x%04X",
    "name",
    "instruction",
    "af:%04X",
    "bc:%04X",
    "de:%04X",
    "hl:%04X",
    "ix:%04X",
    "iy:%04X",
    "sp:%04X",
];

pub struct Trace {
    began: u64,
    only: Option<Vec<RangeInclusive<u16>>>,
    last: Option<usize>,
    steps: VecDeque<(Action, Moment)>,
}

impl Trace {
    /// Each takes about half a kilobyte as a Lua table.
    pub const MAX_ROWS: usize = 200_000;

    pub fn new(began: u64, only: Option<Vec<RangeInclusive<u16>>>, last: Option<usize>) -> Self {
        Self {
            began,
            only,
            last,
            steps: VecDeque::new(),
        }
    }

    pub fn into_rows(self, lua: &Lua, symbols: &Symbols) -> Result<Table> {
        let rows = Rows::new(lua, COLUMNS)?;
        for (action, moment) in self.steps {
            let r = moment.registers;
            let text = match action {
                Action::Instruction => disassembly::decode(moment.code, r.pc, symbols).text,
                _ => "(interrupt)".into(),
            };
            let (time, name) = (
                moment.t_states.saturating_sub(self.began),
                symbols.near(r.pc),
            );
            rows.add((
                time, r.pc, name, text, r.af, r.bc, r.de, r.hl, r.ix, r.iy, r.sp,
            ))?;
        }
        Ok(rows.finish())
    }
}

impl Observer for Trace {
    fn on_step(&mut self, step: &Step) -> Result<()> {
        let pc = step.before.registers.pc;
        let has_pc = |ranges: &Vec<RangeInclusive<u16>>| ranges.iter().any(|it| it.contains(&pc));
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
        self.steps.push_back((step.action, step.before));
        Ok(())
    }
}
