//! The files and scripts of version 0.1.

use serde_json::Value;
use std::{fs, path::PathBuf};
use zedex_core::{Console, Machine, Model, state::State};
use zedex_tests::{Desk, Running, project};
use zedex_tools::Setup;

fn stored(name: &str) -> PathBuf {
    project().join("tests/compat/0.1").join(name)
}

/// A path within a desk's arguments.
fn quoted(name: &str) -> String {
    format!("'{}'", stored(name).display())
}

fn ram_crc(machine: &Machine) -> u32 {
    let mut crc = flate2::Crc::new();
    for &bank in machine.model().ram_banks() {
        crc.update(machine.ram(bank).unwrap());
    }
    crc.sum()
}

#[test]
fn a_state_of_each_model_opens_whole_and_runs_on() {
    for (name, model, t_states, registers, crc) in [
        (
            "loading-16k.state",
            Model::Spectrum16,
            108_815_619,
            [0x05F5, 0x6FF2, 0xC704],
            0xBEA1_6383,
        ),
        (
            "beeping-48k.state",
            Model::Spectrum48,
            9_854_219,
            [0x162C, 0x6FF0, 0x09F4],
            0xDBE4_4759,
        ),
        (
            "playing-128k.state",
            Model::Spectrum128,
            25_952_338,
            [0x0F86, 0xFF4E, 0x5D0D],
            0xB5E0_2B30,
        ),
    ] {
        let mut test = Running::new(stored(name), &Setup::default());
        let machine = test.player.machine();
        let found = machine.registers();
        assert_eq!(
            (machine.model(), machine.t_states()),
            (model, t_states),
            "{name}"
        );
        assert_eq!([found.pc, found.sp, found.hl], registers, "{name}");
        assert_eq!(ram_crc(machine), crc, "{name}");
        let hardware = machine.hardware();
        assert_eq!(
            [hardware.issue_2, hardware.late_timing],
            [model == Model::Spectrum48; 2]
        );
        assert!(
            (0..10).any(|_| test.run(1).player.machine().activity().made_sound()
                || test.player.machine().activity().read_tape()),
            "{name}"
        );
        test.lines_until("DONE", 3000);
    }
}

#[test]
fn a_libretro_state_keeps_its_on_screen_keyboard() {
    let bytes = fs::read(stored("console-16k.state")).unwrap();
    let mut console = Console::new(zedex_core::launch::Preferences::default().switch_on());
    console.load_state(&State::parse(&bytes).unwrap()).unwrap();
    assert!(console.shows_keyboard());
    assert_eq!(console.machine().model(), Model::Spectrum16);
}

#[test]
fn a_recording_replays_to_its_end() {
    let text = Desk::of("zedex-headless capture").ok(&format!("{} --text", quoted("typing.rzx")));
    assert!(text.starts_with("7\n") && text.contains("0 OK"), "{text}");
}

#[test]
fn a_key_script_types_its_sum() {
    let arguments = format!("--keys {} --frames 400 --text", quoted("keys.txt"));
    assert!(
        Desk::of("zedex-headless capture")
            .ok(&arguments)
            .starts_with("-3\n")
    );
}

#[test]
fn a_manifest_packs_to_its_tape() {
    let desk = Desk::of("zedex-tape");
    desk.ok(&format!("pack {} -o count.tzx", quoted("count")));
    assert_eq!(
        desk.read("count.tzx"),
        fs::read(stored("count.tzx")).unwrap()
    );
}

/// Whether `new` has all that `old` has. It may have more fields.
fn extends(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            (old.iter()).all(|(key, old)| new.get(key).is_some_and(|new| extends(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| extends(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn a_listing_has_every_field() {
    let new = Desk::of("zedex-tape").ok(&format!("list {} --json", quoted("count.tzx")));
    let old = fs::read_to_string(stored("list.json")).unwrap();
    let [new, old] = [new, old].map(|text| serde_json::from_str(&text).unwrap());
    assert!(extends(&new, &old), "{new}");
}

#[test]
fn a_lab_script_runs() {
    let desk = Desk::of("zedex-headless lab");
    let table = desk.ok(&format!("{} {}", quoted("experiment.lua"), quoted("")));
    assert_eq!(Vec::from_iter(table.split_whitespace()), ["answer", "42"]);
    assert_eq!(desk.names("").len(), 6);
}

#[test]
fn every_flag_is_still_offered() {
    for line in fs::read_to_string(stored("flags.txt")).unwrap().lines() {
        let (command, flags) = line.split_once(": ").unwrap();
        let help = String::from_utf8(Desk::of("").ask(&format!("{command} --help"))).unwrap();
        let words = Vec::from_iter(help.split([' ', ',', '\n']));
        for flag in flags.split(' ') {
            assert!(words.contains(&flag), "{command} {flag}");
        }
    }
}
