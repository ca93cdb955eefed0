use super::{offered, pitch, with};
use zedex_core::{AddOn, AddOns, Model, Voice};
use zedex_tests::{Desk, Running, tapes::basic_file};
use zedex_tools::Setup;

/// A square wave from 0x40 to 0xC0, of 1750 T-states to each half.
fn square_wave(port: u8) -> [u8; 12] {
    // LD A,0x40; loop: OUT (port),A; XOR 0x80; LD B,132; DJNZ $; JR loop
    [
        0x3E, 0x40, 0xD3, port, 0xEE, 0x80, 0x06, 132, 0x10, 0xFE, 0x18, 0xF6,
    ]
}

#[test]
fn each_is_fitted_by_a_tone_and_plays_it() {
    for (add_on, port, voice, other) in [
        (AddOn::Covox, 0xFB, Voice::Covox, Voice::SpecDrum),
        (AddOn::SpecDrum, 0xDF, Voice::SpecDrum, Voice::Covox),
    ] {
        let mut rig = offered(Model::Spectrum48);
        rig.jump_to(0x8000, &square_wave(port));
        rig.run_frames(1);
        assert_eq!(rig.machine.add_ons(), add_on.into());
        assert!(rig.machine.activity().made_sound());
        assert!(pitch(&rig, voice).abs_diff(1000) <= 3);
        assert_eq!(pitch(&rig, other), 0);
    }
}

#[test]
fn a_byte_is_unsigned_with_128_in_the_middle() {
    let levels = [0x80, 0xFF, 0x00].map(|value| {
        let mut rig = with(AddOn::Covox);
        rig.output(0x00FB, value);
        rig.run_frames(1);
        rig.tv.samples[50][0] / 1000
    });
    assert_eq!(levels, [0, 7, -7]);
}

#[test]
fn the_printer_is_no_covox() {
    let desk = Desk::of("sh");
    let listing = "10 FOR n=1 TO 20: PRINT \"########\";n: LPRINT n: COPY: OUT 251,n: NEXT n";
    desk.write("a.tap", basic_file(listing));
    let mut test = Running::new(desk.path("a.tap"), &Setup::default());
    test.lines_until("0 OK", 3000);
    assert_eq!(test.player.machine().add_ons(), AddOns::NONE);
}

#[test]
fn text_for_a_printer_that_is_asked_whether_it_is_ready_is_no_sound() {
    let mut rig = offered(Model::Spectrum48);
    for &letter in b"A line of text" {
        rig.input(0x00FB);
        rig.output(0x00FB, letter);
    }
    assert_eq!(rig.machine.add_ons(), AddOns::NONE);
}
