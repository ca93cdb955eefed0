//! A position on a tape, and the signal that follows it.

use super::{
    Block, Content, Data, Reader, T_STATES_PER_MS, Timings,
    fields::Fields,
    flow::{Budget, Flow},
    format::Place,
    position::{BlockPosition, stage},
};

/// How long the opposite level is held to end a block's last pulse.
const CLOSING_EDGE: u32 = T_STATES_PER_MS;

/// In a recording, a level held for this long is a gap between blocks.
const SHORTEST_GAP: u32 = 100 * T_STATES_PER_MS;

/// What a tape does next. Lengths are T-states at 3.5 MHz, and never 0.
///
/// Two in a row may have the same level. A pulse is always ended by an edge before the tape
/// pauses, stops or ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// A level that is part of a sound.
    Pulse {
        /// The level.
        high: bool,
        /// How long it is held.
        t_states: u32,
    },
    /// A level between sounds. Its start may be the edge that ends the last pulse.
    Silence {
        /// The level.
        high: bool,
        /// How long it is held.
        t_states: u32,
    },
    /// The tape asks to be stopped. It can be played on from here.
    Stop,
    /// The tape asks to be stopped if the machine is a 16K or 48K.
    StopIf48k,
    /// There is no more.
    End,
}

/// A position on a tape. It is only numbers, and any of them are safe with any tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cursor {
    flow: Flow,
    within: BlockPosition,
    /// The level of the next pulse, unless its block says otherwise.
    high: bool,
    /// The level of the last pulse, and whether it still waits for the edge that ends it.
    last_high: bool,
    unfinished: bool,
}

impl Cursor {
    /// The start of any tape. All its bytes are zero.
    pub(crate) const START: Self = Self {
        flow: Flow::START,
        within: BlockPosition::START,
        high: false,
        last_high: false,
        unfinished: false,
    };

    /// The length of [`Self::to_bytes`].
    pub(crate) const ENCODED_LEN: usize = 39;

    /// The start of block `index`, or the end of the tape if it has no such block.
    pub(crate) fn at_block(tape: &[u8], index: usize) -> Self {
        let mut cursor = Self::START;
        cursor.flow.place = Place::FIRST.forward_to(tape, index.try_into().unwrap_or(u32::MAX));
        cursor
    }

    /// How many of a select block's entries [`Self::selecting`] can tell apart.
    pub(crate) const MOST_ENTRIES: u8 = 32;

    /// The same position, from which select blocks take this entry, from 0.
    pub(crate) fn selecting(mut self, entry: u8) -> Self {
        self.flow.entry = entry % Self::MOST_ENTRIES;
        self
    }

    /// The start of the tape, with the same entry selected.
    pub(crate) fn rewound(&self) -> Self {
        Self::START.selecting(self.flow.entry)
    }

    /// The offset of the block, and how much of its data has been played, in its own unit. That is
    /// 0 in a pilot, a tone or a pause, which can last for hours and take no room in the file.
    #[cfg(feature = "alloc")]
    pub(crate) fn progress(&self) -> (u32, u32) {
        let is_data = self.within.stage < stage::PAUSE;
        let position = if is_data { self.within.position } else { 0 };
        (self.flow.place.offset, position)
    }

    /// The index of the block that gave the last signal. At the end, the number of blocks.
    pub(crate) fn block(&self) -> usize {
        self.flow.place.index as usize
    }

    fn playing<'a>(&self, tape: &'a [u8]) -> Option<Block<'a>> {
        self.flow.place.block(tape)
    }

    /// Plays on by one signal.
    pub(crate) fn next(&mut self, tape: &[u8]) -> Signal {
        self.next_counted(tape, &mut Reader::with_steps(0)).0
    }

    /// The same, with the steps that it took. A tape that takes too many ends here.
    #[inline(always)]
    pub(crate) fn next_counted(&mut self, tape: &[u8], reader: &mut Reader) -> (Signal, usize) {
        if let Some(pulse) = self.next_in_known_block(tape, reader) {
            return (pulse, 0);
        }
        reader.budget = Budget::new(tape);
        let signal = self.next_in_any_block(tape, reader).unwrap_or_else(|| {
            self.flow.place = Place::FIRST.forward_to(tape, u32::MAX);
            self.closing_edge().unwrap_or(Signal::End)
        });
        (signal, Budget::new(tape).0 - reader.budget.0)
    }

    /// The next signal, unless the tape breaks off or the reader runs out of steps. Each signal
    /// takes one, so this bounds a search.
    #[inline(always)]
    pub(crate) fn next_within(&mut self, tape: &[u8], reader: &mut Reader) -> Option<Signal> {
        reader.budget.spend(1).ok()?;
        (self.next_in_known_block(tape, reader)).or_else(|| self.next_in_any_block(tape, reader))
    }

    /// The next signal, if it is a pulse of the block that `reader` remembers.
    #[inline(always)]
    pub(crate) fn next_in_known_block(&mut self, tape: &[u8], reader: &Reader) -> Option<Signal> {
        let data = reader.data_at(self.flow.place.offset, tape)?;
        let mut within = Some(self.within).filter(|within| within.stage <= stage::DATA)?;
        let t_states = within.data(&data).filter(|&t_states| t_states > 0)?;
        let high = self.high;
        (self.within, self.high, self.last_high, self.unfinished) = (within, !high, high, true);
        Some(Signal::Pulse { high, t_states })
    }

    #[inline(never)]
    fn next_in_any_block(&mut self, tape: &[u8], reader: &mut Reader) -> Option<Signal> {
        while let Some(block) = self.playing(tape) {
            match self.within.next(&block.content, &mut self.high) {
                Some(0) => reader.budget.spend(1).ok()?,
                Some(t_states) => {
                    reader.remember(&block, self.flow.place.offset, tape);
                    if let Content::Direct(direct) = block.content {
                        let bytes = t_states / u32::from(direct.t_states) / 8;
                        reader.budget.0 = reader.budget.0.saturating_sub(bytes as usize);
                    }
                    return Some(self.pulse(&block, t_states));
                }
                None => {
                    if let Some(signal) = self.after_pulses(&block) {
                        return Some(signal);
                    }
                    self.within = BlockPosition::START;
                    self.flow.leave(&block, tape, &mut reader.budget).ok()?;
                }
            }
        }
        Some(self.closing_edge().unwrap_or(Signal::End))
    }

    #[inline]
    fn pulse(&mut self, block: &Block<'_>, t_states: u32) -> Signal {
        let high = !self.high;
        let is_gap = t_states >= SHORTEST_GAP
            || self.within.stage == stage::TAIL
                && matches!(block.content, Content::Sequences(data) if !data.runs_on);
        (self.last_high, self.unfinished) = (high, !is_gap);
        if is_gap {
            Signal::Silence { high, t_states }
        } else {
            Signal::Pulse { high, t_states }
        }
    }

    /// The block's pause, or what it tells the deck to do.
    fn after_pulses(&mut self, block: &Block<'_>) -> Option<Signal> {
        if self.within.stage != stage::PAUSE {
            return None;
        }
        let signal = match block.content {
            Content::Stop | Content::StopIf48k if self.unfinished => return self.closing_edge(),
            Content::Stop => Some(Signal::Stop),
            Content::StopIf48k => Some(Signal::StopIf48k),
            Content::Level { high } => {
                self.high = high;
                None
            }
            _ if block.pause == 0 => None,
            ref content => {
                let high = matches!(content, Content::Pause { high: true });
                // A pause at the last pulse's own level would only lengthen that pulse.
                if self.unfinished && self.last_high == high && block.pause >= CLOSING_EDGE {
                    self.within.position = CLOSING_EDGE;
                    return self.closing_edge();
                }
                (self.high, self.last_high, self.unfinished) = (high, high, false);
                let t_states = block.pause.saturating_sub(self.within.position);
                (t_states > 0).then_some(Signal::Silence { high, t_states })
            }
        };
        self.within.stage = stage::DONE;
        signal
    }

    fn closing_edge(&mut self) -> Option<Signal> {
        core::mem::take(&mut self.unfinished).then(|| {
            self.high = self.last_high;
            Signal::Silence {
                high: !self.last_high,
                t_states: CLOSING_EDGE,
            }
        })
    }

    /// If the last signal was the first pulse of bits that are two equal pulses each, moves to just
    /// after their last pulse and gives them, without any pilot.
    #[inline]
    pub(super) fn finish_data<'a>(&mut self, tape: &'a [u8]) -> Option<Data<'a>> {
        if (self.within.stage, self.within.position, self.within.pulse) != (stage::DATA, 0, 1) {
            return None;
        }
        let (bytes, bits, (zero, one)) = match self.playing(tape)?.content {
            Content::Standard(data) | Content::Turbo(data) | Content::PureData(data) => {
                (data.bytes, data.bits, (data.timings.zero, data.timings.one))
            }
            Content::Sequences(data) => (data.bytes, data.bits, data.pairs()?),
            _ => return None,
        };
        if zero == 0 || one == 0 {
            return None;
        }
        (self.within.position, self.within.pulse) = (bits, 0);
        (self.high, self.last_high) = (self.last_high, self.high);
        Some(Data {
            bytes,
            bits,
            timings: Timings::bare(zero, one),
        })
    }

    /// The stored form, little-endian. Eight 32-bit numbers: the index and offset of the playing
    /// block, of the loop's start and of the calling block, then the position and repeat within
    /// the block. Two of 16 bits: loops left and calls made. Three bytes: stage, pulse, and flags
    /// (bit 0 the next level, bit 1 the last level, bit 2 an unfinished pulse, and above
    /// those the selected entry).
    pub(crate) fn to_bytes(self) -> [u8; Self::ENCODED_LEN] {
        let Self { flow, within, .. } = self;
        let places = [flow.place, flow.loop_start, flow.caller].map(|at| [at.index, at.offset]);
        let counts = [within.position, within.repeat];
        let longs = places.into_iter().flatten().chain(counts);
        let shorts = [flow.loops_left, flow.calls_made].into_iter();
        let flags =
            u8::from(self.high) | u8::from(self.last_high) << 1 | u8::from(self.unfinished) << 2;
        let mut bytes = (longs.flat_map(u32::to_le_bytes))
            .chain(shorts.flat_map(u16::to_le_bytes))
            .chain([within.stage, within.pulse, flags | flow.entry << 3]);
        core::array::from_fn(|_| bytes.next().unwrap_or(0))
    }

    /// The inverse of [`Self::to_bytes`].
    pub(crate) fn from_bytes(bytes: &[u8; Self::ENCODED_LEN]) -> Self {
        Self::decode(Fields(bytes)).unwrap_or(Self::START)
    }

    fn decode(mut fields: Fields<'_>) -> Option<Self> {
        let mut place = || {
            let (index, offset) = (fields.u32()?, fields.u32()?);
            Some(Place { index, offset })
        };
        let (place, loop_start, caller) = (place()?, place()?, place()?);
        let (position, repeat) = (fields.u32()?, fields.u32()?);
        let (loops_left, calls_made) = (fields.u16()?, fields.u16()?);
        let [stage, pulse, flags] = fields.array()?;
        Some(Self {
            flow: Flow {
                place,
                loop_start,
                loops_left,
                caller,
                calls_made,
                entry: flags >> 3,
            },
            within: BlockPosition {
                stage,
                pulse,
                position,
                repeat,
            },
            high: flags & 1 != 0,
            last_high: flags & 2 != 0,
            unfinished: flags & 4 != 0,
        })
    }
}
