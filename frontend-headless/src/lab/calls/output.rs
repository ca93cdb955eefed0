//! Results as text, and text as a file.

use crate::lab::{arguments::Arguments, errors::problem, tables};
use mlua::{Lua, Result, Value};
use zedex_tools::output::{self, Existing};

pub fn table(lua: &Lua, mut arguments: Arguments) -> Result<String> {
    tables::printed(lua, &arguments.next("rows"), &arguments.next("columns"))
}

pub fn csv(lua: &Lua, mut arguments: Arguments) -> Result<String> {
    tables::csv(lua, &arguments.next("rows"), &arguments.next("columns"))
}

pub fn json(lua: &Lua, mut arguments: Arguments) -> Result<String> {
    tables::json(lua, &arguments.next("value").value)
}

pub fn write(_: &Lua, mut arguments: Arguments) -> Result<()> {
    let (path, text) = (arguments.next("path").path()?, arguments.next("text"));
    let Value::String(bytes) = &text.value else {
        return text.refuse("a string");
    };
    output::write(path, &bytes.as_bytes(), Existing::Replace).map_err(problem)
}
