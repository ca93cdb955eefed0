//! A game's profile: its pad mappings and its machine.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use zedex_core::{
    Model,
    controls::{Action, Button, Mapping, Reserved, Scheme},
};

use super::Text;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    /// For whoever reads the file, whose name is a hash.
    pub title: Option<String>,
    pub model: Option<Text<Model>>,
    pub issue2: Option<bool>,
    player1: Option<Pad>,
    player2: Option<Pad>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Pad {
    scheme: Option<Text<Scheme>>,
    /// Only those that differ from the scheme's.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    buttons: BTreeMap<Text<Free>, Text<Action>>,
}

/// A button that is not reserved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Free(Button);

impl std::str::FromStr for Free {
    type Err = Box<dyn std::error::Error>;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let button = name.parse()?;
        Mapping::default().bind(button, Action::NONE)?;
        Ok(Self(button))
    }
}

impl std::fmt::Display for Free {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl Profile {
    /// What a game has until its player changes something.
    pub fn brought_by(game: Option<&zedex_games::Game>) -> Self {
        let brought = game.map(|game| toml::from_str(game.profile));
        brought.and_then(Result::ok).unwrap_or_default()
    }

    pub fn mapping(&self, player: usize) -> Mapping {
        let pad = [&self.player1, &self.player2][player].as_ref();
        let scheme = pad.and_then(|pad| pad.scheme);
        let mut mapping = Mapping::new(scheme.map_or(Scheme::FOR_PLAYERS[player], |text| text.0));
        for (Text(Free(button)), Text(action)) in pad.into_iter().flat_map(|pad| &pad.buttons) {
            let _: Result<(), Reserved> = mapping.bind(*button, *action);
        }
        mapping
    }

    pub fn set_mapping(&mut self, player: usize, mapping: &Mapping) {
        let plain = Mapping::new(mapping.scheme());
        let changed = (Button::ALL.iter().copied())
            .filter(|&button| mapping.action(button) != plain.action(button))
            .map(|button| (Text(Free(button)), Text(mapping.action(button))));
        *[&mut self.player1, &mut self.player2][player] = Some(Pad {
            scheme: Some(Text(mapping.scheme())),
            buttons: changed.collect(),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use zedex_core::Key;

    #[test]
    fn our_own_games_bring_sound_profiles() {
        for game in zedex_games::ALL {
            toml::from_str::<Profile>(game.profile).expect(game.name);
        }
    }

    #[test]
    fn a_profile_needs_only_what_differs_and_takes_a_digit_without_quotes() {
        let profile: Profile = toml::from_str("[player2.buttons]\nL2 = 7").unwrap();
        assert_eq!(profile.mapping(0), Mapping::default());
        let held = [Button::L2, Button::South].into_iter().collect();
        assert_eq!(profile.mapping(1).keys(held), Key::Digit7 | Key::Digit5);
    }

    #[test]
    fn a_profile_cannot_take_the_menu_away() {
        let refusal = toml::from_str::<Profile>("[player1.buttons]\nstart = \"0\"").unwrap_err();
        assert!(refusal.message().contains("kept for the menu"));
    }
}
