//! Running, stepping, calling a routine, and callbacks.

use crate::lab::{
    arguments::{Arguments, Given},
    errors::fail,
    event::{Event, Kind},
    location::{self, Location},
    registers,
    running::{self, Call, DEFAULT_TIMEOUT_FRAMES, Goal},
    subject::{Handle, Subject},
    trigger::{self, Trigger},
};
use mlua::{Lua, Result};
use zedex_core::{Loading, Registers};

/// Where a called routine returns to. It is in the 48K ROM's font, where little else ever runs.
const RETURN_ADDRESS: u16 = 0x3D01;

pub fn run(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<Event> {
    let goal = Goal::new(&arguments.next("goal"), &*m.get()?)?;
    Ok(running::run(lua, m, goal)?.event)
}

pub fn step(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<Event> {
    let count = arguments.next("count").count_or(1, 0)?;
    let goal = Goal::after(Kind::Steps, count, &*m.get()?);
    Ok(running::run(lua, m, goal)?.event)
}

pub fn call(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<Option<u64>> {
    let mut subject = m.get()?;
    let routine = subject.address(&arguments.next("address"))?;
    let known = [&registers::NAMES, &["stack", "interrupts", "timeout"][..]];
    let options = (arguments.next("registers")).table_of("register or option", &known)?;
    let stack = options.get("stack").optional(Given::bytes)?;
    let mut goal = Goal {
        trigger: Trigger::at(RETURN_ADDRESS),
        timeout: Some((options.get("timeout")).count_or(DEFAULT_TIMEOUT_FRAMES, 1)?),
        call: None,
        is_alone: !options.get("interrupts").flag()?,
        when: None,
    };
    let before = subject.machine().registers();
    let mut entry = registers::changed(before, &options, &subject.symbols)?;
    (entry.iff1, entry.iff2) = (!goal.is_alone, !goal.is_alone);
    let had_arrived = subject.arrival == Some(subject.here_and_now());
    enter(&mut subject, routine, entry, &stack.unwrap_or_default())?;
    let sp = subject.machine().registers().sp;
    goal.call = Some(Call { routine, sp });

    // A fast load would be looked ahead for, and left out of the time.
    let (began, loading) = (subject.machine().t_states(), subject.machine().loading());
    subject.machine_mut().set_loading(Loading::Real);
    drop(subject);
    let ending = running::run(lua, m, goal);
    let mut subject = m.get()?;
    subject.machine_mut().set_loading(loading);
    if !ending?.is_goal {
        return Ok(None);
    }
    come_back(&mut subject, before, had_arrived);
    Ok(Some(subject.machine().t_states() - began))
}

fn enter(subject: &mut Subject, routine: u16, mut entry: Registers, stack: &[u8]) -> Result<()> {
    let pushed = [&RETURN_ADDRESS.to_le_bytes(), stack].concat();
    let is_ram = |address| location::bank_at(subject.machine(), address).is_some();
    let (top, sp) = (entry.sp, entry.sp.wrapping_sub(pushed.len() as u16));
    if !is_ram(sp) || !is_ram(top.wrapping_sub(1)) {
        return fail(format!(
            "SP is 0x{top:04X}, with no RAM below it; give `sp`"
        ));
    }
    subject.write(Location::from(sp), &pushed)?;
    subject.player.stop_replay();
    subject.arrival = None;
    (entry.sp, entry.halted) = (sp, false);
    // By way of another address, so that this is a new arrival even if PC is there already.
    for pc in [RETURN_ADDRESS, routine] {
        entry.pc = pc;
        subject.machine_mut().set_registers(entry);
    }
    (subject.observers.iter_mut()).for_each(|observer| observer.on_call(&entry));
    Ok(())
}

/// Puts the CPU back where it was, with the routine's results in its registers.
fn come_back(subject: &mut Subject, before: Registers, had_arrived: bool) {
    let mut after = subject.machine().registers();
    (after.pc, after.sp, after.halted) = (before.pc, before.sp, before.halted);
    (after.iff1, after.iff2) = (before.iff1, before.iff2);
    // The return from an interrupt would look like another arrival.
    after.interrupt_deferred = before.interrupt_deferred || had_arrived;
    subject.machine_mut().set_registers(after);
    subject.arrival = had_arrived.then(|| subject.here_and_now());
}

pub fn on(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<u64> {
    let options = arguments.next("events").options(&[trigger::OPTIONS])?;
    let function = arguments.next("callback").function()?;
    let mut subject = m.get()?;
    let trigger = Trigger::new(&options, &subject, 1)?;
    if !trigger.has_length() && !trigger.awaits_something() {
        return fail("say what to watch, as in { write = 0x8000 } or { frames = 1 }");
    }
    let callbacks = &mut subject.callbacks;
    callbacks.added += 1;
    callbacks.triggers.insert(callbacks.added, trigger);
    m.functions(lua)?.raw_set(callbacks.added, function)?;
    Ok(callbacks.added)
}

pub fn off(lua: &Lua, m: &Handle, arguments: Arguments) -> Result<()> {
    let (ids, functions) = (arguments.rest("id"), m.functions(lua)?);
    let callbacks = &mut m.get()?.callbacks;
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
