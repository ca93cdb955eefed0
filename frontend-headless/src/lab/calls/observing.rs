//! The calls that run a stretch and keep something of it.

use super::{
    held_picture::{Held, scale},
    pictures::every,
};
use crate::{
    lab::{
        arguments::{Arguments, Given},
        errors::problem,
        interpreter, location,
        observers::{Film, Map, Observer, Profile, Trace},
        running::{self, Goal},
        subject::Handle,
        view,
    },
    writers::{FrameRate, GifWriter, WavWriter, Writer},
};
use mlua::{Lua, Result, Table, Value};
use std::any::Any;
use zedex_tools::cli::has_extension;

/// Runs `stretch`: either a goal as for `run`, or a function that makes the machine run.
fn observe<T: Observer>(lua: &Lua, m: &Handle, stretch: &Given, observer: T) -> Result<T> {
    let goal = match stretch.value {
        Value::Function(_) => None,
        Value::Table(_) => Some(Goal::new(stretch, &*m.get()?)?),
        _ => return stretch.refuse("a goal such as { frames = 50 }, or a function"),
    };
    m.get()?.observers.push(Box::new(observer));
    let outcome = match goal {
        Some(goal) => running::run(lua, m, goal).map(drop),
        None => interpreter::call(lua, &stretch.function()?, m.clone()).map(drop),
    };
    let observer = m.get()?.observers.pop().map(|it| it as Box<dyn Any>);
    let observer = observer.and_then(|it| it.downcast().ok());
    outcome
        .map(|()| *observer.expect("observers leave in the reverse of the order that they came in"))
}

pub fn profile(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<Table> {
    let stretch = arguments.next("stretch");
    let options = arguments.next("options").options(&[&["by"]])?;
    let is_by_label = options
        .get("by")
        .choice(&[("call", false), ("label", true)])?;
    observe(lua, m, &stretch, Profile::new(is_by_label))?.into_rows(lua, &*m.symbols()?)
}

pub fn trace(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<Table> {
    let (stretch, symbols) = (arguments.next("stretch"), m.symbols()?);
    let options = arguments.next("options").options(&[&["only", "last"]])?;
    let only = options
        .get("only")
        .optional(|it| location::ranges(it, &symbols))?;
    let last = options
        .get("last")
        .optional(|it| it.integer(1..=Trace::MAX_ROWS))?;
    let trace = Trace::new(m.get()?.machine().t_states(), only, last);
    observe(lua, m, &stretch, trace)?.into_rows(lua, &symbols)
}

pub fn map(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<Table> {
    let map = observe(lua, m, &arguments.next("stretch"), Map::new())?;
    let rows = map.to_rows(lua, &*m.symbols()?)?;
    rows.attach("picture", Held(map.picture()))?;
    Ok(rows.finish())
}

pub fn capture(lua: &Lua, m: &Handle, mut arguments: Arguments) -> Result<()> {
    let (paths, stretch) = (arguments.next("path"), arguments.next("stretch"));
    let options = (arguments.next("options")).options(&[view::OPTIONS, &["scale", "every"]])?;
    let (area, scale) = (view::area(&options)?, scale(&options)?);
    let every = every(&options)?;
    let subject = m.get()?;
    let frame_rate = FrameRate::of(subject.machine().model()).every(every);
    let rate_hz = subject.machine().sound().rate_hz;
    drop(subject);
    let writer = |given: &Given| -> Result<Box<dyn Writer>> {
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
    observe(lua, m, &stretch, Film::new(writers, area, every))?.finish()
}
