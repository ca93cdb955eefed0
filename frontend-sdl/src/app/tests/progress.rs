//! Nothing that a player made is lost.

use std::path::Path;

use zedex_core::{Key, controls::Button::*, screen_text::ScreenText};

use super::{typing::events_for, *};

const DEMO: Option<&str> = Some("builtin:demo");

impl Sofa {
    /// Loads the automatic save that has this many newer ones.
    pub(super) fn load_autosave(&mut self, newer: usize) {
        self.choose(&["Load state", "Automatic"]);
        (0..newer).for_each(|_| self.tap(Down));
        self.tap(South);
    }

    fn autosaves(&mut self) -> Vec<PathBuf> {
        self.app.wait_for_save();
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

fn after_moving_right() -> (Sofa, u8) {
    let mut sofa = Sofa::new(DEMO);
    sofa.hold(Right, 20);
    let reached = sofa.saucer_x();
    (sofa, reached)
}

#[test]
fn the_first_visits_save_outlives_three_later_visits_of_a_second() {
    let (mut sofa, reached) = after_moving_right();
    for _ in 0..3 {
        sofa = sofa.next_day(DEMO);
        sofa.hold(Left, 25);
    }
    let mut sofa = sofa.next_day(DEMO);
    sofa.load_autosave(3);
    assert_eq!(sofa.saucer_x(), reached);
}

#[test]
fn the_alt_of_alt_f4_is_not_play() {
    let (sofa, reached) = after_moving_right();
    let mut sofa = sofa.next_day(DEMO);
    sofa.tick(
        &[Event::KeyDown(Stroke::new(0xE2, PcKey::FIRE, None))],
        Buttons::NONE,
    );
    sofa.wait(10);
    sofa.key(PcKey::Other);
    let mut sofa = sofa.next_day(DEMO);
    sofa.choose(&["Continue from last time"]);
    assert_eq!(sofa.saucer_x(), reached);
}

#[test]
fn a_restart_and_a_reset_to_basic_each_keep_the_game_that_they_end() {
    for command in ["Restart", "Reset"] {
        let (mut sofa, reached) = after_moving_right();
        sofa.choose(&["Machine", command]);
        sofa.wait(100);
        sofa.hold(Left, 10);
        let mut sofa = sofa.next_day(DEMO);
        sofa.load_autosave(1);
        assert_eq!(sofa.saucer_x(), reached, "{command}");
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
    first.app.finish().unwrap();
    second.finish().unwrap();
    let mut sofa = Sofa::in_home(first.home, DEMO);
    sofa.load_autosave(1);
    assert_eq!(sofa.saucer_x(), reached);
}

#[test]
fn a_program_in_basic_outlives_later_visits_to_basic() {
    let mut sofa = Sofa::new(None);
    sofa.enter("1emine");
    for _ in 0..3 {
        sofa = sofa.next_day(None);
        sofa.choose(&["BASIC"]);
        sofa.wait(100);
        sofa.enter("p");
    }
    let mut sofa = sofa.next_day(None);
    sofa.choose(&["BASIC"]);
    sofa.load_autosave(3);
    assert!(sofa.screen_text().contains("REM mine"));
}

#[test]
fn a_game_that_is_killed_after_35_seconds_is_offered_as_it_was_at_30() {
    let (mut sofa, reached) = after_moving_right();
    sofa.wait(28 * 50);
    assert!(sofa.autosaves().is_empty());
    sofa.wait(6 * 50);
    assert_eq!(sofa.autosaves().len(), 1);
    let mut sofa = Sofa::in_home(sofa.home, None);
    sofa.choose(&["Continue"]);
    assert_eq!(sofa.saucer_x(), reached);
}

#[test]
fn last_time_stays_last_time_once_this_visit_has_been_saved() {
    let (sofa, reached) = after_moving_right();
    let mut sofa = sofa.next_day(DEMO);
    sofa.hold(Left, 31 * 50);
    assert_eq!(sofa.autosaves().len(), 2);
    sofa.choose(&["Continue from last time"]);
    assert_eq!(sofa.saucer_x(), reached);
}

#[test]
fn play_goes_on_while_a_save_waits_for_the_disk() {
    let (mut sofa, _) = after_moving_right();
    let folder = sofa.home.path().join("states/demo");
    fs::create_dir_all(&folder).unwrap();
    let mut lock = fd_lock::RwLock::new(fs::File::create(folder.join(".lock")).unwrap());
    let hold_up = lock.write().unwrap();
    sofa.wait(31 * 50);
    assert!(sofa.app.saving.is_some() && !folder.join("resume.state").exists());
    drop(hold_up);
    assert_eq!(sofa.autosaves().len(), 1);
}

#[test]
fn the_newest_of_what_was_saved_to_tape_is_loaded_from_the_tape_page() {
    let mut sofa = Sofa::new(None);
    for line in ["1eolder", "1enewer"] {
        sofa.enter(line);
        sofa.save_program();
    }
    sofa.choose(&["Machine", "Reset", "Tape", "SAVEd"]);
    sofa.wait(100);
    sofa.enter("j\"\"");
    sofa.enter("k");
    assert!(
        sofa.screen_text().contains("REM newer"),
        "{}",
        sofa.screen_text()
    );
}

#[test]
fn slots_and_the_profile_follow_a_game_that_saves_onto_its_own_tape() {
    let mut sofa = Sofa::new(None);
    sofa.enter("1emine");
    sofa.save_program();
    let tape = sofa.home.path().join("tapes/basic.tap");
    let length = |path: &Path| path.metadata().unwrap().len();
    let first_length = length(&tape);
    let mut sofa = sofa.next_day(tape.to_str());
    sofa.wait(100);
    sofa.choose(&["Save state", "Slot 5", "Controls", "Top button", "SYM"]);
    sofa.tap(Start);
    for saves in 2..=3 {
        sofa.save_program();
        assert_eq!(length(&tape), saves * first_length);
        sofa = sofa.next_day(tape.to_str());
        sofa.choose(&["Load state", "Slot 5"]);
        assert_eq!(sofa.notice(), "Loaded slot 5");
        sofa.tick(&[], North);
        assert_eq!(sofa.machine().keys(), Key::Sym.into());
        sofa.wait(5);
    }
}

#[test]
fn a_damaged_list_of_recent_games_is_set_aside_and_a_new_one_begun() {
    let mut home = TempDir::new().unwrap();
    let damages: [&[u8]; 3] = [b"[[game]]\nid = \"dem", b"game = 7", b"\0\0\xFF"];
    for (number, damage) in (1..).zip(damages) {
        fs::write(home.path().join("recent.toml"), damage).unwrap();
        let sofa = Sofa::in_home(home, DEMO);
        assert!(sofa.notice().contains("set aside"), "{}", sofa.notice());
        let sofa = sofa.next_day(None);
        assert_eq!(sofa.line().0, "Continue");
        home = sofa.home;
        let aside = home.path().join(format!("recent.damaged-{number}.toml"));
        assert_eq!(fs::read(aside).unwrap(), damage);
    }
}
