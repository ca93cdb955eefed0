//! Multicolour and border effects, frame after frame beside Fuse's.

use std::{env, fs, path::Path, process::Command};
use zedex_core::{
    Key, Model, Until,
    picture::{Area, PALETTE},
};
use zedex_tests::{Running, corpus, fixture, fuse};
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
    let (snapshot, shim) = (
        folder.path().join("now.szx"),
        folder.path().join("pictures.so"),
    );
    fs::write(&snapshot, test.player.encode(&snapshot).unwrap()).unwrap();
    // A snapshot does not hold FLASH's phase, so we start from it too.
    test.player = Running::new(&snapshot, &Setup::default()).player;
    let flags = "-O2 -Wall -Wextra -Werror -shared -fPIC -o".split(' ');
    let built = Command::new("cc")
        .args(flags)
        .arg(&shim)
        .arg(fixture("fuse-pictures.c"))
        .status();
    assert!(built.unwrap().success());

    let mut command = fuse(folder.path(), test.player.machine().model());
    command
        .env("LD_PRELOAD", shim)
        .env("FRAMES", FRAMES.to_string());
    let output = command
        .args(["--no-sound", "--speed", "10000", "--kempston"])
        .arg(snapshot)
        .output()
        .unwrap();
    let length = 2 * AREA.width * AREA.height;
    let pictures = output.stdout[output.stdout.len() - FRAMES * length..].chunks(length);
    pictures
        .map(|picture| {
            picture
                .as_chunks()
                .0
                .iter()
                .map(|&pixel| palette_index(pixel))
                .collect()
        })
        .collect()
}

/// From RGB 565. Fuse has one black where we have two.
fn palette_index(pixel: [u8; 2]) -> u8 {
    let pixel = u16::from_ne_bytes(pixel);
    let [red, green, blue] = [pixel >> 11, pixel >> 6 & 31, pixel & 31];
    let bits = [blue > 0, red > 0, green > 0, red.max(green).max(blue) == 31];
    bits.into_iter()
        .rfold(0, |index, bit| index << 1 | u8::from(bit))
}

#[track_caller]
fn assert_matches_fuse(name: &str, test: &mut Running) {
    let theirs = fuses_pictures(test);
    for (frame, theirs) in theirs.iter().enumerate() {
        let mut ours = test.run(1).tv.crop(AREA);
        ours.iter_mut()
            .filter(|index| **index == 8)
            .for_each(|index| *index = 0);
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
