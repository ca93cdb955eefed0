//! Chooses the model for a tape, from its hints and by trying it.
//!
//! A 48K is the rule, since a 128K's paging port kills some of its programs. A 128K is chosen if the
//! program lives there and either uses it or fares better. Each trial runs only as far as the choice
//! needs, and the one that wins is the machine that the user gets.

use super::{
    Choice, Preferences,
    hints::Hints,
    route::Route,
    trial::{Stage, Trial},
};
use crate::{
    Loading, Machine, Model,
    machine::load_skip::{Load, LoadSkip, SLICE_FRAMES},
    roms,
    session::{Roms, switch_on::switch_on_with},
};
use alloc::{boxed::Box, vec::Vec};

const SMALL: Choice = Choice::new(Model::Spectrum48, false);
const MENU: Choice = Choice::new(Model::Spectrum128, false);
const USR0: Choice = Choice::new(Model::Spectrum128, true);
const MOVED: Choice = Choice::MOVED;

/// An answer, or the trial that must run on before there can be one.
type Decision<T> = Result<T, Choice>;

#[derive(Clone, Debug)]
pub struct Trials {
    preferences: Preferences,
    roms: Roms,
    /// Each trial gets a clone of its device.
    device_owner: Option<Box<Machine>>,
    hints: Hints,
    /// What needs no trial.
    fixed: Option<Choice>,
    /// Whether the tape's menu sends each model the same way.
    has_one_route: bool,
    trials: Vec<(Choice, Trial)>,
    /// The trial whose picture is shown: the first to get furthest along the tape.
    shown: usize,
}

impl Trials {
    pub fn new(tape: &[u8], name: &str, preferences: &Preferences, roms: &Roms) -> Self {
        let Preferences { model, start, .. } = *preferences;
        let known = preferences.known.filter(|known| match model {
            None if !start.usr0 => true,
            _ => *known == Choice::new(model.unwrap_or(USR0.model), start.usr0 || known.usr0),
        });
        let named = (model.or(start.usr0.then_some(USR0.model)))
            .map(|model| Choice::new(model, start.usr0))
            .filter(|choice| !choice.uses_menu());
        let [small, large] = [SMALL, MENU].map(|it| Route::new(tape, start, it.model));
        let mut trials = Self {
            preferences: *preferences,
            roms: roms.clone(),
            device_owner: None,
            hints: Hints::default(),
            fixed: known.or(named),
            has_one_route: small.entry == large.entry,
            trials: Vec::new(),
            shown: 0,
        };
        if trials.fixed.is_none() {
            trials.hints = Hints::of(tape, name, small);
            let hinted = trials
                .hints
                .other_model
                .filter(|&it| roms.for_model(it).is_ok());
            trials.preferences.model = model.or(hinted);
        }
        trials.begin(tape);
        trials
    }

    pub fn restart_with_device_of(&mut self, owner: &Machine, tape: &[u8]) {
        self.device_owner = Some(owner.boxed_clone());
        self.begin(tape);
    }

    fn begin(&mut self, tape: &[u8]) {
        (self.trials, self.shown) = (Vec::new(), 0);
        let (Ok(first) | Err(first)) = self.decide();
        self.trial(first, tape);
    }

    pub fn preferences(&self) -> Preferences {
        self.preferences
    }

    pub fn switch_on(&self, model: Model) -> Box<Machine> {
        let rom = (self.roms.for_model(model)).unwrap_or(roms::for_model(model).into());
        let machine = switch_on_with(&self.preferences, model, &rom, &self.roms);
        let mut machine = machine.expect("each ROM fits its model");
        if let Some(owner) = &self.device_owner {
            machine.attach_that_of(owner);
        }
        machine
    }

    /// The ways into the model that was asked for, or else into a 128K: its menu, and `USR 0`.
    fn ways_in(&self) -> [Choice; 2] {
        [false, true].map(|usr0| Choice::new(self.preferences.model.unwrap_or(MENU.model), usr0))
    }

    pub fn machine(&self) -> &Machine {
        self.trials[self.shown].1.load.machine()
    }

    pub fn percent(&self) -> u8 {
        self.trials[self.shown].1.load.percent().min(95)
    }

    /// Runs a slice, and gives the winner once there is one.
    pub fn advance(&mut self, tape: &[u8]) -> Option<(Box<LoadSkip>, Choice)> {
        for _ in 0..SLICE_FRAMES {
            match self.decide() {
                Ok(choice) => return Some((self.trial(choice, tape).load.clone(), choice)),
                Err(choice) => self.trial(choice, tape).step(tape),
            }
        }
        let progress = |index: usize| self.trials[index].1.load.machine().tape_progress();
        let is_further = |index: &usize| progress(*index) > progress(self.shown);
        self.shown = (0..self.trials.len())
            .find(is_further)
            .unwrap_or(self.shown);
        None
    }

    fn find(&self, choice: Choice) -> Option<usize> {
        self.trials.iter().position(|(it, _)| *it == choice)
    }

    /// Begins the trial if need be.
    fn trial(&mut self, choice: Choice, tape: &[u8]) -> &mut Trial {
        let index = self.find(choice).unwrap_or_else(|| {
            let mut machine = self.switch_on(choice.model);
            machine.set_loading(Loading::Fast);
            let source = self.find(SMALL).filter(|_| choice == MOVED);
            let load = match source {
                Some(small) => self.trials[small].1.load.moved_to(machine, tape),
                None => {
                    let route = Route::new(tape, self.preferences.start, choice.model);
                    route.autostart(&mut machine, tape, choice);
                    LoadSkip::new(machine, tape, Load::First)
                }
            };
            self.trials
                .push((choice, Trial::new(load, source.is_some())));
            self.trials.len() - 1
        });
        &mut self.trials[index].1
    }

    fn at(&self, choice: Choice, stage: Stage) -> Decision<&Trial> {
        let trial = self.find(choice).map(|index| &self.trials[index].1);
        trial.filter(|trial| trial.stage >= stage).ok_or(choice)
    }

    fn decide(&self) -> Decision<Choice> {
        if let Some(fixed) = self.fixed {
            if fixed == MOVED && self.preferences.loading == Loading::Fast {
                self.at(SMALL, Stage::UsedPorts)?;
            }
            return Ok(fixed);
        }
        if self.preferences.model.is_some() || self.hints.needs_128 {
            let is_long = self.at(self.ways_in()[0], Stage::Running)?.is_long();
            return self.way_in(if is_long {
                Stage::Running
            } else {
                Stage::UsualKeysTried
            });
        }
        let is_likely =
            self.hints.has_part_for_128 || self.hints.mentions.any_port() || !self.has_one_route;
        if !is_likely && self.moves_to_128()? {
            return Ok(MOVED);
        }
        if (is_likely || self.may_use_ports()?)
            && let Some(choice) = self.use_of_128()?
        {
            return Ok(choice);
        }
        Ok(self.better_than_48()?.unwrap_or(SMALL))
    }

    fn may_use_ports(&self) -> Decision<bool> {
        let small = self.at(SMALL, Stage::UsedPorts)?;
        Ok(small.log.has_touched_port || small.report.mentions.any_port())
    }

    /// A long load is not done twice if a 128K can take it over from just before the program first
    /// used its ports. That will not do for one that may have found out its model in another way.
    fn moves_to_128(&self) -> Decision<bool> {
        let small = self.at(SMALL, Stage::UsedPorts)?;
        if !self.may_use_ports()?
            || !small.was_long_before_any_port()
            || self.hints.mentions.variables
        {
            return Ok(false);
        }
        let moved = self.at(MOVED, Stage::Running)?;
        let has_all = moved.report.has_tape_ended || moved.log.has_left_extra_bank;
        if moved.report.mentions.variables || !has_all {
            return Ok(false);
        }
        let moved = self.at(MOVED, Stage::EveryKeyTried)?;
        Ok(moved.is_alive() && moved.uses_128)
    }

    /// Games expect the menu's loader. Many demos expect 48 BASIC with paging left open.
    fn way_in(&self, stage: Stage) -> Decision<Choice> {
        let [by_menu, by_usr0] = self.ways_in();
        let menu = self.at(by_menu, stage)?;
        // Games load over the printer buffer too, but never go back to BASIC.
        let may_have_crashed =
            !menu.report.has_paging_routines && !menu.report.reads_keys && !menu.is_long();
        let is_undone = menu.log.has_basic_undone_paging;
        if menu.is_alive() && !may_have_crashed && !is_undone {
            return Ok(by_menu);
        }
        let usr0 = self.at(by_usr0, stage)?;
        let is_no_worse = usr0.report.block >= menu.report.block
            && usr0.report.shows_error <= menu.report.shows_error
            && usr0.uses_128 >= menu.uses_128;
        let is_better = usr0.is_alive() && (!menu.is_alive() || is_no_worse);
        Ok(if is_better { by_usr0 } else { by_menu })
    }

    fn use_of_128(&self) -> Decision<Option<Choice>> {
        let uses = |choice, stage| {
            let trial = self.at(choice, stage)?;
            Ok((trial.is_alive() && trial.uses_128).then_some(choice))
        };
        let choice = self.way_in(Stage::UsualKeysTried)?;
        if let Some(choice) = uses(choice, Stage::EveryKeyTried)? {
            return Ok(Some(choice));
        }
        let menu = self.at(MENU, Stage::Running)?;
        if choice == USR0 || menu.is_long() {
            return Ok(None);
        }
        // A program that has behaved the same so far would answer the keys in the same way.
        let is_same = self.at(USR0, Stage::Running)?.report.picture == menu.report.picture;
        uses(
            USR0,
            if is_same {
                Stage::Running
            } else {
                Stage::UsualKeysTried
            },
        )
    }

    /// A program can tell a 48K by a byte of the ROM or a variable, and refuse to go on.
    fn better_than_48(&self) -> Decision<Option<Choice>> {
        let small = self.at(SMALL, Stage::Running)?;
        let seen = small.report;
        let has_failed = seen.shows_error || small.was_reset;
        let has_stopped_short = !seen.has_tape_ended && !small.is_long() && self.has_one_route;
        if !(has_failed || seen.says_128 || has_stopped_short) || small.load.warning().is_some() {
            return Ok(None);
        }
        let choice = self.way_in(Stage::Running)?;
        let large = self.at(choice, Stage::Running)?;
        let there = large.report;
        let is_well = !(large.was_reset || there.shows_error || there.is_searching);
        let is_better = seen.shows_error
            || small.was_reset && !there.is_in_editor
            || large.uses_128
            || has_stopped_short && there.block > seen.block
            || seen.says_128 && !there.says_128;
        Ok((is_well && is_better).then_some(choice))
    }
}
