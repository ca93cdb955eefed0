//! The lab's one run loop.

use super::{
    arguments::Given,
    errors::fail,
    event::{Event, Kind},
    interpreter, interrupt,
    subject::{Handle, Subject},
    trigger::{self, Trigger},
    tripwires::Tripwires,
};
use mlua::{Function, Lua, MultiValue, Result};
use std::iter;
use zedex_core::{Registers, Until};

/// A minute.
pub const DEFAULT_TIMEOUT_FRAMES: u64 = 3000;

/// Where a run is to end.
#[derive(Default)]
pub struct Goal {
    pub trigger: Trigger,
    /// Sifts the trigger's events or, if that awaits none, is asked after each frame.
    pub when: Option<Function>,
    pub timeout: Option<u64>,
    /// The call whose return the trigger waits for.
    pub call: Option<Call>,
    /// No interrupt is taken, even after an `EI`.
    pub is_alone: bool,
}

/// A routine that has been entered, and where its return address lies.
#[derive(Clone, Copy)]
pub struct Call {
    pub routine: u16,
    pub sp: u16,
}

impl Call {
    /// Other code may pass the return address. A return has taken it off the stack, and has come by
    /// `RET`, which leaves it in MEMPTR, or by a jump through a register.
    fn has_returned(self, now: &Registers) -> bool {
        let is_popped = now.sp.wrapping_sub(self.sp) as i16 >= 2;
        is_popped && [now.memptr, now.hl, now.ix, now.iy].contains(&now.pc)
    }
}

/// How a run ended.
pub struct Ending {
    pub event: Event,
    pub is_goal: bool,
    /// A callback asked for it, perhaps just as the goal was reached.
    pub is_stopped: bool,
}

impl Goal {
    /// What the options of `run` ask for.
    pub fn new(given: &Given, subject: &Subject) -> Result<Self> {
        let options = given.options(&[trigger::OPTIONS, &["when", "timeout"]])?;
        let trigger = Trigger::new(&options, subject, 0)?;
        let when = options.get("when").optional(Given::function)?;
        if !trigger.has_length() && !trigger.awaits_something() && when.is_none() {
            return fail("say how far to run, as in { frames = 50 } or { pc = 0x8000 }");
        }
        let timeout = options.get("timeout").optional(|it| it.count(1))?;
        Ok(Self {
            timeout: timeout.or((!trigger.has_length()).then_some(DEFAULT_TIMEOUT_FRAMES)),
            trigger,
            when,
            ..Self::default()
        })
    }

    pub fn after(kind: Kind, length: u64, subject: &Subject) -> Self {
        Self {
            trigger: Trigger::after(kind, length, subject),
            ..Self::default()
        }
    }

    fn triggers<'a>(
        &'a self,
        subject: &'a Subject,
        with_callbacks: bool,
    ) -> impl Iterator<Item = &'a Trigger> {
        let callbacks = &subject.callbacks;
        let are_live = with_callbacks && !callbacks.is_one_running;
        let live = are_live.then(|| callbacks.triggers.values());
        iter::once(&self.trigger).chain(live.into_iter().flatten())
    }

    /// How far the machine can go before a length has to be looked at.
    fn stride(&self, subject: &Subject, polls_callbacks: bool) -> Until {
        let triggers = || self.triggers(subject, polls_callbacks);
        let due = |kind| triggers().filter_map(|it| it.due(kind)).min();
        match due(Kind::Steps) {
            Some(_) => Until::Step,
            None => due(Kind::TStates).map_or(Until::FrameEnd, Until::TStates),
        }
    }

    fn events(&mut self, subject: &Subject, tripped: &[Event], reads_screen: bool) -> Vec<Event> {
        let mut events = Vec::new();
        if reads_screen && self.when.is_some() && !self.trigger.awaits_something() {
            events.push(Event::at(Kind::When, subject.pc()));
        }
        (self.trigger).poll(subject, tripped, reads_screen, |event| events.push(event));
        if (self.call).is_some_and(|call| !call.has_returned(&subject.machine().registers())) {
            events.clear();
        }
        events
    }

    /// The first of `events` that ends the run.
    fn first_met(&mut self, lua: &Lua, events: Vec<Event>) -> Result<Option<Event>> {
        for event in events {
            let is_wanted = match self.when.as_ref().filter(|_| !event.kind.is_length()) {
                Some(when) => is_true(&interpreter::call(lua, when, event)?),
                None => true,
            };
            if is_wanted && self.trigger.counts(&event) {
                return Ok(Some(event));
            }
        }
        Ok(None)
    }

    fn time_out<T>(&self, subject: &Subject) -> Result<T> {
        let (symbols, registers) = (&subject.symbols, subject.machine().registers());
        let awaited = match self.call {
            Some(call) => format!("{} to return", symbols.describe(call.routine)),
            None => self.trigger.describe(symbols),
        };
        let state = match registers.halted {
            true if self.is_alone => ", at a HALT that needs { interrupts = true }",
            true if !registers.iff1 => ", at a HALT with interrupts off",
            _ => "",
        };
        let (frames, pc) = (self.timeout.unwrap_or(0), symbols.describe(registers.pc));
        fail(format!(
            "timeout after {frames} frames of waiting for {awaited}; PC is {pc}{state}"
        ))
    }
}

pub fn run(lua: &Lua, m: &Handle, mut goal: Goal) -> Result<Ending> {
    let subject = m.get()?;
    // The rest of a frame that has begun is not counted against the timeout.
    let first_whole_frame =
        subject.clock(Kind::Frames) + u64::from(!subject.machine().is_between_frames());
    let deadline = goal.timeout.map(|it| first_whole_frame.saturating_add(it));
    let mut events = goal.events(&subject, &[], true);
    drop(subject);

    let (mut tripwires, mut laid_for) = (Tripwires::default(), None);
    let (mut stopped_by, mut polls_callbacks) = (None, false);
    loop {
        let met = goal.first_met(lua, events)?;
        let mut subject = m.get()?;
        if let Some(event) = met.or(stopped_by) {
            // The beam may have passed the text before it was printed.
            subject.has_fresh_frame &= event.kind != Kind::Text;
            let (is_goal, is_stopped) = (met.is_some(), stopped_by.is_some());
            return Ok(Ending {
                event,
                is_goal,
                is_stopped,
            });
        }
        if deadline.is_some_and(|deadline| subject.clock(Kind::Frames) >= deadline) {
            return goal.time_out(&subject);
        }
        interrupt::check()?;

        let callbacks = Some((subject.callbacks.added, subject.callbacks.triggers.len()));
        if laid_for != callbacks {
            (tripwires, laid_for) = (Tripwires::default(), callbacks);
            (goal.triggers(&subject, true)).for_each(|trigger| trigger.lay(&mut tripwires));
            (subject.observers.iter()).for_each(|observer| observer.lay(&mut tripwires));
            polls_callbacks = (subject.callbacks.triggers.values()).any(Trigger::needs_polling);
        }
        let mut until = goal.stride(&subject, polls_callbacks);
        if goal.is_alone && subject.may_interrupt() {
            let mut registers = subject.machine().registers();
            registers.interrupt_deferred = true;
            subject.machine_mut().set_registers(registers);
            until = Until::Step;
        }
        let is_frame_over = subject.advance(until, &mut tripwires)?;
        events = goal.events(&subject, &tripwires.tripped, is_frame_over);
        if polls_callbacks || !tripwires.tripped.is_empty() {
            let due = due_callbacks(&mut subject, &tripwires.tripped, is_frame_over);
            drop(subject);
            stopped_by = call_back(lua, m, due)?;
        }
    }
}

/// The callbacks that have been set off, in the order in which they were added.
fn due_callbacks(
    subject: &mut Subject,
    tripped: &[Event],
    is_frame_over: bool,
) -> Vec<(u64, Event)> {
    let mut due = Vec::new();
    if !subject.callbacks.is_one_running {
        let mut triggers = std::mem::take(&mut subject.callbacks.triggers);
        for (&id, trigger) in &mut triggers {
            trigger.poll(subject, tripped, is_frame_over, |it| due.push((id, it)));
        }
        subject.callbacks.triggers = triggers;
    }
    due
}

/// Returns the event of the first callback that asks to stop.
fn call_back(lua: &Lua, m: &Handle, due: Vec<(u64, Event)>) -> Result<Option<Event>> {
    let mut stopped_by = None;
    for (id, event) in due {
        let mut subject = m.get()?;
        // An earlier callback may have removed it.
        let trigger = subject.callbacks.triggers.get_mut(&id);
        if !trigger.is_some_and(|trigger| trigger.counts(&event)) {
            continue;
        }
        subject.callbacks.is_one_running = true;
        drop(subject);
        let results = interpreter::call(lua, &m.functions(lua)?.raw_get(id)?, event);
        m.get()?.callbacks.is_one_running = false;
        stopped_by = stopped_by.or(is_true(&results?).then_some(event));
    }
    Ok(stopped_by)
}

fn is_true(results: &MultiValue) -> bool {
    (results.front()).is_some_and(|first| first.as_boolean().unwrap_or(!first.is_nil()))
}
