//! Changes the library, and keeps its pages up to date.

use std::path::{Path, PathBuf};

use super::App;
use crate::menu::{Menu, Page, Shelf};

impl App {
    /// Adds a folder to the library, and shows its games.
    pub(super) fn open_folder(&mut self, folder: &Path) {
        let folder = folder.canonicalize().unwrap_or(folder.into());
        self.list_folder(folder.clone(), true);
        self.open_menu(Page::Library(Shelf::Folder(folder)));
    }

    pub(super) fn list_folder(&mut self, folder: PathBuf, is_wanted: bool) {
        if self.library.stored.value.folders.contains(&folder) != is_wanted {
            self.background
                .run(self.library.stored.change(move |stored| {
                    stored.folders.retain(|other| *other != folder);
                    stored.folders.extend(is_wanted.then(|| folder.clone()));
                }));
        }
        self.library.scan();
    }

    pub(super) fn set_favourite(&mut self, files: Vec<PathBuf>, is_wanted: bool) {
        self.background
            .run(self.library.stored.change(move |stored| {
                stored.favourites.retain(|file| !files.contains(file));
                stored
                    .favourites
                    .extend(files.first().filter(|_| is_wanted).cloned());
            }));
    }

    /// Call once a frame.
    pub(super) fn follow_library(&mut self) {
        if self.library.poll() {
            self.with_menu(Menu::relist);
        }
        if let Some(menu) = &self.menu {
            if menu.is_library() {
                self.notice.warn_of_each(self.library.warnings.drain(..));
            }
            self.covers.make(menu.games_in_reach(), &self.folders);
        }
    }
}
