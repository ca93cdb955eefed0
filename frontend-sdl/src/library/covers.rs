//! Makes the covers that are being looked at, one at a time on another thread, and keeps them on disk.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

use zedex_core::{
    Console,
    kind::Kind,
    library::{self, Screen},
    session::{File, Options, Profile, Session},
};
use zedex_tools::{cli::Border, input};

use crate::{
    storage::{self, Folders},
    view,
};

/// So many are kept in memory.
const MAX_KEPT: usize = 500;
/// Opening a file takes several times its length in memory.
const MAX_FILE_LEN: u64 = 16 << 20;

pub enum Cover {
    /// The paper at half size.
    Picture(Vec<u8>),
    /// Why there is none.
    Lacking(&'static str),
}

impl Cover {
    pub const WIDTH: usize = 128;
    pub const HEIGHT: usize = 96;
}

#[derive(Default)]
pub struct Covers {
    made: HashMap<PathBuf, Cover>,
    job: Option<(PathBuf, JoinHandle<Cover>)>,
}

impl Covers {
    pub fn get(&self, game: &Path) -> Option<&Cover> {
        self.made.get(game)
    }

    /// Call once a frame, with the most urgent first.
    pub fn make<'a>(&mut self, mut wanted: impl Iterator<Item = &'a Path>, folders: &Folders) {
        if let Some((game, job)) = self.job.take_if(|(_, job)| job.is_finished()) {
            if self.made.len() == MAX_KEPT {
                self.made.clear();
            }
            self.made
                .insert(game, job.join().unwrap_or(Cover::Lacking("No picture")));
        }
        if self.job.is_none()
            && let Some(game) = wanted.find(|game| !self.made.contains_key(*game))
        {
            let (path, folders) = (game.to_owned(), folders.clone());
            let make = move || screen_of(&path, &folders).map_or_else(Cover::Lacking, halved);
            self.job = Some((game.into(), thread::spawn(make)));
        }
    }
}

fn screen_of(game: &Path, folders: &Folders) -> Result<Screen, &'static str> {
    if game.metadata().is_ok_and(|it| it.len() > MAX_FILE_LEN) {
        return Err("No picture");
    }
    // It may be inside a zip.
    let file = (game.ancestors()).find_map(|it| it.metadata().ok().filter(fs::Metadata::is_file));
    let cached = file.map(|file| folders.cover(game, &file));
    let kept = cached.as_ref().and_then(|it| fs::read(it).ok());
    if let Some(screen) = kept.filter(|it| Kind::of(it, "scr") == Ok(Kind::Screen)) {
        return Ok(screen);
    }
    let open = || {
        let file = input::open(game).ok()?.file();
        let roms = zedex_tools::roms::find_with(Some(folders.roms()));
        Session::open_with(Some(&file), &Options::default(), &Profile::default(), &roms).ok()
    };
    let screen = library::cover(open().ok_or("Cannot be opened")?);
    // One that cannot be kept is made again next time.
    cached.map(|it| storage::write(&it, &screen));
    Ok(screen)
}

fn halved(screen: Screen) -> Cover {
    Cover::Picture(view::halved(&paper(&screen), Border::None.area()))
}

/// A whole picture with `screen` on its paper.
pub fn paper(screen: &[u8]) -> Vec<[u8; 3]> {
    let file = File::new("", screen.to_vec(), Kind::Screen);
    let session = Session::open(Some(&file), &Options::default(), &Profile::default(), None);
    let mut console = Console::of(session.expect("any screen can be shown"));
    console.refresh_picture();
    console.frame().colours()
}
