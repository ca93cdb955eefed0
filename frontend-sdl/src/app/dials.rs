//! Changes a setting by one step, and stores it.

use clap::ValueEnum;
use zedex_core::{Loading, Model, Stereo, controls::Scheme};
use zedex_tools::{Error, cli::Border};

use super::App;
use crate::{
    menu::Dial,
    storage::{Scaling, Text},
};

impl App {
    pub(super) fn turn(&mut self, dial: Dial, step: isize) -> Result<(), Error> {
        let (now, settings) = (self.settings.value.clone(), &mut self.settings);
        match dial {
            Dial::Volume => settings.change(|new| {
                new.volume = now.volume.saturating_add_signed(10 * step as i8).min(100);
            }),
            Dial::Stereo => {
                settings.change(|new| new.stereo.0 = next(Stereo::ALL, now.stereo.0, step))
            }
            Dial::Border => {
                settings.change(|new| new.border = next(Border::value_variants(), now.border, step))
            }
            Dial::Scaling => settings
                .change(|new| new.scaling = next(Scaling::value_variants(), now.scaling, step)),
            Dial::FullScreen => settings.change(|new| new.fullscreen = !now.fullscreen),
            Dial::Loading => {
                let loading = next(Loading::ALL, now.load.0, step);
                self.setup.loading = Some(loading);
                settings.change(|new| new.load.0 = loading)
            }
            Dial::Model => {
                let models = Model::ALL.iter().map(|&model| Some(Text(model)));
                let choices: Vec<_> = [None].into_iter().chain(models).collect();
                let model = next(
                    &choices,
                    self.game.chosen_model(&self.setup).map(Text),
                    step,
                );
                self.setup.model = None;
                self.game.change_profile(|profile| profile.model = model)
            }
            Dial::Issue2 => {
                let machine = self.game.player.machine_mut();
                let mut hardware = machine.hardware();
                hardware.issue_2 = !hardware.issue_2;
                machine.set_hardware(hardware);
                self.setup.issue_2 = false;
                self.game
                    .change_profile(|profile| profile.issue2 = hardware.issue_2.then_some(true))
            }
            Dial::Scheme(player) => self.change_mapping(player, |mapping| {
                mapping.set_scheme(next(Scheme::ALL, mapping.scheme(), step));
            }),
            Dial::CheatNumber => {
                self.game.cheats.number = self.game.cheats.number.wrapping_add_signed(step as i8);
                Ok(())
            }
        }
    }
}

fn next<T: Copy + PartialEq>(choices: &[T], now: T, step: isize) -> T {
    let place = choices
        .iter()
        .position(|&choice| choice == now)
        .unwrap_or(0);
    choices[(place + choices.len()).saturating_add_signed(step) % choices.len()]
}
