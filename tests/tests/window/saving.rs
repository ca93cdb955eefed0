//! Saves that are cut short, and ends that give no warning.

use std::fs;

use assert_cmd::assert::OutputAssertExt;
use zedex_tests::program_path;

use crate::window::{desktop::Desktop, starting::wait_for_beams};

#[test]
fn a_full_disk_or_a_kill_during_a_save_leaves_the_last_one_whole() {
    let mut desktop = Desktop::new();
    desktop.start(desktop.zedex().arg("builtin:demo"));
    desktop.xdotool(&["key", "F2"]);
    desktop.wait_for_text("Saved in slot 1");
    desktop.close();
    let saved = fs::read(desktop.state("1")).unwrap();

    // Past this limit on a file's size a write kills the program, or fails if the signal is ignored.
    for (prelude, is_killed) in [("trap '' XFSZ", false), ("ulimit -c 0", true)] {
        let script = format!("{prelude}; ulimit -f 8; exec \"$0\" builtin:demo");
        desktop.start(
            desktop
                .command("sh")
                .args(["-c", &script])
                .arg(program_path("zedex")),
        );
        wait_for_beams(&desktop, 0);
        desktop.xdotool(&["key", "F2"]);
        if is_killed {
            assert_eq!(desktop.wait_for_exit().code(), None);
        } else {
            desktop.wait_for_text("1.state:");
            desktop.xdotool(&["key", "space"]);
            wait_for_beams(&desktop, 1);
            desktop.xdotool(&["key", "Escape", "Up", "Return"]);
            desktop.wait_for_text("saving");
            desktop.xdotool(&["key", "Return"]);
            assert_eq!(desktop.wait_for_exit().code(), Some(1));
            let errors = desktop.errors();
            assert!(errors.ends_with(".state: File too large\n"), "{errors}");
        }
        assert_eq!(fs::read(desktop.state("1")).unwrap(), saved);
    }
}

/// Fires once, lets `end` end the program, and finds that shot in the save and in the recording.
fn a_shot_outlives(end: impl Fn(&mut Desktop)) {
    let mut desktop = Desktop::new();
    // Tests that run under `nohup` would otherwise hand down an ignored SIGHUP.
    let mut zedex = desktop.command("env");
    zedex.arg("--default-signal").arg(program_path("zedex"));
    desktop.start(zedex.args(["builtin:demo", "--record", "play.rzx"]));
    wait_for_beams(&desktop, 0);
    desktop.xdotool(&["key", "space"]);
    wait_for_beams(&desktop, 1);
    end(&mut desktop);
    desktop.wait_for_exit();
    let resume = desktop.state("resume");
    for file in [resume.to_str().unwrap(), "play.rzx"] {
        let mut capture = desktop.command(program_path("zedex-headless"));
        capture.args([
            "capture",
            file,
            "--until-text",
            "BEAMS 01",
            "--seconds",
            "120",
            "-o",
            "end.scr",
        ]);
        capture.assert().success();
    }
}

#[test]
fn a_hang_up_saves_the_game_and_the_recording() {
    a_shot_outlives(|desktop| desktop.signal("HUP"));
}

#[test]
fn the_loss_of_the_display_saves_the_game_and_the_recording() {
    a_shot_outlives(Desktop::end_server);
}

#[test]
#[cfg_attr(not(slow), ignore = "runs under make test-slow")]
fn a_kill_after_35_seconds_leaves_a_save_and_the_recording() {
    a_shot_outlives(|desktop| {
        std::thread::sleep(std::time::Duration::from_secs(35));
        desktop.signal("KILL");
    });
}

#[test]
fn a_hang_up_under_nohup_is_ignored() {
    let mut desktop = Desktop::new();
    desktop.start(
        desktop
            .command("nohup")
            .arg(program_path("zedex"))
            .arg("builtin:demo"),
    );
    wait_for_beams(&desktop, 0);
    desktop.signal("HUP");
    desktop.xdotool(&["key", "space"]);
    wait_for_beams(&desktop, 1);
}
