//! A game that knows no joystick, played with a pad.

use zedex_core::{Key, controls::Button::*};
use zedex_tests::small_games::{COLUMN, PLAYING, keyboard_game};

use super::*;

fn at_its_menu(config: &str) -> User {
    let home = TempDir::new().unwrap();
    let game = home.path().join("game.tap");
    fs::write(&game, keyboard_game()).unwrap();
    fs::write(home.path().join("config.toml"), config).unwrap();
    let mut user = User::in_home(home, game.to_str());
    user.wait(100);
    user
}

impl User {
    fn wait_for_start(&mut self) {
        while self.app.console.session().is_starting_game() {
            self.wait(1);
        }
    }

    fn steers_left(&mut self) -> bool {
        let before = self.machine().peek(COLUMN);
        self.hold(Left, 10);
        self.machine().peek(COLUMN) < before
    }
}

#[test]
fn the_menus_first_choice_starts_the_game_and_what_was_found_is_told_and_remembered() {
    let mut user = at_its_menu("");
    user.tap(Start);
    assert_eq!(user.line().0, "Start the game for me");
    user.tap(South);
    user.wait_for_start();
    assert!(
        user.notice().contains("O P Q A, fire M"),
        "{}",
        user.notice()
    );
    assert!(user.steers_left());
    user.tap(Start);
    assert_eq!(user.line().0, "Back to the game");
    let game = user.home.path().join("game.tap");
    let user = user.reopen(game.to_str());
    assert_eq!(
        user.app.console.session().layout().unwrap().to_string(),
        "O P Q A M"
    );
}

#[test]
fn starting_is_cancelled_by_the_east_button_or_by_calling_the_menu() {
    for button in [East, Start] {
        let mut user = at_its_menu("");
        user.point_at("Start the game");
        user.tick(&[], South);
        assert!(user.app.console.session().is_starting_game());
        user.tap(button);
        user.tap(East);
        user.wait(200);
        assert_eq!(user.machine().peek(PLAYING), 0);
    }
}

#[test]
fn one_setting_turns_the_finding_off_and_on() {
    let mut user = at_its_menu("find_controls = false\n");
    assert!(!user.app.console.session().shows_controls());
    (0..5).for_each(|_| user.key(PcKey::Spectrum(Key::S)));
    user.wait(100);
    assert!(user.machine().peek(PLAYING) == 1 && !user.steers_left());
    user.choose(&["Controls", "Find controls"]);
    assert_eq!(user.read("config.toml"), "find_controls = true\n");
    user.tap(Start);
    user.wait(100);
    assert!(user.steers_left());
}

#[test]
fn changing_one_button_keeps_the_controls_that_were_found() {
    let mut user = at_its_menu("");
    user.choose(&["Start the game"]);
    user.wait_for_start();
    user.wait(1);
    user.choose(&["Controls", "Top button", "Point at", "SYM"]);
    user.tap(Start);
    assert!(user.steers_left());
    user.tick(&[], North);
    assert_eq!(user.machine().keys(), Key::Sym.into());
}
