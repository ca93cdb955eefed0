//! What each button does.

use core::{fmt, str::FromStr};

use super::{Button, Buttons};
use crate::{Key, Keys, UnknownKey, machine::options::named_choices};

/// What the directions and the south button press.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scheme {
    /// The Kempston stick.
    #[default]
    Kempston,
    /// The Interface 2's first stick: keys 6 to 0.
    Sinclair1,
    /// The Interface 2's second stick: keys 1 to 5.
    Sinclair2,
    /// A Cursor, Protek or AGF stick: keys 5 to 8, and 0.
    Cursor,
    /// Q, A, O, P and SPACE.
    Qaop,
}

named_choices!(Scheme, "kempston, sinclair1, sinclair2, cursor or qaop":
    Kempston "kempston", Sinclair1 "sinclair1", Sinclair2 "sinclair2", Cursor "cursor", Qaop "qaop");

impl Scheme {
    /// The usual schemes for the first and the second player.
    pub const FOR_PLAYERS: [Self; 2] = [Self::Kempston, Self::Sinclair2];

    /// The keys for up, down, left, right and fire.
    pub const fn keys(self) -> [Key; 5] {
        use Key::*;
        match self {
            Self::Kempston => [Up, Down, Left, Right, Fire],
            Self::Sinclair1 => [Digit9, Digit8, Digit6, Digit7, Digit0],
            Self::Sinclair2 => [Digit4, Digit3, Digit1, Digit2, Digit5],
            Self::Cursor => [Digit7, Digit6, Digit5, Digit8, Digit0],
            Self::Qaop => [Q, A, O, P, Space],
        }
    }
}

/// What a button does while it is held. It is written `CAPS+1`, `autofire M`, `none`, `rewind` or
/// `fast-forward`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Holds these keys, which can be none.
    Press(Keys),
    /// Asks the host to go back in time.
    Rewind,
    /// Asks the host to hurry.
    FastForward,
    /// Taps these keys eight times a second.
    Autofire(Keys),
}

impl Action {
    /// Does nothing.
    pub const NONE: Self = Self::Press(Keys::NONE);

    const WORDS: [(Self, &str); 3] = [
        (Self::NONE, "none"),
        (Self::Rewind, "rewind"),
        (Self::FastForward, "fast-forward"),
    ];
}

impl FromStr for Action {
    type Err = UnknownKey;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some((word, keys)) = text.trim().split_once(' ')
            && word.eq_ignore_ascii_case("autofire")
        {
            return keys.trim().parse().map(Self::Autofire);
        }
        let mut words = Self::WORDS.into_iter();
        match words.find(|(_, word)| word.eq_ignore_ascii_case(text.trim())) {
            Some((action, _)) => Ok(action),
            None => text.parse().map(Self::Press),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (Self::WORDS.iter().find(|(action, _)| action == self), self) {
            (None, Self::Press(keys)) => keys.fmt(f),
            (_, Self::Autofire(keys)) => write!(f, "autofire {keys}"),
            (word, _) => f.write_str(word.map_or("", |(_, word)| word)),
        }
    }
}

/// An attempt to map a button that [is reserved](Button::is_reserved).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("start and select are kept for the menu and the keyboard")]
#[non_exhaustive]
pub struct Reserved;

/// An action for each button of one pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mapping {
    scheme: Scheme,
    actions: [Action; Button::ALL.len()],
}

impl Mapping {
    /// A scheme, with the spare buttons on the keys that games' menus usually want.
    pub fn new(scheme: Scheme) -> Self {
        let mut mapping = Self {
            scheme,
            actions: [Action::NONE; Button::ALL.len()],
        };
        for (button, action) in [
            (Button::East, Action::Press(Key::Enter.into())),
            (Button::West, Action::Press(Key::Space.into())),
            (Button::North, Action::Press(Key::Digit0.into())),
            (Button::L1, Action::Press(Key::Digit1.into())),
            (Button::R1, Action::Press(Key::Digit2.into())),
            (Button::L2, Action::Rewind),
            (Button::R2, Action::FastForward),
            (Button::L3, Action::Press(Key::Y.into())),
            (Button::R3, Action::Press(Key::N.into())),
        ] {
            mapping.actions[button as usize] = action;
        }
        mapping.set_scheme(scheme);
        mapping
    }

    /// The scheme that this started from.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// Maps the directions and the south button afresh, and leaves the others as they are.
    pub fn set_scheme(&mut self, scheme: Scheme) {
        self.scheme = scheme;
        for (action, key) in self.actions.iter_mut().zip(scheme.keys()) {
            *action = Action::Press(key.into());
        }
    }

    /// What `button` does.
    pub fn action(&self, button: Button) -> Action {
        self.actions[button as usize]
    }

    /// Changes what `button` does.
    pub fn bind(&mut self, button: Button, action: Action) -> Result<(), Reserved> {
        if button.is_reserved() {
            return Err(Reserved);
        }
        self.actions[button as usize] = action;
        Ok(())
    }

    /// The keys that these buttons hold. Opposite directions cancel, as no real stick gives both.
    pub fn keys(&self, mut held: Buttons) -> Keys {
        for (one, other) in [(Button::Up, Button::Down), (Button::Left, Button::Right)] {
            if held.contains(one) && held.contains(other) {
                held = held - one - other;
            }
        }
        let keys = held.iter().filter_map(|button| match self.action(button) {
            Action::Press(keys) | Action::Autofire(keys) => Some(keys),
            _ => None,
        });
        keys.collect()
    }

    /// Whether one of these buttons has this action.
    pub fn asks_for(&self, action: Action, held: Buttons) -> bool {
        held.iter().any(|button| self.action(button) == action)
    }
}

impl Default for Mapping {
    fn default() -> Self {
        Self::new(Scheme::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{string::ToString, vec::Vec};

    #[test]
    fn each_scheme_has_its_keys_for_left_right_down_up_and_fire() {
        use Button::*;
        let keys_of = |&scheme: &Scheme| {
            let keys = |button: Button| Mapping::new(scheme).keys(button.into()).to_string();
            [Left, Right, Down, Up, South].map(keys).join(" ")
        };
        assert_eq!(
            Scheme::ALL.iter().map(keys_of).collect::<Vec<_>>(),
            [
                "LEFT RIGHT DOWN UP FIRE",
                "6 7 8 9 0",
                "1 2 3 4 5",
                "5 8 6 7 0",
                "O P A Q SPACE"
            ]
        );
    }

    #[test]
    fn no_mapping_takes_the_menu_or_the_keyboard_away() {
        let mut mapping = Mapping::default();
        for button in [Button::MENU, Button::KEYBOARD] {
            assert_eq!(mapping.bind(button, Action::Rewind), Err(Reserved));
            assert_eq!(mapping.action(button), Action::NONE);
        }
    }

    #[test]
    fn opposite_directions_cancel() {
        let held = [Button::Left, Button::Right, Button::Up].into_iter();
        assert_eq!(Mapping::default().keys(held.collect()), Key::Up.into());
    }

    #[test]
    fn actions_are_read_as_they_are_written() {
        for text in ["CAPS+1", "autofire M", "none", "rewind", "fast-forward"] {
            assert_eq!(text.parse::<Action>().unwrap().to_string(), text);
        }
    }
}
