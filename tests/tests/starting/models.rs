//! The model comes from the file's hints and from what the program does.

use crate::starting::{
    launched::*,
    start::{start, start_named},
};
use zedex_core::{
    Key,
    Model::{self, Spectrum48, Spectrum128},
    launch::Preferences,
};
use zedex_tests::tapes::{basic_file, code_file, standard_blocks, tzx};
use zedex_tools::Setup;

fn with_code(code: &[u8], address: u16) -> Vec<u8> {
    let loader = format!(
        "10 CLEAR 32767: LOAD \"\"CODE : RANDOMIZE USR {address}: PRINT \"ALIVE\"\n20 GO TO 20"
    );
    [basic_file(&loader), code_file(address, code)].concat()
}

fn model_for(tape: &[u8]) -> Model {
    start(tape, &Setup::default()).player.machine().model()
}

const AY_NOTE: &str = "OUT 65533,7: OUT 49149,62: OUT 65533,0: OUT 49149,200: \
                       OUT 65533,8: OUT 49149,15";

#[test]
fn a_plain_program_gets_a_48k() {
    assert_eq!(model_for(&basic_file("10 PRINT 1")), Spectrum48);
}

#[test]
fn a_48k_program_does_not_die_of_the_paging_port() {
    // DI : LD A,3 : OUT (0xFD),A : EI : RET, from the memory that this would page out.
    let tape = with_code(&[0xF3, 0x3E, 3, 0xD3, 0xFD, 0xFB, 0xC9], 0xF000);
    let mut test = start(&tape, &Setup::default());
    assert_eq!(test.player.machine().model(), Spectrum48);
    test.lines_until("ALIVE", 100);

    let mut forced = Setup::default();
    forced.model = Some(Spectrum128);
    let screen = start(&tape, &forced).run(100).text();
    assert!(!screen.contains("ALIVE"), "{screen}");
}

#[test]
fn a_program_with_ay_music_gets_it() {
    let mut test = start(
        &basic_file(&format!("10 {AY_NOTE}\n20 GO TO 20")),
        &Setup::default(),
    );
    assert_eq!(test.player.machine().model(), Spectrum128);
    let last_frame = test.run(50).tv.samples.iter().rev().take(960);
    assert!(last_frame.map(|sample| sample[0]).max() > Some(1000));
}

#[test]
fn music_that_waits_behind_a_key_counts_too() {
    // Waits for any key, then turns up channel A.
    let wait = [0xAF, 0xDB, 0xFE, 0x2F, 0xE6, 0x1F, 0x28, 0xF8];
    let select = [0x01, 0xFD, 0xFF, 0x3E, 8, 0xED, 0x79];
    let write = [0x06, 0xBF, 0x3E, 15, 0xED, 0x79, 0x18, 0xFE];
    let code = [wait.as_slice(), &select, &write].concat();
    assert_eq!(model_for(&with_code(&code, 0x8000)), Spectrum128);
}

#[test]
fn a_program_that_only_silences_the_ay_stays_on_a_48k() {
    let tape = basic_file("10 OUT 65533,8: OUT 49149,0\n20 GO TO 20");
    assert_eq!(model_for(&tape), Spectrum48);
}

#[test]
fn a_program_that_uses_more_banks_gets_them() {
    // DI : LD BC,0x7FFD : page in bank 3, write to it, and page bank 0 back in.
    let page = |bank: u8| [0x3E, 0x10 | bank, 0xED, 0x79];
    let (begin, write, spin) = ([0xF3, 0x01, 0xFD, 0x7F], [0x32, 0, 0xC0], [0x18, 0xFE]);
    let code = [begin.as_slice(), &page(3), &write, &page(0), &spin].concat();
    assert_eq!(model_for(&with_code(&code, 0x8000)), Spectrum128);
}

#[test]
fn play_needs_a_128k_but_its_code_in_a_string_does_not() {
    assert_eq!(model_for(&basic_file(r#"10 CLS : \{164}"c""#)), Spectrum128);
    assert_eq!(model_for(&basic_file(r#"10 PRINT ":\{164}""#)), Spectrum48);
}

#[test]
fn the_name_and_the_hardware_block_are_hints() {
    let tape = basic_file("10 PRINT 1");
    for (name, model) in [
        ("Game (128K).tap", Spectrum128),
        ("Game (48K-128K).tap", Spectrum48),
        ("Game 11280.tap", Spectrum48),
    ] {
        let test = start_named(name, &tape, &Setup::default());
        assert_eq!(test.player.machine().model(), model, "{name}");
    }
    let uses_a_128k = [0x33, 1, 0, 3, 1];
    let hinted = tzx(&[&uses_a_128k, &standard_blocks(&tape)]);
    assert_eq!(model_for(&hinted), Spectrum128);
}

#[test]
fn a_ram_disk_command_needs_a_128k() {
    assert_eq!(
        Game::auto(&fault("ram-disk.tap")).shows("TAPE OK").choice(),
        "128k"
    );
    let behind_a_key = basic_file("10 PAUSE 0: IF INKEY$=\"z\" THEN CAT !");
    assert_eq!(Game::auto(&behind_a_key).choice(), "128k");
    assert_eq!(
        Game::auto(&basic_file("10 PRINT \"SAVE !\"")).choice(),
        "48k"
    );
}

#[test]
fn a_program_that_will_not_go_on_with_a_48k_gets_a_128k() {
    let mut game = Game::auto(&fault("asks-for-more.tap"));
    assert_eq!(game.shows("TAPE OK").choice(), "128k");
    let rest = basic_file("10 PRINT \"REST\"");
    for tape in [
        [
            basic_file("10 IF PEEK 75=191 THEN GO TO 10\n20 LOAD \"\""),
            rest,
        ]
        .concat(),
        basic_file("10 IF PEEK 75=191 THEN PRINT \"128K ONLY\": STOP\n20 PRINT \"REST\""),
        basic_file("10 IF PEEK 75=191 THEN RETURN\n20 PRINT \"REST\""),
    ] {
        assert_eq!(Game::auto(&tape).shows("REST").choice(), "128k");
    }
}

#[test]
fn a_program_that_fares_no_better_on_a_128k_keeps_its_48k() {
    let spare = code_file(40_000, &[1; 10]);
    for text in [
        "10 RETURN",
        "10 PRINT \"128K\"",
        "10 PAUSE 0",
        "10 NEW",
        "10 RANDOMIZE USR 0",
    ] {
        let tape = [basic_file(text), spare.clone()].concat();
        assert_eq!(Game::auto(&tape).choice(), "48k", "{text}");
    }
}

#[test]
fn music_behind_any_key_of_a_menu_is_heard() {
    let mut game = Game::auto(&fault("music-after-4.tap"));
    assert!(game.run(50).press(Key::Digit4).run(200).deck.peak > 1000);

    // It plays only if a byte of the ROM is a 128K's, so an AY on a 48K would not do.
    let wait_for_m = [0x3E, 0x7F, 0xDB, 0xFE, 0xE6, 0x04, 0x20, 0xF8];
    let stop_on_48k = [0x3A, 75, 0, 0xFE, 191, 0x28, 0xFE];
    let mut game = Game::auto(&code_tape(&[&wait_for_m, &stop_on_48k, AY_TONE, READ_KEYS]));
    assert!(game.run(50).press(Key::M).run(20).deck.peak > 1000);
}

#[test]
fn a_48k_that_we_chose_gets_an_ay_when_it_is_written_to() {
    let text = "10 PAUSE 0: LET p=PEEK 23560*565-7: OUT p,7: OUT p-16384,62: OUT p,0: \
                OUT p-16384,200: OUT p,8: OUT p-16384,15\n20 GO TO 20";
    let tape = basic_file(text);
    let mut game = Game::auto(&tape);
    assert_eq!(game.choice(), "48k");
    assert!(game.run(50).press(Key::T).run(50).deck.peak > 1000);
    let mut named = Game::new(&tape, &on(Spectrum48));
    assert!(!named.run(50).press(Key::T).run(50).machine().has_ay());
}

#[test]
fn choosing_the_model_does_not_repeat_a_long_load() {
    for (code, choice) in [(AY_TONE, "48k then 128k"), (&[], "48k")] {
        let tape = long_tape(&[code, READ_KEYS]);
        let (mut chosen, named) = (Game::auto(&tape), Game::new(&tape, &on(Spectrum48)));
        assert_eq!(chosen.choice(), choice);
        assert!(
            4 * chosen.slices < 5 * named.slices,
            "{} {}",
            chosen.slices,
            named.slices
        );
        assert_eq!(chosen.run(20).deck.peak > 1000, !code.is_empty());
    }
}

#[test]
fn a_long_load_that_relies_on_the_menus_variables_is_done_from_the_menu() {
    // LD A,(BANK M) : OR A : JR Z,$
    let tape = long_tape(&[&[0x3A, 0x5C, 0x5B, 0xB7, 0x28, 0xFE], AY_TONE, READ_KEYS]);
    assert_eq!(Game::auto(&tape).choice(), "128k");
}

#[test]
fn a_known_choice_gives_the_same_machine_with_less_work() {
    for tape in [
        fault("usr0-out-paging.tap"),
        fault("asks-for-more.tap"),
        basic_file("10 PRINT 1"),
        long_tape(&[AY_TONE, READ_KEYS]),
    ] {
        let first = Game::auto(&tape);
        let mut preferences = Preferences::default();
        preferences.known = Some(first.choice().parse().unwrap());
        let again = Game::new(&tape, &preferences);
        assert!(again.state() == first.state(), "{}", first.choice());
        assert!(again.slices < first.slices, "{}", first.choice());

        preferences.model = Some(Model::Spectrum16);
        assert_eq!(Game::new(&tape[..], &preferences).choice(), "16k");
    }
}
