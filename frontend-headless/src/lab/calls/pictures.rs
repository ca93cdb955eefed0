//! The screen, as text and as pictures.

use crate::{
    Picture,
    lab::{
        arguments::{Arguments, Given, Options},
        errors::problem,
        subject::Handle,
        view,
    },
};
use mlua::{Lua, Result};
use std::path::{Path, PathBuf};
use zedex_tools::{
    Error,
    output::{self, Existing},
    png::Effort,
};

const MAX_SCALE: usize = 16;

pub fn text(_: &Lua, m: &Handle, _: Arguments) -> Result<String> {
    Ok(m.get()?.text().to_string())
}

pub fn screenshot(_: &Lua, m: &Handle, mut arguments: Arguments) -> Result<()> {
    let path = path_of(&arguments.next("path"), "png")?;
    let options = (arguments.next("options")).options(&[view::OPTIONS, &["memory", "scale"]])?;
    write_png(&path, &shoot(m, &options)?, scale(&options)?)
}

fn shoot(m: &Handle, options: &Options) -> Result<Picture> {
    let (area, wants_memory) = (view::area(options)?, options.get("memory").flag()?);
    Ok(view::picture(&mut *m.get()?, area, wants_memory))
}

pub fn scale(options: &Options) -> Result<usize> {
    options.get("scale").integer_or(1, 1..=MAX_SCALE)
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    (path.extension()).is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn path_of(given: &Given, extension: &str) -> Result<PathBuf> {
    match given.path()? {
        path if has_extension(&path, extension) => Ok(path),
        _ => given.refuse(format_args!("a name that ends in .{extension}")),
    }
}

fn write_png(path: &Path, picture: &Picture, scale: usize) -> Result<()> {
    let png = picture.to_png(scale, Effort::Small);
    let png = png.map_err(|cause| problem(Error::new(path, cause)))?;
    output::write(path, &png, Existing::Replace).map_err(problem)
}
