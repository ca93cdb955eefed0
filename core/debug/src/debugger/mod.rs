//! What an editor asks of a machine: breakpoints, and steps in both directions.

mod breakpoints;
mod crash;
mod reverse;
mod stepping;

pub use breakpoints::{Breakpoint, HitCount};
pub use crash::Crash;

use crate::{
    Bank, Edit, Event, Frame, Kind, Location, Moment, Monitor, Probes, Progress, Result, Symbols,
    Transcript,
    step::step_or_wait,
    timeline::{Time, Timeline},
};
use breakpoints::{Breakpoints, Hit};
use crash::CrashWatch;
use reverse::Search;
use std::{mem, sync::Arc};
use stepping::Stepper;
use zedex_core::{Host, Machine, Until, printing::PRINT_OUT, session::Session};

/// Where a BASIC program begins. Below it the ROMs run routines of their own.
const FIRST_FREE_RAM: u16 = 0x5CCB;
/// A program that has run no machine code this long after loading is taken to have begun.
const MAX_FRAMES_TO_ENTRY: u32 = 250;

/// How far a step goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A line, where there is one.
    Line,
    /// An instruction.
    Instruction,
}

/// What a stopped machine is asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// Run until the program that is being loaded begins.
    ToEntry,
    /// Run.
    Continue,
    /// Step, into any call.
    In(Unit),
    /// Step, over any call.
    Over(Unit),
    /// Run until the routine returns.
    Out,
    /// Undo a step: over a line, or into an instruction.
    Back(Unit),
    /// Go back to the last breakpoint.
    Reverse,
}

/// Why a machine stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It is at the start of the program, or of all that is remembered.
    Entry,
    /// A step has been made.
    Step,
    /// It was asked to.
    Pause,
    /// At these breakpoints, for this event.
    Breakpoint(Vec<u64>, Event),
    /// The program has crashed, as this says.
    Crash(Crash, String),
}

/// Something for the user to read or to keep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// What the program printed through the ROM.
    Printed(String),
    /// A log point's message.
    Logged(String),
    /// Something that went wrong.
    Warning(String),
    /// TAP blocks that were saved just before a crash, and that the session no longer holds.
    Saved(Vec<u8>),
}

enum Mode {
    Stopped,
    Running {
        stops_at_entry: bool,
    },
    Stepping(Stepper),
    Searching(Box<Search>),
    /// With the reason, which has yet to be given.
    Stopping(Reason),
}

/// A program that has yet to be entered.
#[derive(Default)]
struct Loading {
    has_read_tape: bool,
    quiet_frames: u32,
}

/// A debugger for the session that is lent to each call.
pub struct Debugger {
    monitor: Monitor,
    mode: Mode,
    breakpoints: Breakpoints,
    /// None if they are out of date.
    probes: Option<Probes>,
    loading: Option<Loading>,
    crashes: CrashWatch,
    transcript: Transcript,
    output: Vec<Output>,
}

impl Debugger {
    /// It is stopped. If the program `is_loading`, it begins at the first instruction in RAM.
    pub fn new(symbols: Symbols, is_loading: bool) -> Self {
        Self {
            crashes: CrashWatch::new(&symbols),
            monitor: Monitor::with_timeline(Arc::new(symbols), Timeline::dense()),
            mode: Mode::Stopped,
            breakpoints: Breakpoints::default(),
            probes: None,
            loading: is_loading.then(Loading::default),
            transcript: Transcript::default(),
            output: Vec::new(),
        }
    }

    /// The monitor, for its symbols and its font.
    pub fn monitor(&mut self) -> &mut Monitor {
        &mut self.monitor
    }

    /// The program's.
    pub fn symbols(&self) -> &Symbols {
        &self.monitor.symbols
    }

    /// Adds a breakpoint, or with `None` removes the one that has this number.
    pub fn set_breakpoint(&mut self, id: u64, breakpoint: Option<Breakpoint>) {
        self.breakpoints.set(id, breakpoint);
        self.probes = None;
    }

    /// Chooses the crashes at which it stops. At first it stops at all.
    pub fn set_crashes(&mut self, crashes: &[Crash]) {
        self.crashes.wanted = crashes.into();
    }

    /// Whether it has been [resumed](Self::resume), and has not stopped since.
    pub fn is_moving(&self) -> bool {
        !matches!(self.mode, Mode::Stopped)
    }

    /// Whether it is looking through the past, and so [`advance`](Self::advance) runs no frames.
    pub fn is_searching(&self) -> bool {
        matches!(self.mode, Mode::Searching(_))
    }

    /// The routine that is running, and then each that it will return to.
    pub fn frames(&mut self, session: &Session) -> Vec<Frame> {
        self.monitor.backtrace(session)
    }

    /// Changes the machine in a way that can be stepped back over.
    pub fn edit(&mut self, session: &mut Session, edit: Edit) -> Result<()> {
        self.monitor.edit(session, edit)
    }

    /// Takes what there is for the user to read.
    pub fn take_output(&mut self) -> Vec<Output> {
        mem::take(&mut self.output)
    }

    /// The next [`advance`](Self::advance) stops it, if it is moving.
    pub fn pause(&mut self) {
        if self.is_moving() && !matches!(self.mode, Mode::Stopping(_)) {
            self.mode = Mode::Stopping(Reason::Pause);
        }
    }

    /// Sets it moving. It goes as [`advance`](Self::advance) is called.
    pub fn resume(&mut self, session: &mut Session, motion: Motion) {
        let Monitor {
            timeline, symbols, ..
        } = &mut self.monitor;
        match self.loading {
            None => self.crashes.find_code(session.machine()),
            Some(_) => self.crashes.begin(session.machine()),
        }
        self.breakpoints.begin();
        timeline.catch_up(session);
        let has_line = symbols
            .line_at(Location::of_pc(session.machine()))
            .is_some();
        self.mode = match motion {
            Motion::ToEntry if self.loading.is_none() => Mode::Stopping(Reason::Entry),
            Motion::ToEntry | Motion::Continue => Mode::Running {
                stops_at_entry: motion == Motion::ToEntry,
            },
            Motion::In(_) | Motion::Over(_) | Motion::Out => {
                let stack = timeline.call_stack(session, symbols);
                match (motion, stack.depth()) {
                    // There is nothing to return to.
                    (Motion::Out, 0) => Mode::Running {
                        stops_at_entry: false,
                    },
                    _ => Mode::Stepping(Stepper::new(motion, stack, session.machine(), symbols)),
                }
            }
            Motion::Back(Unit::Line) if has_line => {
                Mode::Searching(Search::for_line(session).into())
            }
            Motion::Back(_) => Mode::Stopping(self.step_back(session)),
            Motion::Reverse => {
                let probes = self.breakpoints.probes();
                Mode::Searching(Search::for_breakpoint(session, probes).into())
            }
        };
    }

    /// Goes on for no more than a frame. Returns the reason if it stops.
    pub fn advance(&mut self, session: &mut Session, host: &mut dyn Host) -> Option<Reason> {
        let mut mode = mem::replace(&mut self.mode, Mode::Stopped);
        let reason = match &mut mode {
            Mode::Stopped => None,
            Mode::Stopping(reason) => Some(reason.clone()),
            Mode::Running { stops_at_entry } => self.run(*stops_at_entry, session, host),
            Mode::Stepping(stepper) => self.step(stepper, session, host),
            Mode::Searching(search) => self.search(search, session),
        };
        match reason {
            Some(_) => _ = self.monitor.arrive(session.machine()),
            None => self.mode = mode,
        }
        reason
    }

    fn run(
        &mut self,
        stops_at_entry: bool,
        session: &mut Session,
        host: &mut dyn Host,
    ) -> Option<Reason> {
        loop {
            let (progress, events) = self.run_until(Until::FrameEnd, session, host);
            if progress == Progress::Loading {
                self.crashes.begin(session.machine());
                return None;
            }
            let is_entry = self.enters_program(session.machine(), progress);
            let reason = (self.answer(&events, session.machine()))
                .or((is_entry && stops_at_entry).then_some(Reason::Entry));
            if reason.is_some() || progress == Progress::FrameEnd {
                return self.earlier_crash(session, reason.as_ref()).or(reason);
            }
        }
    }

    fn step(
        &mut self,
        stepper: &mut Stepper,
        session: &mut Session,
        host: &mut dyn Host,
    ) -> Option<Reason> {
        loop {
            let (before, until) = (
                Moment::of(session.machine()),
                step_or_wait(session, Until::FrameEnd),
            );
            let (progress, events) = self.run_until(until, session, host);
            if progress == Progress::Loading {
                return None;
            }
            let machine = session.machine();
            self.enters_program(machine, progress);
            let (mut is_done, mut crash) = (false, None);
            if let Some(step) = before.step_to(machine, &[]) {
                is_done = stepper.ends_with(&step, self.symbols());
                crash = self
                    .crashes
                    .inspect(&step, &self.monitor.symbols)
                    .filter(|_| self.loading.is_none());
            }
            let reason = self
                .answer(&events, machine)
                .or(crash)
                .or_else(|| is_done.then(|| self.end_step(machine)));
            if reason.is_some() {
                let frame = self.monitor.frame();
                (self.monitor.timeline).insert(session, frame, Some(stepper.take_stack()));
            }
            if reason.is_some() || progress == Progress::FrameEnd {
                return reason;
            }
        }
    }

    /// A breakpoint where a step ends is counted and logged, but it is the step that is reported.
    fn end_step(&mut self, machine: &Machine) -> Reason {
        let arrival = self
            .monitor
            .arrive(machine)
            .then(|| Event::at(Kind::Pc, machine.registers().pc));
        match self.answer(arrival.as_slice(), machine) {
            Some(crash @ Reason::Crash(..)) => crash,
            _ => Reason::Step,
        }
    }

    fn run_until(
        &mut self,
        until: Until,
        session: &mut Session,
        host: &mut dyn Host,
    ) -> (Progress, Vec<Event>) {
        let probes = self.probes.get_or_insert_with(|| {
            let mut probes = self.breakpoints.probes();
            let entries = self.loading.as_ref().map(|_| FIRST_FREE_RAM..=u16::MAX);
            for addresses in [0..=0, PRINT_OUT..=PRINT_OUT].into_iter().chain(entries) {
                probes.watch(Kind::Pc, addresses);
            }
            probes
        });
        let outcome = self.monitor.advance(session, until, probes, host);
        let progress = outcome.unwrap_or_else(|fault| {
            self.output.push(Output::Warning(fault.to_string()));
            Progress::FrameEnd
        });
        (progress, mem::take(&mut probes.events))
    }

    /// Notices the end of the loading. All that came before it is forgotten.
    fn enters_program(&mut self, machine: &Machine, progress: Progress) -> bool {
        let Some(loading) = &mut self.loading else {
            return false;
        };
        let reads_tape = machine.activity().read_tape();
        loading.has_read_tape |= reads_tape;
        loading.quiet_frames = match reads_tape {
            true => 0,
            false => loading.quiet_frames + u32::from(progress == Progress::FrameEnd),
        };
        // A 128K's menu runs a little code in RAM.
        let is_menu = !loading.has_read_tape && !Bank::BasicRom.is_at(machine, 0);
        let is_entry = machine.registers().pc >= FIRST_FREE_RAM && !is_menu
            || loading.quiet_frames > MAX_FRAMES_TO_ENTRY;
        if is_entry {
            (self.loading, self.probes) = (None, None);
            self.monitor.timeline.forget();
            self.crashes.find_code(machine);
        }
        is_entry
    }

    /// Does what the events ask. Returns the reason to stop, if there is one.
    fn answer(&mut self, events: &[Event], machine: &Machine) -> Option<Reason> {
        let mut reason = None;
        for event in events {
            if *event == Event::at(Kind::Pc, PRINT_OUT) && self.loading.is_none() {
                self.print(machine);
            }
            let Hit { stopping, output } =
                self.breakpoints.hit(event, machine, &self.monitor.symbols);
            self.output.extend(output);
            let stop = (!stopping.is_empty()).then_some(Reason::Breakpoint(stopping, *event));
            let is_reset = *event == Event::at(Kind::Pc, 0) && self.loading.is_none();
            let reset = is_reset.then(|| self.crashes.reset(machine)).flatten();
            reason = reason.or(stop).or(reset);
        }
        reason
    }

    fn print(&mut self, machine: &Machine) {
        self.transcript.note(machine);
        match (self.transcript.take(), self.output.last_mut()) {
            (text, Some(Output::Printed(earlier))) => *earlier += &text,
            (text, _) => (self.output).extend((!text.is_empty()).then_some(Output::Printed(text))),
        }
    }

    /// Goes back to any crash in what has just been run at full speed.
    fn earlier_crash(&mut self, session: &mut Session, reason: Option<&Reason>) -> Option<Reason> {
        if self.loading.is_some() {
            return None;
        }
        let has_reset = matches!(reason, Some(Reason::Crash(..)));
        let (time, crash) = self
            .crashes
            .examine(&mut self.monitor, session, has_reset)?;
        if time != Time::of(session.machine()) {
            let saved = session.take_saved();
            (self.output).extend((!saved.is_empty()).then_some(Output::Saved(saved)));
            self.monitor.go_back(session, time);
        }
        Some(crash)
    }

    fn step_back(&mut self, session: &mut Session) -> Reason {
        let earlier = self.monitor.timeline.earlier_step(session, 1, false);
        self.go_back(session, earlier.map(|time| (time, Reason::Step)))
    }

    fn search(&mut self, search: &mut Search, session: &mut Session) -> Option<Reason> {
        let found = search.advance(&mut self.monitor, &self.breakpoints)?;
        let reason = self.go_back(session, found);
        // An access is known once it has been made, and the stop belongs before it.
        if matches!(&reason, Reason::Breakpoint(_, event) if event.kind != Kind::Pc) {
            self.step_back(session);
        }
        Some(reason)
    }

    /// With nowhere to go it goes as far as it can.
    fn go_back(&mut self, session: &mut Session, found: Option<(Time, Reason)>) -> Reason {
        let (time, reason) = found.unwrap_or((self.monitor.timeline.start(), Reason::Entry));
        self.monitor.go_back(session, time);
        reason
    }
}
