//! Tapes for the +2A and the Pentagon. Each has a font of its own, so pictures are compared.

use std::{fs, ops::Range};
use zedex_core::{
    Key, Model,
    picture::{Area, PALETTE},
};
use zedex_tests::{Desk, Running, as_fuse_shows, corpus, fuse_pictures};

/// Both go on from a snapshot of `test`. These rows of the paper must end as in one of Fuse's last
/// pictures, since a reading may flicker.
#[track_caller]
fn assert_ends_as_in_fuse(mut test: Running, frames: u32, rows: Range<usize>) {
    let folder = tempfile::tempdir().unwrap();
    let snapshot = folder.path().join("now.szx");
    fs::write(&snapshot, test.run(1).player.encode(&snapshot).unwrap()).unwrap();
    let model = test.player.machine().model();
    let theirs = fuse_pictures(folder.path(), model, &["now.szx"], frames as usize, 40);
    let ours = as_fuse_shows(test.run(frames).tv.crop(Area::NORMAL));
    let [start, end] = [rows.start, rows.end].map(|row| (24 + 8 * row) * Area::NORMAL.width);
    assert!(ours[start..end].iter().any(|&pixel| pixel != ours[start]));
    assert!(theirs.iter().any(|it| it[start..end] == ours[start..end]));
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn kios_test_finds_the_frame_the_banks_and_the_waits_that_it_does_in_fuse() {
    let test = Running::on(Model::Plus2A, corpus("plus3/kio-hardware-test.tap"));
    assert_ends_as_in_fuse(test, 1500, 15..24);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn zx_diagnostics_passes_the_roms_and_the_ram_as_in_fuse() {
    let mut test = Running::on(Model::Plus2A, corpus("plus3/zx-diagnostics-0.36.tap"));
    test.run(200).press(Key::N);
    assert_ends_as_in_fuse(test, 4000, 0..16);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn tactmeter_counts_as_in_fuse() {
    let test = Running::on(Model::Pentagon, corpus("pentagon/tactmeter.tap"));
    assert_ends_as_in_fuse(test, 100, 0..24);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn pent128_joins_across_paper_and_border_as_in_its_reference() {
    // The reference has 32 more lines above the picture.
    let decode = format!(
        "ffmpeg -v error -i '{}' -vf crop=352:288:0:32 -f rawvideo -pix_fmt rgb24 -",
        corpus("pentagon/ref/m8xxx-pent128.png").display()
    );
    let theirs = Desk::of("sh").ask(&decode);
    let mut test = Running::on(Model::Pentagon, corpus("pentagon/pent128.tap"));
    let ours = test.run(100).tv.crop(Area::FULL);
    let is_lit = |colour: [u8; 3]| colour.map(|level| level > 0x80);
    let pixels = ours.iter().zip(theirs.as_chunks().0);
    let wrong =
        pixels.filter(|(ours, theirs)| is_lit(PALETTE[usize::from(**ours)]) != is_lit(**theirs));
    assert_eq!((theirs.len(), wrong.count()), (352 * 288 * 3, 0));
}
