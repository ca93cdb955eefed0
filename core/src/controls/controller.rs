//! Two pads, their mappings and the on-screen keyboard together.

use super::{Action, Button, Buttons, Keyboard, Mapping, Prompt, Scheme};
use crate::{Key, Keys, Machine};

/// Autofire is down and up for this long in turn, which a game that looks every third frame sees.
const AUTOFIRE_FRAMES: u64 = 3;

/// What the players ask of one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Intent {
    /// For [`Machine::set_keys`].
    pub keys: Keys,
    /// A button for [`Action::Rewind`] is held.
    pub rewind: bool,
    /// A button for [`Action::FastForward`] is held.
    pub fast_forward: bool,
}

/// Sends the pads' buttons to their mappings, or to the on-screen keyboard while that is shown.
/// [`Button::MENU`] is left to the host.
///
/// The ROM knows no Kempston stick, so in its editor and menus one becomes the cursor keys and ENTER.
#[derive(Clone, Debug)]
pub struct Controller {
    /// For the first and the second player.
    pub mappings: [Mapping; 2],
    keyboard: Keyboard,
    is_keyboard_shown: bool,
    prompt: Prompt,
    /// Buttons that count for nothing until they have been let go.
    ignored: [Buttons; 2],
    /// A button stays down for a second frame, since many games look only in every other one.
    fresh: [Buttons; 2],
    held: [Buttons; 2],
}

impl Default for Controller {
    fn default() -> Self {
        Self {
            mappings: Scheme::FOR_PLAYERS.map(Mapping::new),
            keyboard: Keyboard::default(),
            is_keyboard_shown: false,
            prompt: Prompt::default(),
            ignored: Default::default(),
            fresh: Default::default(),
            held: Default::default(),
        }
    }
}

impl Controller {
    /// Call before each frame, with what each player holds.
    pub fn frame(&mut self, pads: [Buttons; 2], machine: &Machine) -> Intent {
        let mut intent = Intent::default();
        let frame = machine.t_states() / u64::from(machine.model().frame_t_states());
        let is_autofire_up = frame / AUTOFIRE_FRAMES % 2 == 1;
        for (player, pad) in pads.into_iter().enumerate() {
            self.ignored[player] = self.ignored[player] & pad;
            let held = pad - self.ignored[player];
            let mapping = &self.mappings[player];
            let is_up =
                |&it: &Button| is_autofire_up && matches!(mapping.action(it), Action::Autofire(_));
            let resting: Buttons = self.held[player].iter().filter(is_up).collect();
            let buttons = (held - resting) | self.fresh[player];
            (self.fresh[player], self.held[player]) = (held - self.held[player], held);
            intent.keys = intent.keys | mapping.keys(buttons);
            intent.rewind |= mapping.asks_for(Action::Rewind, held);
            intent.fast_forward |= mapping.asks_for(Action::FastForward, held);
        }
        self.prompt.watch(machine);
        if self.prompt.is_editing() && !self.prompt.reads_stick() {
            intent.keys = intent.keys.iter().map(for_editor).collect();
        }
        let fresh = self.fresh[0] | self.fresh[1];
        let closes = self.is_keyboard_shown && fresh.contains(Button::East);
        if closes || fresh.contains(Button::KEYBOARD) {
            self.toggle_keyboard(machine);
            return Intent::default();
        }
        if !self.is_keyboard_shown {
            return intent;
        }
        Intent {
            keys: self.keyboard.frame(self.held[0] | self.held[1], machine),
            ..Intent::default()
        }
    }

    /// The on-screen keyboard, if it is to be drawn.
    pub fn keyboard(&self) -> Option<&Keyboard> {
        self.is_keyboard_shown.then_some(&self.keyboard)
    }

    /// Shows or hides the on-screen keyboard, as [`Button::KEYBOARD`] does.
    pub fn toggle_keyboard(&mut self, machine: &Machine) {
        self.is_keyboard_shown = !self.is_keyboard_shown;
        self.keyboard = self.keyboard.reopened(machine, &self.prompt);
        self.ignore_held();
    }

    /// Puts the on-screen keyboard's cursor on the key at this place in the
    /// [whole picture](crate::picture::Area::FULL), if there is one. [`Button::South`] then presses it.
    pub fn point_at(&mut self, x: usize, y: usize) -> bool {
        self.is_keyboard_shown && self.keyboard.point_at(x, y)
    }

    /// Keeps what is held now from the game, such as the button that has just closed a menu.
    pub fn ignore_held(&mut self) {
        self.ignored = [Buttons::ALL; 2];
        self.fresh = Default::default();
    }

    /// Whether the pads work the on-screen keyboard or the ROM's editor.
    #[cfg(feature = "alloc")]
    pub(crate) fn has_own_use_for_pads(&self) -> bool {
        self.is_keyboard_shown || self.prompt.is_editing() && !self.prompt.reads_stick()
    }

    /// All but the mappings, which are the host's settings.
    #[cfg(feature = "alloc")]
    pub(crate) fn fields(&mut self, fields: &mut crate::state::Fields) {
        self.keyboard.fields(fields);
        fields.flags([&mut self.is_keyboard_shown]);
        self.prompt.fields(fields);
        let sets = [&mut self.ignored, &mut self.fresh, &mut self.held];
        (sets.into_iter().flatten()).for_each(|buttons| buttons.fields(fields));
    }
}

fn for_editor(key: Key) -> Keys {
    match key {
        Key::Left => Key::Caps | Key::Digit5,
        Key::Down => Key::Caps | Key::Digit6,
        Key::Up => Key::Caps | Key::Digit7,
        Key::Right => Key::Caps | Key::Digit8,
        Key::Fire => Key::Enter.into(),
        other => other.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_players_have_a_stick_each() {
        let pads = [Button::South.into(), Button::Left.into()];
        let intent = Controller::default().frame(pads, &Machine::off());
        assert_eq!(intent.keys, Key::Fire | Key::Digit1);
    }

    #[test]
    fn the_button_that_closes_the_keyboard_reaches_the_game_only_when_pressed_again() {
        let (mut controller, machine) = (Controller::default(), Machine::off());
        let (select, east) = (Button::KEYBOARD.into(), Button::East.into());
        let frames = [
            select,
            select,
            Buttons::NONE,
            east,
            east,
            Buttons::NONE,
            east,
        ]
        .map(|held| {
            let intent = controller.frame([held, Buttons::NONE], &machine);
            (
                controller.keyboard().is_some(),
                intent.keys.contains(Key::Enter),
            )
        });
        assert_eq!(frames.map(|frame| u8::from(frame.0)), [1, 1, 1, 0, 0, 0, 0]);
        assert_eq!(frames.map(|frame| u8::from(frame.1)), [0, 0, 0, 0, 0, 0, 1]);
    }
}
