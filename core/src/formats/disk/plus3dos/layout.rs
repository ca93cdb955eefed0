//! Where a CP/M disk keeps its blocks, and the entries that list them.

use crate::formats::disk::{
    Disk, SaveError,
    contents::{Place, bytes_at},
};
use alloc::{vec, vec::Vec};
use core::ops::Range;

pub const FILLER: u8 = 0xE5;
pub const RECORD_LEN: usize = 128;
const ENTRY_LEN: usize = 32;
/// An extent's number counts 16K.
const EXTENT_RECORDS: usize = 128;

/// The specification of each kind of disk, as the first ten bytes of a +3's own would give it.
pub const PLUS_3: [u8; 10] = [0, 0, 40, 9, 2, 1, 3, 2, 0x2A, 0x52];
const CPC_SYSTEM: [u8; 10] = [1, 0, 40, 9, 2, 2, 3, 2, 0x2A, 0x52];
const CPC_DATA: [u8; 10] = [2, 0, 40, 9, 2, 0, 3, 2, 0x2A, 0x52];

/// Where a disk's blocks are.
pub struct Layout {
    pub first_number: u8,
    /// 0 for one side, 1 for two in turn, and 2 for out along one and back along the other.
    sidedness: u8,
    cylinders: usize,
    track_sectors: usize,
    pub sector_len: usize,
    reserved_tracks: usize,
    pub block_sectors: usize,
    catalogue_blocks: usize,
}

impl Layout {
    /// +3DOS knows a CPC's disks by the numbers of their sectors. Any other describes itself.
    pub fn of(disk: &Disk) -> Option<Self> {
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

    /// Of a sector that is counted from the first after the reserved tracks.
    pub fn place(&self, index: usize) -> Option<Place> {
        let track = self.reserved_tracks + index / self.track_sectors;
        let (cylinder, side) = match self.sidedness {
            1 => (track / 2, track as u8 % 2),
            2 if track >= self.cylinders => ((2 * self.cylinders).checked_sub(track + 1)?, 1),
            _ => (track, 0),
        };
        let number = (self.first_number).wrapping_add((index % self.track_sectors) as u8);
        Some((cylinder.try_into().ok()?, side, number))
    }

    pub fn sector<'a>(&self, disk: &'a Disk, index: usize) -> Option<&'a [u8]> {
        let (cylinder, side, number) = self.place(index)?;
        disk.sector(cylinder, side, number)
    }

    pub fn sectors_of(&self, block: usize) -> Range<usize> {
        block * self.block_sectors..(block + 1) * self.block_sectors
    }

    pub fn block_len(&self) -> usize {
        self.block_sectors * self.sector_len
    }

    pub fn blocks(&self) -> usize {
        let tracks = self.cylinders << u8::from(self.sidedness != 0);
        tracks.saturating_sub(self.reserved_tracks) * self.track_sectors / self.block_sectors
    }

    /// An entry lists sixteen blocks of one byte or, on a larger disk, eight of two.
    pub fn extent_blocks(&self) -> usize {
        if self.blocks() > 256 { 8 } else { 16 }
    }

    /// One less than the extents of 16K that an entry covers.
    pub fn extent_mask(&self) -> usize {
        (self.extent_blocks() * self.block_len() / RECORD_LEN / EXTENT_RECORDS).saturating_sub(1)
    }

    /// Every entry of the catalogue, used or not.
    pub fn extents(&self, disk: &Disk) -> Option<Vec<Extent>> {
        let mut extents = Vec::new();
        for index in 0..self.catalogue_blocks * self.block_sectors {
            let sector = self.sector(disk, index)?.get(..self.sector_len)?;
            extents.extend(sector.as_chunks().0.iter().copied().map(Extent));
        }
        Some(extents)
    }

    pub fn write_extents(&self, disk: &mut Disk, extents: &[Extent]) -> Result<(), SaveError> {
        for (offset, extent) in (0..).step_by(ENTRY_LEN).zip(extents) {
            let place = self.place(offset / self.sector_len);
            bytes_at(disk, place, offset % self.sector_len, ENTRY_LEN)?.copy_from_slice(&extent.0);
        }
        Ok(())
    }

    pub fn free_blocks(&self, extents: &[Extent]) -> Vec<usize> {
        let mut is_used = vec![false; self.blocks().min(0x1_0000)];
        let files = extents.iter().filter(|it| it.is_file());
        for block in files.flat_map(|it| it.blocks(self)) {
            if let Some(is_used) = is_used.get_mut(block) {
                *is_used = true;
            }
        }
        Vec::from_iter((self.catalogue_blocks..is_used.len()).filter(|&block| !is_used[block]))
    }
}

/// An entry in the catalogue: a user, a name, how far it takes the file, and a list of blocks.
#[derive(Clone, Copy)]
pub struct Extent([u8; ENTRY_LEN]);

impl Extent {
    /// One with which a file reaches so many `records`.
    pub fn new(
        layout: &Layout,
        user: u8,
        name: [u8; 11],
        records: usize,
        blocks: &[usize],
    ) -> Self {
        let number = records.saturating_sub(1) / EXTENT_RECORDS;
        let mut entry = [0; ENTRY_LEN];
        entry[0] = user;
        entry[1..12].copy_from_slice(&name);
        (entry[12], entry[14]) = (number as u8 % 32, (number / 32) as u8);
        entry[15] = (records - number * EXTENT_RECORDS) as u8;
        let width = 16 / layout.extent_blocks();
        for (place, block) in entry[16..].chunks_mut(width).zip(blocks) {
            place.copy_from_slice(&block.to_le_bytes()[..width]);
        }
        Self(entry)
    }

    pub fn user(&self) -> u8 {
        self.0[0]
    }

    /// Whether it is not unused, a label, a password or a time stamp.
    pub fn is_file(&self) -> bool {
        self.user() < 16
    }

    pub fn is_unused(&self) -> bool {
        self.user() == FILLER
    }

    pub fn erase(&mut self) {
        self.0[0] = FILLER;
    }

    /// The attributes are in the top bits.
    pub fn name_with_attributes(&self) -> [u8; 11] {
        core::array::from_fn(|at| self.0[1 + at])
    }

    pub fn name(&self) -> [u8; 11] {
        self.name_with_attributes().map(|it| it & 0x7F)
    }

    /// Of the last 16K that it covers.
    pub fn number(&self) -> usize {
        usize::from(self.0[12]) + 32 * usize::from(self.0[14])
    }

    /// How many of the file's it lists.
    pub fn records(&self, layout: &Layout) -> usize {
        let last = usize::from(self.0[15]).min(EXTENT_RECORDS);
        (self.number() & layout.extent_mask()) * EXTENT_RECORDS + last
    }

    /// With 0 for none.
    pub fn blocks(&self, layout: &Layout) -> impl Iterator<Item = usize> {
        let number = |bytes: &[u8]| {
            bytes
                .iter()
                .rfold(0, |it, &byte| it << 8 | usize::from(byte))
        };
        self.0[16..].chunks(16 / layout.extent_blocks()).map(number)
    }
}
