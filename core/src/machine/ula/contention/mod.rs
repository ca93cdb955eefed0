//! The CPU's clock, which the ULA stops when both want the same RAM.

mod frame_table;
mod rounds;

pub use rounds::Read;

use super::{
    Beam, Habits,
    habits::{LEAD, Waits},
};
use crate::machine::{
    add_ons::is_ula_plus_port,
    cpu::{Access, Clock, Round, rarely},
    memory::{Quarters, quarter},
    model::HAS_LARGE_MODELS,
};
use frame_table::FrameTable;

/// A clock for one stretch of a frame, within which [`Self::new`]'s `contended` holds.
/// If `FLAT`, that must be what it is on a 48K, with a ULA that holds every cycle.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ContendedClock<const FLAT: bool = false> {
    /// T-states since the frame's interrupt.
    pub now: u32,
    /// Opcode fetches in this stretch.
    pub fetches: u32,
    contended: Quarters,
    /// If `FLAT`, the addresses that are higher than this as signed numbers are contended.
    last_free: i16,
    first: u32,
    lead_start: u32,
    span: u32,
    line_t_states: u32,
    /// 2³² over `line_t_states`, rounded up, to divide by multiplying.
    line_reciprocal: u32,
    has_ula_plus: bool,
    ula: &'static Habits,
    /// Used only if `FLAT`, as a microcontroller has no room for the table.
    frame_table: FrameTable,
    last_access: Access,
}

impl<const FLAT: bool> ContendedClock<FLAT> {
    #[inline]
    pub fn new(now: u32, beam: &Beam, ula: &'static Habits, contended: Quarters) -> Self {
        Self {
            now,
            fetches: 0,
            contended,
            last_free: if contended[1] { 0x3FFF } else { i16::MAX },
            first: beam.contended().start,
            lead_start: beam.contended().start - LEAD,
            span: beam.contended().len() as u32,
            line_t_states: beam.line_t_states,
            line_reciprocal: u32::MAX / beam.line_t_states + 1,
            has_ula_plus: beam.has_ula_plus,
            ula,
            frame_table: FrameTable::new(beam),
            last_access: Access::NONE,
        }
    }

    #[inline(always)]
    pub fn at(&self, now: u32) -> Self {
        Self { now, ..*self }
    }

    /// When an I/O cycle on the ULA's port ends. The ULA must hold every cycle.
    #[inline(always)]
    pub fn ula_cycle_end(&self, now: u32, port: u16) -> u32 {
        let elapsed = now.wrapping_sub(self.first);
        if elapsed < self.span - 1 {
            let wait = self.port_waits(port)[usize::from(self.along_line(elapsed) as u8)];
            now + 4 + u32::from(wait)
        } else {
            now + 4 + self.wait_at(now + 1)
        }
    }

    #[inline(always)]
    fn port_waits(&self, port: u16) -> &'static Waits {
        &self.ula.port_waits[usize::from(self.is_contended(port))]
    }

    #[inline]
    fn t_states_to_paper(&self) -> u32 {
        if self.now < self.first + self.span {
            self.first.saturating_sub(self.now)
        } else {
            u32::MAX
        }
    }

    #[inline(always)]
    fn is_contended(&self, address: u16) -> bool {
        if FLAT {
            address as i16 > self.last_free
        } else {
            self.contended[quarter(address)]
        }
    }

    #[inline(always)]
    fn holds_every_cycle(&self) -> bool {
        FLAT || !HAS_LARGE_MODELS || self.ula.holds_every_cycle
    }

    /// How long a contended cycle that began at `now` would be held up.
    #[inline(always)]
    pub fn wait_at(&self, now: u32) -> u32 {
        let mut clock = self.at(now);
        clock.wait();
        clock.now - now
    }

    #[inline(always)]
    fn wait(&mut self) {
        self.wait_for(1);
    }

    /// Adds the waits of that many single T-states in a row.
    #[inline(always)]
    fn wait_for(&mut self, count: u8) {
        if let Some(phase) = self.phase() {
            self.now += u32::from(self.ula.waits[usize::from(count) - 1][usize::from(phase)]);
        }
    }

    /// How far the beam is along a line of the paper, in 256ths.
    #[inline(always)]
    fn phase(&self) -> Option<u8> {
        let elapsed = self.now.wrapping_sub(self.lead_start);
        (elapsed < self.span).then(|| (elapsed.wrapping_mul(self.line_reciprocal) >> 24) as u8)
    }

    #[inline(always)]
    fn along_line(&self, elapsed: u32) -> u32 {
        let line = (u64::from(elapsed) * u64::from(self.line_reciprocal)) >> 32;
        elapsed - line as u32 * self.line_t_states
    }

    #[inline(always)]
    fn cycle(&mut self, address: u16, t_states: u32) {
        if self.is_contended(address) {
            rarely();
            self.wait_for_access(address, t_states);
        }
        self.now += t_states;
    }

    #[inline(always)]
    fn wait_for_access(&mut self, address: u16, t_states: u32) {
        match FLAT {
            true => self.now += self.frame_table.wait_at(self.now),
            false => self.wait(),
        }
        if HAS_LARGE_MODELS && !FLAT {
            let ended = self.now + t_states;
            self.last_access = Access { address, ended };
        }
    }
}

impl<const FLAT: bool> Clock for ContendedClock<FLAT> {
    #[inline(always)]
    fn now(&self) -> u32 {
        self.now
    }

    fn undo_fetch(&mut self, begun: u32) {
        self.now = begun;
        self.fetches -= 1;
    }

    #[inline(always)]
    fn uncounted_fetch_cycle(&mut self, address: u16) {
        self.cycle(address, 4);
    }

    #[inline(always)]
    fn contended_fetch_cycle(&mut self, address: u16) {
        self.wait_for_access(address, 4);
        self.now += 4;
    }

    #[inline(always)]
    fn memory_cycle(&mut self, address: u16) {
        self.cycle(address, 3);
    }

    #[inline(always)]
    fn idle_cycles(&mut self, address: u16, count: u8) {
        // Without its low byte, the compiler does not work out R for the refresh address.
        if self.is_contended(address & 0xFF00) && self.holds_every_cycle() {
            rarely();
            self.wait_for(count);
        }
        self.now += u32::from(count);
    }

    /// A port that looks like contended RAM is held up as such. The ULA's own port, with A0 low,
    /// is held up once IORQ falls, and then no more.
    #[inline(always)]
    fn port_cycle(&mut self, port: u16) -> u32 {
        if !self.holds_every_cycle() {
            self.now += 4;
            return self.now - 3;
        }
        self.cycle(port, 1);
        let written = self.now;
        if port & 1 == 0 || is_ula_plus_port(port) && self.has_ula_plus {
            self.wait();
            self.now += 3;
        } else {
            self.idle_cycles(port, 3);
        }
        written
    }

    fn acknowledge_cycle(&mut self) {
        self.now += 7;
    }

    #[inline(always)]
    fn latched_access(&self) -> Option<Access> {
        (!self.holds_every_cycle()).then_some(self.last_access)
    }

    #[inline]
    fn free_t_states(&self, address: u16) -> u32 {
        if self.is_contended(address) {
            self.t_states_to_paper()
        } else {
            u32::MAX
        }
    }

    #[inline(always)]
    fn may_wait(&self, address: u16) -> bool {
        self.is_contended(address)
    }

    #[inline(always)]
    fn repeat(&mut self, round: Round, most: u32, limit: u32, spend: impl Fn(&mut Self)) -> u32 {
        let mut rounds = 0;
        loop {
            let free = match round.may_wait {
                true => self.t_states_to_paper(),
                false => u32::MAX,
            };
            let room = free.min(limit.saturating_sub(self.now + 1));
            let at_once = (room / round.t_states).min(most - rounds);
            self.pass(at_once * round.t_states, at_once * round.fetches);
            rounds += at_once;
            match self.repeat_on_paper(most - rounds, limit, &spend) {
                0 => return rounds,
                more => rounds += more,
            }
        }
    }

    #[inline]
    fn pass(&mut self, t_states: u32, fetches: u32) {
        self.now += t_states;
        self.fetches += fetches;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Model;

    fn cost(model: Model, late: bool, start: u32, cycle: impl Fn(&mut ContendedClock)) -> u32 {
        let (beam, ula) = (Beam::new(model, late), model.spec().ula);
        let mut clock = ContendedClock::new(start, &beam, ula, [false, true, false, false]);
        cycle(&mut clock);
        clock.now - start
    }

    #[test]
    fn every_t_state_of_a_frame_has_its_delay() {
        for (model, late, first, line) in [
            (Model::Spectrum48, false, 14_335, 224),
            (Model::Spectrum48, true, 14_336, 224),
            (Model::Spectrum128, false, 14_361, 228),
            (Model::Spectrum128, true, 14_362, 228),
        ] {
            for t in 0..model.frame_t_states() {
                let on_paper = t >= first && (t - first) / line < 192 && (t - first) % line < 128;
                let delay = if on_paper {
                    6u32.saturating_sub((t - first) % line % 8)
                } else {
                    0
                };
                assert_eq!(
                    cost(model, late, t, |clock| clock.memory_cycle(0x4000)),
                    3 + delay
                );
                assert_eq!(cost(model, late, t, |clock| clock.memory_cycle(0x8000)), 3);
                assert_eq!(FrameTable::new(&Beam::new(model, late)).wait_at(t), delay);
            }
        }
    }

    #[test]
    fn idle_cycles_in_a_row_wait_as_they_would_one_by_one() {
        for model in [Model::Spectrum48, Model::Spectrum128] {
            for (t, count) in (0..model.frame_t_states()).flat_map(|t| [2, 5, 7].map(|n| (t, n))) {
                let at_once = cost(model, false, t, |clock| clock.idle_cycles(0x4000, count));
                let one_by_one = cost(model, false, t, |clock| {
                    (0..count).for_each(|_| clock.idle_cycles(0x4000, 1));
                });
                assert_eq!(at_once, one_by_one, "{count} at {t}");
            }
        }
    }

    #[test]
    fn the_four_kinds_of_port_wait_differently() {
        let costs = [0x00FF, 0x00FE, 0x40FE, 0x40FF].map(|port| {
            cost(Model::Spectrum48, false, 14_335, |clock| {
                clock.port_cycle(port);
            })
        });
        assert_eq!(costs, [4, 9, 10, 16]);
    }

    #[test]
    fn the_table_for_the_ulas_port_agrees_with_its_cycles() {
        for &model in Model::ALL
            .iter()
            .filter(|it| it.spec().ula.holds_every_cycle)
        {
            let (beam, ula) = (Beam::new(model, false), model.spec().ula);
            let clock: ContendedClock =
                ContendedClock::new(0, &beam, ula, [false, true, false, false]);
            for (t, port) in (0..model.frame_t_states()).flat_map(|t| [(t, 0x7FFE), (t, 0xFFFE)]) {
                let cycle = cost(model, false, t, |clock| _ = clock.port_cycle(port));
                assert_eq!(clock.ula_cycle_end(t, port), t + cycle, "{t}");
            }
        }
    }

    #[test]
    #[cfg(feature = "alloc")]
    fn the_gate_array_has_its_own_waits_and_holds_only_memory_cycles() {
        let cost = |along: u32, cycle: fn(&mut ContendedClock)| {
            cost(Model::Plus3, false, 14_361 + along, cycle)
        };
        let read = |along| cost(along, |clock| clock.memory_cycle(0x4000));
        assert_eq!([0, 2, 128, 129].map(read), [4, 10, 4, 3]);
        assert_eq!(cost(2, |clock| clock.idle_cycles(0x4000, 5)), 5);
        assert_eq!(cost(2, |clock| _ = clock.port_cycle(0x40FE)), 4);
    }
}
