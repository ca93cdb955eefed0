//! DSK and extended DSK: each track's sectors, with what a uPD765 said as it read them.

use super::{
    Disk, DiskError, Fault, Format, Sector, SectorId, Track, WriteError, part, places, word,
};
use crate::formats::{
    creator,
    disk_format::{DSK_TRACK_SIGNATURE, EDSK_SIGNATURE},
};
use alloc::vec::Vec;

/// The header, and the unit in which tracks are stored.
const BLOCK_LEN: usize = 256;
const TRACK_SIZES: usize = 52;
const LONGEST_TRACK: usize = 1 << 16;
const SMALLEST_SECTOR: usize = 128;
/// In a track's header: its cylinder and side, and its sectors.
const TRACK_PLACE: usize = 16;
const SECTOR_LIST: usize = 24;
/// A standard image has only this much of a sector that is longer than its track.
const LONG_SECTOR_LEN: usize = 0x1800;
const LONG_SIZE_CODE: u8 = 6;
/// Tracks from here on are often promised by the header, blank, and left out.
const USUAL_CYLINDERS: u8 = 40;

/// In ST1 and ST2 alike.
const CRC_ERROR: u8 = 0x20;
const NO_MARK: u8 = 0x01;
/// In ST2.
const DELETED: u8 = 0x40;

pub fn parse(bytes: &[u8]) -> Result<Disk, DiskError> {
    let header: &[u8; BLOCK_LEN] = bytes.first_chunk().ok_or(DiskError::HeaderCutShort)?;
    let is_extended = header.starts_with(EDSK_SIGNATURE);
    // The top bit once asked an emulator for random errors.
    let sides = header[49] & 0x7F;
    if !(1..=2).contains(&sides) {
        return Err(DiskError::Sides(sides));
    }
    let mut disk = Disk::unformatted(Format::Dsk);
    let cylinders = disk.within_reach(header[48].into());
    let omitted = match is_extended {
        true => Vec::new(),
        false => omitted_tracks(bytes, word(header[50], header[51]), (cylinders, sides)),
    };
    let (mut start, mut previous) = (BLOCK_LEN, 0);
    for (index, (cylinder, side)) in places(cylinders, sides).enumerate() {
        let length = match header.get(TRACK_SIZES + index) {
            _ if !is_extended => word(header[50], header[51]),
            size => BLOCK_LEN * usize::from(*size.unwrap_or(&0)),
        };
        if length == 0 && is_extended || omitted.contains(&(cylinder, side)) {
            continue;
        }
        // Some images misstate a track's length, so it may run on, and the next may be elsewhere.
        if start == previous || !part(bytes, start, BLOCK_LEN).starts_with(DSK_TRACK_SIGNATURE) {
            start = find_track(bytes, previous, [cylinder, side]).unwrap_or(start);
        }
        let block = part(bytes, start, LONGEST_TRACK);
        (previous, start) = (start, start + length);
        if block.is_empty() && cylinder >= USUAL_CYLINDERS {
            continue;
        }
        match parse_track(block, (!is_extended).then_some(length)) {
            Some((track, is_whole)) => {
                disk.set_track(cylinder, side, track);
                if !is_whole {
                    disk.note(DiskError::CutShort { cylinder, side });
                }
            }
            None if block.len() < BLOCK_LEN => disk.note(DiskError::CutShort { cylinder, side }),
            // A standard image has no other way to say that a track is blank.
            None if block[..BLOCK_LEN].iter().all(|&byte| byte == block[0]) => {}
            None => disk.note(DiskError::BadTrack { cylinder, side }),
        }
    }
    disk.unless_all_lost()
}

/// The blank tracks that a standard image leaves out before its last. Some images misnumber their
/// tracks, so the numbers are believed only if they rise, and stay on the disk.
fn omitted_tracks(bytes: &[u8], track_len: usize, (cylinders, sides): (u8, u8)) -> Vec<(u8, u8)> {
    let stated_place = |block: &[u8]| {
        let &[cylinder, side] = block.get(TRACK_PLACE..)?.first_chunk()?;
        let is_on_disk = cylinder < cylinders && side < sides;
        (block.starts_with(DSK_TRACK_SIGNATURE) && is_on_disk).then_some((cylinder, side))
    };
    let blocks = bytes[BLOCK_LEN..].chunks(track_len.max(BLOCK_LEN));
    let stated = blocks.map(stated_place).collect::<Option<Vec<_>>>();
    let stated =
        stated.filter(|all| all.first() == Some(&(0, 0)) && all.is_sorted_by(|a, b| a < b));
    let stated = stated.unwrap_or_default();
    let is_omitted = |place: &(u8, u8)| stated.last() > Some(place) && !stated.contains(place);
    places(cylinders, sides).filter(is_omitted).collect()
}

/// Where the track starts that says it is at `place`, if it follows the one at `previous`.
fn find_track(bytes: &[u8], previous: usize, place: [u8; 2]) -> Option<usize> {
    let starts = (previous + BLOCK_LEN..=previous + LONGEST_TRACK).step_by(SMALLEST_SECTOR);
    { starts }.find(|&start| {
        let header = part(bytes, start, TRACK_PLACE + place.len());
        header.starts_with(DSK_TRACK_SIGNATURE) && header.get(TRACK_PLACE..) == Some(&place[..])
    })
}

/// The track with which `block` begins, and whether all of it is there. `standard_len` is the length
/// of a standard image's tracks, whose sectors all take the same room.
pub fn parse_track(block: &[u8], standard_len: Option<usize>) -> Option<(Track, bool)> {
    let header: &[u8; SECTOR_LIST] = block.first_chunk()?;
    let [.., size_code, count, gap, filler] = *header;
    let list = (block[SECTOR_LIST..].as_chunks::<8>().0).get(..count.into())?;
    if !header.starts_with(DSK_TRACK_SIGNATURE) {
        return None;
    }
    let mut start = (SECTOR_LIST + 8 * list.len()).next_multiple_of(BLOCK_LEN);
    let usual_room = LONG_SECTOR_LEN.min(SMALLEST_SECTOR << size_code.min(LONG_SIZE_CODE));
    // Some writers get the track's size code wrong, and give each sector the room that its ID says.
    let own_size = |&[c, h, r, n, ..]: &[u8; 8]| SectorId::from([c, h, r, n]).size();
    let own_len: usize = list.iter().map(own_size).sum();
    let has_own_sizes = standard_len == Some(start + own_len) && own_len != usual_room * list.len();
    let (mut sectors, mut is_whole) = (Vec::new(), true);
    for &[c, h, r, n, st1, st2, low, high] in list {
        let id = SectorId::from([c, h, r, n]);
        let room = match standard_len {
            None => word(low, high),
            Some(length) if size_code >= LONG_SIZE_CODE && count == 1 => {
                length.saturating_sub(start)
            }
            Some(_) if has_own_sizes => id.size(),
            Some(_) => usual_room,
        };
        let length = standard_len.map_or(room, |_| room.min(id.size()));
        let mut sector = Sector::new(id, part(block, start, length).into());
        // An error is the data's if its mark was seen, or if it is too long to have been read whole.
        let is_long = n >= LONG_SIZE_CODE && length > 0;
        sector.is_deleted = st2 & DELETED != 0;
        sector.fault = match (st1 & CRC_ERROR != 0, st2 & CRC_ERROR != 0) {
            (true, false) if !sector.is_deleted && !is_long => Some(Fault::IdCrc),
            _ if st2 & NO_MARK != 0 => Some(Fault::NoData),
            (false, false) => None,
            _ => Some(Fault::DataCrc),
        };
        is_whole &= !sector.mark_if_cut(length);
        sectors.push(sector);
        start += room;
    }
    let track = Track {
        sectors,
        gap,
        filler,
    };
    Some((track, is_whole))
}

pub fn write(disk: &Disk) -> Result<Vec<u8>, WriteError> {
    let mut file = Vec::from(*b"EXTENDED CPC DSK File\r\nDisk-Info\r\n");
    file.extend(creator::name::<14>());
    file.extend([disk.cylinders().max(1), disk.sides()]);
    file.resize(BLOCK_LEN, 0);
    for (index, place) in disk.places().enumerate() {
        let Some(track) = disk.track(place.0, place.1) else {
            continue;
        };
        let block = write_track(track, place);
        let size = u8::try_from(block.len() / BLOCK_LEN).ok();
        let slot = file[TRACK_SIZES..BLOCK_LEN].get_mut(index);
        let (slot, size) = slot.zip(size).ok_or(WriteError::new(Format::Dsk, place))?;
        *slot = size;
        file.extend(block);
    }
    Ok(file)
}

/// A track as an extended image has it.
pub fn write_track(track: &Track, (cylinder, side): (u8, u8)) -> Vec<u8> {
    let sectors = &track.sectors[..track.sectors.len().min(255)];
    let size_code = sectors.first().map_or(2, |sector| sector.id.size_code);
    let mut block = Vec::from(*b"Track-Info\r\n\0\0\0\0");
    block.extend([cylinder, side, 0, 0, size_code]);
    block.extend([sectors.len() as u8, track.gap, track.filler]);
    let mut data = Vec::new();
    for sector in sectors {
        let mark = if sector.is_deleted { DELETED } else { 0 };
        let (status, stored) = match sector.fault {
            None => ([0, mark], &sector.data[..]),
            Some(Fault::DataCrc) => ([CRC_ERROR, CRC_ERROR | mark], &sector.data[..]),
            Some(Fault::IdCrc) => ([CRC_ERROR, 0], &[][..]),
            Some(Fault::NoData) => ([NO_MARK; 2], &[][..]),
        };
        let stored = part(stored, 0, u16::MAX.into());
        block.extend(<[u8; 4]>::from(sector.id));
        block.extend(status);
        block.extend((stored.len() as u16).to_le_bytes());
        data.extend_from_slice(stored);
    }
    block.resize(block.len().next_multiple_of(BLOCK_LEN), 0);
    block.extend(data);
    block.resize(block.len().next_multiple_of(BLOCK_LEN), 0);
    block
}
