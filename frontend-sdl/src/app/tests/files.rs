//! Good files and bad ones.

use std::path::Path;

use zedex_core::controls::Button::*;

use super::*;

/// The demo, from a file in a folder that has these others too.
fn with_files(files: &[(&str, &[u8])]) -> Sofa {
    let home = TempDir::new().unwrap();
    let demo = ("game.tap", zedex_games::DEMO.tape);
    for (name, bytes) in files.iter().chain([&demo]) {
        fs::write(home.path().join(name), bytes).unwrap();
    }
    let game = home.path().join("game.tap");
    Sofa::in_home(home, game.to_str())
}

#[test]
fn a_bad_file_from_the_menu_gives_a_message_and_the_game_goes_on() {
    let mut sofa = with_files(&[("broken.z80", b"not a snapshot")]);
    sofa.hold(Right, 10);
    let reached = sofa.saucer_x();
    sofa.choose(&["Open", "Browse", "broken.z80"]);
    assert!(sofa.notice().contains("broken.z80: "), "{}", sofa.notice());
    sofa.tap(Start);
    sofa.hold(Right, 10);
    assert!(sofa.saucer_x() > reached);
}

#[test]
fn a_dropped_file_is_opened() {
    let mut sofa = with_files(&[("picture.scr", &[0x55; 6912])]);
    sofa.tick(
        &[Event::Dropped(sofa.home.path().join("picture.scr"))],
        Buttons::NONE,
    );
    sofa.wait(5);
    assert_eq!(sofa.machine().screen(), &[0x55; 6912]);
    assert_eq!(sofa.app.view().title, "picture - Zedex");
}

#[test]
fn side_b_goes_in_and_the_game_runs_on() {
    let side_b = b"\x03\x00\xFF\x01\xFE";
    let mut sofa = with_files(&[("side b.tap", side_b)]);
    sofa.choose(&["Tape", "Change", "side b.tap"]);
    assert_eq!(sofa.app.game.player.tape(), side_b);
    assert_eq!(sofa.saucer_x(), 116);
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
        let mut sofa = with_files(&[("config.toml", config.as_bytes())]);
        assert!(
            sofa.notice().contains("config.toml: line 3: "),
            "{}",
            sofa.notice()
        );
        assert!(!sofa.app.view().is_full_screen);
        sofa.choose(&["Picture", "Volume"]);
        assert_eq!(sofa.app.settings.value.volume, 90);
        assert_eq!(sofa.next_day(None).read("config.toml"), config);
    }
}

#[test]
fn a_key_from_a_later_version_is_reported_and_kept_and_the_rest_is_used() {
    let config = "Volume = 30\nshader = 'crt'\n\n[network]\nport = 1\n";
    let mut sofa = with_files(&[("config.toml", config.as_bytes())]);
    let notice = sofa.notice();
    assert!(notice.contains("config.toml: line ") && notice.ends_with("it is ignored"));
    sofa.choose(&["Picture", "Volume"]);
    assert_eq!(sofa.read("config.toml"), config.replace("30", "40"));

    let profile = "lightgun = true\n[player2]\nturbo = 5\n[player2.buttons]\npaddle1 = 'A'\n";
    fs::create_dir(sofa.home.path().join("profiles")).unwrap();
    fs::write(sofa.home.path().join("profiles/demo.toml"), profile).unwrap();
    let mut sofa = sofa.next_day(Some("builtin:demo"));
    sofa.choose(&["Controls", "Player 2", "Top button", "SYM"]);
    assert!(
        sofa.read("profiles/demo.toml")
            .ends_with("paddle1 = 'A'\nnorth = \"SYM\"\n")
    );
    sofa.choose(&["Back to the defaults"]);
    let kept = sofa.read("profiles/demo.toml");
    assert!(
        profile.lines().all(|line| kept.contains(line)) && !kept.contains("north"),
        "{kept}"
    );
}

#[test]
fn an_issue_2_keyboard_is_offered_only_where_there_was_one_and_comes_back_with_the_48k() {
    let mut sofa = with_files(&[]);
    sofa.choose(&["Machine", "Issue 2", "Model"]);
    sofa.choose(&["Model", "Model", "Reset", "Machine", "Issue 2"]);
    assert_eq!(sofa.line().1, "Not on a 128K");
    sofa.point_at("Model");
    sofa.tap(Left);
    sofa.choose(&["Reset"]);
    assert!(sofa.machine().hardware().issue_2);
}

#[test]
fn a_config_needs_no_key_and_keeps_what_was_changed_behind_the_menus_back() {
    let mut sofa = with_files(&[("config.toml", b"")]);
    assert!(!sofa.notice().contains("config"), "{}", sofa.notice());
    fs::write(
        sofa.home.path().join("config.toml"),
        "\u{FEFF}volume = 30\r\n",
    )
    .unwrap();
    sofa.key(PcKey::Function(11));
    let settings = sofa.next_day(None).app.settings.value;
    assert_eq!((settings.volume, settings.fullscreen), (30, true));
}

#[test]
fn a_cheat_beside_the_game_is_turned_on_and_off() {
    let address = demo_symbol("player_x");
    let pok = format!("NFar right\nZ 8 {address} 200 0\nY\n");
    let mut sofa = with_files(&[("game.pok", pok.as_bytes())]);
    sofa.choose(&["Cheats", "Far right"]);
    assert_eq!((sofa.saucer_x(), sofa.line().1), (200, "On"));
    sofa.tap(South);
    assert_eq!((sofa.saucer_x(), sofa.line().1), (116, "Off"));
}

#[test]
fn each_screenshot_has_a_file_of_its_own() {
    let mut sofa = with_files(&[]);
    for name in ["zedex-demo-001.png", "zedex-demo-002.png"] {
        sofa.key(PcKey::Function(12));
        let file = fs::read(sofa.home.path().join("screenshots").join(name)).unwrap();
        assert!(file.starts_with(b"\x89PNG") && sofa.notice().ends_with(name));
    }
}

#[test]
fn the_menu_changes_only_its_own_line_of_a_config() {
    let config = "# Mine\nvolume = 30 # for the night\n\nborder = 'FULL'\n";
    let mut sofa = with_files(&[("config.toml", config.as_bytes())]);
    sofa.choose(&["Picture", "Volume"]);
    assert_eq!(sofa.read("config.toml"), config.replace("30", "40"));
    assert_eq!(sofa.app.view().area.width, 352);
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
        let mut sofa = Sofa::in_home(home, Some("builtin:demo"));
        sofa.choose(&[
            "Controls",
            "Top button",
            "SYM",
            "Scheme",
            "Player 2",
            "Scheme",
        ]);
        let mappings = sofa.app.controller.mappings;
        let mut sofa = sofa.next_day(Some("builtin:demo"));
        assert_eq!(
            sofa.app.controller.mappings,
            mappings,
            "{}",
            sofa.read("profiles/demo.toml")
        );
        sofa.tick(&[], Buttons::from(North) | L1);
        assert_eq!(Ok(sofa.machine().keys()), "SYM+Q".parse());
        assert!(sofa.read("profiles/demo.toml").contains("# Mine"));
    }
}

#[test]
fn a_cheat_on_the_command_line_is_not_made_in_the_next_game() {
    let sofa = with_files(&[
        ("a.pok", b"NMark\nZ 8 16384 1 0\nY\n"),
        ("a.scr", &[0; 6912]),
        ("b.scr", &[2; 6912]),
    ]);
    let mut start = super::Start {
        file: Some(sofa.home.path().join("a.scr")),
        ..Default::default()
    };
    start.setup.pok = Some(sofa.home.path().join("a.pok"));
    start.setup.cheats = vec!["Mark".into()];
    let mut sofa = Sofa::starting(sofa.home, start);
    assert_eq!(sofa.machine().peek(16384), 1);
    sofa.choose(&["Open", "Browse", "b.scr"]);
    assert_eq!(sofa.machine().peek(16384), 2);
}

#[test]
fn a_game_that_cannot_be_saved_is_left_only_at_the_second_asking() {
    let mut sofa = with_files(&[]);
    fs::write(sofa.home.path().join("states"), "in the way").unwrap();
    sofa.choose(&["Quit"]);
    assert!(!sofa.app.has_quit() && sofa.notice().contains("without saving"));
    sofa.tap(South);
    assert!(sofa.app.has_quit() && sofa.app.finish().is_err());
}

#[test]
fn a_recording_is_on_disk_once_the_menu_opens_and_is_not_recorded_over_as_it_plays() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("play.rzx");
    let recording = |file: &Path| super::Start {
        file: Some(file.into()),
        record: Some(path.clone()),
        ..Default::default()
    };
    let mut sofa = Sofa::starting(home, recording("builtin:demo".as_ref()));
    sofa.hold(Right, 20);
    sofa.tap(Start);
    let refusal = App::new(recording(&path), Folders::all_in(sofa.home.path())).err();
    assert!(refusal.unwrap().to_string().contains("another name"));

    let mut replay = Sofa::new(path.to_str());
    replay.wait(30);
    assert!(replay.notice().contains("replay has ended"));
    assert!(replay.saucer_x() > 150 && replay.saucer_x() >= sofa.saucer_x());
}
