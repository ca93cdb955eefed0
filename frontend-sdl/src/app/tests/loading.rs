//! Loads that take a while, the machine's options, and what is remembered of a game.

use zedex_core::{Loading, Model, Stereo, session::Switch};
use zedex_tests::tapes::{basic_file, code_file};

use super::{files::with_files, *};

/// Fills the screen with green, over and over.
fn slow_tape() -> Vec<u8> {
    let loader = basic_file("10 FOR n=1 TO 500: LOAD \"\"CODE : NEXT n");
    [loader, code_file(0x5800, &[0x20; 768]).repeat(500)].concat()
}

#[test]
fn a_load_shows_its_picture_and_progress_and_can_be_left_before_it_ends() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("slow.tap"), slow_tape()).unwrap();
    let start = super::Start {
        file: Some(home.path().join("slow.tap")),
        ..Default::default()
    };
    let mut app = App::new(start, Folders::all_in(home.path())).unwrap();
    const GREEN: u8 = 4;
    while !(app.console.pixels().contains(&GREEN) && app.loading_badge > Some(0)) {
        app.tick(&[], 48_000);
        assert!(app.console.session().is_opening());
    }
    let save = Event::KeyDown(Stroke::new(0, PcKey::Function(2), None));
    app.tick(&[save, Event::Quit], 48_000);
    assert!(app.has_quit() && app.console.session().is_opening());
    app.finish().unwrap();
    assert!(!home.path().join("states").exists());
}

#[test]
fn the_sides_of_a_playlist_are_on_the_tape_page_even_after_a_resume() {
    let side_b = code_file(0x8000, &[1]);
    let user = with_files(&[("b.tap", &side_b), ("both.m3u", b"game.tap\nb.tap\n")]);
    let playlist = user.home.path().join("both.m3u");
    let mut user = user.reopen(playlist.to_str()).reopen(None);
    user.choose(&["Continue", "Tape", "Insert b.tap"]);
    assert_eq!(user.app.console.session().tape(), side_b);
    user.choose(&["Tape", "Insert game.tap"]);
    assert_eq!(user.app.console.session().tape(), zedex_games::DEMO.tape);
}

#[test]
fn every_option_is_on_the_machines_page_and_is_kept_for_that_game_alone() {
    let mut user = with_files(&[]);
    user.choose(&["Machine"]);
    for switch in Switch::ALL {
        user.choose(&[switch.title]);
    }
    let user = user.reopen(None);
    let game = crate::game::Game::new(user.app.context().last_game().unwrap().0, &user.app.folders);
    for switch in Switch::ALL {
        let choices = switch.choices();
        assert_eq!(user.app.context().value_of(switch), choices[0]);
        assert_eq!(
            switch.get(&game.stored.value.options).as_ref(),
            Some(&choices[1])
        );
    }
}

#[test]
fn a_setting_for_all_games_takes_the_place_of_the_flag_and_reaches_the_next_game() {
    let mut start = super::Start::default();
    start.setup.loading = Some(Loading::Fast);
    let mut user = User::starting(TempDir::new().unwrap(), start);
    user.choose(&["BASIC", "Tape", "all games"]);
    assert_eq!(user.machine().loading(), Loading::Real);
    assert_eq!(
        user.reopen(Some("builtin:demo")).machine().loading(),
        Loading::Real
    );
}

#[test]
fn a_game_is_resumed_with_its_stereo() {
    let mut start = super::Start {
        file: Some("builtin:demo".into()),
        ..Default::default()
    };
    start.setup.stereo = Some(Stereo::Acb);
    let mut user = User::starting(TempDir::new().unwrap(), start).reopen(None);
    user.choose(&["Continue"]);
    assert_eq!(user.machine().sound().stereo, Stereo::Acb);
}

#[test]
fn cheats_are_remembered_until_they_are_turned_off() {
    const SPARE: u16 = 0x5BF0;
    let mut user = with_files(&[(
        "game.pok",
        format!("NMark\nZ 8 {SPARE} 77 0\nY\n").as_bytes(),
    )]);
    let game = user.home.path().join("game.tap");
    user.choose(&["Cheats", "Mark"]);
    let mut user = user.reopen(game.to_str());
    assert!(user.notice().contains("Cheats are on"));
    user.wait(100);
    assert_eq!(user.machine().peek(SPARE), 77);
    user.choose(&["Cheats", "Mark"]);
    let mut user = user.reopen(game.to_str());
    user.wait(100);
    assert_eq!(user.machine().peek(SPARE), 0);
}

#[test]
fn the_model_that_was_chosen_for_a_tape_is_remembered_and_used() {
    let mut user = User::new(Some("builtin:demo"));
    user.wait(50);
    let profile = user.read("profiles/demo.toml");
    assert!(
        profile.contains("machine = \"48k\"") && !profile.contains("player1"),
        "{profile}"
    );
    user.app.finish().unwrap();
    fs::write(
        user.home.path().join("profiles/demo.toml"),
        profile.replace("48k", "128k"),
    )
    .unwrap();
    let user = User::in_home(user.home, Some("builtin:demo"));
    assert_eq!(user.machine().model(), Model::Spectrum128);
}

#[test]
fn a_config_in_another_encoding_is_used_but_not_written_over() {
    let config = b"# Zo\xEB's\nvolume = 30\n";
    let mut user = with_files(&[("config.toml", config)]);
    user.choose(&["Picture", "Volume"]);
    assert_eq!(user.app.settings.value.volume, 40);
    assert_eq!(
        fs::read(user.home.path().join("config.toml")).unwrap(),
        config
    );
}
