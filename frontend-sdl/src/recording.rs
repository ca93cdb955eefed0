//! The files that `--record` writes.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use zedex_core::session::Recorded;
use zedex_tools::{
    Error,
    output::{Existing, Output},
    report,
};

use crate::storage;

pub struct Recording {
    path: PathBuf,
    has_begun: bool,
    /// None after a failure, since what followed a gap would be out of step.
    file: Option<(PathBuf, File)>,
}

impl Recording {
    /// Fails now if the file could not be written later, or is the `source` that is being played.
    pub fn new(path: PathBuf, source: Option<&Path>) -> Result<Self, Error> {
        if source.is_some_and(|source| same_file::is_same_file(source, &path).unwrap_or(false)) {
            return Err(Error::new(
                path,
                "this is the file to be played; record under another name",
            ));
        }
        Output::create(&path, Existing::Replace)?;
        Ok(Self {
            path,
            has_begun: false,
            file: None,
        })
    }

    pub fn write(&mut self, piece: &Recorded) -> Result<(), Error> {
        if piece.begins_file {
            self.file = None;
            self.file = Some(self.begin_file()?);
        }
        if let Some((path, mut file)) = self.file.take() {
            (file.write_all(&piece.bytes)).map_err(|cause| Error::new(&path, cause))?;
            self.file = Some((path, file));
        }
        Ok(())
    }

    fn begin_file(&mut self) -> Result<(PathBuf, File), Error> {
        let stem = self.path.file_stem().unwrap_or_default().display();
        let named = |ending: String| self.path.with_file_name(format!("{stem}-{ending}.rzx"));
        let mut path = self.path.clone();
        if self.has_begun {
            path = storage::unused_path(|n| named(format!("part{}", n + 1)));
            report::note(format!("the recording goes on in {}", path.display()));
        } else if path.is_file() {
            let old = storage::unused_path(|n| named(format!("old{n}")));
            fs::rename(&path, &old).map_err(|cause| Error::new(&path, cause))?;
            report::note(format!("the old recording is kept as {}", old.display()));
        }
        self.has_begun = true;
        let file = File::create(&path).map_err(|cause| Error::new(&path, cause))?;
        Ok((path, file))
    }
}
