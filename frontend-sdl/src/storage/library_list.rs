//! `library.toml`.

use std::{collections::BTreeSet, path::PathBuf};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LibraryList {
    pub folders: Vec<PathBuf>,
    /// A game is a favourite if any of its files is here.
    pub favourites: BTreeSet<PathBuf>,
}

impl LibraryList {
    pub fn has_favourite_among(&self, files: &[PathBuf]) -> bool {
        files.iter().any(|file| self.favourites.contains(file))
    }
}
