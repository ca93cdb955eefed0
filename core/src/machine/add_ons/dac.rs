//! The Covox and the SpecDrum: each a port whose byte is a level of sound, with 128 in the middle.
//!
//! The Covox has the port of the ZX Printer and of some Centronics interfaces. A printer is read
//! between one write and the next, to see whether it is ready, and a DAC never is.

use super::AddOn;
use crate::{
    Voice,
    machine::{
        board::Board,
        sound::{DAC_STEP, Mixer},
    },
    state::Fields,
};

const MIDDLE: u8 = 0x80;
/// So many changes of level in a frame, with no read among them, are sound: a square wave of 100 Hz.
const CHANGES_TO_FIT: u8 = 4;

#[derive(Clone, Copy)]
pub struct Kind {
    pub index: usize,
    pub add_on: AddOn,
    /// The low byte of its port.
    port: u8,
    voice: Voice,
}

pub const COVOX: Kind = Kind {
    index: 0,
    add_on: AddOn::Covox,
    port: 0xFB,
    voice: Voice::Covox,
};
pub const SPECDRUM: Kind = Kind {
    index: 1,
    add_on: AddOn::SpecDrum,
    port: 0xDF,
    voice: Voice::SpecDrum,
};

fn kind_at(port: u16) -> Option<Kind> {
    [COVOX, SPECDRUM]
        .into_iter()
        .find(|kind| kind.port == port as u8)
}

#[derive(Clone, Copy)]
pub struct Dac {
    /// The last byte, less [`MIDDLE`].
    offset: u8,
    changes: u8,
}

impl Dac {
    pub const AT_REST: Self = Self {
        offset: 0,
        changes: 0,
    };

    /// One that has held this byte for a while.
    pub fn restored(kind: Kind, value: u8, mixer: &mut Mixer) -> Self {
        let dac = Self {
            offset: value ^ MIDDLE,
            changes: 0,
        };
        mixer.assume_level(kind.voice, dac.level());
        dac
    }

    pub fn value(self) -> u8 {
        self.offset ^ MIDDLE
    }

    fn level(self) -> i16 {
        i16::from(self.offset.cast_signed()) * DAC_STEP
    }

    pub fn reset(&mut self, kind: Kind, mixer: &mut Mixer, now: u32) {
        *self = Self::AT_REST;
        mixer.set_level(kind.voice, 0, now);
    }

    #[inline]
    pub fn start_counting(&mut self) {
        self.changes = 0;
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        fields.any(&mut self.offset);
        fields.up_to(&mut self.changes, CHANGES_TO_FIT);
    }
}

impl Board {
    pub(super) fn note_dac_read(&mut self, port: u16) {
        if let Some(kind) = kind_at(port) {
            self.expansion.dacs[kind.index].start_counting();
        }
    }

    pub(super) fn write_dac(&mut self, port: u16, value: u8, now: u32) {
        let Some(kind) = kind_at(port).filter(|it| self.has(it.add_on) || self.offers(it.add_on))
        else {
            return;
        };
        let dac = &mut self.expansion.dacs[kind.index];
        if dac.value() == value {
            return;
        }
        dac.offset = value ^ MIDDLE;
        dac.changes = CHANGES_TO_FIT.min(dac.changes + 1);
        let dac = *dac;
        if !self.has(kind.add_on) {
            if dac.changes < CHANGES_TO_FIT {
                return;
            }
            self.fit(kind.add_on);
        }
        self.activity.count_edge();
        self.mixer.set_level(kind.voice, dac.level(), now);
    }
}
