//! What can be wrong with a tape.

use super::Format;

/// Why a tape cannot be used, or where it is damaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TapeError {
    /// There are no bytes at all.
    #[error("the file is empty")]
    Empty,
    /// The bytes are in none of the tape formats.
    #[error("not a TAP, TZX, PZX or CSW tape")]
    NotATape,
    /// The tape is longer than [`Tape::MAX_LEN`](super::Tape::MAX_LEN), as it is or once expanded.
    #[error("the tape is over the limit of 64 MiB")]
    TooLarge,
    /// The file is of a major version whose layout is unknown.
    #[error("{format} version {major} is not supported")]
    Version {
        /// The format that the file claims.
        format: Format,
        /// The major version that it claims.
        major: u8,
    },
    /// The tape is well formed, but playing it gives no pulse.
    #[error("the tape has no sound on it")]
    NoSound,
    /// One block is at fault.
    #[error("block {block} at offset {offset} {cause}")]
    Damaged {
        /// The block's index.
        block: usize,
        /// Where the block starts in the file.
        offset: usize,
        /// What is wrong with it.
        cause: Damage,
    },
}

/// What is wrong with a block. Each reads as the end of a sentence about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// The file ends before the block does.
    #[error("is cut short")]
    CutShort,
    /// The block's fields contradict its size or each other.
    #[error("is malformed")]
    Malformed,
    /// The block's bytes do not cancel out, so the ROM will report a loading error.
    #[error("has a bad checksum")]
    BadChecksum,
    /// The block is packed with zlib and has not been through `expand`.
    #[error("is compressed and has not been expanded")]
    Compressed,
    /// A jump or call names a block that the tape does not have.
    #[error("leads to a block that is not on the tape")]
    BadTarget,
    /// Playing comes back to this block again and again, in silence.
    #[error("loops for ever without a pulse")]
    EndlessLoop,
    /// Following the tape's loops, jumps and calls passes millions of blocks.
    #[error("loops or jumps too often to be followed")]
    Tangled,
}
