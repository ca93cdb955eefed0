//! From the bytes of any file to a machine that is running it.

use super::StartError;
use crate::{
    Machine, Model, RomError, WrongModel,
    code::CodeError,
    kind::{Kind, KindError},
    session::MissingRoms,
    state::StateError,
    tape::TapeError,
};
use alloc::{boxed::Box, vec::Vec};
#[cfg(feature = "roms")]
use {
    super::Preferences,
    crate::{
        formats::archive::is_archive,
        session::{File, Roms, Wanted, file::extension, switch_on::start},
        tape::{self, Tape},
    },
};

/// A file that has been started.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The machine, at [frame 0](super::skip_to_frame_zero).
    pub machine: Box<Machine>,
    /// What the host must lend as [`Host::tape`](crate::Host::tape). It may be empty.
    pub tape: Vec<u8>,
    /// What is wrong with the tape, though not enough to stop it being tried.
    pub damage: Option<TapeError>,
}

/// Why a file cannot be started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// It is of no known kind, or is a bad snapshot.
    #[error(transparent)]
    Kind(#[from] KindError),
    /// It is a tape that cannot be played.
    #[error(transparent)]
    Tape(#[from] TapeError),
    /// It is a save state that cannot be used.
    #[error(transparent)]
    State(#[from] StateError),
    /// It is machine code that cannot be read, or does not fit.
    #[error(transparent)]
    Code(#[from] CodeError),
    /// The block or the entry that was asked for is not on the tape.
    #[error(transparent)]
    Start(#[from] StartError),
    /// The ROM does not fit the model.
    #[error(transparent)]
    Rom(#[from] RomError),
    /// It is for a +2A or +3, whose ROMs only a [`Session`](crate::session::Session) can be given.
    #[error(transparent)]
    MissingRoms(#[from] MissingRoms),
    /// It is a snapshot that the model that was asked for cannot run.
    #[error(transparent)]
    SnapshotModel(#[from] WrongModel),
    /// It is a save state of the first model, and the second was asked for.
    #[error("the save state is of a {0} and cannot run on a {1}")]
    StateModel(Model, Model),
    /// It is a disk for the first model, and the second was asked for.
    #[error("the disk is for a {0}, and a {1} cannot read it")]
    DiskModel(Model, Model),
    /// It is a zip or a gzip with no program that can be unpacked.
    #[error("this archive is damaged, or holds no Spectrum file")]
    Archive,
    /// It is a disk, a recording, a tune or a POK file.
    #[error("this is {0}, not a tape, snapshot, screen or save state")]
    NotAProgram(Kind),
}

/// Starts a tape, snapshot, screen or save state, plain or zipped, on a machine with the Sinclair
/// ROM. A [`Session`](crate::session::Session) does the same in slices, and takes disks and recordings too.
/// `name` is the file's, without its folder. It gives only hints, and may be empty.
///
/// ```
/// use zedex_core::launch::{self, Preferences};
///
/// let opened = launch::open(&[0x55; 6912], "title.scr", &Preferences::default())?;
/// assert_eq!(opened.machine.screen()[0], 0x55);
///
/// let error = launch::open(b"<html>", "game.tzx", &Preferences::default()).unwrap_err();
/// assert_eq!(error.to_string(), "this is a web page, which is not supported");
/// # Ok::<(), launch::OpenError>(())
/// ```
#[cfg(feature = "roms")]
pub fn open(bytes: &[u8], name: &str, preferences: &Preferences) -> Result<Opened, OpenError> {
    if is_archive(bytes) {
        let file = File::open_raw(name, Wanted::default(), &(name, bytes));
        let file = file.map_err(|_| OpenError::Archive)?;
        return open(&file.bytes, &file.name, preferences);
    }
    let kind = Kind::of(bytes, &extension(name))?;
    let (bytes, mut damage) = match kind {
        Kind::Tape => (tape::expand(bytes)?, None),
        _ => (bytes.into(), None),
    };
    let mut preferences = *preferences;
    match kind {
        Kind::Tape => damage = Tape::new(&bytes)?.damage(),
        Kind::Snapshot | Kind::State => preferences.model = None,
        _ => {}
    }
    let started = start(kind, &bytes, name, &preferences, &Roms::default())?;
    let launched = started.launch.map(|launch| launch.finish(&bytes).machine);
    let mut machine = launched.unwrap_or(started.machine);
    machine.set_loading(preferences.loading);
    Ok(Opened {
        machine,
        tape: started.tape.into(),
        damage,
    })
}
