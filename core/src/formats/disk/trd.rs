//! TRD: the sectors of a TR-DOS disk and nothing else.

use super::{
    Disk, DiskError, Format, Sector, Track, WriteError, part, places,
    trdos::{self, SECTOR_LEN, SECTORS, TRACK_LEN},
};
use crate::formats::disk_format::{TRD_KIND, TRD_MARK};
use alloc::vec::Vec;

/// An image with more tracks than a drive has cylinders has two sides, whatever it says.
const MOST_ON_ONE_SIDE: usize = 86;
const GAP: u8 = 54;

pub fn parse(bytes: &[u8]) -> Disk {
    let mut disk = Disk::unformatted(Format::Trd);
    if bytes.get(TRD_MARK) != Some(&0x10) {
        disk.note(DiskError::NoCatalogue);
    }
    let tracks = bytes.len().div_ceil(TRACK_LEN);
    let (cylinders, sides) = trdos::shape(*bytes.get(TRD_KIND).unwrap_or(&0));
    disk.is_long_trd = sides == 1 && tracks > MOST_ON_ONE_SIDE;
    let sides = if disk.is_long_trd { 2 } else { sides };
    // The unused end of a disk is often left out.
    let cylinders = disk.within_reach(tracks.div_ceil(sides.into()).max(cylinders.into()));
    for (index, (cylinder, side)) in places(cylinders, sides).enumerate() {
        let track = part(bytes, index * TRACK_LEN, TRACK_LEN);
        disk.set_track(cylinder, side, standard_track(cylinder, track));
    }
    let is_cut = |entry: &trdos::Entry| {
        let used = entry.place().end;
        let is_on_disk = used <= usize::from(cylinders) * usize::from(sides) * SECTORS;
        is_on_disk && used.saturating_sub(1) * SECTOR_LEN >= bytes.len()
    };
    if trdos::catalogue(&disk).iter().any(is_cut) {
        let (cylinder, side) = trdos::place_of(bytes.len() / TRACK_LEN, sides);
        disk.note(DiskError::CutShort { cylinder, side });
    }
    disk
}

/// TR-DOS gives every sector the head 0, whichever side it is on.
fn standard_track(cylinder: u8, bytes: &[u8]) -> Track {
    let sector = |index: usize| {
        let mut data = Vec::from(part(bytes, index * SECTOR_LEN, SECTOR_LEN));
        data.resize(SECTOR_LEN, 0);
        Sector::new([cylinder, 0, index as u8 + 1, 1], data)
    };
    Track {
        sectors: (0..SECTORS).map(sector).collect(),
        gap: GAP,
        filler: 0,
    }
}

pub fn write(disk: &Disk) -> Result<Vec<u8>, WriteError> {
    // Formatting one side leaves the other as it was, and no part of the disk.
    let sides = if disk.is_long_trd {
        2
    } else {
        trdos::sides(disk)
    };
    let mut file = Vec::new();
    for place @ (cylinder, side) in places(disk.cylinders().max(1), sides) {
        let Some(track) = disk.track(cylinder, side) else {
            file.resize(file.len() + TRACK_LEN, 0);
            continue;
        };
        let misfit = WriteError::new(Format::Trd, place);
        if track.sectors.len() != SECTORS {
            return Err(misfit);
        }
        for number in 1..=SECTORS as u8 {
            let sector = disk.sector(cylinder, side, number);
            file.extend(sector.filter(|it| it.len() == SECTOR_LEN).ok_or(misfit)?);
        }
    }
    Ok(file)
}
