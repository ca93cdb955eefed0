//! Does what the menu and the function keys ask.

use zedex_core::{
    controls::Mapping,
    picture::{PALETTE, WIDTH},
};
use zedex_tools::{Error, png, report};

use super::App;
use crate::{
    menu::{Command, Context, Menu, Page, Purpose},
    pads::SetUp,
    storage::{self, Profile},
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
            Command::Keyboard => {
                if self.controller.keyboard().is_none() {
                    self.controller.toggle_keyboard(self.game.player.machine());
                }
                self.close_menu();
            }
            Command::Quit => self.has_quit = self.may_leave_game(),
            Command::Open(path, purpose) => self.open(&path, purpose)?,
            Command::Continue(identity, state) => self.resume(identity, &state)?,
            Command::SaveSlot(number) => self.save_slot(number)?,
            Command::LoadSlot(number) => self.load_slot(number)?,
            Command::Load(state) => {
                self.load(&state)?;
                self.game.is_resume_on_offer = false;
            }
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
            Command::SetUpPad => self.pads.set_up = Some(SetUp::default()),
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
            Command::Reset => self.reset(),
            Command::Screenshot => self.screenshot()?,
            Command::Turn(dial, step) => self.turn(dial, step)?,
        }
        Ok(())
    }

    pub(super) fn open_menu(&mut self, page: Page) {
        self.menu = Some(Menu::new(page, &self.context()));
    }

    pub(super) fn close_menu(&mut self) {
        if self.menu.take().is_some() {
            self.pads.set_up = None;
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

    pub(super) fn apply_profile(&mut self) {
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
