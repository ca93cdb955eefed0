//! Disks, through the disk control interface and the folder for saves.

use crate::frontend::Retro;
use zedex_core::disk::Format;
use zedex_libretro::{retro_reset, retro_unload_game};
use zedex_tests::disks::{Saved::Program, counting_disk, disk_command, disk_image};

#[track_caller]
pub fn assert_shows(retro: &Retro, wanted: &str) {
    retro.run(100, &[]);
    assert!(retro.text().contains(wanted), "{}", retro.text());
}

#[test]
fn what_is_written_is_kept_and_a_state_has_the_disk_as_it_was() {
    let (retro, image) = (Retro::new(), counting_disk(Format::Trd));
    assert!(retro.load("a.trd", &image));
    let at_start = retro.save();
    assert_shows(&retro, "VISIT 1");
    assert_eq!(retro.save().len(), at_start.len());
    retro_reset();
    assert_shows(&retro, "VISIT 2");
    retro_unload_game();
    assert!(retro.load("a.trd", &image));
    assert_shows(&retro, "VISIT 3");
    let latest = retro.desk.read("a.disks.changes");
    assert!(retro.restore(&at_start));
    assert_shows(&retro, "VISIT 1");
    assert_ne!(retro.desk.read("a.disks.changes"), latest);
    assert_eq!(retro.desk.read("a.disks.changes.old"), latest);
}

#[test]
fn a_write_in_frames_that_run_ahead_takes_back_is_not_kept() {
    let retro = Retro::new();
    assert!(retro.load("a.trd", &counting_disk(Format::Trd)));
    let at_start = retro.save();
    retro.run(20, &[]);
    assert!(retro.text().contains("VISIT 1") && retro.restore(&at_start));
    retro_unload_game();
    assert!(retro.desk.names("").is_empty());
}

#[test]
fn a_playlists_disks_can_be_changed() {
    let retro = Retro::new();
    let first = format!(
        "10 PAUSE 150\n20 {}",
        disk_command(Format::Trd, "RUN \"next\"")
    );
    for (name, program, text) in [
        ("a.trd", b"boot", &*first),
        ("b.trd", b"next", "10 PRINT \"DISK B\""),
    ] {
        (retro.desk).write(name, disk_image(Format::Trd, &[(program, Program(text))]));
    }
    assert!(retro.load("game.m3u", b"a.trd\nb.trd\n"));
    let disks = retro.disks();
    assert_eq!((disks.get_num_images)(), 2);
    assert!((disks.set_eject_state)(true) && (disks.set_image_index)(1));
    assert!((disks.set_eject_state)(false));
    retro.run(100, &[]);
    assert_shows(&retro, "DISK B");
}
