//! `extract`, and `pack` of what it wrote.

use std::{fs, path::PathBuf};

use zedex_core::{
    picture::{PALETTE, screen_line},
    tape::{FileKind, Format, Header},
};
use zedex_tools::png::{Effort, encode};

use crate::tape_tools::desk::{corpus_tapes, data_of, desk_with, empty_desk, odd, odd_tapes};
use zedex_tests::{
    Desk,
    tapes::{basic_file, framed, scrambled, tap_file, turbo_block, tzx},
};

fn extracted(tape: &[u8]) -> Desk {
    let desk = desk_with("in", tape);
    desk.ok("extract in -o x");
    desk
}

fn packed(desk: &Desk) -> Vec<u8> {
    let name = format!("out.{}", Format::of(&desk.read("in")).unwrap());
    desk.ok(&format!("pack x --force -o {name}"));
    desk.read(&name)
}

fn come_back_the_same(tapes: Vec<PathBuf>) {
    for path in tapes {
        let tape = fs::read(&path).unwrap();
        assert!(packed(&extracted(&tape)) == tape, "{}", path.display());
    }
}

#[test]
fn every_odd_tape_comes_back_byte_for_byte() {
    come_back_the_same(odd_tapes());
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn every_tape_of_the_corpus_comes_back_byte_for_byte() {
    come_back_the_same(corpus_tapes());
}

#[test]
fn a_damaged_tape_is_extracted_and_packed_unchanged() {
    for name in ["UPPER.TAP", "really-tzx.tap", "blocks/19-generalized.tzx"] {
        let whole = odd(name);
        for at in (21..whole.len()).step_by(5) {
            let mut flipped = whole.clone();
            flipped[at] ^= 0x41;
            for tape in [&flipped, &whole[..at]] {
                assert_eq!(packed(&extracted(tape)), tape, "{name} at {at}");
            }
        }
    }
}

#[test]
fn awkward_names_become_safe_and_distinct_inside_the_folder() {
    let desk = extracted(&odd("awkward-names.tap"));
    assert_eq!(desk.names("."), ["in", "x"]);
    let files = ["005-a_LOAD_AT_1_1", "007-x", "009-X", "010-headerless"];
    let contents = files.map(|name| desk.read(&format!("x/{name}.bin")));
    assert_eq!(contents, ["one", "two", "three", "four"].map(str::as_bytes));
}

#[test]
fn an_edited_binary_gets_its_lengths_and_checksums_in_every_encoding() {
    let desk = desk_with("a.tap", odd("no-autostart.tap"));
    desk.ok("convert a.tap a.pzx");
    let names = [
        "11-turbo",
        "12-13-14-loop-group",
        "19-generalized",
        "20-2a-2b",
    ];
    let tapes = names.map(|name| odd(&format!("blocks/{name}.tzx")));
    for tape in tapes
        .into_iter()
        .chain([desk.read("a.tap"), desk.read("a.pzx")])
    {
        let desk = extracted(&tape);
        let binary = desk.names("x").into_iter().find(|it| it.ends_with(".bin"));
        desk.write(&format!("x/{}", binary.unwrap()), scrambled(300));
        let data = data_of(&packed(&desk));
        let header = Header::parse(&data[0]).unwrap();
        assert_eq!((header.length, header.parameter2), (300, 300));
        assert_eq!(
            data,
            [header.to_block().to_vec(), framed(0xFF, &scrambled(300))]
        );
    }
}

#[test]
fn a_headerless_turbo_block_is_extracted_and_mended_only_by_an_edit() {
    let desk = extracted(&tzx(&[&turbo_block(b"\x99level\x00")]));
    assert_eq!(desk.read("x/000-headerless.bin"), b"level");
    desk.write("x/000-headerless.bin", "lever");
    assert_eq!(packed(&desk), tzx(&[&turbo_block(&framed(0x99, b"lever"))]));
}

#[test]
fn an_edited_listing_keeps_the_programs_variables() {
    let program = |lines: &[u8]| {
        let data = [lines, b"a\0\0\x07\0\0"].concat();
        tap_file(
            FileKind::Program,
            b"vars      ",
            [10, lines.len() as u16],
            &data,
        )
    };
    let desk = extracted(&program(b"\0\x0A\x03\0\xF5a\r"));
    desk.edit(
        "x/001-vars.bas",
        "PRINT a\n",
        "PRINT\u{A0}a+a\r\n20\u{A0}CLS\r\n",
    );
    assert_eq!(
        packed(&desk),
        program(b"\0\x0A\x05\0\xF5a+a\r\0\x14\x02\0\xFB\r")
    );

    desk.write("x/001-vars.bin", "something else");
    let error = desk.fails("pack x -o again.tap");
    assert!(error.starts_with("x/001-vars.bas: both this and x/001-vars.bin were edited"));
}

#[test]
fn a_header_can_be_edited_in_the_manifest() {
    let code = |name, address| tap_file(FileKind::Bytes, name, [address, 0], b"abc");
    let desk = extracted(&code(b"old       ", 30000));
    desk.edit("x/manifest.json", "\"old\"", "\"new £\"");
    desk.edit("x/manifest.json", "30000", "40000");
    assert_eq!(packed(&desk), code(b"new `     ", 40000));
}

#[test]
fn an_edited_screen_or_picture_is_packed() {
    let tape = |screen: &[u8]| tap_file(FileKind::Bytes, b"pic       ", [16384, 0], screen);
    let mut screen: [u8; 6912] = scrambled(6912).try_into().unwrap();
    let desk = extracted(&tape(&screen));
    assert_eq!(desk.read("x/001-pic.scr"), screen);

    // The cell at 8,64 becomes bright yellow, with one red pixel at its top left.
    let mut pixels = Vec::from_iter((0..192).flat_map(|y| screen_line(&screen, y)));
    for y in 0..8 {
        pixels[(64 + y) * 256 + 8..][..8].fill(14);
        screen[0x801 + y * 256] = if y == 0 { 0x80 } else { 0 };
    }
    (pixels[64 * 256 + 8], screen[6144 + 257]) = (10, 0x40 | 6 << 3 | 2);
    let png = |pixels: &[u8]| encode(256, 192, pixels, PALETTE, 1, Effort::Fast).unwrap();
    desk.write("x/001-pic.png", png(&pixels));
    assert!(packed(&desk) == tape(&screen));

    pixels[64 * 256 + 9] = 9;
    desk.write("x/001-pic.png", png(&pixels));
    let error = desk.fails("pack x -o again.tap");
    assert_eq!(
        error,
        "x/001-pic.png: the 8×8 cell at 8,64 has more than two colours"
    );

    fs::remove_file(desk.path("x/001-pic.png")).unwrap();
    desk.write("x/001-pic.scr", [7; 6912]);
    assert!(packed(&desk) == tape(&[7; 6912]));
}

#[test]
fn an_edit_that_cannot_be_packed_is_an_error() {
    let desk = extracted(&odd("blocks/v2-zrle.csw"));
    desk.edit("x/000.001-ok.bas", "TAPE OK", "EDITED");
    assert!(
        desk.fails("pack x -o a.csw")
            .contains("heard in a recording")
    );

    let desk = extracted(&odd("UPPER.TAP"));
    desk.write("x/001-test.bas", "");
    assert_eq!(
        desk.fails("pack x -o a.tap"),
        "x/001-test.bas: the listing is empty"
    );

    let desk = extracted(&odd("UPPER.TAP"));
    desk.write("x/003-code.bin", scrambled(65_534));
    assert!(
        desk.fails("pack x -o a.tap")
            .contains("block 3: its data is over the 65533 bytes")
    );
}

#[test]
fn a_folder_that_was_not_extracted_is_explained() {
    let complaint = empty_desk().fails("pack . -o a.tap");
    assert!(complaint.contains("that extract wrote"), "{complaint}");
}

#[test]
fn a_keyword_in_a_string_or_a_remark_survives_an_edit_of_its_line() {
    let program = |number: u8| {
        basic_file(&format!(
            r#"10 PRINT VAL "\{{PEEK}}{number}": REM :\{{LOAD}}"a{number}""#
        ))
    };
    let desk = extracted(&program(1));
    let name = format!("x/{}", desk.names("x")[0]);
    desk.edit(&name, "}1", "}2");
    desk.edit(&name, "a1", "a2");
    assert_eq!(packed(&desk), program(2));

    // A line that is listed as `basic` shows it keeps its bytes too.
    desk.write(&name, desk.ok("basic in"));
    assert_eq!(packed(&desk), program(1));
}
