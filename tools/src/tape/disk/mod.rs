//! The files on disks: +3DOS's and the CPC's on a DSK, and TR-DOS's on a TRD, SCL or FDI.
//!
//! ```
//! use zedex_core::{disk::{Disk, Format}, tape::Tape};
//! use zedex_tools::tape::{SelfStarting, disk};
//!
//! let tap = SelfStarting::new(&[0xC9], 32768).to_tap()?;
//! let (image, _warnings) = disk::from_tape(&Tape::new(&tap)?, Format::Trd)?;
//! let programs = disk::Catalogue::read(&Disk::parse(&image)?)?.programs();
//! assert_eq!(programs[0].name, "boot");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod file;
mod from_tape;
mod list;

use zedex_core::disk::{Disk, Format, SaveError, WriteError};

pub use super::folder::disk::{extract, is_in_folder, pack};
use super::{Program, basic};
use crate::input::MAX_LEN;
pub(super) use file::{File, System};
pub use from_tape::from_tape;

/// Why a disk cannot be read or made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DiskToolError {
    /// Entries that share their blocks add up to more than any disk holds.
    #[error("the catalogue lists over the limit of 64 MiB of files")]
    TooLarge,
    /// A file does not go on the disk.
    #[error("\"{0}\": {1}")]
    Save(String, SaveError),
    /// A file's name or its header is not one that the file system can have.
    #[error("\"{0}\": {1}")]
    BadFile(String, String),
    /// The format cannot hold the disk.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// A +3's disk was to become a Pentagon's, or the other way about.
    #[error("a {0} cannot be made into a {1}, which is for another machine")]
    OtherMachine(Format, Format),
    /// A tape's program would not start from a disk, for this reason.
    #[error("it cannot be made into a disk: {0}")]
    TapeOnly(String),
}

/// A disk, and the files that were read from it.
pub struct Catalogue<'a> {
    pub(super) disk: &'a Disk,
    /// `None` if it has no catalogue.
    pub(super) files: Option<Vec<File>>,
}

impl<'a> Catalogue<'a> {
    /// Reads every file that has not been erased.
    ///
    /// # Errors
    ///
    /// The catalogue lists more than a disk can hold.
    pub fn read(disk: &'a Disk) -> Result<Self, DiskToolError> {
        let mut total = 0;
        let within_limit = |file: File| {
            total += file.data.len();
            (total <= MAX_LEN)
                .then_some(file)
                .ok_or(DiskToolError::TooLarge)
        };
        let files = System::of(disk).files(disk);
        let files = files.map(|it| it.map(within_limit).collect()).transpose()?;
        Ok(Self { disk, files })
    }

    /// The BASIC programs, in order.
    pub fn programs(&self) -> Vec<Program> {
        let program = |file: &File| {
            Some(Program {
                lines: file.lines()?.to_vec(),
                name: basic::name_to_text(&file.name),
                autostart: file.header?.autostart(),
            })
        };
        self.files().iter().filter_map(program).collect()
    }

    pub(super) fn files(&self) -> &[File] {
        self.files.as_deref().unwrap_or_default()
    }
}

/// A disk as an image in another format.
///
/// # Errors
///
/// The format is for the other machine, or cannot hold the disk's tracks.
pub fn convert(disk: &Disk, format: Format) -> Result<Vec<u8>, DiskToolError> {
    if format != disk.format() && System::of(disk) != System::for_format(format) {
        return Err(DiskToolError::OtherMachine(disk.format(), format));
    }
    Ok(disk.to_bytes(format)?)
}
