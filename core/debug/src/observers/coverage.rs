//! Which lines of source were run, and how often.

use super::{Counts, Observer};
use crate::{Action, Location, Result, Step, Symbols, symbols::SourceLine};
use std::{collections::HashMap, fmt::Write};

/// Counts the runs of each instruction.
#[derive(Default)]
pub struct Coverage(Counts);

/// A line that has code.
#[derive(Clone, Copy, Debug)]
pub struct CoveredLine {
    /// Which.
    pub line: SourceLine,
    /// How often its busiest part was begun.
    pub runs: u64,
}

impl Coverage {
    /// The runs of each instruction, and of each address in whatever bank.
    fn runs(&self) -> HashMap<Location, u64> {
        let mut runs = HashMap::new();
        for (location, count) in self.0.iter() {
            *runs.entry(location.address.into()).or_default() += count;
            runs.entry(location).or_insert(count);
        }
        runs
    }

    /// Every line that has code, in the order of their files and numbers.
    pub fn lines(&self, symbols: &Symbols) -> Vec<CoveredLine> {
        let runs = self.runs();
        let lines = symbols.lines().map(|(line, starts)| {
            let counts = starts.iter().filter_map(|start| runs.get(start));
            let runs = counts.max().copied().unwrap_or(0);
            CoveredLine { line, runs }
        });
        lines.collect()
    }

    /// A tracefile for lcov. `paths` has one for each of the symbols' files.
    pub fn to_lcov(&self, symbols: &Symbols, paths: &[String]) -> String {
        let (runs, mut text) = (self.runs(), String::new());
        let mut record = |line: String| writeln!(text, "{line}").expect("a string takes anything");
        let all = self.lines(symbols);
        for lines in all.chunk_by(|a, b| a.line.file == b.line.file) {
            let file = lines[0].line.file;
            record(format!("TN:\nSF:{}", paths[file].replace('\n', "?")));
            let functions = Vec::from_iter(symbols.functions().filter_map(|function| {
                let line = symbols
                    .line_at(function.start)
                    .filter(|it| it.file == file)?;
                let calls = runs.get(&function.start).copied().unwrap_or(0);
                Some((&function.name, line.number, calls))
            }));
            for (name, number, calls) in &functions {
                record(format!("FN:{number},{name}\nFNDA:{calls},{name}"));
            }
            let called = functions.iter().filter(|it| it.2 > 0).count();
            record(format!("FNF:{}\nFNH:{called}", functions.len()));
            for CoveredLine { line, runs } in lines {
                record(format!("DA:{},{runs}", line.number));
            }
            let run = lines.iter().filter(|it| it.runs > 0).count();
            record(format!("LF:{}\nLH:{run}\nend_of_record", lines.len()));
        }
        text
    }
}

impl Observer for Coverage {
    fn on_step(&mut self, step: &Step) -> Result<()> {
        if step.action == Action::Instruction {
            self.0.add(step.before.location, 1);
        }
        Ok(())
    }
}
