//! A run to a goal. Its caller pulls the events out of it, and answers them between instructions.

use crate::{
    Edit, Event, Kind, Monitor, Probes, Progress, Result, Trigger, call::Return, fail,
    step::may_interrupt,
};
use std::{iter, mem};
use zedex_core::{Host, Machine, Until, session::Session};

/// A minute.
pub const DEFAULT_TIMEOUT_FRAMES: u64 = 3000;

/// Where a run is to end.
pub struct Goal {
    /// The events.
    pub trigger: Trigger,
    /// Whether the caller sifts them. If the trigger awaits none, it gets a `When` after each frame.
    pub has_condition: bool,
    /// The frames after which the run fails.
    pub timeout: Option<u64>,
    /// The return that the trigger waits for.
    pub(crate) call: Option<Return>,
    /// No interrupt is taken, even after an `EI`.
    pub(crate) is_alone: bool,
}

impl Goal {
    /// It has the default timeout, unless the trigger is sure to go off.
    pub fn new(trigger: Trigger) -> Self {
        Self {
            timeout: (!trigger.has_length()).then_some(DEFAULT_TIMEOUT_FRAMES),
            trigger,
            has_condition: false,
            call: None,
            is_alone: false,
        }
    }
}

/// A run that is under way.
pub struct Run {
    goal: Goal,
    deadline: Option<u64>,
    probes: Probes,
    /// The callbacks for which the probes were set: how many there had been, and how many were left.
    set_for: Option<(u64, usize)>,
    polls_callbacks: bool,
}

/// What a run met in going a little further.
#[derive(Debug)]
pub struct Stride {
    /// How far it got.
    pub progress: Progress,
    /// The callbacks that have been set off, in the order in which they were added.
    pub callbacks: Vec<(u64, Event)>,
    /// The goal's events. The first that [counts](Run::counts) ends the run.
    pub events: Vec<Event>,
}

impl Run {
    /// A run that has not moved, and the events of its goal that hold already.
    pub fn begin(goal: Goal, monitor: &Monitor, machine: &Machine) -> (Self, Vec<Event>) {
        // The rest of a frame that has begun is not counted against the timeout.
        let first_whole_frame = monitor.frame() + u64::from(!machine.is_between_frames());
        let mut run = Self {
            deadline: goal.timeout.map(|it| first_whole_frame.saturating_add(it)),
            goal,
            probes: Probes::default(),
            set_for: None,
            polls_callbacks: false,
        };
        let events = run.events(monitor, machine, true);
        (run, events)
    }

    /// Goes on to the next event, or at most to the end of the frame.
    pub fn advance(
        &mut self,
        monitor: &mut Monitor,
        session: &mut Session,
        host: &mut dyn Host,
    ) -> Result<Stride> {
        if self.deadline.is_some_and(|it| monitor.frame() >= it) {
            return self.time_out(monitor, session.machine());
        }
        self.set_probes(monitor);
        let mut until = self.next_stop(monitor);
        if self.goal.is_alone && may_interrupt(session) {
            let mut registers = session.machine().registers();
            registers.interrupt_deferred = true;
            monitor.edit(session, Edit::Registers(registers))?;
            until = Until::Step;
        }
        let progress = monitor.advance(session, until, &mut self.probes, host)?;
        let (machine, reads_screen) = (session.machine(), progress == Progress::FrameEnd);
        Ok(Stride {
            progress,
            events: self.events(monitor, machine, reads_screen),
            callbacks: self.due_callbacks(monitor, machine, reads_screen),
        })
    }

    /// Counts one of the goal's events, and says whether it ends the run.
    pub fn counts(&mut self, event: &Event) -> bool {
        self.goal.trigger.counts(event)
    }

    fn triggers<'a>(
        &'a self,
        monitor: &'a Monitor,
        with_callbacks: bool,
    ) -> impl Iterator<Item = &'a Trigger> {
        let callbacks = &monitor.callbacks;
        let are_live = with_callbacks && !callbacks.is_one_running;
        let live = are_live.then(|| callbacks.triggers.values());
        iter::once(&self.goal.trigger).chain(live.into_iter().flatten())
    }

    fn set_probes(&mut self, monitor: &Monitor) {
        let callbacks = &monitor.callbacks;
        let wanted = Some((callbacks.added, callbacks.triggers.len()));
        if mem::replace(&mut self.set_for, wanted) != wanted {
            let mut probes = Probes::default();
            (self.triggers(monitor, true)).for_each(|trigger| trigger.set_probes(&mut probes));
            (monitor.observers.iter()).for_each(|observer| observer.set_probes(&mut probes));
            self.probes = probes;
            self.polls_callbacks = callbacks.triggers.values().any(Trigger::needs_polling);
        }
    }

    /// How far the machine can go before a length has to be looked at.
    fn next_stop(&self, monitor: &Monitor) -> Until {
        let triggers = || self.triggers(monitor, self.polls_callbacks);
        let due = |kind| triggers().filter_map(|it| it.due(kind)).min();
        match due(Kind::Steps) {
            Some(_) => Until::Step,
            None => due(Kind::TStates).map_or(Until::FrameEnd, Until::TStates),
        }
    }

    fn events(&mut self, monitor: &Monitor, machine: &Machine, reads_screen: bool) -> Vec<Event> {
        let (goal, mut events) = (&mut self.goal, Vec::new());
        if reads_screen && goal.has_condition && !goal.trigger.awaits_something() {
            events.push(Event::at(Kind::When, machine.registers().pc));
        }
        let fire = |event| events.push(event);
        (goal.trigger).poll((monitor, machine), &self.probes.events, reads_screen, fire);
        if (goal.call).is_some_and(|call| !call.is_made(&machine.registers())) {
            events.clear();
        }
        events
    }

    fn due_callbacks(
        &self,
        monitor: &mut Monitor,
        machine: &Machine,
        reads_screen: bool,
    ) -> Vec<(u64, Event)> {
        let (met, mut due) = (&self.probes.events, Vec::new());
        if (self.polls_callbacks || !met.is_empty()) && !monitor.callbacks.is_one_running {
            let mut triggers = mem::take(&mut monitor.callbacks.triggers);
            for (&id, trigger) in &mut triggers {
                let fire = |event| due.push((id, event));
                trigger.poll((monitor, machine), met, reads_screen, fire);
            }
            monitor.callbacks.triggers = triggers;
        }
        due
    }

    fn time_out<T>(&self, monitor: &Monitor, machine: &Machine) -> Result<T> {
        let (goal, registers) = (&self.goal, machine.registers());
        let awaited = match goal.call {
            Some(call) => format!("{} to return", monitor.describe(machine, call.routine)),
            None => goal.trigger.describe(monitor, machine),
        };
        let state = match registers.halted {
            true if goal.is_alone => ", at a HALT that needs { interrupts = true }",
            true if !registers.iff1 => ", at a HALT with interrupts off",
            _ => "",
        };
        let frames = goal.timeout.unwrap_or(0);
        let pc = monitor.describe(machine, registers.pc);
        fail(format!(
            "timeout after {frames} frames of waiting for {awaited}; PC is {pc}{state}"
        ))
    }
}
