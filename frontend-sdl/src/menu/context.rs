//! What the pages are made from, and which function makes each.

use std::path::{Path, PathBuf};

use zedex_core::session::Session;
use zedex_tools::Setup;

use super::{
    browser, control_pages,
    item::{Command, Item, Page, PageContent},
    library_pages, option_pages,
};
use crate::{
    game::Game,
    library::Library,
    pads::Make,
    storage::{Folders, Identity, Recent, Settings},
};

/// All that the pages show.
pub struct Context<'a> {
    pub game: &'a Game,
    pub session: &'a Session,
    pub is_loading: bool,
    pub settings: &'a Settings,
    pub folders: &'a Folders,
    pub setup: &'a Setup,
    pub library: &'a Library,
    pub pad_make: Make,
}

impl Context<'_> {
    pub(super) fn content(&self, page: &Page, typed: &str) -> PageContent {
        let mut content = match page {
            Page::Main => self.main(),
            Page::Library(shelf) => self.shelf(shelf, typed),
            Page::Game(game) => self.game(game),
            Page::Versions(game) => library_pages::versions(game),
            Page::Instructions(game) => library_pages::instructions_page(game),
            Page::LibraryFolders => self.library_folders(),
            Page::Songs => self.songs(),
            Page::PcStick => self.pc_stick(),
            Page::Key(target) => control_pages::key(*target),
            Page::Poke => option_pages::poke(typed),
            Page::Open => self.open(),
            Page::Folder(folder, purpose) => browser::content(folder, *purpose),
            Page::Save => self.save(),
            Page::Load => self.load(),
            Page::Autosaves => self.autosaves(),
            Page::Tape => self.tape(),
            Page::Disk => self.disk(),
            Page::Controls(player) => self.controls(*player),
            Page::Button(player, button) => self.button(*player, *button),
            Page::Cheats => self.cheats(),
            Page::Machine => self.machine(),
            Page::PictureAndSound => self.picture_and_sound(),
            Page::Help => self.help(),
        };
        // For a stick with one button.
        if !matches!(page, Page::Main | Page::Key(_) | Page::Poke) && !page.is_text() {
            content.items.push(Item::new("Back", Command::Back));
        }
        content
    }

    /// The game that was played last and has a save, and that save.
    pub fn last_game(&self) -> Option<(Identity, PathBuf)> {
        Recent::read(self.folders)
            .games
            .into_iter()
            .find_map(|game| {
                let newest = self.folders.autosaves(&game).list().into_iter().next()?;
                Some((game, newest))
            })
    }

    /// Where what the program saves goes.
    pub fn saved_tape(&self) -> PathBuf {
        let named = self.setup.save_tape.clone();
        named.unwrap_or_else(|| self.folders.saved_tape(&self.game.identity))
    }

    /// The tape that version 0.1 kept for its title, if that is another.
    pub fn older_saved_tape(&self) -> Option<PathBuf> {
        let path = self.folders.tape_of_name(&self.game.identity);
        (path != self.saved_tape() && path.exists()).then_some(path)
    }
}

pub(super) fn clock(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}
