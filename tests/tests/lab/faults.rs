//! Scripts that go wrong.

use crate::lab::lab;
use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

#[test]
fn a_mistake_is_named_with_the_scripts_line() {
    let desk = lab();
    for (line, named) in [
        ("m:peek('lifes')", "lifes"),
        ("m:hold('FIER')", "FIER"),
        ("m:run{ frame = 1 }", "frame"),
        ("zx.open(nil, { modle = '48k' })", "modle"),
        ("zx.open(nil, { model = 'scorpion' })", "scorpion"),
        ("zx.open('lost.tap')", "lost.tap"),
        ("m:set_registers{ hx = 1 }", "hx"),
        ("m:set_registers{ a = 256 }", "256"),
        ("m:peek(65536)", "65536"),
        ("m:poke(-1, 0)", "-1"),
        ("m:poke(0x8000, 300)", "300"),
        ("m:peek{ bank = 3, address = 0xC000 }", "bank 3"),
        ("local _ = m:records(0x8000, { 'room' }).rom", "rom"),
        ("assert(false, 'not so')", "not so"),
        ("m:poke(0x8000, 0x18, 0xFE); m:call(0x8000)", "0x8000"),
        (
            "m:poke(0x9000, 0x18, 0xFE); m:set_registers{ pc = 0x9000 }; m:run{ pc = 1, timeout = 5 }",
            "0x9000",
        ),
    ] {
        desk.write("a.lua", format!("local m = zx.open()\n\n{line}\n"));
        let (_, complaint) = desk.ends(1, "a.lua");
        let first = complaint.lines().next().unwrap();
        assert!(
            first.starts_with("error: a.lua:3: ") && first.contains(named),
            "{line}: {complaint}"
        );
    }
}

#[test]
fn a_script_that_cannot_be_run_is_named_with_the_cause() {
    let desk = lab();
    assert!(desk.fails("a.lua").starts_with("a.lua: No such file"));
    desk.write("a.lua", b"\xFF\xFEx\0=\0=\0");
    assert!(desk.fails("a.lua").ends_with("near '=='"));
    let long = format!("{}.lua", "long".repeat(30));
    desk.write(&long, "#!lab\nx = = 1\n");
    assert!(desk.fails(&long).starts_with(&format!("{long}:2: ")));
    desk.write("a.lua", "");
    assert_eq!(
        desk.ends(0, "a.lua").1,
        "warning: a.lua: the script is empty\n"
    );
}

#[test]
fn ctrl_c_stops_any_script() {
    for endless in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "coroutine.wrap(function() while true do end end)()",
        "zx.open():run{ frames = 1000000000 }",
        "io.read()",
        "zx.open():capture('a.gif', function() print() io.read() end)",
    ] {
        let desk = lab();
        let begun = if endless.contains("print") {
            ""
        } else {
            "print()"
        };
        desk.write("a.lua", format!("{begun}\n{endless}"));
        let mut command = desk.interruptible("zedex-headless lab a.lua");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut script = command.spawn().unwrap();
        let _open_input = script.stdin.take();
        let mut output = BufReader::new(script.stdout.take().unwrap());
        output.read_line(&mut String::new()).unwrap();
        desk.ask(&format!("kill -INT {}", script.id()));
        assert_eq!(script.wait().unwrap().code(), Some(1), "{endless}");
        assert_eq!(desk.names(""), ["a.lua"], "{endless}");
    }
}
