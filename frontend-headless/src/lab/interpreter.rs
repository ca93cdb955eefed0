//! Lua, with the lab's calls in it.

use super::{
    calls,
    errors::{self, OWN_CHUNK, OutputClosed, fail, problem},
    interrupt,
};

use mlua::{
    AnyUserData, Error, Function, HookTriggers, IntoLuaMulti, Lua, LuaString, MultiValue,
    ObjectLike, Result, Table, Value, VmState, chunk::ChunkMode,
};
use std::{
    ffi::{OsStr, OsString},
    io,
    path::Path,
};
use zedex_tools::{input, output::STANDARD_OUTPUT, report};

/// How often Ctrl-C is looked for.
const INSTRUCTIONS_BETWEEN_CHECKS: u32 = 10_000;

/// What the lab needs of Lua's library, out of a script's reach.
struct Library {
    xpcall: Function,
    handler: Function,
    collectgarbage: Function,
    stdout: AnyUserData,
}

pub struct Interpreter {
    pub lua: Lua,
}

impl Interpreter {
    /// `require` looks in `folder` first.
    pub fn new(folder: Option<&Path>) -> Result<Self> {
        let lua = Lua::new();
        let globals = lua.globals();
        lua.set_app_data(Library {
            xpcall: globals.get("xpcall")?,
            handler: lua.create_function(errors::handle)?,
            collectgarbage: globals.get("collectgarbage")?,
            stdout: globals.get::<Table>("io")?.get("stdout")?,
        });
        calls::install(&lua)?;
        // The rest of `debug` can corrupt memory, so mlua leaves it out.
        let traceback = lua.create_function(|lua, (message, level): (Option<String>, _)| {
            lua.traceback(message.as_deref(), Option::unwrap_or(level, 1))
        })?;
        globals.set("debug", lua.create_table_from([("traceback", traceback)])?)?;

        let host = lua.create_table()?;
        if let Some(folder) = folder.filter(|folder| !folder.as_os_str().is_empty()) {
            host.set("folder", os_string(&lua, folder.as_os_str())?)?;
        }
        host.set("plain", lua.create_function(plain)?)?;
        let write = lua.create_function(|lua, text: LuaString| write(lua, &text.as_bytes()))?;
        host.set("write", write)?;
        let prelude = lua.load(include_str!("prelude.lua")).set_name(OWN_CHUNK);
        prelude.call::<()>(host)?;

        let now_and_then = HookTriggers::new().every_nth_instruction(INSTRUCTIONS_BETWEEN_CHECKS);
        lua.set_global_hook(now_and_then, |_, _| {
            interrupt::check().map(|()| VmState::Continue)
        })?;
        Ok(Self { lua })
    }

    pub fn run_file(&self, script: &OsStr, arguments: &[OsString]) -> Result<()> {
        let lua = &self.lua;
        let arguments = arguments.iter().map(|text| os_string(lua, text));
        let arguments = arguments.collect::<Result<Vec<_>>>()?;
        let arg = lua.create_sequence_from(&arguments)?;
        arg.set(0, os_string(lua, script)?)?;
        lua.globals().set("arg", arg)?;

        let chunk = compile(lua, script.as_ref())?;
        call(lua, &chunk, mlua::Variadic::from(arguments))?;
        write(lua, b"")
    }
}

fn compile(lua: &Lua, script: &Path) -> Result<Function> {
    let mut text = input::read_text(script).map_err(problem)?;
    if text.trim().is_empty() {
        report::warning(zedex_tools::Error::new(script, "the script is empty"));
    }
    // Lua passes over a first line such as `#!/usr/bin/env …` only in a file that it opens itself.
    if text.starts_with('#') {
        text.insert_str(0, "--");
    }
    let name = script.to_string_lossy();
    let chunk = lua.load(text).set_name(format!("@{name}"));
    let chunk = chunk.set_mode(ChunkMode::Text).into_function();
    chunk.map_err(|error| problem(with_whole_name(&errors::message(&error), &name)))
}

/// Lua shortens a long file name to `...` and its end.
fn with_whole_name(message: &str, name: &str) -> String {
    match message.strip_prefix("...").and_then(|m| m.split_once(':')) {
        Some((end, rest)) if name.ends_with(end) => format!("{name}:{rest}"),
        _ if message.contains(name) => message.to_owned(),
        _ => format!("{name}: {message}"),
    }
}

fn os_string(lua: &Lua, text: &OsStr) -> Result<LuaString> {
    lua.create_string(text.as_encoded_bytes())
}

fn from_library<T>(lua: &Lua, pick: impl FnOnce(&Library) -> T) -> T {
    let library = lua.app_data_ref::<Library>();
    pick(&library.expect("an interpreter is made with its library"))
}

/// What a script catches: a string in place of an error of the lab's.
fn plain(lua: &Lua, thrown: Value) -> Result<Value> {
    interrupt::check()?;
    match thrown {
        Value::Error(error) if errors::is_output_closed(&error) => Err(*error),
        Value::Error(error) => lua.pack(errors::message(&error)),
        other => Ok(other),
    }
}

/// Calls a script's function. Any error gets its place.
pub fn call(lua: &Lua, function: &Function, arguments: impl IntoLuaMulti) -> Result<MultiValue> {
    let (xpcall, handler) = from_library(lua, |it| (it.xpcall.clone(), it.handler.clone()));
    let (is_done, mut results): (bool, MultiValue) = xpcall.call((function, handler, arguments))?;
    if is_done {
        return Ok(results);
    }
    match results.pop_front().unwrap_or_default() {
        Value::Error(error) => Err(*error),
        other => fail(other.to_string()?),
    }
}

/// Writes to standard output through Lua's buffer, so that it keeps its order with `io.write`.
pub fn write(lua: &Lua, bytes: &[u8]) -> Result<()> {
    let stdout = from_library(lua, |library| library.stdout.clone());
    let attempt = |method, text: Option<LuaString>| {
        let (_, _, errno): (Value, Value, Option<i32>) = stdout.call_method(method, text)?;
        match errno.map(io::Error::from_raw_os_error) {
            None => Ok(()),
            Some(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                Err(Error::external(OutputClosed))
            }
            Some(cause) => fail(zedex_tools::Error::new(STANDARD_OUTPUT, cause)),
        }
    };
    attempt("write", Some(lua.create_string(bytes)?))?;
    attempt("flush", None)
}

/// Tells Lua's collector of memory that a new value holds outside Lua's heap. Unaware of it, the
/// collector would let thousands of dead machines pile up.
pub fn count_memory(lua: &Lua, bytes: usize) -> Result<()> {
    let collectgarbage = from_library(lua, |library| library.collectgarbage.clone());
    collectgarbage.call(("step", bytes.div_ceil(1024)))
}
