//! RZX recordings played and made, beside Fuse and `rzxplay.py`.

use std::{fs, path::Path, time::Duration};

use proptest::{collection::vec, prelude::*, sample::select};
use tempfile::{TempDir, tempdir};
use zedex_core::{
    InterruptMode, Key, Keys, Machine, Model, Stop, Until,
    rzx::{Position, Recording, Writer},
    snapshot::{Format, Snapshot},
};
use zedex_tools::{Player, Recorder, Setup, input};

use crate::formats::{peers::run, samples::*};

/// Where the interrupt handler keeps two bytes for each interrupt. Any slip shows in all that follow.
const LOG: u16 = 0xA000;

/// A program that stirs R and its port reads into the screen, and meets the interrupt in every
/// state: enabled, disabled, just enabled and halted.
#[rustfmt::skip]
const PROGRAM: &[u8] = &[
    0xD9, 0xD1, 0xD5,       // handler: EXX : POP DE : PUSH DE
    0x77, 0x23, 0x73, 0x23, // LD (HL),A : INC HL : LD (HL),E : INC HL
    0xD9, 0xFB, 0xC9,       // EXX : EI : RET
    0xED, 0x5F,             // start: LD A,R
    0xAE, 0x77, 0x2C,       // XOR (HL) : LD (HL),A : INC L
    0xDB, 0xFF, 0x86, 0x77, // IN A,(0xFF) : ADD A,(HL) : LD (HL),A
    0xDB, 0xFE, 0xD3, 0xFE, // IN A,(0xFE) : OUT (0xFE),A
    0xF3,                   // DI
    0xFD, 0xCB, 0x00, 0x06, // RLC (IY+0)
    0xFB, 0xFB,             // EI : EI
    0x13, 0x7A, 0xE6, 0x03, // INC DE : LD A,D : AND 3
    0xB3, 0x7E, 0x20, 0xE4, // OR E : LD A,(HL) : JR NZ,start
    0x76, 0x18, 0xE1,       // HALT : JR start
];

/// A folder that holds the program as `start.szx`.
fn folder_with_program(model: Model) -> TempDir {
    let mut memory = vec![[0; 0x4000]; 8];
    memory[2][..PROGRAM.len()].copy_from_slice(PROGRAM);
    memory[2][0x1100] = 0x80;
    let mut snapshot = machine(model, &memory);
    let cpu = &mut snapshot.registers;
    (cpu.pc, cpu.sp, cpu.i, cpu.im) = (0x800A, 0x8F00, 0x90, InterruptMode::Two);
    (cpu.hl, cpu.iy, cpu.hl_alt) = (0x4000, 0x4010, LOG);
    let folder = tempdir().unwrap();
    fs::write(
        folder.path().join("start.szx"),
        file(&snapshot, Format::Szx),
    )
    .unwrap();
    folder
}

fn start(path: impl AsRef<Path>) -> Player {
    Player::start(Some(&input::open(path).unwrap()), &Setup::default()).unwrap()
}

fn replayed(path: &Path) -> Player {
    let mut player = start(path);
    for _ in 0..player.replay_frames_left().unwrap() {
        player.run_frame(&mut ()).unwrap();
    }
    assert_eq!(player.replay_frames_left(), Some(0));
    player
}

/// Runs Fuse in `folder` until the log reaches `log_len` bytes, and gives them.
fn fuse(folder: &Path, like: &Machine, arguments: &[&str], log_len: u16) -> Vec<u8> {
    let prints: String = (LOG..LOG + log_len)
        .map(|at| format!("print [{at}]\n"))
        .collect();
    let script = format!(
        "break write {}\ncommands 1\n{prints}exit 0\nend",
        LOG + log_len
    );
    let output = assert_cmd::Command::from(zedex_tests::fuse(folder, like.model()))
        .args([
            "--no-sound",
            "--speed",
            "10000",
            "--debugger-command",
            &script,
        ])
        .args(arguments)
        // Out of step, Fuse waits at a dialogue box.
        .timeout(Duration::from_secs(30))
        .assert()
        .success();
    let text = String::from_utf8_lossy(&output.get_output().stdout);
    let byte = |line: &str| u8::from_str_radix(line.strip_prefix("0x")?, 16).ok();
    text.lines().filter_map(byte).collect()
}

fn log(machine: &Machine, len: u16) -> Vec<u8> {
    (LOG..LOG + len)
        .map(|address| machine.peek(address))
        .collect()
}

#[track_caller]
fn assert_rzxplay_ends_as(player: &Player, folder: &Path, flags: &str) {
    let arguments = [
        "--quiet",
        "--no-screen",
        "--flags",
        flags,
        "play.rzx",
        "end.szx",
    ];
    run(folder, "rzxplay.py", &arguments);
    let theirs = fs::read(folder.join("end.szx")).unwrap();
    // It goes on to take the last frame's interrupt.
    let mut ours = Box::new(player.machine().clone());
    let mut registers = ours.registers();
    registers.interrupt_deferred = false;
    ours.set_registers(registers);
    if registers.iff1 {
        ours.run(Until::Step, &mut (), &mut ());
    }
    let theirs = Snapshot::parse(&theirs).unwrap();
    assert_same_memory(&theirs, &ours.snapshot());
    assert_eq!(theirs.registers.pc, ours.registers().pc);
}

fn snapshots_and_short_frames(path: &Path) -> (usize, usize) {
    let recording = Recording::parse(&fs::read(path).unwrap()).unwrap();
    let mut position = Position::default();
    let frames: Vec<_> = std::iter::from_fn(|| recording.next_frame(&mut position)).collect();
    let snapshots = frames.iter().filter(|frame| frame.has_snapshot()).count();
    (snapshots, frames.iter().filter(|f| f.fetches < 10).count())
}

fn keys_for(frame: usize) -> Keys {
    [Keys::default(), Key::Space.into(), Key::Q.into()][frame / 7 % 3]
}

#[test]
fn a_recording_by_fuse_replays_as_it_ran_there_and_as_in_rzxplay() {
    for model in [Model::Spectrum48, Model::Spectrum128] {
        let folder = folder_with_program(model);
        let (folder, log_len) = (folder.path(), 900);
        let arguments = ["--snapshot", "start.szx", "--record", "play.rzx"];
        let original = fuse(
            folder,
            start(folder.join("start.szx")).machine(),
            &arguments,
            log_len,
        );
        let (snapshots, short_frames) = snapshots_and_short_frames(&folder.join("play.rzx"));
        assert!(
            snapshots > 1 && short_frames > 10,
            "{snapshots}, {short_frames}"
        );

        let player = replayed(&folder.join("play.rzx"));
        let whole = Recording::parse(&fs::read(folder.join("play.rzx")).unwrap()).unwrap();
        let pictures = player.machine().t_states() / u64::from(model.frame_t_states());
        assert!(pictures.abs_diff((whole.frames() - short_frames) as u64) <= snapshots as u64);
        assert_eq!(log(player.machine(), log_len), original);
        // The flags make it follow Fuse over `LD A,R`, EI and periodic snapshots.
        assert_rzxplay_ends_as(&player, folder, "7");
    }
}

#[test]
fn our_recording_replays_here_in_rzxplay_and_in_fuse_through_pokes_and_rewinds() {
    for model in [Model::Spectrum48, Model::Spectrum128] {
        let folder = folder_with_program(model);
        let (folder, mut earlier) = (folder.path(), None);
        let mut player = start(folder.join("start.szx"));
        let mut recorder = Recorder::new(&player);
        for frame in 0..400 {
            match frame {
                50 => earlier = Some(player.clone()),
                100 => player = earlier.take().unwrap(),
                150..160 => player.machine_mut().poke(0x4100, frame as u8),
                _ => {}
            }
            player.machine_mut().set_keys(keys_for(frame));
            recorder.run_frame(&mut player, &mut ()).unwrap();
        }
        let path = folder.join("play.rzx");
        fs::write(&path, recorder.to_bytes()).unwrap();
        assert_eq!(snapshots_and_short_frames(&path).0, 12);
        assert_eq!(start(&path).replay_frames_left(), Some(400));

        assert_same_machine(
            &replayed(&path).machine().snapshot(),
            &player.machine().snapshot(),
            false,
        );
        assert_rzxplay_ends_as(&player, folder, "0");
        let log_len = player.machine().registers().hl_alt - LOG - 8;
        let in_fuse = fuse(
            folder,
            player.machine(),
            &["--playback", "play.rzx"],
            log_len,
        );
        assert_eq!(in_fuse, log(player.machine(), log_len));
    }
}

#[test]
fn a_recording_follows_a_reset_a_fast_load_and_a_change_of_model() {
    let folder = folder_with_program(Model::Spectrum128);
    let mut player = start(folder.path().join("start.szx"));
    let mut recorder = Recorder::new(&player);
    for frame in 0..400 {
        if frame == 10 {
            player = start("builtin:demo");
        } else if frame == 30 {
            let tape = player.tape().to_vec();
            player.machine_mut().autostart(&tape);
        }
        recorder.run_frame(&mut player, &mut ()).unwrap();
    }
    let path = folder.path().join("play.rzx");
    fs::write(&path, recorder.to_bytes()).unwrap();
    assert!(
        player.machine().registers().im == InterruptMode::Two,
        "the demo is running"
    );
    assert_same_machine(
        &replayed(&path).machine().snapshot(),
        &player.machine().snapshot(),
        false,
    );
    assert_rzxplay_ends_as(&player, folder.path(), "0");
}

#[test]
fn stepping_through_a_recording_ends_as_running_it_does() {
    let folder = folder_with_program(Model::Spectrum48);
    let mut player = start(folder.path().join("start.szx"));
    let mut recorder = Recorder::new(&player);
    (0..30).for_each(|_| recorder.run_frame(&mut player, &mut ()).unwrap());
    let path = folder.path().join("play.rzx");
    fs::write(&path, recorder.to_bytes()).unwrap();

    let (mut stepped, mut frames) = (start(&path), 0);
    while stepped.replay_frames_left() != Some(0) {
        let soon = Until::TStates(stepped.machine().t_states() + 100);
        let until = if frames % 2 == 0 { Until::Step } else { soon };
        frames += usize::from(stepped.run(until, &mut (), &mut ()).unwrap() == Stop::FrameEnd);
    }
    assert_eq!(frames, 30);
    assert_same_machine(
        &stepped.machine().snapshot(),
        &player.machine().snapshot(),
        false,
    );
}

#[test]
fn a_replay_that_is_out_of_step_stops_and_names_the_frame() {
    let folder = folder_with_program(Model::Spectrum48);
    let mut writer = Writer::new(&start(folder.path().join("start.szx")).machine().snapshot());
    (0..5).for_each(|_| writer.frame(1000, &[0xFF]).unwrap());
    let path = folder.path().join("play.rzx");
    fs::write(&path, writer.to_bytes()).unwrap();

    let mut player = start(&path);
    let complaint = player.run_frame(&mut ()).unwrap_err().to_string();
    assert!(
        complaint.contains("play.rzx: the replay is out of step at frame 0"),
        "{complaint}"
    );
    assert_eq!(player.replay_frames_left(), Some(0));
    player.run_frame(&mut ()).unwrap();
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn frames_of_any_length_are_played_to_the_end(
        model in select(Model::ALL),
        t_state: u32,
        frames in vec(prop_oneof![0_u16..20, any::<u16>()], 1..8),
    ) {
        let mut memory = vec![[0; 0x4000]; 8];
        // INC A : OUT (0xFE),A : LD (HL),A : INC L : JR back
        memory[5][0x2728..][..7].copy_from_slice(&[0x3C, 0xD3, 0xFE, 0x77, 0x2C, 0x18, 0xF9]);
        let mut snapshot = machine(model, &memory);
        (snapshot.registers.hl, snapshot.registers.iff1) = (0x5A00, false);
        (snapshot.registers.iff2, snapshot.frame_t_state) = (false, t_state);
        let mut writer = Writer::new(&snapshot);
        frames.iter().for_each(|fetches| writer.frame(*fetches, &[]).unwrap());
        writer.frame(17_000, &[]).unwrap();
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("play.rzx"), writer.to_bytes()).unwrap();

        let made = replayed(&folder.path().join("play.rzx")).machine().opcode_fetches();
        prop_assert_eq!(made, frames.iter().map(|n| u64::from(*n)).sum::<u64>() + 17_000);
    }
}
