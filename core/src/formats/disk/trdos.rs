//! TR-DOS's file system.

use super::{
    Contents, Disk, SaveError,
    contents::{Place, bytes_at},
    trd,
};
use crate::formats::disk_format::{TRD_KIND, TRD_MARK};
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// The bytes in a sector.
pub const SECTOR_LEN: usize = 256;
pub(super) const SECTORS: usize = 16;
pub(super) const TRACK_LEN: usize = SECTORS * SECTOR_LEN;
pub(super) const ENTRY_LEN: usize = 16;
pub(super) const MAX_FILES: usize = 128;

/// The sector after the catalogue, which describes the disk.
const INFO_SECTOR: u8 = 9;
/// Within that sector.
const FIRST_FREE: usize = 225;
const FILE_COUNT: usize = 228;
const FREE_SECTORS: usize = 229;
const DELETED_COUNT: usize = 244;
const LABEL: usize = 245;
/// The first byte of an entry.
const END: u8 = 0;
const DELETED: u8 = 1;

/// A file in the catalogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Padded with spaces, in the Spectrum's character set.
    pub name: [u8; 8],
    /// `B` for BASIC, `C` for code, `D` for an array, or any other.
    pub kind: u8,
    /// The address of code, or the length of a program with its variables.
    pub start: u16,
    /// The length of code, or of a program without its variables.
    pub length: u16,
    /// How many sectors it takes.
    pub sectors: u8,
    /// From 0.
    pub first_sector: u8,
    /// From 0, counting both sides.
    pub first_track: u8,
}

/// What a disk says of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// Padded with spaces, in the Spectrum's character set.
    pub label: [u8; 8],
    /// The sector at which the next file will start, counted as [`Entry::place`] counts.
    pub first_free: usize,
    /// How many sectors are left from there.
    pub free_sectors: u16,
}

impl Entry {
    /// One for a file that is yet to be [saved](save).
    pub fn new(name: [u8; 8], kind: u8, start: u16, length: u16) -> Self {
        Self {
            name,
            kind,
            start,
            length,
            sectors: 0,
            first_sector: 0,
            first_track: 0,
        }
    }

    fn from_bytes(bytes: &[u8; ENTRY_LEN]) -> Self {
        let [
            name @ ..,
            kind,
            a,
            b,
            c,
            d,
            sectors,
            first_sector,
            first_track,
        ] = *bytes;
        Self {
            name,
            kind,
            start: u16::from_le_bytes([a, b]),
            length: u16::from_le_bytes([c, d]),
            sectors,
            first_sector,
            first_track,
        }
    }

    pub(super) fn to_bytes(self) -> Vec<u8> {
        let [start, length] = [self.start, self.length].map(u16::to_le_bytes);
        let place = [self.sectors, self.first_sector, self.first_track];
        [&self.name[..], &[self.kind], &start, &length, &place].concat()
    }

    /// Whether it has been erased. Its sectors stay until the disk is compacted.
    pub fn is_deleted(&self) -> bool {
        self.name[0] == DELETED
    }

    /// Whether it is a BASIC program that has not been erased.
    pub fn is_program(&self) -> bool {
        self.kind == b'B' && !self.is_deleted()
    }

    /// Its sectors, counted from the start of the disk.
    pub fn place(&self) -> Range<usize> {
        let first = usize::from(self.first_track) * SECTORS + usize::from(self.first_sector);
        first..first + usize::from(self.sectors)
    }
}

/// An empty disk of 80 cylinders and two sides.
pub fn blank() -> Disk {
    let mut track = vec![0; TRACK_LEN];
    describe(&mut track, 0, SECTORS);
    trd::parse(&track)
}

/// Every entry, with those that have been erased.
pub fn catalogue(disk: &Disk) -> Vec<Entry> {
    let sectors = (1..INFO_SECTOR).map_while(|number| disk.sector(0, 0, number));
    let entries = sectors.flat_map(|sector| sector.as_chunks().0);
    let used = entries.take_while(|entry| entry[0] != END).take(MAX_FILES);
    used.map(Entry::from_bytes).collect()
}

/// The ninth sector, if the disk has one.
pub fn info(disk: &Disk) -> Option<Info> {
    let info: &[u8; SECTOR_LEN] = disk.sector(0, 0, INFO_SECTOR)?.first_chunk()?;
    Some(Info {
        label: *info[LABEL..].first_chunk()?,
        first_free: usize::from(info[FIRST_FREE + 1]) * SECTORS + usize::from(info[FIRST_FREE]),
        free_sectors: u16::from_le_bytes(*info[FREE_SECTORS..].first_chunk()?),
    })
}

/// All the sectors of a file, whatever its entry gives as its length.
pub fn read(disk: &Disk, entry: &Entry) -> Contents {
    let (mut contents, sides) = (Contents::default(), sides(disk));
    for index in entry.place() {
        contents.append(disk, sector_place(index, sides), SECTOR_LEN);
    }
    contents
}

/// Saves `bytes` under the name, kind, start and length of `entry`, after the last file. If it is
/// `replacing` the entry of that number, it takes that entry, and its sectors too if it fits there.
pub fn save(
    disk: &mut Disk,
    mut entry: Entry,
    bytes: &[u8],
    replacing: Option<usize>,
) -> Result<(), SaveError> {
    let (info, entries) = (info(disk).ok_or(SaveError::Unformatted)?, catalogue(disk));
    let count = bytes.len().div_ceil(SECTOR_LEN);
    entry.sectors = count.try_into().map_err(|_| SaveError::TooLong)?;
    // A disk may be wrong about where its free sectors begin.
    let ends = entries.iter().filter(|it| it.sectors > 0);
    let first_free = (ends.map(|it| it.place().end)).fold(info.first_free.max(SECTORS), usize::max);
    let old = replacing.and_then(|index| Some((index, entries.get(index)?.place())));
    let (index, first) = match old {
        Some((index, old)) if count <= old.len() || old.end == first_free => (index, old.start),
        Some((index, _)) => (index, first_free),
        None if entries.len() < MAX_FILES => (entries.len(), first_free),
        None => return Err(SaveError::CatalogueFull),
    };
    let end = first_free.max(first + count);
    let is_growing = first + count > first_free;
    let taken = if is_growing { end - info.first_free } else { 0 };
    let free = usize::from(info.free_sectors).checked_sub(taken);
    let free = free.ok_or(SaveError::DiskFull)? as u16;
    [entry.first_sector, entry.first_track] = position(first)?;

    let (mut changed, sides) = (disk.clone(), sides(disk));
    for (index, part) in (first..).zip(bytes.chunks(SECTOR_LEN)) {
        let sector = bytes_at(&mut changed, sector_place(index, sides), 0, SECTOR_LEN)?;
        sector.fill(0);
        sector[..part.len()].copy_from_slice(part);
    }
    entry_bytes(&mut changed, index)?.copy_from_slice(&entry.to_bytes());
    if index == entries.len() {
        info_bytes(&mut changed, FILE_COUNT, 1)?[0] = index as u8 + 1;
        if index + 1 < MAX_FILES {
            entry_bytes(&mut changed, index + 1)?[0] = END;
        }
    }
    if is_growing {
        info_bytes(&mut changed, FIRST_FREE, 2)?.copy_from_slice(&position(end)?);
        info_bytes(&mut changed, FREE_SECTORS, 2)?.copy_from_slice(&free.to_le_bytes());
    }
    *disk = changed;
    Ok(())
}

/// Marks the entry of this number as erased. No other file moves.
pub fn erase(disk: &mut Disk, index: usize) -> Result<(), SaveError> {
    if catalogue(disk)
        .get(index)
        .is_some_and(|it| !it.is_deleted())
    {
        let count = &mut info_bytes(disk, DELETED_COUNT, 1)?[0];
        *count = count.wrapping_add(1);
        entry_bytes(disk, index)?[0] = DELETED;
    }
    Ok(())
}

/// The sector and the track, as the disk stores them.
fn position(sector: usize) -> Result<[u8; 2], SaveError> {
    let track = u8::try_from(sector / SECTORS).map_err(|_| SaveError::DiskFull)?;
    Ok([(sector % SECTORS) as u8, track])
}

fn sector_place(index: usize, sides: u8) -> Option<Place> {
    let (cylinder, side) = place_of(index / SECTORS, sides);
    Some((cylinder, side, (index % SECTORS) as u8 + 1))
}

fn entry_bytes(disk: &mut Disk, index: usize) -> Result<&mut [u8], SaveError> {
    let offset = index * ENTRY_LEN;
    let place = sector_place(offset / SECTOR_LEN, 2);
    bytes_at(disk, place, offset % SECTOR_LEN, ENTRY_LEN)
}

fn info_bytes(disk: &mut Disk, offset: usize, length: usize) -> Result<&mut [u8], SaveError> {
    bytes_at(disk, Some((0, 0, INFO_SECTOR)), offset, length)
}

/// The cylinders and sides of a kind of disk.
pub(super) fn shape(kind: u8) -> (u8, u8) {
    match kind {
        0x17 => (40, 2),
        0x18 => (80, 1),
        0x19 => (40, 1),
        _ => (80, 2),
    }
}

/// The sides that TR-DOS uses.
pub(super) fn sides(disk: &Disk) -> u8 {
    let info = disk.sector(0, 0, INFO_SECTOR).unwrap_or_default();
    shape(*info.get(TRD_KIND % SECTOR_LEN).unwrap_or(&0)).1
}

/// The cylinder and side of a track as TR-DOS numbers them.
pub(super) fn place_of(track: usize, sides: u8) -> (u8, u8) {
    let sides = usize::from(sides);
    ((track / sides).min(255) as u8, (track % sides) as u8)
}

/// Fills in the ninth sector of the first `track` of a full-sized disk, on which `used` sectors are taken.
pub(super) fn describe(track: &mut [u8], files: usize, used: usize) {
    let entries = track.chunks(ENTRY_LEN).take(files);
    let deleted = entries.filter(|entry| entry[0] == DELETED).count() as u8;
    let [low, high] = ((160 * SECTORS).saturating_sub(used) as u16).to_le_bytes();
    let (free_sector, free_track) = ((used % SECTORS) as u8, (used / SECTORS) as u8);
    let counts = [free_sector, free_track, 0x16, files as u8, low, high, 0x10];
    track[TRD_KIND - 2..=TRD_MARK].copy_from_slice(&counts);
    // A password that is no longer used, and then the label.
    track[0x8EA..0x8F3].fill(b' ');
    track[0x800 + DELETED_COUNT] = deleted;
    track[0x800 + LABEL..][..8].fill(b' ');
}
