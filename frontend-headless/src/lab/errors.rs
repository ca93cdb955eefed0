//! Gives every error the file and line at which it arose, and those of its callers.

use mlua::{Error, Lua, Result, Value};
use std::{
    error,
    fmt::Display,
    io::{self, Write},
};
use zedex_tools::report::{self, harmless};

/// The chunk name of the lab's own Lua, whose lines mean nothing to a user.
pub const OWN_CHUNK: &str = "=lab";
const MAX_CALLERS: usize = 8;

/// An error that has its place.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
struct Located {
    message: String,
    callers: Vec<String>,
}

/// Standard output is a pipe whose reader has had enough.
#[derive(Debug, thiserror::Error)]
#[error("standard output is closed")]
pub struct OutputClosed;

pub fn problem(message: impl Display) -> Error {
    Error::external(message.to_string())
}

pub fn fail<T>(message: impl Display) -> Result<T> {
    Err(problem(message))
}

/// A line of Lua that is being run.
struct Place {
    file: String,
    /// Lua's own messages have only the end of a long name.
    shortened: String,
    line: usize,
}

impl Place {
    fn text(&self) -> String {
        format!("{}:{}", self.file, self.line)
    }

    /// `message` with this file's whole name, if it starts with a line of this file.
    fn claim(&self, message: &str) -> Option<String> {
        let rest = message.strip_prefix(&self.shortened)?.strip_prefix(':')?;
        let has_line = rest.starts_with(|c: char| c.is_ascii_digit());
        has_line.then(|| format!("{}:{rest}", self.file))
    }
}

/// The innermost first.
fn places(lua: &Lua) -> impl Iterator<Item = Place> {
    let at = |level| {
        lua.inspect_stack(level, |frame| {
            let source = frame.source();
            let name = source.source.filter(|name| name != OWN_CHUNK)?;
            let shortened = source.short_src?.into_owned();
            Some(Place {
                file: name.strip_prefix('@').unwrap_or(&shortened).to_owned(),
                shortened,
                line: frame.current_line()?,
            })
        })
    };
    (0..).map_while(at).flatten()
}

/// `message`, after the file and line that is being run.
pub fn at_this_line(lua: &Lua, message: impl Display) -> String {
    match places(lua).next() {
        Some(place) => format!("{}: {message}", place.text()),
        None => message.to_string(),
    }
}

fn located(lua: &Lua, message: &str) -> Error {
    let places: Vec<_> = places(lua).take(1 + MAX_CALLERS).collect();
    let claimed = places.iter().find_map(|place| place.claim(message));
    let message = claimed.unwrap_or_else(|| at_this_line(lua, message));
    let mut callers: Vec<_> = places.iter().map(Place::text).collect();
    callers.retain(|caller| !message.starts_with(&format!("{caller}:")));
    callers.dedup();
    Error::external(Located { message, callers })
}

fn root(error: &Error) -> &Error {
    match error {
        Error::CallbackError { cause, .. } => root(cause),
        _ => error,
    }
}

fn cause<T: error::Error + 'static>(error: &Error) -> Option<&T> {
    root(error).downcast_ref()
}

/// The error as a script sees it.
pub fn message(error: &Error) -> String {
    match root(error) {
        Error::RuntimeError(message) | Error::SyntaxError { message, .. } => message.clone(),
        other => other.to_string(),
    }
}

/// Gives `error` a place and `prefix`, unless it has come up from a deeper call.
pub fn locate(lua: &Lua, prefix: &str, error: Error) -> Error {
    if cause::<Located>(&error).is_some() || is_output_closed(&error) {
        return error;
    }
    located(lua, &format!("{prefix}{}", message(&error)))
}

/// The message handler for `xpcall`. A failed `assert` has no place until it comes here.
pub fn handle(lua: &Lua, thrown: Value) -> Result<Value> {
    let error = match thrown {
        Value::Error(error) => locate(lua, "", *error),
        Value::String(text) => located(lua, &text.to_string_lossy()),
        other => located(lua, &other.to_string()?),
    };
    Ok(Value::Error(error.into()))
}

pub fn is_output_closed(error: &Error) -> bool {
    cause::<OutputClosed>(error).is_some()
}

/// Prints the message, which may have several lines, and then the callers.
pub fn report(error: &Error) {
    let callers = cause::<Located>(error).map_or(&[][..], |located| &located.callers);
    let message = message(error).replace('\t', "  ");
    let mut lines = message.lines();
    report::error(lines.next().unwrap_or_default());
    let callers = callers.iter().map(|at| format!("from {at}"));
    for line in lines.map(str::to_owned).chain(callers) {
        // With standard error closed there is nowhere left to complain.
        writeln!(io::stderr(), "  {}", harmless(line)).ok();
    }
}
