//! The examples in `docs/tapes.md`.

use std::{env, process::Command};

use zedex_tests::program_path;

use crate::desk::empty_desk;

#[test]
fn the_manuals_examples_print_what_it_says() {
    let page = include_str!("../../../docs/tapes.md");
    let sessions = page.split("```console").skip(1);
    let sessions = sessions.map(|rest| rest.split_once("```").unwrap().0);
    let examples = Vec::from_iter(sessions.flat_map(|text| text.trim_end().split("\n$ ").skip(1)));
    assert!(examples.len() > 10);

    let programs = program_path("zedex-tape").with_file_name("");
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let desk = empty_desk();
    for example in examples {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        let mut shell = Command::new("sh");
        shell.current_dir(desk.path(".")).env("PATH", &path);
        let output = shell
            .args(["-c", &format!("exec 2>&1; {command}")])
            .output()
            .unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        assert_eq!(printed.trim_end(), expected, "{command}");
        assert_eq!(
            output.status.success(),
            !expected.starts_with("error: ") || command.contains("$?")
        );
    }
}
