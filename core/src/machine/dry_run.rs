//! A copy of the CPU that runs on for a moment and changes nothing, to see what a program will do.

use crate::{
    Registers,
    machine::{
        cpu::{self, Breakpoints, Clock, Wires},
        device::View,
        memory::{Quarters, quarter},
    },
};
use core::cell::{Cell, RefCell};

const MOST_FETCHES: usize = 64;
const MOST_WAITS: usize = 96;
const MOST_WRITES: usize = 16;
/// What the ULA's port reads with the tape low and no key held, and the tape's bit in it.
const AT_REST: u8 = 0xBF;
pub const EAR: u8 = 0x40;

/// What the copy did. Its writes never reach the machine, and nothing holds it up.
pub struct DryRun {
    pub registers: Registers,
    pub t_states: u32,
    pub fetches: u32,
    /// A hash of the addresses of the opcodes.
    pub path: u32,
    /// A bit for each of those addresses, modulo 128.
    pub visited: u128,
    /// A hash of what it wrote under a [`Wave`], and its reads of the ULA.
    pub written: u32,
    pub reads: u32,
    /// Whether it changed no memory and used neither a port nor R, and all of it is noted.
    pub is_inert: bool,
    addresses: [u16; MOST_FETCHES],
    waits: [u16; MOST_WAITS],
    wait_count: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Script {
    /// For all the time given, with these bits of the ULA's port flipped.
    Steady(u8),
    /// For [`Wave::READS`] reads. The copy can read back its latest writes, and so make calls.
    Wave(Wave),
    /// Until PC is back where it began, or the run is no longer inert.
    OneRound,
}

/// Bits of the ULA's port that are flipped in some reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Wave {
    pub flipped: u8,
    /// A bit for each read, from the lowest.
    pub when: u32,
}

impl Wave {
    pub const READS: u32 = 20;

    fn value(self, port: u16, read: u32) -> u8 {
        // No key shows unless a half-row is chosen. SPACE is left out, as loaders take it for BREAK.
        let live = match port >> 8 {
            0xFF => EAR,
            ..0x80 => !1,
            _ => !0,
        };
        let is_flipped = self.when.wrapping_shr(read) & 1 != 0;
        AT_REST ^ if is_flipped { self.flipped & live } else { 0 }
    }
}

impl DryRun {
    pub fn of(registers: &Registers, view: View<'_>, script: Script, t_states: u16) -> Self {
        let sandbox = Sandbox {
            view,
            contended: (view.memory)
                .contended()
                .map(|is| is && script == Script::OneRound),
            script,
            start: registers.pc,
            limit: Cell::new(t_states.into()),
            writes: Default::default(),
            write_count: Cell::new(0),
            notes: RefCell::new(Self {
                registers: *registers,
                t_states: 0,
                fetches: 0,
                path: 0,
                visited: 0,
                written: 0,
                reads: 0,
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
    view: View<'a>,
    contended: Quarters,
    script: Script,
    start: u16,
    limit: Cell<u32>,
    writes: [Cell<(u16, u8)>; MOST_WRITES],
    write_count: Cell<usize>,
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
    fn fetch(&mut self, pc: u16) -> u8 {
        if self.view.memory.switches_dos(pc) {
            self.disturb();
            self.limit.set(cpu::STOP);
        }
        let opcode = self.peek(pc);
        let mut notes = self.notes.borrow_mut();
        if self.script != Script::OneRound {
            notes.path = hash(notes.path, pc.into());
            notes.visited |= 1 << (pc % 128);
            return opcode;
        }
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

    #[inline(never)]
    fn read(&self, address: u16) -> u8 {
        let count = self.write_count.get();
        let latest = (count.saturating_sub(MOST_WRITES)..count).rev();
        let mut writes = latest.map(|index| self.writes[index % MOST_WRITES].get());
        match writes.find(|&(at, _)| at == address) {
            Some((_, value)) => value,
            None => self.view.read(address),
        }
    }

    #[inline(never)]
    fn peek(&self, address: u16) -> u8 {
        self.view.read(address)
    }

    #[inline(never)]
    fn write(&mut self, address: u16, value: u8, _: u32) {
        if matches!(self.script, Script::Wave(_)) {
            let count = self.write_count.replace(self.write_count.get() + 1);
            self.writes[count % MOST_WRITES].set((address, value));
            let written = &mut self.notes.borrow_mut().written;
            *written = hash(*written, u32::from(address) << 8 | u32::from(value));
        } else if self.peek(address) != value {
            self.disturb();
        }
    }

    #[inline(never)]
    fn input(&mut self, port: u16, _: u32, _: u16) -> u8 {
        self.disturb();
        match self.script {
            Script::Steady(flipped) if port & 1 == 0 => AT_REST ^ flipped,
            Script::Wave(wave) if port & 1 == 0 => {
                let reads = &mut self.notes.borrow_mut().reads;
                *reads += 1;
                if *reads == Wave::READS {
                    self.limit.set(cpu::STOP);
                }
                wave.value(port, *reads - 1)
            }
            _ => 0,
        }
    }

    fn output(&mut self, _: u16, _: u8, _: u32, _: u16) {
        self.disturb();
    }
}

fn hash(so_far: u32, next: u32) -> u32 {
    so_far.wrapping_mul(65_599).wrapping_add(next)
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

    fn pass(&mut self, t_states: u32, fetches: u32) {
        self.now += t_states;
        self.fetches += fetches;
    }

    fn uncounted_fetch_cycle(&mut self, address: u16) {
        self.cycle(address, 4);
    }

    fn memory_cycle(&mut self, address: u16) {
        self.cycle(address, 3);
    }

    #[inline(never)]
    fn idle_cycles(&mut self, address: u16, count: u8) {
        if self.sandbox.contended[quarter(address)] && self.sandbox.view.memory.holds_every_cycle()
        {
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
