//! The search for a way into play gets past menus, and what it finds can be replayed.

use crate::starting::controls::roles;
use std::fs;
use zedex_core::{
    Key, Keys,
    controls::{Route, RouteSearch},
};
use zedex_tests::{
    Loaded, corpus,
    small_games::{COLUMN, KEMPSTON, PLAYING, QAOP, ROW, SHOTS, Screen, SmallGame, keyboard_game},
    tapes::basic_file,
};

/// Finds the route and follows it, and checks that each control does as its name says.
#[track_caller]
fn played(tape: &[u8]) -> Route {
    let mut loaded = Loaded::new(tape);
    let route = loaded.route().unwrap();
    assert_eq!(loaded.follow(&route).machine.peek(PLAYING), 1, "{route:?}");
    let changes = [(COLUMN, -1), (COLUMN, 1), (ROW, -1), (ROW, 1), (SHOTS, 1)];
    for (key, (address, sign)) in roles(&route.findings).into_iter().zip(changes) {
        let before = i32::from(loaded.machine.peek(address));
        let after = i32::from(loaded.hold(key.unwrap(), 9).machine.peek(address));
        assert_eq!((after - before).signum(), sign, "{key:?} in {route:?}");
    }
    route
}

fn pressed(route: &Route) -> String {
    Vec::from_iter(route.presses.iter().map(|press| press.keys.to_string())).join(" ")
}

fn way_past(screens: &[Screen]) -> String {
    pressed(&played(&SmallGame::new(screens, QAOP).tape()))
}

#[test]
fn the_instructions_are_passed_by() {
    assert_eq!(pressed(&played(&keyboard_game())), "S");
}

#[test]
fn the_stick_is_chosen_though_the_menu_shows_no_sign_of_it() {
    assert_eq!(way_past(&[Screen::AnyKey, Screen::Numbers]), "ENTER 3 0");
}

#[test]
fn a_cursor_is_moved_to_the_entry_that_starts() {
    assert_eq!(way_past(&[Screen::Cursor]), "A A A ENTER");
    assert_eq!(way_past(&[Screen::Icons]), "RIGHT RIGHT RIGHT FIRE");
}

#[test]
fn keys_are_defined_where_the_game_insists() {
    assert_eq!(way_past(&[Screen::Redefine]).split(' ').count(), 5);
}

#[test]
fn a_demo_is_not_taken_for_play() {
    assert_eq!(way_past(&[Screen::Demo]), "S");
}

#[test]
fn a_game_in_play_needs_no_route() {
    let mut loaded = Loaded::new(&SmallGame::new(&[], KEMPSTON).tape());
    let route = loaded.hold(Keys::NONE, 30).route().unwrap();
    assert_eq!((route.frames, pressed(&route)), (0, String::new()));
    assert_eq!(route.findings, loaded.controls());
}

#[test]
fn a_route_passes_through_a_later_load() {
    let first = basic_file("10 IF INKEY$<>\"l\" THEN GO TO 10\n20 LOAD \"\"");
    let mut loaded = Loaded::new(&[first, keyboard_game()].concat());
    let route = loaded.route().unwrap();
    assert_eq!(pressed(&route), "L S");
    assert_eq!(loaded.follow(&route).controls(), route.findings);
}

#[test]
fn a_program_with_no_play_is_given_up() {
    let loaded = Loaded::new(&[0; 6912]);
    let mut search = RouteSearch::new(&loaded.machine, loaded.tape);
    let mut progress = 0;
    while search.advance().is_none() {
        assert!((progress..100).contains(&search.progress()));
        progress = search.progress();
    }
    assert!(search.advance().unwrap().is_err());
    assert_eq!(search.progress(), 100);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs ZEDEX_CORPUS")]
fn real_games_are_started() {
    let kempston = KEMPSTON.map(Some);
    for (name, expected) in [
        ("cadaverion.tap", kempston),
        ("horacegoestotower.tzx", kempston),
        (
            "lostinworlds.tap",
            [Some(Key::O), Some(Key::P), None, None, Some(Key::Space)],
        ),
    ] {
        let mut loaded = Loaded::new(&fs::read(corpus(&format!("games/{name}"))).unwrap());
        let route = loaded.route().unwrap();
        assert_eq!(roles(&route.findings), expected, "{name}");
        assert_eq!(loaded.follow(&route).controls(), route.findings, "{name}");
    }
}
