//! A machine with a file in it: what every frontend runs.

mod cheats;
mod recorder;
mod replay;
mod save_tape;
mod setup;
mod start;

pub use recorder::Recorder;
pub use setup::Setup;

use crate::{Error, input::Input};
use cheats::Cheats;
use replay::Replay;
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};
use zedex_core::{Host, Machine, Probe, Stop, Until, kind::Kind, launch, snapshot, state};
use zedex_games::Game;

/// The chunk of a `.state` file that names one of our own programs.
const GAME_CHUNK: [u8; 4] = *b"game";

/// Sees the byte that each port read would give, and returns the one that it does give.
type Answer<'a> = &'a mut dyn FnMut(u8) -> u8;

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
    machine: Box<Machine>,
    tape: Arc<[u8]>,
    game: Option<&'static Game>,
    save_tape: Option<PathBuf>,
    replay: Option<Replay>,
    cheats: Option<Cheats>,
}

impl Player {
    /// The machine.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The machine, for its keys, memory and options. Run it through the player, which lends the tape.
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// The tape in the deck, or nothing.
    pub fn tape(&self) -> &[u8] {
        &self.tape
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
        self.tape = input.bytes.as_slice().into();
        self.seek_tape(0);
        Ok(())
    }

    /// Winds the tape to the start of a block.
    pub fn seek_tape(&mut self, block: usize) {
        self.machine.seek_tape(&self.tape, block);
    }

    /// Names the TAP file that gets what the program saves. With none, that is lost.
    pub fn set_save_tape(&mut self, path: Option<PathBuf>) {
        self.save_tape = path;
    }

    /// Runs to the end of the frame, after leaving out any fast load that is under way.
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
        self.skip_later_load();
        self.run_answered(until, host, probe, &mut |value| value)
    }

    fn skip_later_load(&mut self) {
        if !self.replay.as_ref().is_some_and(Replay::is_playing) {
            launch::skip_later_load(&mut self.machine, &self.tape);
        }
    }

    fn run_answered(
        &mut self,
        until: Until,
        host: &mut dyn Host,
        probe: &mut impl Probe,
        answer: Answer,
    ) -> Result<Stop, Error> {
        let Some(mut replay) = self.replay.take_if(|replay| replay.is_playing()) else {
            return self.run_machine(until, host, probe, answer);
        };
        let outcome = replay.run(self, until, host, probe, answer);
        self.replay = Some(replay);
        outcome
    }

    fn run_machine(
        &mut self,
        until: Until,
        host: &mut dyn Host,
        probe: &mut impl Probe,
        answer: Answer,
    ) -> Result<Stop, Error> {
        let mut lender = Lender {
            host,
            answer,
            tape: &self.tape,
            saved: Vec::new(),
        };
        let stop = self.machine.run(until, &mut lender, probe);
        if let Some(cheats) = self.cheats.as_mut().filter(|_| stop != Stop::Probe)
            && self.machine.is_between_frames()
        {
            cheats.end_frame(&mut self.machine);
        }
        if let Some(path) = self.save_tape.as_ref().filter(|_| !lender.saved.is_empty()) {
            save_tape::append(path, &lender.saved)?;
        }
        Ok(stop)
    }

    /// The bytes of a `.state` file: the core's state, and the tape.
    pub fn state(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let out = &mut |bytes: &[u8]| file.extend_from_slice(bytes);
        self.machine.save_state(out);
        state::write_chunk(state::TAPE_CHUNK, &self.tape, out);
        if let Some(game) = self.game {
            state::write_chunk(GAME_CHUNK, game.name.as_bytes(), out);
        }
        file
    }

    /// The extensions that [`encode`](Self::encode) knows.
    pub const EXTENSIONS: &[&str] = &["scr", "sna", "z80", "szx", "state"];

    /// The machine as the kind of file that `path`'s extension names.
    pub fn encode(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        match (
            extension.as_str(),
            snapshot::Format::from_extension(&extension),
        ) {
            ("scr", _) => Ok(self.machine.screen().to_vec()),
            ("state", _) => Ok(self.state()),
            (_, Some(format)) => {
                let mut file = Vec::new();
                let outcome = self
                    .machine
                    .snapshot()
                    .write(format, &mut |bytes| file.extend_from_slice(bytes));
                outcome
                    .map(|()| file)
                    .map_err(|cause| Error::new(path, cause))
            }
            _ => Err(Error::new(
                path,
                "the name must end in .scr, .sna, .z80, .szx or .state",
            )),
        }
    }
}

/// The frontend's host, with the tape added.
struct Lender<'a> {
    host: &'a mut dyn Host,
    answer: Answer<'a>,
    tape: &'a [u8],
    saved: Vec<u8>,
}

impl Host for Lender<'_> {
    fn scanline(&mut self, y: usize, palette_indices: &[u8]) {
        self.host.scanline(y, palette_indices);
    }

    fn audio(&mut self, stereo: &[[i16; 2]]) {
        self.host.audio(stereo);
    }

    fn tape(&self) -> &[u8] {
        self.tape
    }

    fn tape_saved(&mut self, tap: &[u8]) {
        self.saved.extend_from_slice(tap);
        self.host.tape_saved(tap);
    }

    fn port_in(&mut self, port: u16, value: u8, now: u64) -> u8 {
        (self.answer)(self.host.port_in(port, value, now))
    }

    fn port_out(&mut self, port: u16, value: u8, now: u64) {
        self.host.port_out(port, value, now);
    }
}
