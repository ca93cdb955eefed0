//! Copies, delays and idle loops end as they would if each round were run.

use crate::rig::{Output, Watcher, saved, seeded};
use proptest::{
    prelude::*,
    test_runner::{RngAlgorithm, TestRng},
};
use zedex_core::{CodeMap, Device, InterruptMode, Machine, Model, Registers, Stop, Until};

const FRAMES: u32 = 10;
/// The interrupt counts here, in ROM code of ours that also clicks the beeper.
const TICKS: u16 = 0x5C78;
const INTERRUPT: &[u8] = &[
    0xF5, 0x3A, 0x78, 0x5C, 0x3C, 0x32, 0x78, 0x5C, 0xD3, 0xFE, 0xF1, 0xFB, 0xC9,
];

const RETN: &[u8] = &[0xED, 0x45];

/// Writes a piece of code that begins at the given address.
type Piece = fn(&mut TestRng, u16) -> Vec<u8>;

fn with_word(opcode: u8, word: u16) -> [u8; 3] {
    let [low, high] = word.to_le_bytes();
    [opcode, low, high]
}

/// Copies overlap, and cross the screen, the ROM, the top of memory and themselves.
fn copy(random: &mut TestRng, at: u16) -> Vec<u8> {
    let near = |random: &mut TestRng, address: u16| {
        address.wrapping_add_signed(random.random_range(-300..300))
    };
    let places = [
        0,
        0x4000,
        0x4C00,
        0x5800,
        0x5900,
        0xA000,
        0xE000,
        at,
        at ^ 0x4000,
        at ^ 0x8000,
    ];
    let place = places[random.random_range(0..places.len())];
    let to = near(random, place);
    let from = [to.wrapping_sub(1), to.wrapping_add(1), random.random()][random.random_range(0..3)];
    let longest = [4, 40, 700][random.random_range(0..3)];
    let count = random.random_range(1..longest);
    let opcode = [0xB0, 0xB8][random.random_range(0..2)];
    let code = match random.random() {
        true => vec![0xED, opcode],
        false => [0xED, opcode - 0x10].repeat(random.random_range(1..80)),
    };
    let loads = [
        with_word(0x21, from),
        with_word(0x11, to),
        with_word(0x01, count),
    ];
    [loads.as_flattened(), &code].concat()
}

fn delay(random: &mut TestRng, at: u16) -> Vec<u8> {
    let (register, pair) = (
        [0, 1, 2, 3, 4, 5, 7][random.random_range(0..7)],
        random.random_range(0..3),
    );
    let halves = [[2 * pair, 2 * pair + 1], [2 * pair + 1, 2 * pair]][random.random_range(0..2)];
    let (load, body) = match random.random_range(0..3) {
        0 => return vec![0x06, random.random(), 0x10, 0xFE],
        1 => (
            vec![0x06 | register << 3, random.random()],
            vec![0x05 | register << 3],
        ),
        _ => (
            with_word(0x01 | pair << 4, random.random_range(1..900)).to_vec(),
            vec![0x0B | pair << 4, 0x78 | halves[0], 0xB0 | halves[1]],
        ),
    };
    let jump = if random.random() {
        vec![0x20, 0xFE - body.len() as u8]
    } else {
        with_word(0xC2, at + load.len() as u16).to_vec()
    };
    [load, body, jump].concat()
}

/// Waits for the interrupt's count, doing things that leave the loop idle and things that do not.
fn wait(random: &mut TestRng, _: u16) -> Vec<u8> {
    const MEANWHILE: [&[u8]; 12] = [
        &[0xC5, 0xC1],
        &[0xCD, 0x08, 0x00],
        &[0xED, 0x5B, 0x00, 0x40],
        &[0xFD, 0xCB, 0x01, 0x6E],
        &[0x32, 0x10, 0x58],
        &[0xF3, 0xFB],
        &[0xDD, 0xFD, 0x00],
        &[0x13],
        &[0xD3, 0xFE],
        &[
            0xF5, 0xED, 0x5F, 0xFE, 0x40, 0x38, 0x01, 0x00, 0xF1, 0xBF, 0x00,
        ],
        &[0xED, 0x4F],
        &[0xD9, 0x34, 0xD9],
    ];
    let pick = |_| MEANWHILE[random.random_range(0..MEANWHILE.len())];
    let body = Vec::from_iter((0..2).map(pick)).concat();
    let back = 0xFD - body.len() as u8;
    [
        &with_word(0x21, TICKS)[..],
        &[0x7E],
        &body,
        &[0xBE, 0x28, back],
    ]
    .concat()
}

/// What makes the rest harder: snow and its end, paging, `INI` from the paging port, and a HALT.
fn upset(random: &mut TestRng, _: u16) -> Vec<u8> {
    match random.random_range(0..8) {
        0 => vec![0x3E, 0x40, 0xED, 0x47],
        1..=3 => vec![0x3E, 0x3F, 0xED, 0x47],
        4 | 5 => vec![
            0x01,
            0xFD,
            0x7F,
            0x3E,
            random.random::<u8>() & 0x1F,
            0xED,
            0x79,
        ],
        6 => vec![0x21, 0x00, 0xE0, 0x01, 0xFD, 0x7F, 0xED, 0xA2],
        _ => vec![0x76],
    }
}

/// Puts AF and, through `BIT 0,(HL)`, MEMPTR in the border, where they show at once.
const TELL: &[u8] = &[0xF5, 0xCB, 0x46, 0xF5, 0xC1, 0xD1, 0xA9, 0xAB, 0xD3, 0xFE];

/// A machine that runs `piece` again and again among the upsets, and the addresses of its program.
fn machine_with(piece: Piece, random: &mut TestRng) -> (Box<Machine>, Vec<u16>) {
    let model = Model::ALL[random.random_range(0..Model::ALL.len())];
    let mut rom = vec![0xC9; 0x4000];
    rom[0x38..][..INTERRUPT.len()].copy_from_slice(INTERRUPT);
    rom[0x66..][..RETN.len()].copy_from_slice(RETN);
    let mut machine = Box::new(Machine::new(model, &rom.repeat(model.rom_len() / 0x4000)).unwrap());
    for &bank in model.ram_banks() {
        random.fill(&mut machine.ram_mut(bank).unwrap()[..]);
    }
    machine.set_paging(0x10);
    machine.set_plus3_paging(0x04);
    let mut hardware = machine.hardware();
    hardware.late_timing = random.random();
    machine.set_hardware(hardware);

    let starts: &[u16] = if model == Model::Spectrum16 {
        &[0x6000]
    } else {
        &[0x6000, 0x7FE0, 0x9000]
    };
    let start = starts[random.random_range(0..starts.len())] + random.random_range(0..32);
    let mut code = Vec::new();
    for _ in 0..12 {
        let next = if random.random_ratio(1, 4) {
            upset
        } else {
            piece
        };
        code.extend(next(random, start + code.len() as u16));
        code.extend(TELL);
    }
    code.extend(with_word(0xC3, start));
    let addresses = Vec::from_iter(start..start + code.len() as u16);
    for (&address, byte) in addresses.iter().zip(code) {
        machine.poke(address, byte);
    }
    let mut registers = machine.registers();
    (registers.pc, registers.sp, registers.iy) = (start, start - 0x200, 0x5C3A);
    (registers.im, registers.iff1, registers.iff2) = (InterruptMode::One, true, true);
    machine.set_registers(registers);
    (machine, addresses)
}

/// The output, the last state, and the CPU at each stop that `run` tells of.
fn record(
    machine: &Machine,
    mut run: impl FnMut(&mut Machine, &mut Output) -> Stop,
) -> (Output, Vec<u8>, Vec<(Stop, u64, Registers)>) {
    let (mut machine, mut output) = (Box::new(machine.clone()), Output::default());
    let mut stops = Vec::new();
    while output.frames.len() < FRAMES as usize {
        let stop = run(&mut machine, &mut output);
        stops.push((stop, machine.t_states(), machine.registers()));
        if stop == Stop::FrameEnd {
            output.frames.push(output.picture.clone());
        }
    }
    (output, saved(&machine), stops)
}

fn assert_exact(piece: Piece, seed: [u8; 32]) {
    let random = &mut TestRng::from_seed(RngAlgorithm::ChaCha, &seed);
    let (machine, addresses) = machine_with(piece, random);

    let stride = random.random_range(300..30_000);
    let hurried = record(&machine, |machine, output| {
        machine.run(Until::TStates(machine.t_states() + stride), output, &mut ())
    });
    let stepped = record(&machine, |machine, output| {
        let end = machine.t_states() + stride;
        while machine.t_states() < end {
            if machine.run(Until::Step, output, &mut Watcher::<false>::default()) == Stop::FrameEnd
            {
                return Stop::FrameEnd;
            }
        }
        machine.run(Until::TStates(end), output, &mut ())
    });
    assert!(hurried == stepped, "single steps differ");

    // A recording's frames end on a count of fetches. An NMI comes with some of them.
    let fetches = random.random_range(100..20_000);
    let replayed = |run: fn(&mut Machine, Until, &mut Output) -> Stop| {
        record(&machine, |machine, output| {
            if machine.registers().r % 4 == 0 {
                machine.nmi();
            }
            run(
                machine,
                Until::Fetches(machine.opcode_fetches() + fetches),
                output,
            )
        })
    };
    let hurried = replayed(|machine, until, output| machine.run(until, output, &mut ()));
    let watched = replayed(|machine, until, output| {
        machine.run(until, output, &mut Watcher::<false>::default())
    });
    assert!(hurried == watched, "counted fetches differ");

    let addresses = Vec::from_iter(addresses.into_iter().filter(|_| random.random_ratio(1, 40)));
    let mut map = Box::new(CodeMap::EMPTY);
    addresses.iter().for_each(|&address| map.stop_at(address));
    let (mut quick, mut slow) = (
        Watcher::<true>::at(&addresses),
        Watcher::<false>::at(&addresses),
    );
    let hurried = record(&machine, |machine, output| {
        machine.run(Until::FrameEnd, output, &mut quick)
    });
    let watched = record(&machine, |machine, output| {
        machine.run(Until::FrameEnd, output, &mut slow)
    });
    assert!(hurried == watched, "breakpoints differ");
    let mapped = record(&machine, |machine, output| {
        machine.run(Until::FrameEnd, output, &mut *map)
    });
    assert!(mapped == watched, "a map's breakpoints differ");
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn copies_in_bulk_are_exact(seed: [u8; 32]) {
        assert_exact(copy, seed);
    }

    #[test]
    fn skipped_delays_are_exact(seed: [u8; 32]) {
        assert_exact(delay, seed);
    }

    #[test]
    fn skipped_idle_loops_are_exact(seed: [u8; 32]) {
        assert_exact(wait, seed);
    }
}

#[test]
fn each_kind_of_loop_is_skipped() {
    let loops: [&[u8]; 5] = [
        &[0x11, 0x00, 0x40, 0x01, 0x00, 0x10, 0xED, 0xB0, 0x18, 0xF6],
        &[0x10, 0xFE, 0x1C, 0x18, 0xFB],
        &[0x3D, 0x20, 0xFD, 0x1C, 0x18, 0xFA],
        &[0x1B, 0x7A, 0xB3, 0x20, 0xFB],
        &[0x3A, 0x78, 0x5C, 0xA7, 0x28, 0xFA],
    ];
    for (code, start) in loops
        .into_iter()
        .flat_map(|code| [(code, 0x6000), (code, 0x8000)])
    {
        let mut machine = Box::new(Machine::new(Model::Spectrum48, &[0; 0x4000]).unwrap());
        for (address, &byte) in (start..).zip(code) {
            machine.poke(address, byte);
        }
        let mut registers = machine.registers();
        registers.pc = start;
        machine.set_registers(registers);
        let mut probe = Watcher::<true>::default();
        machine.run(Until::FrameEnd, &mut (), &mut probe);
        let (asked, fetches) = (probe.asked, machine.opcode_fetches());
        assert!(
            asked < fetches / 5,
            "{code:02X?} at {start:04X}: {asked} of {fetches}"
        );
    }
}

#[test]
fn a_repeating_instruction_that_pages_itself_out_leaves_its_flags() {
    let mut machine = Box::new(Machine::new(Model::Spectrum128, &[0; 0x8000]).unwrap());
    // OTIR, and then PUSH AF; POP BC; HALT.
    machine.ram_mut(4).unwrap()[0x2800..][..2].copy_from_slice(&[0xED, 0xB3]);
    machine.ram_mut(6).unwrap()[0x2800..][..3].copy_from_slice(&[0xF5, 0xC1, 0x76]);
    machine.set_paging(0x14);
    machine.poke(0x8000, 0x16);
    let mut registers = machine.registers();
    (registers.pc, registers.bc, registers.hl) = (0xE800, 0x42FD, 0x8000);
    machine.set_registers(registers);
    machine.run_frame(&mut ());
    assert_eq!(machine.registers().bc as u8, 0x2C);
}

#[test]
fn a_map_knows_of_a_prefix_or_an_ei_in_the_page_before() {
    let stop_after = |lead: u8| {
        let mut machine = Box::new(Machine::new(Model::Spectrum48, &[0; 0x4000]).unwrap());
        machine.poke(0x80FF, lead);
        let mut registers = machine.registers();
        registers.pc = 0x8000;
        machine.set_registers(registers);
        let mut map = Box::new(CodeMap::EMPTY);
        map.stop_at(0x8100);
        map.stop_at(0x8101);
        assert_eq!(
            machine.run(Until::FrameEnd, &mut (), &mut *map),
            Stop::Probe
        );
        (
            machine.registers().pc,
            machine.registers().interrupt_deferred,
        )
    };
    assert_eq!(
        [0x00, 0xFB, 0xDD].map(stop_after),
        [(0x8100, false), (0x8100, true), (0x8101, false)]
    );
}

#[test]
fn an_nmi_from_the_fetch_of_a_prefix_comes_after_its_instruction() {
    #[derive(Clone)]
    struct Button(bool);
    impl Device for Button {
        fn traps_fetch(&self, pc: u16) -> bool {
            pc == 0x8001
        }
        fn after_fetch(&mut self, _: u16) {
            self.0 = true;
        }
        fn take_nmi(&mut self) -> bool {
            std::mem::take(&mut self.0)
        }
    }
    let mut machine = Box::new(Machine::new(Model::Spectrum48, &[0x76; 0x4000]).unwrap());
    machine.run(Until::TStates(100), &mut (), &mut ());
    // NOP; INC IX
    machine.ram_mut(2).unwrap()[1..3].copy_from_slice(&[0xDD, 0x23]);
    let mut registers = machine.registers();
    (registers.pc, registers.sp, registers.halted) = (0x8000, 0xFF00, false);
    machine.set_registers(registers);
    machine.attach(Button(false));
    machine.run_frame(&mut ());
    assert_eq!(machine.peek_word(0xFEFE), 0x8003);
}
