//! The calls that run a stretch and keep something of it.

use super::{
    lua_picture::{LuaPicture, scale},
    pictures::every,
};
use crate::{
    Picture,
    lab::{
        arguments::{Argument, Arguments},
        capture::Capture,
        errors::{fail, problem},
        interpreter, location,
        rows::Rows,
        running::{self, Goal},
        target::Handle,
        view,
    },
    writers::{FrameRate, GifWriter, WavWriter, Writer},
};
use mlua::{Lua, Result, Table, Value};
use std::{any::Any, path::Path};
use zedex_debug::{
    Paging,
    observers::{Coverage, Map, Observer, Profile, Trace},
};
use zedex_debug_adapter::find_sources;
use zedex_tools::{
    file_name::has_extension,
    output::{self, Existing},
};

const PROFILE_COLUMNS: &[&str] = &[
    "name",
    "address:0x%04X",
    "calls",
    "t_states",
    "percent:%.1f",
    "total",
    "longest",
];
const TRACE_COLUMNS: &[&str] = &[
    "t_states",
    "address:0x%04X",
    "name",
    "instruction",
    "af:%04X",
    "bc:%04X",
    "de:%04X",
    "hl:%04X",
    "ix:%04X",
    "iy:%04X",
    "sp:%04X",
];
const MAP_COLUMNS: &[&str] = &["from:0x%04X", "to:0x%04X", "name", "run", "read", "written"];
const IN_ORDER: &str = "they leave in the reverse of the order that they came in";

/// Runs `stretch`: either a goal as for `run`, or a function that makes the machine run.
fn run_stretch(lua: &Lua, m: &Handle, stretch: &Argument) -> Result<()> {
    match &stretch.value {
        Value::Function(function) => interpreter::call(lua, function, m.clone()).map(drop),
        Value::Table(_) => {
            let goal = Goal::new(stretch, &*m.get()?)?;
            running::run(lua, m, goal).map(drop)
        }
        _ => stretch.refuse("a goal such as { frames = 50 }, or a function"),
    }
}

fn observe<T: Observer>(lua: &Lua, m: &Handle, stretch: &Argument, observer: T) -> Result<T> {
    m.get()?.monitor.observers.push(Box::new(observer));
    let outcome = run_stretch(lua, m, stretch);
    let observer = m
        .get()?
        .monitor
        .observers
        .pop()
        .map(|it| it as Box<dyn Any>);
    outcome.map(|()| *observer.and_then(|it| it.downcast().ok()).expect(IN_ORDER))
}

pub fn profile(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<Table> {
    let stretch = arguments.next("stretch");
    let options = arguments.next("options").options(&[&["by"]])?;
    let is_by_label = options
        .get("by")
        .choice(&[("call", false), ("label", true)])?;
    let profile = observe(lua, m, &stretch, Profile::new(is_by_label))?;
    let (target, rows) = (m.get()?, Rows::new(lua, PROFILE_COLUMNS)?);
    let routines = profile.finish(target.machine(), target.symbols());
    let all: u64 = routines.iter().map(|routine| routine.t_states).sum();
    for it in routines {
        let percent = 100.0 * it.t_states as f64 / all.max(1) as f64;
        rows.add((
            it.name,
            it.address,
            it.calls,
            it.t_states,
            percent,
            it.total,
            it.longest,
        ))?;
    }
    Ok(rows.finish())
}

pub fn trace(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<Table> {
    let (stretch, symbols) = (arguments.next("stretch"), m.symbols()?);
    let options = arguments.next("options").options(&[&["only", "last"]])?;
    let only = options
        .get("only")
        .optional(|it| location::spans(it, &symbols))?;
    let last = options
        .get("last")
        .optional(|it| it.integer(1..=Trace::MAX_ROWS))?;
    let began = m.get()?.machine().t_states();
    let (trace, rows) = (
        observe(lua, m, &stretch, Trace::new(only, last))?,
        Rows::new(lua, TRACE_COLUMNS)?,
    );
    for step in trace.steps() {
        let (r, time) = (
            step.before.registers,
            step.before.t_states.saturating_sub(began),
        );
        let (name, text) = (symbols.near(step.before.location), step.text(&symbols));
        rows.add((
            time, r.pc, name, text, r.af, r.bc, r.de, r.hl, r.ix, r.iy, r.sp,
        ))?;
    }
    Ok(rows.finish())
}

pub fn map(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<Table> {
    let map = observe(lua, m, &arguments.next("stretch"), Map::default())?;
    let (symbols, paging) = (m.symbols()?, Paging::of(m.get()?.machine()));
    let rows = Rows::new(lua, MAP_COLUMNS)?;
    for it in map.uses(&symbols, paging) {
        let name = symbols.near(paging.locate(it.from));
        rows.add((
            it.from,
            it.to,
            name,
            it.was_run,
            it.was_read,
            it.was_written,
        ))?;
    }
    rows.attach(
        "picture",
        LuaPicture(Picture::of_spectrum(0x100, &map.pixels())),
    )?;
    Ok(rows.finish())
}

pub fn coverage(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<Table> {
    let (stretch, symbols) = (arguments.next("stretch"), m.symbols()?);
    let path = arguments.next("path").optional(Argument::path)?;
    if symbols.files().is_empty() {
        return fail(
            "the symbols have no source lines; give sdcc's .cdb, an SLD file or z88dk's map",
        );
    }
    let coverage = observe(lua, m, &stretch, Coverage::default())?;
    if let Some(path) = path {
        let found = find_sources(&symbols, &m.get()?.symbol_files, &[], Path::new("."));
        let names = found.iter().zip(symbols.files()).map(|(path, file)| {
            (path.as_ref()).map_or_else(|| file.name.clone(), |it| it.display().to_string())
        });
        let text = coverage.to_lcov(&symbols, &Vec::from_iter(names));
        output::write(path, text.as_bytes(), Existing::Replace).map_err(problem)?;
    }
    let rows = Rows::new(lua, &["file", "line", "runs"])?;
    for it in coverage.lines(&symbols) {
        rows.add((
            &*symbols.files()[it.line.file].name,
            it.line.number,
            it.runs,
        ))?;
    }
    Ok(rows.finish())
}

pub fn capture(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<()> {
    let (paths, stretch) = (arguments.next("path"), arguments.next("stretch"));
    let options = (arguments.next("options")).options(&[view::OPTIONS, &["scale", "every"]])?;
    let (area, scale) = (view::area(&options)?, scale(&options)?);
    let every = every(&options)?;
    let target = m.get()?;
    let frame_rate = FrameRate::of(target.machine().model()).every(every);
    let rate_hz = target.machine().sound().rate_hz;
    drop(target);
    let writer = |given: &Argument| -> Result<Box<dyn Writer>> {
        let path = given.path()?;
        if has_extension(&path, "gif") {
            Ok(Box::new(
                GifWriter::create(&path, frame_rate, scale).map_err(problem)?,
            ))
        } else if has_extension(&path, "wav") {
            Ok(Box::new(
                WavWriter::create(&path, rate_hz).map_err(problem)?,
            ))
        } else {
            given.refuse("a name that ends in .gif or .wav")
        }
    };
    let writers = paths
        .one_or_list()?
        .iter()
        .map(writer)
        .collect::<Result<_>>()?;
    m.get()?.captures.push(Capture::new(writers, area, every));
    let outcome = run_stretch(lua, m, &stretch);
    let capture = m.get()?.captures.pop().expect(IN_ORDER);
    outcome.and_then(|()| capture.finish())
}
