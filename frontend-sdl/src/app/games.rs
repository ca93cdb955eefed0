//! Opens games, and puts files into them.

use std::{
    mem,
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

use zedex_core::{kind::Kind, session::Session};
use zedex_tools::{
    Error, Setup,
    input::{self, Input},
    save_tape,
};

use super::{App, MENU_HINT, saves::Progress};
use crate::{
    game::{self, Game},
    menu::{Page, Purpose},
    storage::{Identity, Recent},
};

/// Gives what is left to do once a file has been read.
pub type Opening = JoinHandle<Box<dyn FnOnce(&mut App) -> Result<(), Error> + Send>>;

impl App {
    /// Unpacking a file or decoding a cassette can take seconds, so `slow` runs on another thread.
    pub(super) fn open_in_background<T: Send + 'static>(
        &mut self,
        slow: impl FnOnce() -> Result<T, Error> + Send + 'static,
        then: impl FnOnce(&mut Self, T) -> Result<(), Error> + Send + 'static,
    ) {
        self.opening = Some(thread::spawn(|| {
            let outcome = slow();
            Box::new(|app: &mut Self| then(app, outcome?)) as Box<_>
        }));
    }

    pub(super) fn finish_opening(&mut self) {
        if let Some(Ok(rest)) = self.opening.take().map(Opening::join) {
            let outcome = rest(self);
            self.notice.check(outcome);
        }
    }

    pub(super) fn open(&mut self, path: PathBuf, purpose: Purpose) {
        let model = self.setup.model;
        let read = move || match purpose {
            Purpose::Play | Purpose::AddFolder => input::open_for(path, model, None),
            Purpose::ChangeTape => input::open_as(path, Kind::Tape),
            Purpose::ChangeDisk => input::open_as(path, Kind::Disk),
            Purpose::Cheats => input::open_as(path, Kind::Pokes),
        };
        self.open_in_background(read, move |app, input| {
            if input.kind == Kind::Pokes {
                app.session().cheats_mut().offer_file(&input.file())?;
                app.notice.warn_of_each(input.warnings);
                app.open_menu(Page::Cheats);
            } else if purpose == Purpose::ChangeTape {
                app.insert_tape(input);
            } else if purpose == Purpose::ChangeDisk {
                app.insert_disk(input)?;
            } else {
                app.leave_for(Some(input));
            }
            Ok(())
        });
    }

    fn insert_tape(&mut self, tape: Input) {
        self.session().insert_tape(&tape.name, &tape.bytes);
        let saved = [
            Some(self.context().saved_tape()),
            self.context().older_saved_tape(),
        ];
        if saved.iter().flatten().any(|path| *path == tape.path) {
            self.session()
                .seek_tape(save_tape::newest_save(&tape.bytes));
        }
        self.notice.tell("The tape is in the deck");
        self.notice.warn_of_each(tape.warnings);
        self.close_menu();
    }

    /// Starts another game, or BASIC.
    pub(super) fn leave_for(&mut self, input: Option<Input>) {
        if !self.may_leave_game() {
            return;
        }
        let setup = game::for_another_game(&self.setup);
        let (folders, usual) = (self.folders.clone(), self.settings.value.options());
        let start = move || {
            let (game, session) = Game::open(input.as_ref(), &setup, &usual, &folders)?;
            Ok((game, session, setup))
        };
        self.open_in_background(start, |app, (game, session, setup): (_, _, Setup)| {
            if app.game.identity.path().is_none() {
                app.notice.tell(MENU_HINT);
            }
            (app.game, app.setup) = (game, setup);
            app.begin_game(session, true);
            Ok(())
        });
    }

    pub(super) fn resume(&mut self, identity: Identity, state: &Path) {
        // The game in hand is newer than its last save.
        let is_under_way = !self.game.is_resume_on_offer || self.progress.is_worth_saving;
        if identity.id() == self.game.identity.id() && is_under_way {
            return self.close_menu();
        }
        let setup = match identity.id() == self.game.identity.id() {
            true => self.setup.clone(),
            false => game::for_another_game(&self.setup),
        };
        let (mut game, state) = (Game::new(identity, &self.folders), state.to_owned());
        let usual = self.settings.value.options();
        let resume = move || Ok((game.resume(&state, &setup, &usual)?, game, setup));
        self.open_in_background(resume, |app, (session, game, setup)| {
            if app.may_leave_game() {
                (app.game, app.setup) = (game, setup);
                app.begin_game(session, false);
            }
            Ok(())
        });
    }

    pub(super) fn restart(&mut self) {
        self.remember_in_profile();
        self.wait_for_files();
        let mut game = self.game.clone();
        let (setup, usual) = (self.setup.clone(), self.settings.value.options());
        self.open_in_background(
            move || game.restart(&setup, &usual),
            |app, session| {
                app.jump_to(session);
                Ok(())
            },
        );
    }

    pub(super) fn begin_game(&mut self, session: Session, is_from_start: bool) {
        *self.session() = session;
        (self.loading_screen, self.seen_in_load) = Default::default();
        self.console.start_history();
        self.refresh_picture();
        self.close_menu();
        (self.is_paused, self.is_warned_of_loss) = (false, false);
        // The session has them now, and the menu may turn them off.
        self.setup.cheats.clear();
        let (folders, identity) = (self.folders.clone(), self.game.identity.clone());
        let (is_file, is_new) = (
            identity.path().is_some(),
            folders.autosaves(&identity).list().is_empty(),
        );
        self.progress = Progress::new(is_file && is_new);
        self.game.is_resume_on_offer = is_from_start && !is_new;
        if is_file && self.game.is_resume_on_offer {
            self.notice
                .tell("To continue from last time, press Start or Esc");
        }
        let cheats = self.console.session().cheats();
        if (0..cheats.all().len()).any(|index| cheats.value(index).is_some()) {
            self.notice.add("Cheats are on");
        }
        self.notice.warn_of_each(mem::take(&mut self.game.warnings));
        self.notice.warn_of_each(Recent::repair(&folders));
        if is_file {
            self.background
                .run(move || Recent::add(&folders, &identity));
        }
    }
}
