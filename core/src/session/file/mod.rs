//! From a file's name to a program: unpacked, recognised, and with the files that go with it.

mod companions;
mod unpack;

use super::Side;
use crate::{Model, kind::Kind};
use alloc::{
    borrow::Cow,
    format,
    string::{String, ToString},
    vec::Vec,
};
use companions::Finder;
use core::fmt::Display;

/// A TZX, and the warnings about the recording that it was made from.
pub type Converted = (Vec<u8>, Vec<String>);

/// Where a host keeps files. A name has `/` between its folders.
#[allow(unused_variables)]
pub trait Files {
    /// Whether there is a file of this name. A zip's members are no concern of the host's.
    fn exists(&self, name: &str) -> bool;

    /// The bytes of a file, or why they cannot be had.
    fn read(&self, name: &str) -> Result<Cow<'_, [u8]>, String>;

    /// Makes a tape of a WAV, if the host has the means.
    fn convert_cassette(&self, wav: &[u8]) -> Option<Result<Converted, String>> {
        None
    }

    /// Unpacks the member of `zip` with this index, which is neither stored nor deflated, if the
    /// host has the means.
    fn unpack_legacy(&self, zip: &[u8], index: usize) -> Option<Vec<u8>> {
        None
    }
}

/// One file, as its name and its bytes.
impl Files for (&str, &[u8]) {
    fn exists(&self, name: &str) -> bool {
        name == self.0
    }

    fn read(&self, name: &str) -> Result<Cow<'_, [u8]>, String> {
        let bytes = self.exists(name).then_some(self.1.into());
        bytes.ok_or_else(|| "it was not opened with the rest; put them in one zip".into())
    }
}

/// What to prefer among the files of a zip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wanted {
    /// The only kind that will do.
    pub kind: Option<Kind>,
    /// The model that the program is to run on, for a zip with a version for each.
    pub model: Option<Model>,
}

/// What is wrong with a file. Both parts may hold any text from it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name}: {cause}")]
#[non_exhaustive]
pub struct FileError {
    /// The file, or the member of a zip.
    pub name: String,
    /// The fault.
    pub cause: String,
    /// Whether that is its size.
    pub is_too_large: bool,
}

impl FileError {
    pub(super) fn new(name: &str, cause: impl Display) -> Self {
        Self {
            name: name.into(),
            cause: cause.to_string(),
            is_too_large: false,
        }
    }
}

/// A file that has been read, unpacked and recognised.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct File {
    /// Its name, which goes on inside a zip, as in `game.zip/side-a.tzx`.
    pub name: String,
    /// Its content. Text is in UTF-8.
    pub bytes: Vec<u8>,
    /// What it is.
    pub kind: Kind,
    /// The playlist that named it first, if that is what was opened.
    pub playlist: Option<String>,
    /// The other Spectrum files in the same zip, likeliest first.
    pub others: Vec<String>,
    /// The other tapes and disks of its playlist or its zip.
    pub sides: Vec<Side>,
    /// The name of its POK file.
    pub pok: Option<String>,
    /// The snapshot of a recording that does not hold its own.
    pub snapshot: Option<Vec<u8>>,
    /// What was [written to its disks](super::Session::disk_changes) before, if the host has kept that.
    pub disk_changes: Vec<u8>,
    /// Choices that were made for the user.
    pub notes: Vec<String>,
    /// What is wrong but does not stop it being used. Each names its file.
    pub warnings: Vec<String>,
}

impl File {
    /// The most bytes that are unpacked for one file and all that goes with it: 64 MiB.
    pub const MAX_LEN: usize = 64 << 20;

    /// Opens a file to be run: plain, gzipped, zipped, inside a zip, or the first of a playlist.
    /// A tape has its compressed blocks expanded. Damage to a tape, a disk or a recording is a warning.
    ///
    /// ```
    /// use zedex_core::{kind::Kind, session::{File, Wanted}};
    ///
    /// let files = ("title.scr", &[0x55; 6912][..]);
    /// assert_eq!(File::open("title.scr", Wanted::default(), &files)?.kind, Kind::Screen);
    /// # Ok::<(), zedex_core::session::FileError>(())
    /// ```
    pub fn open(name: &str, wanted: Wanted, files: &dyn Files) -> Result<Self, FileError> {
        Finder::new(files).with_companions(name, wanted)
    }

    /// Only unpacks and recognises a file. A tape is left as it is stored, and is not checked.
    pub fn open_raw(name: &str, wanted: Wanted, files: &dyn Files) -> Result<Self, FileError> {
        Finder::new(files).find(name, wanted)?.of_kind(wanted.kind)
    }

    /// A file whose kind is known, with nothing that goes with it.
    pub fn new(name: &str, bytes: Vec<u8>, kind: Kind) -> Self {
        Self {
            name: name.into(),
            bytes,
            kind,
            playlist: None,
            others: Vec::new(),
            sides: Vec::new(),
            pok: None,
            snapshot: None,
            disk_changes: Vec::new(),
            notes: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// An error that names this file.
    pub fn error(&self, cause: impl Display) -> FileError {
        FileError::new(&self.name, cause)
    }

    pub(super) fn of_kind(self, wanted: Option<Kind>) -> Result<Self, FileError> {
        match wanted {
            Some(kind) if kind != self.kind => {
                Err(self.error(format!("this is {}, not {kind}", self.kind)))
            }
            _ => Ok(self),
        }
    }
}

/// A name without its folders.
pub(super) fn file_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// In lower case, and looking behind `.gz`.
pub(crate) fn extension(name: &str) -> String {
    let name = file_name(name).to_ascii_lowercase();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    name.rsplit_once('.').unwrap_or_default().1.into()
}
