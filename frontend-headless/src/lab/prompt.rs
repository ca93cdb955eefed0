//! The lab with no script: each line is run as it is typed, and its values are shown.

use super::{
    arguments::{Argument, describe},
    errors::{self, problem},
    help,
    interpreter::{self, Interpreter},
    interrupt,
};
use etcetera::BaseStrategy;
use mlua::{Error, Function, Lua, Result, Table, Value};
use rustyline::{
    Config, Context, Editor, Helper, completion::Completer, error::ReadlineError,
    highlight::Highlighter, hint::Hinter, history::FileHistory, validate::Validator,
};
use std::{
    fs,
    io::{self, IsTerminal},
    path::PathBuf,
};
use zedex_tools::report::{self, harmless};

const CHUNK_NAME: &str = "=prompt";
const GREETING: &str = "The Zedex lab, in Lua 5.4. Type help for the calls, or Ctrl-D to leave.\n";
/// Tables inside tables are shown this far down.
const SHOWN_DEPTH: usize = 3;

struct Completion;

impl Completer for Completion {
    type Candidate = &'static str;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<&'static str>)> {
        Ok(help::completions(&line[..at]))
    }
}

impl Hinter for Completion {
    type Hint = String;
}
impl Highlighter for Completion {}
impl Validator for Completion {}
impl Helper for Completion {}

/// A person can go on after an error. Lines from a pipe or a file end at the first, as a script does.
pub fn run() -> Result<()> {
    let lua = &Interpreter::new(None)?.lua;
    lua.globals().set("help", lua.create_function(help)?)?;
    let is_person = io::stdin().is_terminal();
    let config = Config::builder().max_history_size(1000).map_err(problem)?;
    let mut editor = Editor::with_config(config.build()).map_err(problem)?;
    editor.set_helper(Some(Completion));
    let mut history = history_path().filter(|_| is_person);
    if let Some(path) = &history {
        // There is none the first time.
        editor.load_history(path).ok();
    }
    if is_person {
        interpreter::write(lua, GREETING.as_bytes())?;
    }
    while let Some((text, chunk)) = read(lua, &mut editor, is_person)? {
        editor.add_history_entry(text).map_err(problem)?;
        if let Some(path) = &history
            && let Err(cause) = editor.append_history(path)
        {
            report::warning(zedex_tools::Error::new(path, cause));
            history = None;
        }
        match chunk.and_then(|chunk| show(lua, &chunk)) {
            Err(error) if is_person => errors::report(&error),
            outcome => outcome?,
        }
        if is_person {
            interrupt::forget();
        }
    }
    Ok(())
}

fn history_path() -> Option<PathBuf> {
    let places = etcetera::choose_base_strategy().ok()?;
    let folder = places
        .state_dir()
        .unwrap_or(places.data_dir())
        .join("zedex");
    fs::create_dir_all(&folder).ok()?;
    Some(folder.join("lab-history"))
}

/// As many lines as make a whole statement, or none at the end of the input.
fn read(
    lua: &Lua,
    editor: &mut Editor<Completion, FileHistory>,
    is_person: bool,
) -> Result<Option<(String, Result<Function>)>> {
    let mut text = String::new();
    loop {
        let prompt = if text.is_empty() { "> " } else { ">> " };
        match editor.readline(if is_person { prompt } else { "" }) {
            Ok(line) => text += &line,
            Err(ReadlineError::Interrupted) => text.clear(),
            Err(ReadlineError::Eof) if text.is_empty() => return Ok(None),
            Err(ReadlineError::Eof) => return Ok(Some((String::new(), compile(lua, &text)))),
            Err(cause) => return Err(problem(zedex_tools::Error::new("standard input", cause))),
        }
        match compile(lua, &text) {
            Err(Error::SyntaxError {
                incomplete_input: true,
                ..
            }) => text.push('\n'),
            chunk => return Ok(Some((text, chunk))),
        }
    }
}

fn compile(lua: &Lua, text: &str) -> Result<Function> {
    // A local would be gone by the next line, and lines are often pasted from scripts.
    let decoded = zedex_core::text::decode(text.as_bytes());
    let text = match decoded.text.trim() {
        "help" => "help()",
        text => text.strip_prefix("local ").unwrap_or(text),
    };
    let load = |code: &str| lua.load(code).set_name(CHUNK_NAME).into_function();
    load(&format!("return {text}")).or_else(|_| load(text))
}

fn show(lua: &Lua, chunk: &Function) -> Result<()> {
    let mut text = String::new();
    for value in interpreter::call(lua, chunk, ())? {
        let shown = match &value {
            Value::Table(_) => literal(&value, SHOWN_DEPTH)?,
            Value::Integer(number @ 10..=0xFFFF) => format!("{number} (0x{number:X})"),
            Value::String(text) => text.to_string_lossy(),
            other => other.to_string()?,
        };
        // A string read from a game's memory can hold anything.
        text.extend(shown.lines().map(|line| harmless(line) + "\n"));
    }
    interpreter::write(lua, text.as_bytes())
}

/// A value much as it would be written, with a table's names in alphabetical order.
fn literal(value: &Value, depth: usize) -> Result<String> {
    let prints_itself = |meta: Table| meta.contains_key("__tostring").unwrap_or(false);
    let table = match value {
        Value::Table(table) if !table.metatable().is_some_and(prints_itself) => table,
        Value::String(_) => return Ok(describe(value)),
        other => return other.to_string(),
    };
    if depth == 0 {
        return Ok("{ … }".into());
    }
    let (mut items, mut named) = (Vec::new(), Vec::new());
    table.for_each(|key: Value, value: Value| {
        interrupt::check()?;
        let text = literal(&value, depth - 1)?;
        match &key {
            _ if key.as_usize() == Some(items.len() + 1) => items.push(text),
            Value::String(name) => named.push(format!("{} = {text}", name.to_string_lossy())),
            _ => named.push(format!("[{}] = {text}", describe(&key))),
        }
        Ok(())
    })?;
    named.sort();
    Ok(format!("{{ {} }}", [items, named].concat().join(", ")))
}

fn help(lua: &Lua, name: Value) -> Result<()> {
    let given = Argument::new("help's argument", name);
    let text = match given.optional(Argument::text)? {
        None => help::overview(),
        Some(name) => help::about(&name).map_or_else(|| given.refuse("the name of a call"), Ok)?,
    };
    interpreter::write(lua, text.as_bytes())
}
