//! A track and its sectors.

use alloc::{vec, vec::Vec};

/// One side of one cylinder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Track {
    /// In the order in which they pass the head. There are at most 255.
    pub sectors: Vec<Sector>,
    /// The bytes between one sector's end and the next one's ID, or 0 if that is not known.
    pub gap: u8,
    /// The byte that it was formatted with.
    pub filler: u8,
}

/// What a sector says of itself. It need not be true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SectorId {
    /// C.
    pub cylinder: u8,
    /// H.
    pub head: u8,
    /// R.
    pub number: u8,
    /// N: it holds `128 << N` bytes.
    pub size_code: u8,
}

/// A sector.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sector {
    /// Its ID field.
    pub id: SectorId,
    /// What the image has of it. That may be less than its size, or several readings of a weak sector.
    pub data: Vec<u8>,
    /// Whether it has the other kind of data mark.
    pub is_deleted: bool,
    /// What a controller finds wrong with it.
    pub fault: Option<Fault>,
}

/// What is wrong with a sector, often on purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// Its ID has a bad CRC.
    IdCrc,
    /// Its data has a bad CRC.
    DataCrc,
    /// No data follows its ID.
    NoData,
}

impl Track {
    /// One that has just been formatted with these sectors.
    pub fn formatted(ids: impl IntoIterator<Item = SectorId>, gap: u8, filler: u8) -> Self {
        let sector = |id: SectorId| Sector::new(id, vec![filler; id.size()]);
        Self {
            sectors: ids.into_iter().map(sector).collect(),
            gap,
            filler,
        }
    }

    pub(super) fn place_of(&self, number: u8) -> Option<usize> {
        let is_it = |sector: &Sector| sector.id.number == number && sector.has_data();
        self.sectors.iter().position(is_it)
    }
}

impl SectorId {
    /// The bytes that a uPD765 takes it to hold. Codes above 8 count as 8.
    pub fn size(self) -> usize {
        128 << self.size_code.min(8)
    }
}

/// C, H, R and N.
impl From<[u8; 4]> for SectorId {
    fn from([cylinder, head, number, size_code]: [u8; 4]) -> Self {
        Self {
            cylinder,
            head,
            number,
            size_code,
        }
    }
}

impl From<SectorId> for [u8; 4] {
    fn from(id: SectorId) -> Self {
        [id.cylinder, id.head, id.number, id.size_code]
    }
}

impl Sector {
    /// An ordinary one.
    pub fn new(id: impl Into<SectorId>, data: Vec<u8>) -> Self {
        Self {
            id: id.into(),
            data,
            is_deleted: false,
            fault: None,
        }
    }

    /// Whether a controller can get as far as its data.
    pub fn has_data(&self) -> bool {
        matches!(self.fault, None | Some(Fault::DataCrc))
    }

    /// Marks one of which the image has less than the `promised` bytes, and returns whether it is such.
    pub(super) fn mark_if_cut(&mut self, promised: usize) -> bool {
        let is_cut = self.data.len() < promised;
        if is_cut && self.has_data() {
            self.fault = Some(match self.data.is_empty() {
                true => Fault::NoData,
                false => Fault::DataCrc,
            });
        }
        is_cut
    }
}
