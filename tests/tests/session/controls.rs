//! A pad that is put on whatever the game answers.

use crate::session::{capture, open};
use serde_json::{Value, json};
use zedex_core::{
    Console, Key, Keys,
    controls::{Button, Buttons, Situation},
    picture::Area,
    session::{Notice, Profile},
    state::State,
};
use zedex_tests::{
    Desk,
    small_games::{COLUMN, PLAYING, QAOP, SHOTS, Screen, SmallGame, keyboard_game},
};

struct Player(Console);

impl Player {
    /// At the menu of a game that takes only the keyboard.
    fn new(profile: &str) -> Self {
        Self::with(&keyboard_game(), profile)
    }

    fn with(tape: &[u8], profile: &str) -> Self {
        let profile = Profile::parse(profile).unwrap().0;
        let mut player = Self(Console::of(open("a.tap", tape, &profile)));
        player.0.session_mut().set_has_pad(true);
        player.hold(Buttons::NONE, 200);
        player
    }

    fn hold(&mut self, buttons: impl Into<Buttons> + Copy, frames: u32) -> &mut Self {
        (0..frames).for_each(|_| _ = self.0.play_frame([buttons.into(), Buttons::NONE]));
        self
    }

    fn tap(&mut self, button: Button) -> &mut Self {
        self.hold(button, 3).hold(Buttons::NONE, 3)
    }

    fn wait_for_play(&mut self) -> &mut Self {
        let is_in_play = |player: &mut Self| player.0.session().situation() == Situation::Play;
        assert!((0..3000).any(|_| is_in_play(self.hold(Buttons::NONE, 1))));
        self
    }

    fn peek(&self, address: u16) -> u8 {
        self.0.machine().peek(address)
    }

    fn moves_right(&mut self) -> bool {
        let before = self.peek(COLUMN);
        self.hold(Button::Right, 10)
            .hold(Buttons::NONE, 3)
            .peek(COLUMN)
            > before
    }

    fn state(&self) -> Vec<u8> {
        let mut state = Vec::new();
        (self.0).save_state(&mut |bytes| state.extend_from_slice(bytes));
        state
    }

    fn picture(&self) -> Vec<[u8; 3]> {
        let mut pixels = vec![[0; 3]; 320 * 240];
        self.0.draw(Area::NORMAL, &mut pixels, |rgb| rgb);
        pixels
    }
}

#[test]
fn the_strip_presses_a_menus_key_and_then_the_pad_steers_and_fires() {
    let mut player = Player::new("");
    assert!(player.0.session().shows_controls());
    // The keys are I and S, after the item that starts the game.
    player.tap(Button::Left).tap(Button::South).wait_for_play();
    assert!(!player.0.session().shows_controls() && player.moves_right());
    assert_ne!(player.tap(Button::South).peek(SHOTS), 0);
    let said = Notice::Hint("Controls: O P Q A, fire M".into());
    assert_eq!(player.0.session_mut().take_notices(), [said]);
}

#[test]
fn the_strips_first_item_starts_the_game_unless_it_is_cancelled() {
    let mut player = Player::new("");
    player.hold(Button::South, 1);
    assert!(player.0.session().is_starting_game());
    player.tap(Button::East).hold(Buttons::NONE, 300);
    assert_eq!(player.peek(PLAYING), 0);
    assert!(player.tap(Button::South).wait_for_play().moves_right());
}

#[test]
fn where_any_key_will_do_any_button_does() {
    let tape = SmallGame::new(&[Screen::AnyKey], QAOP).tape();
    let waiting = Player::with(&tape, "").0;
    for button in [Button::South, Button::North, Button::R3] {
        assert_eq!(
            Player(waiting.clone())
                .tap(button)
                .hold(Buttons::NONE, 20)
                .peek(PLAYING),
            1
        );
    }
}

#[test]
fn what_was_found_steers_at_once_next_time() {
    let (mut player, mut profile) = (Player::new(""), Profile::default());
    let session = player.tap(Button::South).wait_for_play().0.session();
    assert!(session.update_profile(&mut profile));
    let mut console = Console::of(open("a.state", &session.state(), &profile));
    let intent = console.play_frame([Button::Right.into(), Buttons::NONE]);
    assert_eq!(intent.keys, Key::P.into());
}

#[test]
fn a_players_own_mapping_or_the_option_leaves_the_pad_alone() {
    for profile in ["[player1]\nscheme = 'kempston'", "find_controls = false"] {
        let mut player = Player::new(profile);
        assert!(!player.0.session().shows_controls());
        player.0.session_mut().skip_to_play().unwrap();
        assert!(!player.hold(Buttons::NONE, 100).moves_right(), "{profile}");
    }
}

#[test]
fn nothing_watches_a_game_until_a_pad_is_read() {
    let mut player = Player(Console::of(open(
        "a.tap",
        &keyboard_game(),
        &Profile::default(),
    )));
    let found = |player: &Player| {
        State::parse(&player.state())
            .unwrap()
            .chunk(*b"FIND")
            .unwrap()
            .to_vec()
    };
    let before = found(&player);
    (0..200).for_each(|_| _ = player.0.run_with(Keys::NONE));
    assert_eq!(found(&player), before);

    player.0.session_mut().set_has_pad(true);
    player.hold(Buttons::NONE, 200);
    assert!(player.tap(Button::South).wait_for_play().moves_right());
}

#[test]
fn trials_leave_the_machine_as_it_would_have_been() {
    let [with, without] = ["", "find_controls = false"].map(Player::new);
    assert!(with.0.session().state() == without.0.session().state());
}

#[test]
fn running_ahead_and_back_in_every_frame_changes_nothing_that_is_found() {
    let (mut plain, mut ahead) = (Player::new(""), Player::new(""));
    for frame in 0..400 {
        let held = match frame % 200 {
            0..3 => Button::South.into(),
            150.. => Button::Right.into(),
            _ => Buttons::NONE,
        };
        let state = ahead.state();
        ahead.hold(held, 2);
        ahead.0.load_state(&State::parse(&state).unwrap()).unwrap();
        ahead.0.refresh_picture();
        plain.0.refresh_picture();
        let states = [&mut plain, &mut ahead].map(|player| player.hold(held, 1).state());
        assert!(states[0] == states[1], "frame {frame}");
    }
    assert!(plain.peek(COLUMN) > 15 && plain.picture() == ahead.picture());
}

#[test]
fn controls_names_the_keys_and_a_key_script_that_leads_into_play() {
    let desk = Desk::of("zedex-headless");
    desk.write("a.tap", keyboard_game());
    let found: Value = serde_json::from_str(&desk.ok("controls a.tap --json")).unwrap();
    let keys = ["left", "right", "up", "down", "fire"].map(|name| &found[name]);
    assert_eq!(json!(keys), json!(["O", "P", "Q", "A", "M"]));
    desk.write("keys.txt", found["route"].as_str().unwrap());
    let frames = &found["frames"];
    desk.ok(&format!(
        "capture a.tap --keys keys.txt --frames {frames} -o a.state"
    ));
    assert_eq!(
        desk.ok("controls a.state")
            .lines()
            .take(2)
            .collect::<String>(),
        "left   Oright  P"
    );
    assert!(!desk.ok("controls a.state").contains("Play begins"));
}

#[test]
fn keys_that_wipe_away_the_same_hint_are_still_told_apart() {
    let desk = Desk::of("zedex-headless");
    desk.ask("zedex-tape convert builtin:valves a.tzx");
    for frames in [164, 202] {
        desk.ok(&format!(
            "capture a.tzx --no-kempston --frames {frames} -o a.state"
        ));
        let found: Value = serde_json::from_str(&desk.ok("controls a.state --json")).unwrap();
        let keys = ["left", "right", "up", "down", "fire"].map(|name| &found[name]);
        assert_eq!(json!(keys), json!(["O", "P", "Q", "A", "SPACE"]));
    }
}

#[test]
fn capture_and_the_lab_get_into_play_and_steer_with_a_pad() {
    let desk = capture();
    desk.write("a.tap", keyboard_game());
    desk.ok("a.tap --play --pad 0:Left:20 --frames 30 -o a.state");
    let played = open("a.state", &desk.read("a.state"), &Profile::default());
    assert!(played.machine().peek(COLUMN) < 15);

    let script = format!(
        "local m = zx.open('a.tap')
        print(m:controls().fire, m:peek({PLAYING}))
        m:play()
        m:pad('right', 20)
        print(m:peek({COLUMN}) > 15)"
    );
    desk.write("a.lua", script);
    assert_eq!(desk.ask("zedex-headless lab a.lua"), b"M\t0\ntrue\n");

    desk.write("a.scr", [0; 6912]);
    assert!(
        desk.fails("a.scr --play --frames 1")
            .contains("no way into play")
    );
}
