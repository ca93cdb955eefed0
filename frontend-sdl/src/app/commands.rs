//! Does what the menu and the function keys ask.

use std::path::Path;

use zedex_core::{
    controls::Mapping,
    kind::Kind,
    picture::{PALETTE, WIDTH},
};
use zedex_tools::{Error, input, png, report};

use super::App;
use crate::{
    cheats::Cheats,
    game::{self, Game},
    menu::{Command, Context, Menu, Page, Purpose},
    storage::{self, Profile, Slot},
};

impl App {
    /// A fault becomes a notice, and the game goes on.
    pub(super) fn ask(&mut self, command: Command) {
        if matches!(command, Command::Open(_, Purpose::Play) | Command::Restart) {
            self.notice.tell("Loading…");
            self.pending = Some((command, 2));
        } else {
            self.perform(command);
        }
    }

    pub(super) fn do_pending(&mut self) {
        match self.pending.take() {
            Some((command, 0)) => {
                self.notice.clear();
                self.perform(command);
            }
            Some((command, frames)) => self.pending = Some((command, frames - 1)),
            None => {}
        }
    }

    fn perform(&mut self, command: Command) {
        let is_move = matches!(command, Command::Go(_) | Command::Back);
        let outcome = self.attempt(command);
        self.notice.check(outcome);
        self.apply_profile();
        if !is_move {
            self.with_menu(Menu::refresh);
        }
    }

    fn attempt(&mut self, command: Command) -> Result<(), Error> {
        match command {
            Command::Go(page) => drop(self.with_menu(|menu, context| menu.enter(page, context))),
            Command::Back => self.back(),
            Command::Close => self.close_menu(),
            Command::Quit => self.has_quit = true,
            Command::Open(path, purpose) => self.open(&path, purpose)?,
            Command::Continue(identity) => {
                let game = Game::resume(identity, &self.setup, &self.folders, &mut self.notice)?;
                self.change_game(game);
            }
            Command::Save(number) => {
                self.save(Slot::Numbered(number))?;
                self.game.slot = number;
                self.notice.tell(format!("Saved in slot {number}"));
                self.close_menu();
            }
            Command::Load(slot) => self.load(slot)?,
            Command::PlayTape => {
                self.game.player.machine_mut().play_tape();
                self.close_menu();
            }
            Command::StopTape => self.game.player.machine_mut().pause_tape(),
            Command::WindTape(block) => self.game.player.seek_tape(block),
            Command::Bind(player, button, action) => {
                self.back();
                // The menu offers no reserved button.
                self.change_mapping(player, |mapping| mapping.bind(button, action).unwrap_or(()))?;
            }
            Command::ResetControls(player) => {
                let brought = Profile::brought_by(self.game.identity.ours()).mapping(player);
                self.change_mapping(player, |mapping| *mapping = brought)?;
            }
            Command::Cheat(index) => {
                if !self
                    .game
                    .cheats
                    .switch(index, self.game.player.machine_mut())
                {
                    self.notice.tell("Only a restart can turn this cheat off");
                }
            }
            Command::Restart => {
                self.jump_to(self.game.relaunch(&self.setup)?);
                self.close_menu();
            }
            Command::Reset => {
                let mut player = self.game.player.clone();
                player.machine_mut().reset();
                player.seek_tape(0);
                self.jump_to(player);
                self.close_menu();
            }
            Command::Screenshot => self.screenshot()?,
            Command::Turn(dial, step) => self.turn(dial, step)?,
        }
        Ok(())
    }

    pub(super) fn open_menu(&mut self, page: Page) {
        self.menu = Some(Menu::new(page, &self.context()));
    }

    fn close_menu(&mut self) {
        if self.menu.take().is_some() {
            self.is_paused = false;
            self.controller.ignore_held();
        }
    }

    fn back(&mut self) {
        if self.with_menu(Menu::back) == Some(false) {
            self.close_menu();
        }
    }

    fn with_menu<T>(&mut self, act: impl FnOnce(&mut Menu, &Context) -> T) -> Option<T> {
        let mut menu = self.menu.take()?;
        let outcome = act(&mut menu, &self.context());
        self.menu = Some(menu);
        Some(outcome)
    }

    fn open(&mut self, path: &Path, purpose: Purpose) -> Result<(), Error> {
        match purpose {
            Purpose::ChangeTape => {
                let tape = input::open_as(path, Kind::Tape)?;
                self.game.player.insert_tape(&tape)?;
                self.notice.tell("The tape is in the deck");
                tape.warnings
                    .into_iter()
                    .for_each(|warning| self.notice.warn(warning));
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
                let game = Game::start(Some(&input), &self.setup, &self.folders, &mut self.notice)?;
                self.change_game(game);
            }
        }
        Ok(())
    }

    fn change_game(&mut self, game: Game) {
        let outcome = self.leave_game();
        self.notice.check(outcome);
        self.game = game;
        self.is_paused = false;
        self.close_menu();
        self.begin_game();
    }

    pub(super) fn begin_game(&mut self) {
        self.title = format!("{} - Zedex", report::harmless(&self.game.identity.title));
        self.apply_profile();
        self.show_player();
        // If this fails, so will the program's first SAVE, which is the time to say so.
        storage::make_folder_for(&self.folders.saved_tape(&self.game.identity)).ok();
        if self.game.identity.path().is_some() {
            let outcome = self.recent.change(|recent| recent.add(&self.game.identity));
            self.notice.check(outcome);
            if self.game.is_resume_on_offer {
                self.notice
                    .tell("To continue from last time, press Start or Esc");
            }
        }
    }

    /// A game that was only looked at does not replace the progress that was made before.
    pub(super) fn leave_game(&mut self) -> Result<(), Error> {
        let is_new = self.game.identity.path().is_some() && !self.game.is_resume_on_offer;
        if self.game.was_played || is_new {
            self.save(Slot::Resume)?;
            let outcome = self.recent.change(|recent| recent.add(&self.game.identity));
            self.notice.check(outcome);
        }
        Ok(())
    }

    fn save(&self, slot: Slot) -> Result<(), Error> {
        storage::write(
            &self.folders.state(&self.game.identity, slot),
            &self.game.player.state(),
        )
    }

    fn load(&mut self, slot: Slot) -> Result<(), Error> {
        let path = self.folders.state(&self.game.identity, slot);
        if !path.exists() {
            self.notice.tell("Nothing has been saved yet");
            return Ok(());
        }
        self.jump_to(game::restore(&path, &self.setup)?);
        match slot {
            Slot::Resume => self.game.is_resume_on_offer = false,
            Slot::Numbered(number) => {
                self.game.slot = number;
                self.notice.tell(format!("Loaded slot {number}"));
            }
        }
        self.close_menu();
        Ok(())
    }

    pub(super) fn change_mapping(
        &mut self,
        player: usize,
        edit: impl FnOnce(&mut Mapping),
    ) -> Result<(), Error> {
        let mut mapping = self.game.profile.value.mapping(player);
        edit(&mut mapping);
        self.game
            .change_profile(|profile| profile.set_mapping(player, &mapping))
    }

    fn apply_profile(&mut self) {
        self.controller.mappings = [0, 1].map(|player| self.game.profile.value.mapping(player));
    }

    fn screenshot(&mut self) -> Result<(), Error> {
        let area = self.settings.value.border.area();
        let mut pixels = vec![0; area.width * area.height];
        for (y, line) in self.frame.pixels.chunks(WIDTH).enumerate() {
            area.copy_line(y, line, &mut pixels);
        }
        let path = self.folders.screenshot(&self.game.identity);
        let file = png::encode(
            area.width,
            area.height,
            &pixels,
            PALETTE,
            1,
            png::Effort::Small,
        );
        storage::write(&path, &file.map_err(|cause| Error::new(&path, cause))?)?;
        let message = format!("Saved {}", path.display());
        report::note(&message);
        self.notice.tell(message);
        Ok(())
    }
}
