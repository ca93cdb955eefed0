//! Chooses the model for a tape, from its hints and by trying it.
//!
//! A 48K comes first, since a 128K's paging port kills some of its programs. A 128K is tried only if
//! the program shows an interest in one, and chosen only if the program then lives and uses it.

use super::{
    Choice, Preferences,
    hints::is_said_to_need_128,
    route,
    trial::{Outcome, Trial},
};
use crate::{
    Loading, Machine, Model,
    machine::load_skip::{Load, LoadSkip, SLICE_FRAMES},
};
use alloc::boxed::Box;

#[derive(Clone, Debug)]
pub struct Trials {
    preferences: Preferences,
    current: Trial,
    /// The first that was tried, which is taken if no other does better.
    first: Option<Trial>,
    is_settled: bool,
}

impl Trials {
    pub fn new(tape: &[u8], name: &str, preferences: &Preferences) -> Self {
        let usr0 = preferences.start.usr0;
        let known = preferences.known.filter(|known| {
            preferences.model.is_none_or(|model| model == known.model) && (known.usr0 || !usr0)
        });
        let model =
            preferences
                .model
                .unwrap_or_else(|| match usr0 || is_said_to_need_128(tape, name) {
                    true => Model::Spectrum128,
                    false => Model::Spectrum48,
                });
        let choice = known.unwrap_or(Choice::new(model, usr0));
        let is_named = preferences.model.is_some() && !choice.uses_menu();
        Self {
            preferences: *preferences,
            current: begin(tape, preferences, choice),
            first: None,
            is_settled: known.is_some() || usr0 || is_named,
        }
    }

    pub fn preferences(&self) -> Preferences {
        self.preferences
    }

    pub fn machine(&self) -> &Machine {
        self.first.as_ref().unwrap_or(&self.current).load.machine()
    }

    pub fn percent(&self) -> u8 {
        let percent = self.first.as_ref().unwrap_or(&self.current).load.percent();
        percent.min(90)
    }

    /// Runs a slice, and gives the winner once there is one.
    pub fn advance(&mut self, tape: &[u8]) -> Option<(Box<LoadSkip>, Choice)> {
        let won = |trial: &Trial| Some((trial.load.clone(), trial.choice));
        if self.is_settled {
            return won(&self.current);
        }
        let outcome = (0..SLICE_FRAMES).find_map(|_| self.current.step(tape))?;
        let first = self.first.as_ref().unwrap_or(&self.current);
        let must_use_128 = first.choice.model == Model::Spectrum48;
        let next = match outcome {
            Outcome::Content | Outcome::Uses128 => return won(&self.current),
            Outcome::Lives if !must_use_128 => return won(&self.current),
            Outcome::Wants128 => Choice::new(Model::Spectrum128, false),
            // Games expect the menu's loader. Many demos expect 48 BASIC with paging left open.
            _ if self.current.choice.uses_menu() => Choice::new(Model::Spectrum128, true),
            _ => return won(first),
        };
        let next = begin(tape, &self.preferences, next);
        let last = core::mem::replace(&mut self.current, next);
        self.first.get_or_insert(last);
        None
    }
}

fn begin(tape: &[u8], preferences: &Preferences, choice: Choice) -> Trial {
    let mut machine = preferences.switch_on_as(choice.model);
    machine.set_loading(Loading::Fast);
    route::autostart(&mut machine, tape, preferences.start, choice);
    Trial::new(Box::new(LoadSkip::new(machine, tape, Load::First)), choice)
}
