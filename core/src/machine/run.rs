//! The one run loop.

use super::{
    Activity, Machine,
    code_map::{CodeMap, Shared, allows_shortcuts, is_watching},
    idling::Idleness,
    interpreter::Turns,
    stretch::{ProbeStop, Stretch},
};
use crate::{
    Device, Host, Probe,
    machine::{
        cpu::{FETCH_T_STATES, LONGEST_INSTRUCTION},
        device,
    },
};
use core::mem;

/// How far [`Machine::run`] goes. It never passes the end of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Until {
    /// To the end of the frame.
    FrameEnd,
    /// Through one instruction, one cycle of a HALT, or the taking of an interrupt.
    Step,
    /// To the first gap between instructions at which [`Machine::t_states`] is at least this.
    TStates(u64),
    /// A frame of an RZX recording, which ends when [`Machine::opcode_fetches`] has reached this,
    /// however long that takes. It is interrupted at its very start or not at all.
    Fetches(u64),
    /// Part of such a frame: it stops at this count, and the frame goes on in the next run.
    FetchesWithin(u64),
    /// The same, and the next run begins with another chance of an interrupt.
    Retrigger(u64),
}

/// Why [`Machine::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// A frame ended, and the host has all its lines and samples.
    FrameEnd,
    /// The step was made, or the time has come.
    Reached,
    /// The probe asked for it.
    Probe,
}

impl Machine {
    /// Runs to the end of the frame, giving `host` its picture and sound.
    ///
    /// ```
    /// # use zedex_core::{Machine, Model};
    /// # let mut machine = Machine::new(Model::Spectrum48, &[0; 0x4000]).unwrap();
    /// machine.run_frame(&mut ());
    /// assert_eq!(machine.t_states(), 69_888);
    /// ```
    pub fn run_frame(&mut self, host: &mut dyn Host) {
        self.run(Until::FrameEnd, host, &mut ());
    }

    /// Runs as far as `until`, the end of the frame or a stop by `probe`, whichever comes first.
    /// Where a run stops makes no difference to the state, pixels or samples that follow.
    ///
    /// ```
    /// # use zedex_core::{Machine, Model};
    /// # let mut machine = Machine::new(Model::Spectrum48, &[0; 0x4000]).unwrap();
    /// use zedex_core::{Stop, Until};
    ///
    /// assert_eq!(machine.run(Until::TStates(1000), &mut (), &mut ()), Stop::Reached);
    /// assert_eq!(machine.run(Until::Step, &mut (), &mut ()), Stop::Reached);
    /// assert_eq!(machine.frame_t_state(), 1004);
    /// ```
    pub fn run<P: Probe>(&mut self, until: Until, host: &mut dyn Host, probe: &mut P) -> Stop {
        #[cfg(feature = "alloc")]
        if let Some(stop) = self.with_device(|device, machine| {
            device.run(machine, until, host, P::ENABLED.then_some(&mut *probe as _))
        }) {
            return stop;
        }
        if const { P::ENABLED && !P::IS_CODE_MAP } {
            self.run_with(until, host, probe, &mut ())
        } else {
            self.run_shared(until, host, probe.code_map())
        }
    }

    /// Each probe costs a copy of the whole CPU. This is the one that callers with none or a map share.
    #[inline(never)]
    fn run_shared(&mut self, until: Until, host: &mut dyn Host, map: Option<&mut CodeMap>) -> Stop {
        self.run_with(until, host, &mut Shared(map), &mut ())
    }

    /// [`run`](Self::run), with `device` plugged in for this run, in place of any that is attached.
    /// Each type of device costs a copy of the whole CPU.
    pub fn run_with<P: Probe, D: Device>(
        &mut self,
        until: Until,
        host: &mut dyn Host,
        probe: &mut P,
        device: &mut D,
    ) -> Stop {
        if !self.is_on {
            return Stop::FrameEnd;
        }
        self.board.video.begin_run(host);
        self.board.deck.begin_run();
        self.nmi_pending |= D::ENABLED && device.take_nmi();
        let stop = self.run_stretches(until, host, probe, device);
        if stop != Stop::FrameEnd {
            self.board.video.pause(self.now, self.memory.screen(), host);
        }
        stop
    }

    fn run_stretches<P: Probe, D: Device>(
        &mut self,
        until: Until,
        host: &mut dyn Host,
        probe: &mut P,
        device: &mut D,
    ) -> Stop {
        let mut next_look = self.idleness.first_look();
        let mut turns = Turns::new(until, host, D::ENABLED || is_watching(probe));
        loop {
            let is_frame_start = self.begin_frame();
            device::sound_until(device, &mut self.board, self.now);
            let limit = match self.next_limit(until, host) {
                Ok(limit) => limit,
                Err(stop) => return stop,
            };
            let may_interrupt = match until {
                Until::Fetches(_) | Until::FetchesWithin(_) | Until::Retrigger(_) => {
                    mem::take(&mut self.is_retriggered) || is_frame_start
                }
                _ => self.is_interrupt_raised(),
            };
            let is_loading = turns.is_loading(self);
            let look = if self.registers.halted || is_loading {
                limit
            } else {
                limit.min(self.now.saturating_add(next_look))
            };
            let stretch = Stretch {
                until,
                limit: look,
                may_interrupt,
            };
            let probe_stop = match turns.take::<P, D>(self, stretch, host) {
                Some(stretch) => self.run_stretch(stretch, host, probe, device),
                None => None,
            };
            let has_overlay = device::has_overlay(device);
            let overlays = |address| device::read(device, address);
            self.attend(host, has_overlay.then_some(&overlays));
            self.asked_probe = probe_stop == Some(ProbeStop::BeforeInstruction);
            if probe_stop.is_some() {
                return Stop::Probe;
            }
            if until == Until::Step {
                return Stop::Reached;
            }
            if allows_shortcuts(probe) && self.now >= look && !is_loading {
                if !has_overlay && self.skip_idle_rounds(limit, probe, device) {
                    self.idleness = Idleness::JUST_SEEN;
                }
                next_look = self.idleness.look_after(next_look);
            }
        }
    }

    fn begin_frame(&mut self) -> bool {
        let is_frame_start = !mem::replace(&mut self.is_frame_begun, true);
        if is_frame_start {
            self.board.activity = Activity::NONE;
            self.board.mixer.begin_frame(self.board.model);
        }
        is_frame_start
    }

    /// The T-state up to which the CPU can run undisturbed, or why the run is over.
    fn next_limit(&mut self, until: Until, host: &mut dyn Host) -> Result<u32, Stop> {
        let frame_end = self.board.model.frame_t_states();
        let wanted = match until {
            Until::FrameEnd => u64::MAX,
            Until::Step => 1,
            Until::TStates(t_states) => t_states.saturating_sub(self.t_states()),
            Until::Fetches(fetches) | Until::FetchesWithin(fetches) | Until::Retrigger(fetches) => {
                let left = fetches.saturating_sub(self.fetches);
                self.now = if left == 0 && until == Until::Fetches(fetches) {
                    self.now.max(frame_end)
                } else {
                    self.now.min(frame_end - 1)
                };
                left.saturating_mul(FETCH_T_STATES.into())
            }
        };
        if self.now >= frame_end {
            self.end_frame(host);
            return Err(Stop::FrameEnd);
        }
        if wanted == 0 {
            self.is_retriggered |= matches!(until, Until::Retrigger(_));
            return Err(Stop::Reached);
        }
        self.board.send_sound_before(self.now, host);
        // A late machine steps through the frame's last instructions, to see how the very last ends.
        let stepped = if self.board.hardware.late_timing {
            LONGEST_INSTRUCTION
        } else {
            0
        };
        let room = (frame_end - stepped)
            .min(self.board.mixer.deadline())
            .saturating_sub(self.now)
            .max(1);
        Ok(self.now + wanted.min(room.into()) as u32)
    }

    fn end_frame(&mut self, host: &mut dyn Host) {
        self.board.end_frame(&self.memory, host);
        self.now -= self.board.model.frame_t_states();
        self.is_frame_begun = false;
        self.idleness.end_frame();
        self.autostart
            .end_frame(&self.registers, &mut self.memory, &self.board);
    }

    /// The ULA holds INT low for the first few T-states of each frame.
    pub(super) fn is_interrupt_raised(&self) -> bool {
        let length = self.board.video.beam.interrupt_t_states;
        self.now < length || self.now >= self.board.model.frame_t_states()
    }
}
