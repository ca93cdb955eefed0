//! Disks: DSK, TRD, SCL and FDI images, as tracks of sectors.
//!
//! ```
//! use zedex_core::disk::{Disk, Format, trdos};
//!
//! let mut disk = trdos::blank();
//! disk.sector_mut(0, 1, 1).unwrap()[0] = 42;
//! let read_back = Disk::parse(&disk.to_bytes(Format::Fdi)?)?;
//! assert_eq!(read_back.sector(0, 1, 1).unwrap()[0], 42);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod contents;
pub(crate) mod dsk;
mod error;
mod fdi;
pub(crate) mod layout;
pub mod plus3dos;
mod scl;
mod track;
mod trd;
pub mod trdos;

pub use super::disk_format::Format;
pub use contents::{Contents, SaveError};
pub use error::{DiskError, WriteError};
pub use track::{Fault, Sector, SectorId, Track};

use super::disk_format::{TRD_MARK, may_be_trd};
use crate::Model;
use alloc::{sync::Arc, vec::Vec};
use core::fmt;

/// A disk. A clone shares the tracks, and a change copies only the track that it is on.
#[derive(Clone)]
pub struct Disk {
    format: Format,
    /// Both sides of each cylinder in turn, up to the last that has been formatted.
    tracks: Arc<Vec<Arc<Track>>>,
    is_write_protected: bool,
    /// Its TRD claims one side, and is too long for that.
    is_long_trd: bool,
    damage: Option<DiskError>,
}

impl Disk {
    /// No drive reaches further.
    pub const MAX_CYLINDERS: u8 = 128;

    /// One that has never been formatted. `format` says which [model](Self::model) it is for.
    pub fn unformatted(format: Format) -> Self {
        Self {
            format,
            tracks: Arc::default(),
            is_write_protected: false,
            is_long_trd: false,
            damage: None,
        }
    }

    /// Reads an image in any [`Format`], as far as it goes. See [`damage`](Self::damage).
    pub fn parse(bytes: &[u8]) -> Result<Self, DiskError> {
        let format = Format::of(bytes).or(may_be_trd(bytes).then_some(Format::Trd));
        match format.ok_or(DiskError::NotADisk)? {
            Format::Dsk => dsk::parse(bytes),
            Format::Trd => Ok(trd::parse(bytes)),
            Format::Scl => scl::parse(bytes),
            Format::Fdi => fdi::parse(bytes),
        }
    }

    /// The disk as an image.
    pub fn to_bytes(&self, format: Format) -> Result<Vec<u8>, WriteError> {
        match format {
            Format::Dsk => dsk::write(self),
            Format::Trd => trd::write(self),
            Format::Scl => scl::write(self),
            Format::Fdi => fdi::write(self),
        }
    }

    /// The disk as an image that other programs can read, in the usual format for its model that
    /// holds every sector.
    pub fn export(&self) -> Result<(Format, Vec<u8>), WriteError> {
        let write = |format| Ok((format, self.to_bytes(format)?));
        match (self.model(), self.format) {
            (Model::Plus3, _) => write(Format::Dsk),
            (_, Format::Trd | Format::Scl) => write(Format::Trd).or_else(|_| write(Format::Fdi)),
            _ => write(Format::Fdi),
        }
    }

    /// The format that it was read from.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The machine that it is for: a +3 or a Pentagon. Its first track says, or else its format does.
    pub fn model(&self) -> Model {
        let info = self.sector(0, 0, 9).filter(|sector| sector.len() == 256);
        let is_tr_dos = info.is_some_and(|sector| sector[TRD_MARK % 256] == 0x10);
        match !is_tr_dos && (self.format == Format::Dsk || self.has_plus3_sectors()) {
            true => Model::Plus3,
            false => Model::Pentagon,
        }
    }

    fn has_plus3_sectors(&self) -> bool {
        let first = self.track(0, 0).map(|track| &track.sectors);
        first.is_some_and(|all| all.iter().all(|sector| sector.id.size_code == 2))
    }

    /// What a three-inch disk has when it is turned over, if its image has that as a second side.
    pub(crate) fn turned_over(&self) -> Option<Self> {
        // The second side of a disk that is read by two heads says that it is.
        let is_side_0 = |sector: &Sector| sector.id.head == 0;
        let is_turned = self.model() == Model::Plus3 && self.cylinders() < 50;
        self.track(0, 1)
            .filter(|it| is_turned && it.sectors.iter().all(is_side_0))?;
        let mut other = Self::unformatted(self.format);
        for (cylinder, track) in (0..).zip(self.tracks.iter().skip(1).step_by(2)) {
            other.set_track(cylinder, 0, track.clone());
        }
        Some(other)
    }

    /// The first thing that was wrong with its image.
    pub fn damage(&self) -> Option<DiskError> {
        self.damage
    }

    /// Whether its image forbids writing, as only an FDI can.
    pub fn is_write_protected(&self) -> bool {
        self.is_write_protected
    }

    /// One more than the last cylinder that has been formatted.
    pub fn cylinders(&self) -> u8 {
        self.tracks.len().div_ceil(2) as u8
    }

    /// 2 if any of side 1 is formatted, or else 1.
    pub fn sides(&self) -> u8 {
        let mut side_1 = self.tracks.iter().skip(1).step_by(2);
        1 + u8::from(side_1.any(|track| !track.sectors.is_empty()))
    }

    /// A track, unless it has no sectors.
    pub fn track(&self, cylinder: u8, side: u8) -> Option<&Track> {
        let track = self.tracks.get(index_of(cylinder, side)?)?;
        (!track.sectors.is_empty()).then_some(track)
    }

    /// Replaces a track. One beyond side 1 or the [last cylinder](Self::MAX_CYLINDERS) is lost.
    pub fn set_track(&mut self, cylinder: u8, side: u8, track: impl Into<Arc<Track>>) {
        let (Some(index), track) = (index_of(cylinder, side), track.into()) else {
            return;
        };
        let tracks = Arc::make_mut(&mut self.tracks);
        if index >= tracks.len() && !track.sectors.is_empty() {
            tracks.resize(index + 1, Arc::default());
        }
        if let Some(place) = tracks.get_mut(index) {
            *place = track;
        }
    }

    /// The bytes of the first sector on a track that has this number.
    pub fn sector(&self, cylinder: u8, side: u8, number: u8) -> Option<&[u8]> {
        let track = self.track(cylinder, side)?;
        let sector = &track.sectors[track.place_of(number)?];
        Some(&sector.data[..sector.data.len().min(sector.id.size())])
    }

    /// [`sector`](Self::sector), to be changed.
    pub fn sector_mut(&mut self, cylinder: u8, side: u8, number: u8) -> Option<&mut [u8]> {
        let place = self.track(cylinder, side)?.place_of(number)?;
        let track = &mut Arc::make_mut(&mut self.tracks)[index_of(cylinder, side)?];
        let sector = &mut Arc::make_mut(track).sectors[place];
        let length = sector.data.len().min(sector.id.size());
        Some(&mut sector.data[..length])
    }

    /// The cylinder and side of each track, in the order in which images have them.
    fn places(&self) -> impl Iterator<Item = (u8, u8)> + use<> {
        places(self.cylinders(), self.sides())
    }

    fn note(&mut self, damage: DiskError) {
        self.damage.get_or_insert(damage);
    }

    /// The cylinders that are read of those that an image claims.
    fn within_reach(&mut self, cylinders: usize) -> u8 {
        if cylinders > Self::MAX_CYLINDERS.into() {
            self.note(DiskError::TooLong);
        }
        cylinders.min(Self::MAX_CYLINDERS.into()) as u8
    }

    /// An image that is damaged before its first sector is refused.
    fn unless_all_lost(self) -> Result<Self, DiskError> {
        match self.damage {
            Some(damage) if self.tracks.is_empty() => Err(damage),
            _ => Ok(self),
        }
    }
}

fn index_of(cylinder: u8, side: u8) -> Option<usize> {
    (cylinder < Disk::MAX_CYLINDERS && side < 2)
        .then(|| 2 * usize::from(cylinder) + usize::from(side))
}

fn places(cylinders: u8, sides: u8) -> impl Iterator<Item = (u8, u8)> {
    (0..cylinders).flat_map(move |cylinder| (0..sides).map(move |side| (cylinder, side)))
}

fn word(low: u8, high: u8) -> usize {
    u16::from_le_bytes([low, high]).into()
}

/// As much of `length` bytes from `start` as there is.
fn part(bytes: &[u8], start: usize, length: usize) -> &[u8] {
    let rest = bytes.get(start..).unwrap_or_default();
    &rest[..rest.len().min(length)]
}

impl fmt::Debug for Disk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Disk")
            .field("format", &self.format)
            .field("cylinders", &self.cylinders())
            .field("sides", &self.sides())
            .finish_non_exhaustive()
    }
}
