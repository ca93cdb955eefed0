//! The screen as text, and the making of pictures.

use super::lua_picture::{LuaPicture, path_of, picture_in, scale, write_png};
use crate::{
    Picture,
    grid::{self, Cell, Style},
    lab::{
        arguments::{Argument, Arguments, Options},
        errors::{fail, problem},
        interrupt,
        target::Handle,
        view,
    },
    writers::{FrameRate, GifWriter, Writer},
};
use mlua::{Lua, Result};
use zedex_core::Model;

const MAX_SPRITE_SIDE: i64 = 2048;

pub fn text(_: &Lua, m: &Handle, _: Arguments) -> Result<String> {
    let target = m.get()?;
    Ok(target.monitor.text(target.machine()).to_string())
}

pub fn picture(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<LuaPicture> {
    shoot(
        m,
        &(arguments.next("options")).options(&[view::OPTIONS, &["memory"]])?,
    )
    .map(LuaPicture)
}

pub fn screenshot(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<()> {
    let path = path_of(&arguments.next("path"), "png")?;
    let options = (arguments.next("options")).options(&[view::OPTIONS, &["memory", "scale"]])?;
    write_png(&path, &shoot(m, &options)?, scale(&options)?)
}

pub fn sprite(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<LuaPicture> {
    let target = m.get()?;
    let start = target.location(&arguments.next("address"))?;
    let known = ["width", "height", "byte_step", "row_step", "ink", "paper"];
    let options = arguments.next("options").options(&[&known])?;
    let width: i64 = options.get("width").integer_or(8, 8..=MAX_SPRITE_SIDE)?;
    if width % 8 != 0 {
        return options.get("width").refuse("a multiple of 8 pixels");
    }
    let height = options.get("height").integer_or(8, 1..=MAX_SPRITE_SIDE)?;
    let byte_step = options.get("byte_step").integer_or(1, -0xFFFF..=0xFFFF)?;
    let row_step = options.get("row_step");
    let row_step = row_step.integer_or(width / 8 * i64::abs(byte_step), -0xFFFF..=0xFFFF)?;
    let offsets =
        (0..height).flat_map(|y| (0..width / 8).map(move |x| y * row_step + x * byte_step));
    let byte = |offset| Ok(start.moved(offset).map_err(problem)?.peek(target.machine()));
    let bytes = offsets.map(byte).collect::<Result<Vec<_>>>()?;
    let ink = options.get("ink").integer_or(0, 0..=15)?;
    let paper = options.get("paper").integer_or(7, 0..=15)?;
    Ok(LuaPicture(grid::bitmap(
        &bytes,
        width as usize / 8,
        ink,
        paper,
    )))
}

pub fn grid(_: &Lua, mut arguments: Arguments) -> Result<LuaPicture> {
    let pictures = list_of_pictures(&arguments.next("pictures"))?;
    let options =
        (arguments.next("options")).options(&[&["captions", "columns", "gap", "scale"]])?;
    let captions = options
        .get("captions")
        .optional(Argument::list)?
        .unwrap_or_default();
    if captions.len() > pictures.len() {
        return fail(format!(
            "there are {} captions for {} pictures",
            captions.len(),
            pictures.len()
        ));
    }
    let caption = |index: usize| match captions.get(index) {
        Some(given) if given.value.is_integer() || given.value.is_number() => {
            given.value.to_string()
        }
        Some(given) if !given.value.is_nil() => given.text(),
        _ => Ok(String::new()),
    };
    let cell = |(index, picture)| caption(index).map(|caption| Cell { picture, caption });
    let cells = pictures
        .into_iter()
        .enumerate()
        .map(cell)
        .collect::<Result<Vec<_>>>()?;
    let style = Style {
        columns: options.get("columns").integer_or(cells.len(), 1..=0xFFFF)?,
        gap: options.get("gap").integer_or(4, 0..=1000)?,
        scale: scale(&options)?,
    };
    grid::draw(&cells, &style).map(LuaPicture).or_else(fail)
}

pub fn gif(_: &Lua, mut arguments: Arguments) -> Result<()> {
    let path = path_of(&arguments.next("path"), "gif")?;
    let pictures = list_of_pictures(&arguments.next("pictures"))?;
    let options = arguments.next("options").options(&[&["every", "scale"]])?;
    let size = |picture: &Picture| format!("{}×{}", picture.width(), picture.height());
    if let Some(odd) = pictures
        .iter()
        .position(|it| size(it) != size(&pictures[0]))
    {
        let (number, odd, first) = (odd + 1, size(&pictures[odd]), size(&pictures[0]));
        return fail(format!(
            "picture {number} is {odd}, but the first is {first}"
        ));
    }
    let frame_rate = FrameRate::of(Model::Spectrum48).every(every(&options)?);
    let mut gif = GifWriter::create(&path, frame_rate, scale(&options)?).map_err(problem)?;
    for picture in &pictures {
        interrupt::check()?;
        gif.picture(picture).map_err(problem)?;
    }
    Box::new(gif).finish().map_err(problem)
}

fn list_of_pictures(given: &Argument) -> Result<Vec<Picture>> {
    let picture = |item: &Argument| picture_in(&Argument::new("each picture", item.value.clone()));
    match given.list()? {
        list if list.is_empty() => fail("there are no pictures"),
        list => list.iter().map(picture).collect(),
    }
}

pub fn every(options: &Options) -> Result<u16> {
    options.get("every").integer_or(1, 1..=1000)
}

fn shoot(m: &Handle, options: &Options) -> Result<Picture> {
    let (area, wants_memory) = (view::area(options)?, options.get("memory").flag()?);
    Ok(view::picture(&mut *m.get()?, area, wants_memory))
}
