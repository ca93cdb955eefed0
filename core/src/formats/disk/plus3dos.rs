//! +3DOS's file system, which is CP/M's.

use super::{Disk, Format, Track};
use alloc::vec::Vec;

const FILLER: u8 = 0xE5;
const ENTRY_LEN: usize = 32;
const HEADER_SIGNATURE: &[u8] = b"PLUS3DOS\x1A";

/// The specification of each kind of disk, as the first ten bytes of a +3's own would give it.
const PLUS_3: [u8; 10] = [0, 0, 40, 9, 2, 1, 3, 2, 0x2A, 0x52];
const CPC_SYSTEM: [u8; 10] = [1, 0, 40, 9, 2, 2, 3, 2, 0x2A, 0x52];
const CPC_DATA: [u8; 10] = [2, 0, 40, 9, 2, 0, 3, 2, 0x2A, 0x52];

/// A file in the catalogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its user area, from 0 to 15.
    pub user: u8,
    /// Eight characters and three, padded with spaces.
    pub name: [u8; 11],
    /// What BASIC keeps at its start, if anything: the type, the length and two parameters, as on a tape.
    pub header: Option<[u8; 7]>,
}

impl Entry {
    /// Its name as it is typed, such as `GAME.BAS`.
    pub fn typed_name(&self) -> Vec<u8> {
        let (stem, ending) = self.name.split_at(8);
        match ending.trim_ascii_end() {
            [] => stem.trim_ascii_end().into(),
            ending => [stem.trim_ascii_end(), b".", ending].concat(),
        }
    }

    /// Whether it is a BASIC program.
    pub fn is_program(&self) -> bool {
        matches!(self.header, Some([0, ..]))
    }

    /// Whether it is a program that runs as soon as it has loaded.
    pub fn runs_by_itself(&self) -> bool {
        matches!(self.header, Some([0, _, _, _, ..0x80, ..]))
    }
}

/// An empty disk of 40 tracks, with 173K free.
pub fn blank() -> Disk {
    let [_, _, tracks, sectors, size_code, .., gap] = PLUS_3;
    let mut disk = Disk::unformatted(Format::Dsk);
    for cylinder in 0..tracks {
        let ids = (1..=sectors).map(|number| [cylinder, 0, number, size_code].into());
        disk.set_track(cylinder, 0, Track::formatted(ids, gap, FILLER));
    }
    disk
}

/// Whether a +3 would run its first sector.
pub fn is_bootable(disk: &Disk) -> bool {
    let sum = |bytes: &[u8]| bytes.iter().fold(0, |sum: u8, &it| sum.wrapping_add(it));
    let sector = Layout::of(disk).and_then(|layout| disk.sector(0, 0, layout.first_number));
    sector.or(disk.sector(0, 0, 1)).map(sum) == Some(3)
}

/// The files in the order of their entries, or `None` if +3DOS could not read the catalogue.
pub fn catalogue(disk: &Disk) -> Option<Vec<Entry>> {
    let layout = Layout::of(disk)?;
    let mut files = Vec::new();
    for index in 0..layout.catalogue_blocks * layout.block_sectors {
        for entry in layout.sector(disk, index)?.as_chunks::<ENTRY_LEN>().0 {
            let is_first_extent = entry[12] <= layout.extent_mask() && entry[14] == 0;
            if entry[0] > 15 || !is_first_extent {
                continue;
            }
            let high = if layout.has_wide_blocks() {
                entry[17]
            } else {
                0
            };
            let block = super::word(entry[16], high);
            let start = layout.sector(disk, block * layout.block_sectors);
            let header = start.filter(|it| block > 0 && it.starts_with(HEADER_SIGNATURE));
            files.push(Entry {
                user: entry[0],
                // The top bits are the file's attributes.
                name: core::array::from_fn(|at| entry[1 + at] & 0x7F),
                header: header.and_then(|it| it.get(15..)?.first_chunk().copied()),
            });
        }
    }
    Some(files)
}

/// Where a disk's blocks are.
struct Layout {
    first_number: u8,
    /// 0 for one side, 1 for two in turn, and 2 for out along one and back along the other.
    sidedness: u8,
    cylinders: usize,
    track_sectors: usize,
    sector_len: usize,
    reserved_tracks: usize,
    block_sectors: usize,
    catalogue_blocks: usize,
}

impl Layout {
    /// +3DOS knows a CPC's disks by the numbers of their sectors. Any other describes itself.
    fn of(disk: &Disk) -> Option<Self> {
        let first_number = disk.track(0, 0)?.sectors[0].id.number & 0xC0 | 1;
        let specification = match first_number {
            0x41 => CPC_SYSTEM,
            0xC1 => CPC_DATA,
            _ => match *disk.sector(0, 0, 1)?.first_chunk::<10>()? {
                [FILLER, FILLER, FILLER, ..] => PLUS_3,
                own => own,
            },
        };
        let [
            _,
            sides,
            cylinders,
            sectors,
            size,
            reserved,
            block,
            catalogue,
            ..,
        ] = specification;
        let is_sane = sectors > 0 && size <= block && (3..=7).contains(&block);
        (is_sane && (1..=16).contains(&catalogue)).then(|| Self {
            first_number,
            sidedness: sides & 3,
            cylinders: cylinders.into(),
            track_sectors: sectors.into(),
            sector_len: 128 << size,
            reserved_tracks: reserved.into(),
            block_sectors: 1 << (block - size),
            catalogue_blocks: catalogue.into(),
        })
    }

    /// Counting from the first after the reserved tracks.
    fn sector<'a>(&self, disk: &'a Disk, index: usize) -> Option<&'a [u8]> {
        let track = self.reserved_tracks + index / self.track_sectors;
        let (cylinder, side) = match self.sidedness {
            1 => (track / 2, track as u8 % 2),
            2 if track >= self.cylinders => ((2 * self.cylinders).checked_sub(track + 1)?, 1),
            _ => (track, 0),
        };
        let number = (self.first_number).wrapping_add((index % self.track_sectors) as u8);
        disk.sector(cylinder.try_into().ok()?, side, number)
    }

    /// Whether an entry lists eight blocks of two bytes, and not sixteen of one.
    fn has_wide_blocks(&self) -> bool {
        let tracks = self.cylinders << u8::from(self.sidedness != 0);
        tracks.saturating_sub(self.reserved_tracks) * self.track_sectors / self.block_sectors > 256
    }

    /// One less than the extents of 16K that an entry covers.
    fn extent_mask(&self) -> u8 {
        let blocks = if self.has_wide_blocks() { 8 } else { 16 };
        (blocks * self.block_sectors * self.sector_len / 0x4000).saturating_sub(1) as u8
    }
}
