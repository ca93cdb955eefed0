//! Time, saves and controls.

use zedex_core::{Key, Model, controls::Button::*, screen_text::ScreenText};

use super::*;

const DEMO: Option<&str> = Some("builtin:demo");

#[test]
fn rewinding_takes_back_a_move_and_a_reset() {
    let mut user = User::new(DEMO);
    user.hold(Right, 20);
    assert!(user.saucer_x() > 150);
    user.choose(&["Machine", "Reset"]);
    user.wait(100);
    assert_eq!(user.saucer_x(), 0);
    user.hold(L2, 4 * 14);
    assert_eq!(user.saucer_x(), 116);
}

#[test]
fn time_stands_still_in_a_pause_and_in_the_menu_and_runs_fast_on_r2() {
    let mut user = User::new(DEMO);
    let frames_in_ten = |user: &mut User, held: Buttons| {
        let before = user.machine().t_states();
        (0..10).for_each(|_| user.tick(&[], held));
        (user.machine().t_states() - before + 100) / 69_888
    };
    assert_eq!(frames_in_ten(&mut user, Buttons::NONE), 10);
    assert_eq!(frames_in_ten(&mut user, R2.into()), 50);
    user.key(PcKey::Function(7));
    assert_eq!(frames_in_ten(&mut user, Buttons::NONE), 0);
    user.key(PcKey::Function(7));
    assert_eq!(frames_in_ten(&mut user, Start.into()), 0);
}

#[test]
fn there_is_no_click_at_a_pause_a_rewind_or_a_restore() {
    let mut user = User::new(DEMO);
    user.key(PcKey::Function(2));
    let mut loudest_join = 0;
    for key in [7, 7, 4, 7, 7, 4, 0, 0, 0] {
        user.wait(7);
        let join = user.heard.len();
        match key {
            0 => user.tick(&[], L2),
            _ => user.key(PcKey::Function(key)),
        }
        let (before, after) = (user.heard[join - 1], user.heard[join]);
        assert!(before.abs_diff(after) < 200, "{key}: {before} to {after}");
        loudest_join = loudest_join.max(before.abs());
    }
    assert!(loudest_join > 1000);
}

#[test]
fn a_slot_brings_the_game_back_and_its_button_does_not_reach_the_game() {
    let mut user = User::new(DEMO);
    user.choose(&["Save state", "Slot 3"]);
    user.hold(Left, 20);
    user.choose(&["Load state"]);
    assert_eq!(user.line().0, "Slot 3");
    user.hold(South, 30);
    assert_eq!(user.saucer_x(), 116);
    assert_eq!(user.machine().peek(demo_symbol("beams")), 0);
}

#[test]
fn the_last_game_is_offered_but_never_holds_up_one_that_is_named() {
    let mut user = User::new(DEMO);
    user.hold(Right, 20);
    let reached = user.saucer_x();

    let user = user.reopen(DEMO);
    assert!(user.app.menu.is_none() && user.notice().contains("continue"));
    assert_eq!(user.saucer_x(), 116);

    let mut user = user.reopen(DEMO);
    user.choose(&["Continue from last time"]);
    assert_eq!(user.saucer_x(), reached);

    let mut user = user.reopen(None).reopen(None);
    assert_eq!(user.line().0, "Continue");
    user.tap(South);
    assert_eq!(user.saucer_x(), reached);
}

#[test]
fn a_profile_is_edited_in_the_menu_and_found_again_by_the_files_content() {
    let home = TempDir::new().unwrap();
    let tape = zedex_games::DEMO.tape;
    let paths = ["One.tap", "copy.tap"].map(|name| home.path().join(name));
    for path in &paths {
        fs::write(path, [tape, b"\x02\x00\xFF\xFF"].concat()).unwrap();
    }
    let mut user = User::in_home(home, paths[0].to_str());
    user.choose(&["Controls"]);
    user.tap(Left);
    user.choose(&["Top button", "Point at", "SYM"]);
    assert_eq!(user.line(), ("Top button", "SYM"));
    let profile = user.read(&format!("profiles/{}.toml", user.app.game.identity.id()));
    for part in [
        "title = \"One\"\n",
        "[player1]\nscheme = \"qaop\"\n",
        "\nnorth = \"SYM\"\n",
    ] {
        assert!(profile.contains(part), "{profile}");
    }

    let mut user = user.reopen(paths[1].to_str());
    user.tick(&[], Buttons::from(North) | Left);
    assert_eq!(user.machine().keys(), Key::Sym | Key::O);
}

#[test]
fn a_model_is_chosen_for_the_next_restart_and_remembered() {
    let mut user = User::new(DEMO);
    user.choose(&["Machine"]);
    user.point_at("Model");
    (0..3).for_each(|_| user.tap(Right));
    user.choose(&["Restart"]);
    assert_eq!(user.machine().model(), Model::Spectrum128);
    assert_eq!(user.reopen(DEMO).machine().model(), Model::Spectrum128);
}

#[test]
fn the_tape_is_wound_stopped_and_played_from_the_menu() {
    use zedex_core::Transport;
    let mut user = User::new(DEMO);
    user.choose(&["Tape", "Bytes"]);
    assert_eq!((user.machine().tape_block(), user.line().1), (2, "◀"));
    user.choose(&["Stop"]);
    assert_eq!(user.machine().transport(), Transport::Paused);
    user.choose(&["Play"]);
    assert_eq!(user.machine().transport(), Transport::Playing);
}

#[test]
fn a_game_keeps_its_issue_2_keyboard() {
    let mut user = User::new(DEMO);
    user.choose(&["Machine", "Issue 2"]);
    assert!(user.reopen(DEMO).machine().hardware().issue_2);
}

#[test]
fn a_reset_takes_the_chosen_model_and_the_pad_works_the_128ks_menu() {
    let mut user = User::new(None);
    user.choose(&["Machine"]);
    user.point_at("Model");
    user.tap(Left);
    user.choose(&["Reset"]);
    user.wait(100);
    for button in [Down, Down, South] {
        user.hold(button, 5);
        user.wait(20);
    }
    let text = ScreenText::read(user.machine(), None).to_string();
    assert!(text.contains("Calculator") && !text.contains("Tape Loader"));
}

#[test]
fn the_arrows_follow_the_first_pads_scheme() {
    let mut user = User::new(DEMO);
    user.choose(&["Controls"]);
    user.tap(Left);
    user.tap(Start);
    user.key(PcKey::Arrow(Left));
    assert_eq!(user.machine().keys(), Key::O.into());
}

#[test]
fn the_keyboard_is_in_the_menu_too_and_comes_back_at_the_same_key() {
    let mut user = User::new(DEMO);
    user.choose(&["Spectrum keyboard"]);
    [Left, East, Select]
        .into_iter()
        .for_each(|button| user.tap(button));
    user.tick(&[], South);
    assert_eq!(user.machine().keys(), Key::Digit0.into());
}
