//! Runs the examples on a page of the manual.

use crate::{Desk, program_path};
use std::env;

/// Runs each `$ command` of the page's `console` blocks in one folder, and compares what it prints.
/// Returns how many there were.
pub fn follow_manual(page: &str) -> usize {
    let sessions = page.split("```console").skip(1);
    let sessions = sessions.map(|rest| rest.split_once("```").unwrap().0);
    let examples = Vec::from_iter(sessions.flat_map(|text| text.trim_end().split("\n$ ").skip(1)));

    let programs = program_path("zedex-tape").with_file_name("");
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let desk = Desk::of("sh");
    for example in &examples {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        let mut shell = desk.command("sh -c");
        shell
            .env("PATH", &path)
            .arg(format!("exec 2>&1; {command}"));
        let output = shell.output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        assert_eq!(printed.trim_end(), expected, "{command}");
        let should_succeed = !expected.starts_with("error: ") || command.contains("$?");
        assert_eq!(output.status.success(), should_succeed, "{command}");
    }
    examples.len()
}
