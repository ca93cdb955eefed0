//! `--record`, replayed by `capture` and by Fuse.

use std::fs::{self, File};

use assert_cmd::assert::OutputAssertExt;
use zedex_core::Model;
use zedex_tests::{fuse, program_path};
use zedex_tools::{Player, Setup, input};

use crate::window::{
    desktop::Desktop,
    starting::{wait_for_beams, wait_for_rewind_to_start},
};

fn final_screen_in_capture(desktop: &Desktop, arguments: &str) -> Vec<u8> {
    let mut capture = desktop.command(program_path("zedex-headless"));
    capture
        .args(["capture", "-o", "end.scr"])
        .args(arguments.split(' '));
    capture.assert().success();
    fs::read(desktop.path("end.scr")).unwrap()
}

fn final_screen_in_fuse(desktop: &mut Desktop, recording: &str) -> Vec<u8> {
    let prints = String::from_iter((0x4000..0x5B00).map(|at| format!("print [{at}]\n")));
    let script = format!("break event rzx:end\ncommands 1\n{prints}exit 0\nend");
    let mut fuse = fuse(&desktop.path(""), Model::Spectrum48);
    fuse.args(["--no-sound", "--speed", "10000", "--playback", recording])
        .args(["--debugger-command", &script])
        .stdout(File::create(desktop.path("fuse.txt")).unwrap());
    // Fuse announces the end of a recording in a dialogue box.
    desktop.run_pressing("Return", &mut fuse);
    assert_eq!(desktop.errors(), "");
    let text = fs::read_to_string(desktop.path("fuse.txt")).unwrap();
    let byte = |line: &str| u8::from_str_radix(line.strip_prefix("0x")?, 16).ok();
    text.lines().filter_map(byte).collect()
}

#[test]
fn play_with_a_fast_load_a_rewind_and_a_restore_replays_to_the_same_screen() {
    let mut desktop = Desktop::new();
    desktop.start(
        desktop
            .zedex()
            .args(["builtin:demo", "--record", "play.rzx"]),
    );
    let fire = |beams: u8| {
        desktop.xdotool(&["key", "space"]);
        wait_for_beams(&desktop, beams);
    };
    wait_for_beams(&desktop, 0);
    desktop.xdotool(&["keydown", "Right"]);
    fire(1);
    desktop.xdotool(&["keyup", "Right", "key", "F2", "keydown", "F5"]);
    wait_for_rewind_to_start(&desktop);
    desktop.xdotool(&["keyup", "F5"]);
    wait_for_beams(&desktop, 0);
    desktop.xdotool(&["key", "F4", "keydown", "Up"]);
    wait_for_beams(&desktop, 1);
    fire(2);
    desktop.close();

    let left = Player::start(
        Some(&input::open(desktop.state("resume")).unwrap()),
        &Setup::default(),
    );
    let played = left.unwrap().machine().screen().to_vec();
    assert!(final_screen_in_capture(&desktop, "play.rzx") == played);
    assert!(final_screen_in_fuse(&mut desktop, "play.rzx") == played);
}
