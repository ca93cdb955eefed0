//! An evening with nothing but a pad.

use std::{fs, path::Path};

use zedex_tests::small_games::{COLUMN, ROW, SHOTS, keyboard_game};
use zedex_tools::{Player, Setup, input};

use crate::window::{
    desktop::Desktop,
    pad::*,
    starting::{wait_for_beams, wait_for_rewind_to_start},
};

const CYAN: [u8; 3] = [0, 255, 255];

fn saucer_x(state: &Path) -> u8 {
    let player = Player::start(Some(&input::open(state).unwrap()), &Setup::default()).unwrap();
    let mut symbols = player.game().unwrap().symbols.lines();
    let address = symbols.find_map(|line| line.strip_prefix("DEF player_x 0x"));
    player
        .machine()
        .peek(u16::from_str_radix(address.unwrap(), 16).unwrap())
}

fn wait_for_strip(desktop: &Desktop) {
    desktop.wait_for("the strip of keys", |screen| {
        (0..320).any(|x| screen.pixel(x, 219) == CYAN)
    });
}

#[test]
fn a_pad_opens_a_game_types_moves_saves_rewinds_restores_and_quits() {
    let mut desktop = Desktop::new();
    start_with_pad(&mut desktop, &[]);
    let pad = Pad::new(&desktop);
    let save_in = |slot: &str| {
        pad.tap(START);
        pad.choose("Save state");
        pad.choose(&format!("Slot {slot}"));
        desktop.wait_for_text(&format!("Saved in slot {slot}"));
        saucer_x(&desktop.state(slot))
    };
    pad.press(STICK_12_PERCENT_RIGHT);
    pad.choose("Zedex demo");
    wait_for_beams(&desktop, 0);

    // SPACE is the last key, one step back from the first in each direction.
    for (control, x, y) in [(SELECT, 41, 180), (UP, 41, 219), (LEFT, 257, 219)] {
        pad.tap(control);
        desktop.wait_for("the keyboard's cursor", |screen| screen.pixel(x, y) == CYAN);
    }
    pad.press(SOUTH);
    desktop.wait_for("SPACE go down", |screen| {
        screen.pixel(257, 219) == [255, 255, 0]
    });
    pad.release(SOUTH);
    pad.tap(SELECT);
    wait_for_beams(&desktop, 1);
    assert_eq!(save_in("1"), 116);

    pad.press(STICK_RIGHT);
    pad.tap(SOUTH);
    wait_for_beams(&desktop, 2);
    pad.release(STICK_RIGHT);
    let reached = save_in("2");
    assert!(reached > 116);

    pad.press(LEFT_TRIGGER);
    desktop.wait_for_text("Rewind");
    wait_for_rewind_to_start(&desktop);
    pad.release(LEFT_TRIGGER);
    wait_for_beams(&desktop, 0);
    desktop.wait_for("the rewinding end", |screen| !screen.shows("Rewind"));
    assert_eq!(save_in("3"), 116);

    pad.tap(START);
    pad.choose("Load state");
    pad.point_at("Slot 3");
    pad.tap(UP);
    desktop.wait_for("slot 2", |screen| screen.points_at("Slot 2"));
    desktop.keep_screenshot("load");
    pad.tap(SOUTH);
    wait_for_beams(&desktop, 2);

    pad.tap(START);
    pad.choose("Quit");
    assert!(desktop.wait_for_exit().success());
    assert_eq!(saucer_x(&desktop.state("resume")), reached);

    desktop.start(&mut desktop.zedex());
    desktop.wait_for_text("Continue");
    desktop.keep_screenshot("welcome");
    desktop.xdotool(&["key", "Return"]);
    wait_for_beams(&desktop, 2);
}

#[test]
fn a_pad_starts_a_keyboard_only_game_from_its_menu_and_steers_it() {
    let mut desktop = Desktop::new();
    fs::write(desktop.path("game.tap"), keyboard_game()).unwrap();
    start_with_pad(&mut desktop, &["game.tap"]);
    let pad = Pad::new(&desktop);
    wait_for_strip(&desktop);
    pad.tap(START);
    desktop.wait_for("the first choice", |screen| {
        screen.points_at("Start the game for me")
    });
    desktop.keep_screenshot("start-for-me");
    pad.tap(SOUTH);
    desktop.wait_for_text("O P Q A, fire M");
    [LEFT, UP, SOUTH].into_iter().for_each(|it| pad.press(it));
    desktop.wait_for("the block in the corner", |screen| {
        screen.pixel(36, 28) != screen.pixel(36, 100)
    });
    desktop.close();
    let saves = &zedex_tests::entries(&desktop.path(".local/share/zedex/states"))[0];
    let state = input::open(saves.join("resume.state")).unwrap();
    let player = Player::start(Some(&state), &Setup::default()).unwrap();
    let [column, row, shots] = [COLUMN, ROW, SHOTS].map(|at| player.machine().peek(at));
    assert!((column, row) == (0, 0) && shots > 0);
}

/// With `ZEDEX_SCREENSHOTS=$PWD/docs/pictures`, this makes the README's two pictures again.
#[test]
fn a_pad_finds_the_keys_of_one_of_our_games_when_there_is_no_kempston_stick() {
    let mut desktop = Desktop::new();
    // Its own TAP would bring its profile, and then nothing is looked for.
    zedex_tests::program("zedex-tape")
        .args(["convert", "builtin:valves"])
        .arg(desktop.path("game.tzx"))
        .assert()
        .success();
    start_with_pad(&mut desktop, &["game.tzx", "--no-kempston"]);
    let pad = Pad::new(&desktop);
    desktop.wait_for_text("opens the menu");
    desktop.wait_for("the hint go", |screen| !screen.shows("opens the menu"));
    wait_for_strip(&desktop);
    desktop.keep_screenshot("strip");
    pad.tap(SOUTH);
    desktop.wait_for_text("O P Q A, fire SPACE");
    desktop.keep_screenshot("found");
}

#[test]
fn a_pad_pulled_out_in_mid_game_leaves_nothing_held_and_works_when_plugged_in_again() {
    let mut desktop = Desktop::new();
    start_with_pad(&mut desktop, &["builtin:demo"]);
    let pad = Pad::new(&desktop);
    wait_for_beams(&desktop, 0);
    pad.press(LEFT_TRIGGER);
    desktop.wait_for_text("Rewind");
    pad.announce("remove");
    desktop.wait_for_text("pad is unplugged");
    desktop.wait_for("the rewinding end", |screen| !screen.shows("Rewind"));
    wait_for_beams(&desktop, 0);
    pad.announce("add");
    // Held, since the demo shows its panel two frames before it reads the stick.
    pad.press(SOUTH);
    wait_for_beams(&desktop, 1);
}

#[test]
fn every_page_of_the_menu_is_reached_with_a_pad() {
    let mut desktop = Desktop::new();
    fs::write(desktop.path("game.tap"), zedex_games::DEMO.tape).unwrap();
    fs::write(desktop.path("game.pok"), "NLives\nZ 8 65000 256 0\nY\n").unwrap();
    fs::write(desktop.path("broken.tzx"), "ZXTape!").unwrap();
    start_with_pad(&mut desktop, &["game.tap"]);
    let pad = Pad::new(&desktop);
    wait_for_beams(&desktop, 0);
    pad.tap(SELECT);
    desktop.wait_for("the keyboard", |screen| screen.has_keyboard());
    desktop.keep_screenshot("keyboard");
    pad.tap(START);
    desktop.wait_for_text("Back to the game");
    desktop.keep_screenshot("menu");
    for (path, text) in [
        (&["Library"][..], "Favourites"),
        (&["Open"], "built in"),
        (&["Save state"], "Empty"),
        (&["Controls"], "Kempston FIRE"),
        (&["Controls", "Top button"], "Fast-forward"),
        (&["Tape"], "Program: "),
        (&["Cheats"], "Lives"),
        (&["Machine"], "Machine: 48K"),
        (&["Picture and sound"], "Volume"),
        (&["Help"], "Rewind"),
        (&["Open", "Browse files"], "game.tap"),
    ] {
        path.iter().for_each(|label| pad.choose(label));
        desktop.wait_for_text(text);
        desktop.keep_screenshot(&path.join("-").to_lowercase().replace(' ', "-"));
        if path.len() == 2 {
            pad.tap(EAST);
            desktop.wait_for("the page before", |screen| screen.points_at(path[1]));
        }
        pad.tap(EAST);
        desktop.wait_for_text("Back to the game");
    }
    ["Open", "Browse files", "broken.tzx"]
        .into_iter()
        .for_each(|label| pad.choose(label));
    desktop.wait_for_text("broken.tzx:");
    desktop.keep_screenshot("fault");
}

#[test]
fn a_line_of_basic_is_typed_on_the_pc_keyboard() {
    let mut desktop = Desktop::new();
    desktop.start(&mut desktop.zedex());
    desktop.xdotool(&["key", "Escape"]);
    desktop.wait_for_text("1982 Sinclair");
    desktop.xdotool(&["type", "10fx=0"]);
    desktop.xdotool(&["key", "ctrl+f"]);
    desktop.xdotool(&["type", "255"]);
    desktop.xdotool(&["key", "BackSpace", "BackSpace"]);
    desktop.xdotool(&["type", "4:p\"\""]);
    desktop.xdotool(&["key", "Left", "dollar", "Return"]);
    desktop.wait_for_text("10>FOR x=0 TO 24: PRINT \"$\"");
    desktop.xdotool(&[
        "key",
        "e",
        "ctrl+1",
        "ctrl+9",
        "ctrl+0",
        "bracketleft",
        "question",
    ]);
    desktop.wait_for_text("REM !)_[?");
    desktop.xdotool(&["key", "F3"]);
    desktop.keep_screenshot("basic");
}
