//! Machines and files to try the formats on.

use proptest::{
    collection::vec,
    prelude::*,
    sample::Index,
    test_runner::{Config, RngSeed},
};
use zedex_core::{
    InterruptMode, Model, Registers,
    snapshot::{AyRegisters, Format, Snapshot},
};

pub type Bank = [u8; 0x4000];

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1982),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Eight different banks. The last is noise; the others have runs of every length and many an 0xED.
pub fn memory(seed: u32) -> Vec<Bank> {
    let mut state = seed;
    let mut random = move || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 24) as u8
    };
    let mut bank = |number| {
        let mut bytes = Vec::new();
        while bytes.len() < 0x4000 {
            let byte = [0xED, 0, random(), random()][usize::from(random() % 4)];
            let count = match random() {
                _ if number == 7 => 1,
                0..4 => 250 + usize::from(random() % 10),
                other => 1 + usize::from(other % 6),
            };
            bytes.resize(bytes.len() + count, byte);
        }
        *bytes.first_chunk().unwrap()
    };
    (0..8).map(&mut bank).collect()
}

/// No two bytes are the same.
pub fn registers() -> Registers {
    let mut r = Registers::default();
    (r.af, r.bc, r.de, r.hl) = (0x0102, 0x0304, 0x0506, 0x0708);
    (r.af_alt, r.bc_alt, r.de_alt, r.hl_alt) = (0x1112, 0x1314, 0x1516, 0x1718);
    (r.ix, r.iy, r.sp, r.pc) = (0x2122, 0x2324, 0x7526, 0x6728);
    (r.i, r.r, r.im) = (0x31, 0xB2, InterruptMode::Two);
    (r.iff1, r.iff2) = (true, true);
    r
}

pub fn machine(model: Model, memory: &[Bank]) -> Snapshot<'_> {
    let mut snapshot = Snapshot::new(model);
    snapshot.registers = registers();
    snapshot.border = 5;
    snapshot.frame_t_state = 40_000;
    if model.has_paging() {
        snapshot.paging = 0x1B;
        snapshot.ay = Some(AyRegisters::new(9, std::array::from_fn(|n| 15 - n as u8)));
    }
    for bank in model.ram_banks() {
        snapshot.set_bank(*bank, &memory[usize::from(*bank) % memory.len()]);
    }
    snapshot
}

pub fn file(snapshot: &Snapshot, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    let outcome = snapshot.write(format, &mut |piece| bytes.extend(piece));
    outcome.unwrap();
    bytes
}

pub fn bank(snapshot: &Snapshot, number: u8) -> Bank {
    let mut bytes = [0xAA; 0x4000];
    snapshot.unpack_bank(number, &mut bytes);
    bytes
}

#[track_caller]
pub fn assert_same_memory(found: &Snapshot, expected: &Snapshot) {
    for number in 0..8 {
        let (found, expected) = (bank(found, number), bank(expected, number));
        let difference = (0..0x4000).find(|at| found[*at] != expected[*at]);
        assert_eq!(difference, None, "in bank {number}");
    }
}

/// What every format holds. A 48K SNA also has PC in the two bytes below SP.
#[track_caller]
pub fn assert_same_machine(found: &Snapshot, expected: &Snapshot, is_via_sna: bool) {
    let essentials = |s: &Snapshot| (s.model, s.registers, s.border, s.paging);
    assert_eq!(essentials(found), essentials(expected));

    let mut memory: Vec<_> = (0..8).map(|number| bank(expected, number)).collect();
    if is_via_sna && expected.model != Model::Spectrum128 {
        let below = usize::from(expected.registers.sp.wrapping_sub(2));
        for (address, byte) in (below..).zip(expected.registers.pc.to_le_bytes()) {
            memory[[5, 2, 0][address / 0x4000 - 1]][address % 0x4000] = byte;
        }
    }
    assert_same_memory(found, &machine(expected.model, &memory));
}

/// One of `files` with a few bytes changed, most of them near its start, and perhaps cut short.
pub fn damaged(files: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let changes = vec((any::<Index>(), any::<bool>(), any::<u8>()), 0..5);
    (any::<Index>(), changes, any::<Option<Index>>()).prop_map(move |(which, changes, cut)| {
        let mut bytes = which.get(&files).clone();
        for (at, is_early, value) in changes {
            let at = at.index(bytes.len().min(if is_early { 128 } else { usize::MAX }));
            bytes[at] = value;
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        bytes
    })
}
