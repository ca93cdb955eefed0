//! Making, copying and saving a machine, and its registers.

use crate::lab::{
    arguments::{Argument, Arguments, Options},
    errors::problem,
    location, registers,
    target::{Handle, Target},
};
use mlua::{Lua, Result, Table};
use zedex_core::{
    kind::Kind,
    screen_text::Font,
    session::{Switch, Values},
};
use zedex_debug::{Edit, Monitor, Symbols};
use zedex_tools::{
    Player, Setup, builtin, input,
    output::{self, Existing},
};

const FILE_OPTIONS: &[&str] = &[
    "rom",
    "dos_rom",
    "tape",
    "disk",
    "snapshot",
    "save_tape",
    "save_disk",
    "pok",
    "cheats",
];

pub fn open(lua: &Lua, mut arguments: Arguments) -> Result<Handle> {
    let path = arguments.next("file").optional(Argument::path)?;
    let switches = Vec::from_iter(Switch::ALL.iter().map(|switch| switch.name));
    let known = [&switches, FILE_OPTIONS, &["symbols", "font"]];
    let options = arguments.next("options").options(&known)?;
    let mut setup = setup(&options)?;
    let input = path.map(|path| setup.read(path));
    let input = input.transpose().map_err(problem)?;
    input.iter().for_each(input::Input::report);
    // With none chosen, the cheats are only on offer to `m:cheat`.
    let offered = setup.cheats.is_empty().then(|| {
        let beside = || input.as_ref()?.cheats_path();
        setup
            .pok
            .take()
            .map(|path| (path, true))
            .or_else(|| Some((beside()?, false)))
    });
    let mut player = Player::start(input.as_ref(), &setup).map_err(problem)?;
    if let Some((path, is_named)) = offered.flatten() {
        match zedex_tools::offer_cheats(player.session_mut(), &path) {
            Err(fault) if is_named => return Err(problem(fault)),
            outcome => outcome.unwrap_or_else(zedex_tools::report::warning),
        }
    }

    let (mut symbols, mut files) = (Symbols::for_machine(player.machine()), Vec::new());
    if let Some(game) = player.game() {
        symbols.read(game.symbols, None).map_err(problem)?;
    }
    (options.get("symbols"))
        .optional(|it| super::names::load(&mut symbols, it, None, &mut files))?;
    let font = options.get("font").optional(|it| font(it, &symbols))?;
    let mut monitor = Monitor::new(symbols);
    monitor.font = font.flatten().or_else(|| builtin::font(player.game()?));
    let mut target = Target::new(player, monitor);
    target.symbol_files = files;
    if input.is_some_and(|input| input.kind == Kind::Tape) {
        target.load_last_block()?;
    }
    Handle::new(lua, target)
}

fn setup(options: &Options) -> Result<Setup> {
    let mut setup = Setup::default();
    for switch in Switch::ALL {
        let given = options.get(switch.name);
        let text = given.optional(|given| match switch.values {
            Values::Flag(_) => Ok(given.flag()?.to_string()),
            Values::Number(least) => Ok(given.count(least as u64)?.to_string()),
            Values::Address => given.text_or_number(),
            _ => given.text(),
        })?;
        if let Some(text) = text {
            let unknown = |why| problem(format!("unknown {} \"{text}\": {why}", switch.name));
            switch.set(&mut setup, &text).map_err(unknown)?;
        }
    }
    let path = |name| options.get(name).optional(Argument::path);
    (setup.rom, setup.tape, setup.snapshot) = (path("rom")?, path("tape")?, path("snapshot")?);
    (setup.save_tape, setup.pok) = (path("save_tape")?, path("pok")?);
    (setup.dos_rom, setup.disk) = (path("dos_rom")?, path("disk")?);
    setup.save_disk = path("save_disk")?;
    for cheat in options
        .get("cheats")
        .optional(Argument::one_or_list)?
        .iter()
        .flatten()
    {
        setup.cheats.push(cheat.text_or_number()?);
    }
    Ok(setup)
}

fn font(given: &Argument, symbols: &Symbols) -> Result<Option<Font>> {
    let options = given.options(&[&["address", "width"]])?;
    let address = location::address(&options.get("address"), symbols)?;
    let width = options.get("width").integer_or(8, Font::CELL_WIDTHS)?;
    Ok(Font::new(address, width))
}

pub fn clone(lua: &Lua, m: &Handle, _: Arguments) -> Result<Handle> {
    let twin = m.get()?.twin();
    Handle::new(lua, twin)
}

pub fn insert(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<()> {
    let input = input::open(arguments.next("file").path()?).map_err(problem)?;
    input.report();
    m.get()?
        .session_mut()
        .insert(&input.file())
        .map_err(problem)
}

pub fn save(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<()> {
    let path = arguments.next("path").path()?;
    let bytes = m.get()?.player().encode(&path).map_err(problem)?;
    output::write(&path, &bytes, Existing::Replace).map_err(problem)
}

pub fn describe(_: &Lua, m: &Handle, _: Arguments) -> Result<String> {
    let target = m.get()?;
    let (model, frame) = (target.machine().model(), target.monitor.frame());
    let pc = (target.monitor).describe(target.machine(), target.machine().registers().pc);
    Ok(format!("a {model} in frame {frame}, at {pc}"))
}

pub fn model(_: &Lua, m: &Handle, _: Arguments) -> Result<&'static str> {
    Ok(m.get()?.machine().model().name())
}

pub fn frame(_: &Lua, m: &Handle, _: Arguments) -> Result<u64> {
    Ok(m.get()?.monitor.frame())
}

pub fn t_states(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<u64> {
    let since = arguments.next("since");
    let is_in_frame = since.choice(&[("power-on", false), ("frame", true)])?;
    let target = m.get()?;
    Ok(match is_in_frame {
        true => target.machine().frame_t_state().into(),
        false => target.machine().t_states(),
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
    let mut target = m.get()?;
    let changed = registers::changed(target.machine().registers(), &options, target.symbols())?;
    target.edit(Edit::Registers(changed))
}

pub fn ay(lua: &Lua, m: &Handle, _: Arguments) -> Result<Option<Table>> {
    let Some(ay) = m.get()?.machine().snapshot().ay else {
        return Ok(None);
    };
    let table = lua.create_table_from((0..).zip(ay.values))?;
    table.set("selected", ay.selected).map(|()| Some(table))
}
