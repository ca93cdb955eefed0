//! Opens whatever a user names as `FILE`: `builtin:NAME`, a plain file, a gzip, a zip, an M3U playlist,
//! or a file inside a zip, as in `game.zip/side-b.tzx`. A WAV of a cassette is opened as a tape.
//!
//! ```
//! use zedex_core::kind::Kind;
//!
//! let input = zedex_tools::input::open("builtin:demo")?;
//! assert_eq!(input.kind, Kind::Tape);
//! # Ok::<(), zedex_tools::Error>(())
//! ```

mod bounded;
mod collection;
mod file_system;

use std::{
    mem,
    path::{Path, PathBuf},
};

use zedex_core::{
    Model,
    kind::{Kind, KindError},
    session::{File, FileError, Files, Profile, Wanted},
    text,
};
use zedex_games::Game;

use crate::{Error, builtin, report};
pub use bounded::{MAX_LEN, read};
#[doc(hidden)]
pub use collection::Collection;
use file_system::FileSystem;

/// A file that has been read, unpacked and recognised.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    /// What to call it in a message, with no control characters.
    pub name: String,
    /// The path that opens it again, which names the member if it came from a zip.
    pub path: PathBuf,
    /// Its content.
    pub bytes: Vec<u8>,
    /// What it is.
    pub kind: Kind,
    /// Which of our own programs it is, if it was named as one.
    pub game: Option<&'static Game>,
    /// The other Spectrum files in the same zip, likeliest first, as paths to [`open`].
    pub others: Vec<PathBuf>,
    /// Choices that were made for the user, a line each.
    pub notes: Vec<String>,
    /// What is wrong but does not stop it being used, a line each, naming the file.
    pub warnings: Vec<String>,
    pok: Option<PathBuf>,
    /// What else the core found, such as its other sides.
    rest: File,
}

impl Input {
    /// Its POK file: one beside it or its zip that has the same name, or else any in the zip.
    pub fn cheats_path(&self) -> Option<PathBuf> {
        self.pok.clone()
    }

    /// It as the core's file, for a session.
    pub fn file(&self) -> File {
        let mut file = self.rest.clone();
        (file.bytes, file.kind) = (self.bytes.clone(), self.kind);
        file
    }

    /// The profile that one of our own programs brings, whatever its file is called. Others have none.
    pub fn own_profile(&self) -> Profile {
        let game = self
            .named_game()
            .or_else(|| builtin::with_tape(&self.bytes));
        game.map(builtin::profile).unwrap_or_default()
    }

    /// Which of our own programs it was named as, or is a save state of.
    #[doc(hidden)]
    pub fn named_game(&self) -> Option<&'static Game> {
        self.game.or_else(|| builtin::in_state(&self.bytes))
    }

    fn of(mut file: File, files: &FileSystem) -> Self {
        let harmless = |lines: &[String]| lines.iter().map(report::harmless).collect();
        file.warnings.splice(..0, files.warnings.take());
        Self {
            name: report::harmless(&file.name),
            path: files.path(file.playlist.as_ref().unwrap_or(&file.name)),
            bytes: mem::take(&mut file.bytes),
            kind: file.kind,
            game: None,
            others: file.others.iter().map(|name| files.path(name)).collect(),
            notes: harmless(&file.notes),
            warnings: harmless(&file.warnings),
            pok: file.pok.as_ref().map(|name| files.path(name)),
            rest: file,
        }
    }

    /// Prints the notes and warnings.
    pub fn report(&self) {
        self.notes.iter().for_each(report::note);
        self.warnings.iter().for_each(report::warning);
    }

    /// An error that names this file.
    pub fn error(&self, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
        Error::new(&self.path, cause)
    }
}

/// Opens a file to be run. A tape has its compressed blocks expanded. Damage to a tape or a
/// recording is a warning.
pub fn open(path: impl AsRef<Path>) -> Result<Input, Error> {
    open_for(path, None, None)
}

/// Like [`open`], but from a zip with a version for each model it takes that for `model`. `bytes`
/// are those of the file, if they have been read already.
#[doc(hidden)]
pub fn open_for(
    path: impl AsRef<Path>,
    model: Option<Model>,
    bytes: Option<&[u8]>,
) -> Result<Input, Error> {
    find(path.as_ref(), bytes, (None, model), File::open)
}

/// Opens a file that is in memory. Nothing on disk is looked at, whatever its name or a playlist says.
#[doc(hidden)]
pub fn open_bytes(name: &str, bytes: &[u8], wanted: Wanted) -> Result<Input, Error> {
    // A WAV may be far over the limit, as on disk.
    if !bounded::is_within_limit(bytes) && Kind::of(bytes, "") != Err(KindError::Audio) {
        return Err(Error::new(name, bounded::too_large()));
    }
    let files = FileSystem::of_one_file(name, bytes);
    let file = File::open(name, wanted, &files).map_err(|error| files.error(error))?;
    Ok(Input::of(file, &files))
}

/// Like [`open`], where only one kind will do. That is the kind taken from a zip.
pub fn open_as(path: impl AsRef<Path>, kind: Kind) -> Result<Input, Error> {
    find(path.as_ref(), None, (Some(kind), None), File::open)
}

/// Like [`open_as`], but a tape is left as it is stored, and is not checked.
pub fn open_raw(path: impl AsRef<Path>, kind: Kind) -> Result<Input, Error> {
    find(path.as_ref(), None, (Some(kind), None), File::open_raw)
}

/// Like [`open_raw`], where either a tape or a disk will do. From a zip that has both, it is the tape.
#[doc(hidden)]
pub fn open_tape_or_disk(path: impl AsRef<Path>) -> Result<Input, Error> {
    let input = find(path.as_ref(), None, (None, None), File::open_raw)?;
    match input.kind {
        Kind::Tape | Kind::Disk => Ok(input),
        kind if input.others.is_empty() => {
            Err(input.error(format!("this is {kind}, not a tape or a disk")))
        }
        _ => open_raw(&path, Kind::Tape)
            .or_else(|not_tape| open_raw(&path, Kind::Disk).map_err(|_| not_tape)),
    }
}

/// Like [`read`], but a file that is not there is empty.
#[doc(hidden)]
pub fn read_or_empty(path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
    match read(path) {
        Err(error) if error.io_kind() == Some(std::io::ErrorKind::NotFound) => Ok(Vec::new()),
        outcome => outcome,
    }
}

/// Reads a text file in UTF-8 or UTF-16, as [`read`] does, with `\n` for each line's end. A byte
/// of another encoding becomes U+FFFD, and a warning is printed.
pub fn read_text(path: impl AsRef<Path>) -> Result<String, Error> {
    let decoded = text::decode(&read(&path)?);
    if let Some(warning) = decoded.warning {
        report::warning(Error::new(path, warning));
    }
    Ok(decoded.text)
}

fn find(
    path: &Path,
    bytes: Option<&[u8]>,
    (kind, model): (Option<Kind>, Option<Model>),
    open: fn(&str, Wanted, &dyn Files) -> Result<File, FileError>,
) -> Result<Input, Error> {
    let name = path.to_string_lossy();
    let game = name
        .strip_prefix(builtin::PREFIX)
        .map(builtin::named)
        .transpose();
    let game = game.map_err(|cause| Error::new(path, cause))?;
    let path = game.map_or_else(|| path.into(), builtin::path);
    let files = FileSystem::around(&path, game.map(|it| it.tape).or(bytes));
    let mut wanted = Wanted::default();
    (wanted.kind, wanted.model) = (kind, model);
    let file = open(&path.to_string_lossy(), wanted, &files).map_err(|error| files.error(error))?;
    Ok(Input {
        game,
        ..Input::of(file, &files)
    })
}
