//! What is kept between runs: settings, profiles, saves and the list of recent games.

mod profile;
mod recent;
mod settings;
mod toml_file;

pub use profile::Profile;
pub use recent::{Identity, Recent};
pub use settings::{Scaling, Settings};
pub use toml_file::{Text, TomlFile};

use std::{
    fs,
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;
use zedex_tools::{
    Error,
    output::{self, Existing},
};

/// A place for one save state of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// Written when the game is left.
    Resume,
    /// What `Resume` held before a fresh start took its place.
    Earlier,
    Numbered(u8),
}

impl Slot {
    pub const NUMBERS: std::ops::RangeInclusive<u8> = 1..=8;
}

#[derive(Clone)]
pub struct Folders {
    config: PathBuf,
    data: PathBuf,
}

impl Folders {
    pub fn usual() -> Result<Self, String> {
        let base = etcetera::base_strategy::choose_native_strategy()
            .map_err(|_| "there is no home folder for settings; name one with --home")?;
        // On a Mac the folder for preferences is only for the system's own format.
        let is_mac = cfg!(target_os = "macos");
        let config = if is_mac {
            base.data_dir()
        } else {
            base.config_dir()
        };
        Ok(Self {
            config: config.join("zedex"),
            data: base.data_dir().join("zedex"),
        })
    }

    pub fn all_in(folder: &Path) -> Self {
        Self {
            config: folder.into(),
            data: folder.into(),
        }
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("config.toml")
    }

    pub fn profile(&self, game: &Identity) -> PathBuf {
        self.config.join(format!("profiles/{}.toml", game.id()))
    }

    pub fn recent(&self) -> PathBuf {
        self.data.join("recent.toml")
    }

    pub fn state(&self, game: &Identity, slot: Slot) -> PathBuf {
        self.data.join("states").join(game.id()).join(match slot {
            Slot::Resume => "resume.state".into(),
            Slot::Earlier => "earlier.state".into(),
            Slot::Numbered(number) => format!("{number}.state"),
        })
    }

    pub fn saved_tape(&self, game: &Identity) -> PathBuf {
        self.data.join(format!("tapes/{}.tap", game.file_stem()))
    }

    /// A name that no screenshot has yet.
    pub fn screenshot(&self, game: &Identity) -> PathBuf {
        let stem = game.file_stem();
        let mut paths =
            (1..).map(|n: u32| self.data.join(format!("screenshots/{stem}-{n:03}.png")));
        paths.find(|path| !path.exists()).unwrap_or_default()
    }
}

pub fn make_folder_for(file: &Path) -> Result<(), Error> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder).map_err(|cause| Error::new(folder, cause))
}

/// Replaces a file whole or not at all.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    make_folder_for(path)?;
    output::write(path, bytes, Existing::Replace)
}
