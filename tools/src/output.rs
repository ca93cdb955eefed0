//! Writing files so that a failure, a full disk or a kill never damages one that exists.
//!
//! The bytes go to a temporary file beside the target, which takes the target's name once it is whole.

use std::{
    fs::{self, File, Metadata, OpenOptions},
    io::{self, BufWriter, ErrorKind, Seek, SeekFrom, Write},
    path::{self, Path, PathBuf},
    process,
    sync::{Mutex, MutexGuard, PoisonError},
};

use tempfile::TempPath;

use crate::{Error, input};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// What a message calls it.
#[doc(hidden)]
pub const STANDARD_OUTPUT: &str = "standard output";

/// The temporary files that exist. Whoever makes or renames one holds the lock meanwhile.
fn temporaries() -> MutexGuard<'static, Vec<PathBuf>> {
    static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every unfinished [`Output`], and ends the program.
#[doc(hidden)]
pub fn discard_and_exit(status: i32) -> ! {
    let paths = temporaries();
    for path in paths.iter() {
        fs::remove_file(path).ok();
    }
    process::exit(status);
}

/// Copies a file, if there is one, to its name with `.old`.
#[doc(hidden)]
pub fn back_up(path: &Path) -> Result<(), Error> {
    let (bytes, mut old) = (input::read_or_empty(path)?, path.to_owned());
    old.as_mut_os_string().push(".old");
    match bytes.is_empty() {
        true => Ok(()),
        false => write(&old, &bytes, Existing::Replace),
    }
}

/// Writes to standard output.
#[doc(hidden)]
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let mut out = BufWriter::new(io::stdout().lock());
    let written = write(&mut out).and_then(|()| out.flush());
    written.map_err(|cause| Error::new(STANDARD_OUTPUT, cause))
}

/// What to do about a file that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Existing {
    /// Replace it, keeping its permissions.
    Replace,
    /// Fail with an error whose [`Error::io_kind`] is [`ErrorKind::AlreadyExists`].
    Refuse,
}

/// Writes a whole file.
pub fn write(path: impl AsRef<Path>, bytes: &[u8], existing: Existing) -> Result<(), Error> {
    let mut output = Output::create(path, existing)?;
    output.write_all(bytes).map_err(|e| output.error(e))?;
    output.finish()
}

/// A buffered file that appears under its name at [`finish`](Self::finish). Dropped, it leaves nothing.
///
/// A link is followed, and stays a link. A pipe or a device such as `/dev/null` is written directly.
#[derive(Debug)]
pub struct Output {
    file: BufWriter<File>,
    temporary: Option<TempPath>,
    path: PathBuf,
    /// `path` with its links followed.
    target: PathBuf,
    existing: Existing,
}

impl Output {
    /// Starts a file. Whatever can be known to stop it being written is an error now.
    pub fn create(path: impl AsRef<Path>, existing: Existing) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::open(path, existing).map_err(|cause| Error::new(path, cause))
    }

    fn open(path: &Path, existing: Existing) -> io::Result<Self> {
        let old = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            found => Some(found?),
        };
        let target = follow_links(path);
        let has_final_slash = path.to_string_lossy().ends_with(path::is_separator);
        let (file, temporary) = match &old {
            _ if old.as_ref().is_some_and(Metadata::is_dir) || has_final_slash => {
                return Err(ErrorKind::IsADirectory.into());
            }
            Some(old) if !old.is_file() || is_descriptor(path) => {
                (OpenOptions::new().append(true).open(path)?, None)
            }
            Some(_) if existing == Existing::Refuse => return Err(already_exists()),
            _ => {
                let mut paths = temporaries();
                let (file, temporary) = temporary_beside(&target, old)?;
                paths.push(temporary.to_path_buf());
                (file, Some(temporary))
            }
        };
        Ok(Self {
            file: BufWriter::with_capacity(1 << 16, file),
            temporary,
            path: path.to_owned(),
            target,
            existing,
        })
    }

    /// Where the bytes are until the end, for another program to write them. It has the same extension.
    pub fn working_path(&self) -> &Path {
        self.temporary.as_deref().unwrap_or(&self.path)
    }

    /// An error that names this file.
    pub fn error(&self, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
        Error::new(&self.path, cause)
    }

    /// Waits until the bytes are on the disk, then gives the file its name.
    pub fn finish(mut self) -> Result<(), Error> {
        self.file.flush().map_err(|e| self.error(e))?;
        if self.temporary.is_some() {
            self.file.get_ref().sync_all().map_err(|e| self.error(e))?;
        }
        self.finish_unsynced()
    }

    /// Gives the file its name without waiting for the disk, for files that come by the thousand.
    /// Only a power cut can then leave it incomplete.
    pub fn finish_unsynced(mut self) -> Result<(), Error> {
        self.file.flush().map_err(|e| self.error(e))?;
        let mut paths = temporaries();
        let renamed = match (self.take_temporary(&mut paths), self.existing) {
            (None, _) => Ok(()),
            (Some(temporary), Existing::Replace) => temporary.persist(&self.target),
            (Some(temporary), Existing::Refuse) => temporary.persist_noclobber(&self.target),
        };
        drop(paths);
        renamed.map_err(|failure| match failure.error.kind() {
            ErrorKind::AlreadyExists => self.error(already_exists()),
            _ => self.error(failure.error),
        })
    }

    fn take_temporary(&mut self, paths: &mut Vec<PathBuf>) -> Option<TempPath> {
        let temporary = self.temporary.take()?;
        paths.retain(|path| *path != *temporary);
        Some(temporary)
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        let mut paths = temporaries();
        drop(self.take_temporary(&mut paths));
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for Output {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}

/// Whether the path stands for something that the shell has already opened.
pub(crate) fn is_descriptor(path: &Path) -> bool {
    let names = [
        "/dev/stdin",
        "/dev/stdout",
        "/dev/stderr",
        "/dev/fd",
        "/proc/self/fd",
    ];
    names.iter().any(|name| path.starts_with(name))
}

pub(crate) fn already_exists() -> io::Error {
    io::Error::new(ErrorKind::AlreadyExists, "the file already exists")
}

/// Unlike `fs::canonicalize`, this follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(link) = fs::read_link(&path) else {
            break;
        };
        path.pop();
        path.push(link);
    }
    path
}

fn temporary_beside(target: &Path, old: Option<Metadata>) -> io::Result<(File, TempPath)> {
    let folder = target.parent().ok_or(ErrorKind::InvalidFilename)?;
    if old.is_some() {
        // Renaming would replace a file that its owner has protected.
        OpenOptions::new().write(true).open(target)?;
    }
    let extension = target.extension().unwrap_or("tmp".as_ref());
    let (file, temporary) = tempfile::Builder::new()
        .prefix(".zedex-")
        .suffix(&format!(".{}", extension.display()))
        // Opened as any new file is, so that its permissions come from the umask.
        .make_in(folder, |path| File::create_new(path))
        .map_err(|error| match error.kind() {
            ErrorKind::NotFound => io::Error::new(error.kind(), "its folder does not exist"),
            _ => error,
        })?
        .into_parts();
    if let Some(old) = old {
        // Some file systems have no permissions to keep.
        file.set_permissions(old.permissions()).ok();
    }
    Ok((file, temporary))
}
