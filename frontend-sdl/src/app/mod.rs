//! The whole program but for SDL and gilrs: events go in, a picture and sound come out.

mod commands;
mod games;
mod input;
mod saves;
mod settings;
#[cfg(test)]
mod tests;
mod time;

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
};

use zedex_core::{
    Console, Model,
    controls::Presses,
    picture::{Area, WIDTH},
    session::Session,
};
use zedex_tools::{Error, Setup, cli::Border, report};

use crate::{
    background::Background,
    canvas::Canvas,
    declicker::Declicker,
    event::Event,
    game::Game,
    menu::{Context, Menu, Page},
    notice::{self, Notice},
    pads::{Database, Pads},
    recording::Recording,
    storage::{Folders, Identity, Scaling, Settings, TomlFile},
    view::View,
};
use games::Opening;
use saves::Progress;
use time::RunMode;

/// What the command line asks for.
#[derive(Default)]
pub struct Start {
    pub file: Option<PathBuf>,
    pub setup: Setup,
    pub record: Option<PathBuf>,
    pub border: Option<Border>,
    pub is_full_screen: Option<bool>,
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

    pads: Pads,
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
    has_quit: bool,
    /// The game could not be saved at the last attempt to leave it, and the player has been told.
    is_warned_of_loss: bool,

    samples: Vec<[i16; 2]>,
    declicker: Declicker,
    /// The frame with the menu and all else drawn over it.
    pixels: Vec<u8>,
}

impl App {
    pub fn new(start: Start, folders: Folders) -> Result<Self, Error> {
        let setup = start.setup;
        let open = |file| zedex_tools::input::open_for(file, setup.model, None);
        let input = start.file.map(open).transpose()?;
        let (mut settings, settings_warnings) = TomlFile::<Settings>::open(folders.settings());
        let value = &mut settings.value;
        value.fullscreen = start.is_full_screen.unwrap_or(value.fullscreen);
        value.border = start.border.unwrap_or(value.border);
        let identity = input.as_ref().map(|input| Identity::of(input, &folders));
        let mut game = Game::new(identity.unwrap_or_default(), &folders);
        let session = game.start(input.as_ref(), &setup, &value.options())?;
        let source = input.as_ref().map(|input| input.path.as_path());
        let recording = start.record.map(|path| Recording::new(path, source));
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
        };
        if app.recording.is_some() {
            app.console.start_recording();
        }
        let is_welcome = input.is_none() && app.context().last_game().is_some();
        if !is_welcome {
            app.notice.tell("Start or Esc opens the menu");
        }
        app.begin_game(session, true);
        app.notice.warn_of_each(database_warnings);
        app.notice.warn_of_each(settings_warnings);
        if is_welcome {
            app.open_menu(Page::Welcome);
        }
        app.draw();
        Ok(app)
    }

    /// A fiftieth of a second. Returns its sound, at this sample rate.
    pub fn tick(&mut self, events: &[Event], rate_hz: u32) -> &[[i16; 2]] {
        let pads = self.take_input(events);
        if self.opening.as_ref().is_some_and(Opening::is_finished) {
            self.finish_opening();
        }
        self.advance(pads, rate_hz);
        self.keep_files_up_to_date();
        self.draw();
        (self.declicker).process(&mut self.samples, self.settings.value.volume);
        &self.samples
    }

    pub fn view(&self) -> View {
        View {
            pixels: self.pixels.clone(),
            area: self.area(),
            title: format!("{} - Zedex", report::harmless(&self.game.identity.title)),
            is_full_screen: self.settings.value.fullscreen,
            has_whole_pixels: self.settings.value.scaling == Scaling::Whole,
        }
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
        }
    }

    /// The menu, the keyboard and the strip of keys need the border's room.
    fn area(&self) -> Area {
        let needs_room = self.menu.is_some() || self.console.session().shows_controls();
        match self.settings.value.border {
            Border::None if needs_room => Area::NORMAL,
            border => border.area(),
        }
    }

    fn draw(&mut self) {
        let (area, pixels, session) = (self.area(), &mut self.pixels, self.console.session());
        self.console.pixels().clone_into(pixels);
        if let Some(set_up) = &self.pads.set_up {
            Menu::of_set_up(set_up).draw(pixels);
        } else if let Some(menu) = &mut self.menu {
            menu.draw(pixels);
        } else {
            session.draw_controls(&mut |x, y, colour| pixels[y * WIDTH + x] = colour);
        }
        let canvas = &mut Canvas { pixels, area };
        let is_in_game = self.menu.is_none();
        self.notice
            .draw(canvas, is_in_game && session.shows_controls());
        match (self.mode, self.loading_badge) {
            _ if self.opening.is_some() => notice::badge(canvas, "Opening…"),
            (_, Some(percent)) => notice::badge(canvas, &format!("Loading {percent:2}%")),
            (RunMode::Rewinding, _) => notice::badge(canvas, "◀◀ Rewind"),
            (RunMode::FastForward, _) => notice::badge(canvas, "Fast ▶▶"),
            _ if self.is_paused && is_in_game => notice::badge(canvas, "Paused"),
            _ => {}
        }
    }
}
