//! RZX recordings: a snapshot, then for each frame a count of opcode fetches and what the ports read.
//!
//! A frame runs until the CPU has made that many fetches, each a step of R, and then the interrupt
//! comes. The fetch that acknowledges the interrupt is not counted.
//!
//! ```
//! use zedex_core::rzx::{Position, Recording, Writer};
//! use zedex_core::{Model, snapshot::Snapshot};
//!
//! let mut writer = Writer::new(&Snapshot::new(Model::Spectrum48));
//! writer.frame(17_472, &[0xBF, 0xBE])?;
//!
//! let recording = Recording::parse(&writer.to_bytes())?;
//! let mut position = Position::default();
//! let frame = recording.next_frame(&mut position).unwrap();
//! assert!(frame.snapshot().is_some());
//! assert_eq!((frame.fetches, frame.reads), (17_472, &[0xBF, 0xBE][..]));
//! assert!(recording.next_frame(&mut position).is_none());
//! # Ok::<(), zedex_core::rzx::RzxError>(())
//! ```

mod parse;
mod writer;

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use crate::snapshot::{Snapshot, SnapshotError};
pub use writer::Writer;

const SIGNATURE: &[u8] = b"RZX!";
const CREATOR_BLOCK: u8 = 0x10;
const SNAPSHOT_BLOCK: u8 = 0x30;
const INPUT_BLOCK: u8 = 0x80;
/// A block's ID and its length, which counts these five bytes too.
const BLOCK_HEADER_LEN: usize = 5;
const CREATOR_NAME_LEN: usize = 20;
const COMPRESSED: u8 = 2;
/// In place of a frame's count of reads, when they are those of the frame before.
const SAME_READS: u16 = 0xFFFF;

/// The most that a recording's snapshots and frames may come to, unpacked.
const MAX_LEN: usize = 64 << 20;
/// The least that a snapshot counts for. It may be packed again inside, and has to be unpacked to be checked.
const MIN_SNAPSHOT_COST: usize = 8 << 10;
/// The least that an input block counts for, since unpacking has a fixed cost too.
const MIN_INPUT_COST: usize = 256;

/// Why a recording cannot be read or go on. Offsets count bytes from the start of the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RzxError {
    /// The file breaks the rules of the format, or ends too soon.
    #[error("the recording is damaged at offset {offset}: {cause}")]
    Damaged {
        /// Where the faulty block starts.
        offset: usize,
        /// What the fault is.
        cause: &'static str,
    },
    /// A snapshot in the file cannot be used.
    #[error("in the recording's block at offset {offset}, {cause}")]
    Snapshot {
        /// Where its block starts.
        offset: usize,
        /// What is wrong with it.
        cause: SnapshotError,
    },
    /// The file only names its snapshot.
    #[error("the recording does not hold its snapshot, {name:?} (offset {offset})")]
    ExternalSnapshot {
        /// Where the block starts.
        offset: usize,
        /// The name that it gives.
        name: String,
    },
    /// Frames come before any snapshot.
    #[error("the recording has no snapshot to start from (offset {offset})")]
    NoSnapshot {
        /// Where the frames' block starts.
        offset: usize,
    },
    /// The frames are encrypted, for a competition.
    #[error("the recording is encrypted (offset {offset})")]
    Encrypted {
        /// Where the frames' block starts.
        offset: usize,
    },
    /// There is nothing to play.
    #[error("the recording has no frames")]
    NoFrames,
    /// The recording is too long to read, or to add to.
    #[error("the recording is over the limit of 64 MiB unpacked")]
    TooLarge,
}

/// An RZX file, unpacked and checked.
#[derive(Clone, Debug)]
pub struct Recording {
    creator: String,
    takes: Vec<Take>,
    frames: usize,
    damage: Option<RzxError>,
}

/// An input block that has frames, with the snapshot before it.
#[derive(Clone, Debug)]
struct Take {
    snapshot: Option<Vec<u8>>,
    t_state: u32,
    /// As in the file, and nothing but whole frames.
    frames: Vec<u8>,
}

/// A place between two frames of a [`Recording`]. The default is its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    frame: usize,
    take: usize,
    offset: usize,
    /// The take, start and end of the last reads that were given in full.
    reads: (usize, usize, usize),
}

impl Position {
    /// How many frames come before it.
    pub fn frame(&self) -> usize {
        self.frame
    }
}

/// What happens from one interrupt to the next.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// How many opcode fetches it lasts.
    pub fetches: u16,
    /// What each `IN` reads, in order.
    pub reads: &'a [u8],
    /// For the first frame of a block, the T-states since the interrupt at which it starts.
    pub t_state: Option<u32>,
    snapshot: Option<&'a [u8]>,
}

impl<'a> Frame<'a> {
    /// Whether there is a [`snapshot`](Self::snapshot), without the work of reading it.
    pub fn has_snapshot(&self) -> bool {
        self.snapshot.is_some()
    }

    /// The snapshot to load before this frame. The first frame has one.
    pub fn snapshot(&self) -> Option<Snapshot<'a>> {
        Snapshot::parse(self.snapshot?).ok()
    }
}

impl Recording {
    /// Reads a file. One that is damaged after a whole block of frames is kept that far: see [`Self::damage`].
    /// Signatures are passed over, not verified.
    pub fn parse(bytes: &[u8]) -> Result<Self, RzxError> {
        parse::parse(bytes, None)
    }

    /// Reads a file that does not hold its first snapshot, with the bytes of that snapshot.
    pub fn parse_with(bytes: &[u8], snapshot: &[u8]) -> Result<Self, RzxError> {
        parse::parse(bytes, Some(snapshot))
    }

    /// The program that made it, as the file names it.
    pub fn creator(&self) -> &str {
        &self.creator
    }

    /// How many frames there are: at least one.
    pub fn frames(&self) -> usize {
        self.frames
    }

    /// Why the frames end before the file does, if they do.
    pub fn damage(&self) -> Option<&RzxError> {
        self.damage.as_ref()
    }

    /// The frame at `position`, which moves past it.
    pub fn next_frame(&self, position: &mut Position) -> Option<Frame<'_>> {
        let take = self.takes.get(position.take)?;
        let stored = StoredFrame::at(&take.frames, position.offset)?;
        let is_first = position.offset == 0;
        if let Some(reads) = stored.reads {
            position.reads = (position.take, reads.start, reads.end);
        }
        position.frame += 1;
        position.offset = stored.end;
        if stored.end == take.frames.len() {
            (position.take, position.offset) = (position.take + 1, 0);
        }
        let (reads_take, start, end) = position.reads;
        Some(Frame {
            fetches: stored.fetches,
            reads: self.takes.get(reads_take)?.frames.get(start..end)?,
            t_state: is_first.then_some(take.t_state),
            snapshot: take.snapshot.as_deref().filter(|_| is_first),
        })
    }
}

/// A word of fetches, a word of reads, and those reads.
struct StoredFrame {
    fetches: u16,
    reads: Option<Range<usize>>,
    end: usize,
}

impl StoredFrame {
    fn at(frames: &[u8], offset: usize) -> Option<Self> {
        let [a, b, c, d] = *frames.get(offset..)?.first_chunk()?;
        let start = offset + 4;
        let reads = match u16::from_le_bytes([c, d]) {
            SAME_READS => None,
            count => Some(start..start + usize::from(count)),
        };
        let end = reads.as_ref().map_or(start, |reads| reads.end);
        (end <= frames.len()).then_some(Self {
            fetches: u16::from_le_bytes([a, b]),
            reads,
            end,
        })
    }
}
