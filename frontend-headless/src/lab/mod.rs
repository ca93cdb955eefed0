//! `lab`: experiments on a running machine, written in Lua.
//!
//! `zx.lua` describes every call, for editors and for the prompt's help. The calls are in `calls`.
//! All here only turns Lua's values into those of `zedex_debug`, which does the work, and back.

mod arguments;
mod calls;
mod capture;
mod errors;
mod event;
mod help;
mod interpreter;
mod interrupt;
mod layout;
mod location;
mod prompt;
mod records;
mod registers;
mod rows;
mod running;
mod tables;
mod target;
mod trigger;
mod view;

use interpreter::Interpreter;
use std::{
    ffi::OsString,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};
use zedex_tools::report;

/// The command line of `lab`.
#[derive(Clone, Debug, clap::Args)]
#[command(
    after_help = "A script is a program with all your rights: run only those that you trust."
)]
pub struct Options {
    /// A Lua 5.4 script, then whatever it is to get as `arg` and `...`; with none, a prompt
    #[arg(value_name = "SCRIPT.lua [ARG]", trailing_var_arg = true)]
    script: Vec<OsString>,

    /// Print the types of the calls, for an editor that uses the Lua language server
    #[arg(long, conflicts_with = "script")]
    annotations: bool,
}

/// Runs the script, or the prompt, and reports any error.
pub fn run(options: &Options) -> ExitCode {
    interrupt::catch();
    let outcome = match options.script.split_first() {
        Some((script, arguments)) => Interpreter::new(Path::new(script).parent())
            .and_then(|interpreter| interpreter.run_file(script, arguments)),
        None if options.annotations => {
            let printed = io::stdout().write_all(help::ANNOTATIONS.as_bytes());
            return report::exit(printed);
        }
        None => prompt::run(),
    };
    match outcome {
        Err(error) if !errors::is_output_closed(&error) => {
            errors::report(&error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
