//! Run-ahead, autofire, the PC's stick, POKEs, songs, help and the mouse.

use zedex_core::{Key, controls::Button::*, picture::WIDTH};

use super::{files::with_files, *};
use crate::event::MouseEvent;

/// A snapshot that passes the stick through two frames' delay, to the border and the beeper.
fn lagging_program() -> Vec<u8> {
    // EI; HALT; LD A,D; OUT (254),A; LD D,E; IN A,(31); LD E,A; JR to the start.
    let code = [
        0xFB, 0x76, 0x7A, 0xD3, 0xFE, 0x53, 0xDB, 0x1F, 0x5F, 0x18, 0xF5,
    ];
    let mut sna = vec![0; 27 + 0xC000];
    sna[15..17].copy_from_slice(&[0x3A, 0x5C]);
    sna[23..27].copy_from_slice(&[0xFE, 0x7F, 1, 0]);
    sna[27 + 0x3FFF] = 0x80;
    sna[27 + 0x4000..][..code.len()].copy_from_slice(&code);
    sna
}

#[test]
fn run_ahead_takes_out_a_games_lag_and_leaves_its_sound_and_recording() {
    let play = |run_ahead: u8| {
        let home = TempDir::new().unwrap();
        let config = format!("run_ahead = {run_ahead}\nfind_controls = false");
        fs::write(home.path().join("config.toml"), config).unwrap();
        fs::write(home.path().join("lag.sna"), lagging_program()).unwrap();
        let start = super::Start {
            file: Some(home.path().join("lag.sna")),
            record: Some(home.path().join("play.rzx")),
            ..Default::default()
        };
        let mut user = User::starting(home, start);
        let frames_late = (0..9).position(|_| {
            user.tick(&[], Right);
            user.app.view().pixels[100 * WIDTH] == 1
        });
        (frames_late.unwrap()..9).for_each(|_| user.tick(&[], Right));
        (0..5).for_each(|_| user.hold(South, 2));
        user.app.finish().unwrap();
        let recording = fs::read(user.home.path().join("play.rzx")).unwrap();
        (frames_late, user.heard, recording)
    };
    let (plain, ahead) = (play(0), play(2));
    assert_eq!((plain.0, ahead.0), (Some(2), Some(0)));
    assert!(plain.1.iter().any(|level| level.abs() > 1000));
    assert!(plain.1 == ahead.1 && plain.2 == ahead.2);
}

#[test]
fn run_ahead_does_not_double_a_save() {
    let saved = |run_ahead| {
        let program = zedex_tests::tapes::basic_file("10 SAVE \"a\"CODE 0,9");
        let user = with_files(&[("saver.tap", &program)]);
        let path = user.home.path().join("saver.tap");
        let mut user = user.reopen(path.to_str());
        user.app.settings.value.run_ahead = run_ahead;
        user.key(PcKey::Spectrum(Key::A));
        user.wait(150);
        user.app.wait_for_files();
        fs::read(user.app.context().saved_tape()).unwrap()
    };
    assert_eq!(saved(3), saved(0));
}

#[test]
fn autofire_taps_a_held_button_and_is_remembered() {
    let mut user = User::new(Some("builtin:demo"));
    user.choose(&["Controls", "Bottom button", "Autofire"]);
    let mut user = user.reopen(Some("builtin:demo"));
    let held = Vec::from_iter((0..26).map(|_| {
        user.tick(&[], South);
        user.machine().keys().contains(Key::Fire)
    }));
    assert!(held[0]);
    assert_eq!(held[2..].iter().filter(|&&is_held| is_held).count(), 12);
}

#[test]
fn the_pcs_stick_is_put_on_other_keys() {
    let mut user = User::new(Some("builtin:demo"));
    user.choose(&["Controls", "stick keys", "Right"]);
    user.key(PcKey::Spectrum(Key::D));
    let mut user = user.reopen(Some("builtin:demo"));
    user.wait(60);
    user.key(PcKey::Spectrum(Key::D));
    assert_eq!(user.machine().keys(), Key::Right.into());
}

#[test]
fn a_poke_is_typed_checked_and_kept() {
    let mut user = User::new(Some("builtin:demo"));
    user.wait(100);
    user.choose(&["Cheats", "Type a POKE"]);
    user.write("23536,777");
    user.key(PcKey::Spectrum(Key::Enter));
    assert!(user.notice().contains("up to 255"));
    user.key(PcKey::BACKSPACE);
    user.choose(&["ENTER"]);
    assert_eq!(
        (user.machine().peek(23536), user.line()),
        (77, ("POKE 23536,77", "On"))
    );
    let mut user = user.reopen(Some("builtin:demo"));
    user.wait(100);
    assert_eq!(user.machine().peek(23536), 77);
}

#[test]
fn help_names_the_buttons_of_the_pad_in_hand() {
    let mut user = User::new(Some("builtin:demo"));
    user.choose(&["Help"]);
    user.tap(Down);
    assert_eq!(user.line().1, "Start    Esc");
    let pad = Device {
        guid: "030000004c050000ffff000000000000".into(),
        name: String::new(),
        buttons: 1,
        named: vec![(Switch::Button(0), East)],
        right_stick: [None; 2],
    };
    let events = [
        PadEvent::Plugged(pad),
        PadEvent::Button(0, true),
        PadEvent::Button(0, false),
    ];
    user.tick(&events.map(|it| Event::Pad(1, it)), Buttons::NONE);
    user.key(PcKey::Spectrum(Key::Enter));
    user.key(PcKey::Arrow(Down));
    assert_eq!(user.line().1, "Options    Esc");
}

#[test]
fn the_mouse_presses_a_key_of_a_keyboard_that_hides_little() {
    let mut user = User::new(Some("builtin:demo"));
    user.tap(Select);
    let mut covered = std::collections::HashSet::new();
    (user.app.console.session()).draw_controls(&mut |x, y, _| _ = covered.insert((x, y)));
    assert!((1..320 * 240 / 8).contains(&covered.len()));
    let click = [MouseEvent::Pressed((90, 220)), MouseEvent::Released];
    user.tick(&click.map(Event::Mouse), Buttons::NONE);
    assert_eq!(user.machine().keys(), Key::W.into());
}

#[test]
fn a_notice_keeps_clear_of_the_keyboard_at_either_end_of_the_screen() {
    let mut user = User::new(Some("builtin:demo"));
    for button in [Select, North] {
        user.tap(button);
        user.app.notice.tell("Saved");
        user.wait(1);
        let shown = user.app.view().pixels;
        let mut keyboard = shown.clone();
        (user.app.console.session()).draw_controls(&mut |x, y, it| keyboard[y * WIDTH + x] = it);
        assert!(keyboard == shown, "{button}");
    }
}

#[test]
fn a_tunes_song_is_chosen_in_the_menu() {
    // Two songs with one title and one set of data, in which each pointer counts from its own place.
    let mut tune = b"ZXAYEMUL\0\0\0\0\0\x2C\0\x2A\x01\0\0\x02\0\x24\0\x06\0\x20\0\x02".to_vec();
    tune.extend(
        b"\0\x01\x02\x03\0\0\0\0\0\0\0\x04\0\x08\0\0\x80\0\0\0\x80\0\0\x01\0\x06\0\0a\0\xC9",
    );
    let user = with_files(&[("tune.ay", &tune)]);
    let path = user.home.path().join("tune.ay");
    let mut user = user.reopen(path.to_str());
    user.choose(&["Songs", " 2 a"]);
    assert_eq!(user.app.console.session().song(), 1);
}
