//! Disks, and the ROMs that a +3 needs.

use zedex_core::disk::Format;
use zedex_tests::{browser::Browser, disks::counting_disk, plus3_rom};

#[test]
#[ignore = "run by make test-hosts"]
fn a_plus3_disk_asks_for_its_roms_and_they_and_its_changes_are_kept() {
    let (mut page, image) = (Browser::open(""), counting_disk(Format::Dsk));
    page.open_file("a.dsk", &image);
    page.await_status("a.dsk: a +2A or +3");
    for (number, rom) in plus3_rom().chunks(0x4000).enumerate() {
        page.open_file(&format!("{number}.rom"), rom);
        page.await_status(&format!("{number}.rom is kept"));
    }
    page.open_file("a.dsk", &image);
    page.await_text("VISIT 1");
    page.press("Menu");
    page.keep_screenshot("disk-menu");
    page.press("Start a.dsk");
    page.await_text("VISIT 2");
    page.go_to("zedex/");
    page.await_status("Choose a game");
    page.open_file("a.dsk", &image);
    page.await_text("VISIT 3");
    page.press("Menu");
    page.press("Download the disk");
    page.open_file("copy.dsk", &page.downloaded("a.saved.dsk"));
    page.await_text("VISIT 4");
}
