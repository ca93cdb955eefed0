//! The keys that were found to steer a game, as a pad's mapping.

use crate::controls::{Action, Button, Findings, Mapping, Scheme};
use crate::{Key, Keys, state::Fields};
use core::{fmt, str::FromStr};

/// The buttons of a [`Layout::stick`].
pub(super) const STICK: [Button; 5] = {
    use Button::*;
    [Left, Right, Up, Down, South]
};
/// The easiest to reach come first.
pub(super) const SPARE: [Button; 7] = {
    use Button::*;
    [East, West, North, L1, R1, L3, R3]
};
const NO_KEY: &str = "-";

/// What steers a game. It is written as the keys for left, right, up, down and fire, such as
/// `O P Q A M`, with `-` for one that the game lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub(super) stick: [Option<Key>; 5],
    /// For the spare buttons, the most useful first.
    spare: [Option<Key>; SPARE.len()],
    /// Keys that the game answers, and that no button is to press: one of them may quit.
    unsafe_keys: Keys,
}

impl Layout {
    pub(super) fn of(found: &Findings) -> Self {
        let stick = [found.left, found.right, found.up, found.down, found.fire];
        let known = stick.iter().flatten().chain(&found.spare).copied();
        Self {
            stick,
            spare: core::array::from_fn(|index| found.spare.get(index).copied()),
            unsafe_keys: found.live - Keys::from_iter(known),
        }
    }

    pub(super) fn stick_keys(&self) -> Keys {
        self.stick.into_iter().flatten().collect()
    }

    /// Whether no control has one key here and another in `other`.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        let mut pairs = self.stick.iter().zip(&other.stick);
        pairs.all(|(one, other)| one.is_none() || other.is_none() || one == other)
    }

    /// This, with what only `earlier` knows, as of a ladder that is out of reach now.
    pub(super) fn or(mut self, earlier: &Self) -> Self {
        let used = self.stick_keys();
        for (key, earlier) in self.stick.iter_mut().zip(earlier.stick) {
            *key = key.or(earlier.filter(|&key| !used.contains(key)));
        }
        if earlier.spare[0].is_some() {
            self.spare = earlier.spare;
        }
        self
    }

    /// The usual scheme that has the directions that were found.
    fn scheme(&self) -> Option<(Scheme, [Key; 5])> {
        let mut schemes = Scheme::ALL.iter().map(|&scheme| {
            let [up, down, left, right, fire] = scheme.keys();
            (scheme, [left, right, up, down, fire])
        });
        let found = || {
            self.stick[..4]
                .iter()
                .enumerate()
                .filter(|it| it.1.is_some())
        };
        schemes.find(|(_, keys)| found().all(|(index, key)| *key == Some(keys[index])))
    }

    /// Puts the stick on the D-pad and fire. A control that was not seen to work gets its scheme's key.
    pub(super) fn bind_stick(&self, mapping: &mut Mapping) {
        let usual = self.scheme().map(|(_, keys)| keys);
        let taken = self.stick_keys() | self.unsafe_keys;
        for (index, button) in STICK.into_iter().enumerate() {
            let guess = usual.map(|keys| keys[index]);
            if let Some(key) = self.stick[index].or(guess.filter(|&key| !taken.contains(key))) {
                bind(mapping, button, key);
            }
        }
    }

    /// Puts the other keys on those of the spare buttons that the player has left as they were.
    pub(super) fn bind_spare(&self, mapping: &mut Mapping) {
        let (usual, wanted) = (Mapping::default(), self.spare.into_iter().flatten());
        let keys_of = |button: Button| usual.keys(button.into());
        let before = *mapping;
        let free = SPARE
            .into_iter()
            .filter(|&it| before.action(it) == usual.action(it));
        let is_usual = |key: &Key| free.clone().any(|button| keys_of(button).contains(*key));
        let mut unplaced = wanted.clone().filter(|key| !is_usual(key));
        for button in free.clone() {
            if !wanted.clone().any(|key| keys_of(button).contains(key)) {
                let harmless = keys_of(button) - self.unsafe_keys;
                bind(
                    mapping,
                    button,
                    unplaced.next().map_or(harmless, Keys::from),
                );
            }
        }
    }

    /// What to tell the player, such as `O P Q A, fire M`.
    pub fn description(&self) -> impl fmt::Display {
        let [left, right, up, down, fire] = self.stick;
        let directions = [left, right, up, down].into_iter().flatten().map(Key::name);
        let directions = alloc::vec::Vec::from_iter(directions).join(" ");
        match (self.scheme(), fire) {
            (Some((Scheme::Kempston, _)), None | Some(Key::Fire)) => "Kempston joystick".into(),
            (Some((Scheme::Kempston, _)), Some(fire)) => alloc::format!("Kempston, fire {fire}"),
            (_, Some(fire)) => alloc::format!("{directions}, fire {fire}"),
            (_, None) => directions,
        }
    }

    /// Only the stick, as it is written.
    pub(crate) fn without_spare_keys(self) -> Self {
        Self {
            stick: self.stick,
            ..Self::default()
        }
    }

    pub(super) fn fields(&mut self, fields: &mut Fields) {
        for key in self.stick.iter_mut().chain(&mut self.spare) {
            key_field(key, fields);
        }
        self.unsafe_keys.fields(fields);
    }
}

pub(super) fn key_field(key: &mut Option<Key>, fields: &mut Fields) {
    let mut number = key.map_or(0, |key| key as u8 + 1);
    fields.any(&mut number);
    *key = Key::ALL.get(usize::from(number).wrapping_sub(1)).copied();
}

pub(super) fn bind(mapping: &mut Mapping, button: Button, keys: impl Into<Keys>) {
    // No reserved button is ever given.
    mapping.bind(button, Action::Press(keys.into())).ok();
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self
                .stick
                .map(|key| key.map_or(NO_KEY, Key::name))
                .join(" "),
        )
    }
}

impl FromStr for Layout {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const WANTED: &str =
            "give the keys for left, right, up, down and fire, as in \"O P - - M\"";
        let key = |name: &str| (name != NO_KEY).then(|| name.parse()).transpose();
        let keys: Result<alloc::vec::Vec<_>, _> = text.split_whitespace().map(key).collect();
        Ok(Self {
            stick: keys
                .ok()
                .and_then(|keys| keys.try_into().ok())
                .ok_or(WANTED)?,
            ..Self::default()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::{string::ToString, vec};

    fn keys_of(mapping: &Mapping, buttons: &[Button]) -> alloc::string::String {
        let names = buttons.iter().map(|&it| mapping.action(it).to_string());
        alloc::vec::Vec::from_iter(names).join(" ")
    }

    #[test]
    fn a_direction_that_was_not_seen_follows_the_scheme_unless_its_key_may_quit() {
        let mut layout: Layout = "O P - - M".parse().unwrap();
        layout.unsafe_keys = Key::Q.into();
        let mut mapping = Mapping::default();
        layout.bind_stick(&mut mapping);
        assert_eq!(keys_of(&mapping, &STICK), "O P UP A M");
        assert_eq!(layout.description().to_string(), "O P, fire M");
    }

    #[test]
    fn spare_buttons_get_the_safe_keys_and_lose_one_that_may_quit() {
        let layout = Layout::of(&Findings {
            live: Key::H | Key::Space | Key::Digit0,
            spare: vec![Key::H, Key::Space],
            ..Findings::default()
        });
        let mut mapping = Mapping::default();
        layout.bind_spare(&mut mapping);
        assert_eq!(keys_of(&mapping, &SPARE), "H SPACE none 1 2 Y N");
    }
}
