//! A session with files: what is said is printed, and what is saved is written.

mod recorder;
mod setup;
mod start;

pub use recorder::Recorder;
pub use setup::Setup;
pub use start::offer_cheats;

use crate::{Error, builtin, file_name, input::Input, report, save_files::SaveFiles};
use std::path::{Path, PathBuf};
use zedex_core::{
    Host, Machine, Probe, Stop, Until,
    kind::Kind,
    session::{Notice, Session},
    snapshot,
};
use zedex_games::Game;

/// A machine and its tape. A clone shares the tape's bytes and runs on exactly as this would.
///
/// ```
/// use zedex_tools::{Player, Setup, input};
///
/// let mut player = Player::start(Some(&input::open("builtin:demo")?), &Setup::default())?;
/// player.run_frame(&mut ())?;
/// assert!(player.machine().activity().read_tape());
/// # Ok::<(), zedex_tools::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Player {
    session: Session,
    game: Option<&'static Game>,
    save_files: SaveFiles,
}

impl Player {
    /// The session.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The session, for its cheats, sides and pads. What it has to say is printed at the next run.
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// The machine.
    pub fn machine(&self) -> &Machine {
        self.session.machine()
    }

    /// The machine, for its keys, memory and options. Run it through the player, which lends the tape.
    pub fn machine_mut(&mut self) -> &mut Machine {
        self.session.machine_mut()
    }

    /// The tape in the deck, or nothing.
    pub fn tape(&self) -> &[u8] {
        self.session.tape()
    }

    /// How many more frames of a recording there are to run; `None` if this is not a recording.
    /// At 0 the machine is left to run on by itself.
    pub fn replay_frames_left(&self) -> Option<usize> {
        self.session.replay_frames_left()
    }

    /// Ends a recording here, and leaves the machine to its keys.
    pub fn stop_replay(&mut self) {
        self.session.stop_replay();
    }

    /// Which of our own programs this is.
    pub fn game(&self) -> Option<&'static Game> {
        self.game
    }

    /// Changes the tape, as for side B, and leaves the program running.
    pub fn insert_tape(&mut self, input: &Input) -> Result<(), Error> {
        if input.kind != Kind::Tape {
            return Err(input.error(format!("this is {}, not a tape", input.kind)));
        }
        self.session.insert_tape(&input.name, &input.bytes);
        Ok(())
    }

    /// Winds the tape to the start of a block.
    pub fn seek_tape(&mut self, block: usize) {
        self.session.seek_tape(block);
    }

    /// Names the TAP file that gets what the program saves. With none, that is lost.
    pub fn set_save_tape(&mut self, path: Option<PathBuf>) {
        self.save_files.set_tape(path);
    }

    /// Lets all that the program saves, to tape or to disk, be lost in silence, as for a clone.
    pub fn discard_saves(&mut self) {
        self.save_files = SaveFiles::default();
    }

    /// Runs to the end of the frame, after any fast load that is under way.
    ///
    /// # Errors
    ///
    /// What the program saved could not be written, or a recording has gone out of step and is
    /// stopped. The frame has run all the same.
    pub fn run_frame(&mut self, host: &mut dyn Host) -> Result<(), Error> {
        self.run(Until::FrameEnd, host, &mut ()).map(drop)
    }

    /// [`Machine::run`], in the manner of [`run_frame`](Self::run_frame).
    pub fn run(
        &mut self,
        until: Until,
        host: &mut dyn Host,
        probe: &mut impl Probe,
    ) -> Result<Stop, Error> {
        let outcome = self.session.run(until, host, probe);
        self.flush().and(Ok(outcome?))
    }

    /// Prints the session's notices, and writes what its program has saved. Call it after running the
    /// [session](Self::session_mut) by itself.
    pub fn flush(&mut self) -> Result<(), Error> {
        for notice in self.session.take_notices() {
            match notice {
                Notice::Note(text) => report::note(text),
                Notice::Warning(text) => report::warning(text),
                _ => {}
            }
        }
        self.save_files.write(&mut self.session, report::warning)
    }

    /// The bytes of a `.state` file: the core's state, the tape and the disk.
    pub fn state(&self) -> Vec<u8> {
        builtin::save_state(&self.session, self.game)
    }

    /// The extensions that [`encode`](Self::encode) knows.
    pub const EXTENSIONS: &[&str] = &["scr", "sna", "z80", "szx", "state"];

    /// The machine as the kind of file that `path`'s extension names.
    pub fn encode(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let extension = file_name::extension(path).to_lowercase();
        match (
            extension.as_str(),
            snapshot::Format::from_extension(&extension),
        ) {
            ("scr", _) => Ok(self.machine().screen_file()),
            ("state", _) => Ok(self.state()),
            (_, Some(format)) => {
                let mut file = Vec::new();
                let out = &mut |bytes: &[u8]| file.extend_from_slice(bytes);
                let outcome = self.machine().snapshot().write(format, out);
                outcome.map_err(|cause| Error::new(path, cause))?;
                for note in self.session.left_out_of(format) {
                    report::note(format!("{}: {note}", path.display()));
                }
                Ok(file)
            }
            _ => Err(Error::new(
                path,
                "the name must end in .scr, .sna, .z80, .szx or .state",
            )),
        }
    }
}
