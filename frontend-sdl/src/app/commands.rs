//! Does what the menu and the function keys ask.

use zedex_core::{
    picture::{Area, PALETTE, WIDTH},
    session::Cheat,
};
use zedex_tools::{Error, png};

use super::{App, MENU_HINT};
use crate::{
    library::is_folder,
    menu::{Command, Context, Menu, Page, Purpose},
    pads::SetUp,
    storage,
};

impl App {
    /// A fault becomes a notice, and the game goes on.
    pub(super) fn perform(&mut self, command: Command) {
        let is_move = matches!(command, Command::Go(_) | Command::Back | Command::Retype);
        let outcome = self.attempt(command);
        self.notice.check(outcome);
        if !is_move {
            self.note_change();
            self.with_menu(Menu::refresh);
        }
    }

    fn attempt(&mut self, command: Command) -> Result<(), Error> {
        match command {
            Command::Go(page) => drop(self.with_menu(|menu, context| menu.enter(page, context))),
            Command::Back => self.back(),
            Command::Close => self.close_menu(),
            Command::StartGame => {
                self.close_menu();
                self.session().start_game();
            }
            Command::Keyboard => {
                if !self.console.shows_keyboard() {
                    self.session().toggle_keyboard();
                }
                self.close_menu();
            }
            Command::Quit => self.has_quit = self.may_leave_game(),
            Command::Basic if self.game.identity.path().is_none() => {
                self.notice.tell(MENU_HINT);
                self.close_menu();
            }
            Command::Basic => self.leave_for(None),
            Command::ShowKeyboard => self.menu.iter_mut().for_each(Menu::show_keyboard),
            Command::Retype => drop(self.with_menu(Menu::retype)),
            Command::Favourite(files, is_wanted) => self.set_favourite(files, is_wanted),
            Command::ListFolder(folder, false) => self.list_folder(folder, false),
            Command::ListFolder(folder, true) => self.open_folder(&folder),
            Command::PlaySong(index) => {
                self.session().play_song(index);
                self.refresh_picture();
                self.close_menu();
            }
            Command::Poke(code) => self.poke(&code),
            Command::Assign(target, key) => self.assign(target, key),
            Command::ResetPcStick => self.reset_pc_stick(),
            Command::Open(path, Purpose::Play) if is_folder(&path) => self.open_folder(&path),
            Command::Open(path, purpose) => self.open(path, purpose),
            Command::Continue(identity, state) => self.resume(identity, &state),
            Command::SaveSlot(number) => self.save_slot(number)?,
            Command::LoadSlot(number) => self.load_slot(number)?,
            Command::Load(state) => {
                self.load(&state)?;
                self.game.is_resume_on_offer = false;
            }
            Command::PlayTape => {
                self.console.machine_mut().play_tape();
                self.close_menu();
            }
            Command::StopTape => self.console.machine_mut().pause_tape(),
            Command::WindTape(block) => self.session().seek_tape(block),
            Command::ChangeSide(side) => {
                self.session().change_side(Some(side));
                match self.session().disk_side() == Some(side) {
                    true => self.tell_of_new_disk(),
                    false => self.notice.tell("The tape is in the deck"),
                }
                self.close_menu();
            }
            Command::InsertBlankDisk => {
                self.session().insert_blank_disk();
                self.tell_of_new_disk();
            }
            Command::EjectDisk => self.session().eject_disk(),
            Command::CopyDisk => self.copy_disk()?,
            Command::StartDisk(select) => self.start_disk(select),
            Command::Bind(player, button, action) => {
                self.back();
                self.bind(player, button, action);
            }
            Command::ResetControls(player) => self.set_mapping(player, None),
            Command::SetUpPad => self.pads.set_up = Some(SetUp::default()),
            Command::Cheat(index) => {
                let (session, number) = (self.console.session_mut(), self.game.cheat_number);
                if session.cheats().value(index).is_none() {
                    session.turn_cheat_on(index, number);
                } else if !session.turn_cheat_off(index) {
                    self.notice.tell("Only a restart can undo this cheat");
                }
            }
            Command::Restart => self.restart(),
            Command::Reset => {
                let mut session = self.console.session().clone();
                session.reset();
                self.jump_to(session);
            }
            Command::Screenshot => self.screenshot()?,
            Command::Step(setting, step) => self.step(setting, step),
        }
        Ok(())
    }

    /// Pages list files, so those are written first.
    pub(super) fn open_menu(&mut self, page: Page) {
        self.wait_for_files();
        self.menu = Some(Menu::new(page, &self.context()));
    }

    pub(super) fn close_menu(&mut self) {
        if self.menu.take().is_some() {
            (self.is_paused, self.pads.set_up) = (false, None);
            self.session().ignore_held_buttons();
        }
    }

    pub(super) fn back(&mut self) {
        if self.with_menu(Menu::back) == Some(false) {
            if self.menu.as_ref().is_some_and(Menu::is_library) {
                self.notice.tell(MENU_HINT);
            }
            self.close_menu();
        }
    }

    pub(super) fn with_menu<T>(&mut self, act: impl FnOnce(&mut Menu, &Context) -> T) -> Option<T> {
        let mut menu = self.menu.take()?;
        let outcome = act(&mut menu, &self.context());
        self.menu = Some(menu);
        Some(outcome)
    }

    /// As from a magazine: made once after each load, and not held.
    fn poke(&mut self, code: &str) {
        let is_in_ram = |it: &Cheat| it.pokes.iter().all(|poke| poke.address >= 0x4000);
        let Some(mut cheat) = Cheat::from_code(code).filter(is_in_ram) else {
            return self
                .notice
                .tell("Give an address from 16384 to 65535, a comma, and a value up to 255");
        };
        let code = cheat.name.to_uppercase();
        cheat.name = format!("POKE {}", code.trim_start_matches("POKE").trim());
        cheat.is_held = false;
        let index = self.session().cheats_mut().add(cheat);
        self.session().turn_cheat_on(index, 0);
        self.back();
    }

    fn screenshot(&mut self) -> Result<(), Error> {
        let area = self.settings.value.border.area();
        let (frame, Area { width, height, .. }) = (self.console.frame(), area);
        let file = if frame.has_own_colours() {
            let mut colours = vec![[0; 3]; width * height];
            frame.draw(area, &mut colours, |colour| colour);
            png::encode_colours(width, height, &colours, 1, png::Effort::Small)
        } else {
            let mut pixels = vec![0; width * height];
            for (y, line) in frame.palette_indices().chunks(WIDTH).enumerate() {
                area.copy_line(y, line, &mut pixels);
            }
            png::encode(width, height, &pixels, PALETTE, 1, png::Effort::Small)
        };
        let path = self.folders.screenshot(&self.game.identity);
        storage::write(&path, &file.map_err(|cause| Error::new(&path, cause))?)?;
        self.notice.note(format!("Saved {}", path.display()));
        Ok(())
    }
}
