//! Shares a run between the interpreter and the whole CPU.

use crate::{
    Device, Host, Machine, Probe, Until,
    machine::{
        cpu::LONGEST_INSTRUCTION,
        stretch::{HAS_EXTRA_CPUS, Stretch},
    },
};

/// The whole CPU's turn, in T-states. It grows for as long as the interpreter's are shorter than this.
const USEFUL_TURN: u32 = 128;
const LONGEST_TURN: u32 = 8192;

/// When the interpreter runs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum When {
    Never,
    WhileTapeMoves,
    /// For a host that only looks ahead, as through a loader's decrypting.
    Always,
}

pub struct Turns {
    when: When,
    /// The T-state at which the whole CPU's turn ends, and its length.
    resume_at: u32,
    turn: u32,
}

impl Turns {
    #[inline]
    pub fn new(until: Until, host: &dyn Host, is_watched: bool) -> Self {
        let is_possible = HAS_EXTRA_CPUS
            && !is_watched
            && matches!(until, Until::FrameEnd | Until::TStates(_))
            && !host.watches_port_reads();
        let when = match is_possible {
            false => When::Never,
            true if host.takes_picture() => When::WhileTapeMoves,
            true => When::Always,
        };
        Self {
            when,
            resume_at: 0,
            turn: 1,
        }
    }

    /// Whether the interpreter is running a loader, among whose rounds no idle loop need be sought.
    #[inline]
    pub fn is_loading(&self, machine: &Machine) -> bool {
        self.when != When::Never && machine.board.deck.is_heard()
    }

    /// Interprets the stretch, or else returns how much of it the whole CPU is to run.
    #[inline]
    pub fn take<P: Probe, D: Device>(
        &mut self,
        machine: &mut Machine,
        stretch: Stretch,
        host: &mut dyn Host,
    ) -> Option<Stretch> {
        if const { P::ENABLED && !P::IS_CODE_MAP || D::ENABLED || !HAS_EXTRA_CPUS }
            || !self.suits(machine, stretch)
        {
            return Some(stretch);
        }
        let began = machine.now;
        if began < self.resume_at {
            return Some(stretch.ending_by(self.resume_at));
        }
        if machine.interpret(stretch.limit, host) {
            self.turn = match machine.now - began {
                USEFUL_TURN.. => 1,
                _ => LONGEST_TURN.min(8 * self.turn),
            };
            self.resume_at = machine.now + self.turn;
        }
        None
    }

    #[inline]
    fn suits(&self, machine: &Machine, stretch: Stretch) -> bool {
        let (board, registers) = (&machine.board, &machine.registers);
        // A late machine's last instruction in a frame decides when its interrupt is noticed.
        let may_be_last = || stretch.limit + LONGEST_INSTRUCTION > board.model.frame_t_states();
        (self.when == When::Always || self.when == When::WhileTapeMoves && board.deck.is_moving())
            && !(registers.halted || machine.nmi_pending || stretch.may_interrupt && registers.iff1)
            && !(machine.may_snow() || board.hardware.late_timing && may_be_last())
            && machine.memory.holds_every_cycle()
            && !machine.memory.is_dos_paged()
            && !board.model.plays_tunes()
    }
}
