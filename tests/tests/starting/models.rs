//! The model comes from the file's hints and from what the program does.

use crate::start::{start, start_named};
use zedex_core::Model::{self, Spectrum48, Spectrum128};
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
