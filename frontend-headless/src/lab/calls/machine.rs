//! Making, copying and saving a machine, and its registers.

use crate::{
    lab::{
        arguments::{Arguments, Given, Options},
        errors::problem,
        event::Kind,
        location, registers,
        subject::{Handle, Subject},
        symbols::Symbols,
    },
    own_font,
};
use mlua::{Lua, Result, Table};
use zedex_core::screen_text::Font;
use zedex_tools::{
    Player, Setup, input,
    output::{self, Existing},
};

const OPEN_OPTIONS: &[&str] = &[
    "model",
    "symbols",
    "font",
    "rom",
    "load",
    "tape",
    "stereo",
    "issue2",
    "late_timing",
    "snow",
    "kempston",
];

pub fn open(lua: &Lua, mut arguments: Arguments) -> Result<Handle> {
    let path = arguments.next("file").optional(Given::path)?;
    let options = arguments.next("options").options(&[OPEN_OPTIONS])?;
    let setup = setup(&options)?;
    let input = path.map(input::open).transpose().map_err(problem)?;
    input.iter().for_each(input::Input::report);
    let player = Player::start(input.as_ref(), &setup).map_err(problem)?;

    let mut symbols = Symbols::default();
    if let Some(game) = player.game() {
        symbols.read(game.symbols).map_err(problem)?;
    }
    (options.get("symbols")).optional(|given| super::names::load(&mut symbols, given))?;
    let font = options.get("font").optional(|it| font(it, &symbols))?;
    let font = font.flatten().or_else(|| own_font(&player));
    Handle::new(lua, Subject::new(player, symbols, font))
}

fn setup(options: &Options) -> Result<Setup> {
    let mut setup = Setup::default();
    setup.model = options.get("model").optional(Given::parsed)?;
    setup.rom = options.get("rom").optional(Given::path)?;
    setup.loading = options.get("load").optional(Given::parsed)?;
    setup.tape = options.get("tape").optional(Given::path)?;
    setup.stereo = options.get("stereo").optional(Given::parsed)?;
    setup.issue_2 = options.get("issue2").flag()?;
    setup.late_timing = options.get("late_timing").flag()?;
    setup.no_snow = options.get("snow").optional(Given::flag)? == Some(false);
    setup.no_kempston = options.get("kempston").optional(Given::flag)? == Some(false);
    Ok(setup)
}

fn font(given: &Given, symbols: &Symbols) -> Result<Option<Font>> {
    let options = given.options(&[&["address", "width"]])?;
    let address = location::address(&options.get("address"), symbols)?;
    let width = options.get("width").integer_or(8, Font::CELL_WIDTHS)?;
    Ok(Font::new(address, width))
}

pub fn clone(lua: &Lua, m: &Handle, _: Arguments) -> Result<Handle> {
    let twin = m.get()?.twin();
    Handle::new(lua, twin)
}

pub fn save(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<()> {
    let path = arguments.next("path").path()?;
    let bytes = m.get()?.player.encode(&path).map_err(problem)?;
    output::write(&path, &bytes, Existing::Replace).map_err(problem)
}

pub fn describe(_: &Lua, m: &Handle, _: Arguments) -> Result<String> {
    let subject = m.get()?;
    let (model, frame) = (subject.machine().model(), subject.clock(Kind::Frames));
    let pc = subject.symbols.describe(subject.pc());
    Ok(format!("a {model} in frame {frame}, at {pc}"))
}

pub fn model(_: &Lua, m: &Handle, _: Arguments) -> Result<&'static str> {
    Ok(m.get()?.machine().model().name())
}

pub fn frame(_: &Lua, m: &Handle, _: Arguments) -> Result<u64> {
    Ok(m.get()?.clock(Kind::Frames))
}

pub fn t_states(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<u64> {
    let since = arguments.next("since");
    let is_in_frame = since.choice(&[("power-on", false), ("frame", true)])?;
    let subject = m.get()?;
    Ok(match is_in_frame {
        true => subject.machine().frame_t_state().into(),
        false => subject.machine().t_states(),
    })
}

pub fn registers(lua: &Lua, m: &Handle, _: Arguments) -> Result<Table> {
    let now = m.get()?.machine().registers();
    registers::to_table(lua, now)
}

pub fn set_registers(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<()> {
    let given = arguments.next("registers");
    given.table()?;
    let options = given.table_of("register", &[&registers::NAMES])?;
    let mut subject = m.get()?;
    let changed = registers::changed(subject.machine().registers(), &options, &subject.symbols)?;
    subject.machine_mut().set_registers(changed);
    Ok(())
}
