//! Sends what a program saves to the files of `--save-tape` and `--save-disk`.

use crate::{Error, Setup, save_disk::DiskCopies, save_tape};
use std::path::PathBuf;
use zedex_core::session::Session;

#[derive(Clone, Debug, Default)]
enum SaveTo<T> {
    File(T),
    /// It is lost, and the user has yet to be told of this option.
    Warning(&'static str),
    #[default]
    Nowhere,
}

impl<T> SaveTo<T> {
    /// The file, if there is one. If not, `warn` hears of the loss, the first time.
    fn file(&mut self, what: &str, warn: &mut impl FnMut(String)) -> Option<&mut T> {
        match self {
            Self::File(file) => return Some(file),
            Self::Warning(option) => warn(format!("{what} is lost; keep it with {option}")),
            Self::Nowhere => {}
        }
        *self = Self::Nowhere;
        None
    }
}

/// What becomes of the blocks that a program saves, and of a disk that it changes. By default both
/// are lost in silence.
#[derive(Clone, Debug, Default)]
pub struct SaveFiles {
    tape: SaveTo<PathBuf>,
    disk: SaveTo<DiskCopies>,
}

impl SaveFiles {
    /// Those that `setup` names. The options are how this host's user names them.
    pub fn new(setup: &Setup, tape_option: &'static str, disk_option: &'static str) -> Self {
        let copies = setup.save_disk.clone().map(DiskCopies::new);
        Self {
            tape: (setup.save_tape.clone()).map_or(SaveTo::Warning(tape_option), SaveTo::File),
            disk: copies.map_or(SaveTo::Warning(disk_option), SaveTo::File),
        }
    }

    pub(crate) fn set_tape(&mut self, path: Option<PathBuf>) {
        self.tape = path.map_or(SaveTo::Nowhere, SaveTo::File);
    }

    /// Adds any TAP blocks to the tape.
    pub fn write_tape(&mut self, blocks: &[u8], mut warn: impl FnMut(String)) -> Result<(), Error> {
        if !blocks.is_empty()
            && let Some(path) = self.tape.file("what the program SAVEs", &mut warn)
        {
            save_tape::append(path, blocks)?;
        }
        Ok(())
    }

    /// Writes what has been saved since the last call.
    pub fn write(
        &mut self,
        session: &mut Session,
        mut warn: impl FnMut(String),
    ) -> Result<(), Error> {
        self.write_tape(&session.take_saved(), &mut warn)?;
        if session.take_disk_written()
            && let Some(copies) = (self.disk).file("what the program writes to the disk", &mut warn)
        {
            copies.job(session)()?;
        }
        Ok(())
    }
}
