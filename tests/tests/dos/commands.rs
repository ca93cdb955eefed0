//! The commands, from BASIC and at the prompt.

use zedex_core::{
    Key, Loading,
    disk::{Fault, trdos},
};
use zedex_tests::tapes::scrambled;
use zedex_tools::Setup;

use super::rig::{DATA_ADDRESS, DATA_LEN, Rig, code, disk_with, program};

/// The result of each command, which are run in turn.
fn results(commands: &[&str]) -> (Rig, String) {
    let numbered = (1..).zip(commands);
    let lines =
        numbered.map(|(it, command)| format!("{it}0 DOS {command}\n{it}1 PRINT e;\" \";\n"));
    let rig = Rig::running(&String::from_iter(lines), &[], "0 OK");
    let first = rig.text().lines().next().unwrap().trim_end().to_owned();
    (rig, first)
}

#[test]
fn boot_runs_with_basic_112_bytes_up() {
    let boot =
        "1 PRINT PEEK 23635+256*PEEK 23636;\" \";PEEK 23746;\" \";PEEK 23796;\" \";PEEK 23797";
    Rig::running(boot, &[], "0 OK").assert_shows("23867 201 1 1");
}

#[test]
fn the_first_command_makes_room_under_a_running_program() {
    let other = program(
        "other",
        1,
        "1 PRINT PEEK 23635+256*PEEK 23636: LPRINT : OPEN #4,\"s\": PRINT #4;\"ok\"",
    );
    let mut setup = Setup::default();
    setup.start.select = Some(2);
    let mut rig = Rig::start(&disk_with("1 STOP", &[other]), &setup);
    rig.lines_until("0 OK", 500);
    rig.assert_shows("23867 ok");
}

#[test]
fn load_code_takes_its_place_from_the_file_or_from_expressions() {
    let boot = "1 LET n$=\"da\": LET a=25000
        2 DOS LOAD \"data\" CODE
        3 DOS \\{LOAD}\"A:\"+n$+\"ta     and more\"\\{CODE}a*2
        4 DOS load \"data\"code 6e4,300: ignored
        5 PRINT e;n$";
    let rig = Rig::running(boot, &[], "0 OK");
    rig.assert_shows("0da");
    for (address, length) in [(DATA_ADDRESS, DATA_LEN), (50000, DATA_LEN), (60000, 300)] {
        let with_next = [scrambled(length), vec![0; 256]].concat();
        assert_eq!(rig.read(address, length + 256), with_next);
    }
}

#[test]
fn code_whose_length_is_at_odds_with_its_sectors_is_loaded_by_its_sectors() {
    let after = code("after", 0, &[0xFF; 256]);
    for (length, loaded) in [(0, 768), (300, 768), (600, 600), (9000, 768)] {
        let entry = trdos::Entry::new(*b"odd     ", b'C', 50000, length);
        let files = [(entry, scrambled(768)), after.clone()];
        let rig = Rig::running("1 DOS LOAD \"odd\" CODE", &files, "0 OK");
        let expected = [scrambled(loaded), vec![0; 9]].concat();
        assert_eq!(rig.read(50000, loaded + 9), expected, "{length}");
    }
}

#[test]
fn a_loader_may_leave_as_little_room_as_tr_dos_needs() {
    let boot = "1 CLEAR PEEK 23641+256*PEEK 23642+257+110\n2 DOS LOAD \"data\" CODE";
    assert_eq!(
        Rig::running(boot, &[], "0 OK").read(DATA_ADDRESS, 9),
        scrambled(9)
    );
}

#[test]
fn run_always_starts_a_program_and_load_only_one_with_a_line() {
    let text = "1 PRINT \"one\"\n2 PRINT \"two\"";
    let files = [program("line", 2, text), program("none", 0, text)];
    for (command, shown) in [
        ("RUN \"line\"", "two 0 OK, 2:1"),
        ("LOAD \"line\"", "two 0 OK, 2:1"),
        ("RUN \"none\"", "one two 0 OK, 2:1"),
        ("LOAD \"none\"", "0 OK, 1:1"),
    ] {
        let rig = Rig::running(&format!("1 DOS {command}\n2 STOP"), &files, "0 OK");
        assert_eq!(
            Vec::from_iter(rig.text().split_whitespace()).join(" "),
            shown
        );
    }
}

#[test]
fn run_code_returns_to_basic() {
    let ld_bc_1234 = code("code", 30000, &[0x01, 0xD2, 0x04, 0xC9]);
    let boot = "1 DOS RUN \"code\" CODE\n2 PRINT e";
    Rig::running(boot, &[ld_bc_1234], "0 OK").assert_shows("1234");
}

#[test]
fn a_saved_program_comes_back_with_its_variables_and_its_line() {
    let boot = "1 LET a$=\"kept\"\n2 DOS SAVE \"me\" LINE 5\n3 LET a$=\"lost\"\n4 DOS RUN \"me\"\n5 PRINT a$";
    Rig::running(boot, &[], "0 OK").assert_shows("kept");
}

#[test]
fn saved_code_is_in_the_catalogue_and_verifies() {
    let (rig, results) = results(&[
        "LOAD \"data\" CODE",
        "SAVE \"copy\" CODE 40000,4097",
        "SAVE \"copy\" CODE 40000,1",
        "VERIFY \"copy\" CODE",
        "VERIFY \"copy\" CODE 40001",
        "SAVE \"big\" CODE 0,65281",
        "SAVE \"screen\" SCREEN$",
    ]);
    assert_eq!(results, "0 0 2 0 13 3 0");
    let (entry, bytes) = rig.file("copy").unwrap();
    assert_eq!(
        (entry.kind, entry.start, entry.length, entry.sectors),
        (b'C', 40000, 4097, 17)
    );
    assert_eq!(bytes[..4097], scrambled(4097));
    let (screen, info) = (
        rig.file("screen").unwrap().0,
        trdos::info(rig.disk()).unwrap(),
    );
    assert_eq!(screen.place(), entry.place().end..info.first_free);
    assert_eq!(info.first_free + usize::from(info.free_sectors), 2560);
}

#[test]
fn a_full_catalogue_or_disk_is_refused() {
    let boot = "1 DOS SAVE \"more\" CODE 0,60000\n2 PRINT \"error \";e";
    Rig::running(boot, &vec![code("a", 0, b"a"); 126], "0 OK").assert_shows("error 4");
    Rig::running(boot, &vec![code("a", 0, &[0; 60000]); 10], "0 OK").assert_shows("error 3");
}

#[test]
fn arrays_are_saved_and_replace_those_in_memory() {
    let boot = "1 DIM a(2,3): LET a(2,3)=1.5: DIM s$(2,4): LET s$(2)=\"word\"
        2 DOS SAVE \"n\" DATA a()
        3 DOS SAVE \"s\" DATA s$()
        4 DIM a(90): LET z=7
        5 DOS LOAD \"n\" DATA a()
        6 DOS LOAD \"s\" DATA t$()
        7 DOS VERIFY \"s\" DATA s$()
        8 PRINT a(2,3);t$(2);z;e";
    Rig::running(boot, &[], "0 OK").assert_shows("1.5word70");
}

#[test]
fn merge_adds_and_replaces_lines_while_the_program_runs() {
    let more = program(
        "more",
        0,
        "1 REM a longer first line\n4 PRINT \"new\"\n6 PRINT \"added\"",
    );
    let boot = "1 REM\n2 DOS MERGE \"more\"\n3 PRINT e\n4 PRINT \"old\"";
    Rig::running(boot, &[more], "0 OK").assert_shows("0 new added");
}

#[test]
fn erase_gives_back_only_the_last_files_sectors() {
    let (rig, results) = results(&[
        "SAVE \"last\" CODE 0,999",
        "ERASE \"data\" CODE",
        "ERASE \"last\" CODE",
        "ERASE \"last\" CODE",
        "LOAD \"data\" CODE",
    ]);
    assert_eq!(results, "0 0 0 1 1");
    let entries = trdos::catalogue(rig.disk());
    assert!(entries.len() == 2 && entries[1].is_deleted());
    let info = trdos::info(rig.disk()).unwrap();
    assert_eq!(info.first_free, entries[1].place().end);
    assert_eq!(info.first_free + usize::from(info.free_sectors), 2560);
}

#[test]
fn new_renames_a_file() {
    let (rig, results) = results(&["NEW \"other\",\"data\" CODE", "NEW \"boot\",\"boot\""]);
    assert_eq!(results, "0 2");
    assert_eq!(
        rig.file("other").unwrap().1[..DATA_LEN],
        scrambled(DATA_LEN)
    );
}

#[test]
fn other_drives_are_empty() {
    let load = "LOAD \"data\" CODE";
    let (_, results) = results(&[
        "LOAD \"b:data\" CODE",
        load,
        "*\"c\"",
        load,
        "*\"a:\"",
        load,
    ]);
    assert_eq!(results, "6 0 0 6 0 0");
}

#[test]
fn cat_and_list_show_the_files_with_nothing_that_basic_would_obey() {
    let rig = Rig::running(
        "1 DOS CAT\n2 DOS LIST #2",
        &[code("\x16\x7F", 1, b"a")],
        "0 OK",
    );
    rig.assert_shows("2522 sectors free boot B 1 data C 20 ?© C 1 Disk");
    rig.assert_shows("data C 20 40000 5000");
}

#[test]
fn basics_own_errors_are_reported_by_basic() {
    for (command, report) in [
        ("LOAD n$", "2 Variable not found, 1:1"),
        ("LOAD 5", "C Nonsense in BASIC, 1:1"),
        ("SAVE \"a\" CODE 1", "C Nonsense in BASIC, 1:1"),
        ("LOAD \"huge\"", "4 Out of memory, 1:1"),
    ] {
        let huge = (trdos::Entry::new(*b"huge    ", b'B', 50000, 50000), vec![0]);
        let rig = Rig::running(&format!("1 DOS {command}"), &[huge], report);
        assert_eq!(rig.read(23635, 2), 23867_u16.to_le_bytes());
    }
}

#[test]
fn the_prompt_runs_commands_and_outlives_their_errors() {
    let ret = code("ret", 30000, &[0xC9]);
    let mut rig = Rig::running("1 RANDOMIZE USR 15616", &[ret], "A>");
    rig.enter(b"\xEF\"none\"")
        .assert_shows("There is no such file.");
    rig.enter(b"\xEFx$")
        .assert_shows("The command cannot be done.");
    rig.enter(b"\xD0\"a\"").assert_shows("needs a TR-DOS ROM");
    rig.enter(b"\xF7\"ret\"\xAF")
        .enter(b"\xCF")
        .assert_shows("data C 20");
    rig.enter(b"*\"b\"").assert_shows("B>");
    rig.enter(b"\xFE").assert_shows("0 OK");
}

#[test]
fn commands_work_from_128_basic() {
    let other = program(
        "other",
        1,
        "1 DOS LOAD \"data\" CODE\n2 PRINT \"got \";PEEK 40001",
    );
    let mut rig = Rig::idle(&disk_with("1 REM", &[other]));
    rig.player.machine_mut().reset();
    rig.lines_until("128 BASIC", 300);
    rig.run(20);
    rig.enter(b"\n")
        .enter(b"randomize usr 15619:rem:run \"other\"");
    rig.lines_until(&format!("got {}", scrambled(2)[1]), 300);
}

#[test]
fn a_bad_sector_can_be_ignored_or_end_the_command() {
    let mut disk = disk_with("1 DOS LOAD \"data\" CODE\n2 PRINT \"error \";e", &[]);
    let mut track = disk.track(0, 1).unwrap().clone();
    track.sectors[3].fault = Some(Fault::DataCrc);
    disk.set_track(0, 1, track);
    for (key, shown) in [(Key::I, "error 0"), (Key::A, "error 7")] {
        let mut rig = Rig::start(&disk, &Setup::default());
        rig.lines_until("R retries", 500);
        rig.press(Key::R)
            .run(100)
            .press(key)
            .lines_until(shown, 500);
    }
}

#[test]
fn every_transfer_keeps_up_with_a_real_drive() {
    let boot = "1 DOS LOAD \"data\" CODE\n2 DOS SAVE \"copy\" CODE 40000,700\n3 DOS VERIFY \"copy\" CODE\n4 PRINT \"error \";e";
    let mut setup = Setup::default();
    setup.loading = Some(Loading::Real);
    let mut rig = Rig::start(&disk_with(boot, &[]), &setup);
    rig.lines_until("error 0", 1000);
    assert_eq!(rig.file("copy").unwrap().1[..700], scrambled(700));
}
