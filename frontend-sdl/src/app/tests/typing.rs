//! BASIC, from a pad and from a PC's keyboard.

use zedex_core::{Key, Keys, Model, controls::Button::*};

use super::*;

const E_LINE: u16 = 0x5C59;
const SHIFT: Key = Key::Caps;
const CONTROL: Key = Key::Sym;

impl User {
    fn edit_line(&mut self) -> Vec<u8> {
        self.wait(300);
        let bytes = (self.machine().peek_word(E_LINE)..).map(|at| self.machine().peek(at));
        bytes.take_while(|&byte| byte != b'\r').collect()
    }

    fn press_on_screen(&mut self, key: Key) {
        for step in 1..=40 {
            if self
                .app
                .console
                .session()
                .controller()
                .keyboard()
                .unwrap()
                .key()
                == key
            {
                return self.tap(South);
            }
            self.tap(Right);
            if step % 10 == 0 {
                self.tap(Down);
            }
        }
    }
}

/// The events of a US keyboard. `^f` is Ctrl with F.
pub fn events_for(text: &str) -> Vec<Event> {
    let down = |key, text, place| Event::KeyDown(Stroke::new(place, key, text));
    let (mut events, mut characters) = (Vec::new(), text.chars());
    while let Some(typed) = characters.next() {
        let (modifier, label) = match typed {
            '^' => (Some(CONTROL), characters.next().unwrap()),
            '$' => (Some(SHIFT), '4'),
            '"' | ':' | 'A'..='Z' => (Some(SHIFT), typed),
            _ => (None, typed),
        };
        let key = match label {
            ' ' => PcKey::Spectrum(Key::Space),
            '\n' => PcKey::Spectrum(Key::Enter),
            '⌫' => PcKey::WithCaps(Key::Digit0),
            '←' => PcKey::Arrow(Left),
            _ => label
                .to_string()
                .parse()
                .map_or(PcKey::Other, PcKey::Spectrum),
        };
        let text = Some(typed).filter(|c| c.is_ascii_graphic() && *c != '^');
        events.extend(modifier.map(|key| down(PcKey::Spectrum(key), None, 0)));
        events.extend([down(key, text, label as i32), Event::KeyUp(label as i32)]);
        events.extend(modifier.map(|_| Event::KeyUp(0)));
    }
    events
}

#[test]
fn load_code_is_entered_with_the_pad_alone() {
    let mut user = User::new(None);
    user.tap(Select);
    user.press_on_screen(Key::J);
    for key in [Key::Sym, Key::P] {
        user.press_on_screen(key);
    }
    [R1, South, L1, R1]
        .into_iter()
        .for_each(|button| user.hold(button, 3));
    user.press_on_screen(Key::I);
    assert_eq!(user.edit_line(), b"\xEF\"\"\xAF");
    user.press_on_screen(Key::Enter);
    user.wait(100);
    assert!(
        (0x0556..0x0605).contains(&user.machine().registers().pc),
        "not loading"
    );
}

#[test]
fn a_line_of_basic_is_typed_on_a_pc_keyboard_at_any_speed() {
    let events = events_for("10fx=0^f24:p\"$\"");
    for (events_a_frame, frames_between) in [(events.len(), 0), (1, 0), (2, 1), (1, 6)] {
        let mut user = User::new(None);
        for some in events.chunks(events_a_frame) {
            user.tick(some, Buttons::NONE);
            user.wait(frames_between);
        }
        assert_eq!(user.edit_line(), b"10\xEBx=0\xCC24:\xF5\"$\"");
    }
}

#[test]
fn the_same_line_is_spelt_out_in_128_basic() {
    let mut start = super::Start::default();
    start.setup.model = Some(Model::Spectrum128);
    let mut user = User::starting(TempDir::new().unwrap(), start);
    user.choose(&["BASIC"]);
    user.wait(100);
    user.key(PcKey::Arrow(Down));
    user.key(PcKey::Spectrum(Key::Enter));
    user.wait(100);
    user.tick(
        &events_for("10 FOR x=0 TO 24: PRINT \"$\"\n"),
        Buttons::NONE,
    );
    user.wait(400);
    let program = user.machine().peek_word(0x5C53);
    let stored = Vec::from_iter((program..program + 29).map(|at| user.machine().peek(at)));
    assert_eq!(
        stored,
        b"\0\x0A\x19\0\xEBx=0\x0E\0\0\0\0\0\xCC24\x0E\0\0\x18\0\0:\xF5\"$\"\r"
    );
}

#[test]
fn backspace_arrows_brackets_doubles_and_overlapping_keys_do_what_they_say() {
    let mut user = User::new(None);
    let mut events = events_for("eaabXq⌫[]←z");
    // The second A comes up only after B has gone down.
    events.swap(5, 6);
    for event in events {
        user.tick(&[event], Buttons::NONE);
        user.wait(1);
    }
    assert_eq!(user.edit_line(), b"\xEAaabX[z]");
}

#[test]
fn a_game_sees_the_keys_as_they_are_and_the_arrows_as_its_stick() {
    let mut user = User::new(Some("builtin:demo"));
    user.wait(60);
    let mut events = events_for("q$←");
    events.retain(|event| matches!(event, Event::KeyDown(_)));
    user.tick(&events, Buttons::NONE);
    assert_eq!(Ok(user.machine().keys()), "Q+CAPS+4+LEFT".parse::<Keys>());
}

#[test]
fn what_a_program_saves_is_kept_and_the_player_is_told_where() {
    let mut user = User::new(None);
    user.tick(&events_for("1e\ns\"mine\"\n"), Buttons::NONE);
    user.wait(150);
    user.key(PcKey::Spectrum(Key::Enter));
    user.wait(100);
    assert!(user.notice().ends_with("basic.tap"), "{}", user.notice());
    let tape = fs::read(user.home.path().join("tapes/basic.tap")).unwrap();
    assert_eq!((&tape[4..8], tape.len()), (&b"mine"[..], 21 + 10));
}
