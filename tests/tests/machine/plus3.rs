//! The +2A and +3.

use super::rig::{CODE, QUIET, Rig};
use zedex_core::{
    Machine, Model,
    Page::{Ram, Rom},
    snapshot::Snapshot,
};

const QUARTERS: [u16; 4] = [0, 0x4000, 0x8000, 0xC000];

/// Each ROM is full of 0xA0 plus its number, and each RAM bank begins with its own.
fn numbered() -> Rig {
    let rom = Vec::from_iter((0..0x10000).map(|at| 0xA0 + (at >> 14) as u8));
    let mut rig = Rig::new(Model::Plus3, QUIET, &[]);
    rig.machine = Box::new(Machine::new(Model::Plus3, &rom).unwrap());
    (0..8).for_each(|bank| rig.machine.ram_mut(bank).unwrap()[..2].fill(bank));
    rig
}

#[test]
fn the_two_ports_choose_among_four_roms() {
    let mut rig = numbered();
    for number in [2, 1, 3, 0, 2, 3, 1] {
        rig.output(0x7FFD, (number & 1) << 4);
        rig.output(0x1FFD, (number & 2) << 1);
        rig.machine.poke(0, 0);
        assert_eq!(rig.machine.peek(0), 0xA0 + number);
        assert_eq!(rig.machine.page_at(0), Some(Rom(number)));
    }
    assert_eq!(rig.machine.rom()[0x8000], 0xA2);
}

#[test]
fn each_all_ram_layout_can_be_read_and_written() {
    for (layout, banks) in (0..).zip([[0, 1, 2, 3], [4, 5, 6, 7], [4, 5, 6, 3], [4, 7, 6, 3]]) {
        let mut rig = numbered();
        rig.output(0x1FFD, layout << 1 | 1);
        let machine = &mut rig.machine;
        assert_eq!(
            QUARTERS.map(|at| machine.page_at(at)),
            banks.map(|it| Some(Ram(it)))
        );
        assert_eq!(
            [0, 0x4000, 0xC000].map(|at| machine.peek(at)),
            [0, 1, 3].map(|it| banks[it])
        );
        machine.poke(5, 0x77);
        assert_eq!(machine.ram(banks[0]).unwrap()[5], 0x77);
        machine.reset();
        assert_eq!(machine.peek(0), 0xA0);
    }
}

#[test]
fn the_ports_are_decoded_with_a14_lock_together_and_ignore_reads() {
    let mut rig = numbered();
    rig.output(0x3FFD, 0x03);
    rig.output(0x0FFD, 0x05);
    rig.input(0x7FFD);
    assert_eq!((rig.machine.paging(), rig.machine.plus3_paging()), (0, 0));
    rig.output(0x4000, 0x23);
    rig.output(0x1FFD, 0x04);
    assert_eq!(
        (rig.machine.paging(), rig.machine.plus3_paging()),
        (0x23, 0)
    );
}

#[test]
fn banks_4_to_7_are_contended_in_any_quarter() {
    for (layout, waits) in [(1, [0, 0, 0]), (3, [7, 7, 7]), (5, [7, 7, 0])] {
        let cost = |address| {
            let mut rig = Rig::new(Model::Plus2A, 14_363, &[]);
            rig.machine.set_plus3_paging(layout);
            rig.jump_to(address, &[0]);
            rig.step() - 4
        };
        assert_eq!([0x0100, 0x4100, 0xC100].map(cost), waits);
    }
}

/// The port is sampled 11 T-states into `IN A,(C)`.
fn floating(sampled: u32, port: u16, paging: u8) -> u8 {
    let mut rig = Rig::new(Model::Plus2A, sampled - 11, &[]);
    rig.poke(0x4000, &[0x10, 0x30, 0x50]);
    rig.poke(0x5800, &[0x20, 0x40]);
    rig.poke(0x581F, &[0x60]);
    rig.machine.set_paging(paging);
    rig.input(port)
}

#[test]
fn the_bus_floats_on_a_few_ports_and_keeps_the_last_attribute() {
    let read = Vec::from_iter((14_367..14_376).map(|at| floating(at, 0x0FFD, 0)));
    assert_eq!(read, [0x11, 0x21, 0x31, 0x41, 0x41, 0x41, 0x41, 0x41, 0x51]);
    assert_eq!(floating(14_367 + 200, 0x0FFD, 0), 0x61);
    assert_eq!(floating(14_367, 0x00FF, 0), 0xFF);
    assert_eq!(floating(14_367, 0x0FFD, 0x20), 0xFF);
}

#[test]
fn the_bus_keeps_what_the_cpu_last_moved_through_contended_ram() {
    // LD A,(0xC000) : LD A,(0x9000) : OUT (C),E : LD B,0x0F : IN A,(C)
    let code = [
        0x3A, 0, 0xC0, 0x3A, 0, 0x90, 0xED, 0x59, 0x06, 0x0F, 0xED, 0x78,
    ];
    let mut rig = Rig::new(Model::Plus2A, QUIET, &code);
    rig.machine.set_paging(4);
    rig.poke(0xC000, &[0x84]);
    rig.set(|registers| (registers.bc, registers.de) = (0x7FFD, 6));
    rig.run_frames(1);
    assert_eq!(rig.machine.registers().a(), 0x85);
}

#[test]
fn the_ay_reads_on_both_ports_and_the_ear_bit_does_not_echo() {
    let mut rig = Rig::new(Model::Plus2A, QUIET, &[]);
    rig.output(0xFFFD, 2);
    rig.output(0xBFFD, 0x5A);
    assert_eq!([0xFFFD, 0xBFFD].map(|port| rig.input(port)), [0x5A; 2]);
    rig.output(0x00FE, 0x18);
    assert_eq!(rig.input(0xFFFE), 0xBF);
}

#[test]
fn a_smaller_models_snapshot_finds_48_basic() {
    let mut rig = numbered();
    let mut large = Snapshot::new(Model::Spectrum128);
    large.paging = 0x10;
    for snapshot in [Snapshot::new(Model::Spectrum48), large] {
        rig.machine.load_snapshot(&snapshot).unwrap();
        assert_eq!(rig.machine.page_at(0), Some(Rom(3)));
    }
    let mut small = Rig::new(Model::Spectrum128, QUIET, &[]).machine;
    assert!(small.load_snapshot(&rig.machine.snapshot()).is_err());
    assert_eq!(small.registers().pc, CODE);
}
