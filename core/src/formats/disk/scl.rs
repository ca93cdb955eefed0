//! SCL: the files of a TR-DOS disk, each with its entry in the catalogue.

use super::{
    Disk, DiskError, Format, WriteError, part, trd,
    trdos::{self, ENTRY_LEN, MAX_FILES, SECTOR_LEN, SECTORS, TRACK_LEN},
};
use crate::formats::disk_format::SCL_SIGNATURE;
use alloc::vec::Vec;

/// An entry without the place of its file. It ends with the count of sectors.
const SHORT_ENTRY_LEN: usize = 14;
/// An entry has one byte for its track.
const MAX_SECTORS: usize = 256 * SECTORS - 1;

pub fn parse(bytes: &[u8]) -> Result<Disk, DiskError> {
    let rest = bytes.get(SCL_SIGNATURE.len()..).unwrap_or_default();
    let (&count, rest) = rest.split_first().ok_or(DiskError::HeaderCutShort)?;
    let (entries, data) = (rest.split_at_checked(SHORT_ENTRY_LEN * usize::from(count)))
        .ok_or(DiskError::HeaderCutShort)?;
    let (mut image, mut used, mut files) = (alloc::vec![0; TRACK_LEN], SECTORS, 0);
    for entry in entries.chunks(SHORT_ENTRY_LEN).take(MAX_FILES) {
        let end = used + usize::from(entry[SHORT_ENTRY_LEN - 1]);
        if end > MAX_SECTORS {
            break;
        }
        let place = [(used % SECTORS) as u8, (used / SECTORS) as u8];
        image[files * ENTRY_LEN..][..ENTRY_LEN].copy_from_slice(&[entry, &place].concat());
        (used, files) = (end, files + 1);
    }
    trdos::describe(&mut image, files, used);
    let length = (used - SECTORS) * SECTOR_LEN;
    image.extend(part(data, 0, length));

    let mut disk = trd::parse(&image);
    disk.format = Format::Scl;
    let summed = &bytes[..bytes.len() - data.len().saturating_sub(length)];
    if files < count.into() {
        disk.note(DiskError::TooLong);
    } else if bytes[summed.len()..]
        .first_chunk()
        .is_some_and(|it| *it != sum(summed))
    {
        disk.note(DiskError::BadChecksum);
    }
    Ok(disk)
}

pub fn write(disk: &Disk) -> Result<Vec<u8>, WriteError> {
    // Any other kind of disk would seem to have no files, and be written as an empty one.
    let is_tr_dos = (disk.sector(0, 0, 1)).is_some_and(|first| first.len() == SECTOR_LEN);
    if !is_tr_dos && disk.cylinders() > 0 {
        return Err(WriteError::new(Format::Scl, (0, 0)));
    }
    let catalogue = trdos::catalogue(disk);
    let mut file = Vec::from(SCL_SIGNATURE);
    file.push(catalogue.len() as u8);
    for entry in &catalogue {
        file.extend(&entry.to_bytes()[..SHORT_ENTRY_LEN]);
    }
    let sides = trdos::sides(disk);
    for entry in &catalogue {
        for index in entry.place() {
            let place = trdos::place_of(index / SECTORS, sides);
            let sector = disk.sector(place.0, place.1, (index % SECTORS) as u8 + 1);
            let sector = sector.filter(|it| it.len() == SECTOR_LEN);
            file.extend(sector.ok_or(WriteError::new(Format::Scl, place))?);
        }
    }
    file.extend(sum(&file));
    Ok(file)
}

fn sum(bytes: &[u8]) -> [u8; 4] {
    let add = |sum: u32, &byte: &u8| sum.wrapping_add(byte.into());
    bytes.iter().fold(0, add).to_le_bytes()
}
