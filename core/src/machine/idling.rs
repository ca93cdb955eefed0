//! Skips the rounds of a loop that waits for an interrupt to change something, as BASIC does for
//! a key.

use super::Machine;
use crate::{
    Device, Probe, Registers,
    machine::{
        code_map::is_watching,
        cpu,
        device::View,
        dry_run::{DryRun, Script},
        ula::ContendedClock,
    },
};

/// The longest round that is looked for.
const ROUND_T_STATES: u16 = 512;
const LONGEST_WAIT: u32 = 7;

/// T-states to a frame's first look for an idle loop.
const FIRST_LOOK: u32 = 1536;
/// A program that has idled within so many frames is likely to do so again.
const LATELY_FRAMES: u8 = 8;

/// The frames since an idle loop was last seen, which say when to look. It changes only the speed.
#[derive(Clone, Copy)]
pub struct Idleness(u8);

impl Idleness {
    pub const JUST_SEEN: Self = Self(0);

    pub fn end_frame(&mut self) {
        self.0 = self.0.checked_add(1).unwrap_or(LATELY_FRAMES);
    }

    /// A program that has not idled lately is looked at in every third frame.
    pub fn first_look(self) -> u32 {
        match self.0 < LATELY_FRAMES || self.0.is_multiple_of(3) {
            true => FIRST_LOOK,
            false => u32::MAX,
        }
    }

    /// The T-states to the next look, when the last came after `gap`.
    pub fn look_after(self, gap: u32) -> u32 {
        let longest = if self.0 < LATELY_FRAMES { 4 } else { 16 };
        gap.saturating_mul(4).min(longest * FIRST_LOOK)
    }
}

impl Machine {
    /// If a round of the program leaves all as it was, lets as many pass as end before `limit`.
    /// Returns whether it does. The device must have no overlay.
    pub(super) fn skip_idle_rounds<P: Probe, D: Device>(
        &mut self,
        limit: u32,
        probe: &mut P,
        device: &D,
    ) -> bool {
        let (before, contended) = (self.registers, *self.memory.contended());

        if before.halted
            || self.nmi_pending
            || self.may_snow()
            || self.now + u32::from(ROUND_T_STATES) >= limit
        {
            return false;
        }
        let ula = self.board.model.spec().ula;
        let view = View {
            memory: &self.memory,
            overlays: None,
        };
        let round = DryRun::of(&before, view, Script::OneRound, ROUND_T_STATES);
        let after = Registers {
            r: before.r,
            ..round.registers
        };
        let is_watched = |&pc: &u16| {
            is_watching(probe) && probe.before_instruction(pc)
                || D::ENABLED && device.traps_fetch(pc)
        };
        if !round.is_inert || after != before || round.addresses().iter().any(is_watched) {
            return false;
        }
        // A bus that keeps its last byte gets that from a real round.
        let last_round = match self.memory.holds_every_cycle() {
            true => 0,
            false => round.t_states + LONGEST_WAIT * round.waits().len() as u32,
        };
        let limit = limit.saturating_sub(last_round).max(self.now + 1);
        let mut clock: ContendedClock =
            ContendedClock::new(self.now, &self.board.video.beam, ula, contended);
        let fetches = round.fetches * clock.repeat_before(limit, round.waits(), round.t_states);
        self.now = clock.now;
        self.fetches += u64::from(fetches);
        cpu::refresh(&mut self.registers, fetches);
        true
    }
}
