//! Disks, and what is written to them.

use zedex_core::{disk::Format, screen_text::ScreenText};
use zedex_tests::disks::{Saved::Program, counting_disk, disk_image};

use super::*;

/// The first of these files, started.
fn with_disks(files: &[(&str, &[u8])]) -> User {
    let home = TempDir::new().unwrap();
    for (name, bytes) in files {
        fs::write(home.path().join(name), bytes).unwrap();
    }
    let first = home.path().join(files[0].0);
    User::in_home(home, first.to_str())
}

impl User {
    #[track_caller]
    pub(super) fn sees(&mut self, wanted: &str) {
        self.wait(100);
        let text = ScreenText::read(self.machine(), None).to_string();
        assert!(text.contains(wanted), "{text}");
    }
}

#[test]
fn what_is_written_is_there_after_a_restart_and_the_image_is_not_changed() {
    let image = counting_disk(Format::Scl);
    let mut user = with_disks(&[("a.scl", &image)]);
    user.sees("VISIT 1");
    user.choose(&["Machine", "Restart"]);
    user.sees("VISIT 2");
    let path = user.home.path().join("a.scl");
    let changes = user.app.game.disk_changes.clone();
    let before = fs::read(&changes).unwrap();
    let mut user = user.reopen(path.to_str());
    user.sees("VISIT 3");
    assert_ne!(fs::read(&changes).unwrap(), before);
    assert_eq!(
        fs::read(changes.with_extension("changes.old")).unwrap(),
        before
    );
    assert_eq!(fs::read(path).unwrap(), image);

    user.choose(&["Disk", "Save a copy"]);
    let copy = user.home.path().join("disks/a-001.trd");
    user.reopen(copy.to_str()).sees("VISIT 4");
}

#[test]
fn the_menu_changes_the_disk_and_runs_any_of_its_programs() {
    let programs = [
        (&b"one"[..], Program("10 PRINT \"FIRST\"")),
        (b"two", Program("10 PRINT \"SECOND\"")),
    ];
    let (game, other) = (
        counting_disk(Format::Trd),
        disk_image(Format::Fdi, &programs),
    );
    let plus3 = counting_disk(Format::Dsk);
    let mut user = with_disks(&[
        ("a.trd", &game),
        ("other.fdi", &other),
        ("plus.dsk", &plus3),
    ]);
    user.sees("VISIT 1");
    user.choose(&["Disk", "another file", "plus.dsk"]);
    assert!(
        user.notice().contains("the disk is for a plus3"),
        "{}",
        user.notice()
    );
    user.choose(&["other.fdi"]);
    user.choose(&["Disk", "Run two"]);
    user.sees("SECOND");
    user.choose(&["Disk", "Insert a.trd"]);
    user.choose(&["Disk", "start it"]);
    user.sees("VISIT 2");
}
