//! `lab`: experiments on a running machine, written in Lua.
//!
//! `zx.lua` describes every call, for editors and for the prompt's help. The calls are in `calls`.

mod arguments;
mod bcd;
mod calls;
mod errors;
mod event;
mod interpreter;
mod interrupt;
mod location;
mod registers;
mod running;
mod subject;
mod symbols;
mod trigger;
mod tripwires;
mod view;

use interpreter::Interpreter;
use std::{ffi::OsString, path::Path, process::ExitCode};

/// The command line of `lab`.
#[derive(Clone, Debug, clap::Args)]
#[command(
    after_help = "A script is a program with all your rights: run only those that you trust."
)]
pub struct Options {
    /// A Lua 5.4 script, then whatever it is to get as `arg` and `...`; with none, a prompt
    #[arg(value_name = "SCRIPT.lua [ARG]", trailing_var_arg = true)]
    script: Vec<OsString>,
}

/// Runs the script, or the prompt, and reports any error.
pub fn run(options: &Options) -> ExitCode {
    interrupt::catch();
    let outcome = match options.script.split_first() {
        Some((script, arguments)) => Interpreter::new(Path::new(script).parent())
            .and_then(|interpreter| interpreter.run_file(script, arguments)),
        None => Ok(()),
    };
    match outcome {
        Err(error) if !errors::is_output_closed(&error) => {
            errors::report(&error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
