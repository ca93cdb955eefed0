//! The Z80. This is the only module that knows z80emu, and it corrects what that gets wrong.
//!
//! Between calls the CPU is plain [`Registers`]; the chip is built for each stretch of instructions.
//! Interrupts and the cycles of a HALT are made here, so z80emu's loop never has to look for them.

mod chip;
mod copies;
mod cycles;
mod delays;
mod flavour;
#[cfg(test)]
mod fuse_cases;
mod pins;
mod repeat_flags;
mod shortcuts;

use super::code_map::Pages;
use crate::{InterruptMode, Registers};
use core::cell::Cell;
use cycles::Cycles;
pub use delays::Delay;
use pins::{Notes, Pins};
use shortcuts::Found;
use z80emu::Cpu as _;

/// The limit with which wires end a stretch after the instruction that is running.
pub const STOP: u32 = 0;

/// No opcode fetch takes fewer T-states.
pub const FETCH_T_STATES: u32 = 4;
/// In T-states, if nothing holds it up: an index prefix before a block instruction that repeats.
pub const LONGEST_INSTRUCTION: u32 = 25;

const PARITY: u16 = 0x04;
/// The other three bits are its address.
const RST: u8 = 0xC7;
/// T-states between looks for a delay loop. They grow for as long as none is found.
const SHORTEST_SLICE: u32 = 48;
const FIRST_SLICE: u32 = 512;
const LONGEST_SLICE: u32 = 8192;

/// A read, a write or an opcode fetch.
#[derive(Clone, Copy)]
pub struct Access {
    pub address: u16,
    pub ended: u32,
}

impl Access {
    pub const NONE: Self = Self {
        address: 0,
        ended: 0,
    };
}

/// A round of a loop, when nothing holds it up.
#[derive(Clone, Copy)]
pub struct Round {
    pub t_states: u32,
    pub fetches: u32,
    /// Whether it uses contended memory.
    pub may_wait: bool,
}

/// Counts T-states. Each method spends one machine cycle, and whatever wait comes with it.
pub trait Clock {
    fn now(&self) -> u32;
    /// Goes back to the start of an opcode fetch that is being undone.
    fn undo_fetch(&mut self, begun: u32);
    /// An opcode fetch, of 4 T-states.
    #[inline(always)]
    fn fetch_cycle(&mut self, address: u16) {
        self.pass(0, 1);
        self.uncounted_fetch_cycle(address);
    }
    /// One that is left to be counted later.
    fn uncounted_fetch_cycle(&mut self, address: u16);
    /// The same, at an address that [may wait](Self::may_wait).
    #[inline(always)]
    fn contended_fetch_cycle(&mut self, address: u16) {
        self.uncounted_fetch_cycle(address);
    }
    /// A read or write, of 3 T-states.
    fn memory_cycle(&mut self, address: u16);
    /// Single T-states that leave `address` on the bus.
    fn idle_cycles(&mut self, address: u16, count: u8);
    /// An I/O cycle, of 4 T-states. Returns when a written value reaches the port.
    fn port_cycle(&mut self, port: u16) -> u32;
    /// The acknowledgement of an interrupt, of 7 T-states.
    fn acknowledge_cycle(&mut self);
    /// The last access to contended memory, if the machine's bus keeps its byte.
    fn latched_access(&self) -> Option<Access> {
        None
    }
    /// For how long from now nothing at `address` can be held up.
    fn free_t_states(&self, _address: u16) -> u32 {
        0
    }
    /// Whether a cycle at `address` can ever be held up.
    fn may_wait(&self, _address: u16) -> bool {
        true
    }
    /// Spends up to `most` rounds that end before `limit`, as `spend` does one, and counts them.
    fn repeat(&mut self, _: Round, _most: u32, _limit: u32, _spend: impl Fn(&mut Self)) -> u32 {
        0
    }
    /// Spends free T-states all at once.
    fn pass(&mut self, t_states: u32, fetches: u32);
}

/// When wires are asked whether they stop before an address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breakpoints {
    None,
    /// Once for each instruction.
    InTurn,
    /// At any time, as the answer depends on the address alone.
    ByAddress,
    /// Once for each instruction in the pages that they mark.
    Marked,
}

/// What the CPU is connected to. Times are those of the [`Clock`].
pub trait Wires {
    const BREAKPOINTS: Breakpoints = Breakpoints::None;

    fn stops_before(&mut self, _pc: u16) -> bool {
        false
    }
    /// Marks the pages whose fetches need more than a read, and returns whether there are any.
    /// The wires must end the stretch when that changes.
    fn mark_pages(&mut self, _pages: &mut Pages) -> bool {
        false
    }
    fn allows_shortcuts(&mut self) -> bool {
        false
    }
    /// Whether nothing would notice the fetching of `length` bytes of code, or its reads.
    fn may_skip(&mut self, _start: u16, _length: u16, _refresh: u16) -> bool {
        false
    }
    /// Told of each fetch that may be from a marked page. Its cycle ends at `now`, with `refresh` on
    /// the bus in its second half.
    fn before_marked_fetch(&mut self, _pc: u16, _refresh: u16, _now: u32) {}
    fn fetch(&mut self, pc: u16) -> u8;
    fn read(&self, address: u16) -> u8;
    /// Reads with no effect on anything.
    fn peek(&self, address: u16) -> u8;
    fn write(&mut self, address: u16, value: u8, now: u32);
    /// [`write`](Self::write) for a copy that may be skipped, which often changes nothing.
    fn write_copied(&mut self, address: u16, value: u8, now: u32) {
        self.write(address, value, now);
    }
    /// What is on the data bus as an interrupt is taken. Nothing in a Spectrum drives it.
    fn interrupt_byte(&mut self) -> u8 {
        0xFF
    }
    /// Told before each port is used.
    fn latch(&mut self, _access: Access) {}
    /// `pc` is where the instruction's last opcode came from.
    fn input(&mut self, port: u16, now: u32, pc: u16) -> u8;
    fn output(&mut self, port: u16, value: u8, now: u32, pc: u16);
}

/// Has the compiler lay out a branch so that it is cheapest when not taken.
#[cold]
pub const fn rarely() {}

/// The registers after a reset. AF and SP come up as 0xFFFF.
pub const RESET: Registers = Registers {
    af: 0xFFFF,
    af_alt: 0xFFFF,
    sp: 0xFFFF,
    ..Registers::ZERO
};

/// What a stretch ended with, where the caller would care.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Last {
    /// `LD A,I` or `LD A,R`.
    ReadIff2,
    Breakpoint,
    Other,
}

/// Runs instructions until the clock reaches `limit`, the wires make it [`STOP`], or a HALT.
/// It runs at least one. The CPU must not be halted.
#[inline(always)]
pub fn execute<W: Wires, C: Clock + Copy>(
    registers: &mut Registers,
    wires: W,
    clock: &mut C,
    limit: &Cell<u32>,
) -> Last {
    let mut z80 = chip::build(registers);
    let mut notes = Notes::new(clock.now());
    let mut pins = Pins::new(wires, limit, &mut notes);
    let mut cycles = Cycles::new(*clock, &mut pins.wires);
    // Only IFF1 and IFF2 that differ, as in an NMI handler, make RETN special.
    let in_nmi_handler = registers.iff2 && !registers.iff1;
    let mut end = if in_nmi_handler { 0 } else { limit.get() }.max(clock.now() + 1);
    let mut slice = FIRST_SLICE;
    limit.set(end.min(clock.now() + slice));
    loop {
        // The only early exit is a HALT, which shows in the chip's state.
        let _ = z80.execute_with_limit(&mut pins, &mut cycles, limit);
        let (pc, now) = (z80.get_pc(), cycles.clock.now());
        if limit.get() == STOP {
            end = now;
        }
        // Finish a prefixed instruction. In a run of prefixes, all but the last do nothing.
        if z80.is_after_prefix() && (now < end || !pins::is_index_prefix(pins.wires.peek(pc))) {
            limit.set(now + 1);
            continue;
        }
        let is_overwritten = (pins.notes.repeating(cycles.last_fetch, pc)).is_some_and(|opcode| {
            [pc, pc.wrapping_add(1)].map(|at| pins.wires.peek(at)) != [0xED, opcode]
        });
        if now >= end || z80.is_halt() || is_overwritten {
            break;
        }
        slice = match shortcuts::skip(&mut z80, &mut pins.wires, &mut cycles.clock, end) {
            Found::Nothing if slice < FIRST_SLICE => slice + SHORTEST_SLICE,
            Found::Nothing => LONGEST_SLICE.min(4 * slice),
            Found::Copy => slice,
            Found::Delay => SHORTEST_SLICE,
            Found::MidDelay => 1,
        };
        limit.set(end.min(cycles.clock.now() + slice));
    }
    *clock = cycles.clock;
    clock.pass(0, z80.flavour.begun);
    *registers = chip::registers(&z80);

    if let Some(fetch) = notes.cancelled_fetch {
        chip::undo_nop(&z80, registers);
        registers.interrupt_deferred = fetch.is_uninterruptible;
        clock.undo_fetch(fetch.begun);
        cycles.last_fetch = fetch.last_fetch;
    }
    if let Some(opcode) = notes.repeating(cycles.last_fetch, registers.pc) {
        repeat_flags::correct(registers, opcode);
    }
    // RETN and RETI restore IFF1 too late for the interrupt that would follow them.
    registers.interrupt_deferred |= in_nmi_handler && registers.iff1;

    if notes.cancelled_fetch.is_some() {
        Last::Breakpoint
    } else if notes.extended(cycles.last_fetch) & 0xF7 == 0x57 {
        Last::ReadIff2
    } else {
        Last::Other
    }
}

/// An NMOS Z80 clears IFF2 for an interrupt before `LD A,I` or `LD A,R` has copied it to P/V.
pub fn lose_iff2_copy(registers: &mut Registers) {
    registers.af &= !PARITY;
    registers.q = registers.f();
}

/// One cycle of a HALT: the CPU fetches the byte after it and does nothing with it.
pub fn halted_cycle(registers: &mut Registers, wires: &mut impl Wires, clock: &mut impl Clock) {
    let address = registers.pc.wrapping_add(1);
    count_halted_cycles(registers, 1);
    clock.fetch_cycle(address);
    let refresh = u16::from_be_bytes([registers.i, registers.r]);
    wires.before_marked_fetch(address, refresh, clock.now());
    wires.fetch(address);
}

/// What that many cycles of a HALT do to the registers.
pub fn count_halted_cycles(registers: &mut Registers, cycles: u32) {
    registers.interrupt_deferred = false;
    refresh(registers, cycles);
}

/// Counts fetches in R, whose top bit never changes.
pub fn refresh(registers: &mut Registers, fetches: u32) {
    registers.r = registers.r & 0x80 | registers.r.wrapping_add(fetches as u8) & 0x7F;
}

/// Takes a maskable interrupt.
pub fn interrupt(registers: &mut Registers, wires: &mut impl Wires, clock: &mut impl Clock) {
    registers.iff2 = false;
    begin_interrupt(registers);
    clock.acknowledge_cycle();
    let byte = wires.interrupt_byte();
    push_pc(registers, wires, clock);
    registers.pc = match registers.im {
        InterruptMode::Zero if byte & RST == RST => u16::from(byte & !RST),
        InterruptMode::Zero | InterruptMode::One => 0x0038,
        InterruptMode::Two => {
            let vector = u16::from_be_bytes([registers.i, byte]);
            u16::from_le_bytes([vector, vector.wrapping_add(1)].map(|address| {
                clock.memory_cycle(address);
                wires.read(address)
            }))
        }
    };
    registers.memptr = registers.pc;
}

/// Takes a non-maskable interrupt, which even the instruction after EI does not hold off.
pub fn nmi(registers: &mut Registers, wires: &mut impl Wires, clock: &mut impl Clock) {
    begin_interrupt(registers);
    clock.fetch_cycle(registers.pc);
    clock.idle_cycles(u16::from_be_bytes([registers.i, registers.r]), 1);
    push_pc(registers, wires, clock);
    registers.pc = 0x0066;
    registers.memptr = registers.pc;
}

fn begin_interrupt(registers: &mut Registers) {
    registers.pc = registers.pc.wrapping_add(registers.halted.into());
    registers.halted = false;
    registers.interrupt_deferred = false;
    registers.iff1 = false;
    registers.q = 0;
    refresh(registers, 1);
}

fn push_pc(registers: &mut Registers, wires: &mut impl Wires, clock: &mut impl Clock) {
    for byte in registers.pc.to_be_bytes() {
        registers.sp = registers.sp.wrapping_sub(1);
        clock.memory_cycle(registers.sp);
        wires.write(registers.sp, byte, clock.now());
    }
}
