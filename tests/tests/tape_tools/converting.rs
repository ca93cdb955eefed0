//! `convert` between tape formats.

use std::{fs, path::PathBuf};

use crate::tape_tools::desk::{
    blocks, corpus_tapes, data_of, desk_with, odd, odd_tapes, pulses_of,
};
use zedex_tests::tapes::{framed, scrambled, turbo_block, tzx};

#[test]
fn a_tap_comes_back_from_every_format() {
    let mut tap = odd("awkward-names.tap");
    tap[100] ^= 0x10;
    let desk = desk_with("a.tap", &tap);
    for format in ["tzx", "pzx", "CSW", "wav"] {
        desk.ok(&format!("convert a.tap b.{format}"));
        desk.ok(&format!("convert b.{format} c.tap --force"));
        assert_eq!(desk.read("c.tap"), tap, "{format}");
    }
}

#[test]
fn a_tap_becomes_standard_blocks_and_keeps_an_empty_one() {
    let desk = desk_with("a.tap", odd("empty-block.tap"));
    desk.ok("convert a.tap b.tzx");
    assert!(
        blocks(&desk, "b.tzx")
            .iter()
            .all(|it| it["encoding"] == "standard")
    );
    desk.ok("convert b.tzx c.tap");
    assert_eq!(desk.read("c.tap"), odd("empty-block.tap"));
}

#[test]
fn one_program_in_every_kind_of_block_gives_one_tap() {
    let expected = data_of(&odd("blocks/11-turbo.tzx"));
    for path in odd_tapes()
        .iter()
        .filter(|it| it.parent().unwrap().ends_with("blocks"))
    {
        let desk = desk_with("in", fs::read(path).unwrap());
        desk.ok("convert in out.tap");
        assert_eq!(
            data_of(&desk.read("out.tap")),
            expected,
            "{}",
            path.display()
        );
    }
}

fn keep_every_pulse_through_pzx_and_tzx(tapes: Vec<PathBuf>) {
    for path in tapes.iter().filter(|it| it.extension().unwrap() != "csw") {
        let desk = desk_with("in", fs::read(path).unwrap());
        desk.ok("convert in a.pzx");
        desk.ok("convert a.pzx b.tzx");
        let [first, second, third] = ["in", "a.pzx", "b.tzx"].map(|it| pulses_of(&desk.read(it)));
        assert!(first == second && second == third, "{}", path.display());
    }
}

#[test]
fn odd_tapes_keep_every_pulse_through_pzx_and_tzx() {
    keep_every_pulse_through_pzx_and_tzx(odd_tapes());
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn the_corpus_keeps_every_pulse_through_pzx_and_tzx() {
    keep_every_pulse_through_pzx_and_tzx(corpus_tapes());
}

#[test]
fn a_pulse_too_long_for_a_tzx_list_is_kept() {
    let pzx = b"PZXT\x02\0\0\0\x01\0PULS\x0A\0\0\0\x64\0\x01\x80\x02\x80\x01\0\xC8\0";
    let desk = desk_with("a.pzx", pzx);
    desk.ok("convert a.pzx b.tzx");
    let expected = [(false, 100), (true, 0x2_0001), (false, 200)];
    assert_eq!(pulses_of(&desk.read("b.tzx")), expected);
}

#[test]
fn comments_and_archive_information_pass_between_tzx_and_pzx() {
    let desk = desk_with("a.tzx", odd("blocks/30-33-35-5a-info.tzx"));
    desk.ok("convert a.tzx b.pzx");
    desk.ok("convert b.pzx c.tzx");
    let (before, after) = (blocks(&desk, "a.tzx"), blocks(&desk, "c.tzx"));
    assert_eq!(after[0]["description"], "text");
    assert_eq!(after[2]["info"], before[2]["info"]);
}

#[test]
fn a_signal_that_the_target_cannot_hold_is_an_error_that_names_its_block() {
    let comment = b"\x30\x02hi".as_slice();
    let cases: [(&[u8], _, _); 6] = [
        (
            b"\x13\x02\xE8\x03\x64\0",
            "tap",
            "block 1 has pulses that a TAP",
        ),
        (
            &turbo_block(&framed(0xFF, b"fast")),
            "tap",
            "block 1 has timings that a TAP",
        ),
        (
            b"\x12\xE8\x03\x64\0",
            "tap",
            "block 1 has pulses that a TAP",
        ),
        (
            b"\x14\x57\x03\xAE\x06\x08\0\0\x01\0\0\xAA",
            "tap",
            "block 1 has no pilot",
        ),
        (
            b"\x12\x14\0\x64\0",
            "wav",
            "block 1 has pulses shorter than a sample",
        ),
        (
            b"\x12\x14\0\x64\0\x23\xFF\xFF",
            "pzx",
            "the tape plays for ever",
        ),
    ];
    for (block, format, message) in cases {
        let desk = desk_with("a.tzx", tzx(&[comment, block]));
        let error = desk.fails(&format!("convert a.tzx b.{format}"));
        assert!(error.starts_with(&format!("a.tzx: {message}")), "{error}");
        assert_eq!(desk.names("."), ["a.tzx"]);
    }
}

#[test]
fn a_stop_that_is_lost_gets_a_warning() {
    let desk = desk_with("a.tzx", odd("blocks/20-2a-2b.tzx"));
    for format in ["tap", "csw"] {
        let (_, err) = desk.ends(0, &format!("convert a.tzx b.{format}"));
        assert!(
            err.starts_with("warning: a.tzx: block 4 stops the tape"),
            "{err}"
        );
    }
}

#[test]
fn a_tape_that_would_play_for_days_is_refused_before_it_is_written() {
    let days = tzx(&[b"\x24\xFF\xFF", b"\x12\xFF\xFF\xFF\xFF", b"\x25"]);
    let error = desk_with("a.tzx", days).fails("convert a.tzx b.wav");
    assert!(error.contains("over the limit of 4 GiB"), "{error}");
}

#[test]
fn turbo_blocks_and_other_signals_are_recovered_from_a_recording() {
    let block = framed(0x42, &scrambled(500));
    let desk = desk_with("a.tzx", tzx(&[&turbo_block(&block), b"\x12\xB8\x0B\x96\0"]));
    for format in ["wav", "csw"] {
        desk.ok(&format!("convert a.tzx b.{format}"));
        desk.ok(&format!("convert b.{format} c.tzx --force"));
        assert_eq!(data_of(&desk.read("c.tzx")), std::slice::from_ref(&block));
        // The first pulses after a silence are heard before the volume is known.
        let pulses = pulses_of(&desk.read("c.tzx"));
        let near = |length: u32| {
            pulses
                .iter()
                .filter(|it| it.1.abs_diff(length) < 90)
                .count()
        };
        assert!(near(500) + near(1000) >= 16 * block.len());
        assert!((144..=150).contains(&near(3000)), "{}", near(3000));
        assert!(
            desk.fails(&format!("convert b.{format} c.tap"))
                .contains("the sound at 0:00.0")
        );
    }
}
