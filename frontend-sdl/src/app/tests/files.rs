//! Good files and bad ones.

use std::path::Path;

use zedex_core::controls::Button::*;

use super::*;

/// The demo, from a file in a folder that has these others too.
pub fn with_files(files: &[(&str, &[u8])]) -> User {
    let home = TempDir::new().unwrap();
    let demo = ("game.tap", zedex_games::DEMO.tape);
    for (name, bytes) in files.iter().chain([&demo]) {
        fs::write(home.path().join(name), bytes).unwrap();
    }
    let game = home.path().join("game.tap");
    User::in_home(home, game.to_str())
}

#[test]
fn a_bad_file_from_the_menu_gives_a_message_and_the_game_goes_on() {
    let mut user = with_files(&[("broken.z80", b"not a snapshot")]);
    user.hold(Right, 10);
    let reached = user.saucer_x();
    user.choose(&["Open", "Browse", "broken.z80"]);
    assert!(user.notice().contains("broken.z80: "), "{}", user.notice());
    user.tap(Start);
    user.hold(Right, 10);
    assert!(user.saucer_x() > reached);
}

#[test]
fn a_dropped_file_is_opened() {
    let mut user = with_files(&[("picture.scr", &[0x55; 6912])]);
    user.tick(
        &[Event::Dropped(user.home.path().join("picture.scr"))],
        Buttons::NONE,
    );
    user.wait(5);
    assert_eq!(user.machine().screen(), &[0x55; 6912]);
    assert_eq!(user.app.view().title, "picture - Zedex");
}

#[test]
fn side_b_goes_in_and_the_game_runs_on() {
    let side_b = b"\x03\x00\xFF\x01\xFE";
    let mut user = with_files(&[("side b.tap", side_b)]);
    user.choose(&["Tape", "another file", "side b.tap"]);
    assert_eq!(user.app.console.session().tape(), side_b);
    assert_eq!(user.saucer_x(), 116);
}

#[test]
fn a_bad_config_names_its_line_gives_way_to_defaults_and_is_not_written_over() {
    for mistake in [
        "volume = 101",
        "border = \"wide\"",
        "scaling = 2",
        "load = \"slow\"",
        "[[",
    ] {
        let config = format!("# Mine\nfullscreen = true\n{mistake}\n");
        let mut user = with_files(&[("config.toml", config.as_bytes())]);
        assert!(
            user.notice().contains("config.toml: line 3: "),
            "{}",
            user.notice()
        );
        assert!(!user.app.view().is_full_screen);
        user.choose(&["Picture", "Volume"]);
        assert_eq!(user.app.settings.value.volume, 90);
        assert_eq!(user.reopen(None).read("config.toml"), config);
    }
}

#[test]
fn a_key_from_a_later_version_is_reported_and_kept_and_the_rest_is_used() {
    let config = "Volume = 30\nshader = 'crt'\n\n[network]\nport = 1\n";
    let mut user = with_files(&[("config.toml", config.as_bytes())]);
    let notice = user.notice();
    assert!(notice.contains("config.toml: line ") && notice.ends_with("it is ignored"));
    user.choose(&["Picture", "Volume"]);
    assert_eq!(user.read("config.toml"), config.replace("30", "40"));

    let profile = "lightgun = true\n[player2]\nturbo = 5\n[player2.buttons]\npaddle1 = 'A'\n";
    fs::create_dir_all(user.home.path().join("profiles")).unwrap();
    fs::write(user.home.path().join("profiles/demo.toml"), profile).unwrap();
    let mut user = user.reopen(Some("builtin:demo"));
    user.choose(&["Controls", "Player 2", "Top button", "Point at", "SYM"]);
    assert!(
        user.read("profiles/demo.toml")
            .contains("paddle1 = 'A'\nnorth = \"SYM\"\n")
    );
    user.choose(&["Back to the defaults"]);
    let kept = user.read("profiles/demo.toml");
    assert!(
        profile.lines().all(|line| kept.contains(line)) && !kept.contains("north"),
        "{kept}"
    );
}

#[test]
fn an_issue_2_keyboard_is_offered_only_where_there_was_one_and_comes_back_with_the_48k() {
    let mut user = with_files(&[]);
    user.choose(&["Machine", "Issue 2", "Model"]);
    user.choose(&["Model", "Model", "Reset", "Machine", "Issue 2"]);
    assert_eq!(user.line().1, "Not on this model");
    user.point_at("Model");
    user.tap(Left);
    user.choose(&["Reset"]);
    assert!(user.machine().hardware().issue_2);
}

#[test]
fn a_config_needs_no_key_and_keeps_what_was_changed_behind_the_menus_back() {
    let mut user = with_files(&[("config.toml", b"")]);
    assert!(!user.notice().contains("config"), "{}", user.notice());
    fs::write(
        user.home.path().join("config.toml"),
        "\u{FEFF}volume = 30\r\n",
    )
    .unwrap();
    user.key(PcKey::Function(11));
    let settings = user.reopen(None).app.settings.value;
    assert_eq!((settings.volume, settings.fullscreen), (30, true));
}

#[test]
fn a_cheat_beside_the_game_is_turned_on_and_off() {
    let address = demo_symbol("player_x");
    let pok = format!("NFar right\nZ 8 {address} 200 0\nY\n");
    let mut user = with_files(&[("game.pok", pok.as_bytes())]);
    user.wait(50);
    user.choose(&["Cheats", "Far right"]);
    assert_eq!((user.saucer_x(), user.line().1), (200, "On"));
    user.tap(South);
    assert_eq!((user.saucer_x(), user.line().1), (116, "Off"));
}

#[test]
fn each_screenshot_has_a_file_of_its_own() {
    let mut user = with_files(&[]);
    for name in ["zedex-demo-001.png", "zedex-demo-002.png"] {
        user.key(PcKey::Function(12));
        let file = fs::read(user.home.path().join("screenshots").join(name)).unwrap();
        assert!(file.starts_with(b"\x89PNG") && user.notice().ends_with(name));
    }
}

#[test]
fn the_menu_changes_only_its_own_line_of_a_config() {
    let config = "# Mine\nvolume = 30 # for the night\n\nborder = 'FULL'\n";
    let mut user = with_files(&[("config.toml", config.as_bytes())]);
    user.choose(&["Picture", "Volume"]);
    assert_eq!(user.read("config.toml"), config.replace("30", "40"));
    assert_eq!(user.app.view().area.width, 352);
}

#[test]
fn the_menu_edits_a_profile_however_it_is_written() {
    for text in [
        "# Mine\n[player1.buttons]\nNORTH = 7\nL1 = 'q'\n",
        "# Mine\nplayer1 = { buttons = { North = 7, l1 = 'q' } }\n",
        "# Mine\nplayer1.buttons.l1 = 'q'\n[player2]\n",
    ] {
        let home = TempDir::new().unwrap();
        fs::create_dir(home.path().join("profiles")).unwrap();
        fs::write(home.path().join("profiles/demo.toml"), text).unwrap();
        let mut user = User::in_home(home, Some("builtin:demo"));
        user.choose(&[
            "Controls",
            "Top button",
            "Point at",
            "SYM",
            "Scheme",
            "Player 2",
            "Scheme",
        ]);
        let mappings = user.app.console.session().mappings();
        let mut user = user.reopen(Some("builtin:demo"));
        assert_eq!(
            user.app.console.session().mappings(),
            mappings,
            "{}",
            user.read("profiles/demo.toml")
        );
        user.tick(&[], Buttons::from(North) | L1);
        assert_eq!(Ok(user.machine().keys()), "SYM+Q".parse());
        assert!(user.read("profiles/demo.toml").contains("# Mine"));
    }
}

#[test]
fn a_cheat_on_the_command_line_is_not_made_in_the_next_game() {
    let user = with_files(&[
        ("a.pok", b"NMark\nZ 8 16384 1 0\nY\n"),
        ("a.scr", &[0; 6912]),
        ("b.scr", &[2; 6912]),
    ]);
    let mut start = super::Start {
        file: Some(user.home.path().join("a.scr")),
        ..Default::default()
    };
    start.setup.pok = Some(user.home.path().join("a.pok"));
    start.setup.cheats = vec!["Mark".into()];
    let mut user = User::starting(user.home, start);
    assert_eq!(user.machine().peek(16384), 1);
    user.choose(&["Open", "Browse", "b.scr"]);
    assert_eq!(user.machine().peek(16384), 2);
}

#[test]
fn a_game_that_cannot_be_saved_is_left_only_at_the_second_asking() {
    let mut user = with_files(&[]);
    fs::write(user.home.path().join("states"), "in the way").unwrap();
    user.choose(&["Quit"]);
    assert!(!user.app.has_quit() && user.notice().contains("without saving"));
    user.tap(South);
    assert!(user.app.has_quit() && user.app.finish().is_err());
}

#[test]
fn a_recording_is_written_as_play_goes_on_and_is_not_recorded_over_as_it_plays() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("play.rzx");
    let recording = |file: &Path| super::Start {
        file: Some(file.into()),
        record: Some(path.clone()),
        ..Default::default()
    };
    let mut user = User::starting(home, recording("builtin:demo".as_ref()));
    user.hold(Right, 20);
    user.wait(50);
    let refusal = App::new(recording(&path), Folders::all_in(user.home.path())).err();
    assert!(refusal.unwrap().to_string().contains("another name"));

    let mut replay = User::new(path.to_str());
    replay.wait(60);
    assert!(replay.notice().contains("replay has ended"));
    assert!(replay.saucer_x() > 150 && replay.saucer_x() >= user.saucer_x());
}
