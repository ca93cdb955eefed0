//! A game shows in Fuse what it shows here.

use zedex_core::{Key, Keys, Model, picture::Area};
use zedex_tests::{Desk, Running, as_fuse_shows, fuse_pictures};
use zedex_tools::Recorder;

const MODEL: Model = Model::Spectrum48;
/// Fuse's pictures lag behind its frames by no more than this.
const SLACK: usize = 10;

fn start(game: &str) -> Running {
    Running::on(MODEL, format!("builtin:{game}"))
}

fn picture(test: &Running) -> Vec<u8> {
    as_fuse_shows(test.tv.crop(Area::NORMAL))
}

fn last_in_fuse(option: &str, name: &str, file: &[u8], frames: usize) -> Vec<u8> {
    let desk = Desk::of("");
    desk.write(name, file);
    let arguments = ["--auto-load", "--traps", option, name];
    fuse_pictures(&desk.path(""), MODEL, &arguments, frames, 1).remove(0)
}

pub fn assert_loads(game: &str) {
    let mut test = start(game);
    let theirs = last_in_fuse("--tape", "game.tap", test.player.tape(), 400);
    let is_blank = theirs.iter().all(|&index| index == theirs[0]);
    // The first frames still have the loading screen.
    test.run(50);
    assert!(!is_blank && (0..400).any(|_| picture(test.run(1)) == theirs));
}

/// Fuse replays our keys, and stops at once if its CPU does not read the ports as ours did.
pub fn assert_plays(game: &str) {
    const FRAMES: usize = 1200;
    let presses = [
        Key::Fire,
        Key::Enter,
        Key::Up,
        Key::Fire,
        Key::Right,
        Key::W,
    ];
    let mut test = start(game);
    let title = picture(test.run(100));
    let mut recorder = Recorder::new(&test.player);
    let mut ours = Vec::new();
    for frame in 0..FRAMES + SLACK {
        let key = (frame % 25 < 15).then(|| presses[frame / 25 % presses.len()]);
        (test.player.machine_mut()).set_keys(key.map_or(Keys::NONE, Keys::from));
        recorder.run_frame(&mut test.player, &mut test.tv).unwrap();
        ours.extend((frame >= FRAMES - SLACK).then(|| picture(&test)));
    }
    let theirs = last_in_fuse("--playback", "play.rzx", &recorder.to_bytes(), FRAMES);
    assert!(theirs != title && ours.contains(&theirs));
}
