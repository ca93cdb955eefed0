//! A probe that is a table of addresses, and so can share the CPU of a run with no probe.

use super::probe::Probe;
use core::ops::RangeInclusive;

const ADDRESSES: usize = 0x1_0000;
const STOP: u8 = 0x80;
const MOST_KEY_READS: usize = 128;

/// A flag for each 256 bytes.
pub type Pages = [bool; 256];

/// Breakpoints, as a table of 64K. Any other [`Probe`] costs a program further copies of the whole
/// CPU. This one does not, and only the 256 bytes around each breakpoint run slower.
///
/// ```
/// use zedex_core::{CodeMap, Stop, Until};
///
/// # use zedex_core::{Machine, Model};
/// # let mut machine = Machine::new(Model::Spectrum48, &[0; 0x4000]).unwrap();
/// let mut map = Box::new(CodeMap::EMPTY);
/// map.stop_at(0x0100);
/// assert_eq!(machine.run(Until::FrameEnd, &mut (), &mut *map), Stop::Probe);
/// assert_eq!(machine.registers().pc, 0x0100);
/// ```
#[derive(Clone)]
pub struct CodeMap {
    /// For each address, [`STOP`] and the stamp with which it was last run.
    marks: [u8; ADDRESSES],
    pages: Pages,
    /// Unless this is 0, every instruction is stamped with it.
    stamp: u8,
    last_pc: u16,
    key_reads: [KeyRead; MOST_KEY_READS],
    key_read_count: usize,
}

/// An instruction's address, and what it read: a bit for each half-row, and bit 8 for the stick.
pub type KeyRead = (u16, u16);

impl CodeMap {
    /// One that stops nowhere.
    pub const EMPTY: Self = Self {
        marks: [0; ADDRESSES],
        pages: [false; 256],
        stamp: 0,
        last_pc: 0,
        key_reads: [(0, 0); MOST_KEY_READS],
        key_read_count: 0,
    };

    /// Stops a run before the instruction at `address`, in whatever bank.
    pub fn stop_at(&mut self, address: u16) {
        self.stop_within(address..=address);
    }

    /// The same for each of `addresses`.
    pub fn stop_within(&mut self, addresses: RangeInclusive<u16>) {
        if addresses.is_empty() {
            return;
        }
        let (first, last) = addresses.into_inner();
        for mark in &mut self.marks[usize::from(first)..=usize::from(last)] {
            *mark |= STOP;
        }
        self.pages[usize::from(first >> 8)..=usize::from(last >> 8)].fill(true);
        // What comes just before may be a prefix, or `EI`.
        self.pages[usize::from(first.wrapping_sub(1) >> 8)] = true;
    }

    /// Where it is to be asked about each instruction.
    pub(super) fn pages(&self) -> Pages {
        self.pages
    }
}

/// The search for controls has it note all that runs, and where keys are read.
#[cfg(feature = "alloc")]
impl CodeMap {
    pub(crate) const LAST_STAMP: u8 = !STOP;

    pub(crate) fn stamp_with(&mut self, stamp: u8) {
        (self.stamp, self.pages) = (stamp, [true; 256]);
    }

    pub(crate) fn stamp_at(&self, address: usize) -> u8 {
        self.marks[address] & !STOP
    }

    /// For each 64 addresses, a bit for each whose stamp is `stamp` or later.
    pub(crate) fn stamped_since(&self, stamp: u8) -> impl Iterator<Item = u64> {
        let word = move |marks: &[u8; 64]| match marks == &[0; 64] {
            true => 0,
            false => (0..64)
                .map(|bit| u64::from(marks[bit] & !STOP >= stamp) << bit)
                .sum(),
        };
        self.marks.as_chunks().0.iter().map(word)
    }

    /// Those since the last call, each once.
    pub(crate) fn take_key_reads(&mut self) -> &[KeyRead] {
        &self.key_reads[..core::mem::take(&mut self.key_read_count)]
    }
}

impl core::fmt::Debug for CodeMap {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("CodeMap").finish_non_exhaustive()
    }
}

impl Probe for CodeMap {
    const IS_CODE_MAP: bool = true;

    #[inline(always)]
    fn before_instruction(&mut self, pc: u16) -> bool {
        let mark = &mut self.marks[usize::from(pc)];
        let stop = *mark & STOP;
        (*mark, self.last_pc) = (stop | self.stamp, pc);
        stop != 0
    }

    fn on_port_in(&mut self, port: u16, _: u8) -> bool {
        let rows = match port & 0xE1 {
            0x01 => 0x100,
            low if low & 1 == 0 => !port >> 8,
            _ => 0,
        };
        let (read, count) = ((self.last_pc, rows), self.key_read_count);
        let is_wanted = self.stamp != 0 && rows != 0 && count < MOST_KEY_READS;
        if is_wanted && !self.key_reads[..count].contains(&read) {
            self.key_reads[count] = read;
            self.key_read_count += 1;
        }
        false
    }

    fn code_map(&mut self) -> Option<&mut CodeMap> {
        Some(self)
    }
}

/// The probe of the CPU that runs share, with a map or without.
pub struct Shared<'a>(pub Option<&'a mut CodeMap>);

impl Probe for Shared<'_> {
    const ONLY_BREAKPOINTS: bool = true;
    const IS_CODE_MAP: bool = true;

    #[inline(always)]
    fn before_instruction(&mut self, pc: u16) -> bool {
        self.code_map()
            .is_some_and(|map| map.before_instruction(pc))
    }

    #[inline(always)]
    fn on_port_in(&mut self, port: u16, value: u8) -> bool {
        self.code_map()
            .is_some_and(|map| map.on_port_in(port, value))
    }

    #[inline(always)]
    fn code_map(&mut self) -> Option<&mut CodeMap> {
        self.0.as_deref_mut()
    }
}

/// Whether the probe is asked anything at all.
#[inline(always)]
pub fn is_watching<P: Probe>(probe: &mut P) -> bool {
    P::ENABLED && (!P::IS_CODE_MAP || probe.code_map().is_some())
}

/// Whether instructions may pass without the probe's seeing each.
#[inline(always)]
pub fn allows_shortcuts<P: Probe>(probe: &mut P) -> bool {
    !P::ENABLED || P::ONLY_BREAKPOINTS && probe.code_map().is_none_or(|map| map.stamp == 0)
}
