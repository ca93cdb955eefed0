//! What protected disks give that their images do not hold, or hold in a form of their own.

use crate::{
    disk::{Fault, Sector, Track},
    formats::disk::layout::TRACK_BYTES,
};
use core::ops::Range;

/// Where a half of Speedlock's sector is filler, these bytes of the other half are weak.
const SPEEDLOCK_WEAK: [Range<usize>; 2] = [256..288, 336..512];
/// Where Opera Soft's loader expects to meet the track's eighth sector again, as it reads the ninth.
const OPERA_SOFT_ECHO: Range<usize> = 0x512..0x612;

/// A byte of the sector at `place`, after so many `bad_reads` of sectors with a wrong CRC.
pub fn read(track: &Track, place: usize, offset: usize, bad_reads: u8) -> u8 {
    let special = track
        .sectors
        .get(place)
        .and_then(|sector| match sector.fault {
            _ if sector.id.size() > TRACK_BYTES => opera_soft_byte(track, sector, offset),
            Some(Fault::DataCrc) => weak_byte(sector, offset, bad_reads),
            _ => None,
        });
    special.unwrap_or_else(|| track.data_byte(place, offset))
}

/// A weak sector reads differently each time. An image may have several readings, but most have one.
fn weak_byte(sector: &Sector, offset: usize, bad_reads: u8) -> Option<u8> {
    let (size, data) = (sector.id.size(), &sector.data);
    let first = data.get(..size)?;
    let byte = *first.get(offset)?;
    if data.len().is_multiple_of(size) && data.chunks(size).any(|copy| copy != first) {
        return Some(data[usize::from(bad_reads) % (data.len() / size) * size + offset]);
    }
    // Other schemes keep real data under a bad CRC, so only Speedlock's sector is made to vary.
    let is_speedlock = matches!(<[u8; 4]>::from(sector.id), [0, 0, 2, 2]);
    let has_filler = || first[..255].iter().all(|&it| it == first[0]);
    let is_weak = || !has_filler() || SPEEDLOCK_WEAK.iter().any(|it| it.contains(&offset));
    let noise = bad_reads.wrapping_mul((offset as u8).wrapping_mul(74) | 1);
    (is_speedlock && is_weak()).then_some(byte ^ noise)
}

/// The ninth sector claims 32K, and images have too little of it, or nothing.
fn opera_soft_byte(track: &Track, sector: &Sector, offset: usize) -> Option<u8> {
    let sizes = track.sectors.iter().map(|sector| sector.id.size_code);
    let is_missing = OPERA_SOFT_ECHO.contains(&offset) && offset >= sector.data.len();
    let is_echo = is_missing && sizes.eq([1, 1, 1, 1, 1, 1, 1, 1, 8]);
    is_echo.then(|| track.data_byte(7, offset - OPERA_SOFT_ECHO.start))
}
