//! FDI: a list of each track's sectors, and then their data.

use super::{Disk, DiskError, Fault, Format, Sector, Track, WriteError, part, places, word};
use crate::formats::disk_format::FDI_SIGNATURE;
use alloc::vec::Vec;

const HEADER_LEN: usize = 14;
/// A track's header, and each of its sectors'.
const ENTRY_LEN: usize = 7;
/// A sector's offset within its track is one word.
const MAX_TRACK_LEN: usize = u16::MAX as usize;

/// The flags below these say, a bit for each size code, at what length the CRC is right.
const NO_DATA: u8 = 0x40;
const DELETED: u8 = 0x80;
const MAX_SIZE_CODE: u8 = 5;

pub fn parse(bytes: &[u8]) -> Result<Disk, DiskError> {
    let header: &[u8; HEADER_LEN] = bytes.first_chunk().ok_or(DiskError::HeaderCutShort)?;
    let field = |at: usize| word(header[at], header[at + 1]);
    let mut disk = Disk::unformatted(Format::Fdi);
    disk.is_write_protected = header[3] != 0;
    let cylinders = disk.within_reach(field(4));
    let list = bytes.get(HEADER_LEN + field(12)..).unwrap_or_default();
    let mut entries = list.as_chunks::<ENTRY_LEN>().0.iter();
    for (cylinder, side) in places(cylinders, header[6]) {
        let &[a, b, c, d, _, _, count] = entries.next().ok_or(DiskError::HeaderCutShort)?;
        let start = field(10).saturating_add(u32::from_le_bytes([a, b, c, d]) as usize);
        let (mut track, mut total) = (Track::default(), 0);
        for _ in 0..count {
            let &[c, h, r, n, flags, low, high] =
                entries.next().ok_or(DiskError::HeaderCutShort)?;
            // A WD1793 heeds only two bits of the size code.
            let is_good = |code: &u8| *code <= MAX_SIZE_CODE && flags & 1 << code != 0;
            let good_code = [n, n & 3].into_iter().find(is_good);
            let (fault, length) = match good_code {
                _ if flags & NO_DATA != 0 => (Some(Fault::NoData), 0),
                Some(code) => (None, 128 << code),
                None => (Some(Fault::DataCrc), 128 << (n & 3)),
            };
            total += length;
            if total > MAX_TRACK_LEN {
                disk.note(DiskError::BadTrack { cylinder, side });
                continue;
            }
            let data = part(bytes, start.saturating_add(word(low, high)), length);
            let mut sector = Sector::new([c, h, r, n], data.into());
            (sector.fault, sector.is_deleted) = (fault, flags & DELETED != 0);
            if sector.mark_if_cut(length) {
                disk.note(DiskError::CutShort { cylinder, side });
            }
            track.sectors.push(sector);
        }
        disk.set_track(cylinder, side, track);
    }
    disk.unless_all_lost()
}

/// The format has no way to mark a bad ID, so such a sector is written as one with no data.
pub fn write(disk: &Disk) -> Result<Vec<u8>, WriteError> {
    let (mut list, mut data) = (Vec::new(), Vec::new());
    for place in disk.places() {
        let misfit = WriteError::new(Format::Fdi, place);
        let sectors = (disk.track(place.0, place.1)).map_or(&[][..], |track| &track.sectors);
        let start = data.len();
        list.extend((start as u32).to_le_bytes());
        list.extend([0, 0, u8::try_from(sectors.len()).map_err(|_| misfit)?]);
        for sector in sectors {
            let n = sector.id.size_code;
            let is_whole = n <= MAX_SIZE_CODE && sector.data.len() >= sector.id.size();
            let code = if is_whole { n } else { n & 3 };
            let (flags, length) = match sector.fault {
                None => (1 << code, 128 << code),
                Some(Fault::DataCrc) => (0, 128 << (n & 3)),
                Some(_) => (NO_DATA, 0),
            };
            list.extend(<[u8; 4]>::from(sector.id));
            list.push(flags | if sector.is_deleted { DELETED } else { 0 });
            list.extend(((data.len() - start) as u16).to_le_bytes());
            let end = data.len() + length;
            data.extend(part(&sector.data, 0, length));
            data.resize(end, 0);
        }
        if data.len() - start > MAX_TRACK_LEN || HEADER_LEN + list.len() >= u16::MAX.into() {
            return Err(misfit);
        }
    }
    // The comment, which is empty, lies between the list and the data.
    let comment = (HEADER_LEN + list.len()) as u16;
    let (cylinders, sides) = (disk.cylinders().into(), disk.sides().into());
    let fields = [cylinders, sides, comment, comment + 1, 0].map(u16::to_le_bytes);
    let protection = [disk.is_write_protected.into()];
    Ok([
        FDI_SIGNATURE,
        &protection,
        fields.as_flattened(),
        &list,
        &[0],
        &data,
    ]
    .concat())
}
