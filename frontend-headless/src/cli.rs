//! The command line.

use crate::{Failure, bench, capture, controls, debug, lab, sheet};
use clap::{Parser, Subcommand};
use std::process::ExitCode;
use zedex_tools::{cli, report};

/// Runs a ZX Spectrum with no window
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Record video, sound, pictures or text
    Capture(Box<capture::Options>),
    /// Say which keys steer a game, and how to get it into play
    Controls(controls::Options),
    /// Make a captioned contact sheet of files or folders
    Sheet(sheet::Options),
    /// Experiment on a running program, in Lua
    Lab(lab::Options),
    /// Debug a program from an editor, by the Debug Adapter Protocol on standard input and output
    Debug(Box<debug::Options>),
    /// Measure the speed of emulation
    #[command(mut_arg("pok", |pok| pok.requires("cheats")))]
    Bench(bench::Options),
}

/// The `zedex-headless` program: does what the process's arguments ask.
pub fn run_command_line() -> ExitCode {
    let outcome = match cli::parse::<Arguments>().command {
        Command::Capture(options) => capture::run(&options),
        Command::Controls(options) => controls::run(&options),
        Command::Sheet(options) => sheet::run(&options),
        Command::Lab(options) => return lab::run(&options),
        Command::Debug(options) => {
            debug::run(*options);
            Ok(())
        }
        Command::Bench(options) => bench::run(&options).map_err(Failure::from),
    };
    match outcome {
        Err(Failure::Usage(message)) => {
            report::error(message);
            ExitCode::from(2)
        }
        Err(Failure::File(error)) => report::exit(Err(error)),
        other => report::exit(other),
    }
}
