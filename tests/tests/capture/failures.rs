//! Bad files, bad options, a failing ffmpeg, a full disk and Ctrl-C.

use crate::capture::studio::{FRAME_SECONDS, channels, probe, studio};
use std::{
    fs,
    io::Read,
    os::unix::fs::{PermissionsExt, symlink},
    process::Stdio,
    thread,
    time::Duration,
};
use zedex_tests::{Desk, tapes::basic_file};

#[test]
fn a_bad_file_gets_one_line_with_its_name_and_nothing_is_damaged() {
    let desk = studio();
    desk.write("empty.tap", "");
    desk.write("letter.tap", "Dear Sir, this is no tape.\n".repeat(20));
    desk.write("game.tap", basic_file("10 STOP"));
    desk.write("old.wav", "precious");
    for (arguments, name, cause) in [
        ("missing.tap", "missing.tap", "such file"),
        ("empty.tap", "empty.tap", "empty"),
        ("letter.tap", "letter.tap", ""),
        ("--rom game.tap", "game.tap", "a tape, not a ROM"),
        ("--keys missing.txt", "missing.txt", "such file"),
        ("--expect-screen game.tap", "game.tap", "not a whole PNG"),
        (
            "game.tap -o nowhere/a.png",
            "nowhere/a.png",
            "folder does not exist",
        ),
        ("game.tap -o game.tap/%d.png", "game.tap/0.png", "directory"),
    ] {
        let complaint = desk.fails(&format!("{arguments} --frames 5 -o old.wav"));
        assert!(
            complaint.starts_with(&format!("{name}: ")) && complaint.contains(cause),
            "{complaint}"
        );
    }
    assert_eq!(desk.read("old.wav"), b"precious");
    assert_eq!(
        desk.names(""),
        ["empty.tap", "game.tap", "letter.tap", "old.wav"]
    );
}

#[test]
fn an_input_is_never_an_output() {
    let desk = studio();
    desk.ok("--frames 1 -o a.z80");
    let before = desk.read("a.z80");
    assert!(
        desk.fails("a.z80 --frames 9 -o ./a.z80")
            .contains("this is an input")
    );
    assert!(desk.read("a.z80") == before);
}

#[test]
fn wrong_usage_is_exit_2() {
    let desk = studio();
    for arguments in [
        "-o a.wav",
        "--frames 1 -o a.bmp",
        "--frames 1 --seconds 1",
        "--frames 0 -o a.wav",
        "--seconds nan",
        "--frames 1 --rate 7999",
        "--frames 1 --scale 0",
        "--frames 1 --press 1:JUMP",
        "--frames 1 --type 1:",
        "--frames 1 --expect-screen a.png --diff a.tap",
        "--frames 1 --stems -o a.gif",
        "--frames 1 -o a.wav -o ./a.wav",
        "--frames 1 -o -.wav --text",
    ] {
        assert!(desk.ends(2, arguments).1.starts_with("error: "));
    }
    assert!(desk.names("").is_empty());
}

#[test]
fn a_pok_file_with_no_cheat_chosen_is_wrong_usage_and_is_listed() {
    let desk = studio();
    desk.write("a.pok", "NLives\nZ 8 40000 0 0\nY\n");
    let (_, said) = desk.ends(2, "--pok a.pok --frames 1 --text");
    assert!(said.ends_with("It has 1 \"Lives\"\n"), "{said}");
    let (_, said) = Desk::of("zedex-headless bench").ends(2, "a.tap --pok a.pok --frames 1");
    assert!(said.contains("--cheat"), "{said}");
}

#[test]
fn a_choice_is_read_in_any_letter_case() {
    let choices = "--model 16K --load Real --stereo ABC --border NONE --preset UltraFast";
    let desk = studio();
    desk.ok(&format!("{choices} --frames 2 -o a.mp4"));
    // x264 notes its settings in the stream, and only this preset goes without CABAC.
    assert!(desk.read("a.mp4").windows(7).any(|it| it == b"cabac=0"));
}

#[test]
fn a_wav_that_would_pass_4_gib_is_refused_before_it_starts() {
    let desk = studio();
    assert!(
        desk.fails("--seconds 22370 -o a.wav")
            .starts_with("a.wav: a WAV cannot pass 4 GiB")
    );
    assert!(desk.names("").is_empty());
}

#[test]
fn a_missing_ffmpeg_is_reported_before_any_work() {
    let desk = studio();
    let mut capture = desk.command("zedex-headless capture --seconds 9999999 -o a.gif -o a.mp4");
    let output = capture.env("PATH", desk.path("")).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(said.starts_with("error: a.mp4: this needs ffmpeg") && said.contains("apt install"));
    assert!(desk.names("").is_empty());
}

#[test]
fn an_ffmpeg_that_dies_gives_its_reason() {
    let desk = studio();
    desk.write("a.mp4", "precious");
    for (script, reason) in [
        (
            "echo Unknown encoder >&2; exit 1",
            "ffmpeg failed: Unknown encoder",
        ),
        (
            "head -c 2000000 >/dev/null; kill -9 $$",
            "ffmpeg failed (signal: 9 (SIGKILL))",
        ),
        ("exit 0", "ffmpeg stopped early"),
    ] {
        // Written by another process, since a file that this one has open cannot be run.
        desk.write("text", format!("#!/bin/sh\n{script}\n"));
        desk.ask("cp text dying");
        fs::set_permissions(desk.path("dying"), fs::Permissions::from_mode(0o755)).unwrap();
        let complaint = desk.fails("--seconds 9999 --ffmpeg ./dying -o a.mp4");
        assert_eq!(complaint, format!("a.mp4: {reason}"));
    }
    assert_eq!(desk.read("a.mp4"), b"precious");
    assert_eq!(desk.names(""), ["a.mp4", "dying", "text"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_ends_the_run_with_that_reason() {
    let desk = studio();
    for name in [
        "a.wav", "a.flac", "a.mp3", "a.psg", "a.vgm", "a.gif", "a.y4m", "a.mp4", "a.mkv", "a.webm",
        "a.png", "a.z80",
    ] {
        symlink("/dev/full", desk.path(name)).unwrap();
        let complaint = desk.fails(&format!("builtin:demo --seconds 20 -o {name}"));
        assert!(
            complaint.starts_with(name) && complaint.contains("No space left"),
            "{complaint}"
        );
    }
}

fn wait_for(desk: &Desk, name: &str) {
    let mut looks = (0..6000).inspect(|_| thread::sleep(Duration::from_millis(10)));
    assert!(looks.any(|_| desk.path(name).exists()), "{name} never came");
}

#[test]
fn ctrl_c_leaves_playable_files_of_one_length() {
    let desk = studio();
    let outputs = "-o a.mp4 -o a.wav -o a.gif -o %d.png -o a.z80";
    let mut capture = desk.interruptible(&format!(
        "zedex-headless capture builtin:demo --seconds 9999 {outputs}"
    ));
    let child = capture.stderr(Stdio::piped()).spawn().unwrap();
    wait_for(&desk, "20.png");
    desk.ask(&format!("kill -INT {}", child.id()));
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));

    let frames = probe(&desk, "a.mp4", 'v', "stream=nb_read_packets");
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        said,
        format!("error: interrupted; the outputs hold the first {frames} frames\n")
    );
    let seconds = frames.parse::<f64>().unwrap() * FRAME_SECONDS;
    assert!((channels(&desk, "a.wav")[0].len() as f64 - seconds * 48_000.0).abs() < 2.0);
    let gif_seconds: f64 = probe(&desk, "a.gif", 'v', "format=duration")
        .parse()
        .unwrap();
    assert!((gif_seconds - seconds).abs() < 0.05);
    desk.ok("a.z80 --frames 1");
}

#[test]
fn a_reader_that_has_had_enough_ends_the_run_quietly() {
    let desk = studio();
    let mut capture = desk.command("zedex-headless capture --seconds 9999 -o -.y4m");
    let mut child = capture
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 100])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[test]
#[cfg(target_os = "linux")]
fn progress_shows_on_a_terminal_and_nowhere_else() {
    let desk = studio();
    let arguments = "builtin:demo --frames 500 -o a.wav";
    assert_eq!(desk.ends(0, arguments), (String::new(), String::new()));
    let mut terminal = desk.on_terminal(arguments);
    let shown = terminal.env("TERM", "xterm").output().unwrap().stdout;
    assert!(String::from_utf8_lossy(&shown).contains("/500 frames"));
}
