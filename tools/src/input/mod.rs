//! Opens whatever a user names as `FILE`: `builtin:NAME`, a plain file, a gzip, a zip, or a file
//! inside a zip, as in `game.zip/side-b.tzx`. A WAV of a cassette is opened as a tape.
//!
//! ```
//! use zedex_core::kind::Kind;
//!
//! let input = zedex_tools::input::open("builtin:demo")?;
//! assert_eq!(input.kind, Kind::Tape);
//! # Ok::<(), zedex_tools::Error>(())
//! ```

mod archive;
mod bounded;
mod ranking;

use std::{
    borrow::Cow,
    io::Cursor,
    path::{Path, PathBuf},
};

use zedex_core::{
    kind::Kind,
    rzx::Recording,
    tape::{self, Tape},
};
use zedex_games::Game;

use crate::{
    Error, report,
    tape::{Cassette, Source, Target, convert},
};
use archive::Unpacker;
pub use bounded::{MAX_LEN, read};

const BUILTIN: &str = "builtin:";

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
}

impl Input {
    /// Its POK file: one beside it or its zip that has the same name, or else any in the zip.
    pub fn cheats_path(&self) -> Option<PathBuf> {
        let file = self.path.ancestors().find(|file| file.is_file())?;
        let named = |path: &Path| ["pok", "POK"].map(|ending| path.with_extension(ending));
        let is_pok = |path: &&PathBuf| {
            path.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("pok"))
        };
        let members = || self.others.iter().filter(is_pok);
        let own = members().find(|member| named(&self.path).contains(member));
        let beside = || named(file).into_iter().find(|path| path.is_file());
        own.cloned()
            .or_else(beside)
            .or_else(|| members().next().cloned())
    }

    fn new(path: PathBuf, bytes: Vec<u8>, kind: Kind) -> Self {
        Self {
            name: report::harmless(path.display()),
            path,
            bytes,
            kind,
            game: None,
            others: Vec::new(),
            notes: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// The TZX that a WAV converts to.
    fn heard(path: PathBuf, cassette: Cassette) -> Result<Self, Error> {
        let mut tzx = Cursor::new(Vec::new());
        let warnings = convert(Source::Cassette(Box::new(cassette)), Target::Tzx, &mut tzx);
        let warnings = warnings.map_err(|cause| Error::new(&path, cause))?;
        let warning = |text| Error::new(&path, text).to_string();
        Ok(Self {
            warnings: warnings.into_iter().map(warning).collect(),
            ..Self::new(path, tzx.into_inner(), Kind::Tape)
        })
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

    fn ready_to_play(mut self) -> Result<Self, Error> {
        let damage = match self.kind {
            Kind::Tape => {
                if let Cow::Owned(bytes) = tape::expand(&self.bytes).map_err(|e| self.error(e))? {
                    self.bytes = bytes;
                }
                let tape = Tape::new(&self.bytes).map_err(|e| self.error(e))?;
                tape.damage().map(|damage| self.error(damage))
            }
            Kind::Recording => {
                let recording = Recording::parse(&self.bytes).map_err(|e| self.error(e))?;
                recording.damage().map(|damage| self.error(damage.clone()))
            }
            _ => None,
        };
        self.warnings.extend(damage.as_ref().map(Error::to_string));
        Ok(self)
    }
}

/// Opens a file to be run. A tape has its compressed blocks expanded. Damage to a tape or a
/// recording is a warning.
pub fn open(path: impl AsRef<Path>) -> Result<Input, Error> {
    find(path.as_ref(), None)?.ready_to_play()
}

/// Like [`open`], where only one kind will do. That is the kind taken from a zip.
pub fn open_as(path: impl AsRef<Path>, kind: Kind) -> Result<Input, Error> {
    open_raw(path, kind)?.ready_to_play()
}

/// Like [`open_as`], but a tape is left as it is stored, and is not checked.
pub fn open_raw(path: impl AsRef<Path>, kind: Kind) -> Result<Input, Error> {
    let input = find(path.as_ref(), Some(kind))?;
    if input.kind == kind {
        Ok(input)
    } else {
        Err(input.error(format!("this is {}, not {kind}", input.kind)))
    }
}

/// Reads a text file in UTF-8, as [`read`] does, without its byte-order mark and with `\n` for
/// each line's end.
pub fn read_text(path: impl AsRef<Path>) -> Result<String, Error> {
    let bytes = read(&path)?;
    let text = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
    str::from_utf8(text)
        .map(|text| text.replace("\r\n", "\n").replace('\r', "\n"))
        .map_err(|error| {
            let line = text[..error.valid_up_to()].split(|b| *b == b'\n').count();
            Error::new(path, format!("line {line} is not UTF-8 text"))
        })
}

fn find(path: &Path, wanted: Option<Kind>) -> Result<Input, Error> {
    if let Some(name) = path.to_str().and_then(|path| path.strip_prefix(BUILTIN)) {
        return builtin(name).ok_or_else(|| {
            let names: Vec<_> = zedex_games::ALL.iter().map(|game| game.name).collect();
            let choice = names.join(", ");
            Error::new(
                path,
                format!("no such built-in program; choose from {choice}"),
            )
        });
    }
    if let Some(cassette) = Cassette::open(path)? {
        return Input::heard(path.to_owned(), cassette);
    }
    let file = path.ancestors().find(|file| file.is_file()).unwrap_or(path);
    let member = path.strip_prefix(file).unwrap_or(Path::new(""));
    let member = archive::member_name(&member.to_string_lossy());
    Unpacker::new(wanted).open(file.to_owned(), read(file)?, &member, 0)
}

fn builtin(name: &str) -> Option<Input> {
    let game = zedex_games::find(name)?;
    let path = format!("{BUILTIN}{}", game.name).into();
    Some(Input {
        game: Some(game),
        ..Input::new(path, game.tape.to_vec(), Kind::Tape)
    })
}
