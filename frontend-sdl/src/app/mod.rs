//! The whole program but for SDL and gilrs: events go in, a picture and sound come out.

mod commands;
mod dials;
mod games;
mod input;
mod saves;
#[cfg(test)]
mod tests;
mod time;

use std::path::PathBuf;

use zedex_core::{
    controls::{Controller, PcKeyboard, Presses},
    picture::Area,
};
use zedex_tools::{Error, Setup, cli::Border};

use crate::{
    canvas::Canvas,
    event::Event,
    frame::Frame,
    game::Game,
    menu::{Command, Context, Menu, Page},
    notice::{self, Notice},
    pads::{Database, Pads},
    recording::Recording,
    splicer::Splicer,
    storage::{Folders, Scaling, Settings, Text, TomlFile},
    view::View,
};
use saves::{Progress, Saving};
use time::Pace;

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
    recording: Option<Recording>,
    progress: Progress,
    saving: Option<Saving>,

    pads: Pads,
    controller: Controller,
    keyboard: PcKeyboard,
    menu_presses: Presses,
    menu: Option<Menu>,
    notice: Notice,
    /// A slow command, and the frames to wait so that a notice of it is seen first.
    pending: Option<(Command, u8)>,
    is_paused: bool,
    pace: Pace,
    frames_at_pace: u32,
    has_quit: bool,
    /// The game could not be saved at the last attempt to leave it, and the player has been told.
    is_warned_of_loss: bool,

    frame: Frame,
    splicer: Splicer,
    /// The frame with the menu and all else drawn over it.
    pixels: Vec<u8>,
    title: String,
}

impl App {
    pub fn new(start: Start, folders: Folders) -> Result<Self, Error> {
        let input = start.file.map(zedex_tools::input::open).transpose()?;
        let (mut notice, mut setup) = (Notice::default(), start.setup);
        let (mut settings, settings_warnings) =
            TomlFile::open(folders.settings(), Settings::default());
        let value = &mut settings.value;
        value.fullscreen = start.is_full_screen.unwrap_or(value.fullscreen);
        value.border = start.border.unwrap_or(value.border);
        value.load = Text(*setup.loading.get_or_insert(value.load.0));
        value.stereo = setup.stereo.map_or(value.stereo, Text);
        let game = Game::start(input.as_ref(), &setup, &folders, &mut notice)?;
        let source = input.as_ref().map(|input| input.path.as_path());
        let recording = start
            .record
            .map(|path| Recording::new(path, source, &game.player));
        let (database, database_warnings) = Database::open(folders.pad_mappings());
        notice.warn_of_each(database_warnings);
        notice.warn_of_each(settings_warnings);
        let mut app = Self {
            recording: recording.transpose()?,
            folders,
            settings,
            setup,
            game,
            progress: Progress::new(false),
            saving: None,
            pads: Pads::new(database),
            controller: Controller::default(),
            keyboard: PcKeyboard::default(),
            menu_presses: Presses::default(),
            menu: None,
            notice,
            pending: None,
            is_paused: false,
            pace: Pace::Still,
            frames_at_pace: 0,
            has_quit: false,
            is_warned_of_loss: false,
            frame: Frame::new(),
            splicer: Splicer::default(),
            pixels: Vec::new(),
            title: String::new(),
        };
        app.begin_game();
        if input.is_none() && app.context().last_game().is_some() {
            app.open_menu(Page::Welcome);
        } else if !app.game.is_resume_on_offer {
            app.notice.tell("Start or Esc opens the menu");
        }
        app.draw();
        Ok(app)
    }

    /// A fiftieth of a second. Returns its sound, at this sample rate.
    pub fn tick(&mut self, events: &[Event], rate_hz: u32) -> &[[i16; 2]] {
        let intent = self.take_input(events);
        if self.saving.as_ref().is_some_and(Saving::is_finished) {
            self.wait_for_save();
        }
        self.do_pending();
        self.advance(intent, rate_hz);
        self.draw();
        self.splicer
            .process(&mut self.frame.samples, self.settings.value.volume);
        &self.frame.samples
    }

    pub fn view(&self) -> View {
        View {
            pixels: self.pixels.clone(),
            area: self.area(),
            title: self.title.clone(),
            is_full_screen: self.settings.value.fullscreen,
            has_whole_pixels: self.settings.value.scaling == Scaling::Whole,
        }
    }

    pub fn model(&self) -> zedex_core::Model {
        self.game.player.machine().model()
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Saves the game for next time, and writes the recording.
    pub fn finish(&mut self) -> Result<(), Error> {
        let recorded = self.write_recording();
        let kept = self.save_now();
        recorded.and(kept)
    }

    fn write_recording(&self) -> Result<(), Error> {
        self.recording.as_ref().map_or(Ok(()), Recording::write)
    }

    fn context(&self) -> Context<'_> {
        Context {
            game: &self.game,
            settings: &self.settings.value,
            folders: &self.folders,
            setup: &self.setup,
        }
    }

    /// The menu and the keyboard need the border's room.
    fn area(&self) -> Area {
        let needs_room = self.menu.is_some() || self.controller.keyboard().is_some();
        match self.settings.value.border {
            Border::None if needs_room => Area::NORMAL,
            border => border.area(),
        }
    }

    fn draw(&mut self) {
        let area = self.area();
        self.pixels.clone_from(&self.frame.pixels);
        if let Some(set_up) = &self.pads.set_up {
            Menu::of_set_up(set_up).draw(&mut self.pixels);
        } else if let Some(menu) = &mut self.menu {
            menu.draw(&mut self.pixels);
        } else if let Some(keyboard) = self.controller.keyboard() {
            keyboard.draw(&mut self.pixels);
        }
        let pixels = &mut self.pixels;
        let canvas = &mut Canvas { pixels, area };
        match self.pace {
            Pace::Rewinding => notice::badge(canvas, "◀◀ Rewind"),
            Pace::Hurrying => notice::badge(canvas, "Fast ▶▶"),
            Pace::Still if self.is_paused && self.menu.is_none() => notice::badge(canvas, "Paused"),
            _ => {}
        }
        self.notice.draw(canvas);
    }
}
