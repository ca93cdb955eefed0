//! Nothing that was made is lost with no word.

use crate::session::capture;
use std::{thread, time::Duration};
use zedex_core::{Stereo, tape::Tape};
use zedex_tests::{
    Running, program_path,
    tapes::{basic_file, standard_blocks, tzx},
};
use zedex_tools::Setup;

#[test]
fn capture_says_once_that_a_save_is_lost_and_how_to_keep_it() {
    let desk = capture();
    desk.write(
        "a.tap",
        basic_file("10 SAVE \"a\"CODE 0,2: PRINT \"SAVED\""),
    );
    let run = "a.tap --press 30:A --seconds 40 --until-text SAVED --stems -o a.wav";
    let (_, said) = desk.ends(0, run);
    assert!(
        said.contains("--save-tape") && said.lines().count() == 1,
        "{said}"
    );
    assert_eq!(desk.ends(0, &format!("{run} --save-tape b.tap")).1, "");
}

#[test]
fn a_state_with_the_largest_tape_in_it_is_read_back() {
    let (desk, mut tape) = (capture(), tzx(&[&standard_blocks(&basic_file("10 REM"))]));
    // A block of custom information: its ID, a name and a length.
    let length = Tape::MAX_LEN - tape.len() - 21;
    tape.extend([&[0x35][..], &[b' '; 16], &(length as u32).to_le_bytes()].concat());
    tape.resize(Tape::MAX_LEN, 0);
    desk.write("a.tzx", tape);
    desk.ok("a.tzx --model 128k --frames 1 -o a.state");
    desk.ok("a.state --frames 1");
}

#[test]
fn a_state_keeps_its_stereo_unless_another_is_chosen() {
    let (desk, mut setup) = (capture(), Setup::default());
    desk.ok("--model 128k --stereo acb --frames 1 -o a.state");
    for (chosen, heard) in [(None, Stereo::Acb), (Some(Stereo::Mono), Stereo::Mono)] {
        setup.stereo = chosen;
        let resumed = Running::new(desk.path("a.state"), &setup);
        assert_eq!(resumed.player.machine().sound().stereo, heard);
    }
}

#[cfg(unix)]
#[test]
fn under_nohup_a_hang_up_does_not_end_a_capture() {
    let desk = capture();
    let mut command = desk.command("nohup");
    command.arg(program_path("zedex-headless"));
    command.args("capture builtin:demo --frames 6000 --every 100 -o %d.png".split(' '));
    let mut child = command.stdin(std::process::Stdio::null()).spawn().unwrap();
    while !desk.path("0.png").exists() && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
    desk.ask(&format!("kill -HUP {}", child.id()));
    assert!(child.wait().unwrap().success() && desk.path("59.png").exists());
}
