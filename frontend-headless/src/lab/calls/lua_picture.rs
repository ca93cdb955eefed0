//! A picture as a script holds it.

use super::named;
use crate::{
    Picture,
    lab::{
        arguments::{Argument, Arguments, Options},
        errors::problem,
        interpreter,
    },
};
use mlua::{IntoLua, Lua, Result, UserData, UserDataMethods, Value};
use std::path::{Path, PathBuf};
use zedex_tools::{
    Error,
    cli::SCALES,
    file_name::has_extension,
    output::{self, Existing},
    png::Effort,
};

/// A picture on its way to Lua, whose collector is to be told of its pixels.
pub struct LuaPicture(pub Picture);

struct Inner(Picture);

impl IntoLua for LuaPicture {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        let colours = self.0.own_colours().map_or(0, size_of_val);
        interpreter::count_memory(lua, self.0.pixels().len() + colours)?;
        Inner(self.0).into_lua(lua)
    }
}

impl UserData for Inner {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_function("save", named("save", save));
        methods.add_function("size", named("size", size));
        methods.add_function("pixel", named("pixel", pixel));
        methods.add_function("colour", named("colour", colour));
        methods.add_meta_function("__eq", named("==", is_same));
        methods.add_meta_method("__tostring", |_, Self(picture), ()| {
            Ok(format!(
                "a picture of {}×{}",
                picture.width(),
                picture.height()
            ))
        });
    }
}

pub fn picture_in(given: &Argument) -> Result<Picture> {
    let picture = given
        .value
        .as_userdata()
        .and_then(|it| it.borrow::<Inner>().ok());
    picture.map_or_else(|| given.refuse("a picture"), |it| Ok(it.0.clone()))
}

fn save(_: &Lua, mut arguments: Arguments) -> Result<()> {
    let picture = picture_in(&arguments.next("self"))?;
    let path = path_of(&arguments.next("path"), "png")?;
    let options = arguments.next("options").options(&[&["scale"]])?;
    write_png(&path, &picture, scale(&options)?)
}

fn size(_: &Lua, mut arguments: Arguments) -> Result<(usize, usize)> {
    let picture = picture_in(&arguments.next("self"))?;
    Ok((picture.width(), picture.height()))
}

/// The picture, and the place among its pixels of the one that is asked for.
fn place(mut arguments: Arguments) -> Result<(Picture, usize)> {
    let picture = picture_in(&arguments.next("self"))?;
    let x = arguments.next("x").integer(0..=picture.width() - 1)?;
    let y = arguments.next("y").integer(0..=picture.height() - 1)?;
    let place = y * picture.width() + x;
    Ok((picture, place))
}

fn pixel(_: &Lua, arguments: Arguments) -> Result<u8> {
    place(arguments).map(|(picture, place)| picture.pixels()[place])
}

fn colour(_: &Lua, arguments: Arguments) -> Result<(u8, u8, u8)> {
    let (picture, place) = place(arguments)?;
    let nearest = picture.palette()[usize::from(picture.pixels()[place])];
    Ok((picture.own_colours().map_or(nearest, |it| it[place])).into())
}

fn is_same(_: &Lua, mut arguments: Arguments) -> Result<bool> {
    let [one, other] = ["one", "other"].map(|name| picture_in(&arguments.next(name)).ok());
    Ok(one == other)
}

pub fn scale(options: &Options) -> Result<usize> {
    options.get("scale").integer_or(1, SCALES)
}

pub fn path_of(given: &Argument, extension: &str) -> Result<PathBuf> {
    match given.path()? {
        path if has_extension(&path, extension) => Ok(path),
        _ => given.refuse(format_args!("a name that ends in .{extension}")),
    }
}

pub fn write_png(path: &Path, picture: &Picture, scale: usize) -> Result<()> {
    let png = picture.to_png(scale, Effort::Small);
    let png = png.map_err(|cause| problem(Error::new(path, cause)))?;
    output::write(path, &png, Existing::Replace).map_err(problem)
}
