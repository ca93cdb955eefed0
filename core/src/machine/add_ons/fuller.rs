//! The Fuller box: an AY and a stick.
//!
//! A machine has one first AY, as snapshots have room for no more. Where that is on the 128K's
//! ports already, the box's ports reach the same chip.

use super::AddOn;
use crate::{Host, Key, Keys, machine::board::Board};

// The ports, by their low bytes.
const REGISTER: u8 = 0x3F;
const DATA: u8 = 0x5F;
const STICK: u8 = 0x7F;

const STICK_AT_REST: u8 = 0xFF;

/// `FIRE 1 1 1 RIGHT LEFT DOWN UP`, low when held.
fn stick_value(keys: Keys) -> u8 {
    let switches = [
        (Key::Up, 0x01_u8),
        (Key::Down, 0x02),
        (Key::Left, 0x04),
        (Key::Right, 0x08),
        (Key::Fire, 0x80),
    ];
    let held = switches.iter().filter(|(key, _)| keys.contains(*key));
    held.fold(STICK_AT_REST, |value, (_, bit)| value & !bit)
}

impl Board {
    /// A read does not show what a program wants, so it fits nothing. But a stick that is pushed
    /// answers, and a game that reads only the stick needs no more.
    pub(super) fn read_fuller(&mut self, port: u16) -> Option<u8> {
        let is_fitted = self.has(AddOn::Fuller);
        match port as u8 {
            REGISTER if is_fitted => self.ay.read(),
            STICK if is_fitted => {
                self.activity.read_stick = true;
                Some(stick_value(self.keys))
            }
            STICK if self.offers(AddOn::Fuller) => {
                Some(stick_value(self.keys)).filter(|&value| value != STICK_AT_REST)
            }
            _ => None,
        }
    }

    pub(super) fn write_fuller(&mut self, port: u16, value: u8, now: u32, host: &mut dyn Host) {
        let is_fitted = self.has(AddOn::Fuller);
        // Stray writes must not reach a model's own AY. On a Pentagon these are the disk's ports.
        let is_offered = self.offers(AddOn::Fuller) && !self.model.spec().has_ay;
        match port as u8 {
            REGISTER if is_fitted => self.ay.select(value),
            REGISTER if is_offered => self.expansion.fuller.choose(value),
            DATA if is_fitted => self.write_ay(value, now, host),
            DATA if is_offered => {
                if let Some(register) = self.expansion.fuller.take() {
                    self.fit(AddOn::Fuller);
                    self.ay.select(register);
                    self.write_ay(value, now, host);
                }
            }
            _ => {}
        }
    }
}
