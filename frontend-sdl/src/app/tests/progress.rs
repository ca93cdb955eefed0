//! Nothing that a player made is lost.

use std::path::Path;

use zedex_core::{Key, controls::Button::*, screen_text::ScreenText};

use super::{typing::events_for, *};

const DEMO: Option<&str> = Some("builtin:demo");

impl User {
    /// Loads the automatic save that has this many newer ones.
    pub(super) fn load_autosave(&mut self, newer: usize) {
        self.choose(&["Load state", "Automatic"]);
        (0..newer).for_each(|_| self.tap(Down));
        self.tap(South);
    }

    fn autosaves(&mut self) -> Vec<PathBuf> {
        self.app.wait_for_files();
        self.app.folders.autosaves(&self.app.game.identity).list()
    }

    fn enter(&mut self, line: &str) {
        self.tick(&events_for(&format!("{line}\n")), Buttons::NONE);
        self.wait(50 + 10 * line.len());
    }

    /// Answers the ROM's "press any key".
    fn save_program(&mut self) {
        self.enter("s\"mine\"");
        self.key(PcKey::Spectrum(Key::Enter));
        self.wait(100);
    }

    pub(super) fn screen_text(&self) -> String {
        ScreenText::read(self.machine(), None).to_string()
    }
}

fn after_moving_right() -> (User, u8) {
    let mut user = User::new(DEMO);
    user.hold(Right, 20);
    let reached = user.saucer_x();
    (user, reached)
}

#[test]
fn the_first_visits_save_outlives_three_later_visits_of_a_second() {
    let (mut user, reached) = after_moving_right();
    for _ in 0..3 {
        user = user.reopen(DEMO);
        user.hold(Left, 25);
    }
    let mut user = user.reopen(DEMO);
    user.load_autosave(3);
    assert_eq!(user.saucer_x(), reached);
}

#[test]
fn the_alt_of_alt_f4_is_not_play() {
    let (user, reached) = after_moving_right();
    let mut user = user.reopen(DEMO);
    user.tick(
        &[Event::KeyDown(Stroke::new(0xE2, PcKey::FIRE, None))],
        Buttons::NONE,
    );
    user.wait(10);
    user.key(PcKey::Other);
    let mut user = user.reopen(DEMO);
    user.choose(&["Continue from last time"]);
    assert_eq!(user.saucer_x(), reached);
}

#[test]
fn a_restart_and_a_reset_to_basic_each_keep_the_game_that_they_end() {
    for command in ["Restart", "Reset"] {
        let (mut user, reached) = after_moving_right();
        user.choose(&["Machine", command]);
        user.wait(100);
        user.hold(Left, 10);
        let mut user = user.reopen(DEMO);
        user.load_autosave(1);
        assert_eq!(user.saucer_x(), reached, "{command}");
    }
}

#[test]
fn a_second_window_on_the_same_game_keeps_the_first_ones_save() {
    let (mut first, reached) = after_moving_right();
    let start = super::Start {
        file: DEMO.map(PathBuf::from),
        ..Default::default()
    };
    let mut second = App::new(start, first.app.folders.clone()).unwrap();
    (0..100).for_each(|_| _ = second.tick(&[], 48_000));
    first.app.finish().unwrap();
    second.finish().unwrap();
    let mut user = User::in_home(first.home, DEMO);
    user.load_autosave(1);
    assert_eq!(user.saucer_x(), reached);
}

#[test]
fn a_program_in_basic_outlives_later_visits_to_basic() {
    let mut user = User::new(None);
    user.enter("1emine");
    for _ in 0..3 {
        user = user.reopen(None);
        user.choose(&["BASIC"]);
        user.wait(100);
        user.enter("p");
    }
    let mut user = user.reopen(None);
    user.choose(&["BASIC"]);
    user.load_autosave(3);
    assert!(user.screen_text().contains("REM mine"));
}

#[test]
fn a_game_that_is_killed_after_35_seconds_is_offered_as_it_was_at_30() {
    let (mut user, reached) = after_moving_right();
    user.wait(28 * 50);
    assert!(user.autosaves().is_empty());
    user.wait(6 * 50);
    assert_eq!(user.autosaves().len(), 1);
    let mut user = User::in_home(user.home, None);
    user.choose(&["Continue"]);
    assert_eq!(user.saucer_x(), reached);
}

#[test]
fn last_time_stays_last_time_once_this_visit_has_been_saved() {
    let (user, reached) = after_moving_right();
    let mut user = user.reopen(DEMO);
    user.hold(Left, 31 * 50);
    assert_eq!(user.autosaves().len(), 2);
    user.choose(&["Continue from last time"]);
    assert_eq!(user.saucer_x(), reached);
}

#[test]
fn play_goes_on_while_a_save_waits_for_the_disk() {
    let (mut user, _) = after_moving_right();
    let folder = user.home.path().join("states/demo");
    fs::create_dir_all(&folder).unwrap();
    let mut lock = fd_lock::RwLock::new(fs::File::create(folder.join(".lock")).unwrap());
    let hold_up = lock.write().unwrap();
    (0..31 * 50).for_each(|_| _ = user.app.tick(&[], 48_000));
    assert!(!user.app.background.is_finished() && !folder.join("resume.state").exists());
    drop(hold_up);
    assert_eq!(user.autosaves().len(), 1);
}

#[test]
fn the_newest_of_what_was_saved_to_tape_is_loaded_from_the_tape_page() {
    let mut user = User::new(None);
    for line in ["1eolder", "1enewer"] {
        user.enter(line);
        user.save_program();
    }
    user.choose(&["Machine", "Reset", "Tape", "SAVEd"]);
    user.wait(100);
    user.enter("j\"\"");
    user.enter("k");
    assert!(
        user.screen_text().contains("REM newer"),
        "{}",
        user.screen_text()
    );
}

#[test]
fn games_of_one_name_have_their_own_tapes_and_that_of_0_1_is_still_offered() {
    let mut user = User::new(None);
    let home = user.home.path().to_owned();
    let older = zedex_tests::tapes::basic_file("10 REM older");
    fs::create_dir_all(home.join("tapes")).unwrap();
    fs::write(home.join("tapes/quest.tap"), &older).unwrap();
    for name in ["one", "two"] {
        let program = format!("10 SAVE \"{name}\"CODE 0,9");
        let path = home.join(name).join("quest.tap");
        fs::create_dir(home.join(name)).unwrap();
        fs::write(&path, zedex_tests::tapes::basic_file(&program)).unwrap();
        user = user.reopen(path.to_str());
        user.key(PcKey::Spectrum(Key::A));
        user.wait(150);
        user.app.wait_for_files();
        user.choose(&["Tape", "Insert what"]);
        let tape = user.app.console.session().tape();
        assert_eq!((&tape[4..7], tape.len()), (name.as_bytes(), 21 + 13));
        user.choose(&["Tape", "Older"]);
        assert_eq!(user.app.console.session().tape(), older);
    }
}

#[test]
fn slots_and_the_profile_follow_a_game_that_saves_onto_its_own_tape() {
    let mut user = User::new(None);
    user.enter("1emine");
    user.save_program();
    let tape = user.home.path().join("tapes/basic.tap");
    let length = |path: &Path| path.metadata().unwrap().len();
    let first_length = length(&tape);
    let mut user = user.reopen(tape.to_str());
    user.wait(100);
    user.choose(&[
        "Save state",
        "Slot 5",
        "Controls",
        "Top button",
        "Point at",
        "SYM",
    ]);
    user.tap(Start);
    for saves in 2..=3 {
        user.save_program();
        assert_eq!(length(&tape), saves * first_length);
        user = user.reopen(tape.to_str());
        user.choose(&["Load state", "Slot 5"]);
        assert_eq!(user.notice(), "Loaded slot 5");
        user.tick(&[], North);
        assert_eq!(user.machine().keys(), Key::Sym.into());
        user.wait(5);
    }
}

#[test]
fn a_damaged_list_of_recent_games_is_set_aside_and_a_new_one_begun() {
    let mut home = TempDir::new().unwrap();
    let damages: [&[u8]; 3] = [b"[[game]]\nid = \"dem", b"game = 7", b"\0\0\xFF"];
    for (number, damage) in (1..).zip(damages) {
        fs::write(home.path().join("recent.toml"), damage).unwrap();
        let user = User::in_home(home, DEMO);
        assert!(user.notice().contains("set aside"), "{}", user.notice());
        let user = user.reopen(None);
        assert_eq!(user.line().0, "Continue");
        home = user.home;
        let aside = home.path().join(format!("recent.damaged-{number}.toml"));
        assert_eq!(fs::read(aside).unwrap(), damage);
    }
}

#[test]
fn a_recording_keeps_old_files_and_goes_on_in_another_when_one_ends() {
    let mut home = TempDir::new().unwrap();
    fs::write(home.path().join("play.rzx"), "first").unwrap();
    for _ in 0..2 {
        let start = super::Start {
            file: DEMO.map(PathBuf::from),
            record: Some(home.path().join("play.rzx")),
            ..Default::default()
        };
        let mut user = User::starting(home, start);
        // As the console does by itself at the limit of the format.
        user.app.console.start_recording();
        user.hold(Right, 20);
        user.app.finish().unwrap();
        home = user.home;
    }
    assert_eq!(
        fs::read(home.path().join("play-old1.rzx")).unwrap(),
        b"first"
    );
    for (name, has_moved) in [
        ("", false),
        ("-old2", false),
        ("-part2", true),
        ("-part3", true),
    ] {
        let replay = User::new(home.path().join(format!("play{name}.rzx")).to_str());
        assert_eq!(replay.saucer_x() > 150, has_moved, "{name}");
    }
}
