//! The Pentagon 128 and 512, and the paging of their DOS.

use super::rig::{CODE, QUIET, Rig};
use zedex_core::{Host, Model, Page};

#[test]
fn all_32_banks_of_a_512_are_distinct_and_a_clone_has_its_own() {
    let paging = |bank: u8| bank & 7 | (bank & 0x18) << 3;
    let mut rig = Rig::new(Model::Pentagon512, QUIET, &[]);
    for bank in 0..32 {
        rig.output(0x7FFD, paging(bank));
        rig.machine.poke(0xD000, 100 + bank);
    }
    let (clone, state) = (rig.machine.clone(), rig.state());
    for bank in (0..32).map(|turn| turn * 7 % 32) {
        rig.output(0x7FFD, paging(bank));
        assert_eq!(rig.machine.page_at(0xD000), Some(Page::Ram(bank)));
        assert_eq!(rig.machine.peek(0xD000), 100 + bank);
        rig.machine.poke(0xD000, 0);
    }
    assert!((0..32).all(|bank| rig.machine.ram(bank).unwrap()[0x1000] == 0));
    rig.load_state(&state).unwrap();
    for machine in [&clone, &rig.machine] {
        assert!((0..32).all(|bank| machine.ram(bank).unwrap()[0x1000] == 100 + bank));
    }

    let mut small = Rig::new(Model::Pentagon, QUIET, &[]);
    small.output(0x7FFD, paging(25));
    assert_eq!(small.machine.page_at(0xC000), Some(Page::Ram(1)));
}

#[test]
fn there_is_no_contention_and_no_floating_bus() {
    let mut rig = Rig::new(Model::Pentagon, 17_988, &[]);
    rig.poke(0x4000, &[0; 32]);
    for _ in 0..8 {
        rig.jump_to(0x6000, &[0xDB, 0xFF]); // IN A,(0xFF)
        rig.set(|registers| registers.af = 0x4000);
        assert_eq!((rig.step(), rig.machine.registers().a()), (11, 0xFF));
    }
}

/// `code` is at `address` of a DOS that is otherwise full of `RET`.
fn with_dos(address: usize, code: &[u8], program: &[u8]) -> Rig {
    let mut dos = [0xC9; 0x4000];
    dos[address..][..code.len()].copy_from_slice(code);
    let mut rig = Rig::new(Model::Pentagon, QUIET, program);
    rig.machine.set_dos_rom(&dos);
    rig.machine.set_paging(0x10);
    rig
}

#[test]
fn a_fetch_from_0x3dxx_pages_the_dos_in_and_one_from_ram_pages_it_out() {
    // CALL 0x3D13, where LD A,(0) : RET
    let mut rig = with_dos(0x3D13, &[0x3A, 0, 0], &[0xCD, 0x13, 0x3D]);
    let pages = [(); 4].map(|()| (rig.step(), rig.machine.page_at(0)).1.unwrap());
    assert_eq!(pages, [Page::Rom(1), Page::Dos, Page::Dos, Page::Rom(1)]);
    assert_eq!(rig.machine.registers().a(), 0xC9);
}

#[test]
fn the_dos_is_not_paged_in_by_a_read_or_by_a_fetch_under_the_editor() {
    let mut rig = with_dos(0, &[], &[0x3A, 0x00, 0x3D]); // LD A,(0x3D00)
    rig.step();
    rig.machine.set_paging(0);
    rig.set(|registers| registers.pc = 0x3D00);
    rig.step();
    assert!(!rig.machine.is_dos_paged());
}

#[test]
fn every_way_of_running_meets_the_trap() {
    struct Hurried;
    impl Host for Hurried {
        fn takes_picture(&self) -> bool {
            false
        }

        fn watches_port_reads(&self) -> bool {
            false
        }
    }
    // A loop that would be idle with 48 BASIC's bytes: CALL 0x3D00 : JR back. The DOS has
    // LD B,20 : DJNZ self : INC DE : RET.
    let dos = [0x06, 20, 0x10, 0xFE, 0x13];
    let mut rigs = [(); 3].map(|()| with_dos(0x3D00, &dos, &[0xCD, 0, 0x3D, 0x18, 0xFB]));
    rigs[0].run_frames(1);
    rigs[1].machine.run_frame(&mut Hurried);
    while rigs[2].machine.t_states() < rigs[0].machine.t_states() {
        rigs[2].step();
    }
    assert!(rigs[0].machine.registers().de > 200);
    assert!(
        rigs.iter()
            .all(|it| it.machine.registers() == rigs[0].machine.registers())
    );
}

#[test]
fn a_state_from_inside_the_dos_goes_on_in_a_machine_with_another() {
    // LD A,0x42 : LD E,A
    let mut rig = with_dos(0x3D00, &[0x3E, 0x42, 0x5F], &[0xCD, 0, 0x3D]);
    rig.step();
    rig.step();
    let mut other = Rig::new(Model::Spectrum128, QUIET, &[]);
    other.load_state(&rig.state()).unwrap();
    other.run_frames(1);
    let registers = other.machine.registers();
    assert_eq!((registers.de, registers.pc), (0x42, CODE + 3));
}
