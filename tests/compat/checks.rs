//! What is asked of the files of every release. Each name is within `tests/compat`.

use serde_json::Value;
use std::fs;
use zedex_core::{Machine, Model};
use zedex_tests::{Desk, Running, stored};
use zedex_tools::Setup;

/// A machine's model, its T-states, its PC, SP and HL, and the CRC-32 of all its RAM.
pub type Summary = (Model, u64, [u16; 3], u32);

/// A path within a desk's arguments.
pub fn quoted(name: &str) -> String {
    format!("'{}'", stored(name).display())
}

fn summary(machine: &Machine) -> Summary {
    let mut crc = flate2::Crc::new();
    for &bank in machine.model().ram_banks() {
        crc.update(machine.ram(bank).unwrap());
    }
    let found = machine.registers();
    let registers = [found.pc, found.sp, found.hl];
    (machine.model(), machine.t_states(), registers, crc.sum())
}

#[track_caller]
pub fn open_state(name: &str, expected: Summary) -> Running {
    let test = Running::new(stored(name), &Setup::default());
    assert_eq!(summary(test.player.machine()), expected, "{name}");
    test
}

#[track_caller]
pub fn assert_packs_to(folder: &str, original: &str) {
    let (desk, (_, extension)) = (Desk::of("zedex-tape"), original.rsplit_once('.').unwrap());
    desk.ok(&format!("pack {} -o packed.{extension}", quoted(folder)));
    assert!(desk.read(&format!("packed.{extension}")) == fs::read(stored(original)).unwrap());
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

/// `command` must still say of `file` all that it did.
#[track_caller]
pub fn assert_gives_json(command: &'static str, file: &str, json: &str) {
    let new = Desk::of(command).ok(&format!("{} --json", quoted(file)));
    let old = fs::read_to_string(stored(json)).unwrap();
    let [new, old] = [new, old].map(|text| serde_json::from_str(&text).unwrap());
    assert!(extends(&new, &old), "{new}");
}

/// Runs a release's script to its end, and gives the folder in which it has written.
#[track_caller]
pub fn run_experiment(release: &str) -> Desk {
    let (desk, folder) = (Desk::of("zedex-headless lab"), quoted(release));
    let table = desk.ok(&format!("{folder}/experiment.lua {folder}"));
    assert_eq!(Vec::from_iter(table.split_whitespace()), ["answer", "42"]);
    desk
}

#[track_caller]
pub fn assert_offers_flags(list: &str) {
    for line in fs::read_to_string(stored(list)).unwrap().lines() {
        let (command, flags) = line.split_once(": ").unwrap();
        let help = String::from_utf8(Desk::of("").ask(&format!("{command} --help"))).unwrap();
        let words = Vec::from_iter(help.split([' ', ',', '\n']));
        for flag in flags.split(' ') {
            assert!(words.contains(&flag), "{command} {flag}");
        }
    }
}
