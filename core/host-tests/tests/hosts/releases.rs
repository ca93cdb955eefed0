//! What the libretro core and the web page stored in earlier releases.

use crate::{frontend::Retro, libretro_disks::assert_shows};
use serde_json::json;
use std::fs;
use zedex_core::Model;
use zedex_tests::{Desk, browser::Browser, stored};

fn unzipped(name: &str) -> Vec<u8> {
    Desk::of("").ask(&format!("gzip -dc '{}'", stored(name).display()))
}

#[test]
fn retroarch_has_the_options_the_disk_and_the_state_of_0_2() {
    let retro = Retro::new();
    let options = fs::read_to_string(stored("0.2/libretro/Zedex.opt")).unwrap();
    for line in options.lines() {
        let (key, value) = line.split_once(" = ").unwrap();
        retro.set_option(key, value.trim_matches('"'));
    }
    let changes = fs::read(stored("0.2/libretro/visits.disks.changes")).unwrap();
    retro.desk.write("visits.disks.changes", changes);
    let disk = fs::read(stored("0.2/games/visits.scl")).unwrap();
    assert!(retro.load("visits.scl", &disk));
    assert_shows(&retro, "VISIT 3");
    assert_eq!(retro.machine().model(), Model::Pentagon512);

    // It was saved as the second visit began, on the smaller Pentagon.
    assert!(retro.restore(&unzipped("0.2/libretro/visits.state.gz")));
    assert_eq!(retro.machine().model(), Model::Pentagon);
    assert_shows(&retro, "VISIT 2");
}

/// The page, once its database has been made anew from a file of keys and values.
fn page_with(name: &str, version: u32) -> Browser {
    let mut page = Browser::open("");
    page.desk.write("values.json", unzipped(name));
    page.go_to("");
    page.evaluate(&format!(
        "(async () => {{
            const bytes = (_, it) => it?.bytes ? new Uint8Array(it.bytes) : it;
            const values = JSON.parse(await (await fetch('values.json')).text(), bytes);
            indexedDB.deleteDatabase('zedex');
            const request = indexedDB.open('zedex', {version});
            request.onupgradeneeded = () => {{
                const table = request.result.createObjectStore('values');
                for (const [key, value] of Object.entries(values)) table.put(value, key);
            }};
            await new Promise((done) => request.onsuccess = done);
            request.result.close();
        }})()"
    ));
    page.go_to("zedex/");
    page
}

#[test]
#[ignore = "run by make test-hosts"]
fn the_page_has_the_settings_the_games_and_the_saves_of_0_2() {
    let mut page = page_with("0.2/web/values.json.gz", 1);
    page.press("Continue");
    page.await_text("took ab");
    let settings = "['volume', 'ahead'].map((it) => document.getElementById(it).value)";
    assert_eq!(page.evaluate(settings), json!(["30", "1"]));
    for control in ["Menu", "Download what was SAVEd", "Load Slot 1"] {
        page.press(control);
    }
    page.await_text("took a ");
    assert!(page.downloaded("notebook.saved.tap")[4..].starts_with(b"mine"));
    for control in ["Menu", "Play visits", "Menu", "Restart"] {
        page.press(control);
    }
    page.await_text("VISIT 2");
}

#[test]
#[ignore = "run by make test-hosts"]
fn the_page_leaves_alone_what_a_later_release_has_kept() {
    let mut page = page_with("0.2/web/values.json.gz", 200);
    page.wait_until("document.body.innerText.includes('storage needs a later Zedex')");
}
