//! The lab's probe. It only notes what happened and stops the run, so that Lua is never called in
//! the middle of an instruction.

use super::{
    event::{Event, Kind},
    location::ADDRESSES,
};
use crate::breakpoints::Breakpoints;
use std::ops::RangeInclusive;
use zedex_core::{Host, Probe, Stop, Until};
use zedex_tools::{Error, Player};

#[derive(Default)]
pub struct Tripwires {
    /// For each address or port, a bit for each kind of event that is wanted there.
    wires: Option<Box<[u8; ADDRESSES]>>,
    has_accesses: bool,
    /// What the last run met.
    pub tripped: Vec<Event>,
}

impl Tripwires {
    pub fn lay(&mut self, kind: Kind, range: RangeInclusive<u16>) {
        let blank = || vec![0; ADDRESSES].try_into().expect("the length is right");
        let wires = self.wires.get_or_insert_with(blank);
        for wire in &mut wires[usize::from(*range.start())..=usize::from(*range.end())] {
            *wire |= bit(kind);
        }
        self.has_accesses |= kind != Kind::Pc;
    }

    /// Runs with the cheapest probe that will do.
    pub fn run(
        &mut self,
        player: &mut Player,
        until: Until,
        host: &mut dyn Host,
    ) -> Result<Stop, Error> {
        let (pc, tripped) = (player.machine().registers().pc, &mut self.tripped);
        tripped.clear();
        match &self.wires {
            None => player.run(until, host, &mut ()),
            Some(wires) if self.has_accesses => {
                player.run(until, host, &mut Watchpoints { wires, pc, tripped })
            }
            Some(wires) => {
                let stop = player.run(until, host, &mut Breakpoints(wires))?;
                let pc = player.machine().registers().pc;
                tripped.extend((stop == Stop::Probe).then_some(Event::at(Kind::Pc, pc)));
                Ok(stop)
            }
        }
    }
}

const fn bit(kind: Kind) -> u8 {
    1 << kind as u8
}

struct Watchpoints<'a> {
    wires: &'a [u8; ADDRESSES],
    /// The instruction that is running.
    pc: u16,
    tripped: &'a mut Vec<Event>,
}

impl Watchpoints<'_> {
    #[inline(always)]
    fn trips(&mut self, kind: Kind, address: u16, value: u8) -> bool {
        let is_wanted = self.wires[usize::from(address)] & bit(kind) != 0;
        if is_wanted {
            self.note(kind, address, value);
        }
        is_wanted
    }

    #[cold]
    #[inline(never)]
    fn note(&mut self, kind: Kind, address: u16, value: u8) {
        let (pc, access) = (self.pc, (kind != Kind::Pc).then_some((address, value)));
        self.tripped.push(Event { kind, pc, access });
    }
}

impl Probe for Watchpoints<'_> {
    #[inline(always)]
    fn before_instruction(&mut self, pc: u16) -> bool {
        self.pc = pc;
        self.trips(Kind::Pc, pc, 0)
    }

    #[inline(always)]
    fn on_read(&mut self, address: u16, value: u8) -> bool {
        self.trips(Kind::Read, address, value)
    }

    #[inline(always)]
    fn on_write(&mut self, address: u16, value: u8) -> bool {
        self.trips(Kind::Write, address, value)
    }

    fn on_port_in(&mut self, port: u16, value: u8) -> bool {
        self.trips(Kind::PortIn, port, value)
    }

    fn on_port_out(&mut self, port: u16, value: u8) -> bool {
        self.trips(Kind::PortOut, port, value)
    }
}
