//! Nothing that was made is lost with no word.

use crate::session::{capture, run};
use std::{thread, time::Duration};
use zedex_core::{Stereo, launch::Preferences, session::Session, state::State, tape::Tape};
use zedex_tests::{
    Running, program_path,
    tapes::{basic_file, framed, standard_blocks, tap_block, tzx},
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

/// A 48K that is about to save 300 bytes of its ROM through a copy of SA-BYTES, with these patches.
fn with_own_saver(patches: &[(u16, u8)]) -> Session {
    let mut machine = Preferences::default().switch_on();
    for address in 0x04C2..0x053F {
        machine.poke(address + 0x8000, machine.peek(address));
    }
    // The high bytes of its jumps.
    for address in 0x84C2..0x853D {
        let [opcode, _, high] = [0, 1, 2].map(|offset| machine.peek(address + offset));
        if matches!((opcode, high), (0xC2 | 0xC3 | 0xF2, 4 | 5)) {
            machine.poke(address + 2, high + 0x80);
        }
    }
    // It returns to a DI and a HALT.
    let ending = [(0x84C3, 0), (0x84C4, 0x90), (0x9000, 0xF3), (0x9001, 0x76)];
    for &(address, value) in ending.iter().chain(patches) {
        machine.poke(address, value);
    }
    let mut registers = machine.registers();
    (registers.pc, registers.sp) = (0x84C2, 0xC000);
    (registers.af, registers.ix, registers.de) = (0xFF00, 0, 300);
    machine.set_registers(registers);
    Session::of(machine)
}

#[test]
fn what_a_games_own_routine_saves_is_kept_even_under_run_ahead() {
    let mut session = with_own_saver(&[]);
    let tap = tap_block(&framed(0xFF, &session.machine().rom()[..300]));
    let mut saved = Vec::new();
    for _ in 0..220 {
        run(&mut session, 1);
        saved.extend(session.take_saved());
        let state = session.state();
        run(&mut session, 2);
        session.take_saved();
        session.load_state(&State::parse(&state).unwrap()).unwrap();
    }
    assert_eq!((saved, session.take_notices()), (tap, Vec::new()));
}

#[test]
fn a_save_at_another_speed_gets_a_warning() {
    // The delays of a bit's two pulses are halved.
    let mut session = with_own_saver(&[(0x8519, 0x20), (0x851F, 0x1E), (0x852E, 0x14)]);
    run(&mut session, 220);
    assert_eq!(session.take_saved(), b"");
    let notices = session.take_notices();
    assert!(
        notices[0].to_string().contains("save a state"),
        "{notices:?}"
    );
}
