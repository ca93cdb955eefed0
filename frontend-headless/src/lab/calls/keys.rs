//! The keyboard and the stick.

use crate::lab::{
    arguments::{Argument, Arguments},
    errors::{fail, problem},
    event::LuaEvent,
    running::{self, Ending, Goal},
    target::Handle,
};
use mlua::{Lua, Result, Variadic};
use zedex_core::{Keys, typing::Typist};
use zedex_debug::{Edit, Kind};

/// Down this long the ROM sees a key, and up this long it sees the same key anew.
pub const PRESS_FRAMES: u64 = 5;

/// Names such as `CAPS+1`, or lists of them.
fn parse(givens: &[Argument]) -> Result<Keys> {
    let mut keys = Keys::NONE;
    for given in givens {
        for name in given.one_or_list()? {
            keys = keys | name.parsed::<Keys>()?;
        }
    }
    Ok(keys)
}

fn change(m: &Handle, change: impl FnOnce(Keys) -> Keys) -> Result<()> {
    let mut target = m.get()?;
    let keys = change(target.machine().keys());
    target.edit(Edit::Keys(keys))
}

/// Runs to `goal` with `keys` down as well.
fn run_to_with(lua: &Lua, m: &Handle, keys: Keys, goal: Goal) -> Result<Ending> {
    let added = keys - m.get()?.machine().keys();
    change(m, |held| held | added)?;
    let ending = running::run(lua, m, goal);
    change(m, |held| held - added)?;
    ending
}

/// The same for some frames. Returns whether no callback cut that short.
pub fn run_with(lua: &Lua, m: &Handle, keys: Keys, frames: u64) -> Result<bool> {
    let goal = Goal::after(Kind::Frames, frames, &*m.get()?);
    Ok(!run_to_with(lua, m, keys, goal)?.is_stopped)
}

pub fn hold(_: &Lua, m: &Handle, arguments: Arguments) -> Result<()> {
    let names = arguments.rest("key");
    if names.is_empty() {
        return fail("say which keys, as in m:hold(\"FIRE\")");
    }
    let keys = parse(&names)?;
    change(m, |held| held | keys)
}

pub fn release(_: &Lua, m: &Handle, arguments: Arguments) -> Result<()> {
    let names = arguments.rest("key");
    let keys = parse(&names)?;
    change(m, |held| held - if names.is_empty() { held } else { keys })
}

pub fn press(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<Variadic<LuaEvent>> {
    let (keys, down) = (parse(&[arguments.next("key")])?, arguments.next("down"));
    let (goal, usual_up) = match down.value.is_table() {
        true => (Goal::new(&down, &*m.get()?)?, 0),
        false => (
            Goal::after(Kind::Frames, down.count_or(PRESS_FRAMES, 1)?, &*m.get()?),
            PRESS_FRAMES,
        ),
    };
    let up = arguments.next("up").count_or(usual_up, 0)?;
    let ending = run_to_with(lua, m, keys, goal)?;
    if !ending.is_stopped {
        run_with(lua, m, Keys::NONE, up)?;
    }
    Ok(down
        .value
        .is_table()
        .then_some(ending.event)
        .into_iter()
        .collect())
}

pub fn r#type(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<()> {
    let mut typist = Typist::new(arguments.next("text").text()?).map_err(problem)?;
    loop {
        let keys = typist.next_keys(m.get()?.machine());
        match keys {
            Some(keys) if run_with(lua, m, keys, 1)? => {}
            _ => return Ok(()),
        }
    }
}
