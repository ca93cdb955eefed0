//! Opens games, and puts files into them.

use std::path::Path;

use zedex_core::{kind::Kind, roms};
use zedex_tools::{Error, Setup, input, report};

use super::{App, saves::Progress};
use crate::{
    cheats::Cheats,
    game::Game,
    menu::{Page, Purpose},
    storage::{self, Identity, Recent},
};

impl App {
    pub(super) fn open(&mut self, path: &Path, purpose: Purpose) -> Result<(), Error> {
        match purpose {
            Purpose::ChangeTape => {
                let tape = input::open_as(path, Kind::Tape)?;
                self.game.player.insert_tape(&tape)?;
                if path == self.context().saved_tape() {
                    self.game
                        .player
                        .seek_tape(storage::newest_save(&tape.bytes));
                }
                self.notice.tell("The tape is in the deck");
                self.notice.warn_of_each(tape.warnings);
                self.close_menu();
            }
            Purpose::Cheats => {
                self.game.cheats = Cheats::open(path)?;
                self.open_menu(Page::Cheats);
            }
            Purpose::Play => {
                let input = input::open(path)?;
                if input.kind == Kind::Pokes {
                    return self.open(&input.path, Purpose::Cheats);
                }
                if self.may_leave_game() {
                    let setup = self.setup_for_another_game();
                    self.game = Game::start(Some(&input), &setup, &self.folders, &mut self.notice)?;
                    self.setup = setup;
                    self.begin_game();
                }
            }
        }
        Ok(())
    }

    pub(super) fn resume(&mut self, identity: Identity, state: &Path) -> Result<(), Error> {
        self.game = Game::resume(
            identity,
            state,
            &self.setup,
            &self.folders,
            &mut self.notice,
        )?;
        self.begin_game();
        Ok(())
    }

    /// The tape and the cheats on the command line were for the game that was named with them.
    fn setup_for_another_game(&self) -> Setup {
        let mut setup = self.setup.clone();
        (setup.tape, setup.pok, setup.cheats) = (None, None, Vec::new());
        setup
    }

    pub(super) fn begin_game(&mut self) {
        self.title = format!("{} - Zedex", report::harmless(&self.game.identity.title));
        (self.is_paused, self.is_warned_of_loss) = (false, false);
        self.close_menu();
        if self.controller.keyboard().is_some() {
            self.controller.toggle_keyboard(self.game.player.machine());
        }
        self.apply_profile();
        self.show_player();
        // If this fails, so will the program's first SAVE, which is the time to say so.
        storage::make_folder_for(&self.folders.saved_tape(&self.game.identity)).ok();
        let is_file = self.game.identity.path().is_some();
        let is_new = self
            .folders
            .autosaves(&self.game.identity)
            .list()
            .is_empty();
        self.progress = Progress::new(is_file && is_new);
        self.notice.warn_of_each(Recent::repair(&self.folders));
        if is_file {
            self.notice
                .check(Recent::add(&self.folders, &self.game.identity));
            if self.game.is_resume_on_offer {
                self.notice
                    .tell("To continue from last time, press Start or Esc");
            }
        }
    }

    /// Goes to BASIC, with the tape wound back.
    pub(super) fn reset(&mut self) {
        let mut player = self.game.player.clone();
        player.stop_replay();
        let machine = player.machine_mut();
        match self.game.chosen_model(&self.setup) {
            Some(model) if model != machine.model() && self.setup.rom.is_none() => {
                let mut hardware = machine.hardware();
                hardware.issue_2 |= self.game.wants_issue_2(&self.setup);
                roms::power_on(machine, model);
                machine.set_hardware(hardware);
            }
            _ => machine.reset(),
        }
        player.seek_tape(0);
        self.jump_to(player);
        self.close_menu();
    }
}
