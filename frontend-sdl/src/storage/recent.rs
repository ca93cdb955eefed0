//! `recent.toml`.

use std::fs;

use serde::{Deserialize, Serialize};
use zedex_tools::Error;

use super::{Folders, Identity, TomlFile};

const MAX_RECENT: usize = 14;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Recent {
    /// The newest first.
    #[serde(rename = "game")]
    pub games: Vec<Identity>,
}

impl Recent {
    /// As the file is now, since another window may have changed it.
    pub fn read(folders: &Folders) -> Self {
        TomlFile::open(folders.recent()).0.value
    }

    /// Sets a damaged list aside, and says so.
    pub fn repair(folders: &Folders) -> Option<String> {
        let path = folders.recent();
        let fault = TomlFile::<Self>::read(&path).err()?;
        let aside = super::unused_path(|n| path.with_extension(format!("damaged-{n}.toml")));
        fs::rename(&path, aside).ok()?;
        Some(format!("{fault}; it is set aside, and a new list begun"))
    }

    pub fn add(folders: &Folders, game: &Identity) -> Result<(), Error> {
        let (mut file, _) = TomlFile::<Self>::open(folders.recent());
        if file.value.games.first() == Some(game) {
            return Ok(());
        }
        file.change(|recent| {
            recent.games.retain(|other| other.id() != game.id());
            recent.games.insert(0, game.clone());
            recent.games.truncate(MAX_RECENT);
        })()
    }
}
