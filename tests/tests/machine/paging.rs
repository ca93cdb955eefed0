use crate::machine::rig::{QUIET, Rig};
use zedex_core::{Machine, Model, roms};

fn with_marked_banks(now: u32) -> Rig {
    let mut rig = Rig::new(Model::Spectrum128, now, &[]);
    (0..8).for_each(|bank| rig.machine.ram_mut(bank).unwrap()[0x3FFF] = bank);
    rig
}

#[test]
fn each_bank_can_be_paged_and_two_are_always_there() {
    let mut rig = with_marked_banks(QUIET);
    for bank in 0..8 {
        rig.output(0x7FFD, bank);
        assert_eq!(
            [0x7FFF, 0xBFFF, 0xFFFF].map(|address| rig.machine.peek(address)),
            [5, 2, bank]
        );
    }
    rig.output(0x7FFD, 0x10);
    assert_eq!(
        rig.machine.peek(1),
        roms::for_model(Model::Spectrum128)[0x4001]
    );
}

#[test]
fn the_port_decodes_only_a15_and_a1() {
    for (port, bank) in [(0x00FD, 3), (0x3FFC, 3), (0x7FFF, 0), (0xFFFD, 0)] {
        let mut rig = with_marked_banks(QUIET);
        rig.output(port, 3);
        assert_eq!(rig.machine.peek(0xFFFF), bank, "{port:04X}");
    }
}

#[test]
fn the_lock_holds_until_a_reset() {
    let mut rig = with_marked_banks(QUIET);
    rig.output(0x7FFD, 0x21);
    rig.output(0x7FFD, 0x04);
    assert_eq!(rig.machine.peek(0xFFFF), 1);
    rig.machine.reset();
    rig.output(0x7FFD, 0x04);
    assert_eq!(rig.machine.peek(0xFFFF), 4);
}

#[test]
fn reading_the_port_latches_the_bus() {
    let mut rig = with_marked_banks(QUIET);
    rig.input(0x7FFD);
    assert_eq!(rig.machine.paging(), 0xFF);
}

#[test]
fn odd_banks_are_contended_from_the_next_instruction() {
    for bank in 0..8 {
        // OUT (C),A takes 12 T-states and LD A,(HL) reads 4 later, in the first contended one.
        let mut rig = Rig::new(Model::Spectrum128, 14_361 - 16, &[0xED, 0x79, 0x7E]);
        rig.set(|registers| {
            (registers.af, registers.bc, registers.hl) = (bank << 8, 0x00FD, 0xC000);
        });
        rig.machine
            .run(zedex_core::Until::TStates(14_361), &mut (), &mut ());
        assert_eq!(rig.machine.t_states(), 14_364 + 6 * u64::from(bank % 2));
    }
}

#[test]
fn a_48k_has_no_paging_and_a_16k_no_upper_ram() {
    let mut rig = Rig::on_48k(QUIET, &[]);
    rig.poke(0xC000, &[0x42]);
    rig.output(0x7FFD, 0x11);
    assert_eq!(rig.machine.peek(0xC000), 0x42);

    let mut small = Machine::new(Model::Spectrum16, roms::for_model(Model::Spectrum16)).unwrap();
    (0..100).for_each(|_| small.run_frame(&mut ()));
    small.poke(0x8000, 0);
    let p_ramt = small.peek_word(0x5CB4);
    assert_eq!((small.peek(0x8000), p_ramt), (0xFF, 0x7FFF));
}

#[test]
fn the_machine_tells_what_is_at_an_address() {
    use zedex_core::Page::{Ram, Rom};
    for (model, paging, expected, screen) in [
        (
            Model::Spectrum16,
            0,
            [Some(Rom(0)), Some(Ram(5)), None, None],
            5,
        ),
        (
            Model::Spectrum48,
            0x1F,
            [Rom(0), Ram(5), Ram(2), Ram(0)].map(Some),
            5,
        ),
        (
            Model::Spectrum128,
            0x05,
            [Rom(0), Ram(5), Ram(2), Ram(5)].map(Some),
            5,
        ),
        (
            Model::Spectrum128,
            0x1E,
            [Rom(1), Ram(5), Ram(2), Ram(6)].map(Some),
            7,
        ),
    ] {
        let mut machine = Rig::new(model, QUIET, &[]).machine;
        machine.set_paging(paging);
        let pages = [0x3FFF, 0x4000, 0xBFFF, 0xC000].map(|address| machine.page_at(address));
        assert_eq!((pages, machine.screen_bank()), (expected, screen));
    }
}
