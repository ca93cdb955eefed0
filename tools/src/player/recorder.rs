//! Records a player.

use super::Player;
use crate::Error;
use zedex_core::{Host, session};

/// Records the frames that are run through it. Between them the player may be poked, reset, rewound,
/// replaced or run unrecorded, and it may load fast: the recording takes up from a new snapshot.
///
/// ```
/// use zedex_tools::{Player, Recorder, Setup};
///
/// let mut player = Player::start(None, &Setup::default())?;
/// let mut recorder = Recorder::new(&player);
/// recorder.run_frame(&mut player, &mut ())?;
/// assert!(recorder.to_bytes().starts_with(b"RZX!"));
/// # Ok::<(), zedex_tools::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recorder(session::Recorder);

impl Recorder {
    /// A recording that starts from `player` as it is when the first frame is run.
    pub fn new(player: &Player) -> Self {
        Self(session::Recorder::new(&player.session))
    }

    /// [`Player::run_frame`], recorded.
    pub fn run_frame(&mut self, player: &mut Player, host: &mut dyn Host) -> Result<(), Error> {
        let outcome = self.0.run_frame(&mut player.session, host);
        player.flush().and(Ok(outcome?))
    }

    /// Whether the recording has reached its limit of 64 MiB unpacked, and takes no more frames.
    pub fn is_full(&self) -> bool {
        self.0.is_full()
    }

    /// The RZX file so far. Recording can go on afterwards.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }
}
