//! The file that `--record` names.

use std::path::{Path, PathBuf};

use zedex_core::Host;
use zedex_tools::{
    Error, Player, Recorder,
    output::{self, Existing, Output},
};

pub struct Recording {
    path: PathBuf,
    recorder: Recorder,
}

impl Recording {
    /// Fails now if the file could not be written later, or is the `source` that is being played.
    pub fn new(path: PathBuf, source: Option<&Path>, player: &Player) -> Result<Self, Error> {
        if source.is_some_and(|source| same_file::is_same_file(source, &path).unwrap_or(false)) {
            return Err(Error::new(
                path,
                "this is the file to be played; record under another name",
            ));
        }
        Output::create(&path, Existing::Replace)?;
        let recorder = Recorder::new(player);
        Ok(Self { path, recorder })
    }

    /// [`Player::run_frame`], recorded. The frame runs whatever the outcome.
    pub fn run_frame(&mut self, player: &mut Player, host: &mut dyn Host) -> Result<(), Error> {
        let was_full = self.recorder.is_full();
        self.recorder.run_frame(player, host)?;
        if self.recorder.is_full() && !was_full {
            return Err(Error::new(
                &self.path,
                "the recording is full, and ends here",
            ));
        }
        Ok(())
    }

    /// Writes all that there is so far.
    pub fn write(&self) -> Result<(), Error> {
        output::write(&self.path, &self.recorder.to_bytes(), Existing::Replace)
    }
}
