//! A scratch folder in which to run `zedex-tape`, and tapes to give it.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Output,
};

use tempfile::TempDir;
use zedex_core::tape::{FileKind, Header, Signal, Tape, checksum, expand};
use zedex_tests::{corpus, fixture, program};

pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let desk = Self::new();
        desk.write(name, bytes);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Replaces text that must be in a file.
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = String::from_utf8(self.read(name)).unwrap();
        assert!(text.contains(old), "{old} is not in {text}");
        self.write(name, text.replace(old, new));
    }

    /// What a folder holds, sorted.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let name = |path: PathBuf| path.file_name().unwrap().to_str().unwrap().to_owned();
        entries(&self.path(folder)).into_iter().map(name).collect()
    }

    pub fn run(&self, arguments: &str) -> Output {
        let mut command = program("zedex-tape");
        command.current_dir(&self.0).args(arguments.split(' '));
        command.output().unwrap()
    }

    /// The standard output and standard error of a command that must end with `status`.
    pub fn ends(&self, status: i32, arguments: &str) -> (String, String) {
        let output = self.run(arguments);
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        assert_eq!(output.status.code(), Some(status), "{arguments}: {err}");
        (out, err)
    }

    /// The output of a command that must succeed.
    pub fn ok(&self, arguments: &str) -> String {
        self.ends(0, arguments).0
    }

    /// The one line of a command that must fail, without `error: `.
    pub fn fails(&self, arguments: &str) -> String {
        let (_, err) = self.ends(1, arguments);
        assert_eq!(err.lines().count(), 1, "{err}");
        err.trim_end().strip_prefix("error: ").unwrap().to_owned()
    }

    pub fn blocks(&self, name: &str) -> Vec<serde_json::Value> {
        let json = self.ok(&format!("list {name} --json"));
        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        json["blocks"].as_array().unwrap().clone()
    }
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()));
    paths.sort();
    paths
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

pub fn framed(flag: u8, data: &[u8]) -> Vec<u8> {
    [&[flag], data, &[flag ^ checksum(data)]].concat()
}

pub fn tap_block(block: &[u8]) -> Vec<u8> {
    [&(block.len() as u16).to_le_bytes(), block].concat()
}

/// A header and its data, as a TAP.
pub fn tap_file(kind: FileKind, name: &[u8; 10], parameters: [u16; 2], data: &[u8]) -> Vec<u8> {
    let header = Header {
        kind,
        name: *name,
        length: data.len() as u16,
        parameter1: parameters[0],
        parameter2: parameters[1],
    };
    [
        tap_block(&header.to_block()),
        tap_block(&framed(0xFF, data)),
    ]
    .concat()
}

pub fn tzx(blocks: &[&[u8]]) -> Vec<u8> {
    [b"ZXTape!\x1A\x01\x14".as_slice(), &blocks.concat()].concat()
}

/// A TZX block with a 0 of 500 T-states and a 1 of 1000, and half a second's pause.
pub fn turbo_block(block: &[u8]) -> Vec<u8> {
    let timings = [2000_u16, 600, 600, 500, 1000, 2501].map(u16::to_le_bytes);
    let len = (block.len() as u32).to_le_bytes();
    [
        &[0x11],
        timings.as_flattened(),
        &[8, 0xF4, 1],
        &len[..3],
        block,
    ]
    .concat()
}

/// Bytes with no pattern, the same each time.
pub fn scrambled(len: usize) -> Vec<u8> {
    let byte = |index: u32| (index.wrapping_mul(index).wrapping_mul(0x9E37_79B9) >> 24) as u8;
    (0..len as u32).map(byte).collect()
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
