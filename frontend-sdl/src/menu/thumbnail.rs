//! A save state's picture at half size. It is drawn from the state itself, so the two always agree.

use std::{
    cell::OnceCell,
    path::{Path, PathBuf},
};

use zedex_core::{Console, kind::Kind, picture::Area};
use zedex_tools::{Setup, input};

use crate::{game, view};

pub struct Thumbnail {
    state: PathBuf,
    setup: Setup,
    caption: String,
    /// Drawn when it is first looked at, so that a page of large states opens at once.
    pixels: OnceCell<Option<Vec<u8>>>,
}

impl Thumbnail {
    pub const WIDTH: usize = Area::NORMAL.width / 2;
    pub const HEIGHT: usize = Area::NORMAL.height / 2;

    pub fn new(state: &Path, setup: &Setup, caption: String) -> Self {
        Self {
            state: state.into(),
            setup: game::only_rom_of(setup),
            caption,
            pixels: OnceCell::new(),
        }
    }

    pub fn pixels_and_caption(&self) -> (&[u8], &str) {
        match self.pixels.get_or_init(|| self.draw()) {
            Some(pixels) => (pixels, &self.caption),
            None if self.state.exists() => (&[], "Cannot be loaded"),
            None => (&[], "Empty"),
        }
    }

    fn draw(&self) -> Option<Vec<u8>> {
        let state = input::open_as(&self.state, Kind::State).ok()?;
        let mut console = Console::of(self.setup.open(Some(&state), &Default::default()).ok()?);
        console.refresh_picture();
        Some(view::halved(&console.frame().colours(), Area::NORMAL))
    }
}

/// How long ago a file was written.
pub fn age(file: &Path) -> String {
    let written = file.metadata().and_then(|file| file.modified()).ok();
    let age = written.and_then(|time| time.elapsed().ok());
    match age.unwrap_or_default().as_secs() {
        0..10 => "Just now".into(),
        seconds => format!("{} ago", span(seconds)),
    }
}

pub fn span(seconds: u64) -> String {
    match seconds {
        0..60 => format!("{seconds} s"),
        60..7200 => format!("{} min", seconds / 60),
        7200..172_800 => format!("{} hours", seconds / 3600),
        _ => format!("{} days", seconds / 86_400),
    }
}
