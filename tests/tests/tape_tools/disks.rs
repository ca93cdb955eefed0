//! Listing, checking, extracting and packing disks.

use std::{fs, io};

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};
use zedex_core::{
    disk::{Disk, Fault, Format, SaveError, Track, plus3dos, trdos},
    tape::FileKind,
};
use zedex_tests::{
    Desk, corpus,
    disks::{Saved, disk_image},
    entries,
    tapes::{basic_file, code_file, framed, scrambled, tap_block, tap_file},
    zip,
};
use zedex_tools::tape::{basic, disk::Catalogue};

use crate::tape_tools::desk::{desk_with, empty_desk};

const FORMATS: [&str; 4] = ["dsk", "trd", "scl", "fdi"];

fn game_tape() -> Vec<u8> {
    [
        basic_file("10 CLEAR 32767: LOAD \"\"SCREEN$ : LOAD \"\"CODE : RANDOMIZE USR 32768"),
        tap_file(
            FileKind::Bytes,
            b"title     ",
            [0x4000, 0],
            &scrambled(6912),
        ),
        code_file(32768, &scrambled(20_000)),
    ]
    .concat()
}

/// A desk with `a.FORMAT`, extracted into `x`.
fn extracted(format: &str) -> Desk {
    let desk = desk_with("a.tap", game_tape());
    desk.ok(&format!("convert a.tap a.{format}"));
    desk.ok(&format!("extract a.{format} -o x"));
    desk
}

fn listed(desk: &Desk, name: &str) -> Value {
    serde_json::from_str(&desk.ok(&format!("list {name} --json"))).unwrap()
}

fn column(desk: &Desk, name: &str, field: &str) -> Value {
    let files = listed(desk, name)["files"].as_array().unwrap().clone();
    files.iter().map(|file| file[field].clone()).collect()
}

/// The path of the file in `folder` that has this number and ending.
fn file(desk: &Desk, folder: &str, number: &str, ending: &str) -> String {
    let is_it = |name: &String| name.starts_with(number) && name.ends_with(ending);
    format!(
        "{folder}/{}",
        desk.names(folder).into_iter().find(is_it).unwrap()
    )
}

fn change_manifest(desk: &Desk, change: impl FnOnce(&mut Value)) {
    let mut manifest = serde_json::from_slice(&desk.read("x/manifest.json")).unwrap();
    change(&mut manifest);
    desk.write("x/manifest.json", manifest.to_string());
}

fn trdos_disk(files: &[(&[u8; 8], u8, u16, &[u8])]) -> Disk {
    let mut disk = trdos::blank();
    for &(name, kind, length, bytes) in files {
        let entry = trdos::Entry::new(*name, kind, length, length);
        trdos::save(&mut disk, entry, bytes, None).unwrap();
    }
    disk
}

fn desk_with_disk(disk: &Disk, format: Format) -> Desk {
    let name = format!("a.{}", format.extension());
    desk_with(&name, disk.to_bytes(format).unwrap())
}

#[test]
fn every_format_lists_its_files_and_gives_back_their_bytes() {
    for format in FORMATS {
        let (desk, disk) = (extracted(format), format!("a.{format}"));
        let names = match format {
            "dsk" => json!(["DISK", "TITLE.SCR", "CODE.BIN"]),
            _ => json!(["boot", "title", "code"]),
        };
        assert_eq!(column(&desk, &disk, "name"), names);
        let types = json!(["program", "screen", "code"]);
        assert_eq!(column(&desk, &disk, "file_type"), types);
        assert_eq!(column(&desk, &disk, "address"), json!([null, 16384, 32768]));
        assert_eq!(desk.read(&file(&desk, "x", "001", ".scr")), scrambled(6912));
        assert!(
            desk.read(&file(&desk, "x", "001", ".png"))
                .starts_with(b"\x89PNG")
        );
        assert_eq!(
            desk.read(&file(&desk, "x", "002", ".bin")),
            scrambled(20_000)
        );
        let [listing, raw] = [".bas", ".bin"].map(|it| desk.read(&file(&desk, "x", "000", it)));
        let program = |text: &[u8]| basic::tokenise(str::from_utf8(text).unwrap(), &raw).unwrap();
        assert_eq!(program(&listing), raw);
        assert_eq!(program(desk.ok(&format!("basic {disk}")).as_bytes()), raw);
        assert_eq!(desk.ok(&format!("check {disk}")), format!("{disk}: ok\n"));

        desk.ok(&format!("pack x -o b.{format}"));
        assert_eq!(desk.read(&format!("b.{format}")), desk.read(&disk));
    }
}

#[test]
fn edits_additions_and_removals_are_packed() {
    for format in FORMATS {
        let (desk, packed) = (extracted(format), format!("b.{format}"));
        let listing = format!("   10 REM {}\n", "long".repeat(400));
        desk.write(&file(&desk, "x", "000", ".bas"), &listing);
        desk.write("x/new.bin", scrambled(40_000));
        change_manifest(&desk, |manifest| {
            manifest["files"][2]["name"] = json!("RENAMED");
            manifest["files"][1] = json!({
                "name": "NEW", "file_type": "code", "parameter1": 25000, "raw": {"file": "new.bin"}
            });
        });
        desk.ok(&format!("pack x -o {packed}"));
        assert_eq!(desk.ends(0, &format!("check {packed}")).1, "");
        assert_eq!(desk.ok(&format!("basic {packed}")), listing);
        assert_eq!(listed(&desk, &packed)["files"].as_array().unwrap().len(), 3);
        desk.ok(&format!("extract {packed} -o y"));
        assert_eq!(
            desk.read(&file(&desk, "y", "", "NEW.bin")),
            scrambled(40_000)
        );
        assert_eq!(
            desk.read(&file(&desk, "y", "", "RENAMED.bin")),
            scrambled(20_000)
        );
    }
}

#[test]
fn an_edit_moves_no_other_file_and_keeps_what_is_in_none() {
    let program = [
        &[0, 10, 2, 0, 0xE2, 13, 0x80, 0xAA, 10, 0][..],
        &[0; 246],
        &[7; 512],
    ]
    .concat();
    let mut disk = trdos_disk(&[
        (b"boot    ", b'B', 6, &program),
        (b"data    ", b'C', 3, b"abc"),
    ]);
    disk.sector_mut(70, 1, 5).unwrap().fill(42);
    let desk = desk_with_disk(&disk, Format::Trd);
    assert_eq!(column(&desk, "a.trd", "more_bytes"), json!([512, 0]));
    desk.ok("extract a.trd -o x");
    desk.edit("x/000-boot.bas", "STOP", "CLS : STOP");
    desk.ok("pack x -o b.trd");

    let (before, after) = (desk.read("a.trd"), desk.read("b.trd"));
    assert_eq!(before[4096 + 256..], after[4096 + 256..]);
    assert_eq!(desk.ok("basic b.trd"), "   10 CLS : STOP \n");
    assert_eq!(column(&desk, "b.trd", "autostart"), json!([10, null]));
}

#[test]
fn with_no_image_the_files_go_on_a_blank_disk_of_either_kind() {
    let desk = extracted("trd");
    assert!(
        desk.fails("pack x -o b.dsk")
            .ends_with("which is for another machine")
    );
    change_manifest(&desk, |manifest| manifest["image"] = Value::Null);
    desk.ok("pack x -o b.dsk");
    assert_eq!(
        column(&desk, "b.dsk", "name"),
        json!(["BOOT", "TITLE", "CODE"])
    );
    desk.ok("pack x -o b.trd");
    assert_eq!(desk.read("b.trd"), desk.read("a.trd"));
}

#[test]
fn a_file_that_cannot_be_packed_is_named() {
    let cases = [
        (
            "trd",
            "name",
            json!("much too long"),
            "at most 12 characters",
        ),
        ("trd", "name", json!("nine long"), "at most 8 characters"),
        (
            "trd",
            "name",
            json!("\\{0}a"),
            "cannot begin with the code 0 or 1",
        ),
        ("trd", "more", json!("big"), "over the 65280 bytes"),
        ("trd", "more", json!("../a.tap"), "is outside the folder"),
        ("dsk", "name", json!("disk"), "another file has that name"),
        ("dsk", "name", json!("A.LONG"), "a +3DOS name has"),
        ("dsk", "user", json!(16), "a user up to 15"),
    ];
    for (format, field, value, expected) in cases {
        let desk = extracted(format);
        desk.write("x/big", [0; 50_000]);
        change_manifest(&desk, |manifest| manifest["files"][2][field] = value);
        let message = desk.fails(&format!("pack x -o b.{format}"));
        assert!(message.contains(expected), "{message}");
        assert!(!desk.path(&format!("b.{format}")).exists());
    }
    let desk = extracted("dsk");
    assert_eq!(
        desk.fails("pack x -o b.tap"),
        "x: a disk cannot be made into a tape"
    );
}

#[test]
fn names_are_harmless_in_paths_and_on_terminals() {
    let names = [
        b"../../x ",
        b"\x1B[2J\x07\x9B\r\n",
        b"CON     ",
        b"/etc/a  ",
    ];
    let desk = desk_with_disk(
        &trdos_disk(&names.map(|name| (name, 0x1B, 1, &b"a"[..]))),
        Format::Scl,
    );
    for command in ["list a.scl", "list a.scl --json", "extract a.scl -o x"] {
        let text = desk.ok(command);
        assert!(
            text.chars().all(|it| it == '\n' || !it.is_control()),
            "{text}"
        );
    }
    assert_eq!(desk.names("."), ["a.scl", "x"]);
    let is_plain = |it: char| it.is_ascii_alphanumeric() || "-_.".contains(it);
    assert!(
        desk.names("x")
            .iter()
            .all(|name| name.chars().all(is_plain))
    );
    change_manifest(&desk, |manifest| manifest["image"] = Value::Null);
    desk.ok("pack x -o b.scl");
    assert_eq!(desk.read("b.scl"), desk.read("a.scl"));
}

#[test]
fn check_tells_damage_from_protection() {
    let mut disk = trdos_disk(&[(b"data    ", b'C', 600, &[1; 600])]);
    let spoil = |disk: &mut Disk, cylinder| {
        let mut track = disk.track(cylinder, 1).unwrap().clone();
        track.sectors[1].fault = Some(Fault::DataCrc);
        disk.set_track(cylinder, 1, track);
    };
    spoil(&mut disk, 50);
    let (_, said) = desk_with_disk(&disk, Format::Fdi).ends(0, "check a.fdi");
    assert!(said.starts_with("warning: a.fdi: faulty sectors"), "{said}");
    spoil(&mut disk, 0);
    let (_, said) = desk_with_disk(&disk, Format::Fdi).ends(1, "check a.fdi");
    assert!(
        said.starts_with("error: a.fdi: file 0 \"data\" has sectors that"),
        "{said}"
    );

    let whole = extracted("trd").read("a.trd");
    let desk = desk_with(
        "two.zip",
        zip(&[("a.trd", &whole), ("b.trd", &whole[..8192])]),
    );
    let (sound, said) = desk.ends(1, "check two.zip");
    assert_eq!(sound, "two.zip/a.trd: ok\n");
    assert!(
        said.contains("b.trd: the disk image is cut short"),
        "{said}"
    );
}

#[test]
fn disks_convert_among_their_own_machines_formats() {
    let desk = extracted("trd");
    for step in ["a.trd b.scl", "b.scl b.fdi", "b.fdi b.trd"] {
        desk.ok(&format!("convert {step}"));
    }
    assert_eq!(desk.read("b.trd"), desk.read("a.trd"));
    assert!(
        desk.fails("convert a.trd b.dsk")
            .contains("another machine")
    );
    assert!(
        desk.fails("convert a.trd b.tap")
            .contains("cannot be made into a tape")
    );
}

#[test]
fn a_tapes_loads_are_given_names_and_lines_of_their_own() {
    let tape = [
        basic_file("10 LOAD \"\"CODE 0\\{=4e4}: PRINT \"LOAD :\"\n11 IF 1 THEN LOAD \"code\"CODE"),
        code_file(30000, b"a"),
        code_file(30001, b"b"),
        basic_file("10 STOP"),
    ];
    let desk = desk_with("a.tap", tape.concat());
    let (_, said) = desk.ends(0, "convert a.tap a.trd");
    assert!(
        said.contains("no plain LOAD in BASIC asks for \"basic\""),
        "{said}"
    );
    let call = "RANDOMIZE USR VAL \"15619\": REM :";
    let lines = [
        "# \"boot\" LINE 1".into(),
        format!("   10 {call}\\{{LOAD}}\"code\"\\{{CODE}}40000"),
        "   10 PRINT \"LOAD :\"".into(),
        format!("   11 IF 1 THEN {call}\\{{LOAD}}\"code2\"\\{{CODE}}"),
        "# \"basic\" LINE 1\n   10 STOP".into(),
    ];
    let plain = |text: &str| text.replace("\\{", "").replace(['}', ' '], "");
    assert_eq!(
        plain(desk.ok("basic a.trd").trim_end()),
        plain(&lines.join("\n"))
    );
}

#[test]
fn a_tape_that_would_not_start_from_a_disk_is_refused_with_the_cause() {
    let loader = |text| [basic_file(text), code_file(30000, b"a")].concat();
    let cases = [
        (
            [game_tape(), tap_block(&framed(0xFF, b"abc"))].concat(),
            "block 6 has no header",
        ),
        (game_tape()[..5000].to_vec(), "is cut short"),
        (code_file(30000, b"a"), "no BASIC program"),
        (loader("10 STOP"), "would look for it on a tape"),
        (
            loader("10 CLEAR 23999: LOAD \"\"CODE"),
            "has CLEAR 23999, and TR-DOS needs",
        ),
        (loader("10 LOAD \"\"CODE 23800"), "loads code at 23800"),
        (
            loader("10 LOAD \"\"CODE : RANDOMIZE USR 23760"),
            "machine code at 23760",
        ),
        (
            loader("10 IF 1 THEN LOAD \"\"CODE : STOP"),
            "after an IF and a LOAD, in line 10",
        ),
        (
            loader("10 LOAD \"\"CODE : GO SUB 11\n11 RETURN"),
            "free numbers after line 10",
        ),
    ];
    for (tape, expected) in cases {
        let message = desk_with("a.tap", tape).fails("convert a.tap a.trd");
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_full_disk_is_left_as_it_was() {
    let entry =
        |number: usize| plus3dos::Entry::new(0, format!("F{number}").as_bytes(), None).unwrap();
    let mut disk = plus3dos::blank();
    plus3dos::save(&mut disk, &entry(0), &scrambled(173 * 1024)).unwrap();
    assert_eq!(
        plus3dos::save(&mut disk, &entry(1), b"a"),
        Err(SaveError::DiskFull)
    );
    assert_eq!(
        plus3dos::read(&disk, &entry(0)).bytes,
        scrambled(173 * 1024)
    );
    plus3dos::erase(&mut disk, &entry(0)).unwrap();
    let saved = (0..).take_while(|&it| plus3dos::save(&mut disk, &entry(it), b"a").is_ok());
    assert_eq!(saved.count(), 64);

    for (length, most, error) in [
        (65280, 9, SaveError::DiskFull),
        (1, 128, SaveError::CatalogueFull),
    ] {
        let (mut disk, entry) = (trdos::blank(), trdos::Entry::new(*b"file    ", b'C', 0, 0));
        let mut results = (0..=most).map(|_| trdos::save(&mut disk, entry, &vec![1; length], None));
        assert_eq!(results.find_map(Result::err), Some(error));
        assert_eq!(trdos::catalogue(&disk).len(), most);
    }
}

#[test]
fn a_720k_disk_has_blocks_of_two_bytes_on_both_sides() {
    let mut disk = Disk::unformatted(Format::Dsk);
    for (cylinder, side) in (0..80).flat_map(|it| [(it, 0), (it, 1)]) {
        let ids = (1..=9).map(|number| [cylinder, side, number, 2].into());
        disk.set_track(cylinder, side, Track::formatted(ids, 0x52, 0xE5));
    }
    let specification = [3, 0x81, 80, 9, 2, 1, 4, 4, 0x2A, 0x52];
    disk.sector_mut(0, 0, 1).unwrap()[..10].copy_from_slice(&specification);
    assert_eq!(plus3dos::free_bytes(&disk), Some(706 * 1024));
    let entry = plus3dos::Entry::new(0, b"BIG", Some([3, 0, 0, 0, 0, 0, 0])).unwrap();
    plus3dos::save(&mut disk, &entry, &scrambled(600_001)).unwrap();
    assert_eq!(plus3dos::catalogue(&disk), Some(vec![entry]));
    assert_eq!(plus3dos::read(&disk, &entry).bytes, scrambled(600_001));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_catalogue_is_read_and_written_without_a_panic(
        noise in vec((0..9_u8, 0..256_usize, any::<u8>()), 0..300),
    ) {
        let (mut plus_3, mut pentagon) = (plus3dos::blank(), trdos::blank());
        for (sector, at, byte) in noise {
            let small = if at % 32 < 13 { byte % 4 } else { byte };
            plus_3.sector_mut(u8::from(sector > 0), 0, sector % 4 + 1).unwrap()[at] = small;
            pentagon.sector_mut(0, 0, if sector > 6 { 9 } else { 1 }).unwrap()[at] = byte;
        }
        let _ = plus3dos::save(&mut plus_3, &plus3dos::Entry::new(0, b"A", None).unwrap(), &[1; 3000]);
        let _ = trdos::save(&mut pentagon, trdos::Entry::new([b'a'; 8], b'C', 0, 0), &[1; 3000], Some(1));
        for disk in [plus_3, pentagon] {
            let catalogue = Catalogue::read(&disk).unwrap();
            catalogue.write_table(io::sink()).unwrap();
            prop_assert!(catalogue.check().iter().all(|it| !it.message.contains(char::is_control)));
        }
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn the_corpus_disks_list_as_their_own_machines_list_them() {
    let total = |name: &str| {
        let table = empty_desk().ok(&format!("list {}", corpus(name).display()));
        table.lines().last().unwrap().to_owned()
    };
    assert_eq!(total("plus3/blank180k.dsk"), "DSK, 0 files, 173K free");
    assert_eq!(total("plus3/daad.dsk"), "DSK, 14 files, 131K free");
    assert_eq!(total("plus3/hello.dsk"), "DSK, 2 files, 171K free");
    assert!(total("pentagon/real-commander.zip").ends_with("71 files, 38K free"));
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn the_corpus_disks_files_survive_being_packed_on_a_blank_disk() {
    let mut disks = [entries(&corpus("plus3")), entries(&corpus("pentagon"))].concat();
    disks.retain(|it| {
        it.extension()
            .is_some_and(|it| it == "zip" || FORMATS.iter().any(|ours| it == *ours))
    });
    disks.retain(|it| !it.ends_with("fdc-probe.dsk"));
    assert!(disks.len() >= 15);
    for path in disks {
        let desk = empty_desk();
        desk.ok(&format!("extract {} -o x", path.display()));
        let image = file(&desk, "x", "original", "");
        let packed = image.replace("x/original", "b");
        desk.ok(&format!("pack x -o {packed}"));
        assert!(desk.read(&packed) == desk.read(&image), "{path:?}");

        change_manifest(&desk, |manifest| manifest["image"] = Value::Null);
        desk.ok(&format!("pack x -o {packed} --force"));
        desk.ok(&format!("extract {packed} -o y"));
        let contents = |folder| {
            let mut paths = entries(&desk.path(folder));
            paths.retain(|it| it.extension().is_some_and(|it| it == "bin" || it == "more"));
            Vec::from_iter(paths.iter().map(|it| fs::read(it).unwrap()))
        };
        assert!(contents("x") == contents("y"), "{path:?}");
    }
}

#[test]
fn the_list_gives_the_number_that_selects_each_program() {
    let files = [
        (&b"ONE"[..], Saved::Program("10 PRINT \"FIRST\"")),
        (b"CODE", Saved::Code(32768, &[1])),
        (b"CODE2", Saved::Code(32768, &[2])),
        (b"TWO", Saved::Program("10 PRINT \"SECOND\"")),
    ];
    let desk = desk_with("a.trd", disk_image(Format::Trd, &files));
    let table = desk.ok("list a.trd");
    let row = table.lines().find(|row| row.contains("TWO")).unwrap();
    assert!(
        row.starts_with("  3") && row.ends_with("(--select 2)"),
        "{row}"
    );
    desk.ask("zedex-headless capture a.trd --select 2 --frames 200 --until-text SECOND");
}
