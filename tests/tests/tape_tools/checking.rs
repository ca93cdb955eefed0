//! `check`.

use std::{fs::File, io::Write};

use zip::{ZipWriter, write::SimpleFileOptions};

use crate::tape_tools::desk::{desk_with, empty_desk, odd};
use zedex_tests::tapes::{tap_block, turbo_block, tzx};

#[test]
fn every_file_is_checked_and_each_fault_names_its_block_and_offset() {
    let mut bad = odd("UPPER.TAP");
    bad[30] ^= 1;
    bad[100] ^= 1;
    let desk = desk_with("bad.tap", bad);
    desk.write("cut.tap", odd("cut-short.tap"));
    desk.write("half.tap", &odd("UPPER.TAP")[..21]);
    desk.write("good.tap", odd("UPPER.TAP"));
    desk.write("spins.tzx", tzx(&[&[0x23, 0, 0]]));
    let (out, err) = desk.ends(
        1,
        "check bad.tap gone.tap cut.tap half.tap spins.tzx good.tap",
    );
    assert_eq!(out, "good.tap: ok\n");
    let expected = [
        "error: bad.tap: block 1 at offset 21 has a bad checksum",
        "error: bad.tap: block 3 at offset 82 has a bad checksum",
        "error: gone.tap: No such file or directory",
        "error: cut.tap: block 5 at offset 137 is cut short",
        "error: half.tap: block 0 at offset 0 is a header with no data after it",
        "error: spins.tzx: block 0 at offset 10 loops for ever without a pulse",
    ];
    assert_eq!(Vec::from_iter(err.lines()), expected);
}

#[test]
fn a_bad_checksum_is_damage_at_the_roms_speed_and_a_doubt_at_any_other() {
    let desk = desk_with(
        "rom.tap",
        [odd("UPPER.TAP"), tap_block(b"\xFFbad")].concat(),
    );
    assert!(
        desk.fails("check rom.tap")
            .ends_with("block 4 at offset 116 has a bad checksum")
    );
    desk.write("turbo.tzx", tzx(&[&turbo_block(b"\xFFbad")]));
    assert!(
        desk.ends(0, "check turbo.tzx")
            .1
            .starts_with("warning: turbo.tzx: block 0")
    );
}

#[test]
fn odd_but_whole_tapes_pass_without_a_word() {
    let is_damaged = |name: &str| ["cut-short.tap", "trailing-byte.tap"].contains(&name);
    for path in crate::tape_tools::desk::odd_tapes() {
        let desk = desk_with("a", std::fs::read(&path).unwrap());
        let is_damaged = is_damaged(path.file_name().unwrap().to_str().unwrap());
        let (_, err) = desk.ends(is_damaged.into(), "check a");
        assert_eq!(err.is_empty(), !is_damaged, "{}: {err}", path.display());
    }
}

#[test]
fn every_tape_in_a_zip_is_checked_unless_one_is_named() {
    let desk = empty_desk();
    let mut zip = ZipWriter::new(File::create(desk.path("game.zip")).unwrap());
    for (name, source) in [
        ("a.tap", "UPPER.TAP"),
        ("b.tap", "cut-short.tap"),
        ("c.z80", "raw-pages.z80"),
    ] {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(&odd(source)).unwrap();
    }
    zip.finish().unwrap();
    let (out, err) = desk.ends(1, "check game.zip");
    assert_eq!(out, "game.zip/a.tap: ok\n");
    assert_eq!(
        err,
        "error: game.zip/b.tap: block 5 at offset 137 is cut short\n"
    );
    assert_eq!(desk.ok("check game.zip/a.tap"), out);
}
