//! Settings, profiles and saves that earlier releases stored.

use std::{fs, path::PathBuf, process::Command};

use tempfile::TempDir;
use zedex_core::{
    AddOn, Key, Loading, Model, Stereo,
    controls::{Action, Button, Buttons, Scheme},
};
use zedex_tests::{
    Running, entries,
    small_games::{COLUMN, PLAYING},
    stored,
};
use zedex_tools::{Setup, cli::Border};

use super::User;
use crate::{
    event::Event,
    pads::{Device, PadEvent},
    storage::{Named, Recent, Scaling, Settings, Visit},
};

fn home_of(release: &str) -> TempDir {
    let home = TempDir::new().unwrap();
    let copied = Command::new("cp")
        .arg("-R")
        .args([&stored(release).join("home/."), home.path()])
        .status();
    assert!(copied.unwrap().success());
    home
}

#[test]
fn a_home_from_0_1_opens_whole() {
    const BEAMS: u16 = 0x8EC9;
    let mut user = User::in_home(home_of("0.1"), None);
    assert_eq!(user.notice(), "");
    let expected = Settings {
        volume: 35,
        stereo: Some(Named(Stereo::Acb)),
        border: Border::Full,
        scaling: Scaling::Fit,
        fullscreen: true,
        load: Named(Loading::Real),
        ..Settings::default()
    };
    assert_eq!(user.app.settings.value, expected);

    user.choose(&["Continue"]);
    user.wait(10);
    assert_eq!(user.machine().peek(BEAMS), 3);
    let profile = &user.app.game.stored.value;
    assert_eq!(
        (profile.options.model, profile.options.issue_2),
        (Some(Model::Spectrum128), true)
    );
    let [first, second] = user.app.console.session().mappings();
    assert_eq!(
        [first.scheme(), second.scheme()],
        [Scheme::Qaop, Scheme::Cursor]
    );
    for (button, action) in [
        (Button::East, Action::Press(Key::Fire.into())),
        (Button::North, Action::Press(Key::Caps | Key::Space)),
        (Button::West, Action::NONE),
        (Button::L3, Action::Rewind),
        (Button::R3, Action::FastForward),
    ] {
        assert_eq!(first.action(button), action);
    }
}

#[test]
fn both_automatic_saves_of_0_1_join_the_history_and_outlive_short_visits() {
    let home = home_of("0.1");
    let states = home.path().join("states/demo");
    fs::copy(
        stored("0.1/console-16k.state"),
        states.join("earlier.state"),
    )
    .unwrap();
    let mut user = User::in_home(home, None);
    for _ in 0..12 {
        user = user.reopen(None);
        user.choose(&["Continue"]);
        user.tap(Button::Left);
    }
    let mut user = user.reopen(None);
    user.choose(&["Continue"]);
    user.load_autosave(9);
    assert_eq!(user.machine().model(), Model::Spectrum16);
    let resume = fs::read(stored("0.1/home/states/demo/resume.state")).unwrap();
    assert!(fs::read(states.join("earlier-1.state")).unwrap() == resume);
}

fn games_of_0_2() -> PathBuf {
    stored("0.2/games").canonicalize().unwrap()
}

/// Its lists name the games where they were then.
fn user_of_0_2(game: Option<&str>) -> User {
    let (home, games) = (home_of("0.2"), games_of_0_2());
    for list in ["library.toml", "recent.toml"].map(|name| home.path().join(name)) {
        let text = fs::read_to_string(&list).unwrap();
        fs::write(list, text.replace("/tmp/games", games.to_str().unwrap())).unwrap();
    }
    User::in_home(
        home,
        game.map(|it| games.join(it))
            .as_ref()
            .and_then(|it| it.to_str()),
    )
}

#[test]
fn the_settings_and_the_library_of_0_2_open_whole() {
    let mut user = user_of_0_2(None);
    assert_eq!(user.notice(), "");
    let mut expected = Settings {
        television: true,
        blend: true,
        run_ahead: 1,
        ..Settings::default()
    };
    expected.stick_keys[3] = Named(Key::D);
    assert_eq!(user.app.settings.value, expected);

    let recent = Recent::read(&user.app.folders).games;
    let titles = Vec::from_iter(recent.iter().map(|it| &*it.title));
    assert_eq!(
        titles,
        ["keys", "trips.dsk", "visits", "BASIC", "Zedex demo"]
    );
    let listed = &user.app.library.entries()[zedex_games::ALL.len()..];
    let listed = Vec::from_iter(listed.iter().map(|it| &*it.title.name));
    assert_eq!(listed, ["Keys", "Trips", "Tunes", "Visits"]);
    user.choose(&["Favourites"]);
    assert_eq!(user.line(), ("Keys", "★"));

    let text_of = |cover| Running::new(cover, &Setup::default()).text();
    let mut covers = entries(&stored("0.2/home/covers")).into_iter();
    assert!(covers.any(|cover| text_of(cover).contains("VISIT 1")));
}

#[test]
fn a_game_of_0_2_has_its_found_controls_its_slot_and_its_history() {
    let user = user_of_0_2(Some("keys.tap"));
    let (profile, session) = (&user.app.game.stored.value, user.app.console.session());
    assert_eq!(profile.choice.unwrap().model, Model::Spectrum48);
    assert_eq!(user.machine().peek(PLAYING), 0);
    assert_eq!(session.layout().unwrap().to_string(), "O P Q A M");

    let mut user = user_of_0_2(None);
    user.choose(&["Continue"]);
    let saves = user.app.folders.autosaves(&user.app.game.identity).list();
    let seconds = saves.iter().map(|save| Visit::of(save).unwrap().seconds);
    assert_eq!(Vec::from_iter(seconds), [4, 2, 3]);
    assert_eq!(user.machine().peek(COLUMN), 22);
    for (newer, column) in [(1, 15), (2, 9)] {
        user.load_autosave(newer);
        assert_eq!(user.machine().peek(COLUMN), column);
    }
    user.choose(&["Load state", "Slot 2"]);
    assert_eq!(user.machine().peek(COLUMN), 12);
    user.tick(&[], Button::Left);
    assert_eq!(user.machine().keys(), Key::O.into());
}

#[test]
fn a_profile_of_0_2_keeps_its_machine_its_autofire_and_its_cheat() {
    let mut user = User::in_home(home_of("0.2"), Some("builtin:demo"));
    user.wait(100);
    let machine = user.machine();
    assert_eq!(machine.model(), Model::Pentagon);
    assert!(machine.add_ons().contains(AddOn::Covox));
    assert_eq!(machine.peek(23536), 77);
    let [first, _] = user.app.console.session().mappings();
    assert_eq!(first.action(Button::South).to_string(), "autofire FIRE");
}

#[test]
fn what_games_wrote_with_0_2_is_on_their_disks_and_tapes() {
    for game in ["visits.scl", "trips.dsk.gz"] {
        user_of_0_2(Some(game)).sees("VISIT 3");
    }
    let mut user = user_of_0_2(None);
    user.choose(&["BASIC"]);
    user.choose(&["Tape", "SAVEd"]);
    let tape = fs::read(stored("0.2/home/tapes/basic.tap")).unwrap();
    assert_eq!(user.app.console.session().tape(), tape);
}

#[test]
fn a_pad_that_was_set_up_with_0_2_is_known() {
    let mut user = User::in_home(home_of("0.2"), Some("builtin:demo"));
    let pad = Device {
        guid: "03000000341200007856000010010000".into(),
        buttons: 16,
        ..Device::default()
    };
    let events = [PadEvent::Plugged(pad), PadEvent::Button(13, true)];
    user.tick(&events.map(|it| Event::Pad(1, it)), Buttons::NONE);
    assert_eq!(user.machine().keys(), Key::Left.into());
}

#[test]
fn a_later_releases_disk_changes_and_save_are_reported_and_not_overwritten() {
    let user = user_of_0_2(Some("visits.scl"));
    let changes = user.app.game.disk_changes.clone();
    let mut user = user.reopen(None);
    let later = [&b"ZEDEXDC\x1b"[..], b"ZEDEXST\x1a\xff\0\0\0"];
    fs::write(&changes, later[0]).unwrap();
    fs::write(changes.with_file_name("resume.state"), later[1]).unwrap();
    user.choose(&["Continue"]);
    assert!(user.notice().contains("version 255"), "{}", user.notice());

    let mut user = user.reopen(games_of_0_2().join("visits.scl").to_str());
    assert!(user.notice().contains("later Zedex"), "{}", user.notice());
    user.tap(Button::East);
    user.sees("VISIT 1");
    user.tap(Button::South);
    user.app.finish().unwrap();
    assert_eq!(fs::read(&changes).unwrap(), later[0]);
    let saves = user.app.folders.autosaves(&user.app.game.identity).list();
    assert_eq!(fs::read(&saves[1]).unwrap(), later[1]);
}
