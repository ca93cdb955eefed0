//! TR-DOS's file system.

use super::{Disk, trd};
use crate::formats::disk_format::{TRD_KIND, TRD_MARK};
use alloc::{vec, vec::Vec};

pub(super) const SECTOR_LEN: usize = 256;
pub(super) const SECTORS: usize = 16;
pub(super) const TRACK_LEN: usize = SECTORS * SECTOR_LEN;
pub(super) const ENTRY_LEN: usize = 16;
pub(super) const MAX_FILES: usize = 128;

/// The sector after the catalogue, which describes the disk.
const INFO_SECTOR: u8 = 9;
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

impl Entry {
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

    pub(super) fn first_logical_sector(&self) -> usize {
        usize::from(self.first_track) * SECTORS + usize::from(self.first_sector)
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
    track[0x8F4] = deleted;
    track[0x8F5..0x8FD].fill(b' ');
}
