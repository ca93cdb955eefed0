use crate::machine::rig::{CODE, QUIET, Rig, STACK};
use zedex_core::{InterruptMode, Model, Until};

const FRAME: u32 = 69_888;
const EI: u8 = 0xFB;

/// Runs across the start of a frame with interrupts on. Gives the address that was interrupted.
fn interrupted(rig: &mut Rig) -> Option<u16> {
    // The ROM's handler would change the registers, so stop as it is entered.
    let end = rig.machine.t_states() + 400;
    while rig.machine.t_states() < end {
        rig.step();
        if rig.machine.registers().pc == 0x38 {
            return Some(rig.machine.peek_word(rig.machine.registers().sp));
        }
    }
    None
}

fn enabled(now: u32, code: &[u8]) -> Rig {
    let mut rig = Rig::on_48k(now, code);
    rig.set(|registers| (registers.iff1, registers.iff2) = (true, true));
    rig
}

#[test]
fn the_interrupt_lasts_32_t_states_or_36_on_a_128k_and_one_more_if_late() {
    for (model, late, length) in [
        (Model::Spectrum48, false, 32),
        (Model::Spectrum48, true, 33),
        (Model::Spectrum128, false, 36),
    ] {
        for now in [0, length - 1, length] {
            let mut rig = Rig::new(model, now, &[0]);
            rig.fit(|hardware| hardware.late_timing = late);
            rig.set(|registers| registers.iff1 = true);
            assert_eq!(
                interrupted(&mut rig).is_some(),
                now < length,
                "{model} at {now}"
            );
        }
    }
}

#[test]
fn no_interrupt_comes_inside_a_run_of_ei_or_of_prefixes() {
    for opcode in [EI, 0xDD, 0xFD] {
        assert_eq!(interrupted(&mut enabled(FRAME - 20, &[opcode; 40])), None);
        // Run straight through as well: the ROM's handler would count a frame.
        let mut rig = enabled(FRAME - 20, &[opcode; 40]);
        rig.run_frames(2);
        assert_eq!(rig.machine.peek(0x5C78), 0);
        // A short run lets it in after the instruction that follows.
        let code = [[opcode; 7].as_slice(), &[0, 0]].concat();
        assert_eq!(interrupted(&mut enabled(FRAME - 20, &code)), Some(CODE + 8));
    }
}

#[test]
fn each_mode_takes_its_time_and_goes_to_its_address() {
    use InterruptMode::*;
    for (mode, t_states, address) in [(Zero, 13, 0x38), (One, 13, 0x38), (Two, 19, 0x1234)] {
        let mut rig = enabled(0, &[]);
        rig.poke(0x90FF, &[0x34, 0x12]);
        rig.set(|registers| (registers.im, registers.i) = (mode, 0x90));
        assert_eq!(rig.step(), t_states);
        let after = rig.machine.registers();
        assert_eq!((after.pc, after.memptr, after.r), (address, address, 1));
        assert!(!after.iff1 && !after.iff2);
    }
}

#[test]
fn an_nmi_comes_even_after_ei_and_keeps_iff2() {
    let mut rig = Rig::on_48k(QUIET, &[EI]);
    rig.step();
    rig.machine.nmi();
    assert_eq!(rig.step(), 11);
    let after = rig.machine.registers();
    assert_eq!(
        (after.pc, after.memptr, after.iff1, after.iff2),
        (0x66, 0x66, false, true)
    );
    assert_eq!(rig.machine.peek_word(after.sp), CODE + 1);
}

#[test]
fn retn_holds_off_an_interrupt_only_when_it_changes_iff1() {
    for (iff1, address) in [(false, 0x9001), (true, 0x9000)] {
        let mut rig = enabled(FRAME - 10, &[0xED, 0x45]);
        rig.poke(STACK, &[0x00, 0x90]);
        rig.set(|registers| registers.iff1 = iff1);
        assert_eq!(interrupted(&mut rig), Some(address));
    }
}

#[test]
fn ld_a_i_loses_iff2_to_an_interrupt_that_follows_it() {
    for (now, parity) in [(FRAME - 10, 0x04), (FRAME - 9, 0)] {
        let mut rig = enabled(now, &[0xED, 0x57]);
        rig.step();
        assert_eq!(rig.machine.registers().f() & 0x04, parity);
    }
}

#[test]
fn a_halt_fetches_from_the_address_after_it() {
    let fetches_in_a_frame = |address| {
        let mut rig = Rig::on_48k(QUIET, &[]);
        rig.jump_to(address, &[]);
        rig.run_frames(1);
        rig.machine.opcode_fetches()
    };
    assert_eq!(fetches_in_a_frame(0x7FFF), u64::from(FRAME - QUIET) / 4);
    assert!(fetches_in_a_frame(0x7FFE) < fetches_in_a_frame(0x7FFF) - 2000);
}

/// The flags are worked out from the rules that David Banks published, with the instruction at
/// 0xA800, so that bits 5 and 3 are both set.
#[test]
fn a_block_instruction_that_is_cut_short_shows_its_repeat_in_the_flags() {
    // The opcode, B, the byte that is moved, and the flags. C is 0x1F: the stick, which reads 0.
    for (opcode, b, byte, flags) in [
        (0xB0, 0x10, 0x00, 0x2C), // LDIR
        (0xB8, 0x10, 0x00, 0x2C), // LDDR
        (0xB1, 0x10, 0x01, 0xBE), // CPIR
        (0xB9, 0x10, 0x01, 0xBE), // CPDR
        (0xB2, 0x10, 0x00, 0x28), // INIR: B's low three bits are odd, and P/V flips
        (0xBA, 0x04, 0x00, 0x2C), // INDR: they are even
        (0xB3, 0x11, 0xFF, 0x3F), // OTIR with carry and N: B − 1 borrows
        (0xB3, 0x13, 0xFF, 0x2B), // and does not
        (0xBB, 0x10, 0x7F, 0x3D), // OTDR with carry alone: B + 1 carries
        (0xBB, 0x12, 0x7F, 0x29), // and does not
    ] {
        let mut rig = enabled(FRAME - 10, &[]);
        rig.jump_to(0xA800, &[0xED, opcode]);
        rig.poke(0x90F0, &[byte]);
        rig.set(|registers| {
            (registers.bc, registers.de, registers.hl) =
                (u16::from_be_bytes([b, 0x1F]), 0x9100, 0x90F0);
        });
        rig.machine.run(Until::FrameEnd, &mut (), &mut ());
        assert_eq!(rig.machine.registers().memptr, 0xA801);
        assert_eq!(interrupted(&mut rig), Some(0xA800));
        assert_eq!(
            rig.machine.registers().f(),
            flags,
            "ED {opcode:02X} with B = {b:02X}"
        );
    }
}
