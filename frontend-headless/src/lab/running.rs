//! Pulls the events out of a run, and calls the script's functions for them.

use super::{
    arguments::Argument,
    errors::fail,
    event::LuaEvent,
    interpreter, interrupt,
    target::{Handle, Target},
    trigger,
};
use mlua::{Function, Lua, MultiValue, Result};
use zedex_debug::{Event, Kind, Run};

/// Where a run is to end.
pub struct Goal {
    events: zedex_debug::Goal,
    /// Sifts the events or, if none is awaited, is asked after each frame.
    when: Option<Function>,
}

/// How a run ended.
pub struct Ending {
    pub event: LuaEvent,
    pub is_goal: bool,
    /// A callback asked for it, perhaps just as the goal was reached.
    pub is_stopped: bool,
}

impl Goal {
    /// What the options of `run` ask for.
    pub fn new(given: &Argument, target: &Target) -> Result<Self> {
        let options = given.options(&[trigger::OPTIONS, &["when", "timeout"]])?;
        let trigger = trigger::trigger(&options, target, 0)?;
        let when = options.get("when").optional(Argument::function)?;
        if !trigger.has_length() && !trigger.awaits_something() && when.is_none() {
            return fail("say how far to run, as in { frames = 50 } or { pc = 0x8000 }");
        }
        let mut events = zedex_debug::Goal::new(trigger);
        let timeout = options.get("timeout").optional(|it| it.count(1))?;
        (events.timeout, events.has_condition) = (timeout.or(events.timeout), when.is_some());
        Ok(Self { events, when })
    }

    pub fn after(kind: Kind, length: u64, target: &Target) -> Self {
        trigger::after(kind, length, target).into()
    }
}

impl From<zedex_debug::Goal> for Goal {
    fn from(events: zedex_debug::Goal) -> Self {
        Self { events, when: None }
    }
}

pub fn run(lua: &Lua, m: &Handle, goal: Goal) -> Result<Ending> {
    let target = m.get()?;
    let (mut run, mut events) = Run::begin(goal.events, &target.monitor, target.machine());
    drop(target);
    let mut stopped_by = None;
    loop {
        let met = first_met(lua, &mut run, goal.when.as_ref(), events)?;
        if let Some(event) = met.or(stopped_by) {
            // The beam may have passed the text before it was printed.
            m.get()?.has_fresh_frame &= event.kind != Kind::Text;
            return Ok(Ending {
                event: LuaEvent(event),
                is_goal: met.is_some(),
                is_stopped: stopped_by.is_some(),
            });
        }
        interrupt::check()?;
        let stride = m.get()?.advance(&mut run)?;
        (events, stopped_by) = (stride.events, call_back(lua, m, stride.callbacks)?);
    }
}

/// The first of `events` that ends the run.
fn first_met(
    lua: &Lua,
    run: &mut Run,
    when: Option<&Function>,
    events: Vec<Event>,
) -> Result<Option<Event>> {
    for event in events {
        let is_wanted = match when.filter(|_| !event.kind.is_length()) {
            Some(when) => is_true(&interpreter::call(lua, when, LuaEvent(event))?),
            None => true,
        };
        if is_wanted && run.counts(&event) {
            return Ok(Some(event));
        }
    }
    Ok(None)
}

/// Returns the event of the first callback that asks to stop.
fn call_back(lua: &Lua, m: &Handle, due: Vec<(u64, Event)>) -> Result<Option<Event>> {
    let mut stopped_by = None;
    for (id, event) in due {
        let mut target = m.get()?;
        // An earlier callback may have removed it.
        let trigger = target.monitor.callbacks.triggers.get_mut(&id);
        if !trigger.is_some_and(|trigger| trigger.counts(&event)) {
            continue;
        }
        target.monitor.callbacks.is_one_running = true;
        drop(target);
        let results = interpreter::call(lua, &m.functions(lua)?.raw_get(id)?, LuaEvent(event));
        m.get()?.monitor.callbacks.is_one_running = false;
        stopped_by = stopped_by.or(is_true(&results?).then_some(event));
    }
    Ok(stopped_by)
}

fn is_true(results: &MultiValue) -> bool {
    (results.front()).is_some_and(|first| first.as_boolean().unwrap_or(!first.is_nil()))
}
