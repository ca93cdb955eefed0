//! Presents a [`Clock`] and [`Wires`] to z80emu. All of it is inlined into the instructions.

use super::{
    Access, Breakpoints, Clock, FETCH_T_STATES, LONGEST_INSTRUCTION, Pages, STOP, Wires, copies,
    rarely,
};
use core::{
    cell::Cell,
    hint,
    marker::PhantomData,
    mem,
    num::{NonZeroU8, NonZeroU16},
};

const NOP: u8 = 0x00;
const EI: u8 = 0xFB;
const NO_OPCODE: u16 = 0x100;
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
    /// Whether it fetches the opcode after CB or ED.
    is_second_opcode: bool,
    /// Whether it fetches from a page that the wires may have marked.
    is_marked: bool,
    /// Only an I/O cycle has one.
    latched_access: Option<Access>,
}

/// The lifetime is that of the limit. With the clock first, one pointer serves for all of it.
#[repr(C)]
pub struct Cycles<'a, C, W> {
    pub clock: C,
    /// When z80emu last asked about the limit, as it does just before each opcode but the one after
    /// CB or ED. The compiler can tell the two apart by this, so only those pay for the difference.
    asked_at: Cell<u32>,
    /// With [`Breakpoints::Marked`], the pages that are marked or contended. One test serves for both.
    slow_pages: Pages,
    limit: PhantomData<(&'a (), W)>,
}

impl<C: Clock, W: Wires> Cycles<'_, C, W> {
    #[inline(always)]
    pub fn new(clock: C, wires: &mut W, limit: u32) -> Self {
        let mut slow_pages = wires.marked_pages();
        let reach = limit.saturating_sub(clock.now()) + LONGEST_INSTRUCTION;
        let quarters = slow_pages.as_chunks_mut().0.iter_mut();
        for (pages, address) in quarters.zip([0, 0x4000, 0x8000, 0xC000]) {
            // A bus that keeps its last byte does so off the paper too.
            let is_slow = clock.free_t_states(address) < reach || clock.latched_access().is_some();
            if W::BREAKPOINTS == Breakpoints::Marked && clock.may_wait(address) && is_slow {
                *pages = [true; 64];
            }
        }
        Self {
            clock,
            asked_at: Cell::new(0),
            slow_pages,
            limit: PhantomData,
        }
    }

    #[inline(always)]
    fn since(&self, begun: u32) -> Span {
        Span {
            begun,
            ended: self.clock.now(),
            is_second_opcode: false,
            is_marked: false,
            latched_access: None,
        }
    }
}

/// Where the last opcode came from, and what it was if it followed ED. One store writes it.
#[derive(Clone, Copy)]
pub struct LastFetch(u32);

impl LastFetch {
    #[inline(always)]
    fn new(address: u16, extended: u8) -> Self {
        Self(u32::from(extended) << 16 | u32::from(address))
    }

    #[inline(always)]
    fn address(self) -> u16 {
        self.0 as u16
    }

    /// The opcode after ED, or else that of a NOP.
    #[inline(always)]
    pub fn extended(self) -> u8 {
        (self.0 >> 16) as u8
    }

    /// Whether it was `LDIR` or one of its kin, and has wound PC back to itself.
    #[inline(always)]
    pub fn is_repeating(self, pc: u16) -> bool {
        self.extended() & 0xF4 == 0xB0 && pc == self.address().wrapping_sub(1)
    }
}

/// A fetch that a breakpoint turned into a NOP.
#[derive(Clone, Copy)]
pub struct CancelledFetch {
    pub begun: u32,
    /// Whether it came after `EI`, or after a prefix that does nothing.
    pub is_uninterruptible: bool,
}

pub struct Pins<'a, W> {
    pub wires: W,
    limit: &'a Cell<u32>,
    pub last_fetch: LastFetch,
    pub cancelled_fetch: Option<CancelledFetch>,
    /// With breakpoints, the last opcode that did not follow CB or ED, or [`NO_OPCODE`].
    last_lead: u16,
    last_marked_fetch: Access,
    /// When the stretch began.
    start: u32,
}

impl<'a, W: Wires> Pins<'a, W> {
    #[inline(always)]
    pub fn new(wires: W, limit: &'a Cell<u32>, start: u32) -> Self {
        Self {
            wires,
            limit,
            last_fetch: LastFetch::new(0, NOP),
            cancelled_fetch: None,
            last_lead: NO_OPCODE,
            last_marked_fetch: Access::NONE,
            start,
        }
    }

    #[inline(always)]
    fn notice_extended(&mut self, pc: u16, opcode: u8) {
        self.last_fetch = LastFetch::new(pc, opcode);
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
                cycle.is_marked && self.wires.is_watching() && {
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
        let last = mem::replace(&mut self.last_marked_fetch, fetch);
        self.last_lead = match cycle.begun {
            begun if begun == self.start => NO_OPCODE,
            begun if begun == last.ended => self.wires.peek(last.address).into(),
            _ => NOP.into(),
        };
    }

    /// The caller has already asked about the first. In a run of prefixes, each begins another.
    #[inline(always)]
    fn begins_later_instruction(&self, pc: u16) -> bool {
        u8::try_from(self.last_lead)
            .is_ok_and(|lead| !is_index_prefix(lead) || is_index_prefix(self.wires.peek(pc)))
    }
}

impl<'a, C: Clock, W: Wires> z80emu::Clock for Cycles<'a, C, W> {
    type Limit = &'a Cell<u32>;
    type Timestamp = Span;

    #[inline(always)]
    fn is_past_limit(&self, limit: Self::Limit) -> bool {
        self.asked_at.set(self.clock.now());
        self.clock.now() >= limit.get()
    }

    fn add_irq(&mut self, _: u16) -> Span {
        self.as_timestamp()
    }

    #[inline(always)]
    fn add_no_mreq(&mut self, address: u16, count: NonZeroU8) {
        self.clock.idle_cycles(address, count.get());
    }

    #[inline(always)]
    fn add_m1(&mut self, address: u16) -> Span {
        let begun = self.clock.now();
        let is_second_opcode = begun != self.asked_at.get();
        let mut is_marked = false;
        if is_second_opcode {
            self.clock.fetch_cycle(address);
        } else if W::BREAKPOINTS != Breakpoints::Marked {
            self.clock.uncounted_fetch_cycle(address);
        } else if self.slow_pages[usize::from(address >> 8)] {
            rarely();
            self.clock.uncounted_fetch_cycle(address);
            is_marked = true;
        } else {
            self.clock.pass(FETCH_T_STATES, 0);
        }
        Span {
            is_second_opcode,
            is_marked,
            ..self.since(begun)
        }
    }

    #[inline(always)]
    fn add_mreq(&mut self, address: u16) -> Span {
        let begun = self.clock.now();
        self.clock.memory_cycle(address);
        self.since(begun)
    }

    #[inline(always)]
    fn add_io(&mut self, port: u16) -> Span {
        let written = self.clock.port_cycle(port);
        Span {
            latched_access: self.clock.latched_access(),
            ..self.since(written)
        }
    }

    fn add_wait_states(&mut self, _: u16, _: NonZeroU16) {}

    #[inline(always)]
    fn as_timestamp(&self) -> Span {
        self.since(self.clock.now())
    }
}

impl<W: Wires> z80emu::Memory for Pins<'_, W> {
    type Timestamp = Span;

    #[inline(always)]
    fn read_opcode(&mut self, pc: u16, refresh: u16, cycle: Span) -> u8 {
        if !cycle.is_second_opcode && self.meets_breakpoint(pc, cycle) {
            let lead = self.last_lead as u8;
            self.cancelled_fetch = Some(CancelledFetch {
                begun: cycle.begun,
                is_uninterruptible: lead == EI || is_index_prefix(lead),
            });
            self.limit.set(STOP);
            return NOP;
        }
        let opcode = self.wires.fetch(pc, refresh, cycle.ended);
        self.last_fetch = LastFetch::new(pc, NOP);

        // This costs nothing, and stops the compiler from keeping all state on the stack for the
        // sake of a run of prefixes, which takes a quarter more instructions.
        hint::black_box(());
        if cycle.is_second_opcode {
            if self.wires.peek(pc.wrapping_sub(1)) == 0xED {
                self.notice_extended(pc, opcode);
            }
        } else if matches!(W::BREAKPOINTS, Breakpoints::InTurn | Breakpoints::ByAddress) {
            self.last_lead = opcode.into();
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
                .input(port, cycle.ended - 1, self.last_fetch.address()),
            None,
        )
    }

    #[inline(always)]
    fn write_io(&mut self, port: u16, value: u8, cycle: Span) -> (Option<()>, Option<NonZeroU16>) {
        self.latch(cycle);
        self.wires
            .output(port, value, cycle.begun, self.last_fetch.address());
        (None, None)
    }
}
