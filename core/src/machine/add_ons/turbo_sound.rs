//! Two AYs on the 128K's ports. 0xFF or 0xFE, in place of a register's number, chooses between them.
//!
//! On a lone AY either number only leaves no register chosen, and some programs write one for that.
//! So the second chip is fitted only once a program has written both, and a register with them.

use super::{AddOn, HAS_ALL_ADD_ONS};
use crate::{
    Host, Machine,
    machine::{
        board::{Board, is_ay_select_port},
        sound::{Ay, Mixer},
    },
    snapshot::AyRegisters,
    state::Fields,
};

const PORT: u16 = 0xFFFD;
const FIRST: u8 = 0xFF;
const SECOND: u8 = 0xFE;
/// Added to the second chip's register numbers for [`Host::ay_written`].
const SECOND_REGISTERS: u8 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Writes are for the first chip, whether or not the second is fitted.
    OnFirst,
    OnSecond,
    // The rest come before fitting.
    SawFirst,
    SawBoth,
    /// Writes still go to the lone chip, and are noted in case they prove to be the second's.
    SawSecond,
}

#[derive(Clone)]
pub struct TurboSound {
    pub ay: Ay<true>,
    stage: Stage,
    /// At [`Stage::SawSecond`]: the lone chip's registers before it, and the writes since.
    before: [u8; 16],
    noted: AyRegisters,
    /// A bit for each register that `noted` has.
    noted_registers: u16,
}

impl TurboSound {
    pub const AT_REST: Self = Self {
        ay: Ay::RESET,
        stage: Stage::OnFirst,
        before: [0; 16],
        noted: AyRegisters::new(0, [0; 16]),
        noted_registers: 0,
    };

    pub fn reset(&mut self, mixer: &mut Mixer, now: u32) {
        self.ay.reset(mixer, now);
        *self = Self::AT_REST;
    }

    /// The second chip, if it is the one that answers.
    #[inline]
    pub fn chosen(&self) -> Option<&Ay<true>> {
        (HAS_ALL_ADD_ONS && self.stage == Stage::OnSecond).then_some(&self.ay)
    }

    /// Whether a write may be more than the first chip's business.
    #[inline]
    pub fn is_concerned(&self, is_select: bool, value: u8) -> bool {
        HAS_ALL_ADD_ONS && (self.stage != Stage::OnFirst || is_select && value >= SECOND)
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        use Stage::*;
        let stages = [OnFirst, OnSecond, SawFirst, SawBoth, SawSecond];
        fields.choice(&mut self.stage, &stages);
        self.ay.fields(fields);
        fields.bytes(&mut self.before);
        fields.any(&mut self.noted.selected);
        fields.bytes(&mut self.noted.values);
        fields.any(&mut self.noted_registers);
    }
}

impl Board {
    /// Returns whether the write is dealt with, and so is not for the first chip.
    #[inline(never)]
    pub(super) fn write_turbo_sound(
        &mut self,
        port: u16,
        value: u8,
        now: u32,
        host: &mut dyn Host,
    ) -> bool {
        if !self.has(AddOn::TurboSound) && !self.offer_turbo_sound(port, value, now, host) {
            return false;
        }
        let turbo = &mut self.expansion.turbo_sound;
        match (is_ay_select_port(port), value) {
            (true, FIRST) => turbo.stage = Stage::OnFirst,
            (true, SECOND) => turbo.stage = Stage::OnSecond,
            _ if turbo.stage != Stage::OnSecond => return false,
            (true, _) => turbo.ay.select(value),
            (false, _) => self.write_second_ay(value, now, host),
        }
        true
    }

    fn write_second_ay(&mut self, value: u8, now: u32, host: &mut dyn Host) {
        let ay = &mut self.expansion.turbo_sound.ay;
        if let Some((register, value)) = ay.write(value, now, &mut self.mixer) {
            let now = self.frame_start + u64::from(now);
            host.ay_written(SECOND_REGISTERS + register, value, now);
        }
    }

    /// Returns whether this write has fitted the second chip.
    fn offer_turbo_sound(&mut self, port: u16, value: u8, now: u32, host: &mut dyn Host) -> bool {
        use Stage::*;
        let is_offered = self.offers(AddOn::TurboSound);
        let turbo = &mut self.expansion.turbo_sound;
        let noted = &mut turbo.noted;
        match (is_ay_select_port(port), value, turbo.stage) {
            _ if !is_offered => {}
            (false, _, SawSecond) if noted.selected < 16 => {
                noted.values[usize::from(noted.selected)] = value;
                turbo.noted_registers |= 1 << noted.selected;
            }
            (false, ..) => {}
            (true, 0..16, SawBoth) => {
                turbo.stage = OnSecond;
                self.fit(AddOn::TurboSound);
            }
            (true, 0..16, SawSecond) => noted.selected = value,
            (true, 0..16, _) => {}
            (true, FIRST, SawSecond) if port == PORT && turbo.noted_registers != 0 => {
                self.fit(AddOn::TurboSound);
                self.move_noted_writes(now, host);
            }
            (true, FIRST, _) if port == PORT => turbo.stage = SawFirst,
            (true, SECOND, SawFirst | SawBoth) if port == PORT => turbo.stage = SawBoth,
            (true, SECOND, SawSecond) if port == PORT => noted.selected = value,
            (true, SECOND, _) if port == PORT => {
                (turbo.stage, turbo.before) = (SawSecond, self.ay.saved().values);
                (noted.selected, turbo.noted_registers) = (value, 0);
            }
            // A test of every number.
            (true, ..) => *turbo = TurboSound::AT_REST,
        }
        self.has(AddOn::TurboSound)
    }

    /// Gives the second chip what was meant for it, and the first what it had.
    fn move_noted_writes(&mut self, now: u32, host: &mut dyn Host) {
        let turbo = self.expansion.turbo_sound.clone();
        for register in (0..16).filter(|register| turbo.noted_registers >> register & 1 != 0) {
            self.ay.select(register);
            self.write_ay(turbo.before[usize::from(register)], now, host);
            self.expansion.turbo_sound.ay.select(register);
            self.write_second_ay(turbo.noted.values[usize::from(register)], now, host);
        }
        self.expansion.turbo_sound.ay.select(turbo.noted.selected);
    }
}

impl Machine {
    /// The registers of [`AddOn::TurboSound`]'s second AY, which no snapshot holds.
    pub fn second_ay(&self) -> Option<AyRegisters> {
        let board = &self.board;
        (board.has(AddOn::TurboSound)).then(|| board.expansion.turbo_sound.ay.saved())
    }
}
