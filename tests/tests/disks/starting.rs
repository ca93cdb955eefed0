//! A disk just starts.

use zedex_core::{
    Loading, Model,
    disk::{Disk, Format},
    session::{Notice, Options},
};
use zedex_tests::{
    corpus,
    disks::{Saved::*, boot_name, disk_command, disk_image},
    tapes::scrambled,
    zip,
};

use super::{capture, open, run_until, text};

fn saying(format: Format, words: &str) -> Vec<u8> {
    let program = format!("10 PRINT \"{words}\"");
    disk_image(format, &[(boot_name(format), Program(&program))])
}

#[test]
fn every_format_starts_on_its_own_machine_and_frame_0_follows_the_loading() {
    let code = scrambled(30_000);
    for &format in Format::ALL {
        let load = disk_command(format, "LOAD \"BIG\" CODE");
        let program = format!("10 CLEAR 29999\n20 {load}\n30 PRINT \"LOADED\"");
        let files = [
            (&b"BIG"[..], Code(30_000, &code)),
            (boot_name(format), Program(&program)),
        ];
        let [fast, real] = [Loading::Fast, Loading::Real].map(|loading| {
            let mut options = Options::default();
            options.loading = Some(loading);
            let mut session = open("game", &disk_image(format, &files), &options);
            let frames = run_until(&mut session, "LOADED");
            let machine = session.machine();
            let memory = [5, 2, 0]
                .map(|bank| &machine.ram(bank).unwrap()[..])
                .concat();
            assert!(memory[30_000 - 0x4000..].starts_with(&code));
            assert_eq!(machine.model() == Model::Plus3, format == Format::Dsk);
            assert_eq!(session.take_notices(), []);
            frames
        });
        assert!(fast <= 10 && real > 70, "{format}: {fast} {real}");
    }
}

#[test]
fn a_disk_that_does_not_start_by_itself_runs_its_first_program_and_names_the_others() {
    let files = [
        (&b"PIC"[..], Code(40_000, &[1])),
        (b"ONE", Listing("10 PRINT \"FIRST\"")),
        (b"TWO", Program("10 PRINT \"SECOND\"")),
    ];
    for format in [Format::Dsk, Format::Scl] {
        let desk = capture();
        desk.write("a", disk_image(format, &files));
        let (text, note) = desk.ends(0, "a --frames 100 --text");
        assert!(text.contains("FIRST"), "{text}");
        assert!(
            note.contains("\"ONE\" was run; you can select 2 \"TWO\""),
            "{note}"
        );
        let (text, note) = desk.ends(0, "a --select 2 --frames 100 --text");
        assert!(text.contains("SECOND") && note.is_empty(), "{text}{note}");
        assert_eq!(
            desk.fails("a --select 3 --frames 1"),
            "a: the disk has no BASIC program 3; it has 2"
        );
    }
}

#[test]
fn a_tr_dos_program_may_have_any_name() {
    for name in [&b"\"q\" \xF7\x90"[..], b"\x10\x02red\r", b" ", b"12345678"] {
        let image = disk_image(Format::Scl, &[(name, Program("10 PRINT \"FOUND\""))]);
        run_until(&mut open("a.scl", &image, &Options::default()), "FOUND");
    }
}

#[test]
fn a_model_must_have_the_drive() {
    let desk = capture();
    desk.write("a.trd", saying(Format::Trd, "HELLO"));
    assert!(
        desk.ok("a.trd --model pentagon512 --frames 50 --text")
            .contains("HELLO")
    );
    assert_eq!(
        desk.fails("a.trd --model 128k --frames 1"),
        "a.trd: the disk is for a pentagon, and a 128k cannot read it"
    );
}

#[test]
fn the_disks_of_a_zip_or_a_playlist_and_the_back_of_a_three_inch_disk_are_sides() {
    let [a, b] = ["SIDE A", "SIDE B"].map(|words| saying(Format::Dsk, words));
    let (mut both, back) = (Disk::parse(&a).unwrap(), Disk::parse(&b).unwrap());
    (0..40).for_each(|it| both.set_track(it, 1, back.track(it, 0).unwrap().clone()));
    for file in [
        zip(&[("Game (Disk 2).dsk", &b), ("Game (Disk 1).dsk", &a)]),
        zip(&[
            ("1.dsk", &b),
            ("2.dsk", &a),
            ("list.m3u", b"2.dsk\n1.dsk\n"),
        ]),
        both.to_bytes(Format::Dsk).unwrap(),
    ] {
        let mut session = open("game", &file, &Options::default());
        run_until(&mut session, "SIDE A");
        assert_eq!((session.sides().len(), session.disk_side()), (2, Some(0)));
        session.change_side(Some(1));
        session.start_disk(None).unwrap();
        session.finish_opening();
        run_until(&mut session, "SIDE B");
        assert!(!text(&session).contains("SIDE A"));
    }
}

#[test]
fn a_disk_of_data_that_comes_first_in_a_zip_is_passed_over() {
    for format in [Format::Dsk, Format::Scl] {
        let [data, game] = ["data", "game"].map(|it| format!("{it}.{}", format.extension()));
        let levels = disk_image(format, &[(b"LEVELS", Code(40_000, &[1]))]);
        let file = zip(&[(&data, &levels), (&game, &saying(format, "STARTED"))]);
        let mut session = open("a.zip", &file, &Options::default());
        let notices = format!("{:?}", session.take_notices());
        assert!(
            notices.contains(&format!("{game} was started")),
            "{notices}"
        );
        run_until(&mut session, "STARTED");
        assert_eq!(session.sides()[1].name, data);
    }
}

#[test]
fn a_damaged_image_starts_with_a_warning_or_is_refused_with_the_cause() {
    let (desk, image) = (capture(), saying(Format::Dsk, "HELLO"));
    desk.write("a.dsk", &image[..20_000]);
    let (text, warning) = desk.ends(0, "a.dsk --frames 50 --text");
    assert!(
        text.contains("HELLO") && warning.contains("cut short in track 4"),
        "{warning}"
    );
    desk.write("a.dsk", &image[..100]);
    assert_eq!(
        desk.fails("a.dsk --frames 1"),
        "a.dsk: the disk image is cut short in its header"
    );
}

#[test]
fn a_jump_that_our_dos_cannot_serve_names_the_flag_and_the_flag_replaces_the_rom() {
    // LD HL,0x3B77 : PUSH HL : JP 0x3D2F
    let jump = [0x21, 0x77, 0x3B, 0xE5, 0xC3, 0x2F, 0x3D];
    let load = disk_command(Format::Trd, "LOAD \"J\" CODE");
    let program = format!("10 {load}\n20 RANDOMIZE USR 40000");
    let files = [
        (&b"boot"[..], Program(&program)),
        (b"J", Code(40_000, &jump)),
    ];
    let desk = capture();
    desk.write("a.trd", disk_image(Format::Trd, &files));
    let error = desk.fails("a.trd --frames 50");
    assert!(
        error.contains("0x3B77") && error.contains("--dos-rom"),
        "{error}"
    );

    // As a state of another release brings it.
    let mut other = include_bytes!("../../../core/src/rom/dos.rom").to_vec();
    other[0x1000] ^= 0x20;
    desk.write("other.rom", other);
    assert_eq!(desk.fails("a.trd --dos-rom other.rom --frames 50"), error);

    // LD A,2 : OUT (254),A : HALT
    desk.write(
        "red.rom",
        [&[0x3E, 2, 0xD3, 254, 0x76][..], &[0; 0x3FFB]].concat(),
    );
    desk.ok("a.trd --dos-rom red.rom --frames 5 -o a.state");
    assert_eq!(
        open("a.state", &desk.read("a.state"), &Options::default())
            .machine()
            .border(),
        2
    );
    assert!(
        desk.fails("a.trd --dos-rom a.trd --frames 1")
            .contains("has 16384 bytes")
    );
}

#[test]
fn a_disk_with_no_program_says_so() {
    let mut session = open("a.dsk", &disk_image(Format::Dsk, &[]), &Options::default());
    let note = Notice::Note("a.dsk: the disk has no program to start".into());
    assert_eq!(session.take_notices(), [note]);
    run_until(&mut session, "+3 BASIC");
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn other_programs_disks_give_what_they_do_in_fuse() {
    let shown = |name: &str, flags: &str| {
        let disk = corpus(&format!("plus3/{name}.dsk"));
        capture().ok(&format!("{flags} {disk:?} --frames 600 --text"))
    };
    let test = shown("testdsk", "");
    assert!(test.contains("RUN PROGRAM OK") && test.contains("9 STOP statement, 10:1"));
    assert!(shown("daad", "").contains("DAAD Spectrum Graphic Editor"));
    for (name, listed) in [
        ("blank180k", &["No files found", "173K free"][..]),
        ("hello", &["ALOUETTE.BAS", "HELLO   .BAS", "171K free"]),
        ("daad", &["BLANK   .DDB", "TMASTER .BAS", "131K free"]),
    ] {
        let text = shown(name, r"--press 200:CAPS+6 --type '220:\ncat\n' --disk");
        assert!(listed.iter().all(|it| text.contains(it)), "{name}: {text}");
    }
}
