//! Runs one routine, and comes back to where the program was.

use crate::{Bank, Edit, Goal, Kind, Location, Monitor, Result, Trigger, fail};
use zedex_core::{Loading, Registers, session::Session};

/// Where a called routine returns to. It is in the 48K ROM's font, where little else ever runs.
const RETURN_ADDRESS: u16 = 0x3D01;

/// A routine that has been entered, and where its return address lies.
#[derive(Clone, Copy)]
pub(crate) struct Return {
    pub routine: u16,
    sp: u16,
}

impl Return {
    /// Other code may pass the return address. A return has taken it off the stack, and has come by
    /// `RET`, which leaves it in MEMPTR, or by a jump through a register.
    pub fn is_made(self, now: &Registers) -> bool {
        let is_popped = now.sp.wrapping_sub(self.sp) as i16 >= 2;
        is_popped && [now.memptr, now.hl, now.ix, now.iy].contains(&now.pc)
    }
}

/// A call that is under way, and what it has put aside.
pub struct Call {
    before: Registers,
    had_arrived: bool,
    began: u64,
    loading: Loading,
}

impl Call {
    /// Enters `routine` with the registers of `entry`, and with `stack` above its return address.
    /// It takes interrupts only if `entry` has them on. Run to the goal, and then [`end`](Self::end) it.
    pub fn begin(
        monitor: &mut Monitor,
        session: &mut Session,
        routine: Location,
        mut entry: Registers,
        stack: &[u8],
    ) -> Result<(Self, Goal)> {
        let machine = session.machine();
        let pushed = [&RETURN_ADDRESS.to_le_bytes(), stack].concat();
        let is_ram = |address| Bank::ram_at(machine, address).is_some();
        let (top, sp) = (entry.sp, entry.sp.wrapping_sub(pushed.len() as u16));
        if !is_ram(sp) || !is_ram(top.wrapping_sub(1)) {
            return fail(format!(
                "SP is 0x{top:04X}, with no RAM below it; give `sp`"
            ));
        }
        if !routine.bank.is_at(machine, routine.address) {
            let routine = monitor.symbols.describe(routine);
            return fail(format!("the bank of {routine} is not paged in"));
        }
        let call = Self {
            before: machine.registers(),
            had_arrived: monitor.has_arrived(machine),
            began: machine.t_states(),
            loading: machine.loading(),
        };
        monitor.edit(session, Edit::Bytes(sp.into(), pushed))?;
        if session.is_replaying() {
            session.stop_replay();
            monitor.note_change();
        }
        monitor.forget_arrival();
        (entry.sp, entry.halted) = (sp, false);
        // By way of another address, so that this is a new arrival even if PC is there already.
        for pc in [RETURN_ADDRESS, routine.address] {
            entry.pc = pc;
            monitor.edit(session, Edit::Registers(entry))?;
        }
        // A fast load would be looked ahead for, and left out of the time.
        monitor.edit(session, Edit::Loading(Loading::Real))?;
        (monitor.observers.iter_mut()).for_each(|observer| observer.on_call(session.machine()));

        let mut trigger = Trigger::default();
        trigger.watch(Kind::Pc, (RETURN_ADDRESS..=RETURN_ADDRESS).into());
        let routine = routine.address;
        let goal = Goal {
            call: Some(Return { routine, sp }),
            is_alone: !entry.iff1,
            ..Goal::new(trigger)
        };
        Ok((call, goal))
    }

    /// If the routine has returned, puts the CPU back where it was, with the results in its
    /// registers, and gives the T-states that it took.
    pub fn end(
        self,
        monitor: &mut Monitor,
        session: &mut Session,
        has_returned: bool,
    ) -> Result<Option<u64>> {
        monitor.edit(session, Edit::Loading(self.loading))?;
        if !has_returned {
            return Ok(None);
        }
        let (before, mut after) = (self.before, session.machine().registers());
        (after.pc, after.sp, after.halted) = (before.pc, before.sp, before.halted);
        (after.iff1, after.iff2) = (before.iff1, before.iff2);
        // The return from an interrupt would look like another arrival.
        after.interrupt_deferred = before.interrupt_deferred || self.had_arrived;
        monitor.edit(session, Edit::Registers(after))?;
        monitor.forget_arrival();
        if self.had_arrived {
            monitor.arrive(session.machine());
        }
        Ok(Some(
            session.machine().t_states().saturating_sub(self.began),
        ))
    }
}
