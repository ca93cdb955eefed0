//! Multicolour and border effects, frame after frame beside Fuse's.

use std::{env, fs, path::Path};
use zedex_core::{
    Key, Model, Until,
    picture::{Area, PALETTE},
};
use zedex_tests::{Running, as_fuse_shows, corpus, fuse_pictures};
use zedex_tools::{
    Setup,
    png::{self, Effort},
};

const AREA: Area = Area::NORMAL;
/// Fuse ignores changes of the border in the last line of its picture.
const COMPARED: usize = AREA.width * (AREA.height - 1);
const FRAMES: usize = 60;
/// Fuse's first pictures are from before it has drawn the whole snapshot.
const SETTLING: usize = 4;

fn fuses_pictures(test: &mut Running) -> Vec<Vec<u8>> {
    // Fuse would miss an interrupt that is waiting in a snapshot.
    let after_interrupt = Until::TStates(test.player.machine().t_states() + 100);
    test.player.run(after_interrupt, &mut (), &mut ()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let snapshot = folder.path().join("now.szx");
    fs::write(&snapshot, test.player.encode(&snapshot).unwrap()).unwrap();
    // A snapshot does not hold FLASH's phase, so we start from it too.
    test.player = Running::new(&snapshot, &Setup::default()).player;
    let model = test.player.machine().model();
    fuse_pictures(folder.path(), model, &["now.szx"], FRAMES, FRAMES)
}

#[track_caller]
fn assert_matches_fuse(name: &str, test: &mut Running) {
    let theirs = fuses_pictures(test);
    for (frame, theirs) in theirs.iter().enumerate() {
        let ours = as_fuse_shows(test.run(1).tv.crop(AREA));
        if frame >= SETTLING && ours[..COMPARED] != theirs[..COMPARED] {
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
            let both = [ours.as_slice(), theirs].concat();
            let file = png::encode(AREA.width, 2 * AREA.height, &both, PALETTE, 2, Effort::Fast);
            fs::write(&path, file.unwrap()).unwrap();
            let wrong = ours
                .iter()
                .zip(theirs)
                .filter(|(ours, theirs)| ours != theirs)
                .count();
            panic!(
                "{wrong} pixels differ in frame {frame}; ours is above Fuse's in {}",
                path.display()
            );
        }
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn overscan_matches_fuse() {
    let mut test = Running::on(Model::Spectrum48, corpus("software/overscan.tap"));
    test.run(400).press(Key::Space).run(400);
    assert_matches_fuse("overscan", test.press(Key::Enter).run(1000));
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn buzzsaw_matches_fuse() {
    let mut test = Running::on(Model::Spectrum48, corpus("software/buzzsaw-plus.tap"));
    assert_matches_fuse("buzzsaw-title", test.run(400));
    assert_matches_fuse("buzzsaw-menu", test.press(Key::Space).run(300));
    assert_matches_fuse("buzzsaw-game", test.press(Key::Digit1).run(500));
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn bordertrix_matches_fuse() {
    assert_matches_fuse(
        "bordertrix",
        Running::on(Model::Spectrum48, corpus("timing/bordertrix.tap")).run(400),
    );
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn ula48_matches_fuse() {
    assert_matches_fuse(
        "ula48",
        Running::on(Model::Spectrum48, corpus("timing/ula48.tap")).run(400),
    );
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn ula128_matches_fuse() {
    assert_matches_fuse(
        "ula128",
        Running::on(Model::Spectrum128, corpus("timing/ula128.tap")).run(400),
    );
}

#[test]
fn our_demo_matches_fuse() {
    assert_matches_fuse(
        "demo",
        Running::on(Model::Spectrum48, "builtin:demo").run(100),
    );
}
