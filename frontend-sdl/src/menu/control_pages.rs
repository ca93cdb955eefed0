//! The pages on which a pad's buttons and the PC's keys are set.

use zedex_core::{
    Key,
    controls::{Action, Button, Mapping, Scheme, Situation},
};

use super::{
    Context,
    item::{Command, Item, KeyTarget, Page, PageContent, Setting},
    option_pages::{capitalised, on_or_off},
};
use crate::pads::SetUp;

const STICK: [&str; 5] = ["Up", "Down", "Left", "Right", "Fire"];

impl Context<'_> {
    /// What a pad does. In play, that is with any controls that were found.
    pub fn mapping(&self, player: usize) -> Mapping {
        match self.session.situation() {
            Situation::Play => self.session.controller().mappings[player],
            _ => self.session.mappings()[player],
        }
    }

    pub(super) fn controls(&self, player: usize) -> PageContent {
        let mapping = self.mapping(player);
        let scheme = match mapping.scheme() {
            Scheme::Sinclair1 => "Sinclair 6-0".into(),
            Scheme::Sinclair2 => "Sinclair 1-5".into(),
            Scheme::Qaop => "QAOP, SPACE".into(),
            other => capitalised(other),
        };
        let mut items = vec![Item::setting("Scheme", Setting::Scheme(player), scheme)];
        items.extend(
            Button::ALL
                .iter()
                .filter(|button| !button.is_reserved())
                .map(|&button| {
                    Item::link(button_name(button), Page::Button(player, button))
                        .with_value(action_name(mapping.action(button)))
                }),
        );
        items.push(Item::new(
            "Back to the defaults",
            Command::ResetControls(player),
        ));
        items.extend((player == 0).then(|| Item::link("Player 2", Page::Controls(1))));
        items.extend(self.option(
            "Find controls, all games",
            Setting::ForAllGames("find_controls"),
        ));
        items.push(Item::link("The PC's stick keys", Page::PcStick));
        let ahead = match self.settings.run_ahead {
            0 => "Off".into(),
            frames => frames.to_string(),
        };
        items.push(Item::setting("Run-ahead, frames", Setting::RunAhead, ahead));
        items.push(Item::new("Set up a pad", Command::SetUpPad));
        PageContent::new(format!("Controls: player {}", player + 1), items)
    }

    pub(super) fn button(&self, player: usize, button: Button) -> PageContent {
        let now = self.mapping(player).action(button);
        let key = Item::link("Point at a key", Page::Key(KeyTarget::Pad(player, button)));
        let is_autofire = matches!(now, Action::Autofire(_));
        let autofire = Item::setting(
            "Autofire",
            Setting::Autofire(player, button),
            on_or_off(is_autofire),
        );
        let stick = Scheme::Kempston.keys().map(|key| Action::Press(key.into()));
        let actions = stick
            .into_iter()
            .chain([Action::Rewind, Action::FastForward, Action::NONE]);
        let others =
            actions.map(|it| Item::new(action_name(it), Command::Bind(player, button, it)));
        let title = format!("{}: {}", button_name(button), action_name(now));
        PageContent::new(title, [key, autofire].into_iter().chain(others))
    }

    pub(super) fn pc_stick(&self) -> PageContent {
        let keys = self
            .settings
            .stick_keys
            .iter()
            .enumerate()
            .map(|(index, key)| {
                let name = match key.0 {
                    Key::Fire => "Tab".into(),
                    Key::Caps => "Shift".into(),
                    Key::Sym => "Ctrl".into(),
                    key if is_stick(key) => "Arrow".into(),
                    key => key.to_string(),
                };
                Item::link(STICK[index], Page::Key(KeyTarget::PcStick(index))).with_value(name)
            });
        let reset = Item::new("Only the arrows and Tab", Command::ResetPcStick);
        PageContent::new("The PC's stick keys", keys.chain([reset]))
    }
}

pub(super) fn key(target: KeyTarget) -> PageContent {
    let title = match target {
        KeyTarget::Pad(_, button) => button_name(button),
        KeyTarget::PcStick(index) => STICK[index].into(),
    };
    let advice = Item::note("Point at the key, or type it.");
    PageContent::new(format!("A key for: {title}"), [advice])
}

pub(super) fn set_up(set_up: &SetUp) -> PageContent {
    let wanted = set_up.question().map(|button| {
        let purpose = match button {
            Button::South => "Fire",
            Button::MENU => "Menu",
            Button::KEYBOARD => "Keyboard",
            Button::L2 => "Rewind",
            Button::R2 => "Fast-forward",
            _ => "",
        };
        Item::note(button_name(button)).with_value(purpose)
    });
    let advice = match set_up.can_skip() {
        true => "If it has none, press fire.",
        false => "Wait 15 seconds to cancel.",
    };
    let items = [Item::note("On the pad, press")].into_iter().chain(wanted);
    PageContent {
        start: 1,
        ..PageContent::new("Set up a pad", items.chain([Item::note(advice)]))
    }
}

fn is_stick(key: Key) -> bool {
    Scheme::Kempston.keys().contains(&key)
}

fn button_name(button: Button) -> String {
    match button {
        Button::South => "Bottom button".into(),
        Button::East => "Right button".into(),
        Button::West => "Left button".into(),
        Button::North => "Top button".into(),
        other => capitalised(other),
    }
}

pub(super) fn action_name(action: Action) -> String {
    match action {
        Action::Press(keys) if keys.iter().any(is_stick) => format!("Kempston {keys}"),
        other => capitalised(other),
    }
}
