//! The 128K's AY ports, and the chip that a 48K is given on them.

use super::AddOn;
use crate::{
    Host, Machine,
    machine::board::{Board, is_ay_select_port},
    state::Fields,
};

/// The register that has been chosen on an AY that is yet to be fitted, plus one. Programs hit an
/// AY's loosely decoded ports by accident, but do not choose a register and then write it.
#[derive(Clone, Copy)]
pub struct ChosenRegister(u8);

impl ChosenRegister {
    pub const NONE: Self = Self(0);

    pub fn choose(&mut self, register: u8) {
        self.0 = if register < 16 { register + 1 } else { 0 };
    }

    pub fn take(&mut self) -> Option<u8> {
        core::mem::take(&mut self.0).checked_sub(1)
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        fields.up_to(&mut self.0, 16);
    }
}

impl Board {
    /// Whether an AY is on the 128K's ports.
    #[inline]
    pub fn has_ay_ports(&self) -> bool {
        self.model.spec().has_ay || self.has(AddOn::Ay) || self.has(AddOn::TurboSound)
    }

    #[inline]
    pub fn has_ay(&self) -> bool {
        self.has_ay_ports() || self.has(AddOn::Fuller)
    }

    #[inline]
    pub fn read_ay_port(&self) -> Option<u8> {
        match self.expansion.turbo_sound.chosen() {
            Some(second) => second.read(),
            None => self.ay.read(),
        }
    }

    /// `port` is the AY's register number or its data.
    #[inline]
    pub fn write_ay_port(&mut self, port: u16, value: u8, now: u32, host: &mut dyn Host) {
        let is_select = is_ay_select_port(port);
        if self.expansion.turbo_sound.is_concerned(is_select, value)
            && self.write_turbo_sound(port, value, now, host)
        {
            return;
        }
        if !self.has_ay_ports() && !self.offer_ay(port, value) {
            return;
        }
        if is_select {
            self.ay.select(value);
        } else {
            self.write_ay(value, now, host);
        }
    }

    pub fn write_ay(&mut self, value: u8, now: u32, host: &mut dyn Host) {
        if let Some((register, value)) = self.ay.write(value, now, &mut self.mixer) {
            host.ay_written(register, value, self.frame_start + u64::from(now));
        }
    }

    /// Returns whether this write has fitted the chip.
    #[cold]
    fn offer_ay(&mut self, port: u16, value: u8) -> bool {
        if !self.offers(AddOn::Ay) || port as u8 != 0xFD {
            return false;
        }
        if is_ay_select_port(port) {
            self.expansion.ay.choose(value);
        } else if let Some(register) = self.expansion.ay.take() {
            self.fit(AddOn::Ay);
            self.ay.select(register);
        }
        self.has(AddOn::Ay)
    }
}

impl Machine {
    /// Whether there is an AY: the model's own or an [add-on's](Self::add_ons).
    pub fn has_ay(&self) -> bool {
        self.board.has_ay()
    }

    /// The AY's clock: half the CPU's, but lower in a Fuller box.
    pub fn ay_hz(&self) -> u32 {
        8 * self.model().cpu_hz() / self.board.ay.tick_t_states()
    }
}
