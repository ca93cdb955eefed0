//! What can be wrong with a disk's image.

use super::Format;

/// Why an image cannot be used, or where it is damaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiskError {
    /// The bytes are in none of the formats.
    #[error("not a DSK, TRD, SCL or FDI disk image")]
    NotADisk,
    /// The file ends before its header does.
    #[error("the disk image is cut short in its header")]
    HeaderCutShort,
    /// The header gives this impossible number of sides.
    #[error("the disk image claims {0} sides")]
    Sides(u8),
    /// The file ends before this track does.
    #[error("the disk image is cut short in track {cylinder}, side {side}")]
    CutShort {
        /// From 0.
        cylinder: u8,
        /// 0 or 1.
        side: u8,
    },
    /// The description of a track is missing, or makes no sense.
    #[error("track {cylinder}, side {side} of the disk image is damaged")]
    BadTrack {
        /// From 0.
        cylinder: u8,
        /// 0 or 1.
        side: u8,
    },
    /// There is more than a drive can reach, and that is left out.
    #[error("the disk image holds more than any disk can, and the rest is left out")]
    TooLong,
    /// A TRD lacks the mark by which TR-DOS knows its disks.
    #[error("the disk image has no TR-DOS catalogue")]
    NoCatalogue,
    /// An SCL's bytes do not add up to the sum at its end.
    #[error("the disk image has a bad checksum")]
    BadChecksum,
}

/// A disk that a format cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("track {cylinder}, side {side} of the disk does not fit the {format} format")]
#[non_exhaustive]
pub struct WriteError {
    /// The format that was asked for.
    pub format: Format,
    /// The first track that does not fit.
    pub cylinder: u8,
    /// 0 or 1.
    pub side: u8,
}

impl WriteError {
    pub(super) fn new(format: Format, (cylinder, side): (u8, u8)) -> Self {
        Self {
            format,
            cylinder,
            side,
        }
    }
}
