//! The files and programs of version 0.2.

use crate::checks::*;
use serde_json::{Value, json};
use std::{env::consts, fs};
use zedex_core::{
    AddOn, Machine,
    Model::*,
    MouseButtons,
    tape::{Signal, Tape},
};
use zedex_tests::{Desk, Running, program_path, project, stored};
use zedex_tools::Setup;

/// Each was saved in the middle of its program. Those with a disk have changed it, and are reading it again.
#[rustfmt::skip]
const MODELS: [(&str, Summary); 7] = [
    ("16k", (Spectrum16, 5_673_286, [0x33C0, 0x6FF2, 0x5D84], 0x1F67_5882)),
    ("48k", (Spectrum48, 8_398_908, [0x33F0, 0x6FE6, 0x5D89], 0xDF05_9B3A)),
    ("128k", (Spectrum128, 6_819_533, [0x310F, 0x6FEA, 0x0000], 0x644B_C0D5)),
    ("plus2a", (Plus2A, 8_450_400, [0x31DA, 0x6FEC, 0x763A], 0x6EBB_7C9B)),
    ("plus3", (Plus3, 34_639_045, [0x21AA, 0x5BCB, 0xE419], 0x06E6_1364)),
    ("pentagon", (Pentagon, 12_967_405, [0x3FEE, 0xFF1C, 0x5D89], 0x9ED4_E208)),
    ("pentagon512", (Pentagon512, 6_248_529, [0x35C7, 0x6FEE, 0x5D84], 0xDDFE_6EEF)),
];

#[rustfmt::skip]
const TUNES: [(&str, Summary); 2] = [
    ("spectrum-tune", (SpectrumTune, 1_418_823, [0x0007, 0xF000, 0x0000], 0x98DC_9492)),
    ("cpc-tune", (CpcTune, 800_003, [0x0007, 0xF000, 0x0000], 0x2131_8B38)),
];

#[rustfmt::skip]
const ADD_ONS: [(AddOn, Summary); 7] = [
    (AddOn::Ay, (Spectrum48, 8_596_230, [0x03D6, 0x6FFA, 0x0431], 0x603D_7BDC)),
    (AddOn::Fuller, (Spectrum16, 5_870_592, [0x03D7, 0x6FFA, 0x0431], 0xADF5_1ACA)),
    (AddOn::TurboSound, (Spectrum128, 7_019_892, [0x03D7, 0x6FF8, 0x0431], 0xACE0_0009)),
    (AddOn::Covox, (Spectrum16, 5_870_598, [0x03D6, 0x6FFA, 0x0431], 0x7159_5A9C)),
    (AddOn::SpecDrum, (Spectrum16, 5_870_598, [0x03D6, 0x6FFA, 0x0431], 0x2445_DF58)),
    (AddOn::UlaPlus, (Spectrum16, 5_870_594, [0x03D7, 0x6FFA, 0x0431], 0x9494_0521)),
    (AddOn::Mouse, (Spectrum16, 5_870_592, [0x03D7, 0x6FFA, 0x0431], 0xFF67_522C)),
];

fn state(name: impl std::fmt::Display, expected: Summary) -> Running {
    open_state(&format!("0.2/states/{name}.state.gz"), expected)
}

fn has_our_palette(machine: &Machine) -> bool {
    (machine.palette()).is_some_and(|it| it.iter().copied().eq((0..64).map(|entry| 4 * entry)))
}

#[test]
fn a_state_of_each_model_opens_whole_and_runs_on() {
    for (name, expected) in MODELS {
        let mut test = state(name, expected);
        let end = test.player.session().disk().map_or("DONE", |_| "VISIT 2");
        assert!(!test.text().contains(end), "{name}");
        test.lines_until(end, 1000);
    }
}

#[test]
fn a_state_of_each_kind_of_tune_plays_on() {
    for (name, expected) in TUNES {
        let mut test = state(name, expected);
        let registers = test.player.machine().snapshot().ay.unwrap().values;
        assert_eq!([0, 7, 8].map(|it| registers[it]), [100, 0x3E, 15], "{name}");
        let samples = &test.run(5).tv.samples;
        assert!(samples.iter().any(|it| it[0].abs() > 1000), "{name}");
    }
}

#[test]
fn a_state_with_each_add_on_has_its_registers_and_runs_on() {
    for (add_on, expected) in ADD_ONS {
        let mut test = state(add_on, expected);
        let machine = test.player.machine();
        assert_eq!(Vec::from_iter(machine.add_ons().iter()), [add_on]);
        let snapshot = machine.snapshot();
        let [first, second] = [snapshot.ay, machine.second_ay()].map(|it| Some(it?.values[2]));
        match add_on {
            AddOn::Ay | AddOn::Fuller => assert_eq!(first, Some(42)),
            AddOn::TurboSound => assert_eq!([first, second], [Some(42), Some(43)]),
            AddOn::Covox => assert_eq!(snapshot.add_ons.covox, Some(200)),
            AddOn::SpecDrum => assert_eq!(snapshot.add_ons.specdrum, Some(200)),
            AddOn::UlaPlus => assert!(has_our_palette(machine)),
            _ => assert_eq!(
                (machine.mouse_position(), machine.mouse_buttons()),
                ([20, 246], MouseButtons::new(true, false))
            ),
        }
        test.lines_until("DONE", 1000);
    }
}

#[test]
fn a_snapshot_and_a_screen_keep_their_palette() {
    for name in ["0.2/ulaplus.szx", "0.2/ulaplus.scr"] {
        let test = Running::new(stored(name), &Setup::default());
        assert!(has_our_palette(test.player.machine()), "{name}");
        assert!(test.text().contains("1 2 3 4 5"), "{name}");
    }
}

#[test]
fn a_recording_of_a_disk_replays_without_it() {
    let text =
        Desk::of("zedex-headless capture").ok(&format!("{} --text", quoted("0.2/visit.rzx")));
    assert!(text.contains("VISIT 1"), "{text}");
}

#[test]
fn a_disks_manifest_packs_to_its_image_and_takes_an_edit() {
    assert_packs_to("0.2/visits", "0.2/games/visits.scl");
    let desk = Desk::of("zedex-tape");
    desk.ask(&format!("cp -R {} visits", quoted("0.2/visits")));
    desk.edit("visits/000-boot.bas", "VISIT", "EDITED");
    desk.ok("pack visits -o edited.trd");
    assert!(desk.ok("basic edited.trd").contains("EDITED"));
}

#[test]
fn all_json_has_every_field() {
    assert_gives_json(
        "zedex-tape list",
        "0.2/games/visits.scl",
        "0.2/list-tr-dos.json",
    );
    assert_gives_json(
        "zedex-tape list",
        "0.2/games/trips.dsk.gz",
        "0.2/list-plus3.json",
    );
    assert_gives_json(
        "zedex-headless controls",
        "0.2/playing.z80",
        "0.2/controls.json",
    );
}

#[test]
fn every_flag_is_still_offered() {
    assert_offers_flags("0.2/flags.txt");
}

#[test]
fn a_lab_script_runs() {
    let desk = run_experiment("0.2");
    assert_eq!(desk.names(""), ["copy.trd", "lines.info"]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_labs_prompt_recalls_its_history() {
    const UP: &str = "\x1B[A";
    let desk = Desk::of("zedex-headless lab");
    fs::create_dir(desk.path("zedex")).unwrap();
    fs::copy(stored("0.2/lab-history"), desk.path("zedex/lab-history")).unwrap();
    let mut prompt = assert_cmd::Command::from_std(desk.on_terminal(""));
    prompt
        .env("XDG_STATE_HOME", desk.path(""))
        .env("TERM", "xterm");
    let shown = prompt
        .write_stdin(format!("{UP}{UP}\nos.exit()\n"))
        .output();
    let shown = String::from_utf8(shown.unwrap().stdout).unwrap();
    assert!(shown.contains("42042"), "{shown}");
}

#[test]
fn an_editors_launch_configuration_starts_its_program() {
    let file: Value =
        serde_json::from_slice(&fs::read(stored("0.2/launch.json")).unwrap()).unwrap();
    let requests = [
        ("initialize", json!({ "adapterID": "zedex" })),
        ("launch", file["configurations"][0].clone()),
        ("evaluate", json!({ "expression": "column + 1" })),
    ];
    let framed = (1..).zip(requests).map(|(seq, (command, arguments))| {
        let request =
            json!({ "seq": seq, "type": "request", "command": command, "arguments": arguments });
        format!(
            "Content-Length: {}\r\n\r\n{request}",
            request.to_string().len()
        )
    });
    let mut adapter = zedex_tests::program("zedex-headless");
    adapter.arg("debug").current_dir(stored("0.2"));
    let said = adapter.write_stdin(String::from_iter(framed)).output();
    let said = String::from_utf8(said.unwrap().stdout).unwrap();
    assert_eq!(said.matches("\"success\":true").count(), 3, "{said}");
    assert!(said.contains("\"result\":\"0x9001"), "{said}");
}

/// With the header of its day it is as if it had not been rebuilt.
#[test]
fn a_program_in_c_runs_with_its_own_header_and_with_todays() {
    let desk = Desk::of("./a.out");
    let library = format!("{}zedex_c{}", consts::DLL_PREFIX, consts::DLL_SUFFIX);
    let library = program_path("zedex-tape").with_file_name(library);
    for headers in [stored("0.2/include"), project().join("core/capi/include")] {
        desk.ask(&format!(
            "cc -std=c99 -Wall -Wextra -Wpedantic -Werror -I '{}' {} '{}'",
            headers.display(),
            quoted("0.2/embedding.c"),
            library.display()
        ));
        assert_eq!(desk.ok(&quoted("0.2")), "answer 42\n");
    }
}

#[test]
fn a_save_that_was_kept_as_pulses_plays_them() {
    let file = fs::read(stored("0.2/pulses.tap")).unwrap();
    let lengths = Tape::new(&file)
        .unwrap()
        .signals()
        .filter_map(|signal| match signal {
            Signal::Pulse { t_states, .. } => Some(t_states),
            _ => None,
        });
    // A pilot tone, and the numbers from 32 down to 1.
    let lengths = Vec::from_iter(lengths);
    assert!(lengths[..512].iter().all(|it| (1300..1400).contains(it)));
    let add_bit = |byte: u8, pair: &[u32]| byte << 1 | u8::from(pair[1] > 550);
    let bytes = (lengths[512..].chunks(16)).map(|it| it.chunks(2).fold(0, add_bit));
    assert!(bytes.eq((1..=32).rev()));
}
