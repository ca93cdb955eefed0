//! The whole program but for SDL and gilrs: events go in, a picture and sound come out.

mod commands;
mod developing;
mod disks;
mod drawing;
mod games;
mod input;
mod library;
mod mouse;
mod saves;
mod settings;
#[cfg(test)]
mod tests;
mod time;

use std::{
    mem,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use zedex_core::{Console, Model, controls::Presses, library::LoadingScreen, session::Session};
use zedex_debug_adapter::Adapter;
use zedex_tools::{Error, Setup, cli::Border};

use crate::{
    background::Background,
    declicker::Declicker,
    event::Event,
    game::{self, Game},
    library::{Covers, Library, is_folder},
    menu::{Context, Menu, Page, Shelf},
    notice::Notice,
    pads::{Database, Pads},
    recording::Recording,
    storage::{Folders, Settings, TomlFile},
    watch::Watch,
};
use developing::Watched;
use games::Opening;
use mouse::Mouse;
use saves::Progress;
use time::RunMode;

const MENU_HINT: &str = "Start or Esc opens the menu";

/// What the command line asks for.
#[derive(Default)]
pub struct Start {
    pub file: Option<PathBuf>,
    pub setup: Setup,
    pub record: Option<PathBuf>,
    pub border: Option<Border>,
    pub is_full_screen: Option<bool>,
    pub watches: bool,
    pub debugs: bool,
}

pub struct App {
    folders: Folders,
    settings: TomlFile<Settings>,
    setup: Setup,
    game: Game,
    console: Console,
    opening: Option<Opening>,
    recording: Option<Arc<Mutex<Recording>>>,
    progress: Progress,
    background: Background,
    library: Library,
    covers: Covers,
    /// Why the file on the command line could not be started, until that is told.
    pub start_fault: Option<Error>,
    watched: Option<Watched>,
    /// With an editor in charge, nothing is saved by itself.
    adapter: Option<Adapter>,

    pads: Pads,
    mouse: Mouse,
    menu_presses: Presses,
    menu: Option<Menu>,
    notice: Notice,
    is_paused: bool,
    mode: RunMode,
    frames_in_mode: u32,
    frames: u32,
    percent_loaded: u8,
    /// The percentage on show. A load that is over at once has none.
    loading_badge: Option<u8>,
    seen_in_load: LoadingScreen,
    /// A whole picture that is shown before the game runs, and the frames that it has left.
    loading_screen: Option<(Vec<[u8; 3]>, u32)>,
    has_quit: bool,
    /// The game could not be saved at the last attempt to leave it, and the player has been told.
    is_warned_of_loss: bool,

    samples: Vec<[i16; 2]>,
    declicker: Declicker,
    /// The frame with the menu and all else drawn over it.
    pixels: Vec<u8>,
    /// What shows wherever that is [`CLEAR`](crate::view::CLEAR).
    backdrop: Vec<[u8; 3]>,
}

impl App {
    pub fn new(mut start: Start, folders: Folders) -> Result<Self, Error> {
        start.setup.rom_folder = Some(folders.roms().into());
        let watch = start.file.clone().filter(|_| start.watches).map(Watch::new);
        let (setup, debugs) = (start.setup.clone(), start.debugs);
        let adapter = debugs.then(|| Adapter::new(start.file.take(), mem::take(&mut start.setup)));
        let (mut app, warnings) = Self::open_first(start, folders)?;
        app.watched = watch.map(|watch| Watched {
            watch,
            setup,
            warnings,
        });
        app.adapter = adapter;
        if debugs {
            app.close_menu();
        }
        app.draw();
        Ok(app)
    }

    /// With the warnings about the file.
    fn open_first(start: Start, folders: Folders) -> Result<(Self, Vec<String>), Error> {
        let (mut settings, mut warnings) = TomlFile::<Settings>::open(folders.settings());
        let value = &mut settings.value;
        value.fullscreen = start.is_full_screen.unwrap_or(value.fullscreen);
        value.border = start.border.unwrap_or(value.border);
        let (mut setup, usual) = (start.setup, value.options());
        let folder = start.file.clone().filter(|path| is_folder(path));
        let file = start.file.filter(|_| folder.is_none());
        let read = |file| setup.read(file);
        let opened = file.as_ref().map(read).transpose().and_then(|input| {
            let started = Game::open(input.as_ref(), &setup, &usual, &folders)?;
            Ok((started, input.map(|input| input.path)))
        });
        let (((game, session), source), start_fault) = match opened {
            Ok(opened) => (opened, None),
            // A recording of nothing must not take the place of an old one.
            Err(fault) if file.is_none() || start.record.is_some() => return Err(fault),
            Err(fault) => {
                setup = game::for_another_game(&setup);
                (
                    (Game::open(None, &setup, &usual, &folders)?, None),
                    Some(fault),
                )
            }
        };
        let recording = start
            .record
            .map(|path| Recording::new(path, source.as_deref()));
        let (library_list, library_warnings) = TomlFile::open(folders.library());
        warnings.extend(library_warnings);
        let (database, database_warnings) = Database::open(folders.pad_mappings());
        let mut app = Self {
            recording: recording.transpose()?.map(Mutex::new).map(Arc::new),
            folders,
            settings,
            setup,
            game,
            console: Console::of(session.clone()),
            opening: None,
            progress: Progress::new(false),
            background: Background::default(),
            library: Library::new(library_list),
            covers: Covers::default(),
            start_fault,
            watched: None,
            adapter: None,
            mouse: Mouse::default(),
            seen_in_load: LoadingScreen::default(),
            loading_screen: None,
            pads: Pads::new(database),
            menu_presses: Presses::default(),
            menu: None,
            notice: Notice::default(),
            is_paused: false,
            mode: RunMode::Stopped,
            frames_in_mode: 0,
            frames: 0,
            percent_loaded: 0,
            loading_badge: None,
            has_quit: false,
            is_warned_of_loss: false,
            samples: Vec::new(),
            declicker: Declicker::default(),
            pixels: Vec::new(),
            backdrop: Vec::new(),
        };
        if app.recording.is_some() {
            app.console.start_recording();
        }
        if source.is_some() {
            app.notice.tell(MENU_HINT);
        }
        let file_warnings = app.game.warnings.clone();
        app.begin_game(session, true);
        app.notice.warn_of_each(database_warnings);
        app.notice.warn_of_each(warnings);
        match folder {
            Some(folder) => app.open_folder(&folder),
            None => app.library.scan(),
        }
        if source.is_none() && app.menu.is_none() {
            app.open_menu(Page::Library(Shelf::All));
        }
        Ok((app, file_warnings))
    }

    /// A fiftieth of a second. Returns its sound, at this sample rate.
    pub fn tick(&mut self, events: &[Event], rate_hz: u32) -> &[[i16; 2]] {
        let fault = self.start_fault.take();
        self.notice.warn_of_each(fault.map(|it| it.to_string()));
        let pads = self.take_input(events);
        self.follow_library();
        self.follow_rebuilds();
        self.serve_editor();
        if self.opening.as_ref().is_some_and(Opening::is_finished) {
            self.finish_opening();
        }
        self.advance(pads, rate_hz);
        self.keep_files_up_to_date();
        self.draw();
        (self.declicker).process(&mut self.samples, self.settings.value.volume);
        &self.samples
    }

    pub fn model(&self) -> Model {
        self.console.machine().model()
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn session(&mut self) -> &mut Session {
        self.console.session_mut()
    }

    fn context(&self) -> Context<'_> {
        Context {
            game: &self.game,
            session: self.console.session(),
            is_loading: self.mode == RunMode::Loading || self.console.session().is_opening(),
            settings: &self.settings.value,
            folders: &self.folders,
            setup: &self.setup,
            library: &self.library,
            pad_make: self.pads.make,
        }
    }
}
