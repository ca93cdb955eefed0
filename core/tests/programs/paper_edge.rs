//! An instruction that crosses the paper's top or bottom waits as it would with no shortcuts.

use crate::rig::Watcher;
use std::ops::Range;
use zedex_core::{Machine, Model, Probe, Until};

const CONTENDED: u16 = 0x5050;
const LIKE_A_48K: u8 = 0x10;
const PREFIXES: [&[u8]; 7] = [
    &[],
    &[0xCB],
    &[0xED],
    &[0xDD],
    &[0xDD, 0xCB, 0x01],
    &[0xDD, 0xED],
    &[0xFD, 0xDD, 0xED],
];

/// A machine at that T-state of the frame, whose other registers all point into contended memory.
fn machine_at(model: Model, is_late: bool, t_state: u32, pc: u16) -> Box<Machine> {
    // Among NOPs, `LD A,0` is 3 T-states over a multiple of 4.
    let mut rom = [0x3E, 0x00].repeat(3 * t_state as usize % 4);
    rom.resize(model.rom_len(), 0);
    let mut machine = Box::new(Machine::new(model, &rom).unwrap());
    let mut hardware = machine.hardware();
    hardware.late_timing = is_late;
    machine.set_hardware(hardware);
    machine.run(
        Until::TStates(t_state.into()),
        &mut (),
        &mut Watcher::<false>::default(),
    );
    assert_eq!(machine.frame_t_state(), t_state);
    machine.set_paging(LIKE_A_48K);

    let mut r = machine.registers();
    [r.bc, r.de, r.hl, r.ix, r.sp] = [CONTENDED; 5];
    r.pc = pc;
    machine.set_registers(r);
    machine
}

fn end_of(code: &[u8], machine: &Machine, probe: &mut impl Probe) -> u32 {
    let mut machine = machine.clone();
    for (address, &byte) in (machine.registers().pc..).zip(code) {
        machine.poke(address, byte);
    }
    // Past a first prefix, which may be an instruction by itself.
    machine.run(Until::TStates(machine.t_states() + 5), &mut (), probe);
    machine.frame_t_state()
}

fn assert_exact(model: Model, is_late: bool, pc: u16, starts: Range<u32>) {
    for start in starts {
        let machine = machine_at(model, is_late, start, pc);
        for prefix in PREFIXES {
            for opcode in 0..=255 {
                let code = [prefix, &[opcode, 0x50, 0x50]].concat();
                assert_eq!(
                    end_of(&code, &machine, &mut ()),
                    end_of(&code, &machine, &mut Watcher::<false>::default()),
                    "{code:02X?} from {start}"
                );
            }
        }
    }
}

#[test]
fn every_instruction_waits_at_the_top_of_an_early_48k() {
    assert_exact(Model::Spectrum48, false, 0x8000, 14_303..14_335);
}

#[test]
fn every_instruction_waits_at_the_top_of_a_late_128k() {
    assert_exact(Model::Spectrum128, true, 0x8000, 14_330..14_362);
}

#[test]
fn every_instruction_waits_at_the_bottom_of_a_48k() {
    assert_exact(Model::Spectrum48, false, 0x6000, 57_238..57_250);
}
