//! Finds the files in folders, and makes one entry of each game's sides and versions.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

use walkdir::{DirEntry, WalkDir};
use zedex_core::library::Title;
use zedex_tools::{
    Error, builtin,
    file_name::{self, has_extension},
    input::Collection,
};

/// A link may lead to the whole of a disk.
const MAX_VISITED: usize = 500_000;
const MAX_FILES: usize = 100_000;
/// An archive block comes first on its tape.
const HEAD_LEN: u64 = 4096;

#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    pub title: Title,
    /// The one to play comes first.
    pub paths: Vec<PathBuf>,
    /// The name as it is searched.
    pub folded: String,
}

impl Entry {
    pub fn new(title: Title, paths: Vec<PathBuf>) -> Self {
        Self {
            folded: Self::folded(&title.name),
            title,
            paths,
        }
    }

    /// `text` as it is searched, in letters that any keyboard has.
    pub fn folded(text: &str) -> String {
        Title::search_key(&deunicode::deunicode_with_tofu_cow(text, ""))
    }
}

pub struct Catalogue {
    /// Our own games, and then the rest by title.
    pub entries: Vec<Arc<Entry>>,
    pub by_path: HashMap<PathBuf, Arc<Entry>>,
}

impl Catalogue {
    pub fn of(files: &[(Title, PathBuf)]) -> Self {
        let ours = zedex_games::ALL.iter().map(|game| {
            let mut title = Title::default();
            (title.name, title.publisher) = (game.title.into(), "Built in".into());
            Entry::new(title, vec![builtin::path(game)])
        });
        let mut sorted = Vec::from_iter(files.iter().map(|it| (it.0.sort_key(), it)));
        sorted.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        for namesakes in sorted.chunk_by_mut(|a, b| a.0.0 == b.0.0) {
            // A file that names no publisher goes with the others, if they agree on one.
            let publisher = namesakes[namesakes.len() - 1].0.1.clone();
            if (namesakes.iter()).all(|(key, _)| key.1.is_empty() || key.1 == publisher) {
                (namesakes.iter_mut()).for_each(|(key, _)| key.1.clone_from(&publisher));
            }
            namesakes.sort_by_cached_key(|&(ref key, (_, path))| (key.1.clone(), rank(path)));
        }
        // Folders may overlap.
        sorted.dedup_by(|a, b| a.1.1.as_os_str() == b.1.1.as_os_str());
        let others = sorted.chunk_by(|a, b| a.0 == b.0).map(|versions| {
            let paths = versions.iter().map(|(_, (_, path))| path.clone());
            let mut titles = versions.iter().map(|(_, (title, _))| title);
            let fullest = titles.find(|title| !title.publisher.is_empty());
            Entry::new(fullest.unwrap_or(&versions[0].1.0).clone(), paths.collect())
        });
        let entries = Vec::from_iter(ours.chain(others).map(Arc::new));
        let mut by_path = HashMap::with_capacity(files.len());
        for entry in &entries {
            by_path.extend(entry.paths.iter().map(|it| (it.clone(), entry.clone())));
        }
        Self { entries, by_path }
    }
}

/// A game comes before its picture, tune or recording, a playlist before its sides, and a plain dump
/// before one with TOSEC's flags.
fn rank(path: &Path) -> (bool, bool, usize, String, &Path) {
    let is_any = |endings: &[&str]| endings.iter().any(|it| has_extension(path, it));
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    (
        is_any(&["scr", "ay", "rzx", "state"]),
        !is_any(&["m3u", "m3u8"]),
        name.matches('[').count(),
        name.to_lowercase(),
        path,
    )
}

/// What is hidden, cannot be read or leads back on itself is passed over. No file is opened.
pub fn files_in(folders: &[PathBuf], warnings: &mut Vec<String>) -> Vec<(Title, PathBuf)> {
    let is_shown =
        |it: &DirEntry| it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b".");
    let is_playable = |it: &DirEntry| it.file_type().is_file() && file_name::is_playable(it.path());
    let mut files = Vec::new();
    for folder in folders {
        // A zip of a collection is a file.
        if let Err(cause) = fs::read_dir(folder)
            && !folder.is_file()
        {
            warnings.push(format!(
                "{}; its games are not listed",
                Error::new(folder, cause)
            ));
            continue;
        }
        let mut entries = WalkDir::new(folder)
            .follow_links(true)
            .into_iter()
            .filter_entry(is_shown);
        let visited = entries.by_ref().take(MAX_VISITED).flatten();
        let found = visited.filter(is_playable).take(MAX_FILES - files.len());
        files.extend(found.map(DirEntry::into_path).map(titled));
        warnings.extend(entries.next().map(|_| too_large(folder)));
    }
    files
}

fn too_large(folder: &Path) -> String {
    let cause = format!(
        "not all its games are listed: the library stops at {MAX_FILES} games, or {MAX_VISITED} files of any kind in a folder"
    );
    Error::new(folder, cause).to_string()
}

fn titled(path: PathBuf) -> (Title, PathBuf) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    (Title::of_file(&name), path)
}

/// Puts its games in the place of each zip that is a collection. Returns whether there was one.
pub fn open_collections(files: &mut Vec<(Title, PathBuf)>, warnings: &mut Vec<String>) -> bool {
    let (room, mut games) = (MAX_FILES - files.len(), Vec::new());
    files.retain(|(_, path)| {
        let Some(collection) = Collection::open(path).filter(|_| games.len() < room) else {
            return true;
        };
        let mut paths = collection.programs().map(Path::to_owned);
        games.extend(paths.by_ref().take(room - games.len()).map(titled));
        warnings.extend(paths.next().map(|_| too_large(path)));
        false
    });
    let has_any = !games.is_empty();
    files.append(&mut games);
    has_any
}

/// Asks each tape whose name gives no year. Returns whether any title changed.
pub fn read_titles(files: &mut [(Title, PathBuf)]) -> bool {
    let mut told = HashMap::new();
    for (title, path) in files.iter().filter(|it| it.0.year.is_empty()) {
        if has_extension(path, "tzx") || has_extension(path, "pzx") {
            let (mut head, mut better) = (Vec::new(), title.clone());
            (File::open(path).and_then(|file| file.take(HEAD_LEN).read_to_end(&mut head))).ok();
            better.read_tape(&head);
            if better != *title {
                told.entry((title.sort_key(), path.parent().map(Path::to_owned)))
                    .or_insert(better);
            }
        }
    }
    // Often only the first side says, and the others must stay with it.
    for (title, path) in files.iter_mut().filter(|_| !told.is_empty()) {
        if let Some(better) = told.get(&(title.sort_key(), path.parent().map(Path::to_owned))) {
            title.clone_from(better);
        }
    }
    !told.is_empty()
}
