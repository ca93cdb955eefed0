//! One undisturbed stretch of a run, on the cheapest copy of the CPU that is exact for it.

use super::{
    Machine, Until,
    bus::{Bus, StopSignal},
};
use crate::{
    Device, Host, Probe,
    machine::{
        cpu::{self, Clock, FETCH_T_STATES, LONGEST_INSTRUCTION, Last},
        memory::{Quarters, quarter},
        ula::ContendedClock,
    },
};
use core::{cell::RefCell, mem};

/// A further copy of the CPU is more flash than a microcontroller can spare.
pub const HAS_EXTRA_CPUS: bool = !cfg!(target_os = "none");

#[derive(Clone, Copy)]
pub struct Stretch {
    pub until: Until,
    /// The T-state of the frame from which no instruction begins.
    pub limit: u32,
    pub may_interrupt: bool,
}

impl Stretch {
    pub fn ending_by(self, t_state: u32) -> Self {
        Self {
            limit: self.limit.min(t_state),
            ..self
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ProbeStop {
    BeforeInstruction,
    AfterAccess,
}

impl Machine {
    /// Takes an interrupt, or runs instructions or a HALT. It may end before its limit.
    pub(super) fn run_stretch<P: Probe, D: Device>(
        &mut self,
        stretch: Stretch,
        host: &mut dyn Host,
        probe: &mut P,
        device: &mut D,
    ) -> Option<ProbeStop> {
        if const { HAS_EXTRA_CPUS && (!P::ENABLED || P::ONLY_BREAKPOINTS) && !D::ENABLED }
            && self.memory.is_flat()
            && !self.may_snow()
        {
            self.run_on::<P, D, true>(stretch, host, probe, device)
        } else {
            self.run_on::<P, D, false>(stretch, host, probe, device)
        }
    }

    /// Where the instructions that begin from now on can be held up, and until when that holds.
    pub(super) fn contention(&self) -> (Quarters, u32) {
        let (paper, contended) = (self.board.video.beam.paper(), *self.memory.contended());
        let last_free = paper.start - LONGEST_INSTRUCTION;
        match self.now {
            // A bus that keeps its last byte does so off the paper too.
            _ if !self.memory.holds_every_cycle() || contended == [false; 4] => {
                (contended, u32::MAX)
            }
            now if now < last_free => ([false; 4], last_free),
            now if now < paper.end => (contended, paper.end),
            _ => ([false; 4], u32::MAX),
        }
    }

    /// Whether the refresh address is a contended one, to a ULA that minds.
    pub(super) fn may_snow(&self) -> bool {
        self.memory.contended()[quarter(u16::from(self.registers.i) << 8)]
            && self.memory.holds_every_cycle()
    }

    fn run_on<P: Probe, D: Device, const FLAT: bool>(
        &mut self,
        Stretch {
            until,
            limit,
            may_interrupt,
        }: Stretch,
        host: &mut dyn Host,
        probe: &mut P,
        device: &mut D,
    ) -> Option<ProbeStop> {
        let may_snow = self.may_snow();
        let (contended, edge) = match const { P::ENABLED && !P::ONLY_BREAKPOINTS } {
            true => (*self.memory.contended(), u32::MAX),
            false => self.contention(),
        };
        let registers = &mut self.registers;
        let takes_interrupt = may_interrupt && registers.iff1 && !registers.interrupt_deferred;
        let executes = !(self.nmi_pending || takes_interrupt || registers.halted);
        if P::ENABLED && executes && !self.asked_probe && probe.before_instruction(registers.pc) {
            return Some(ProbeStop::BeforeInstruction);
        }
        let after_halt = registers.pc.wrapping_add(1);
        let limit = match registers.halted {
            // While INT is low, each instruction may be the one that lets it in.
            _ if may_interrupt => self.now + 1,
            true if !self.memory.contended()[quarter(after_halt)] => limit,
            _ => limit.min(edge),
        };

        let (beam, ula) = (&self.board.video.beam, self.board.model.spec().ula);
        let mut clock = ContendedClock::<FLAT>::new(self.now, beam, ula, contended);
        let stop = StopSignal {
            limit: limit.into(),
            ..StopSignal::default()
        };
        let mut bus = Bus::<P, D, FLAT> {
            memory: &mut self.memory,
            board: &mut self.board,
            host,
            probe: RefCell::new(probe),
            device,
            stop: &stop,
            may_snow,
        };

        let mut last = Last::Other;
        if executes {
            last = cpu::execute(registers, bus, &mut clock, &stop.limit);
        } else if mem::take(&mut self.nmi_pending) {
            cpu::nmi(registers, &mut bus, &mut clock);
        } else if takes_interrupt {
            cpu::interrupt(registers, &mut bus, &mut clock);
        } else if may_snow || bus.is_trapped(after_halt) {
            while clock.now < stop.limit.get() {
                cpu::halted_cycle(registers, &mut bus, &mut clock);
            }
        } else {
            // Nothing can notice these fetches, so they are only timed and counted.
            clock.fetch_until(after_halt, limit);
            cpu::count_halted_cycles(registers, clock.fetches);
        }
        if let Some(access) = clock.latched_access() {
            self.board.bus_latch.note(access, &self.memory);
        }
        // A late machine's interrupt begins so close to a clock edge that only an instruction that is
        // all opcode fetches notices it at once. This is inferred from Butler's tables.
        let is_all_fetches = clock.now - self.now == clock.fetches * FETCH_T_STATES;
        if self.board.hardware.late_timing && clock.now == self.board.model.frame_t_states() {
            self.registers.interrupt_deferred |= !is_all_fetches;
        }
        self.now = clock.now;
        self.nmi_pending |= D::ENABLED && stop.has_nmi.get();
        self.fetches += u64::from(clock.fetches);
        let is_interrupt_next = match until {
            Until::Fetches(fetches) | Until::Retrigger(fetches) => self.fetches >= fetches,
            Until::FetchesWithin(_) => false,
            _ => self.is_interrupt_raised(),
        };
        let is_let_in = self.registers.iff1 && !self.registers.interrupt_deferred;
        if last == Last::ReadIff2 && is_let_in && is_interrupt_next {
            cpu::lose_iff2_copy(&mut self.registers);
        }
        if last == Last::Breakpoint {
            Some(ProbeStop::BeforeInstruction)
        } else {
            stop.has_met_watchpoint
                .get()
                .then_some(ProbeStop::AfterAccess)
        }
    }
}
