//! A recording that is written as play goes on.

use crate::session::{open, run};
use zedex_core::{
    Console,
    controls::{Button, Buttons},
    rzx::Recording,
    session::{Profile, Recorded, Session},
};
use zedex_tools::tape::SelfStarting;

fn replayed(file: &[u8]) -> Session {
    let mut session = open("a.rzx", file, &Profile::default());
    let frames = session.replay_frames_left().unwrap();
    run(&mut session, frames as u32);
    session
}

fn add(files: &mut Vec<Vec<u8>>, pieces: Vec<Recorded>) {
    for piece in pieces {
        files.extend(piece.begins_file.then(Vec::new));
        files.last_mut().unwrap().extend(piece.bytes);
    }
}

#[test]
fn the_file_plays_after_every_piece_and_ends_where_play_did() {
    let mut console = Console::of(open(
        "demo.tap",
        zedex_games::DEMO.tape,
        &Profile::default(),
    ));
    let mut files = Vec::new();
    console.start_recording();
    for (second, button) in (1..).zip([Button::Left, Button::South, Button::Right]) {
        (0..50).for_each(|_| _ = console.play_frame([button.into(), Buttons::NONE]));
        add(&mut files, console.take_recorded());
        let recording = Recording::parse(&files[0]).unwrap();
        assert!(recording.damage().is_none() && recording.frames() > 50 * second - 5);
    }
    console.end_recording();
    add(&mut files, console.take_recorded());
    assert!(replayed(&files[0]).machine().screen() == console.machine().screen());
}

#[test]
fn a_full_file_is_followed_by_another_with_no_frame_lost() {
    // DI : LD C,0xFF : loop: 200 times IN A,(C) : JP loop. The floating bus differs in each frame.
    let code = [
        &[0xF3, 0x0E, 0xFF][..],
        &[0xED, 0x78].repeat(200),
        &[0xC3, 3, 0x80],
    ]
    .concat();
    let tape = SelfStarting::new(&code, 0x8000).to_tap().unwrap();
    let mut session = open("a.tap", &tape, &Profile::default());
    run(&mut session, 50);
    let (mut console, mut files) = (Console::of(session), Vec::new());
    console.start_recording();
    let mut frames = 0;
    while files.len() < 2 {
        (0..500).for_each(|_| _ = console.run_with(Default::default()));
        frames += 500;
        add(&mut files, console.take_recorded());
        assert!(frames < 30_000);
    }
    console.end_recording();
    add(&mut files, console.take_recorded());
    let recorded = files
        .iter()
        .map(|it| Recording::parse(it).unwrap().frames());
    assert_eq!(recorded.sum::<usize>(), frames);
    replayed(&files[1]);
}
