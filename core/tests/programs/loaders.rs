//! A loader whose waits are skipped ends as it would in single steps.

use crate::rig::{Output, Unwatching, saved, seeded};
use proptest::{
    prelude::*,
    test_runner::{RngAlgorithm, TestRng},
};
use zedex_core::{InterruptMode, Key, Keys, Loading, Machine, Model, Registers, Stop, Until};

const FRAMES: usize = 6;
/// B, D, E, H and L, as an opcode numbers them. C holds the level.
const COUNTERS: [u8; 5] = [0, 2, 3, 4, 5];

fn pick<T: Copy>(random: &mut TestRng, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len())]
}

/// Counts up or down, and perhaps leaves when the count runs out.
fn count(random: &mut TestRng, r: u8) -> Vec<u8> {
    let (step, pair_step) = (
        4 | r << 3 | random.random_range(0..2),
        pick(random, &[0x13, 0x1B, 0x23, 0x2B]),
    );
    match random.random_range(0..12) {
        0 => vec![],
        1 => vec![step],
        2 => vec![step, 0x20, 1, 0xC9],
        3 => vec![0x10, 1, 0xC9],
        4 => vec![pair_step],
        5 => vec![0xDD, pick(random, &[0x2C, 0x25, 0x23]), 0xC8],
        // RET M, RET PE and the like.
        6 => vec![step, pick(random, &[0xE0, 0xE8, 0xF0, 0xF8])],
        _ => vec![step, 0xC8],
    }
}

fn read(random: &mut TestRng) -> Vec<u8> {
    match random.random_range(0..6) {
        0 => vec![0xDB, 0xFE],
        1 => vec![0xAF, 0xDB, 0xFE],
        2 => vec![0x3A, 0x00, pick(random, &[0x00, 0x5B, 0xF0]), 0xDB, 0xFE],
        // PUSH BC : LD BC,port : IN A,(C) : POP BC
        3 => vec![
            0xC5,
            0x01,
            0xFE,
            pick(random, &[0x7F, 0xFF]),
            0xED,
            0x78,
            0xC1,
        ],
        _ => vec![
            0x3E,
            pick(random, &[0x7F, 0xFF, 0x00, 0xFB]),
            0xDB,
            pick(random, &[0xFE, 0xFE, 0xFC, 0xFF]),
        ],
    }
}

/// Leaves zero set while the level is as in C, and perhaps leaves if a key is down.
const TESTS: [&[u8]; 8] = [
    &[0xE6, 0x40, 0xA9, 0xE6, 0x40],
    &[0xCE, 0x20, 0xA9, 0xE6, 0x40],
    &[0xA9, 0xE6, 0x40],
    &[0x1F, 0xA9, 0xE6, 0x20],
    &[0x1F, 0xD0, 0xA9, 0xE6, 0x20],
    &[0xCB, 0x1F, 0xC8, 0xA9, 0xE6, 0x20],
    &[0xA9, 0xCB, 0x77],
    &[0xA9, 0x87, 0xF8, 0xBF],
];

/// Things that loaders do in the loop, and things that must keep it from being skipped.
fn meanwhile(random: &mut TestRng, r: u8) -> Vec<u8> {
    match random.random_range(0..48) {
        0 => vec![0x00],
        1 => vec![0x37],
        2 => vec![0x3F],
        3 => vec![0xED, 0x4F],
        4 => vec![0xFD, 0x6F],
        5 => vec![0xF5, 0xF1],
        6 => vec![0xCD, 0x08, 0x00],
        7 => vec![0xF5, 0x3E, 3, 0x3D, 0x20, 0xFD, 0xF1],
        8 => vec![0xD3, 0xFE],
        9 => vec![0x32, 0x00, 0x58],
        // Uses of the counter: in a sum, as the level, as an address and as a second count.
        10 => vec![0xB8 | r, 0xD8],
        11 => vec![0xCB, 0x60 | r, 0x28, 1, 0x00],
        12 => vec![0xBE, 0x38, 1, 0x00],
        13 => vec![4 | r << 3],
        14 => vec![0x06 | r << 3, 5],
        15 => vec![0x08],
        16 => vec![0xF5, 0xED, 0x5F, 0xFE, 0x70, 0x38, 1, 0x00, 0xF1],
        17 => vec![0xD9, 0x04, 0xD9],
        18 => vec![pick(random, &[0xEA, 0xFA]), 0x08, 0x00],
        _ => vec![],
    }
}

/// A routine at `at` that waits for an edge and draws a stripe.
fn edge_routine(random: &mut TestRng, at: u16, r: u8) -> Vec<u8> {
    let mut code = match random.random_range(0..3) {
        0 => vec![0x3E, random.random_range(1..30), 0x3D, 0x20, 0xFD, 0xA7],
        1 => vec![
            0xC5,
            0x01,
            random.random_range(1..30),
            0,
            0x0B,
            0x78,
            0xB1,
            0x20,
            0xFB,
            0xC1,
        ],
        _ => vec![],
    };
    let head = code.len();
    let mut parts = vec![read(random), pick(random, &TESTS).to_vec()];
    let counting = count(random, r);
    match random.random_range(0..4) {
        0 => parts.insert(1, counting),
        // It leaves at an edge, counts, and jumps back whatever the flags.
        1 => parts.extend([vec![0x20, counting.len() as u8 + 2], counting]),
        _ => parts.insert(0, counting),
    }
    let jump_always = parts.len() == 4;
    for _ in 0..2 {
        let place = random.random_range(0..3);
        parts.insert(place, meanwhile(random, r));
    }
    code.extend(parts.concat());
    let back = (head as isize - code.len() as isize - 2) as u8;
    match random.random() {
        _ if jump_always => code.extend([0x18, back]),
        true => code.extend([0x28, back]),
        false => code.extend([&[0xCA], &(at + head as u16).to_le_bytes()[..]].concat()),
    }
    code.extend([
        0x79,
        0x2F,
        0x4F,
        0xE6,
        pick(random, &[0x07, 0x1F]),
        0xD3,
        0xFE,
        0x37,
        0xC9,
    ]);
    code
}

/// Tones, pulses, data and pauses, of lengths that do and do not run a counter out.
fn tape(random: &mut TestRng) -> Vec<u8> {
    let mut tape = b"ZXTape!\x1A\x01\x14".to_vec();
    for _ in 0..40 {
        let longest = pick(random, &[200, 2500, 2500, 20_000]);
        let [[a, b], [c, d]] =
            [0; 2].map(|_| random.random_range::<u16, _>(1..longest).to_le_bytes());
        tape.extend(match random.random_range(0..8) {
            0 => vec![0x20, random.random_range(0..30), 0],
            1 | 2 => vec![0x12, a, b, random.random_range(1..20), 0],
            3 => vec![0x13, 2, a, b, c, d],
            _ => vec![
                0x14,
                a,
                b,
                c,
                d,
                8,
                0,
                0,
                2,
                0,
                0,
                random.random(),
                random.random(),
            ],
        });
    }
    tape
}

/// A machine that calls a generated routine for ever, and keeps each count and its flags.
fn machine_with_loader(random: &mut TestRng) -> Box<Machine> {
    let model = pick(random, &[Model::Spectrum48, Model::Spectrum128]);
    let mut rom = vec![0xC9; 0x4000];
    rom[0x38] = 0xFB;
    let mut machine = Box::new(Machine::new(model, &rom.repeat(model.rom_len() / 0x4000)).unwrap());
    machine.set_paging(pick(random, &[0x10, 0x11, 0x14]));
    let mut hardware = machine.hardware();
    (hardware.late_timing, hardware.invert_tape, hardware.issue_2) = random.random();
    machine.set_hardware(hardware);
    machine.set_loading(pick(random, Loading::ALL));
    machine.set_keys(pick(
        random,
        &[Keys::NONE, Keys::NONE, Key::Q.into(), Key::M.into()],
    ));
    if random.random() {
        machine.play_tape();
    }

    let start: u16 = pick(random, &[0x6000, 0x7FD0, 0x9000, 0x9000, 0xBFD0, 0xF000])
        + random.random_range(0..32);
    let (r, [low, high]) = (pick(random, &COUNTERS), (start + 16).to_le_bytes());
    // LD r,n : CALL : PUSH AF : LD A,r : EXX : ADD A,E : POP BC : XOR C : LD E,A : EXX : NOP : JR
    let mut code = vec![6 | r << 3, random.random(), 0xCD, low, high, 0xF5, 0x78 | r];
    code.extend([0xD9, 0x83, 0xC1, 0xA9, 0x5F, 0xD9, 0x00, 0x18, 0xF0]);
    code.extend(edge_routine(random, start + 16, r));
    if random.random_ratio(1, 4) {
        // It rewrites its own routine: POP AF : LD A,r : AND 7 : LD (nn),A
        let [low, high] = (start + random.random_range(16..code.len() as u16)).to_le_bytes();
        code[7..14].copy_from_slice(&[0xF1, 0x78 | r, 0xE6, 0x07, 0x32, low, high]);
    }
    for (address, byte) in (start..).zip(code) {
        machine.poke(address, byte);
    }
    let mut registers = machine.registers();
    (registers.pc, registers.sp) = (start, pick(random, &[0x5F00, 0x8800, 0xE000]));
    registers.iff1 = random.random_ratio(1, 8);
    (registers.im, registers.iff2) = (InterruptMode::One, registers.iff1);
    machine.set_registers(registers);
    machine
}

/// The output, the last state, the CPU at each stop, and the reads that the host was shown.
fn record(
    machine: &Machine,
    (tape, stride, is_seen): (&[u8], u64, bool),
    in_steps: bool,
) -> (Output, Vec<u8>, Vec<(u64, Registers)>, u32) {
    let (mut machine, mut output) = (Box::new(machine.clone()), Output::default());
    let (mut stops, mut reads) = (Vec::new(), 0);
    while output.frames.len() < FRAMES {
        let end = machine.t_states() + stride;
        let mut host = Unwatching::new(&mut output, is_seen);
        host.tape = tape;
        let mut stop = Stop::Reached;
        while stop == Stop::Reached && in_steps && machine.t_states() < end {
            stop = machine.run(Until::Step, &mut host, &mut ());
        }
        if stop == Stop::Reached {
            stop = machine.run(Until::TStates(end), &mut host, &mut ());
        }
        reads += host.reads;
        stops.push((machine.t_states(), machine.registers()));
        if stop == Stop::FrameEnd {
            output.frames.push(output.picture.clone());
        }
    }
    (output, saved(&machine), stops, reads)
}

#[test]
fn skipped_waits_are_exact() {
    let cases = seeded(400).cases;
    let mut shortened = 0;
    for case in 0..cases {
        let seed = [u32::to_le_bytes(case); 8].concat();
        let random = &mut TestRng::from_seed(RngAlgorithm::ChaCha, &seed);
        let (machine, tape) = (machine_with_loader(random), tape(random));
        let stride = pick(random, &[997, 9973, 99_991]);
        let stepped = record(&machine, (&tape, stride, true), true);
        let seen = record(&machine, (&tape, stride, true), false);
        let unseen = record(&machine, (&tape, stride, false), false);
        for skipped in [&seen, &unseen] {
            let differing = stepped.2.iter().zip(&skipped.2).find(|(a, b)| a != b);
            assert_eq!(differing, None, "case {case}");
            assert!(stepped.1 == skipped.1, "the state in case {case}");
        }
        assert!(stepped.0 == seen.0, "the output in case {case}");
        shortened += u32::from(2 * unseen.3 < stepped.3);
    }
    assert!(shortened > cases / 4, "only {shortened} were skipped");
}
