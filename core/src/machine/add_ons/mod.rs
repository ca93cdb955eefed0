//! What is plugged into the machine, and which ports reach it.
//!
//! An add-on that is on offer watches its ports without answering them, until the program has shown
//! that it means them. Each one's file says what counts as that.

mod ay;
mod dac;
mod fuller;
mod mouse;
mod saving;
mod set;
mod turbo_sound;
mod ula_plus;

pub use mouse::MouseButtons;
pub use saving::CHUNKS;
pub use set::{AddOn, AddOns};
pub use ula_plus::is_ula_plus_port;

use super::{Machine, board::Board, memory::Memory};
use crate::{Hardware, Host, Voice, Voices};
use ay::ChosenRegister;
use dac::{COVOX, Dac, SPECDRUM};
use mouse::Mouse;
use turbo_sound::TurboSound;

/// Firmware has no room for the code of any add-on but the AY.
pub const HAS_ALL_ADD_ONS: bool = cfg!(feature = "alloc");

/// Any of the ports in this module but the AY's, `xxxx xxxx xxxx xx11`.
pub const fn is_add_on_port(port: u16) -> bool {
    HAS_ALL_ADD_ONS && port & 0x0003 == 0x0003
}

/// The add-ons' own state. The palette is the video's, and the first AY the board's.
#[derive(Clone)]
pub struct Expansion {
    fitted: AddOns,
    ay: ChosenRegister,
    fuller: ChosenRegister,
    turbo_sound: TurboSound,
    dacs: [Dac; 2],
    mouse: Mouse,
}

impl Expansion {
    pub const EMPTY: Self = Self {
        fitted: AddOns::NONE,
        ay: ChosenRegister::NONE,
        fuller: ChosenRegister::NONE,
        turbo_sound: TurboSound::AT_REST,
        dacs: [Dac::AT_REST; 2],
        mouse: Mouse::AT_REST,
    };
}

impl AddOn {
    #[inline(always)]
    const fn is_built(self) -> bool {
        HAS_ALL_ADD_ONS || matches!(self, Self::Ay)
    }
}

impl Board {
    #[inline(always)]
    pub fn has(&self, add_on: AddOn) -> bool {
        add_on.is_built() && self.expansion.fitted.contains(add_on)
    }

    /// Whether a program that uses it gets it.
    #[inline(always)]
    fn offers(&self, add_on: AddOn) -> bool {
        add_on.is_built() && self.hardware.automatic.contains(add_on) && !self.model.plays_tunes()
    }

    #[cold]
    fn fit(&mut self, add_ons: impl Into<AddOns>) {
        self.set_fitted(self.expansion.fitted | add_ons);
    }

    /// Also brings up to date what follows from that.
    fn set_fitted(&mut self, add_ons: AddOns) {
        let has_own_ay = self.model.spec().has_ay;
        let can_fit = |&it: &AddOn| it.is_built() && !(it == AddOn::Ay && has_own_ay);
        self.expansion.fitted = match self.model.plays_tunes() {
            true => AddOns::NONE,
            false => add_ons.iter().filter(can_fit).collect(),
        };
        self.ay.is_fullers = self.has(AddOn::Fuller) && !self.has_ay_ports();
        self.video.beam.has_ula_plus = self.has(AddOn::UlaPlus);
    }

    /// Makes these as they are at power-on. The mouse stays where the hand has it.
    fn reset_add_ons(&mut self, add_ons: AddOns, now: u32) {
        let (expansion, mixer) = (&mut self.expansion, &mut self.mixer);
        for add_on in add_ons.iter() {
            match add_on {
                AddOn::Ay => expansion.ay = ChosenRegister::NONE,
                _ if !HAS_ALL_ADD_ONS => {}
                AddOn::Fuller => expansion.fuller = ChosenRegister::NONE,
                AddOn::TurboSound => expansion.turbo_sound.reset(mixer, now),
                AddOn::Covox => expansion.dacs[COVOX.index].reset(COVOX, mixer, now),
                AddOn::SpecDrum => expansion.dacs[SPECDRUM.index].reset(SPECDRUM, mixer, now),
                AddOn::UlaPlus => self.video.reset_palette(),
                AddOn::Mouse => expansion.mouse.forget_reads(),
            }
        }
    }

    /// Call when `old` has been replaced. What it allowed and the new one does not is unplugged.
    pub fn follow_hardware(&mut self, old: Hardware, now: u32) {
        let (new, had_ay) = (self.hardware, self.has_ay());
        let withdrawn = (old.add_ons | old.automatic) - (new.add_ons | new.automatic);
        self.reset_add_ons(withdrawn, now);
        self.set_fitted((self.expansion.fitted - withdrawn) | new.add_ons);
        if had_ay && !self.has_ay() {
            self.ay.reset(&mut self.mixer, now);
        }
    }

    /// The reset button. The next program has to show again what it uses.
    pub fn reset_expansion(&mut self, now: u32) {
        self.reset_add_ons(AddOns::ALL, now);
        self.set_fitted((self.expansion.fitted - self.hardware.automatic) | self.hardware.add_ons);
    }

    /// What a port gives that nothing built in has answered.
    #[inline(always)]
    pub fn read_add_on_port(&mut self, port: u16) -> Option<u8> {
        // Programs watch the floating bus at 0xFF in tight loops.
        if HAS_ALL_ADD_ONS && port as u8 != 0xFF {
            self.read_decoded_port(port)
        } else {
            None
        }
    }

    #[inline(never)]
    fn read_decoded_port(&mut self, port: u16) -> Option<u8> {
        self.note_dac_read(port);
        (self.read_mouse(port))
            .or_else(|| self.read_fuller(port))
            .or_else(|| self.read_ula_plus(port))
    }

    #[inline(never)]
    pub fn write_add_on_port(
        &mut self,
        memory: &Memory,
        port: u16,
        value: u8,
        now: u32,
        host: &mut dyn Host,
    ) {
        self.write_dac(port, value, now);
        self.write_fuller(port, value, now, host);
        self.write_ula_plus(memory, port, value, now, host);
    }

    #[inline]
    pub fn add_on_sound_until(&mut self, now: u32) {
        if self.has(AddOn::TurboSound) {
            (self.expansion.turbo_sound.ay).run_until(now, &mut self.mixer);
        }
    }

    #[inline]
    pub fn end_add_on_frame(&mut self, frame_t_states: u32) {
        if self.has(AddOn::TurboSound) {
            let ay = &mut self.expansion.turbo_sound.ay;
            ay.end_frame(frame_t_states);
            self.activity.ay_sounding |= ay.is_sounding();
        }
        self.expansion.dacs.iter_mut().for_each(Dac::start_counting);
    }
}

impl Machine {
    /// The add-ons that are fitted now: by [`Hardware::add_ons`], by a snapshot, or for a program
    /// that has used one of [`Hardware::automatic`].
    pub fn add_ons(&self) -> AddOns {
        self.board.expansion.fitted
    }

    /// The voices of what is fitted or attached now, without the tape's.
    pub fn voices(&self) -> impl Iterator<Item = Voice> {
        #[cfg(feature = "alloc")]
        let attached = self.device.as_ref().map_or(0, |device| device.voices());
        #[cfg(not(feature = "alloc"))]
        let attached = 0;
        Voice::ALL.iter().copied().filter(move |voice| match voice {
            Voice::Beeper => true,
            Voice::Tape => false,
            Voice::AyA | Voice::AyB | Voice::AyC => self.has_ay(),
            Voice::Ay2A | Voice::Ay2B | Voice::Ay2C => self.board.has(AddOn::TurboSound),
            Voice::Covox => self.board.has(AddOn::Covox),
            Voice::SpecDrum => self.board.has(AddOn::SpecDrum),
            _ => Voices::ALL.iter().take(attached).any(|it| it == voice),
        })
    }
}
