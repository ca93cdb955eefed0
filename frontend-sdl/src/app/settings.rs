//! Changes a setting or a game's profile, and stores it.

use clap::ValueEnum;
use zedex_core::{
    Key,
    controls::{Action, Button, Mapping, Scheme},
    session::{Options, Profile, Switch, Values},
};
use zedex_tools::cli::Border;

use super::App;
use crate::{
    menu::{KeyTarget, Setting},
    storage::{MAX_RUN_AHEAD, Named, Scaling, Settings},
};

impl App {
    pub(super) fn step(&mut self, setting: Setting, step: isize) {
        let now = self.settings.value.clone();
        match setting {
            Setting::Volume => self.change_settings(move |new| {
                new.volume = now.volume.saturating_add_signed(10 * step as i8).min(100);
            }),
            Setting::Border => self.change_settings(move |new| {
                new.border = next(Border::value_variants(), &now.border, step);
            }),
            Setting::Scaling => self.change_settings(move |new| {
                new.scaling = next(Scaling::value_variants(), &now.scaling, step);
            }),
            Setting::FullScreen => {
                self.change_settings(move |new| new.fullscreen = !now.fullscreen);
            }
            Setting::Television => {
                self.change_settings(move |new| new.television = !now.television);
            }
            Setting::Blend => self.change_settings(move |new| new.blend = !now.blend),
            Setting::RunAhead => self.change_settings(move |new| {
                new.run_ahead = next(&Vec::from_iter(0..=MAX_RUN_AHEAD), &now.run_ahead, step);
            }),
            Setting::Autofire(player, button) => {
                match self.context().mapping(player).action(button) {
                    Action::Press(keys) if !keys.is_empty() => {
                        self.bind(player, button, Action::Autofire(keys));
                    }
                    Action::Autofire(keys) => self.bind(player, button, Action::Press(keys)),
                    _ => self.notice.tell("Give this button a key first"),
                }
            }
            Setting::ForThisGame(name) | Setting::ForAllGames(name) => {
                let is_for_all = matches!(setting, Setting::ForAllGames(_));
                Switch::named(name).inspect(|&switch| self.step_switch(switch, step, is_for_all));
            }
            Setting::Scheme(player) => self.change_mapping(player, |mapping| {
                mapping.set_scheme(next(Scheme::ALL, &mapping.scheme(), step));
            }),
            Setting::CheatNumber => {
                self.game.cheat_number = self.game.cheat_number.wrapping_add_signed(step as i8);
            }
        }
    }

    /// The menu's choice takes the place of the command line's, and one for all games of this game's.
    fn step_switch(&mut self, switch: &'static Switch, step: isize, is_for_all: bool) {
        let value = next(&switch.choices(), &self.context().value_of(switch), step);
        let wanted = value.clone();
        let choose = move |options: &mut Options, is_chosen: bool| {
            let unset = if matches!(switch.values, Values::Flag(_)) {
                &switch.choices()[0]
            } else {
                "auto"
            };
            switch
                .set(options, if is_chosen { &value } else { unset })
                .ok();
        };
        choose(&mut self.setup, false);
        if is_for_all {
            let choose = choose.clone();
            self.change_settings(move |settings| settings.change_options(|it| choose(it, true)));
        }
        self.change_profile(move |profile| choose(&mut profile.options, !is_for_all));
        let profile = self.game.profile(&self.settings.value.options());
        let options = self.setup.or(&profile.options);
        self.session().set_options(options);
        if self.context().value_of(switch) != wanted {
            self.notice
                .tell("That is set for all games, on another page");
        } else if switch.needs_restart {
            self.notice.tell("This takes effect at a restart");
        }
    }

    /// The menu offers no reserved button.
    pub(super) fn bind(&mut self, player: usize, button: Button, action: Action) {
        self.change_mapping(player, |mapping| mapping.bind(button, action).unwrap_or(()));
    }

    /// Takes the key that was pointed at, and goes back to the list that it was wanted for.
    pub(super) fn assign(&mut self, target: KeyTarget, key: Key) {
        self.back();
        match target {
            KeyTarget::Pad(player, button) => {
                self.back();
                self.bind(player, button, Action::Press(key.into()));
            }
            KeyTarget::PcStick(index) => self.change_settings(move |new| {
                // A key can go only one way.
                for (old, usual) in new.stick_keys.iter_mut().zip(Scheme::Kempston.keys()) {
                    if old.0 == key {
                        old.0 = usual;
                    }
                }
                new.stick_keys[index] = Named(key);
            }),
        }
    }

    pub(super) fn reset_pc_stick(&mut self) {
        self.change_settings(|new| new.stick_keys = Settings::default().stick_keys);
    }

    fn change_settings(&mut self, edit: impl Fn(&mut Settings) + Send + 'static) {
        self.background.run(self.settings.change(edit));
    }

    fn change_profile(&mut self, edit: impl Fn(&mut Profile) + Send + 'static) {
        let (mut edited, title) = (
            self.game.stored.value.clone(),
            self.game.identity.title.clone(),
        );
        edit(&mut edited);
        if edited != self.game.stored.value {
            self.background.run(self.game.stored.change(move |profile| {
                profile.title.get_or_insert_with(|| title.clone());
                edit(profile);
            }));
        }
    }

    fn change_mapping(&mut self, player: usize, edit: impl FnOnce(&mut Mapping)) {
        let mut mapping = self.context().mapping(player);
        edit(&mut mapping);
        self.set_mapping(player, Some(mapping));
    }

    pub(super) fn set_mapping(&mut self, player: usize, mapping: Option<Mapping>) {
        self.change_profile(move |profile| profile.mappings[player] = mapping);
        let profile = self.game.profile(&Options::default());
        self.session().use_mappings_of(&profile);
    }

    /// Stores the cheats that are on, the model that was chosen and the controls that were found.
    pub(super) fn remember_in_profile(&mut self) {
        let mut new = self.game.stored.value.clone();
        if self.adapter.is_none() && self.console.session().update_profile(&mut new) {
            self.change_profile(move |profile| {
                profile.cheats.clone_from(&new.cheats);
                (profile.choice, profile.layout) = (new.choice, new.layout);
            });
        }
    }
}

fn next<T: Clone + PartialEq>(choices: &[T], now: &T, step: isize) -> T {
    let place = choices.iter().position(|it| it == now).unwrap_or(0);
    choices[(place + choices.len()).saturating_add_signed(step) % choices.len()].clone()
}
