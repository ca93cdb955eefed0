//! The games in the player's folders, and which of them are favourites.

mod catalogue;
mod covers;
pub mod instructions;

pub use catalogue::Entry;
pub use covers::{Cover, Covers, paper};

use std::{
    mem,
    path::{Path, PathBuf},
    sync::{
        Arc,
        mpsc::{self, Receiver, TryRecvError},
    },
    thread,
};

use zedex_core::library::Title;

use crate::storage::{Identity, LibraryList, TomlFile};
use catalogue::Catalogue;

/// Whether this is a folder, or a zip of a collection.
pub fn is_folder(path: &Path) -> bool {
    path.is_dir() || zedex_tools::input::Collection::open(path).is_some()
}

pub struct Library {
    pub stored: TomlFile<LibraryList>,
    catalogue: Catalogue,
    /// Each catalogue comes with any new warnings.
    scan: Option<Receiver<(Catalogue, Vec<String>)>>,
    /// What the last scan left out, until that is told.
    pub warnings: Vec<String>,
}

impl Library {
    /// It has only our own games until it has been [scanned](Self::scan).
    pub fn new(stored: TomlFile<LibraryList>) -> Self {
        Self {
            stored,
            catalogue: Catalogue::of(&[]),
            scan: None,
            warnings: Vec::new(),
        }
    }

    /// Looks through the folders on another thread. The list by names comes first, then one with the
    /// games of zipped collections, and then one with what the tapes say of themselves.
    pub fn scan(&mut self) {
        let (sender, receiver) = mpsc::channel();
        let folders = self.stored.value.folders.clone();
        thread::spawn(move || {
            let send = |files: &[_], warnings| sender.send((Catalogue::of(files), warnings)).ok();
            let mut warnings = Vec::new();
            let mut files = catalogue::files_in(&folders, &mut warnings);
            send(&files, mem::take(&mut warnings))?;
            if catalogue::open_collections(&mut files, &mut warnings) {
                send(&files, warnings)?;
            }
            catalogue::read_titles(&mut files).then(|| send(&files, Vec::new()))
        });
        self.scan = Some(receiver);
        self.warnings.clear();
    }

    pub fn is_scanning(&self) -> bool {
        self.scan.is_some()
    }

    /// Takes any news from the scan, and returns whether there was some.
    pub fn poll(&mut self) -> bool {
        match self.scan.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return false,
            Some(Err(TryRecvError::Disconnected)) => self.scan = None,
            Some(Ok((catalogue, warnings))) => {
                self.catalogue = catalogue;
                self.warnings.extend(warnings);
            }
        }
        true
    }

    pub fn entries(&self) -> &[Arc<Entry>] {
        &self.catalogue.entries
    }

    /// The entry that has this file, or the zip that it is in.
    pub fn entry_with(&self, path: &Path) -> Option<&Arc<Entry>> {
        path.ancestors()
            .find_map(|it| self.catalogue.by_path.get(it))
    }

    /// The entry of a game that has been played, which need not be in any of the folders.
    pub fn entry_of(&self, game: &Identity) -> Arc<Entry> {
        let listed = game.path().and_then(|path| self.entry_with(path));
        listed.cloned().unwrap_or_else(|| {
            let paths = Vec::from_iter(game.path().map(PathBuf::from));
            Arc::new(Entry::new(Title::of_file(&game.title), paths))
        })
    }
}
