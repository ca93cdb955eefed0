//! Opening the window, and the first key and button.

use std::fs;

use assert_cmd::assert::OutputAssertExt;
use tempfile::TempDir;
use zedex_tests::{fixture, program_path};
use zedex_tools::{Player, Setup, input};

use crate::window::desktop::{Desktop, isolated};

/// Waits until the demo's panel has counted this many presses of fire.
pub fn wait_for_beams(desktop: &Desktop, count: u8) {
    let demo = input::open("builtin:demo").unwrap();
    let mut player = Player::start(Some(&demo), &Setup::default()).unwrap();
    (0..25).for_each(|_| player.run_frame(&mut ()).unwrap());
    let address = demo.game.unwrap().font.unwrap().address;
    let font = (address..address + 768).map(|address| player.machine().peek(address));
    let (font, text): (Vec<_>, _) = (font.collect(), format!("BEAMS {count:02}"));
    desktop.wait_for(&text, |screen| screen.shows_in(&font, &text));
}

/// A held rewind comes to rest at the demo's loading, and any later picture only flashes by.
pub fn wait_for_rewind_to_start(desktop: &Desktop) {
    desktop.wait_for_text("Bytes: Zedex demo");
}

#[test]
fn the_window_shows_the_demo_and_a_key_reaches_it_with_no_sound_card() {
    let mut desktop = Desktop::new();
    let mut zedex = desktop.zedex();
    desktop.start(zedex.arg("builtin:demo").env("SDL_AUDIODRIVER", "absent"));
    wait_for_beams(&desktop, 0);
    assert!(desktop.screenshot().colours() >= 8);
    desktop.xdotool(&["key", "space"]);
    wait_for_beams(&desktop, 1);
    desktop.close();
    assert!(desktop.errors().contains("warning: playing without sound"));
}

#[test]
fn the_south_button_of_a_pad_is_fire_with_no_set_up() {
    let mut desktop = Desktop::new();
    // The recording's presses come in its first second, when the demo may not be listening yet.
    let recording = fs::read_to_string(fixture("gamepad/pad.events")).unwrap();
    let later = recording
        .replace("E: 0.", "E: 4.")
        .replace("E: 1.", "E: 5.");
    fs::write(desktop.path("events"), later.replacen("E: 4.", "E: 0.", 2)).unwrap();
    let mut command = desktop.umockdev(&["-e".into(), "/dev/input/event7=events".into()]);
    desktop.start(command.arg(program_path("zedex")).arg("builtin:demo"));
    wait_for_beams(&desktop, 1);
}

#[test]
fn the_demo_is_heard() {
    let mut desktop = Desktop::new();
    let mut zedex = desktop.zedex();
    zedex.env("SDL_AUDIODRIVER", "disk");
    desktop.start(zedex.env("SDL_DISKAUDIOFILE", "sound").arg("builtin:demo"));
    desktop.wait_for("a second of loud samples", |_| {
        let sound = fs::read(desktop.path("sound")).unwrap_or_default();
        let samples = sound.as_chunks().0.iter().copied().map(i16::from_le_bytes);
        samples.filter(|sample| sample.abs() > 1000).count() > 96_000
    });
}

#[test]
fn with_no_file_it_offers_our_games_and_basic() {
    let mut desktop = Desktop::new();
    desktop.start(&mut desktop.zedex());
    desktop.wait_for_text("Zedex demo");
    desktop.xdotool(&["key", "Up", "Return"]);
    desktop.wait_for_text("1982 Sinclair Research Ltd");
}

#[test]
fn the_machines_options_reach_it() {
    let mut desktop = Desktop::new();
    let options = "--model 16k --issue2 --late-timing --no-snow --no-kempston";
    desktop.start(desktop.zedex().args(options.split(' ')));
    desktop.xdotool(&["key", "Escape"]);
    desktop.wait_for_text("1982");
    desktop.xdotool(&["key", "F2"]);
    desktop.wait_for_text("Saved in slot 1");
    let state = input::open(desktop.path(".local/share/zedex/states/basic/1.state")).unwrap();
    let player = Player::start(Some(&state), &Setup::default()).unwrap();
    assert_eq!(player.machine().model(), zedex_core::Model::Spectrum16);
    let hardware = player.machine().hardware();
    assert!(hardware.issue_2 && hardware.late_timing && !hardware.snow && !hardware.kempston);
}

#[test]
fn a_model_that_is_not_supported_is_refused_by_name() {
    let refusal = zedex_tests::program("zedex")
        .args(["--model", "scorpion"])
        .assert()
        .code(2);
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("scorpion"));
}

fn failure_without_a_display(arguments: &[&str]) -> String {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("empty.tap"), "").unwrap();
    let mut zedex = isolated(program_path("zedex"), home.path());
    let failure = zedex.args(arguments).assert().code(1);
    let errors = String::from_utf8_lossy(&failure.get_output().stderr).into_owned();
    assert_eq!(errors.lines().count(), 1, "{errors}");
    errors
}

#[test]
fn with_no_display_it_points_to_capture() {
    let error = failure_without_a_display(&["builtin:demo"]);
    assert!(error.contains("no display") && error.contains("zedex-headless capture"));
}

#[test]
fn with_no_display_a_bad_file_is_named() {
    for name in ["missing.tap", "empty.tap"] {
        assert!(failure_without_a_display(&[name]).starts_with(&format!("error: {name}: ")));
    }
}
