//! What must never happen to the user's files.

use std::{
    fs,
    os::unix::fs::symlink,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use zedex_tests::program_path;

use crate::tape_tools::desk::{desk_with, odd};
use zedex_tests::{Desk, tapes::code_file};

fn extracted() -> Desk {
    let desk = desk_with("a.tap", odd("UPPER.TAP"));
    desk.ok("extract a.tap -o x");
    desk
}

#[test]
fn no_file_is_replaced_without_force() {
    let desk = extracted();
    let commands = [
        ("convert a.tap b.tzx", "b.tzx"),
        ("pack x -o b.tap", "b.tap"),
        ("pack --code a.tap --address 32768 -o c.tap", "c.tap"),
        ("extract a.tap -o .", "./003-code.bin"),
    ];
    for (command, name) in commands {
        desk.write(name, "mine");
        let before = desk.names(".");
        let expected = format!("{name}: the file already exists; --force replaces it");
        assert_eq!(desk.fails(command), expected);
        assert_eq!(
            (desk.read(name), desk.names(".")),
            (b"mine".to_vec(), before)
        );
        desk.ok(&format!("{command} --force"));
        assert_ne!(desk.read(name), b"mine");
    }
}

#[test]
fn a_write_that_fails_part_way_leaves_things_as_they_were() {
    let desk = desk_with("a.tap", [odd("UPPER.TAP"), odd("screen-only.tap")].concat());
    desk.write("old.wav", "mine");
    for command in ["convert a.tap old.wav --force", "extract a.tap -o x"] {
        let script = format!("trap '' XFSZ; ulimit -f 4; exec \"$0\" {command}");
        let mut shell = Command::new("sh");
        shell.current_dir(desk.path(".")).args(["-c", &script]);
        let output = shell.arg(program_path("zedex-tape")).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{command}");
        assert!(output.stderr.ends_with(b"File too large\n"));
        assert_eq!(desk.names("."), ["a.tap", "old.wav"]);
        assert_eq!(desk.read("old.wav"), b"mine");
    }
}

#[test]
fn a_manifest_that_points_outside_its_folder_is_refused() {
    for file in ["003-code.bin", "001-test.bas"] {
        for escape in [Some("../a.tap"), Some("link"), None] {
            let desk = extracted();
            symlink("../a.tap", desk.path("x/link")).unwrap();
            let absolute = desk.path("a.tap");
            let escape = escape.unwrap_or(absolute.to_str().unwrap());
            desk.edit("x/manifest.json", file, escape);
            let expected = format!("x/manifest.json: \"{escape}\" is outside the folder");
            assert_eq!(desk.fails("pack x -o b.tap"), expected);
            assert_eq!(desk.names("."), ["a.tap", "x"]);
        }
    }
}

#[test]
fn extract_does_not_write_through_a_link() {
    let desk = extracted();
    fs::remove_file(desk.path("x/003-code.bin")).unwrap();
    symlink("../outside", desk.path("x/003-code.bin")).unwrap();
    assert_eq!(
        desk.fails("extract a.tap -o x --force"),
        "x/003-code.bin: it is not a plain file"
    );
    assert_eq!(desk.names("."), ["a.tap", "x"]);
}

#[test]
fn a_broken_manifest_is_reported_with_its_line() {
    let desk = extracted();
    desk.edit("x/manifest.json", "parameter1", "parametre1");
    let error = desk.fails("pack x -o b.tap");
    assert!(
        error.starts_with("x/manifest.json: line 10: unknown field `parametre1`"),
        "{error}"
    );

    desk.edit("x/manifest.json", "\"version\": 1", "\"version\": 2");
    let manifest = desk.read("x/manifest.json");
    assert!(desk.fails("pack x -o b.tap").contains("it is version 2"));
    assert_eq!(desk.read("x/manifest.json"), manifest);
}

#[test]
fn closing_the_pipe_is_silent() {
    let desk = desk_with("a.tap", odd("UPPER.TAP").repeat(2000));
    for arguments in ["list a.tap", "list a.tap --json", "basic a.tap"] {
        let mut command = Command::new(program_path("zedex-tape"));
        command
            .current_dir(desk.path("."))
            .args(arguments.split(' '));
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(0), vec![]),
            "{arguments}"
        );
    }
}

#[test]
fn a_file_that_is_no_tape_gets_one_line_from_every_command() {
    let desk = desk_with("empty.tap", "");
    desk.write("text.tap", "This is a read-me file.\n".repeat(50));
    desk.write("snapshot.z80", odd("raw-pages.z80"));
    for name in ["missing.tap", "empty.tap", "text.tap", "snapshot.z80"] {
        for command in [
            "list @",
            "basic @",
            "check @",
            "extract @ -o x",
            "convert @ b.tzx",
        ] {
            let error = desk.fails(&command.replace('@', name));
            assert!(error.starts_with(&format!("{name}: ")), "{error}");
        }
    }
    assert_eq!(desk.names(".").len(), 3);
}

#[test]
fn wrong_usage_exits_with_2() {
    let desk = extracted();
    let commands = [
        "convert a.tap b.mp3",
        "pack -o b.tap",
        "pack x --address 32768 -o b.tap",
        "pack --code a.tap -o b.tap",
        "pack --code a.tap --address 65536 -o b.tap",
    ];
    for command in commands {
        desk.ends(2, command);
    }
}

#[test]
fn a_signal_leaves_no_temporary_file_and_one_that_is_ignored_stays_so() {
    let desk = desk_with("a.tap", code_file(0, &[0xFF; 60_000]).repeat(6));
    let program = program_path("zedex-tape");
    for (setting, signals) in [
        ("--default-signal", &["INT"][..]),
        ("--default-signal", &["TERM"]),
        ("--default-signal", &["HUP"]),
        ("--ignore-signal=HUP", &["HUP", "TERM"]),
    ] {
        let mut command = desk.command(&format!("env {setting}"));
        let arguments = ["convert", "a.tap", "a.wav", "--rate", "384000"];
        let mut child = command.arg(&program).args(arguments).spawn().unwrap();
        while desk.names(".").len() == 1 && child.try_wait().unwrap().is_none() {
            thread::yield_now();
        }
        for signal in signals {
            assert_eq!(child.try_wait().unwrap(), None, "before {signal}");
            desk.ask(&format!("kill -{signal} {}", child.id()));
            thread::sleep(Duration::from_millis(50));
        }
        assert_eq!(child.wait().unwrap().code(), Some(130), "{signals:?}");
        assert_eq!(desk.names("."), ["a.tap"], "{signals:?}");
    }
}
