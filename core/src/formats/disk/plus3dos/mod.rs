//! +3DOS's file system, which is CP/M's.

mod layout;

use super::{Contents, Disk, Format, SaveError, Track, contents::bytes_at};
use alloc::vec::Vec;
use layout::{Extent, FILLER, Layout, PLUS_3, RECORD_LEN};

const HEADER_SIGNATURE: &[u8] = b"PLUS3DOS\x1A";
/// Within a header.
const FILE_LENGTH: usize = 11;
const BASIC_HEADER: usize = 15;
const END_OF_TEXT: u8 = 0x1A;
/// As in CP/M.
const LARGEST_FILE: usize = 8 << 20;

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
    /// One for a file that is yet to be [saved](save), by its name as it is typed. `None` if that
    /// is longer than eight characters and three, or has any beyond ASCII.
    pub fn new(user: u8, typed_name: &[u8], header: Option<[u8; 7]>) -> Option<Self> {
        let dot = typed_name.iter().rposition(|&it| it == b'.');
        let stem = &typed_name[..dot.unwrap_or(typed_name.len())];
        let ending = typed_name.get(stem.len() + 1..).unwrap_or_default();
        let mut name = [b' '; 11];
        name[..8].get_mut(..stem.len())?.copy_from_slice(stem);
        name[8..].get_mut(..ending.len())?.copy_from_slice(ending);
        (user < 16 && name.is_ascii()).then_some(Self { user, name, header })
    }

    fn owns(&self, extent: &Extent) -> bool {
        extent.user() == self.user && extent.name() == self.name
    }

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

/// Whether it has a boot sector for a +3. A disk that serves a CPC too may have a first sector for each.
pub fn is_bootable(disk: &Disk) -> bool {
    let is_boot = |&number: &u8| disk.sector(0, 0, number).map(sum) == Some(3);
    [1, 0x41, 0xC1].iter().any(is_boot)
}

/// The files in the order of their entries, or `None` if +3DOS could not read the catalogue.
pub fn catalogue(disk: &Disk) -> Option<Vec<Entry>> {
    let layout = Layout::of(disk)?;
    let extents = layout.extents(disk)?;
    let is_first = |it: &&Extent| it.is_file() && it.number() <= layout.extent_mask();
    let entry = |extent: &Extent| {
        let block = extent.blocks(&layout).next().filter(|&block| block > 0);
        let start = block.and_then(|block| layout.sector(disk, block * layout.block_sectors));
        let header = start.filter(|it| it.starts_with(HEADER_SIGNATURE));
        Entry {
            user: extent.user(),
            name: extent.name(),
            header: header.and_then(|it| it.get(BASIC_HEADER..)?.first_chunk().copied()),
        }
    };
    Some(extents.iter().filter(is_first).map(entry).collect())
}

/// The bytes that are free, or `None` if +3DOS could not read the catalogue.
pub fn free_bytes(disk: &Disk) -> Option<usize> {
    let layout = Layout::of(disk)?;
    Some(layout.free_blocks(&layout.extents(disk)?).len() * layout.block_len())
}

/// A file without its header. One that has none is a whole number of 128-byte records.
pub fn read(disk: &Disk, entry: &Entry) -> Contents {
    let mut contents = read_records(disk, entry).unwrap_or_default();
    let header = contents.bytes.first_chunk::<RECORD_LEN>();
    if let Some(header) = header.filter(|_| entry.header.is_some()) {
        let length = header[FILE_LENGTH..].first_chunk().copied();
        let length = u32::from_le_bytes(length.unwrap_or_default()) as usize;
        contents.is_damaged |= length > contents.bytes.len();
        contents.bytes.truncate(length.max(RECORD_LEN));
        contents.bytes.drain(..RECORD_LEN);
    }
    contents
}

fn read_records(disk: &Disk, entry: &Entry) -> Option<Contents> {
    let layout = Layout::of(disk)?;
    let mut extents = layout.extents(disk)?;
    extents.retain(|it| entry.owns(it));
    extents.sort_by_key(Extent::number);
    let mut contents = Contents::default();
    for extent in &extents {
        let end = contents.bytes.len() + extent.records(&layout) * RECORD_LEN;
        // No file is larger than its disk.
        if end > layout.blocks() * layout.block_len() || end > LARGEST_FILE {
            contents.is_damaged = true;
            break;
        }
        for block in extent.blocks(&layout) {
            for index in layout.sectors_of(block) {
                let length = layout.sector_len.min(end - contents.bytes.len());
                if length > 0 {
                    contents.append(disk, layout.place(index).filter(|_| block > 0), length);
                }
            }
        }
    }
    Some(contents)
}

/// Saves `bytes` behind the header of `entry`, if it has one. A file of that name is replaced, and
/// hands on its blocks and its attributes.
pub fn save(disk: &mut Disk, entry: &Entry, bytes: &[u8]) -> Result<(), SaveError> {
    let layout = Layout::of(disk).ok_or(SaveError::Unformatted)?;
    let mut extents = layout.extents(disk).ok_or(SaveError::Unformatted)?;
    let old = Vec::from_iter(extents.iter().copied().filter(|it| entry.owns(it)));
    let name = old.first().map_or(entry.name, Extent::name_with_attributes);
    let own = Vec::from_iter(old.iter().flat_map(|it| it.blocks(&layout)));
    (extents.iter_mut().filter(|it| entry.owns(it))).for_each(Extent::erase);
    let mut blocks = layout.free_blocks(&extents);
    blocks.sort_by_key(|block| !own.contains(block));

    let mut file = Vec::from_iter(entry.header.iter().flat_map(|it| header(it, bytes.len())));
    file.extend(bytes);
    let mut records = file.len().div_ceil(RECORD_LEN);
    file.resize(file.len().next_multiple_of(layout.block_len()), END_OF_TEXT);
    let blocks = blocks.get(..file.len() / layout.block_len());
    let blocks = blocks.ok_or(SaveError::DiskFull)?;

    let mut changed = disk.clone();
    let sectors = blocks.iter().flat_map(|&block| layout.sectors_of(block));
    for (index, part) in sectors.zip(file.chunks(layout.sector_len)) {
        bytes_at(&mut changed, layout.place(index), 0, part.len())?.copy_from_slice(part);
    }
    let (mut unused, mut done) = (extents.iter_mut().filter(|it| it.is_unused()), 0);
    // An empty file has an entry too.
    let lists = blocks.chunks(layout.extent_blocks());
    for list in lists.chain(blocks.is_empty().then_some(blocks)) {
        let count = records.min(list.len() * layout.block_len() / RECORD_LEN);
        (records, done) = (records - count, done + count);
        *unused.next().ok_or(SaveError::CatalogueFull)? =
            Extent::new(&layout, entry.user, name, done, list);
    }
    layout.write_extents(&mut changed, &extents)?;
    *disk = changed;
    Ok(())
}

/// Erases a file, and frees its blocks.
pub fn erase(disk: &mut Disk, entry: &Entry) -> Result<(), SaveError> {
    let layout = Layout::of(disk).ok_or(SaveError::Unformatted)?;
    let mut extents = layout.extents(disk).ok_or(SaveError::Unformatted)?;
    (extents.iter_mut().filter(|it| entry.owns(it))).for_each(Extent::erase);
    layout.write_extents(disk, &extents)
}

/// The record that goes before `length` bytes.
fn header(for_basic: &[u8; 7], length: usize) -> [u8; RECORD_LEN] {
    const ISSUE_AND_VERSION: [u8; 2] = [1, 0];
    let length = ((RECORD_LEN + length) as u32).to_le_bytes();
    let fields = [HEADER_SIGNATURE, &ISSUE_AND_VERSION, &length, for_basic].concat();
    let mut record = [0; RECORD_LEN];
    record[..fields.len()].copy_from_slice(&fields);
    record[RECORD_LEN - 1] = sum(&fields);
    record
}

fn sum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, &it| sum.wrapping_add(it))
}
