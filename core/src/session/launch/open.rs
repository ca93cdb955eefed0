//! From the bytes of any file to a machine that is running it.

use super::{Preferences, start_tape};
use crate::{
    Machine,
    kind::{Kind, KindError},
    roms,
    snapshot::Snapshot,
    state::{State, StateError, TAPE_CHUNK},
    tape::{self, Tape, TapeError},
};
use alloc::{boxed::Box, vec::Vec};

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
    /// It is a zip or a gzip.
    #[error("this is an archive; unpack it first")]
    Archive,
    /// It is a recording or a POK file.
    #[error("this is {0}, not a tape, snapshot, screen or save state")]
    NotAProgram(Kind),
}

/// Starts a tape, snapshot, screen or save state, on a machine with the Sinclair ROM.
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
pub fn open(bytes: &[u8], name: &str, preferences: &Preferences) -> Result<Opened, OpenError> {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_archive = bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\x1F\x8B\x08");
    let kind = Kind::of(bytes, extension).map_err(|error| match is_archive {
        true => OpenError::Archive,
        false => error.into(),
    })?;
    let (mut tape, mut damage) = (Vec::new(), None);
    let machine = match (kind, bytes.try_into()) {
        (Kind::Tape, _) => {
            tape = tape::expand(bytes)?.into_owned();
            damage = Tape::new(&tape)?.damage();
            start_tape(&tape, name, preferences)
        }
        (Kind::Snapshot, _) => {
            let snapshot = Snapshot::parse_named(bytes, extension).map_err(KindError::Snapshot)?;
            resume(snapshot, preferences)
        }
        (Kind::Screen, Ok(screen)) => {
            let mut machine = preferences.switch_on();
            machine.show_screen(screen);
            machine
        }
        (Kind::State, _) => {
            let state = State::parse(bytes)?;
            let mut machine = roms::boxed_machine(state.model());
            machine.load_state(&state)?;
            machine.set_loading(preferences.loading);
            tape = state.chunk(TAPE_CHUNK).unwrap_or_default().into();
            machine
        }
        _ => return Err(OpenError::NotAProgram(kind)),
    };
    Ok(Opened {
        machine,
        tape,
        damage,
    })
}

fn resume(mut snapshot: Snapshot<'_>, preferences: &Preferences) -> Box<Machine> {
    snapshot.issue_2 |= preferences.hardware.issue_2;
    snapshot.late_timing |= preferences.hardware.late_timing;
    let mut machine = preferences.switch_on_as(snapshot.model);
    (machine.load_snapshot(&snapshot)).expect("a snapshot fits its own model");
    machine
}
