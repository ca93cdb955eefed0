//! The functions of 0x3D13.

use zedex_core::disk::{Fault, trdos};
use zedex_tests::tapes::scrambled;

use super::rig::{DATA_ADDRESS, DATA_LEN, Rig, disk_with, program};

const BASIC_GATE: u16 = 0x5CC2;
const START_LINE: u16 = 0x5CD1;
const BAD_SECTORS: u16 = 0x5CD6;
const ENTRY: u16 = 0x5CDD;
const POSITION: u16 = 0x5CF4;
const DRIVE: u16 = 0x5CF6;
const VERIFYING: u16 = 0x5CF9;
const MATCH_LENGTH: u16 = 0x5D06;
const SYSTEM_COPY: u16 = 0x5D16;
const BUFFER: u16 = 0x5D25;

/// Where `data` starts, as track and sector.
pub const DATA_PLACE: u16 = 0x0101;
const NONE: [u8; 2] = [0, 0];

pub fn idle() -> Rig {
    Rig::idle(&disk_with("1 REM", &[program("other", 7, "7 STOP")]))
}

/// Sets the name and type with function 19.
fn name_file(rig: &mut Rig, name: &[u8; 9]) {
    rig.poke(0xF000, name);
    rig.function(19, NONE, 0, 0xF000);
}

pub fn track_register(rig: &mut Rig) -> u8 {
    (rig.fragment(&[0x3FF3], 0, [0x3F, 0, 0]).af >> 8) as u8
}

#[test]
fn sectors_are_read_across_tracks_and_leave_the_next_place() {
    let mut rig = idle();
    let before = rig.player.machine().registers();
    let after = rig.function(5, [0, 19], DATA_PLACE, 0x8000);
    assert_eq!(
        rig.read(0x8000, 20 * 256),
        [scrambled(19 * 256), vec![0; 256]].concat()
    );
    assert_eq!(rig.read(POSITION, 2), [4, 2]);
    assert!(after.bc == 0 && after.iff1);
    let kept =
        |it: zedex_core::Registers| (it.ix, it.iy, it.af_alt, it.bc_alt, it.de_alt, it.hl_alt);
    assert_eq!(kept(after), kept(before));
}

#[test]
fn sectors_are_written() {
    let mut rig = idle();
    rig.poke(0x8000, &scrambled(512));
    rig.function(6, [0, 2], 0x9E0F, 0x8000);
    let written = [rig.disk().sector(79, 0, 16), rig.disk().sector(79, 1, 1)];
    assert_eq!(written.map(Option::unwrap).concat(), scrambled(512));
}

#[test]
fn a_read_finds_its_track_whatever_a_program_has_done_to_the_controller() {
    // A wrong track register, and a reset, after which the controller is busy with a restore.
    for (port, value) in [(0x3F, 0), (0xFF, 0)] {
        let mut rig = idle();
        rig.function(2, [60, 0], 0, 0);
        rig.fragment(&[0x2A53], value, [port, 0, 0]);
        rig.function(5, [0, 1], 0x0200, 0x8000);
        assert_eq!(rig.read(0x8000, 256), scrambled(16 * 256)[15 * 256..]);
    }
}

#[test]
fn the_head_the_drive_and_the_side_are_chosen() {
    let mut rig = idle();
    rig.function(2, [21, 0], 0, 0);
    assert_eq!(
        (track_register(&mut rig), rig.read(SYSTEM_COPY, 1)[0]),
        (10, 0x2C)
    );
    rig.function(0, NONE, 0, 0);
    assert_eq!(track_register(&mut rig), 0);
    for (function, system) in [(1, 0x3E), (23, 0x2E), (22, 0x3E)] {
        rig.function(function, [2, 0], 0, 0);
        assert_eq!(
            [rig.read(DRIVE, 1)[0], rig.read(SYSTEM_COPY, 1)[0]],
            [2, system]
        );
    }
    assert_eq!(rig.function(24, NONE, 0, 0).bc, 6);
}

#[test]
fn functions_3_and_4_name_a_sector_and_its_address() {
    let mut rig = idle();
    rig.function(2, [1, 0], 0, 0);
    rig.function(3, [2, 0], 0, 0);
    rig.function(4, NONE, 0, 0x8000);
    rig.fragment(&[0x3F0E], 0, [0; 3]);
    assert_eq!(rig.read(0x8000, 256), scrambled(512)[256..]);
}

#[test]
fn a_one_sided_disk_has_a_track_on_each_cylinder() {
    let mut disk = trdos::blank();
    disk.sector_mut(0, 0, 9).unwrap()[227] = 0x18;
    let (entry, bytes) = program("boot", 1, "1 REM");
    trdos::save(&mut disk, entry, &bytes, None).unwrap();
    disk.sector_mut(5, 0, 1).unwrap().fill(42);
    let mut rig = Rig::idle(&disk);
    rig.function(5, [0, 1], 0x0500, 0x8000);
    assert_eq!(rig.read(0x8000, 256), [42; 256]);
}

#[test]
fn the_catalogue_is_printed() {
    let mut rig = idle();
    rig.function(7, [2, 0], 0, 0);
    rig.assert_shows("data C 20");
}

#[test]
fn entries_are_found_read_and_written() {
    let mut rig = idle();
    name_file(&mut rig, b"other   C");
    assert_eq!(rig.function(10, NONE, 0, 0).bc, 0xFF);
    rig.poke(MATCH_LENGTH, &[8]);
    assert_eq!(rig.function(10, NONE, 0, 0).bc, 2);

    rig.function(8, [1, 0], 0, 0);
    rig.function(20, NONE, 0, 0x8000);
    assert_eq!(
        rig.read(0x8000, 16),
        b"data    C\x40\x9C\x88\x13\x14\x01\x01"
    );
    rig.poke(ENTRY, b"D");
    rig.function(9, [1, 0], 0, 0);
    assert!(rig.file("Data").is_some() && rig.file("other").is_some());
    assert_eq!(rig.read(23635, 2), 23867_u16.to_le_bytes());
}

#[test]
fn a_file_is_loaded_in_each_mode_and_verified() {
    for (mode, address, length) in [
        (0, DATA_ADDRESS, DATA_LEN),
        (3, 0x8000, 300),
        (0xFF, 0x8000, DATA_LEN),
    ] {
        let mut rig = idle();
        name_file(&mut rig, b"data    C");
        rig.function(10, NONE, 0, 0);
        assert_eq!(rig.function(14, [mode, 0], 300, 0x8000).bc, 0);
        assert_eq!(
            rig.read(address, length + 9),
            [scrambled(length), vec![0; 9]].concat()
        );
        for expected in [0, 13] {
            rig.poke(VERIFYING, &[0xFF]);
            assert_eq!(rig.function(14, [mode, 0], 300, 0x8000).bc, expected);
            rig.poke(address + 299, &[!scrambled(300)[299]]);
        }
        name_file(&mut rig, b"none    C");
        assert_eq!(rig.function(14, [mode, 0], 300, 0x8000).bc, 1);
    }
}

#[test]
fn a_program_that_is_loaded_leaves_its_line_on_the_edit_line() {
    let mut rig = idle();
    name_file(&mut rig, b"other   B");
    rig.function(14, NONE, 0, 0);
    assert_eq!(
        rig.read(23867, 10),
        [0, 7, 2, 0, 0xE2, 13, 0x80, 0xAA, 7, 0]
    );
    assert_eq!(rig.read(23641, 2), 23874_u16.to_le_bytes());
}

#[test]
fn files_are_saved_and_erased() {
    let mut rig = idle();
    rig.poke(0x8000, &scrambled(300));
    for _ in 0..2 {
        name_file(&mut rig, b"twice   X");
        assert_eq!(rig.function(11, NONE, 300, 0x8000).bc, 0);
    }
    let (entry, bytes) = rig.file("twice").unwrap();
    assert_eq!(
        (entry.kind, entry.start, &bytes[..300]),
        (b'X', 0x8000, &scrambled(300)[..])
    );

    name_file(&mut rig, b"program B");
    rig.poke(START_LINE, &[1, 0]);
    rig.function(12, NONE, 0, 0);
    assert_eq!(
        rig.file("program").unwrap().1[..10],
        rig.file("boot").unwrap().1[..10]
    );

    name_file(&mut rig, b"twice   X");
    assert_eq!(rig.function(18, NONE, 0, 0).bc, 0);
    assert!(rig.file("twice").is_none() && rig.file("program").is_some());
}

#[test]
fn a_track_is_checked() {
    let mut disk = disk_with("1 REM", &[]);
    let mut track = disk.track(9, 0).unwrap().clone();
    (track.sectors[0].fault, track.sectors[15].fault) = (Some(Fault::DataCrc), Some(Fault::NoData));
    disk.set_track(9, 0, track);
    let mut rig = Rig::idle(&disk);
    rig.function(22, NONE, 0, 0);
    for (cylinder, error, bad) in [(8, 0, 0), (9, 7, 2)] {
        assert_eq!(rig.function(21, NONE, cylinder << 8, 0).bc, error);
        assert_eq!(rig.read(BAD_SECTORS, 1), [bad]);
    }
}

#[test]
fn with_basic_shut_out_the_disks_own_sector_stays_in_the_buffer() {
    const POP_AF_RET: [u8; 2] = [0xF1, 0xC9];
    let mut rig = idle();
    rig.poke(BASIC_GATE, &POP_AF_RET);
    rig.function(24, NONE, 0, 0);
    assert_eq!(rig.read(BUFFER, 256), rig.disk().sector(0, 0, 9).unwrap());
}

#[test]
fn the_other_numbers_do_nothing() {
    let mut rig = idle();
    for function in [13, 15, 16, 17, 25, 255] {
        assert_eq!(rig.function(function, NONE, 0, 0).bc, 0);
    }
}
