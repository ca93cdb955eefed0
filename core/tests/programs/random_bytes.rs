//! Random bytes as ROM and RAM reach corners that no program does.

use crate::rig::{Output, Unwatching, Watcher, saved, seeded, straight};
use proptest::{
    prelude::*,
    test_runner::{RngAlgorithm, TestRng},
};
use zedex_core::{
    InterruptMode, Loading, Machine, Model, Probe, Registers, SoundOptions, Stereo, Stop, Until,
    state::{self, State},
};

/// Pieces that random bytes seldom make: a write to the ULA, to the screen, to the AY and to the
/// paging ports, a read of a +3's floating bus, a call of the DOS, a block copy, `EI`, `LD I,A`, `LD A,I`, prefixes, their look-alikes and `HALT`.
const IDIOMS: [&[u8]; 15] = [
    &[0xD3, 0xFE],
    &[0x26, 0x58, 0x77, 0x26, 0x41, 0x34],
    &[
        0xE6, 0x0F, 0x01, 0xFD, 0xFF, 0xED, 0x79, 0x06, 0xBF, 0xED, 0x69,
    ],
    &[0xE6, 0x1F, 0x01, 0xFD, 0x7F, 0xED, 0x79],
    &[0xE6, 0xDF, 0x01, 0xFD, 0x7F, 0xED, 0x79],
    &[0x01, 0xFD, 0x1F, 0xED, 0x79],
    &[0x3E, 0x0F, 0xDB, 0xFD, 0xD3, 0xFE],
    &[0xCD, 0x13, 0x3D],
    &[0x06, 0x00, 0xED, 0xB0],
    &[0xFB],
    &[0xED, 0x47],
    &[0xED, 0x57],
    &[0xDD, 0xFD, 0xDD],
    &[
        0xCB, 0xCB, 0xCB, 0xDD, 0xCB, 0xED, 0xCB, 0xFB, 0xDD, 0xFB, 0xED, 0xFD,
    ],
    &[0xFB, 0x76],
];

fn random_code(random: &mut TestRng, length: usize) -> Vec<u8> {
    let mut code = Vec::new();
    while code.len() < length {
        let pick: [u8; 2] = random.random();
        match IDIOMS.get(usize::from(pick[0] / 2)) {
            Some([0xFB, 0x76]) if pick[1] > 8 => {}
            Some(idiom) => code.extend_from_slice(idiom),
            None if pick[1] == 0x76 => {}
            None => code.push(pick[1]),
        }
    }
    code.truncate(length);
    code
}

fn random_machine(seed: [u8; 32]) -> Box<Machine> {
    let random = &mut TestRng::from_seed(RngAlgorithm::ChaCha, &seed);
    let model = Model::ALL[random.random_range(0..Model::ALL.len())];
    let mut machine = Box::new(Machine::new(model, &random_code(random, model.rom_len())).unwrap());
    for &bank in model.ram_banks() {
        machine
            .ram_mut(bank)
            .unwrap()
            .copy_from_slice(&random_code(random, 0x4000));
    }
    #[cfg(feature = "alloc")]
    machine.set_dos_rom(random_code(random, 0x4000).first_chunk().unwrap());
    let mut hardware = machine.hardware();
    (hardware.issue_2, hardware.late_timing) = random.random();
    machine.set_hardware(hardware);
    let mut sound = SoundOptions::new(random.random_range(SoundOptions::RATES_HZ));
    sound.stereo = Stereo::Abc;
    machine.set_sound(sound);
    let mut registers = machine.registers();
    registers.im = InterruptMode::from_number(random.random_range(0..3)).unwrap();
    machine.set_registers(registers);
    machine.set_loading(Loading::Real);
    machine.play_tape();
    machine
}

/// Each frame starts somewhere new, since random code soon falls into a loop.
fn record(
    mut machine: Box<Machine>,
    frames: u16,
    mut run: impl FnMut(&mut Machine, &mut Output) -> Stop,
) -> (Output, Vec<u8>) {
    let mut output = Output::default();
    for frame in 0..frames {
        let mut registers = machine.registers();
        (registers.pc, registers.halted) = (frame.wrapping_mul(0x9E37), false);
        machine.set_registers(registers);
        if frame % 5 == 4 {
            machine.nmi();
        }
        while run(&mut machine, &mut output) != Stop::FrameEnd {}
        output.frames.push(output.picture.clone());
    }
    (output, saved(&machine))
}

/// The time and the CPU at each stop in two frames that `probe` asks for.
fn stops(machine: &Machine, until: Until, probe: &mut impl Probe) -> Vec<(u64, Registers)> {
    let mut stops = Vec::new();
    record(Box::new(machine.clone()), 2, |machine, output| {
        let stop = machine.run(until, output, probe);
        if stop == Stop::Probe {
            stops.push((machine.t_states(), machine.registers()));
        }
        stop
    });
    stops
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn breakpoints_are_met_where_single_steps_begin(seed: [u8; 32]) {
        let machine = random_machine(seed);
        let steps = stops(&machine, Until::Step, &mut Watcher::<false>::stepping());
        prop_assert!(!steps.is_empty());
        prop_assert!(stops(&machine, Until::FrameEnd, &mut Watcher::<false>::stepping()) == steps, "in turn");
        prop_assert!(stops(&machine, Until::FrameEnd, &mut Watcher::<true>::stepping()) == steps, "by address");
    }

    #[test]
    fn random_memory_runs_for_many_frames(seed: [u8; 32]) {
        let mut machine = random_machine(seed);
        let mut samples = 0;
        let expected = 300 * u64::from(machine.model().frame_t_states()) * u64::from(machine.sound().rate_hz)
            / u64::from(machine.model().cpu_hz());
        for _ in 0..3 {
            let (output, state) = record(machine.clone(), 100, straight);
            prop_assert!(state.len() <= state::max_len(machine.model()));
            machine.load_state(&State::parse(&state).unwrap()).unwrap();
            samples += output.samples.len() as u64;
        }
        prop_assert_eq!(samples, expected);
    }

    #[test]
    fn stopping_anywhere_changes_nothing(seed: [u8; 32]) {
        let machine = random_machine(seed);
        let whole = record(machine.clone(), 12, straight);
        let stepped = record(machine.clone(), 12, |machine, output| machine.run(Until::Step, output, &mut ()));
        prop_assert!(stepped == whole, "single steps differ");
        let probed = record(machine, 12, |machine, output| machine.run(Until::FrameEnd, output, &mut Watcher::<false> { stops_at_reads: true, ..Watcher::stepping() }));
        prop_assert!(probed == whole, "breakpoints differ");
    }

    #[test]
    fn a_host_that_watches_no_reads_gets_the_same_machine(seed: [u8; 32]) {
        let machine = random_machine(seed);
        let whole = record(machine.clone(), 60, straight);
        for is_seen in [true, false] {
            let unwatched = record(machine.clone(), 60, |machine, output| {
                machine.run(Until::FrameEnd, &mut Unwatching::new(output, is_seen), &mut ())
            });
            prop_assert!(unwatched.1 == whole.1 && (!is_seen || unwatched.0 == whole.0), "{is_seen}");
        }
    }

    #[test]
    fn leaving_out_unchanged_lines_changes_no_picture(seed: [u8; 32]) {
        let machine = random_machine(seed);
        let redrawn = record(machine.clone(), 40, |machine, output| {
            machine.redraw();
            straight(machine, output)
        });
        prop_assert!(record(machine, 40, straight) == redrawn);
    }

    #[test]
    fn a_state_from_mid_frame_goes_on_exactly_in_another_machine(seed: [u8; 32]) {
        let machine = random_machine(seed);
        let mut blank = Box::new(Machine::new(machine.model(), machine.rom()).unwrap());
        blank.set_sound(machine.sound());
        #[cfg(feature = "alloc")]
        machine.dos_rom().inspect(|rom| blank.set_dos_rom(rom));
        let moved = record(machine.clone(), 8, |machine, output| {
            let state = saved(machine);
            machine.clone_from(&blank);
            machine.load_state(&State::parse(&state).unwrap()).unwrap();
            machine.run(Until::TStates(machine.t_states() + 9_973), output, &mut ())
        });
        prop_assert!(record(machine, 8, straight) == moved);
    }

    #[test]
    fn a_damaged_state_is_refused_whole_or_runs(seed: [u8; 32]) {
        let original = random_machine(seed);
        let (_, state) = record(original.clone(), 3, straight);
        let before = saved(&original);
        let devices = state.len() - original.model().ram_banks().len() * (8 + 0x4000);
        let random = &mut TestRng::from_seed(RngAlgorithm::ChaCha, &seed);
        for _ in 0..150 {
            let (mut machine, mut damaged) = (original.clone(), state.clone());
            damaged[random.random_range(0..devices)] = random.random();
            if State::parse(&damaged).and_then(|state| machine.load_state(&state)).is_ok() {
                record(machine, 2, straight);
            } else {
                prop_assert!(saved(&machine) == before);
            }
        }
    }
}

/// Loaders run on a CPU of their own, so each opcode is tried on both, after and before random others.
#[test]
fn every_instruction_is_the_same_for_a_host_that_watches_no_reads() {
    let prefixes: [&[u8]; 7] = [
        &[],
        &[0xCB],
        &[0xED],
        &[0xDD],
        &[0xFD],
        &[0xDD, 0xCB, 0x85],
        &[0xFD, 0xCB, 7],
    ];
    let random = &mut TestRng::from_seed(RngAlgorithm::ChaCha, &[0; 32]);
    let output = &mut Output::default();
    let mut machines = [(); 2].map(|()| Box::new(Machine::off()));
    for (prefix, opcode) in prefixes
        .into_iter()
        .flat_map(|it| (0..=255).map(move |opcode| (it, opcode)))
    {
        if opcode % 64 == 0 {
            machines[0] = random_machine(random.random());
            machines[1] = machines[0].clone();
        }
        for _ in 0..24 {
            let mut r = machines[0].registers();
            for pair in [
                &mut r.af, &mut r.bc, &mut r.de, &mut r.hl, &mut r.ix, &mut r.iy, &mut r.sp,
            ] {
                let byte =
                    |_| [0, 0x7F, 0x80, 0xFF, random.random()][random.random_range(0..12).min(4)];
                *pair = u16::from_le_bytes([0, 1].map(byte));
            }
            r.pc = [0x5AFC, 0x7FF8, 0x9000, 0xBFF8, 0xFFF8][random.random_range(0..5)]
                + random.random_range(0..8);
            (r.i, r.halted, r.iff1, r.iff2) = (0x3F, false, false, random.random());
            r.q = if random.random() { r.f() } else { 0 };
            let until =
                Until::TStates(machines[0].t_states() + [1, 1, 40, 400][random.random_range(0..4)]);
            for machine in &mut machines {
                for (offset, &byte) in (0..).zip(prefix.iter().chain([&opcode])) {
                    machine.poke(r.pc.wrapping_add(offset), byte);
                }
                machine.set_registers(r);
            }
            let [whole, quick] = &mut machines;
            whole.run(until, output, &mut ());
            quick.run(until, &mut Unwatching::new(output, false), &mut ());
            let seen = |it: &Machine| (it.registers(), it.t_states(), it.opcode_fetches());
            assert_eq!(
                seen(whole),
                seen(quick),
                "{prefix:02X?} {opcode:02X} from {r:04X?}"
            );
        }
        assert!(
            saved(&machines[0]) == saved(&machines[1]),
            "{prefix:02X?} {opcode:02X}"
        );
    }
}

#[test]
fn a_machine_that_is_off_does_nothing() {
    let mut machine = Machine::off();
    machine.run_frame(&mut ());
    assert_eq!(machine.t_states(), 0);
    assert!(size_of::<Machine>() <= 192 << 10);
}
