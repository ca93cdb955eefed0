//! Nothing that was made is lost with no word.

use crate::session::{capture, run};
use std::{thread, time::Duration};
use zedex_core::{
    Stereo,
    launch::Preferences,
    session::Session,
    state::State,
    tape::{Signal, Tape},
};
use zedex_tests::{
    Desk, Running, program_path,
    tapes::{basic_file, framed, standard_blocks, tap_block, tzx},
};
use zedex_tools::{Setup, save_tape};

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
    // LD-BYTES follows it.
    for address in 0x04C2..0x0605 {
        machine.poke(address + 0x8000, machine.peek(address));
    }
    // The high bytes of their jumps and calls.
    for address in 0x84C2..0x8603 {
        let [opcode, _, high] = [0, 1, 2].map(|offset| machine.peek(address + offset));
        if matches!((opcode, high), (0xC2 | 0xC3 | 0xCD | 0xD2 | 0xF2, 4 | 5)) {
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

/// What it saves, with two frames run and taken back after each.
fn saved_under_run_ahead(session: &mut Session) -> Vec<u8> {
    let mut saved = Vec::new();
    for _ in 0..220 {
        run(session, 1);
        saved.extend(session.take_saved());
        let state = session.state();
        run(session, 2);
        session.take_saved();
        session.load_state(&State::parse(&state).unwrap()).unwrap();
    }
    assert_eq!(session.take_notices(), []);
    saved
}

#[test]
fn what_a_games_own_routine_saves_is_kept_even_under_run_ahead() {
    let mut session = with_own_saver(&[]);
    let tap = tap_block(&framed(0xFF, &session.machine().rom()[..300]));
    assert_eq!(saved_under_run_ahead(&mut session), tap);
}

/// The delays of a bit's two pulses are halved, and so are the loader's wait and its threshold.
const TURBO: [(u16, u8); 5] = [
    (0x8519, 0x20),
    (0x851F, 0x1E),
    (0x852E, 0x14),
    (0x85E8, 0x08),
    (0x85CF, 0xBF),
];

/// Whether its copy of LD-BYTES gets the first `length` bytes of the ROM from `tap`.
fn loads_again(session: &mut Session, tap: &[u8], length: u16) -> bool {
    session.insert_tape("saved.tap", tap);
    session.seek_tape(save_tape::newest_save(tap));
    let machine = session.machine_mut();
    // It too returns to the DI and the HALT.
    machine.poke(0x855F, 0);
    machine.poke(0x8560, 0x90);
    let mut registers = machine.registers();
    (registers.pc, registers.sp, registers.halted) = (0x8556, 0xC000, false);
    (registers.af, registers.ix, registers.de) = (0xFF01, 0xD000, length);
    machine.set_registers(registers);
    run(session, 1500);
    let machine = session.machine();
    let is_alike = (0..length).all(|it| machine.peek(0xD000 + it) == machine.peek(it));
    is_alike && machine.registers().halted && machine.registers().af & 1 == 1
}

#[test]
fn a_save_at_another_speed_is_loaded_again_by_its_own_loader() {
    let mut session = with_own_saver(&TURBO);
    let tap = saved_under_run_ahead(&mut session);
    assert_eq!(save_tape::newest_save(&tap.repeat(3)), 2);
    assert!(loads_again(&mut session, &tap, 300));

    // It takes two blocks, and they make a TZX for other emulators.
    let mut session = with_own_saver(&TURBO);
    let mut registers = session.machine().registers();
    registers.de = 5000;
    session.machine_mut().set_registers(registers);
    run(&mut session, 1200);
    let tap = session.take_saved();
    assert_eq!(save_tape::newest_save(&tap.repeat(2)), 2);
    assert!(loads_again(&mut session.clone(), &tap, 5000));
    let desk = Desk::of("zedex-tape");
    desk.write("a.tap", tap);
    desk.ends(0, "convert a.tap a.tzx");
    assert!(loads_again(&mut session, &desk.read("a.tzx"), 5000));
}

#[test]
fn a_save_with_no_pilot_tone_is_kept_pulse_for_pulse() {
    // The pilot's count is 2.
    let mut session = with_own_saver(&[(0x84CE, 2), (0x84CF, 0)]);
    let tap = saved_under_run_ahead(&mut session);
    let tape = Tape::new(&tap).unwrap();
    let pulses = Vec::from_iter(tape.signals().filter_map(|signal| match signal {
        Signal::Pulse { t_states, .. } => Some(t_states),
        _ => None,
    }));
    let sync = pulses.iter().position(|&it| it < 700).unwrap();
    let bits = Vec::from_iter(pulses[sync + 2..].iter().step_by(2).map(|&it| it > 1200));
    let byte = |bits: &[bool]| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
    let bytes = Vec::from_iter(bits.chunks_exact(8).map(byte));
    assert!(sync < 8);
    assert_eq!(bytes, framed(0xFF, &session.machine().rom()[..300]));
}
