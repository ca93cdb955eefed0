//! Other people's games and demos.

use crate::starting::start::{loading, run_to};
use std::{path::PathBuf, thread};
use zedex_core::{Key, Loading, Machine, Model, Registers};
use zedex_tests::{Running, corpus};
use zedex_tools::Setup;

fn software(name: &str) -> PathBuf {
    corpus(&format!("software/{name}"))
}

/// Each tape, and the model that it should get.
const TAPES: [(&str, Model); 12] = [
    ("botb2010.tap", Model::Spectrum48),
    ("buzzsaw-plus.tap", Model::Spectrum48),
    ("cherilperils.tzx", Model::Spectrum48),
    ("columns.tzx", Model::Spectrum128),
    ("dreamwalker-48.tzx", Model::Spectrum48),
    ("gokumal.tap", Model::Spectrum128),
    ("gospeccy-fire.tap", Model::Spectrum48),
    ("infinity.tzx", Model::Spectrum128),
    ("lalaprologue.tzx", Model::Spectrum48),
    ("mescaline-128.tap", Model::Spectrum128),
    ("overscan.tap", Model::Spectrum128),
    ("shock-megademo.tap", Model::Spectrum128),
];

/// Loading for real takes long, so the rest do it only under `make test-slow`.
const ALWAYS_FOR_REAL: [&str; 4] = [
    "gospeccy-fire.tap",
    "infinity.tzx",
    "lalaprologue.tzx",
    "overscan.tap",
];

/// Enough of the registers to tell one moment of a program from the others.
fn moment(test: &Running) -> [u16; 5] {
    let Registers {
        pc, sp, ix, de, hl, ..
    } = test.player.machine().registers();
    [pc, sp, ix, de, hl]
}

/// Whether an address holds the ROM's clock, its seed, or what interrupts left below a stack.
fn depends_on_time(machine: &Machine, address: u16) -> bool {
    let (seed_and_frames, first_ramtop, ramtop) = (0x5C76..0x5C7B, 0xFF57, 0x5CB2);
    let stack_of_128 = 0x5BFF;
    let stacks = [
        first_ramtop,
        stack_of_128,
        machine.peek_word(ramtop),
        machine.registers().sp,
    ];
    seed_and_frames.contains(&address) || stacks.iter().any(|top| top.wrapping_sub(address) < 128)
}

/// The other addresses at which two machines differ. Banks but 5 and 2 count from 0xC000.
fn differences(one: &Machine, other: &Machine) -> Vec<u16> {
    let mut addresses = Vec::new();
    for &bank in one.model().ram_banks() {
        let start = match bank {
            5 => 0x4000,
            2 => 0x8000,
            _ => 0xC000,
        };
        let pairs = one.ram(bank).unwrap().iter().zip(other.ram(bank).unwrap());
        let differing = pairs.zip(start..=u16::MAX).filter(|((a, b), _)| a != b);
        addresses.extend(differing.map(|(_, address)| address));
    }
    addresses.retain(|&address| !depends_on_time(one, address));
    addresses
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn every_tape_starts_on_its_model_with_the_same_memory_fast_as_for_real() {
    thread::scope(|scope| {
        for (name, model) in TAPES {
            scope.spawn(move || assert_starts_alike(name, model));
        }
    });
}

fn assert_starts_alike(name: &str, model: Model) {
    let mut fast = Running::new(software(name), &Setup::default());

    assert_eq!(fast.run(2).player.machine().model(), model, "{name}");
    if !cfg!(slow) && !ALWAYS_FOR_REAL.contains(&name) {
        return;
    }
    let mut real = Running::new(software(name), &loading(Loading::Real));
    assert_eq!(real.player.machine().model(), model, "{name}");

    let last_block = fast.player.machine().tape_block();
    while real.player.machine().tape_block() < last_block {
        real.player.run_frame(&mut ()).unwrap();
    }
    while moment(&real) != moment(&fast) {
        run_to(&mut real, moment(&fast)[0], 20_000);
    }
    // This loader keeps a variable among its code.
    let expected: &[u16] = if name == "infinity.tzx" {
        &[0xF9EE]
    } else {
        &[]
    };
    let found = differences(fast.player.machine(), real.player.machine());
    assert_eq!(found, expected, "{name}");
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn multi_load_demos_reach_their_later_parts() {
    for (name, part_count, last_block) in
        [("shock-megademo.tap", 7, 19), ("mescaline-128.tap", 2, 23)]
    {
        let mut test = Running::new(software(name), &Setup::default());
        let mut parts = Vec::new();
        for _ in 0..60 {
            let machine = test.run(400).player.machine();
            if machine.activity().made_sound() {
                parts.push(machine.tape_block());
            }
            test.press(Key::Space).tv.samples.clear();
        }
        parts.dedup();
        assert_eq!(parts.len(), part_count, "{name} played at blocks {parts:?}");
        assert_eq!(parts.last(), Some(&last_block), "{name}");
    }
}
