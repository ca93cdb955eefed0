//! The probes behind every breakpoint and watchpoint. They only note what happened and stop the
//! run, so that nobody is called in the middle of an instruction.
//!
//! Watchpoints cost a copy of the CPU, which [`Probes::run`] keeps in this crate.

use crate::{ADDRESSES, Event, Kind};
use std::{fmt, ops::RangeInclusive};
use zedex_core::{
    CodeMap, Host, Probe, Stop, Until,
    session::{FileError, Session},
};

/// Where a run is to stop, and what it met there.
#[derive(Clone, Default)]
pub struct Probes {
    /// For each address or port, a bit for each kind of event that is wanted there.
    table: Option<Box<[u8; ADDRESSES]>>,
    /// The same again for `Pc`, which serves by itself until an access is wanted.
    breakpoints: Option<Box<CodeMap>>,
    has_accesses: bool,
    pub(crate) wants_interrupts: bool,
    pub(crate) wants_sp: bool,
    /// What the last run met.
    pub events: Vec<Event>,
}

impl Probes {
    /// Stops at these addresses or ports, in whatever bank. `kind` is `Pc` or an access.
    pub fn watch(&mut self, kind: Kind, addresses: RangeInclusive<u16>) {
        let blank = || vec![0; ADDRESSES].try_into().expect("the length is right");
        let table = self.table.get_or_insert_with(blank);
        let span = usize::from(*addresses.start())..=usize::from(*addresses.end());
        for kinds in table.get_mut(span).unwrap_or_default() {
            *kinds |= bit(kind);
        }
        if kind == Kind::Pc {
            let empty = || Box::new(CodeMap::EMPTY);
            (self.breakpoints.get_or_insert_with(empty)).stop_within(addresses);
        }
        self.has_accesses |= kind != Kind::Pc;
    }

    /// Runs as far as `until`, an event or the end of the frame, with the cheapest probe that will
    /// do. Returns whether the frame ended.
    pub fn run(
        &mut self,
        session: &mut Session,
        until: Until,
        host: &mut dyn Host,
    ) -> Result<bool, FileError> {
        let (pc, events) = (session.machine().registers().pc, &mut self.events);
        events.clear();
        let stop = match (&self.table, &mut self.breakpoints) {
            (Some(table), _) if self.has_accesses => {
                session.run(until, host, &mut Watchpoints { table, pc, events })
            }
            (_, Some(map)) => session.run(until, host, &mut **map),
            _ => session.run(until, host, &mut ()),
        };
        let (stop, machine) = (stop?, session.machine());
        if stop == Stop::Probe && !self.has_accesses {
            (self.events).push(Event::at(Kind::Pc, machine.registers().pc));
        }
        // An instruction that runs past the end of a frame leaves that to be ended by the next run.
        if machine.frame_t_state() >= machine.model().frame_t_states() && !session.is_replaying() {
            return session.run_frame(host).map(|()| true);
        }
        Ok(stop == Stop::FrameEnd)
    }
}

impl fmt::Debug for Probes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut probes = f.debug_struct("Probes");
        probes.field("events", &self.events).finish_non_exhaustive()
    }
}

const fn bit(kind: Kind) -> u8 {
    1 << kind as u8
}

struct Watchpoints<'a> {
    table: &'a [u8; ADDRESSES],
    /// The instruction that is running.
    pc: u16,
    events: &'a mut Vec<Event>,
}

impl Watchpoints<'_> {
    #[inline(always)]
    fn stops(&mut self, kind: Kind, address: u16, value: u8) -> bool {
        let is_wanted = self.table[usize::from(address)] & bit(kind) != 0;
        if is_wanted {
            self.note(kind, address, value);
        }
        is_wanted
    }

    #[cold]
    #[inline(never)]
    fn note(&mut self, kind: Kind, address: u16, value: u8) {
        let (pc, access) = (self.pc, (kind != Kind::Pc).then_some((address, value)));
        self.events.push(Event { kind, pc, access });
    }
}

impl Probe for Watchpoints<'_> {
    #[inline(always)]
    fn before_instruction(&mut self, pc: u16) -> bool {
        self.pc = pc;
        self.stops(Kind::Pc, pc, 0)
    }

    #[inline(always)]
    fn on_read(&mut self, address: u16, value: u8) -> bool {
        self.stops(Kind::Read, address, value)
    }

    #[inline(always)]
    fn on_write(&mut self, address: u16, value: u8) -> bool {
        self.stops(Kind::Write, address, value)
    }

    fn on_port_in(&mut self, port: u16, value: u8) -> bool {
        self.stops(Kind::PortIn, port, value)
    }

    fn on_port_out(&mut self, port: u16, value: u8) -> bool {
        self.stops(Kind::PortOut, port, value)
    }
}
