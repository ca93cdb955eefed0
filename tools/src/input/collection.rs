//! A zip of many games, which is treated as a folder and never read whole.

use std::{
    collections::HashSet,
    fs::File,
    io::{BufReader, Read},
    path::{Path, PathBuf},
};

use zedex_core::library::Title;
use zip::ZipArchive;

use super::{MAX_LEN, bounded::too_large};
use crate::{
    Error,
    file_name::{self, has_extension},
};

/// One game's zip may have its levels and its editor under several plain names.
const PLAIN_TITLES: usize = 8;
const TOSEC_TITLES: usize = 2;

/// A zip that holds several games. Its files have paths as if it were a folder.
#[derive(Debug)]
pub struct Collection {
    zip: ZipArchive<BufReader<File>>,
    /// Each with its index in the zip.
    files: Vec<(PathBuf, usize)>,
}

impl Collection {
    /// Opens a zip that has two titles with TOSEC's names, or eight with any. One that is itself
    /// named with a year and a publisher is one game's, and is not looked into.
    pub fn open(path: &Path) -> Option<Self> {
        let is_one_game = || !title_of(path).publisher.is_empty();
        if !has_extension(path, "zip") || is_one_game() || !path.is_file() {
            return None;
        }
        let zip = ZipArchive::new(BufReader::new(File::open(path).ok()?)).ok()?;
        let names = zip.file_names().enumerate();
        let files = names.filter_map(|(index, name)| Some((inside(path, &name.ok()?)?, index)));
        let files = files.collect();
        Some(Self { zip, files }).filter(Self::has_several_games)
    }

    /// The collection that `path` leads into.
    pub fn around(path: &Path) -> Option<Self> {
        let outer = path.ancestors().find(|it| it.is_file());
        Self::open(outer.filter(|&it| it != path)?)
    }

    /// The files whose names say that they can be run.
    pub fn programs(&self) -> impl Iterator<Item = &Path> {
        let paths = self.files.iter().map(|(path, _)| path.as_path());
        paths.filter(|it| file_name::is_playable(it))
    }

    /// Whether this is one of its files.
    pub fn has(&self, path: &Path) -> bool {
        self.index_of(path).is_some()
    }

    /// Unpacks one of its files, of up to [`MAX_LEN`] bytes.
    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        let index = self.index_of(path);
        let index = index.ok_or_else(|| Error::new(path, "there is no such file in the zip"))?;
        let file = self.zip.by_index(index);
        let file = file.map_err(|cause| Error::new(path, cause))?;
        let mut bytes = Vec::new();
        match file.take(MAX_LEN as u64 + 1).read_to_end(&mut bytes) {
            Ok(..=MAX_LEN) => Ok(bytes),
            Ok(_) => Err(Error::new(path, too_large())),
            Err(cause) => Err(Error::new(path, cause)),
        }
    }

    fn index_of(&self, path: &Path) -> Option<usize> {
        let found = self.files.iter().find(|(it, _)| it == path);
        found.map(|&(_, index)| index)
    }

    /// Titles that differ only by a subtitle or a last number are the parts of one game.
    fn has_several_games(&self) -> bool {
        let (mut all, mut dated) = (HashSet::new(), HashSet::new());
        let programs = self.programs().filter(|it| !has_extension(it, "scr"));
        programs.map(title_of).any(|title| {
            let name = Title::search_key(title.name.split(" - ").next().unwrap_or_default());
            let name = name.trim_end_matches(char::is_numeric).to_owned();
            dated.extend((!title.year.is_empty()).then(|| name.clone()));
            all.insert(name);
            all.len() >= PLAIN_TITLES || dated.len() >= TOSEC_TITLES
        })
    }
}

fn title_of(path: &Path) -> Title {
    Title::of_file(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// The path of a member. Folders, hidden files and names that lead out of the zip have none.
fn inside(zip: &Path, name: &str) -> Option<PathBuf> {
    let mut path = zip.as_os_str().to_owned();
    for part in name
        .split(['/', '\\'])
        .filter(|it| !matches!(*it, "" | "."))
    {
        if part.starts_with('.') {
            return None;
        }
        path.extend(["/", part].map(std::ffi::OsStr::new));
    }
    (!name.ends_with(['/', '\\'])).then(|| path.into())
}
