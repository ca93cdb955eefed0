//! A scratch folder in which to run `zedex-tape`, and tapes to give it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use zedex_core::tape::{Signal, Tape, expand};
use zedex_tests::{Desk, corpus, entries, fixture};

pub fn empty_desk() -> Desk {
    Desk::of("zedex-tape")
}

pub fn desk_with(name: &str, bytes: impl AsRef<[u8]>) -> Desk {
    let desk = empty_desk();
    desk.write(name, bytes);
    desk
}

pub fn blocks(desk: &Desk, name: &str) -> Vec<serde_json::Value> {
    let json = desk.ok(&format!("list {name} --json"));
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    json["blocks"].as_array().unwrap().clone()
}

fn tapes_under(folder: &Path) -> Vec<PathBuf> {
    let mut tapes = Vec::new();
    for path in entries(folder) {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if path.is_dir() {
            tapes.extend(tapes_under(&path));
        } else if ["tap", "tzx", "pzx", "csw"]
            .iter()
            .any(|it| extension == *it)
        {
            tapes.push(path);
        }
    }
    tapes
}

pub fn odd_tapes() -> Vec<PathBuf> {
    let mut tapes = tapes_under(&fixture("odd-files"));
    tapes.retain(|path| !path.ends_with("empty.tap"));
    assert!(tapes.len() > 20);
    tapes
}

pub fn corpus_tapes() -> Vec<PathBuf> {
    let tapes = tapes_under(&corpus(""));
    assert!(tapes.len() > 50);
    tapes
}

pub fn odd(name: &str) -> Vec<u8> {
    fs::read(fixture("odd-files").join(name)).unwrap()
}

/// The data of each block that has some.
pub fn data_of(file: &[u8]) -> Vec<Vec<u8>> {
    let blocks = Tape::new(file).unwrap().all_blocks();
    blocks
        .filter_map(|block| Some(block.data()?.to_vec()))
        .collect()
}

/// The level and length of each pulse, with those of one level joined.
pub fn pulses_of(file: &[u8]) -> Vec<(bool, u32)> {
    let signals = Vec::from_iter(Tape::new(&expand(file).unwrap()).unwrap().signals());
    let pulse = |signal: &Signal| match *signal {
        Signal::Pulse { high, t_states } => Some((high, t_states)),
        _ => None,
    };
    let level = |signal: &Signal| pulse(signal).map(|(high, _)| high);
    let joined = |run: &[Signal]| run.iter().filter_map(pulse).reduce(|a, b| (a.0, a.1 + b.1));
    signals
        .chunk_by(|a, b| level(a) == level(b))
        .filter_map(joined)
        .collect()
}
