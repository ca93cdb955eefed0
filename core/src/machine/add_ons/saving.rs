//! The add-ons in a snapshot and in a save state.

use super::{AddOn, AddOns, COVOX, Dac, HAS_ALL_ADD_ONS, SPECDRUM, dac::Kind};
use crate::{
    machine::{board::Board, sound::Ay, ula::Palette},
    snapshot::{AddOnRegisters, Snapshot, UlaPlusRegisters},
    state::Fields,
};

/// Each add-on's chunk of a state. A program runs the same without a DAC, so those may be ignored.
pub const CHUNKS: &[([u8; 4], AddOn)] = {
    const ALL: &[([u8; 4], AddOn)] = &[
        (*b"!AY ", AddOn::Ay),
        (*b"!FUL", AddOn::Fuller),
        (*b"!TS ", AddOn::TurboSound),
        (*b"COVX", AddOn::Covox),
        (*b"DRUM", AddOn::SpecDrum),
        (*b"!PAL", AddOn::UlaPlus),
        (*b"!MOU", AddOn::Mouse),
    ];
    ALL.split_at(if HAS_ALL_ADD_ONS { ALL.len() } else { 1 }).0
};

impl Board {
    /// They are all zero for an add-on that is neither fitted nor on its way to that.
    pub fn add_on_fields(&mut self, add_on: AddOn, fields: &mut Fields) {
        let expansion = &mut self.expansion;
        let mut is_fitted = expansion.fitted.contains(add_on);
        fields.flags([&mut is_fitted]);
        expansion.fitted = match is_fitted {
            true => expansion.fitted | add_on,
            false => expansion.fitted - add_on,
        };
        match add_on {
            AddOn::Ay => expansion.ay.fields(fields),
            _ if !HAS_ALL_ADD_ONS => {}
            AddOn::Fuller => expansion.fuller.fields(fields),
            AddOn::TurboSound => expansion.turbo_sound.fields(fields),
            AddOn::Covox => expansion.dacs[COVOX.index].fields(fields),
            AddOn::SpecDrum => expansion.dacs[SPECDRUM.index].fields(fields),
            AddOn::UlaPlus => self.video.palette.fields(fields),
            AddOn::Mouse => expansion.mouse.fields(fields),
        }
    }

    /// Puts in the AY too.
    pub fn describe_add_ons(&self, snapshot: &mut Snapshot<'_>) {
        let dac =
            |kind: Kind| (self.has(kind.add_on)).then(|| self.expansion.dacs[kind.index].value());
        let palette = &self.video.palette;
        snapshot.ay = self.has_ay().then(|| self.ay.saved());
        snapshot.add_ons = AddOnRegisters {
            // A file has the AY on one set of ports. The box's come back when they are next used.
            fuller: self.has(AddOn::Fuller) && (self.model.spec().has_ay || !self.has_ay_ports()),
            covox: dac(COVOX),
            specdrum: dac(SPECDRUM),
            ula_plus: self.has(AddOn::UlaPlus).then(|| {
                UlaPlusRegisters::new(palette.is_on(), palette.selected(), *palette.entries())
            }),
            mouse: self.has(AddOn::Mouse),
        };
    }

    /// Fits what the snapshot has, and the AY, in place of all but [`crate::Hardware::add_ons`].
    pub fn restore_add_ons(&mut self, snapshot: &Snapshot<'_>) {
        let saved = &snapshot.add_ons;
        self.reset_add_ons(AddOns::ALL, 0);
        self.ay = Ay::restored(&snapshot.ay.unwrap_or_default(), &mut self.mixer);
        let held = [
            (AddOn::Ay, snapshot.ay.is_some() && !saved.fuller),
            (AddOn::Fuller, saved.fuller),
            (AddOn::Covox, saved.covox.is_some()),
            (AddOn::SpecDrum, saved.specdrum.is_some()),
            (AddOn::UlaPlus, saved.ula_plus.is_some()),
            (AddOn::Mouse, saved.mouse),
        ];
        let held = held.into_iter().filter(|it| it.1).map(|it| it.0);
        self.set_fitted(self.hardware.add_ons | AddOns::from_iter(held));
        if !HAS_ALL_ADD_ONS {
            return;
        }
        for (kind, value) in [(COVOX, saved.covox), (SPECDRUM, saved.specdrum)] {
            if let Some(value) = value {
                self.expansion.dacs[kind.index] = Dac::restored(kind, value, &mut self.mixer);
            }
        }
        if let Some(saved) = &saved.ula_plus {
            self.video.palette = Palette::holding(&saved.entries, saved.is_on, saved.selected);
        }
    }
}
