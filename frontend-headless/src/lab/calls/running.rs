//! Running, stepping either way, calling a routine, and callbacks.

use crate::lab::{
    arguments::{Argument, Arguments},
    errors::{fail, problem},
    event::LuaEvent,
    location, registers,
    rows::Rows,
    running::{self, Goal},
    target::Handle,
    trigger,
};
use mlua::{Lua, Result, Table};
use zedex_debug::{Call, DEFAULT_TIMEOUT_FRAMES, Kind};

const MAX_STEPS_BACK: usize = 1_000_000;

pub fn run(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<LuaEvent> {
    let goal = Goal::new(&arguments.next("goal"), &*m.get()?)?;
    Ok(running::run(lua, m, goal)?.event)
}

pub fn step(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<LuaEvent> {
    let count = arguments.next("count").count_or(1, 0)?;
    let goal = Goal::after(Kind::Steps, count, &*m.get()?);
    Ok(running::run(lua, m, goal)?.event)
}

pub fn step_back(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<()> {
    let count = arguments.next("count").integer_or(1, 0..=MAX_STEPS_BACK)?;
    let mut target = m.get()?;
    target.has_fresh_frame = false;
    let (monitor, session) = target.monitor_and_session();
    monitor.step_back(session, count).map_err(problem)
}

pub fn backtrace(lua: &Lua, m: &Handle, _: Arguments) -> Result<Table> {
    let (symbols, mut target) = (m.symbols()?, m.get()?);
    let (monitor, session) = target.monitor_and_session();
    let columns = [
        "address:0x%04X",
        "name",
        "routine",
        "file",
        "line",
        "interrupt",
    ];
    let rows = Rows::new(lua, &columns)?;
    for frame in monitor.backtrace(session) {
        let (location, routine) = (frame.location, frame.name(&symbols));
        let line = frame.line(&symbols);
        let (file, line) = line
            .map(|it| (&*symbols.files()[it.file].name, it.number))
            .unzip();
        let interrupt = frame.is_interrupt.then_some(true);
        rows.add((
            location.address,
            symbols.name(location),
            routine,
            file,
            line,
            interrupt,
        ))?;
    }
    Ok(rows.finish())
}

pub fn call(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<Option<u64>> {
    let mut target = m.get()?;
    let routine = location::located(&arguments.next("address"), target.symbols())?;
    let known = [&registers::NAMES, &["stack", "interrupts", "timeout"][..]];
    let options = (arguments.next("registers")).table_of("register or option", &known)?;
    let stack = options
        .get("stack")
        .optional(Argument::bytes)?
        .unwrap_or_default();
    let timeout = options.get("timeout").count_or(DEFAULT_TIMEOUT_FRAMES, 1)?;
    let mut entry = registers::changed(target.machine().registers(), &options, target.symbols())?;
    entry.iff1 = options.get("interrupts").flag()?;
    entry.iff2 = entry.iff1;
    let (monitor, session) = target.monitor_and_session();
    let (call, mut goal) =
        Call::begin(monitor, session, routine, entry, &stack).map_err(problem)?;
    goal.timeout = Some(timeout);
    drop(target);

    let ending = running::run(lua, m, goal.into());
    let mut target = m.get()?;
    let (monitor, session) = target.monitor_and_session();
    let t_states = call.end(monitor, session, ending.as_ref().is_ok_and(|it| it.is_goal));
    ending.and(t_states.map_err(problem))
}

pub fn on(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<u64> {
    let options = arguments.next("events").options(&[trigger::OPTIONS])?;
    let function = arguments.next("callback").function()?;
    let mut target = m.get()?;
    let trigger = trigger::trigger(&options, &target, 1)?;
    if !trigger.has_length() && !trigger.awaits_something() {
        return fail("say what to watch, as in { write = 0x8000 } or { frames = 1 }");
    }
    let callbacks = &mut target.monitor.callbacks;
    callbacks.added += 1;
    callbacks.triggers.insert(callbacks.added, trigger);
    m.functions(lua)?.raw_set(callbacks.added, function)?;
    Ok(callbacks.added)
}

pub fn off(lua: &Lua, m: &Handle, arguments: Arguments) -> Result<()> {
    let (ids, functions) = (arguments.rest("id"), m.functions(lua)?);
    let callbacks = &mut m.get()?.monitor.callbacks;
    if ids.is_empty() {
        callbacks.triggers.clear();
        return functions.clear();
    }
    ids.iter().try_for_each(|given| match given.count(1) {
        Ok(id) if id <= callbacks.added => {
            callbacks.triggers.remove(&id);
            functions.raw_set(id, mlua::Nil)
        }
        _ => given.refuse("a number that this machine's `on` has returned"),
    })
}
