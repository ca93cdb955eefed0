//! Presents a [`Clock`] to z80emu. All of it is inlined into the instructions.

use super::{Access, Clock, FETCH_T_STATES, Pages, Wires, rarely};
use core::{
    cell::Cell,
    marker::PhantomData,
    mem,
    num::{NonZeroU8, NonZeroU16},
};

/// When a machine cycle began and ended. An I/O cycle "begins" when a write takes effect.
#[derive(Clone, Copy)]
pub struct Span {
    pub begun: u32,
    pub ended: u32,
    /// The last opcode fetch before it.
    pub last_fetch: Fetch,
    /// Whether it fetches the opcode after CB or ED.
    pub is_second_opcode: bool,
    /// Whether it fetches from a page that the wires may have marked.
    pub is_marked: bool,
    /// Only an I/O cycle has one.
    pub latched_access: Option<Access>,
}

/// Where an opcode came from, and whether it followed CB or ED. One store writes both.
#[derive(Clone, Copy)]
pub struct Fetch(u32);

impl Fetch {
    #[inline(always)]
    fn new(address: u16, is_second: bool) -> Self {
        Self(u32::from(is_second) << 16 | u32::from(address))
    }

    #[inline(always)]
    pub fn address(self) -> u16 {
        self.0 as u16
    }

    #[inline(always)]
    pub fn is_second(self) -> bool {
        self.0 >> 16 != 0
    }
}

/// The lifetime is that of the limit. With the clock first, one pointer serves for all of it.
#[repr(C)]
pub struct Cycles<'a, C> {
    pub clock: C,
    pub last_fetch: Fetch,
    /// When z80emu last asked about the limit, as it does just before each opcode but the one after
    /// CB or ED. The compiler can tell the two apart by this, so only those pay for the difference.
    asked_at: Cell<u32>,
    has_marks: bool,
    /// The pages that are marked or contended. One test serves for both.
    slow_pages: Pages,
    limit: PhantomData<&'a ()>,
}

impl<C: Clock> Cycles<'_, C> {
    #[inline(always)]
    pub fn new(clock: C, wires: &mut impl Wires) -> Self {
        let mut slow_pages = [false; 256];
        let has_marks = wires.mark_pages(&mut slow_pages);
        let quarters = slow_pages.as_chunks_mut().0.iter_mut();
        for (pages, address) in quarters.zip([0, 0x4000, 0x8000, 0xC000]) {
            if clock.may_wait(address) {
                *pages = [true; 64];
            }
        }
        Self {
            clock,
            last_fetch: Fetch::new(0, false),
            asked_at: Cell::new(0),
            has_marks,
            slow_pages,
            limit: PhantomData,
        }
    }

    #[inline(always)]
    fn since(&self, begun: u32) -> Span {
        Span {
            begun,
            ended: self.clock.now(),
            last_fetch: self.last_fetch,
            is_second_opcode: false,
            is_marked: false,
            latched_access: None,
        }
    }
}

impl<'a, C: Clock> z80emu::Clock for Cycles<'a, C> {
    type Limit = &'a Cell<u32>;
    type Timestamp = Span;

    #[inline(always)]
    fn is_past_limit(&self, limit: Self::Limit) -> bool {
        if self.clock.now() >= limit.get() {
            rarely();
            return true;
        }
        self.asked_at.set(self.clock.now());
        false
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
        let is_second = begun != self.asked_at.get();
        // The flavour counts the first opcodes.
        self.clock.pass(0, is_second.into());
        let mut is_marked = false;
        if self.slow_pages[usize::from(address >> 8)] {
            rarely();
            is_marked = self.has_marks;
            if is_marked {
                rarely();
                self.clock.uncounted_fetch_cycle(address);
            } else {
                self.clock.contended_fetch_cycle(address);
            }
        } else {
            self.clock.pass(FETCH_T_STATES, 0);
        }
        Span {
            last_fetch: mem::replace(&mut self.last_fetch, Fetch::new(address, is_second)),
            is_second_opcode: is_second,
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
