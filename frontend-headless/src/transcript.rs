//! Runs a player, and collects what it prints through the ROM.

use zedex_core::{
    Host, Until,
    printing::{self, PRINT_OUT},
};
use zedex_debug::{Kind, Probes};
use zedex_tools::{Error, Player};

/// Collects printed text. A line that merely wraps at the screen's edge stays one line; a move to
/// another row starts a new one. User-defined graphics come out as `?`.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    printed: zedex_debug::Transcript,
    probes: Probes,
    answers_scroll: bool,
}

impl Transcript {
    /// An empty transcript. If it `answers_scroll`, the ROM never stops to ask `scroll?`.
    pub fn new(answers_scroll: bool) -> Self {
        Self {
            answers_scroll,
            ..Self::default()
        }
    }

    /// [`Player::run_frame`], noting what is printed.
    pub fn run_frame(&mut self, player: &mut Player, host: &mut dyn Host) -> Result<(), Error> {
        self.probes.watch(Kind::Pc, PRINT_OUT..=PRINT_OUT);
        loop {
            let outcome = (self.probes).run(player.session_mut(), Until::FrameEnd, host);
            player.flush()?;
            if outcome? {
                return Ok(());
            }
            if self.printed.note(player.machine()) && self.answers_scroll {
                printing::forestall_scroll_prompt(player.machine_mut());
            }
        }
    }

    /// The text since this was last called.
    pub fn take(&mut self) -> String {
        self.printed.take()
    }

    /// Ends the line, if one has begun.
    pub fn end_line(&mut self) {
        self.printed.end_line();
    }
}
