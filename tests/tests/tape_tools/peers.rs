//! Agreement with Fuse and its utilities.

use std::{fs, path::PathBuf, process::Command, time::Duration};

use zedex_core::{Model, roms, tape::Format};

use crate::tape_tools::desk::{blocks, corpus_tapes, desk_with, odd_tapes};
use zedex_tests::{Desk, tapes::scrambled};

/// What one of Fuse's utilities prints about a tape, if it can read it.
fn peer(program: &str, desk: &Desk) -> Option<String> {
    let output = Command::new(program).arg(desk.path("a")).output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    (output.status.success() && output.stderr.is_empty()).then_some(text)
}

/// A desk for each TAP and TZX, with the tape on it as `a`.
fn desks(tapes: Vec<PathBuf>) -> impl Iterator<Item = (String, Desk)> {
    tapes.into_iter().filter_map(|path| {
        let tape = fs::read(&path).unwrap();
        matches!(Format::of(&tape)?, Format::Tap | Format::Tzx)
            .then(|| (path.display().to_string(), desk_with("a", tape)))
    })
}

fn block_counts_agree(tapes: Vec<PathBuf>) -> usize {
    let counts = desks(tapes).filter_map(|(name, desk)| {
        let theirs = peer("tzxlist", &desk)?.matches("--= Block #").count();
        // Fuse does not count the header of a second TZX as a block.
        let ours = blocks(&desk, "a")
            .into_iter()
            .filter(|it| it["kind"] != "glue");
        assert_eq!(ours.count(), theirs, "{name}");
        Some(())
    });
    counts.count()
}

/// Our listing as `listbasic` has it, without colour codes and hidden values.
fn without_escapes(line: &str) -> String {
    let mut parts = line.split("\\{");
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |text, part| text + part.split_once('}').unwrap().1)
}

fn listings_agree(tapes: Vec<PathBuf>) -> usize {
    let mut compared = 0;
    for (name, desk) in desks(tapes) {
        let Some(theirs) = peer("listbasic", &desk).filter(|text| !text.is_empty()) else {
            continue;
        };
        let ours = desk.ok("basic a");
        let ours = Vec::from_iter(ours.lines().filter(|line| !line.starts_with('#')));
        assert_eq!(ours.len(), theirs.lines().count(), "{name}");
        for (ours, theirs) in ours.into_iter().zip(theirs.lines()) {
            // `listbasic` shows machine code as keywords.
            if !ours.contains("\\{201}") {
                assert_eq!(without_escapes(ours), theirs, "{name}");
                compared += 1;
            }
        }
    }
    compared
}

#[test]
fn odd_tapes_agree_with_tzxlist_and_listbasic() {
    assert!(block_counts_agree(odd_tapes()) >= 14);
    assert!(listings_agree(odd_tapes()) >= 8);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn the_corpus_agrees_with_tzxlist_and_listbasic() {
    assert!(block_counts_agree(corpus_tapes()) >= 50);
    assert!(listings_agree(corpus_tapes()) >= 400);
}

#[test]
fn fuse_loads_and_starts_a_packed_tape_in_every_format() {
    // Adds up the 255 bytes after it into A, and stops at 24011.
    let adder = [
        0x21, 0xCC, 0x5D, 0x06, 0xFF, 0xAF, 0x86, 0x23, 0x10, 0xFC, 0x00, 0x00,
    ];
    let desk = desk_with("code.bin", [adder.as_slice(), &scrambled(255)].concat());
    let sum = scrambled(255).into_iter().fold(0, u8::wrapping_add);
    assert!(sum > 1, "Fuse exits with 0 or 1 for reasons of its own");
    desk.write("a.scr", scrambled(6912));
    // Fuse types LOAD "" only with a ROM that it finds by itself.
    fs::create_dir(desk.path(".spectrum-roms")).unwrap();
    desk.write(".spectrum-roms/48.rom", roms::for_model(Model::Spectrum48));

    for format in ["tap", "tzx", "pzx", "csw", "wav"] {
        desk.ok(&format!(
            "pack --code code.bin --address 24000 --screen a.scr -o a.{format}"
        ));
        assert_cmd::Command::new("fuse-sdl")
            .env("HOME", desk.path("."))
            .envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")])
            .args("--machine 48 --no-sound --speed 100000 --rate 200 --auto-load".split(' '))
            .args([
                "--debugger-command",
                "breakpoint 24011\ncommands 1\nexit z80:a\nend",
            ])
            .arg(desk.path(&format!("a.{format}")))
            .timeout(Duration::from_secs(60))
            .assert()
            .code(i32::from(sum));
    }
}
