//! The file system, as the core's [`Files`].

use super::{Collection, read};
use crate::{
    Error,
    tape::{Cassette, Source, Target, convert},
};
use std::{
    borrow::Cow,
    cell::RefCell,
    io::{Cursor, Read},
    path::{Path, PathBuf},
};
use zedex_core::session::{Converted, FileError, Files};

/// The core knows files by names in UTF-8. This makes paths of them again, around the one that the
/// user gave, which may be in no encoding at all.
pub struct FileSystem<'a> {
    given: &'a Path,
    /// The given file's bytes, if the host has read them already.
    bytes: Option<&'a [u8]>,
    /// Whether no other file may be looked at.
    is_alone: bool,
    /// The one that the given file is in.
    collection: Option<RefCell<Collection>>,
    last_failure: RefCell<Option<Error>>,
    pub warnings: RefCell<Vec<String>>,
}

impl<'a> FileSystem<'a> {
    pub fn around(given: &'a Path, bytes: Option<&'a [u8]>) -> Self {
        let collection = bytes.is_none().then(|| Collection::around(given));
        Self {
            given,
            bytes,
            is_alone: false,
            collection: collection.flatten().map(RefCell::new),
            last_failure: RefCell::default(),
            warnings: RefCell::default(),
        }
    }

    pub fn of_one_file(name: &'a str, bytes: &'a [u8]) -> Self {
        Self {
            is_alone: true,
            ..Self::around(Path::new(name), Some(bytes))
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        let ancestors = self.given.ancestors();
        let mut starts = ancestors.flat_map(|path| [path.to_owned(), path.with_extension("")]);
        let joined = starts.find_map(|mut path| {
            let rest = name.strip_prefix(&*path.to_string_lossy())?;
            path.as_mut_os_string().push(rest);
            Some(path)
        });
        joined.unwrap_or_else(|| name.into())
    }

    /// A failure to read keeps its [kind](Error::io_kind).
    pub fn error(&self, error: FileError) -> Error {
        let failure = self.last_failure.take();
        (failure.filter(|it| it.cause() == error.cause)).unwrap_or_else(|| error.into())
    }

    /// A WAV is converted as it is read, since it may be far over the limit for a file.
    fn read_path(&self, path: &Path) -> Result<Vec<u8>, Error> {
        if let Some(collection) = self.collection_with(path) {
            return collection.borrow_mut().read(path);
        }
        let Some(cassette) = Cassette::open(path)? else {
            return read(path);
        };
        let (tzx, warnings) = to_tzx(cassette).map_err(|cause| Error::new(path, cause))?;
        let named = warnings
            .iter()
            .map(|it| format!("{}: {it}", path.display()));
        self.warnings.borrow_mut().extend(named);
        Ok(tzx)
    }

    fn collection_with(&self, path: &Path) -> Option<&RefCell<Collection>> {
        self.collection.as_ref().filter(|it| it.borrow().has(path))
    }

    fn given_bytes(&self, name: &str) -> Option<&[u8]> {
        self.bytes.filter(|_| self.given.to_string_lossy() == name)
    }
}

impl Files for FileSystem<'_> {
    fn exists(&self, name: &str) -> bool {
        let is_on_disk = |path: &Path| path.is_file() || self.collection_with(path).is_some();
        self.given_bytes(name).is_some() || !self.is_alone && is_on_disk(&self.path(name))
    }

    fn read(&self, name: &str) -> Result<Cow<'_, [u8]>, String> {
        if let Some(bytes) = self.given_bytes(name) {
            return Ok(bytes.into());
        }
        if self.is_alone {
            return Err("it is not in the file that was given; put them in one zip".into());
        }
        let bytes = self.read_path(&self.path(name)).map(Cow::Owned);
        bytes.map_err(|failure| self.last_failure.borrow_mut().insert(failure).cause())
    }

    fn convert_cassette(&self, wav: &[u8]) -> Option<Result<Converted, String>> {
        let cassette = Cassette::new(wav).map_err(|cause| cause.to_string());
        Some(cassette.and_then(to_tzx))
    }

    fn unpack_legacy(&self, zip: &[u8], index: usize) -> Option<Vec<u8>> {
        let mut zip = zip::ZipArchive::new(Cursor::new(zip)).ok()?;
        let (member, mut bytes) = (zip.by_index(index).ok()?, Vec::new());
        let length = member.size();
        member.take(length).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }
}

fn to_tzx(cassette: Cassette) -> Result<Converted, String> {
    let mut tzx = Cursor::new(Vec::new());
    let warnings = convert(Source::Cassette(Box::new(cassette)), Target::Tzx, &mut tzx);
    Ok((tzx.into_inner(), warnings.map_err(|it| it.to_string())?))
}
