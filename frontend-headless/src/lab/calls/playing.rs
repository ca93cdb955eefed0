//! Cheats, the pad, and finding a game's controls.

use super::keys::{PRESS_FRAMES, run_with};
use crate::{
    controls,
    lab::{
        arguments::{Argument, Arguments},
        errors::problem,
        target::Handle,
    },
    pad,
};
use mlua::{Lua, Result, Table};
use zedex_core::controls::{Buttons, Route};

pub fn cheat(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<()> {
    let text = arguments.next("cheat").text_or_number()?;
    let is_on = arguments.next("on").optional(Argument::flag)?;
    let mut target = m.get()?;
    target.has_fresh_frame = false;
    let session = target.session_mut();
    let (index, value) = session.cheats_mut().choose(&text).map_err(problem)?;
    match is_on {
        Some(false) => _ = session.turn_cheat_off(index),
        _ => session.turn_cheat_on(index, value),
    }
    Ok(())
}

pub fn cheats(lua: &Lua, m: &Handle, _: Arguments) -> Result<Vec<Table>> {
    let target = m.get()?;
    let cheats = target.player().session().cheats();
    let mut rows = Vec::new();
    for (index, cheat) in cheats.all().iter().enumerate() {
        let row = lua.create_table_from([("name", cheat.name.as_str())])?;
        row.set("on", cheats.value(index).is_some())?;
        rows.push(row);
    }
    Ok(rows)
}

pub fn pad(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<()> {
    let mut buttons = Buttons::NONE;
    for names in arguments.next("buttons").one_or_list()? {
        buttons = buttons | pad::buttons(&names.text()?).map_err(problem)?;
    }
    let down = arguments.next("down").count_or(PRESS_FRAMES, 1)?;
    let up = arguments.next("up").count_or(PRESS_FRAMES, 0)?;
    for frame in 0..down.saturating_add(up) {
        let held = if frame < down { buttons } else { Buttons::NONE };
        // This changes only the keys and the mouse, which the monitor sees for itself.
        let keys = pad::keys(m.get()?.monitor_and_session().1, held);
        if !run_with(lua, m, keys, 1)? {
            break;
        }
    }
    Ok(())
}

pub fn controls(lua: &Lua, m: &Handle, _: Arguments) -> Result<Option<Table>> {
    let route = m.get()?.player().session().clone().skip_to_play();
    route.ok().map(|route| to_table(lua, &route)).transpose()
}

pub fn play(lua: &Lua, m: &Handle, _: Arguments) -> Result<Table> {
    let mut target = m.get()?;
    target.has_fresh_frame = false;
    let route = target.session_mut().skip_to_play();
    to_table(lua, &route.map_err(problem)?)
}

fn to_table(lua: &Lua, route: &Route) -> Result<Table> {
    let table = lua.create_table_from(controls::stick(route))?;
    table.set("spare", controls::spare(route))?;
    table.set("route", controls::key_script(route))?;
    table.set("frames", route.frames)?;
    Ok(table)
}
