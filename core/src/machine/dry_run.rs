//! A copy of the CPU that runs on for a moment and changes nothing, to see what a program will do.

use crate::{
    Registers,
    machine::{
        cpu::{self, Breakpoints, Clock, Wires},
        memory::{Memory, Quarters, quarter},
    },
};
use core::cell::{Cell, RefCell};

const MOST_FETCHES: usize = 64;
const MOST_WAITS: usize = 96;

/// What the copy did. Its writes are dropped, and nothing holds it up.
pub struct DryRun {
    pub registers: Registers,
    pub t_states: u32,
    pub fetches: u32,
    /// A hash of the addresses of the opcodes.
    pub path: u32,
    /// Whether it changed no memory and used neither a port nor R, and all of it is noted.
    pub is_inert: bool,
    addresses: [u16; MOST_FETCHES],
    waits: [u16; MOST_WAITS],
    wait_count: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Script {
    /// For all the time given, with this on the ULA's port.
    Reading(u8),
    /// Until PC is back where it began, or the run is no longer inert.
    OneRound,
}

impl DryRun {
    pub fn of(registers: &Registers, memory: &Memory, script: Script, t_states: u16) -> Self {
        let sandbox = Sandbox {
            memory,
            contended: *memory.contended(),
            script,
            start: registers.pc,
            limit: Cell::new(t_states.into()),
            notes: RefCell::new(Self {
                registers: *registers,
                t_states: 0,
                fetches: 0,
                path: 0,
                is_inert: true,
                addresses: [0; MOST_FETCHES],
                waits: [0; MOST_WAITS],
                wait_count: 0,
            }),
        };
        let (mut registers, mut clock) = (*registers, NotingClock::on(&sandbox));
        cpu::execute(&mut registers, &sandbox, &mut clock, &sandbox.limit);
        let NotingClock { now, fetches, .. } = clock;
        Self {
            registers,
            t_states: now,
            fetches,
            ..sandbox.notes.into_inner()
        }
    }

    /// Where the opcodes of an inert run came from.
    pub fn addresses(&self) -> &[u16] {
        &self.addresses[..MOST_FETCHES.min(self.fetches as usize)]
    }

    /// The T-states of an inert run at which the ULA could have held it up.
    pub fn waits(&self) -> &[u16] {
        let noted = &self.waits[..self.wait_count];
        &noted[..noted.partition_point(|&at| u32::from(at) < self.t_states)]
    }
}

struct Sandbox<'a> {
    memory: &'a Memory,
    contended: Quarters,
    script: Script,
    start: u16,
    limit: Cell<u32>,
    notes: RefCell<DryRun>,
}

impl Sandbox<'_> {
    fn disturb(&self) {
        self.notes.borrow_mut().is_inert = false;
        if self.script == Script::OneRound {
            self.limit.set(cpu::STOP);
        }
    }

    #[inline(never)]
    fn note_wait(&self, at: u32) {
        let count = self.notes.borrow().wait_count;
        if count == MOST_WAITS {
            return self.disturb();
        }
        let mut notes = self.notes.borrow_mut();
        notes.waits[count] = at as u16;
        notes.wait_count += 1;
    }
}

impl Wires for &Sandbox<'_> {
    const BREAKPOINTS: Breakpoints = Breakpoints::ByAddress;

    fn stops_before(&mut self, pc: u16) -> bool {
        pc == self.start && self.script == Script::OneRound
    }

    #[inline(never)]
    fn fetch(&mut self, pc: u16, _: u16, _: u32) -> u8 {
        let opcode = self.peek(pc);
        let mut notes = self.notes.borrow_mut();
        notes.path = notes.path.wrapping_mul(65_599).wrapping_add(pc.into());
        let count = notes.fetches as usize;
        notes.fetches += 1;
        let is_noted = notes.addresses.get_mut(count).map(|slot| *slot = pc);
        drop(notes);
        let uses_r = opcode == 0xED && matches!(self.peek(pc.wrapping_add(1)), 0x4F | 0x5F);
        if uses_r || is_noted.is_none() {
            self.disturb();
        }
        opcode
    }

    fn read(&self, address: u16) -> u8 {
        self.peek(address)
    }

    #[inline(never)]
    fn peek(&self, address: u16) -> u8 {
        self.memory.read(address)
    }

    #[inline(never)]
    fn write(&mut self, address: u16, value: u8, _: u32) {
        if self.peek(address) != value {
            self.disturb();
        }
    }

    fn input(&mut self, port: u16, _: u32, _: u16) -> u8 {
        self.disturb();
        match self.script {
            Script::Reading(value) if port & 1 == 0 => value,
            _ => 0,
        }
    }

    fn output(&mut self, _: u16, _: u8, _: u32, _: u16) {
        self.disturb();
    }
}

#[derive(Clone, Copy)]
struct NotingClock<'a> {
    sandbox: &'a Sandbox<'a>,
    now: u32,
    fetches: u32,
}

impl<'a> NotingClock<'a> {
    fn on(sandbox: &'a Sandbox<'a>) -> Self {
        Self {
            sandbox,
            now: 0,
            fetches: 0,
        }
    }

    #[inline(never)]
    fn cycle(&mut self, address: u16, t_states: u32) {
        if self.sandbox.contended[quarter(address)] {
            self.sandbox.note_wait(self.now);
        }
        self.now += t_states;
    }
}

impl Clock for NotingClock<'_> {
    fn now(&self) -> u32 {
        self.now
    }

    fn undo_fetch(&mut self, begun: u32) {
        self.now = begun;
        self.fetches -= 1;
    }

    fn fetch_cycle(&mut self, address: u16) {
        self.fetches += 1;
        self.cycle(address, 4);
    }

    fn memory_cycle(&mut self, address: u16) {
        self.cycle(address, 3);
    }

    #[inline(never)]
    fn idle_cycles(&mut self, address: u16, count: u8) {
        if self.sandbox.contended[quarter(address)] && self.sandbox.memory.holds_every_cycle() {
            (0..count).for_each(|_| self.cycle(address, 1));
        } else {
            self.now += u32::from(count);
        }
    }

    fn port_cycle(&mut self, _: u16) -> u32 {
        self.now += 4;
        self.now
    }

    fn acknowledge_cycle(&mut self) {}
}
