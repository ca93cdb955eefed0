//! The files and scripts of version 0.1.

use crate::checks::*;
use std::fs;
use zedex_core::{Console, Model, state::State};
use zedex_tests::{Desk, stored};

#[test]
fn a_state_of_each_model_opens_whole_and_runs_on() {
    for (name, model, t_states, registers, crc) in [
        (
            "0.1/loading-16k.state",
            Model::Spectrum16,
            108_815_619,
            [0x05F5, 0x6FF2, 0xC704],
            0xBEA1_6383,
        ),
        (
            "0.1/beeping-48k.state",
            Model::Spectrum48,
            9_854_219,
            [0x162C, 0x6FF0, 0x09F4],
            0xDBE4_4759,
        ),
        (
            "0.1/playing-128k.state",
            Model::Spectrum128,
            25_952_338,
            [0x0F86, 0xFF4E, 0x5D0D],
            0xB5E0_2B30,
        ),
    ] {
        let mut test = open_state(name, (model, t_states, registers, crc));
        let hardware = test.player.machine().hardware();
        assert_eq!(
            [hardware.issue_2, hardware.late_timing],
            [model == Model::Spectrum48; 2]
        );
        assert!(
            (0..10).any(|_| test.run(1).player.machine().activity().made_sound()
                || test.player.machine().activity().read_tape()),
            "{name}"
        );
        test.lines_until("DONE", 3000);
    }
}

#[test]
fn a_libretro_state_keeps_its_on_screen_keyboard() {
    let bytes = fs::read(stored("0.1/console-16k.state")).unwrap();
    let mut console = Console::new(zedex_core::launch::Preferences::default().switch_on());
    console.load_state(&State::parse(&bytes).unwrap()).unwrap();
    assert!(console.shows_keyboard());
    assert_eq!(console.machine().model(), Model::Spectrum16);
}

#[test]
fn a_recording_replays_to_its_end() {
    let text =
        Desk::of("zedex-headless capture").ok(&format!("{} --text", quoted("0.1/typing.rzx")));
    assert!(text.starts_with("7\n") && text.contains("0 OK"), "{text}");
}

#[test]
fn a_key_script_types_its_sum() {
    let arguments = format!("--keys {} --frames 400 --text", quoted("0.1/keys.txt"));
    assert!(
        Desk::of("zedex-headless capture")
            .ok(&arguments)
            .starts_with("-3\n")
    );
}

#[test]
fn a_manifest_packs_to_its_tape() {
    assert_packs_to("0.1/count", "0.1/count.tzx");
}

#[test]
fn a_listing_has_every_field() {
    assert_gives_json("zedex-tape list", "0.1/count.tzx", "0.1/list.json");
}

#[test]
fn a_lab_script_runs() {
    assert_eq!(run_experiment("0.1").names("").len(), 6);
}

#[test]
fn every_flag_is_still_offered() {
    assert_offers_flags("0.1/flags.txt");
}
