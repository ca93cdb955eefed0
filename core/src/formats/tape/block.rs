//! One description of a block, whichever format it came from.

use super::{
    ArchiveInfo, Choices, Damage, Generalized, Header, PulseRuns, Recording, Sequences,
    T_STATES_PER_MS, TapeError, Timings, fields::count_ones, position::BlockPosition,
};

/// A block of a tape file.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Block<'a> {
    /// Its number, from 0.
    pub index: usize,
    /// Where it starts in the file.
    pub offset: usize,
    /// All of it as the file has it, with its ID and length. Never empty.
    pub bytes: &'a [u8],
    /// What it means. A block that is cut short holds as much as the file does.
    pub content: Content<'a>,
    /// The silence after its pulses, in T-states.
    pub pause: u32,
    pub(super) damage: Option<Damage>,
}

/// What a block holds. The numbers are TZX block IDs, and the four-letter names PZX tags.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Content<'a> {
    /// Bytes at the ROM's speed: a TAP block, or 10.
    Standard(Data<'a>),
    /// Bytes with timings of their own: 11.
    Turbo(Data<'a>),
    /// Bytes with no pilot or sync: 14.
    PureData(Data<'a>),
    /// Equal pulses: 12.
    Tone {
        /// The length of each.
        t_states: u16,
        /// How many there are.
        pulses: u16,
    },
    /// Pulses of the lengths given: 13.
    Pulses(Words<'a>),
    /// One bit for each sample: 15.
    Direct(Direct<'a>),
    /// Pulses counted in samples: 18, or a whole CSW file.
    Recording(Recording<'a>),
    /// Symbols from an alphabet of waves: 19.
    Generalized(Generalized<'a>),
    /// Runs of equal pulses: `PULS`.
    PulseRuns(PulseRuns<'a>),
    /// Bits, each a sequence of pulses: `DATA`.
    Sequences(Sequences<'a>),
    /// Nothing but the block's pause: 20, `PAUS`.
    Pause {
        /// The level that is held.
        high: bool,
    },
    /// Stop the tape: 20 with no length, `STOP`.
    Stop,
    /// Stop the tape on a 48K: 2A, `STOP`.
    StopIf48k,
    /// The level of the next pulse: 2B.
    Level {
        /// Whether it is high.
        high: bool,
    },
    /// The name of the blocks that follow: 21.
    GroupStart(&'a [u8]),
    /// 22.
    GroupEnd,
    /// Go on this many blocks from here: 23.
    Jump(i16),
    /// Play the blocks up to the loop's end this many times: 24.
    LoopStart(u16),
    /// 25.
    LoopEnd,
    /// Play from each of these signed distances in turn, as far as a return: 26.
    Call(Words<'a>),
    /// 27.
    Return,
    /// A menu of places on the tape: 28.
    Select(Choices<'a>),
    /// A comment: 30, `BRWS`.
    Text(&'a [u8]),
    /// A comment meant to be shown during play: 31.
    Message(&'a [u8]),
    /// Title, author and so on: 32, `PZXT`.
    ArchiveInfo(ArchiveInfo<'a>),
    /// Type, ID and use of each piece of hardware that the tape names: 33.
    Hardware(&'a [[u8; 3]]),
    /// Settings for an emulator, deprecated: 34.
    EmulationInfo,
    /// Data under a name of its maker's choice: 35.
    Custom {
        /// Sixteen characters.
        name: &'a [u8],
        /// The data.
        data: &'a [u8],
    },
    /// A Z80 or SNA snapshot, deprecated: 40.
    Snapshot(&'a [u8]),
    /// The header of a second file that was joined on: 5A.
    Glue,
    /// A block that is skipped: an unknown one, or the Commodore 64's 16 and 17.
    Unknown,
    /// Too little of the block is there to tell.
    Unreadable,
}

/// Bytes that are played as two equal pulses for each bit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Data<'a> {
    /// From flag to checksum.
    pub bytes: &'a [u8],
    /// How many of their bits are played.
    pub bits: u32,
    /// The lengths of the pulses.
    pub timings: Timings,
}

impl<'a> Data<'a> {
    /// A block of no bytes has no pilot either.
    #[inline]
    pub(super) fn standard(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            bits: bytes.len() as u32 * 8,
            timings: bytes
                .first()
                .map_or(Timings::bare(0, 0), |&flag| Timings::rom(flag)),
        }
    }

    fn duration(&self) -> u64 {
        let timings = &self.timings;
        let ones = count_ones(self.bytes, self.bits);
        let zeros = u64::from(self.bits) - ones;
        u64::from(timings.pilot) * u64::from(timings.pilot_pulses)
            + u64::from(timings.sync[0])
            + u64::from(timings.sync[1])
            + 2 * (zeros * u64::from(timings.zero) + ones * u64::from(timings.one))
    }
}

/// A signal sampled at one bit, in which 1 is high.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Direct<'a> {
    /// The samples, most significant bit first.
    pub bytes: &'a [u8],
    /// How many there are.
    pub samples: u32,
    /// The length of each.
    pub t_states: u16,
}

/// A list of 16-bit numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Words<'a>(&'a [[u8; 2]]);

impl<'a> Words<'a> {
    #[inline]
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.as_chunks().0)
    }

    #[inline]
    pub(super) fn get(self, index: usize) -> Option<u16> {
        self.0.get(index).copied().map(u16::from_le_bytes)
    }

    pub(super) fn sum(self) -> u64 {
        self.iter().map(u64::from).sum()
    }

    /// The numbers in order.
    pub fn iter(self) -> impl ExactSizeIterator<Item = u16> + 'a {
        self.0.iter().copied().map(u16::from_le_bytes)
    }
}

impl<'a> Block<'a> {
    /// The block of `len` bytes at the start of `rest`. `parsed` is its content and pause,
    /// or `None` if its fields ran out.
    #[inline]
    pub(super) fn new(rest: &'a [u8], len: usize, parsed: Option<(Content<'a>, u32)>) -> Self {
        let (content, pause) = parsed.unwrap_or((Content::Unreadable, 0));
        Self {
            index: 0,
            offset: 0,
            bytes: &rest[..len.min(rest.len())],
            content,
            pause,
            damage: if len > rest.len() {
                Some(Damage::CutShort)
            } else {
                parsed.is_none().then_some(Damage::Malformed)
            },
        }
    }

    /// The bytes that the block carries, from flag to checksum, if it is made of bits.
    pub fn data(&self) -> Option<&'a [u8]> {
        match self.content {
            Content::Standard(data) | Content::Turbo(data) | Content::PureData(data) => {
                Some(data.bytes)
            }
            Content::Sequences(sequences) => Some(sequences.bytes),
            Content::Generalized(generalized) => generalized.data(),
            _ => None,
        }
    }

    /// The block's data as a header, if it is one.
    pub fn header(&self) -> Option<Header> {
        Header::parse(self.data()?)
    }

    /// The level and length of each pulse, without the pause, as if the tape started here.
    pub fn pulses(&self) -> impl Iterator<Item = (bool, u32)> + use<'a> {
        let (content, mut within, mut next_high) = (self.content, BlockPosition::START, false);
        core::iter::from_fn(move || {
            let t_states = within.next(&content, &mut next_high)?;
            Some((!next_high, t_states))
        })
        .filter(|&(_, t_states)| t_states > 0)
    }

    /// How long the block plays, with its pause, in T-states. The cost is linear in its size.
    pub fn duration(&self) -> u64 {
        let pulses = match self.content {
            Content::Standard(data) | Content::Turbo(data) | Content::PureData(data) => {
                data.duration()
            }
            Content::Tone { t_states, pulses } => u64::from(t_states) * u64::from(pulses),
            Content::Pulses(lengths) => lengths.sum(),
            Content::Direct(direct) => u64::from(direct.samples) * u64::from(direct.t_states),
            Content::Recording(recording) => recording.duration(),
            Content::Generalized(generalized) => generalized.duration(),
            Content::PulseRuns(runs) => runs.duration(),
            Content::Sequences(sequences) => sequences.duration(),
            _ => 0,
        };
        pulses.saturating_add(self.pause.into())
    }

    /// What is wrong with the block's structure. Checksums are not considered.
    pub fn damage(&self) -> Option<TapeError> {
        let cause = self.damage.or_else(|| match self.content {
            Content::Recording(recording) => recording.damage(),
            Content::Generalized(generalized) => generalized.damage(),
            Content::PulseRuns(runs) => runs.damage(),
            _ => None,
        })?;
        Some(self.error(cause))
    }

    /// An error that blames this block.
    pub fn error(&self, cause: Damage) -> TapeError {
        TapeError::Damaged {
            block: self.index,
            offset: self.offset,
            cause,
        }
    }
}

#[inline]
pub(super) fn milliseconds(ms: u16) -> u32 {
    u32::from(ms) * T_STATES_PER_MS
}
