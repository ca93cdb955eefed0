//! The copy of a disk that a program has changed.

use crate::{
    Error, file_name,
    output::{self, Existing, Output},
};
use std::{
    fs,
    path::{Path, PathBuf},
};
use zedex_core::{
    disk::{Disk, Format},
    kind::Kind,
    session::Session,
};

/// Where changed disks are written. The first gets the name that was given, such as `a.dsk`, and any
/// others `a.saved-2.dsk` and so on.
#[derive(Clone, Debug)]
pub struct DiskCopies {
    path: PathBuf,
    /// The session's sides that have been written, in that order.
    sides: Vec<Option<usize>>,
}

impl DiskCopies {
    /// With none written yet.
    pub fn new(path: PathBuf) -> Self {
        let sides = Vec::new();
        Self { path, sides }
    }

    /// The work of writing the disk that is in the drive now. A failure leaves the file as it was.
    pub fn job(&mut self, session: &Session) -> impl FnOnce() -> Result<(), Error> + use<> {
        let side = session.disk_side();
        if !self.sides.contains(&side) {
            self.sides.push(side);
        }
        let mut path = self.path.clone();
        if let Some(index @ 1..) = self.sides.iter().position(|&it| it == side) {
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(format!(".saved-{}.", index + 1));
            name.push(path.extension().unwrap_or_default());
            path.set_file_name(name);
        }
        let disk = session.disk().cloned();
        move || {
            let write = |disk| output::write(&path, &encode(&disk, &path)?, Existing::Replace);
            disk.map_or(Ok(()), write)
        }
    }
}

/// Fails now if a copy would fail later, or would replace a disk of the files that were `opened`.
pub(crate) fn check(path: &Path, session: &Session, opened: &[&Path]) -> Result<(), Error> {
    encode(
        session.disk().unwrap_or(&Disk::unformatted(Format::Dsk)),
        path,
    )?;
    let is_listed = || (session.sides().iter()).any(|it| path.ends_with(&it.name));
    let is_source = |file: &&Path| {
        fs::canonicalize(file).ok() == fs::canonicalize(path).ok()
            || file_name::kind(file) == Some(Kind::Playlist) && is_listed()
    };
    if path.exists() && opened.iter().any(is_source) {
        let cause = "this is a disk that is being run, which is never changed; name a copy";
        return Err(Error::new(path, cause));
    }
    Output::create(path, Existing::Replace).map(drop)
}

fn encode(disk: &Disk, path: &Path) -> Result<Vec<u8>, Error> {
    let format = Format::from_extension(&file_name::extension(path));
    let unknown = || Error::new(path, "the name must end in .dsk, .trd, .scl or .fdi");
    let bytes = disk.to_bytes(format.ok_or_else(unknown)?);
    bytes.map_err(|cause| Error::new(path, format!("{cause}; a .dsk or an .fdi holds any track")))
}
