//! Reads a program's command line.

use super::generate;
use crate::report;
use clap::{Command, Parser};
use std::process::{self, ExitCode};

/// The program's arguments. Like `--help`, `--generate` ends the program here.
pub fn parse<Arguments: Parser>() -> Arguments {
    let mut command = lenient(Arguments::command().arg(generate::flag()))
        .subcommand_required(false)
        .args_conflicts_with_subcommands(true);
    let matches = command.clone().get_matches();
    if let Some(&kind) = matches.get_one(generate::FLAG) {
        let status = report::exit(generate::print(kind, command));
        process::exit((status != ExitCode::SUCCESS).into());
    }
    Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.format(&mut command).exit())
}

/// Every choice is read in any letter case, and a negative number gets its option's own complaint.
fn lenient(command: Command) -> Command {
    command.mut_subcommands(lenient).mut_args(|option| {
        let has_value = option.get_action().takes_values() && !option.is_positional();
        option
            .ignore_case(has_value)
            .allow_negative_numbers(has_value)
    })
}
