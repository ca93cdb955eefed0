//! The Kempston mouse, and which add-ons are fitted.

use super::keys::{PRESS_FRAMES, run_with};
use crate::lab::{
    arguments::{Argument, Arguments},
    target::Handle,
};
use mlua::{Lua, Result};
use zedex_core::{AddOn, Keys, MouseButtons};

const BUTTONS: [(&str, MouseButtons); 4] = [
    ("left", MouseButtons::new(true, false)),
    ("right", MouseButtons::new(false, true)),
    ("both", MouseButtons::new(true, true)),
    ("none", MouseButtons::NONE),
];

fn hold(m: &Handle, buttons: MouseButtons) -> Result<()> {
    m.get()?.machine_mut().set_mouse_buttons(buttons);
    Ok(())
}

pub fn add_ons(_: &Lua, m: &Handle, _: Arguments) -> Result<Vec<&'static str>> {
    let fitted = m.get()?.machine().add_ons();
    Ok(fitted.iter().map(AddOn::name).collect())
}

pub fn move_mouse(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<()> {
    let counts = |given: Argument| given.integer::<i64>(-127..=127).map(|it| it as i8);
    let right = counts(arguments.next("right"))?;
    let down = counts(arguments.next("down"))?;
    m.get()?.machine_mut().move_mouse(right, down);
    Ok(())
}

pub fn hold_mouse(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<()> {
    hold(m, arguments.next("button").choice(&BUTTONS)?)
}

pub fn click(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<()> {
    let buttons = arguments.next("button").choice(&BUTTONS[..3])?;
    let down = arguments.next("down").count_or(PRESS_FRAMES, 1)?;
    let up = arguments.next("up").count_or(PRESS_FRAMES, 0)?;
    hold(m, buttons)?;
    let has_run = run_with(lua, m, Keys::NONE, down);
    hold(m, MouseButtons::NONE)?;
    if has_run? {
        run_with(lua, m, Keys::NONE, up)?;
    }
    Ok(())
}
