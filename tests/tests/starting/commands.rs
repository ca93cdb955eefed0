//! The command comes from the tape, on each model and with another ROM.

use crate::starting::{
    launched::{Game, fault, on},
    start::{bytes_at, start},
};
use zedex_core::{Model, tape::FileKind};
use zedex_tests::tapes::{basic_file, code_file, scrambled, tap_file};
use zedex_tools::{Setup, tape::basic};

/// Debian's `opense-basic`, whose keywords are spelt out.
const OPENSE: &str = "/usr/share/spectrum-roms/opense.rom";

fn every_machine() -> Vec<Setup> {
    let mut setups = vec![Setup::default(); Model::ALL.len() + 1];
    for (setup, &model) in setups.iter_mut().zip(Model::ALL) {
        setup.model = Some(model);
    }
    setups.last_mut().unwrap().rom = Some(OPENSE.into());
    setups
}

#[test]
fn a_program_is_loaded_and_starts_itself() {
    for setup in every_machine() {
        start(&basic_file("10 PRINT 6*7"), &setup).lines_until("42", 100);
    }
}

#[test]
fn a_program_with_no_autostart_is_run() {
    let program = basic::tokenise("10 PRINT 6*7", &[]).unwrap();
    let parameters = [0x8000, program.len() as u16];
    let tape = tap_file(FileKind::Program, b"idle      ", parameters, &program);
    for setup in every_machine() {
        start(&tape, &setup).lines_until("42", 200);
    }
}

#[test]
fn bytes_alone_are_loaded_as_code() {
    let code = scrambled(300);
    for setup in every_machine() {
        let mut test = start(&code_file(30000, &code), &setup);
        let machine = test.run(20).player.machine();
        assert!(bytes_at(machine, 30000, 300) == code, "{setup:?}");
    }
}

#[test]
fn a_screen_alone_is_shown() {
    let screen = scrambled(6912);
    for setup in every_machine() {
        let mut test = start(&code_file(0x4000, &screen), &setup);
        // The ROM's report takes the bottom of the screen.
        let shown = &test.run(20).player.machine().screen()[..4096];
        assert!(shown == &screen[..4096], "{setup:?}");
    }
}

#[test]
fn a_screen_before_the_program_is_passed_over() {
    let tape = [code_file(0x4000, &[0; 6912]), basic_file("10 PRINT 6*7")].concat();
    start(&tape, &Setup::default()).lines_until("42", 100);
}

#[test]
fn code_before_the_program_is_loaded_first() {
    let graphics_first = fault("graphics-first.tap");
    start(&graphics_first, &Setup::default()).lines_until("TAPE OK", 100);

    let program = basic_file("10 PRINT PEEK 30000*PEEK 31000");
    let tape = [code_file(30_000, &[6]), code_file(31_000, &[7]), program].concat();
    for setup in every_machine() {
        start(&tape, &setup).lines_until("42", 100);
    }
}

#[test]
fn the_stack_is_moved_out_of_the_way_of_such_code() {
    let program = basic::tokenise("10 PRINT 6*PEEK 65300", &[]).unwrap();
    let parameters = [0x8000, program.len() as u16];
    let program = tap_file(FileKind::Program, b"idle      ", parameters, &program);
    let tape = [code_file(65_000, &[7; 536]), program].concat();
    for model in [Model::Spectrum48, Model::Spectrum128] {
        Game::new(&tape, &on(model)).run(100).shows("42");
    }
}

#[test]
fn code_that_would_overwrite_basic_is_passed_over_with_a_warning() {
    let tape = [code_file(23_700, &[0; 500]), basic_file("10 PRINT 6*7")].concat();
    let mut game = Game::auto(&tape);
    assert!(game.shows("42").launched.warnings[0].contains("at 23700"));
}
