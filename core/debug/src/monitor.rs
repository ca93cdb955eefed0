//! All that is known of one machine, and the one way in which it is made to run.

use crate::{
    Action, Edit, Event, Frame, Kind, Location, Moment, Probes, Result, Symbols, Trigger, fail,
    observers::Observer,
    step::{may_interrupt, step_or_wait},
    timeline::{Time, Timeline},
};
use std::{collections::BTreeMap, sync::Arc};
use zedex_core::{
    Host, Machine, Until,
    screen_text::{Font, ScreenText},
    session::Session,
};

/// A machine's symbols, its past, and what is watching it. Lend it the same session each time, and
/// change that only through [`edit`](Self::edit), or else [say so](Self::note_change).
pub struct Monitor {
    /// Names, source lines and types.
    pub symbols: Arc<Symbols>,
    /// The program's own letters.
    pub font: Option<Font>,
    /// What is to be reported in every run.
    pub callbacks: Callbacks,
    /// Each sees every step.
    pub observers: Vec<Box<dyn Observer>>,
    pub(crate) timeline: Timeline,
    /// Counted only while something waits for them.
    steps: u64,
    /// The PC and time of the last arrival at an address, which is not to be reported twice.
    arrival: Option<(u16, u64)>,
}

/// Triggers that outlast a run, by their numbers.
#[derive(Default)]
pub struct Callbacks {
    /// Those that are left.
    pub triggers: BTreeMap<u64, Trigger>,
    /// How many there have ever been.
    pub added: u64,
    /// While one is being answered, all of them rest.
    pub is_one_running: bool,
}

/// How far a machine got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It did a slice of a fast load, with nothing watching.
    Loading,
    /// It stopped within a frame.
    Midway,
    /// A frame ended.
    FrameEnd,
}

impl Monitor {
    /// One of many, as a script makes them: it keeps few checkpoints, so a first step back is slow.
    pub fn new(symbols: Symbols) -> Self {
        Self::with_timeline(Arc::new(symbols), Timeline::sparse())
    }

    pub(crate) fn with_timeline(symbols: Arc<Symbols>, timeline: Timeline) -> Self {
        Self {
            symbols,
            font: None,
            callbacks: Callbacks::default(),
            observers: Vec::new(),
            timeline,
            steps: 0,
            arrival: None,
        }
    }

    /// The monitor for a clone of the session. It has the same past, and nothing is watching it.
    pub fn twin(&self) -> Self {
        Self {
            font: self.font,
            steps: self.steps,
            arrival: self.arrival,
            ..Self::with_timeline(Arc::clone(&self.symbols), self.timeline.clone())
        }
    }

    /// The frames that have ended.
    pub fn frame(&self) -> u64 {
        self.timeline.frame()
    }

    /// The time so far, in one of the kinds of length.
    pub(crate) fn clock(&self, kind: Kind, machine: &Machine) -> u64 {
        match kind {
            Kind::Frames => self.frame(),
            Kind::Steps => self.steps,
            _ => machine.t_states(),
        }
    }

    /// What is on the screen.
    pub fn text(&self, machine: &Machine) -> ScreenText {
        ScreenText::read(machine, self.font)
    }

    /// Changes the machine in a way that can be stepped back over.
    pub fn edit(&mut self, session: &mut Session, edit: Edit) -> Result<()> {
        if let Edit::Bytes(location, bytes) = &edit {
            location.check_room(bytes.len())?;
        }
        self.timeline.edit(session, edit);
        Ok(())
    }

    /// Call for any other change to the session. It costs a checkpoint.
    pub fn note_change(&mut self) {
        self.timeline.note_change();
    }

    /// The routine that is running, and then each that it will return to.
    pub fn backtrace(&mut self, session: &Session) -> Vec<Frame> {
        let stack = self.timeline.call_stack(session, &self.symbols);
        stack.frames(session.machine())
    }

    /// Undoes `count` steps, and all that was changed between them.
    pub fn step_back(&mut self, session: &mut Session, count: usize) -> Result<()> {
        match self.timeline.earlier_step(session, count, true) {
            Some(time) => self.go_back(session, time),
            None => return fail("that is further back than this machine remembers"),
        }
        Ok(())
    }

    pub(crate) fn go_back(&mut self, session: &mut Session, time: Time) {
        self.timeline.go_back(session, time);
        self.arrive(session.machine());
    }

    /// Counts this moment as an arrival at PC. Returns whether it had not been counted already.
    pub(crate) fn arrive(&mut self, machine: &Machine) -> bool {
        let arrival = here_and_now(machine);
        self.arrival.replace(arrival) != Some(arrival)
    }

    pub(crate) fn has_arrived(&self, machine: &Machine) -> bool {
        self.arrival == Some(here_and_now(machine))
    }

    pub(crate) fn forget_arrival(&mut self) {
        self.arrival = None;
    }

    /// Runs as far as `until`, an event or the end of the frame.
    pub(crate) fn advance(
        &mut self,
        session: &mut Session,
        until: Until,
        probes: &mut Probes,
        host: &mut dyn Host,
    ) -> Result<Progress> {
        if session.advance_load().is_some() {
            probes.events.clear();
            self.note_change();
            return Ok(Progress::Loading);
        }
        let until = self.timeline.begin_run(session, until);
        let began = session.machine().t_states();
        let outcome = if probes.wants_interrupts || probes.wants_sp || !self.observers.is_empty() {
            self.run_in_steps(session, until, probes, host)
        } else {
            probes.run(session, until, host).map_err(Into::into)
        };
        let machine = session.machine();
        self.timeline.end_run(machine, outcome == Ok(true));
        self.steps += u64::from(until == Until::Step && machine.t_states() != began);
        if probes.events.last().is_some_and(|it| it.kind == Kind::Pc) && !self.arrive(machine) {
            probes.events.pop();
        }
        Ok(match outcome? {
            true => Progress::FrameEnd,
            false => Progress::Midway,
        })
    }

    fn run_in_steps(
        &mut self,
        session: &mut Session,
        until: Until,
        probes: &mut Probes,
        host: &mut dyn Host,
    ) -> Result<bool> {
        let wants_every_step = probes.wants_sp || !self.observers.is_empty();
        while wants_every_step || may_interrupt(session) {
            let before = Moment::of(session.machine());
            let has_frame_ended = probes.run(session, step_or_wait(session, until), host)?;
            let machine = session.machine();
            if let Some(step) = before.step_to(machine, &probes.events) {
                (self.observers.iter_mut()).try_for_each(|it| it.on_step(&step))?;
                let (action, after) = (step.action, step.after);
                if probes.wants_interrupts && action == Action::Interrupt {
                    probes.events.push(Event::at(Kind::Interrupt, after.pc));
                }
                if probes.wants_sp && after.sp != before.registers.sp {
                    (probes.events).push(Event::at(Kind::SpOutside, before.registers.pc));
                }
            }
            let is_there = match until {
                Until::TStates(t_states) => machine.t_states() >= t_states,
                _ => until == Until::Step,
            };
            if is_there || has_frame_ended || !probes.events.is_empty() {
                return Ok(has_frame_ended);
            }
        }
        Ok(probes.run(session, until, host)?)
    }

    /// An address for a message: `0x8003 (name+3)`.
    pub fn describe(&self, machine: &Machine, address: u16) -> String {
        self.symbols.describe(Location::seen(machine, address))
    }
}

fn here_and_now(machine: &Machine) -> (u16, u64) {
    (machine.registers().pc, machine.t_states())
}
