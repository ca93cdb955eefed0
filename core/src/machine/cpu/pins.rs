//! Presents [`Wires`] to z80emu. All of it is inlined into the instructions.

use super::{
    Access, Breakpoints, STOP, Wires, copies,
    cycles::{Fetch, Span},
    rarely,
};
use core::{cell::Cell, mem, num::NonZeroU16};

const NOP: u8 = 0x00;
const EI: u8 = 0xFB;
const NO_OPCODE: u16 = 0x100;
/// A limit that has z80emu return after this instruction, without ending the stretch.
const PAUSE: u32 = STOP + 1;

pub const fn is_index_prefix(opcode: u8) -> bool {
    opcode & 0xDF == 0xDD
}

/// A fetch that a breakpoint turned into a NOP.
#[derive(Clone, Copy)]
pub struct CancelledFetch {
    pub begun: u32,
    pub last_fetch: Fetch,
    /// Whether it came after `EI`, or after a prefix that does nothing.
    pub is_uninterruptible: bool,
}

/// What the pins have seen in this stretch.
pub struct Notes {
    pub cancelled_fetch: Option<CancelledFetch>,
    /// The last opcode after ED, or a NOP if one after CB came later.
    extended: u8,
    /// With breakpoints, the last opcode that did not follow CB or ED, or [`NO_OPCODE`].
    last_lead: u16,
    last_marked_fetch: Access,
    start: u32,
}

impl Notes {
    #[inline(always)]
    pub fn new(start: u32) -> Self {
        Self {
            cancelled_fetch: None,
            extended: NOP,
            last_lead: NO_OPCODE,
            last_marked_fetch: Access::NONE,
            start,
        }
    }

    /// The last instruction's opcode after ED, or else that of a NOP.
    #[inline(always)]
    pub fn extended(&self, last: Fetch) -> u8 {
        if last.is_second() { self.extended } else { NOP }
    }

    /// That opcode, if it was `LDIR` or one of its kin, and has wound PC back to itself.
    #[inline(always)]
    pub fn repeating(&self, last: Fetch, pc: u16) -> Option<u8> {
        let opcode = self.extended(last);
        (opcode & 0xF4 == 0xB0 && pc == last.address().wrapping_sub(1)).then_some(opcode)
    }
}

/// No field is written while the CPU runs, so the compiler can keep the memory's address at hand.
pub struct Pins<'a, W> {
    pub wires: W,
    limit: &'a Cell<u32>,
    pub notes: &'a mut Notes,
}

impl<'a, W: Wires> Pins<'a, W> {
    #[inline(always)]
    pub fn new(wires: W, limit: &'a Cell<u32>, notes: &'a mut Notes) -> Self {
        Self {
            wires,
            limit,
            notes,
        }
    }

    #[inline(always)]
    fn notice_extended(&mut self, pc: u16, opcode: u8) {
        self.notes.extended = opcode;
        match opcode {
            // `LD I,A` may bring snow, which not all wires look for.
            0x47 => self.limit.set(STOP),
            // `LDIR` and `LDDR` go on in bulk. Like those that use a port, they can remove themselves.
            0xB0 | 0xB8 | 0xB2 | 0xBA | 0xB3 | 0xBB => self.limit.set(self.limit.get().min(PAUSE)),
            // So do rows of `LDI` and `LDD`.
            0xA0 | 0xA8
                if self.wires.allows_shortcuts()
                    && copies::begins_row(&self.wires, pc.wrapping_add(1), opcode) =>
            {
                self.limit.set(self.limit.get().min(PAUSE));
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn latch(&mut self, cycle: Span) {
        if let Some(access) = cycle.latched_access {
            self.wires.latch(access);
        }
    }

    #[inline(always)]
    fn meets_breakpoint(&mut self, pc: u16, cycle: Span) -> bool {
        match W::BREAKPOINTS {
            Breakpoints::None => false,
            Breakpoints::InTurn => self.begins_later_instruction(pc) && self.wires.stops_before(pc),
            Breakpoints::Marked => {
                cycle.is_marked && {
                    self.note_marked_fetch(pc, cycle);
                    self.begins_later_instruction(pc) && self.wires.stops_before(pc)
                }
            }
            Breakpoints::ByAddress => {
                self.wires.stops_before(pc) && {
                    rarely();
                    self.begins_later_instruction(pc)
                }
            }
        }
    }

    /// Works out the last lead, as far as it matters: a prefix or `EI` ends as the next fetch begins.
    #[inline(always)]
    fn note_marked_fetch(&mut self, pc: u16, cycle: Span) {
        let fetch = Access {
            address: pc,
            ended: cycle.ended,
        };
        let last = mem::replace(&mut self.notes.last_marked_fetch, fetch);
        self.notes.last_lead = match cycle.begun {
            begun if begun == self.notes.start => NO_OPCODE,
            begun if begun == last.ended => self.wires.peek(last.address).into(),
            _ => NOP.into(),
        };
    }

    /// The caller has already asked about the first. In a run of prefixes, each begins another.
    #[inline(always)]
    fn begins_later_instruction(&self, pc: u16) -> bool {
        u8::try_from(self.notes.last_lead)
            .is_ok_and(|lead| !is_index_prefix(lead) || is_index_prefix(self.wires.peek(pc)))
    }
}

impl<W: Wires> z80emu::Memory for Pins<'_, W> {
    type Timestamp = Span;

    #[inline(always)]
    fn read_opcode(&mut self, pc: u16, refresh: u16, cycle: Span) -> u8 {
        if !cycle.is_second_opcode && self.meets_breakpoint(pc, cycle) {
            let lead = self.notes.last_lead as u8;
            self.notes.cancelled_fetch = Some(CancelledFetch {
                begun: cycle.begun,
                last_fetch: cycle.last_fetch,
                is_uninterruptible: lead == EI || is_index_prefix(lead),
            });
            self.limit.set(STOP);
            return NOP;
        }
        if cycle.is_marked {
            self.wires.before_marked_fetch(pc, refresh, cycle.ended);
        }
        let opcode = self.wires.fetch(pc);
        if cycle.is_second_opcode {
            self.notes.extended = NOP;
            if self.wires.peek(pc.wrapping_sub(1)) == 0xED {
                self.notice_extended(pc, opcode);
            }
        } else if matches!(W::BREAKPOINTS, Breakpoints::InTurn | Breakpoints::ByAddress) {
            self.notes.last_lead = opcode.into();
        }
        opcode
    }

    #[inline(always)]
    fn read_mem(&self, address: u16, _: Span) -> u8 {
        self.wires.read(address)
    }

    #[inline(always)]
    fn read_mem16(&self, address: u16, _: Span) -> u16 {
        u16::from_le_bytes([
            self.wires.read(address),
            self.wires.read(address.wrapping_add(1)),
        ])
    }

    #[inline(always)]
    fn write_mem(&mut self, address: u16, value: u8, cycle: Span) {
        self.wires.write(address, value, cycle.ended);
    }
}

impl<W: Wires> z80emu::Io for Pins<'_, W> {
    type Timestamp = Span;
    type WrIoBreak = ();
    type RetiBreak = ();

    /// The CPU samples the bus in the cycle's last T-state.
    #[inline(always)]
    fn read_io(&mut self, port: u16, cycle: Span) -> (u8, Option<NonZeroU16>) {
        self.latch(cycle);
        (
            self.wires
                .input(port, cycle.ended - 1, cycle.last_fetch.address()),
            None,
        )
    }

    #[inline(always)]
    fn write_io(&mut self, port: u16, value: u8, cycle: Span) -> (Option<()>, Option<NonZeroU16>) {
        self.latch(cycle);
        self.wires
            .output(port, value, cycle.begun, cycle.last_fetch.address());
        (None, None)
    }
}
