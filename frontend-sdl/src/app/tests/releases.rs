//! Settings, profiles and saves that earlier releases stored.

use std::{fs, path::Path, process::Command};

use tempfile::TempDir;
use zedex_core::{
    Key, Loading, Model, Stereo,
    controls::{Action, Button, Scheme},
};
use zedex_tools::cli::Border;

use super::User;
use crate::storage::{Named, Scaling, Settings};

fn home_of(release: &str) -> TempDir {
    let stored =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../tests/compat/{release}/home/."));
    let home = TempDir::new().unwrap();
    let copied = Command::new("cp")
        .arg("-R")
        .args([&stored, home.path()])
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
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/compat/0.1");
    fs::copy(
        stored.join("console-16k.state"),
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
    let resume = fs::read(stored.join("home/states/demo/resume.state")).unwrap();
    assert!(fs::read(states.join("earlier-1.state")).unwrap() == resume);
}
