//! Time, saves and controls.

use zedex_core::{Key, Model, controls::Button::*, screen_text::ScreenText};

use super::*;

const DEMO: Option<&str> = Some("builtin:demo");

#[test]
fn rewinding_takes_back_a_move_and_a_reset() {
    let mut sofa = Sofa::new(DEMO);
    sofa.hold(Right, 20);
    assert!(sofa.saucer_x() > 150);
    sofa.choose(&["Machine", "Reset"]);
    sofa.wait(100);
    assert_eq!(sofa.saucer_x(), 0);
    sofa.hold(L2, 4 * 14);
    assert_eq!(sofa.saucer_x(), 116);
}

#[test]
fn time_stands_still_in_a_pause_and_in_the_menu_and_hurries_on_r2() {
    let mut sofa = Sofa::new(DEMO);
    let frames_in_ten = |sofa: &mut Sofa, held: Buttons| {
        let before = sofa.machine().t_states();
        (0..10).for_each(|_| sofa.tick(&[], held));
        (sofa.machine().t_states() - before + 100) / 69_888
    };
    assert_eq!(frames_in_ten(&mut sofa, Buttons::NONE), 10);
    assert_eq!(frames_in_ten(&mut sofa, R2.into()), 50);
    sofa.key(PcKey::Function(7));
    assert_eq!(frames_in_ten(&mut sofa, Buttons::NONE), 0);
    sofa.key(PcKey::Function(7));
    assert_eq!(frames_in_ten(&mut sofa, Start.into()), 0);
}

#[test]
fn there_is_no_click_at_a_pause_a_rewind_or_a_restore() {
    let mut sofa = Sofa::new(DEMO);
    sofa.key(PcKey::Function(2));
    let mut loudest_join = 0;
    for key in [7, 7, 4, 7, 7, 4, 0, 0, 0] {
        sofa.wait(7);
        let join = sofa.heard.len();
        match key {
            0 => sofa.tick(&[], L2),
            _ => sofa.key(PcKey::Function(key)),
        }
        let (before, after) = (sofa.heard[join - 1], sofa.heard[join]);
        assert!(before.abs_diff(after) < 200, "{key}: {before} to {after}");
        loudest_join = loudest_join.max(before.abs());
    }
    assert!(loudest_join > 1000);
}

#[test]
fn a_slot_brings_the_game_back_and_its_button_does_not_reach_the_game() {
    let mut sofa = Sofa::new(DEMO);
    sofa.choose(&["Save state", "Slot 3"]);
    sofa.hold(Left, 20);
    sofa.choose(&["Load state"]);
    assert_eq!(sofa.line().0, "Slot 3");
    sofa.hold(South, 30);
    assert_eq!(sofa.saucer_x(), 116);
    assert_eq!(sofa.machine().peek(demo_symbol("beams")), 0);
}

#[test]
fn the_last_game_is_offered_but_never_holds_up_one_that_is_named() {
    let mut sofa = Sofa::new(DEMO);
    sofa.hold(Right, 20);
    let reached = sofa.saucer_x();

    let sofa = sofa.next_day(DEMO);
    assert!(sofa.app.menu.is_none() && sofa.notice().contains("continue"));
    assert_eq!(sofa.saucer_x(), 116);

    let mut sofa = sofa.next_day(DEMO);
    sofa.choose(&["Continue from last time"]);
    assert_eq!(sofa.saucer_x(), reached);

    let mut sofa = sofa.next_day(None).next_day(None);
    assert_eq!(sofa.line().0, "Continue");
    sofa.tap(South);
    assert_eq!(sofa.saucer_x(), reached);
}

#[test]
fn a_profile_is_edited_in_the_menu_and_found_again_by_the_files_content() {
    let home = TempDir::new().unwrap();
    let tape = zedex_games::DEMO.tape;
    let paths = ["One.tap", "copy.tap"].map(|name| home.path().join(name));
    for path in &paths {
        fs::write(path, [tape, b"\x02\x00\xFF\xFF"].concat()).unwrap();
    }
    let mut sofa = Sofa::in_home(home, paths[0].to_str());
    sofa.choose(&["Controls"]);
    sofa.tap(Left);
    sofa.choose(&["Top button", "SYM"]);
    assert_eq!(sofa.line(), ("Top button", "SYM"));
    assert_eq!(
        sofa.read(&format!("profiles/{}.toml", sofa.app.game.identity.id())),
        "title = \"One\"\n\n[player1]\nscheme = \"qaop\"\n\n[player1.buttons]\nnorth = \"SYM\"\n"
    );

    let mut sofa = sofa.next_day(paths[1].to_str());
    sofa.tick(&[], Buttons::from(North) | Left);
    assert_eq!(sofa.machine().keys(), Key::Sym | Key::O);
}

#[test]
fn a_model_is_chosen_for_the_next_restart_and_remembered() {
    let mut sofa = Sofa::new(DEMO);
    sofa.choose(&["Machine"]);
    sofa.point_at("Model");
    sofa.tap(Left);
    sofa.choose(&["Restart"]);
    assert_eq!(sofa.machine().model(), Model::Spectrum128);
    assert_eq!(sofa.next_day(DEMO).machine().model(), Model::Spectrum128);
}

#[test]
fn the_tape_is_wound_stopped_and_played_from_the_menu() {
    use zedex_core::Transport;
    let mut sofa = Sofa::new(DEMO);
    sofa.choose(&["Tape", " 1 "]);
    assert_eq!((sofa.machine().tape_block(), sofa.line().1), (1, "◀"));
    sofa.choose(&["Stop"]);
    assert_eq!(sofa.machine().transport(), Transport::Paused);
    sofa.choose(&["Play"]);
    assert_eq!(sofa.machine().transport(), Transport::Playing);
}

#[test]
fn a_game_keeps_its_issue_2_keyboard() {
    let mut sofa = Sofa::new(DEMO);
    sofa.choose(&["Machine", "Issue 2"]);
    assert!(sofa.next_day(DEMO).machine().hardware().issue_2);
}

#[test]
fn a_reset_takes_the_chosen_model_and_the_pad_works_the_128ks_menu() {
    let mut sofa = Sofa::new(None);
    sofa.choose(&["Machine"]);
    sofa.point_at("Model");
    sofa.tap(Left);
    sofa.choose(&["Reset"]);
    sofa.wait(100);
    for button in [Down, Down, South] {
        sofa.hold(button, 5);
        sofa.wait(20);
    }
    let text = ScreenText::read(sofa.machine(), None).to_string();
    assert!(text.contains("Calculator") && !text.contains("Tape Loader"));
}

#[test]
fn the_arrows_follow_the_first_pads_scheme() {
    let mut sofa = Sofa::new(DEMO);
    sofa.choose(&["Controls"]);
    sofa.tap(Left);
    sofa.tap(Start);
    sofa.key(PcKey::Arrow(Left));
    assert_eq!(sofa.machine().keys(), Key::O.into());
}

#[test]
fn the_keyboard_is_in_the_menu_too_and_comes_back_at_the_same_key() {
    let mut sofa = Sofa::new(DEMO);
    sofa.choose(&["Spectrum keyboard"]);
    [Left, East, Select]
        .into_iter()
        .for_each(|button| sofa.tap(button));
    sofa.tick(&[], South);
    assert_eq!(sofa.machine().keys(), Key::Digit0.into());
}
