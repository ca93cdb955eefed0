//! The addresses in the middle of the ROM, used as loaders use them.

use zedex_core::InterruptMode;
use zedex_tests::{Television, tapes::scrambled};

use super::{
    functions::{DATA_PLACE, idle, track_register},
    rig::Rig,
};

const OUT_C: u16 = 0x2A53;
const COMMAND: u16 = 0x2FC3;
const BAD_SECTORS: u16 = 0x5CD6;

/// With the head over the second sector of `data`, which the sector register names.
fn on_data() -> Rig {
    let mut rig = idle();
    rig.fragment(&[0x2F4D], 0x2C, [0; 3]);
    rig.fragment(&[OUT_C], 3, [0x5F, 0, 0]);
    rig
}

#[test]
fn each_way_of_reading_gets_the_sector() {
    let ways: [(&[u16], bool); 7] = [
        (&[COMMAND, 0x3FE5], false),
        (&[COMMAND, 0x3FD5], false),
        (&[0x2F1B], false),
        (&[0x2F24, 0x1400, 0x8000], false),
        (&[0x2090, 0x0007], true),
        (&[0x2093, 0x0007], true),
        (&[COMMAND, 0x3FE5, 0x2099, 0x0100, 0x0007], true),
    ];
    for (stack, enables_interrupts) in ways {
        let mut rig = on_data();
        let after = rig.fragment(stack, 0x80, [0x017F, 2, 0x8000]);
        assert_eq!(rig.read(0x8000, 256), scrambled(512)[256..], "{stack:04X?}");
        assert_eq!(
            (after.iff1, rig.read(BAD_SECTORS, 1)[0]),
            (enables_interrupts, 0)
        );
    }
}

#[test]
fn each_way_of_writing_changes_the_sector() {
    for stack in [&[COMMAND, 0x3FCA][..], &[COMMAND, 0x3FBA], &[0x2D73]] {
        let mut rig = on_data();
        rig.poke(0x8000, &[42; 256]);
        rig.fragment(stack, 0xA0, [0x7F, 2, 0x8000]);
        assert_eq!(
            rig.disk().sector(0, 1, 3).unwrap(),
            [42; 256],
            "{stack:04X?}"
        );
    }
}

#[test]
fn each_way_of_seeking_gets_there() {
    let ways: [(&[u16], u8, u16); 6] = [
        (&[0x2F4D], 0x3C, 9),
        (&[0x2F50], 9, 0),
        (&[OUT_C, 0x2F55], 9, 0x7F),
        (&[0x3E44], 9, 0),
        (&[0x3E63], 18, 0),
        (&[0x1E3A], 9, 0),
    ];
    let mut rig = idle();
    for (stack, a, bc) in ways {
        for restore in [0x2F65, 0x3D98] {
            rig.fragment(stack, a, [bc, 0, 0]);
            assert_eq!(track_register(&mut rig), 9, "{stack:04X?}");
            rig.fragment(&[restore], 0, [0; 3]);
            assert_eq!(track_register(&mut rig), 0);
        }
    }
    rig.fragment(&[0x2F50], 9, [0; 3]);
    assert_eq!(rig.fragment(&[0x3EB5], 0, [0; 3]).hl >> 8, 9);
}

#[test]
fn a_read_may_follow_a_seek_that_has_not_ended() {
    let mut rig = idle();
    rig.fragment(&[0x2F4D], 0x2C, [40, 0, 0]);
    rig.fragment(&[OUT_C], 0, [0x7F, 0, 0]);
    rig.fragment(&[COMMAND, 0x3DFD, 0x2F1B], 0x18, [0, 1, 0x8000]);
    assert_eq!(rig.read(0x8000, 256), scrambled(256));
}

#[test]
fn a_loader_can_go_on_from_the_last_sector() {
    let mut rig = idle();
    rig.fragment(&[0x1E3D], 0, [0x0100, DATA_PLACE, 0x8000]);
    rig.fragment(&[0x1E6B], 0, [0x0200, 0, 0x8100]);
    assert_eq!(rig.read(0x8000, 768), scrambled(768));
}

#[test]
fn a_missing_sector_shows_in_each_way_of_reading_the_status() {
    const NOT_FOUND: u16 = 0x10;
    let failed = || {
        let mut rig = on_data();
        rig.fragment(&[OUT_C], 99, [0x5F, 0, 0]);
        rig.fragment(&[0x2090, 0x0007], 0, [0x017F, 0, 0x8000]);
        assert_eq!(rig.read(BAD_SECTORS, 1), [1]);
        rig
    };
    assert_eq!(failed().fragment(&[0x2F2F], 0, [0; 3]).af >> 8, NOT_FOUND);
    assert_eq!(
        failed()
            .fragment(&[OUT_C, 0x3F33], 10, [0x5F, 0x0100, 0])
            .bc
            >> 8,
        NOT_FOUND
    );

    // The program takes over at the gate, drops six words, and returns.
    let mut rig = failed();
    rig.poke(0x5CC2, &[0xC3, 0x00, 0xF0]);
    rig.poke(0xF000, &[0x21, 12, 0, 0x39, 0xF9, 0xC9]);
    rig.fragment(&[0x2740], 0, [0; 3]);
    assert_eq!(rig.read(0x5CCD, 1), [NOT_FOUND as u8]);
}

#[test]
fn a_program_can_catch_a_disk_error_and_answer_it() {
    let mut rig = idle();
    // At the call of CLS: drop four words, and put 0x3F7E in place of the fifth, with A = "I".
    let handler = [
        0xE1, 0xE1, 0xE1, 0xE1, 0x21, 0x7E, 0x3F, 0xE3, 0x3E, b'I', 0xC3, 0x2F, 0x3D,
    ];
    rig.poke(0xF000, &handler);
    rig.poke(0x5CC2, &[0xC3, 0x00, 0xF0]);
    assert_eq!(rig.function(5, [0, 1], 0x0163, 0x8000).bc, 0);
}

#[test]
fn interrupts_are_taken_while_it_is_paged() {
    const DI_RET: [u8; 2] = [0xF3, 0xC9];
    let mut rig = idle();
    // 0xFFFF has a JR to 0xFFF4, with the ROM's first byte. There: INC IX; EI; JP 0x3D2F.
    rig.poke(0xFFF4, &[0xDD, 0x23, 0xFB, 0xC3, 0x2F, 0x3D]);
    rig.poke(0xFFFF, &[0x18]);
    for (mode, least) in [(InterruptMode::One, 0), (InterruptMode::Two, 20)] {
        // With no command ending, this waits for a second.
        rig.fragment(&[0x2FC1], 0, [0; 3]);
        rig.poke(0xF000, &DI_RET);
        rig.jump(0x3D2F, &[0x3EA0, 0xF000], [0; 4]);
        let mut registers = rig.player.machine().registers();
        (registers.im, registers.i, registers.ix) = (mode, 0x3B, 0);
        (registers.iff1, registers.iff2) = (true, true);
        rig.player.machine_mut().set_registers(registers);
        assert!(rig.finish().ix >= least);
    }
}

#[test]
fn a_program_that_looks_for_the_version_finds_5_03() {
    let mut rig = idle();
    for (address, expected) in [
        (0x0370, &b"5.03"[..]),
        (0x1FF3, b"\xD3\xFF\xC9"),
        (OUT_C, b"\xED\x79\xC9"),
    ] {
        rig.function(19, [0, 0], 0, address);
        assert_eq!(rig.read(0x5CDD, expected.len()), expected);
    }
}

#[test]
fn any_other_address_stops_the_program_and_is_named() {
    let rig = idle();
    // The last reads the ROM for a key, by way of an LDIR in it.
    for (target, named) in [
        (0x1FFD, "0x1FFD"),
        (0x3B80, "0x3B80"),
        (0x3FFF, "0x3FFF"),
        (0x180D, "0x1803"),
    ] {
        let mut rig = rig.clone();
        rig.jump(0x3D2F, &[target], [0, 6, 0x8000, 0x1803]);
        let error = rig
            .player
            .run_frame(&mut Television::default())
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(named) && error.ends_with("give it a TR-DOS ROM"),
            "{error}"
        );
    }
}
