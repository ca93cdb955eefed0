//! Breakpoints on code and data, with their conditions, hit counts and messages.

use super::Output;
use crate::{
    Error, Event, Kind, Probes, Result, Span, Symbols, error,
    expression::{Expression, Scope, Template},
};
use std::{collections::BTreeMap, str::FromStr};
use zedex_core::{Machine, text::number};

/// Where to stop, and when.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Breakpoint {
    /// The events that hit it.
    pub places: Vec<(Kind, Span)>,
    /// A hit counts only if this is true.
    pub condition: Option<Expression>,
    /// Which of the hits that count it acts on.
    pub hit_count: Option<HitCount>,
    /// What it says, instead of stopping.
    pub message: Option<Template>,
}

/// Such as `5` for the fifth hit, `>= 5`, or `% 5` for every fifth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HitCount(&'static str, u64);

impl FromStr for HitCount {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let operators = ["==", ">=", "<=", "=", ">", "<", "%", ""];
        let split = |operator| {
            Some((
                operator,
                number(text.trim().strip_prefix(operator)?.trim())?,
            ))
        };
        (operators.into_iter().find_map(split))
            .and_then(|(operator, count)| Some(Self(operator, count.try_into().ok()?)))
            .filter(|it| *it != Self("%", 0))
            .ok_or_else(|| error("give a hit count such as 5, >= 5 or % 5"))
    }
}

impl HitCount {
    fn allows(self, hits: u64) -> bool {
        match self {
            Self(">=", count) => hits >= count,
            Self("<=", count) => hits <= count,
            Self(">", count) => hits > count,
            Self("<", count) => hits < count,
            Self("%", count) => hits.is_multiple_of(count),
            Self(_, count) => hits == count,
        }
    }
}

impl Breakpoint {
    /// Whether `event` is a hit that counts.
    fn is_hit(&self, event: &Event, machine: &Machine, symbols: &Symbols) -> Result<bool> {
        let is_here = |(kind, span): &(Kind, Span)| {
            *kind == event.kind && span.is_reached(machine, event.address())
        };
        match (self.places.iter().any(is_here), &self.condition) {
            (true, Some(condition)) => {
                let scope = Scope::innermost(machine, symbols);
                scope.evaluate(condition)?.is_true(&scope)
            }
            (is_here, _) => Ok(is_here),
        }
    }
}

/// What comes of an event.
#[derive(Default)]
pub(super) struct Hit {
    pub stopping: Vec<u64>,
    pub output: Vec<Output>,
}

#[derive(Default)]
pub(super) struct Breakpoints {
    /// By their numbers, each with its hits so far.
    all: BTreeMap<u64, (Breakpoint, u64)>,
    /// The time of the last access that was answered, and the breakpoints that it hit.
    last_access: (u64, Vec<u64>),
}

impl Breakpoints {
    pub fn set(&mut self, id: u64, breakpoint: Option<Breakpoint>) {
        self.all.remove(&id);
        self.all.extend(breakpoint.map(|it| (id, (it, 0))));
    }

    pub fn probes(&self) -> Probes {
        let mut probes = Probes::default();
        for (kind, span) in self.all.values().flat_map(|it| &it.0.places) {
            probes.watch(*kind, span.addresses.clone());
        }
        probes
    }

    /// Counts the hits of `event`. A condition that cannot be evaluated stops the run, and says why.
    pub fn hit(&mut self, event: &Event, machine: &Machine, symbols: &Symbols) -> Hit {
        let (mut hit, (time, already)) = (Hit::default(), &mut self.last_access);
        if std::mem::replace(time, machine.t_states()) != machine.t_states()
            || event.kind == Kind::Pc
        {
            already.clear();
        }
        for (&id, (breakpoint, hits)) in &mut self.all {
            match breakpoint.is_hit(event, machine, symbols) {
                // The two bytes of a word are one hit.
                _ if already.contains(&id) => continue,
                Ok(false) => continue,
                Ok(true) => *hits += 1,
                Err(why) => {
                    hit.output.push(Output::Warning(format!(
                        "the breakpoint's condition failed: {why}"
                    )));
                    hit.stopping.push(id);
                    continue;
                }
            }
            already.push(id);
            match &breakpoint.message {
                _ if breakpoint.hit_count.is_some_and(|it| !it.allows(*hits)) => {}
                Some(message) => {
                    let message = message.fill(&Scope::innermost(machine, symbols));
                    hit.output.push(Output::Logged(message));
                }
                None => hit.stopping.push(id),
            }
        }
        hit
    }

    /// Forgets the last access, which may be made again after going back.
    pub fn begin(&mut self) {
        self.last_access.1.clear();
    }

    /// Those that stop at `event` going backwards, when hits are not counted and nothing is logged.
    pub fn stopping_in_reverse(
        &self,
        event: &Event,
        machine: &Machine,
        symbols: &Symbols,
    ) -> Vec<u64> {
        let stops = |it: &Breakpoint| {
            it.message.is_none() && it.is_hit(event, machine, symbols) != Ok(false)
        };
        Vec::from_iter(
            self.all
                .iter()
                .filter(|(_, it)| stops(&it.0))
                .map(|it| *it.0),
        )
    }
}
