//! Opening files, good and bad.

use super::{await_presses, notebook, on_each_device};
use zedex_tests::{
    loaders::LOADERS,
    tapes::{basic_file, scrambled},
};

/// Headless Chromium has no loudspeaker, so this listens.
const EAR: &str = "
    window.loudest = 0;
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
        loudest = Math.max(loudest, ...this.buffer.getChannelData(1));
        start.call(this, when);
    };";

#[test]
#[ignore = "run by make test-hosts"]
fn a_zip_starts_and_its_cheats_are_in_the_menu() {
    on_each_device("", |page, _| {
        let game = basic_file("10 PRINT AT 0,0;\"lives \";PEEK 40000: GO TO 10");
        page.desk.write("game.tap", game);
        page.desk
            .write("game.pok", "N<i>Nine lives\nZ 8 40000 9 0\nY\n");
        page.desk
            .ask("python3 -m zipfile -c game.zip game.tap game.pok");
        page.open_file("My <b>game.zip", &page.desk.read("game.zip"));
        page.await_text("lives 0");
        page.press("Menu");
        page.press("<i>Nine lives");
        page.place_of("Play My <b>game");
        page.keep_screenshot("menu");
        page.press("Close");
        page.await_text("lives 9");
    });
}

#[test]
#[ignore = "run by make test-hosts"]
fn a_tape_with_its_own_loader_shows_progress_in_a_page_that_answers() {
    let tape = LOADERS[1].tape(&scrambled(8192));
    on_each_device("", |page, _| {
        page.evaluate(
            "window.seen = new Set();
            setInterval((bar) => bar.hidden || seen.add(bar.value), 0, document.querySelector('progress'))",
        );
        page.open_file("turbo.tzx", &tape);
        page.await_text("LOADED");
        assert!(page.evaluate("seen.size").as_u64() > Some(1));
        page.wait_until("document.querySelector('progress').hidden");
    });
}

#[test]
#[ignore = "run by make test-hosts"]
fn the_game_gets_the_keys_after_the_button_for_files_and_after_tab() {
    on_each_device("", |page, _| {
        page.choose_file("notebook.tap", &notebook());
        page.await_text("took");
        page.type_keys("a");
        page.await_text("took a");
        page.tap_key("Tab", "Tab");
        assert_ne!(page.evaluate("document.activeElement.id"), "screen");
        page.type_keys("b");
        page.await_text("took ab");
        assert_eq!(page.evaluate("document.activeElement.id"), "screen");
    });
}

#[test]
#[ignore = "run by make test-hosts"]
fn a_bad_file_gets_a_message_and_the_game_plays_on_with_its_sound() {
    on_each_device(EAR, |page, _| {
        page.press("Zedex demo");
        await_presses(page, 0);
        page.wait_until("loudest > 0.02");
        page.open_file("notes.txt", &b"Some plain text\n".repeat(6912 / 16));
        page.await_status("notes.txt: ");
        page.open_file("<b>bad.z80", b"\0\0\0");
        page.await_status("<b>bad.z80: ");
        page.tap_key("Space", " ");
        await_presses(page, 1);
    });
}

#[test]
#[ignore = "run by make test-hosts"]
fn a_plus_3_says_what_it_lacks_and_runs_once_its_roms_are_dropped() {
    let rom = zedex_tests::plus3_rom();
    let tape = basic_file("10 PRINT \"ROM \";PEEK 2899");
    on_each_device("", |page, _| {
        page.open_file("game.tap", &tape);
        page.await_text("ROM 165");
        for (number, part) in rom.chunks(0x4000).enumerate() {
            page.open_file(&format!("{number}.rom"), part);
            let rest = match number {
                3 => "the +2A and +3 are ready",
                _ => "a +2A or +3 needs Amstrad's four ROMs, and there is no plus3-",
            };
            page.await_status(&format!("{number}.rom is kept in this browser; {rest}"));
        }
        page.open_file("game (+3).tap", &[&tape[..], &tape].concat());
        page.await_text("ROM 126");
    });
}
