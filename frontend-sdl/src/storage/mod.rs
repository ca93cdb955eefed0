//! What is kept between runs: settings, profiles, saves and the list of recent games.

mod autosaves;
mod identity;
mod library_list;
mod recent;
mod settings;
mod toml_file;

pub use autosaves::{Autosaves, Visit};
pub use identity::Identity;
pub use library_list::LibraryList;
pub use recent::Recent;
pub use settings::{MAX_RUN_AHEAD, Named, Scaling, Settings};
pub use toml_file::TomlFile;

use std::{
    fs,
    ops::RangeInclusive,
    path::{self, Path, PathBuf},
    time::UNIX_EPOCH,
};

use etcetera::BaseStrategy;
use sha1_smol::Sha1;
use zedex_core::{
    disk::Format,
    text::{self, Text},
};
use zedex_tools::{
    Error, input,
    output::{self, Existing},
};

pub const SLOTS: RangeInclusive<u8> = 1..=8;

#[derive(Clone)]
pub struct Folders {
    config: PathBuf,
    data: PathBuf,
}

impl Folders {
    pub fn usual() -> Result<Self, String> {
        const NO_HOME: &str = "there is no home folder for settings; name one with --home";
        let base = etcetera::base_strategy::choose_native_strategy().map_err(|_| NO_HOME)?;
        Ok(Self {
            config: zedex_tools::roms::settings_folder().ok_or(NO_HOME)?,
            data: base.data_dir().join("zedex"),
        })
    }

    pub fn all_in(folder: &Path) -> Self {
        Self {
            config: folder.into(),
            data: folder.into(),
        }
    }

    pub fn roms(&self) -> &Path {
        &self.config
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("config.toml")
    }

    pub fn pad_mappings(&self) -> PathBuf {
        self.config.join("gamecontrollerdb.txt")
    }

    pub fn profile(&self, game: &Identity) -> PathBuf {
        self.config.join(format!("profiles/{}.toml", game.id()))
    }

    pub fn library(&self) -> PathBuf {
        self.config.join("library.toml")
    }

    /// A file that has been changed gets a new cover.
    pub fn cover(&self, game: &Path, file: &fs::Metadata) -> PathBuf {
        let written = file
            .modified()
            .ok()
            .and_then(|it| it.duration_since(UNIX_EPOCH).ok());
        let (length, seconds) = (file.len(), written.unwrap_or_default().as_secs());
        let hash = Sha1::from(format!("{length} {seconds} {}", game.display())).digest();
        self.data.join(format!("covers/{hash}.scr"))
    }

    pub fn recent(&self) -> PathBuf {
        self.data.join("recent.toml")
    }

    pub fn autosaves(&self, game: &Identity) -> Autosaves {
        Autosaves(self.data.join("states").join(game.id()))
    }

    pub fn slot(&self, game: &Identity, number: u8) -> PathBuf {
        self.autosaves(game).0.join(format!("{number}.state"))
    }

    fn knows(&self, game: &Identity) -> bool {
        self.autosaves(game).0.exists() || self.profile(game).exists()
    }

    /// A saved tape that is itself being run grows by what its program saves.
    pub fn saved_tape(&self, game: &Identity) -> PathBuf {
        let named = self.tape_of_name(game);
        if path::absolute(&named).is_ok_and(|it| Some(&*it) == game.path()) {
            return named;
        }
        self.data.join(format!("tapes/{}.tap", game.id()))
    }

    /// Where version 0.1 put the saves of every game with this title.
    pub fn tape_of_name(&self, game: &Identity) -> PathBuf {
        self.data.join(format!("tapes/{}.tap", game.file_stem()))
    }

    pub fn disk_changes(&self, game: &Identity) -> PathBuf {
        self.autosaves(game).0.join("disks.changes")
    }

    /// A name that no copy of a disk has yet.
    pub fn disk_copy(&self, game: &Identity, format: Format) -> PathBuf {
        let (stem, extension) = (game.file_stem(), format.extension());
        unused_path(|n| self.data.join(format!("disks/{stem}-{n:03}.{extension}")))
    }

    /// A name that no screenshot has yet.
    pub fn screenshot(&self, game: &Identity) -> PathBuf {
        let stem = game.file_stem();
        unused_path(|n| self.data.join(format!("screenshots/{stem}-{n:03}.png")))
    }
}

/// The first of the names numbered from 1 that no file has.
pub fn unused_path(name: impl Fn(u32) -> PathBuf) -> PathBuf {
    let mut names = (1..).map(name);
    (names.find(|name| name.symlink_metadata().is_err())).unwrap_or_default()
}

pub fn make_folder_for(file: &Path) -> Result<(), Error> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder).map_err(|cause| Error::new(folder, cause))
}

/// A file that is not there is empty.
pub fn read_text(path: &Path) -> Result<Text, Error> {
    Ok(text::decode(&input::read_or_empty(path)?))
}

/// Refuses a file in an unknown encoding, which would lose letters if it were written back.
pub fn read_text_to_edit(path: &Path) -> Result<String, Error> {
    let file = read_text(path)?;
    file.warning
        .map_or(Ok(file.text), |why| Err(Error::new(path, why)))
}

/// Replaces a file whole or not at all.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    make_folder_for(path)?;
    output::write(path, bytes, Existing::Replace)
}
