//! `pack --code`.

use zedex_core::Model;
use zedex_tools::{Player, Setup, input};

use crate::tape_tools::desk::{data_of, desk_with};
use zedex_tests::tapes::{framed, scrambled};

#[test]
fn the_code_starts_with_its_screen_untouched_on_every_model_and_another_rom() {
    // Enters at its second byte, which jumps to itself.
    let desk = desk_with("a.bin", [0xC7, 0x18, 0xFE]);
    desk.write("a.scr", scrambled(6912));
    desk.ok("pack --code a.bin --address 24000 --start 24001 --screen a.scr -o a.tap");
    let tape = input::open(desk.path("a.tap")).unwrap();
    let machines = [
        (Model::Spectrum16, None),
        (Model::Spectrum48, None),
        (Model::Spectrum128, None),
        (
            Model::Spectrum48,
            Some("/usr/share/spectrum-roms/opense.rom"),
        ),
    ];
    for (model, rom) in machines {
        let mut setup = Setup::default();
        (setup.model, setup.rom) = (Some(model), rom.map(Into::into));
        let mut player = Player::start(Some(&tape), &setup).unwrap();
        for _ in 0..10 {
            player.run_frame(&mut ()).unwrap();
        }
        let machine = player.machine();
        assert_eq!(machine.registers().pc, 24001, "{model} {rom:?}");
        assert!(
            machine.screen() == scrambled(6912).as_slice(),
            "{model} {rom:?}"
        );
    }
}

#[test]
fn code_below_basic_is_loaded_without_a_clear() {
    let desk = desk_with("a.bin", [0, 0xC9]);
    desk.ok("pack --code a.bin --address $5B00 --start 23297 -o a.tap");
    assert_eq!(
        desk.ok("basic a.tap"),
        "   10 LOAD \"\"CODE : RANDOMIZE USR 23297\n"
    );
    assert_eq!(data_of(&desk.read("a.tap"))[3], framed(0xFF, &[0, 0xC9]));
}

#[test]
fn code_that_could_not_load_is_refused() {
    let desk = desk_with("a.bin", [0; 100]);
    let cases = [
        ("65437", "a.bin: 100 bytes at 65437 would run past the top"),
        ("23999", "a.bin: 100 bytes at 23999 would overlap"),
        ("16383", "a.bin: 100 bytes at 16383 would overlap"),
        (
            "32768 --screen a.bin",
            "a.bin: a screen has 6912 bytes, not 100",
        ),
    ];
    for (options, message) in cases {
        let error = desk.fails(&format!("pack --code a.bin -o a.tap --address {options}"));
        assert!(error.starts_with(message), "{error}");
    }
    desk.ok("pack --code a.bin -o a.tap --address 65436");
}

#[test]
fn an_address_is_read_as_any_assembler_writes_it() {
    let desk = desk_with("a.bin", [0xC9]);
    for address in ["40960", "0xA000", "'$a000'", "'#A000'", "0A000h"] {
        desk.ok(&format!(
            "pack --code a.bin -f -o a.tap --address {address}"
        ));
        assert!(desk.ok("list a.tap").contains("CODE 40960,1"), "{address}");
    }
}

#[test]
fn a_value_that_no_tape_could_have_is_wrong_usage() {
    let desk = desk_with("a.bin", [0xC9]);
    for (options, cause) in [
        ("-o a.tap --address -1", "from 0 to 65535"),
        ("-o a.tap --address 32768 --name elevenchars", "at most 10"),
        ("-o a.wav --address 32768 --rate 44.1", "from 8000 to"),
        ("-o a.xyz --address 32768", "'--output <FILE>': the name"),
    ] {
        let (_, said) = desk.ends(2, &format!("pack --code a.bin {options}"));
        assert!(said.contains(cause), "{said}");
    }
}
