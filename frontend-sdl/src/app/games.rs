//! Opens, saves, restores and leaves games.

use std::{mem, path::Path};

use zedex_core::{kind::Kind, roms};
use zedex_tools::{Error, Setup, input, report};

use super::App;
use crate::{
    cheats::Cheats,
    game::{self, Game},
    menu::{Page, Purpose},
    storage::{self, Identity, Slot},
};

impl App {
    pub(super) fn open(&mut self, path: &Path, purpose: Purpose) -> Result<(), Error> {
        match purpose {
            Purpose::ChangeTape => {
                let tape = input::open_as(path, Kind::Tape)?;
                self.game.player.insert_tape(&tape)?;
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

    pub(super) fn resume(&mut self, identity: Identity) -> Result<(), Error> {
        self.game = Game::resume(identity, &self.setup, &self.folders, &mut self.notice)?;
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
        if self.game.identity.path().is_some() {
            self.note_as_recent();
            if self.game.is_resume_on_offer {
                self.notice
                    .tell("To continue from last time, press Start or Esc");
            }
        }
    }

    fn note_as_recent(&mut self) {
        let outcome = self.recent.change(|recent| recent.add(&self.game.identity));
        self.notice.check(outcome);
    }

    /// A game that cannot be saved is left only at the second asking.
    pub(super) fn may_leave_game(&mut self) -> bool {
        let Err(fault) = self.save_for_next_time() else {
            return true;
        };
        let was_warned = mem::replace(&mut self.is_warned_of_loss, true);
        if !was_warned {
            self.notice
                .warn(format!("{fault}; ask again to leave without saving"));
        }
        was_warned
    }

    /// A game that was only looked at does not replace the progress that was made before.
    pub(super) fn save_for_next_time(&mut self) -> Result<(), Error> {
        let game = &self.game;
        let is_new = game.identity.path().is_some() && !game.is_resume_on_offer;
        if !game.was_played && !is_new {
            return Ok(());
        }
        let path = |slot| self.folders.state(&game.identity, slot);
        if game.is_resume_on_offer
            && let Ok(passed_over) = input::read(path(Slot::Resume))
        {
            storage::write(&path(Slot::Earlier), &passed_over)?;
        }
        self.save(Slot::Resume)?;
        self.game.is_resume_on_offer = false;
        self.note_as_recent();
        Ok(())
    }

    fn save(&self, slot: Slot) -> Result<(), Error> {
        let path = self.folders.state(&self.game.identity, slot);
        storage::write(&path, &self.game.player.state())
    }

    pub(super) fn save_in(&mut self, number: u8) -> Result<(), Error> {
        self.save(Slot::Numbered(number))?;
        self.game.slot = number;
        self.notice.tell(format!("Saved in slot {number}"));
        self.close_menu();
        Ok(())
    }

    pub(super) fn load(&mut self, slot: Slot) -> Result<(), Error> {
        let path = self.folders.state(&self.game.identity, slot);
        if !path.exists() {
            self.notice.tell("Nothing has been saved yet");
            return Ok(());
        }
        self.jump_to(game::restore(&path, &self.setup)?);
        self.game.is_resume_on_offer &= slot != Slot::Resume;
        if let Slot::Numbered(number) = slot {
            self.game.slot = number;
            self.notice.tell(format!("Loaded slot {number}"));
        }
        self.close_menu();
        Ok(())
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
