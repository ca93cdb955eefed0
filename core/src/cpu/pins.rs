//! Presents a [`Clock`] and [`Wires`] to z80emu. All of it is inlined into the instructions.

use super::{Clock, STOP, Wires, rarely};
use core::{
    cell::Cell,
    marker::PhantomData,
    num::{NonZeroU8, NonZeroU16},
};

const NOP: u8 = 0x00;
/// A limit that has z80emu return after this instruction, without ending the stretch.
const PAUSE: u32 = STOP + 1;

pub const fn is_index_prefix(opcode: u8) -> bool {
    opcode & 0xDF == 0xDD
}

/// When a machine cycle began and ended. An I/O cycle "begins" when a write takes effect.
#[derive(Clone, Copy)]
pub struct Span {
    begun: u32,
    ended: u32,
}

/// The lifetime is that of the limit.
pub struct Cycles<'a, C>(pub C, pub PhantomData<&'a ()>);

impl<C: Clock> Cycles<'_, C> {
    #[inline(always)]
    fn since(&self, begun: u32) -> Span {
        Span {
            begun,
            ended: self.0.now(),
        }
    }
}

pub struct Pins<'a, W> {
    pub wires: W,
    limit: &'a Cell<u32>,
    pub last_fetch_address: u16,
    pub last_opcode: u8,
    /// When the fetch began that a breakpoint turned into a NOP.
    pub cancelled_fetch: Option<u32>,
    next_fetch: Fetch,
}

/// Tells the start of an instruction from the opcode after a prefix.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fetch {
    Instruction,
    /// An instruction after `EI`, or after a prefix that does nothing.
    Uninterruptible,
    /// The caller has already asked about this instruction.
    First,
    AfterIndexPrefix,
    AfterOtherPrefix,
}

impl<'a, W: Wires> Pins<'a, W> {
    #[inline(always)]
    pub fn new(wires: W, limit: &'a Cell<u32>) -> Self {
        Self {
            wires,
            limit,
            last_fetch_address: 0,
            last_opcode: NOP,
            cancelled_fetch: None,
            next_fetch: Fetch::First,
        }
    }

    /// Whether the last instruction was `LDIR` or one of its kin, and has wound PC back to itself.
    #[inline(always)]
    pub fn is_repeating(&self, pc: u16) -> bool {
        self.last_opcode & 0xF4 == 0xB0 && pc == self.last_fetch_address.wrapping_sub(1)
    }

    /// Whether no interrupt can come next. This is known only with breakpoints.
    pub fn defers_interrupt(&self) -> bool {
        self.next_fetch == Fetch::Uninterruptible
    }

    #[inline(always)]
    fn notice_extended(&self, opcode: u8) {
        match opcode {
            // `LD I,A` may bring snow, which not all wires look for.
            0x47 => self.limit.set(STOP),
            // `LDIR` and `LDDR` go on in bulk. Like those that use a port, they can remove themselves.
            0xB0 | 0xB8 | 0xB2 | 0xBA | 0xB3 | 0xBB => self.limit.set(self.limit.get().min(PAUSE)),
            _ => {}
        }
    }

    #[inline(always)]
    fn follow_prefixes(&mut self, pc: u16, opcode: u8) {
        // CB, DD, ED, FB and FD are all of the form 11xx 1xx1.
        if opcode & 0xC9 != 0xC9 {
            self.next_fetch = Fetch::Instruction;
            return;
        }
        self.next_fetch = match (self.next_fetch, opcode) {
            // After DD CB come a displacement and an opcode that is read like any operand.
            (Fetch::AfterOtherPrefix, _) | (Fetch::AfterIndexPrefix, 0xCB) => Fetch::Instruction,
            (_, 0xDD | 0xFD) if is_index_prefix(self.wires.peek(pc.wrapping_add(1))) => {
                Fetch::Uninterruptible
            }
            (_, 0xDD | 0xFD) => Fetch::AfterIndexPrefix,
            (_, 0xCB | 0xED) => Fetch::AfterOtherPrefix,
            (_, 0xFB) => Fetch::Uninterruptible,
            _ => Fetch::Instruction,
        };
    }
}

impl<'a, C: Clock> z80emu::Clock for Cycles<'a, C> {
    type Limit = &'a Cell<u32>;
    type Timestamp = Span;

    #[inline(always)]
    fn is_past_limit(&self, limit: Self::Limit) -> bool {
        self.0.now() >= limit.get()
    }

    fn add_irq(&mut self, _: u16) -> Span {
        self.as_timestamp()
    }

    #[inline(always)]
    fn add_no_mreq(&mut self, address: u16, count: NonZeroU8) {
        self.0.idle_cycles(address, count.get());
    }

    #[inline(always)]
    fn add_m1(&mut self, address: u16) -> Span {
        let begun = self.0.now();
        self.0.fetch_cycle(address);
        self.since(begun)
    }

    #[inline(always)]
    fn add_mreq(&mut self, address: u16) -> Span {
        let begun = self.0.now();
        self.0.memory_cycle(address);
        self.since(begun)
    }

    #[inline(always)]
    fn add_io(&mut self, port: u16) -> Span {
        let written = self.0.port_cycle(port);
        self.since(written)
    }

    fn add_wait_states(&mut self, _: u16, _: NonZeroU16) {}

    #[inline(always)]
    fn as_timestamp(&self) -> Span {
        self.since(self.0.now())
    }
}

impl<W: Wires> z80emu::Memory for Pins<'_, W> {
    type Timestamp = Span;

    #[inline(always)]
    fn read_opcode(&mut self, pc: u16, refresh: u16, cycle: Span) -> u8 {
        if W::HAS_BREAKPOINTS
            && matches!(self.next_fetch, Fetch::Instruction | Fetch::Uninterruptible)
            && self.wires.stops_before(pc)
        {
            self.cancelled_fetch = Some(cycle.begun);
            self.limit.set(STOP);
            return NOP;
        }
        let opcode = self.wires.fetch(pc, refresh, cycle.ended);
        self.last_fetch_address = pc;
        self.last_opcode = opcode;
        if opcode == 0xED {
            rarely();
            self.notice_extended(self.wires.peek(pc.wrapping_add(1)));
        }

        if W::HAS_BREAKPOINTS {
            self.follow_prefixes(pc, opcode);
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
        (
            self.wires
                .input(port, cycle.ended - 1, self.last_fetch_address),
            None,
        )
    }

    #[inline(always)]
    fn write_io(&mut self, port: u16, value: u8, cycle: Span) -> (Option<()>, Option<NonZeroU16>) {
        self.wires
            .output(port, value, cycle.begun, self.last_fetch_address);
        (None, None)
    }
}
