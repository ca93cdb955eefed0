//! What both file systems share: a file as it was read, and why one cannot be saved.

use super::Disk;
use alloc::vec::Vec;

/// The bytes of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contents {
    /// With zeros for any that the disk lacks.
    pub bytes: Vec<u8>,
    /// Whether any of its sectors is missing, short or faulty.
    pub is_damaged: bool,
}

/// Why a file cannot be put on a disk, which is then as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// Too few sectors are free.
    #[error("the disk has no room for it")]
    DiskFull,
    /// Too few entries are free.
    #[error("the disk's catalogue is full")]
    CatalogueFull,
    /// It needs more than the 255 sectors that a TR-DOS entry can count.
    #[error("it is over the 65280 bytes that a TR-DOS file can have")]
    TooLong,
    /// The catalogue, or a sector that it offers, is not there.
    #[error("the disk is not formatted where it would go")]
    Unformatted,
}

/// A cylinder, a side and a sector's number.
pub(super) type Place = (u8, u8, u8);

impl Contents {
    /// Adds the first `length` bytes of a sector.
    pub(super) fn append(&mut self, disk: &Disk, place: Option<Place>, length: usize) {
        let sector = place.and_then(|(cylinder, side, number)| {
            let track = disk.track(cylinder, side)?;
            Some(&track.sectors[track.place_of(number)?])
        });
        let data = sector.map_or(&[][..], |it| super::part(&it.data, 0, length));
        self.is_damaged |= data.len() < length || sector.is_some_and(|it| it.fault.is_some());
        let end = self.bytes.len() + length;
        self.bytes.extend(data);
        self.bytes.resize(end, 0);
    }
}

/// The `length` bytes at `offset` in a sector, to be changed.
pub(super) fn bytes_at(
    disk: &mut Disk,
    place: Option<Place>,
    offset: usize,
    length: usize,
) -> Result<&mut [u8], SaveError> {
    let sector = place.and_then(|(cylinder, side, number)| disk.sector_mut(cylinder, side, number));
    let bytes = sector.and_then(|sector| sector.get_mut(offset..offset + length));
    bytes.ok_or(SaveError::Unformatted)
}
