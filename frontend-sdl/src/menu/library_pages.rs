//! The library's pages: its shelves, one game, the folders, and a game's instructions.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use zedex_core::library::Title;

use super::{
    Context,
    context::file_name,
    item::{Command, Item, Page, PageContent, Purpose, Shelf},
};
use crate::{
    library::{Entry, instructions},
    storage::Recent,
};

/// The columns of a page that is all text.
const TEXT_COLUMNS: usize = 35;

impl Context<'_> {
    /// With `typed`, it has only the games that match, and first those that begin so.
    pub(super) fn shelf(&self, shelf: &Shelf, typed: &str) -> PageContent {
        let wanted = Entry::folded(typed);
        let mut games = self.games_on(shelf);
        games.retain(|game| game.folded.contains(&wanted));
        games.sort_by_key(|game| !game.folded.starts_with(&wanted));
        let name = match shelf {
            _ if !typed.is_empty() => format!("Search: {typed}_"),
            Shelf::All => "Library".into(),
            Shelf::Folder(folder) => file_name(folder),
            Shelf::Favourites => "Favourites".into(),
            Shelf::Recent => "Recent".into(),
        };
        let title = format!("{name} ({})", games.len());
        let has_links = typed.is_empty() && matches!(shelf, Shelf::All | Shelf::Folder(_));
        let mut items = if has_links {
            self.links(shelf)
        } else {
            Vec::new()
        };
        let can_continue = items.first().is_some_and(|item| item.game.is_some());
        let start = if can_continue { 0 } else { items.len() };
        items.extend(games.into_iter().filter_map(|game| {
            let play = Command::Open(game.paths.first()?.clone(), Purpose::Play);
            let is_favourite = self.library.stored.value.has_favourite_among(&game.paths);
            let item = Item::new(&game.title.name, play);
            Some(
                item.with_value(if is_favourite { "★" } else { "" })
                    .about(game),
            )
        }));
        if items.last().is_none_or(|item| item.game.is_none()) {
            let is_early = self.library.is_scanning();
            items.push(Item::note(if is_early { "Looking…" } else { "No games" }));
        }
        PageContent {
            start,
            ..PageContent::new(title, items)
        }
    }

    fn games_on(&self, shelf: &Shelf) -> Vec<Arc<Entry>> {
        let (all, stored) = (
            self.library.entries().iter().cloned(),
            &self.library.stored.value,
        );
        let recent = || {
            let games = Recent::read(self.folders).games.into_iter();
            let mut entries = Vec::new();
            for entry in games
                .filter(|it| it.path().is_some())
                .map(|it| self.library.entry_of(&it))
            {
                if !entries.contains(&entry) {
                    entries.push(entry);
                }
            }
            entries
        };
        match shelf {
            Shelf::All => all.collect(),
            Shelf::Folder(folder) => {
                let prefix = folder.join("").into_os_string().into_encoded_bytes();
                let is_inside =
                    |path: &PathBuf| path.as_os_str().as_encoded_bytes().starts_with(&prefix);
                all.filter(|game| game.paths.iter().any(is_inside))
                    .collect()
            }
            Shelf::Favourites => {
                let is_unlisted = |path: &&PathBuf| self.library.entry_with(path).is_none();
                let unlisted = stored.favourites.iter().filter(is_unlisted).map(|path| {
                    Arc::new(Entry::new(
                        Title::of_file(&file_name(path)),
                        vec![path.clone()],
                    ))
                });
                all.filter(|game| stored.has_favourite_among(&game.paths))
                    .chain(unlisted)
                    .collect()
            }
            Shelf::Recent => recent(),
        }
    }

    fn links(&self, shelf: &Shelf) -> Vec<Item> {
        let last = self.last_game().map(|(game, save)| {
            let entry = self.library.entry_of(&game);
            Item::new("Continue", Command::Continue(game, save)).about(entry)
        });
        let all =
            (*shelf != Shelf::All).then(|| Item::link("All games", Page::Library(Shelf::All)));
        let links = [
            Item::new("Search", Command::ShowKeyboard).with_value("▶"),
            Item::link("Favourites", Page::Library(Shelf::Favourites)),
            Item::link("Recent", Page::Library(Shelf::Recent)),
        ];
        let others = [
            Item::link("Open", Page::Open),
            Item::new("Quit", Command::Quit),
            Item::new("BASIC", Command::Basic),
        ];
        last.into_iter()
            .chain(links)
            .chain(all)
            .chain(others)
            .collect()
    }

    pub(super) fn game(&self, game: &Arc<Entry>) -> PageContent {
        let play = |label: String, path: &Path| {
            Item::new(label, Command::Open(path.into(), Purpose::Play))
        };
        let mut items = Vec::from_iter(game.paths.first().map(|path| play("Play".into(), path)));
        let mut played = Recent::read(self.folders).games.into_iter();
        let played = played.find(|it| self.library.entry_of(it) == *game);
        items.extend(played.and_then(|it| {
            let save = self.folders.autosaves(&it).list().into_iter().next()?;
            Some(Item::new("Continue", Command::Continue(it, save)))
        }));
        let is_favourite = self.library.stored.value.has_favourite_among(&game.paths);
        let favourite = Item::new(
            "Favourite",
            Command::Favourite(game.paths.clone(), !is_favourite),
        );
        items.push(favourite.with_value(if is_favourite { "Yes" } else { "No" }));
        items.extend(
            game.paths
                .iter()
                .take(8)
                .find_map(|path| instructions_link(path)),
        );
        if game.paths.len() > 1 {
            items.push(Item::link("Versions", Page::Versions(game.clone())));
        }
        PageContent::new(
            &game.title.name,
            items.into_iter().map(|it| it.about(game.clone())),
        )
    }

    pub(super) fn library_folders(&self) -> PageContent {
        let folders = self.library.stored.value.folders.iter().map(|folder| {
            Item::new(
                folder.display().to_string(),
                Command::ListFolder(folder.clone(), false),
            )
            .with_value("Forget")
        });
        let add = self.browse("Add a folder", Purpose::AddFolder);
        PageContent::new("Library folders", [add].into_iter().chain(folders))
    }
}

pub fn versions(game: &Entry) -> PageContent {
    let items = game.paths.iter().map(|path| {
        // TOSEC's title, year and publisher are the same for all.
        let name = file_name(path);
        let after_year = name.split_once(&format!("({}", game.title.year));
        let after_year = after_year.filter(|_| !game.title.year.is_empty());
        let rest = after_year.and_then(|(_, rest)| rest.splitn(3, ')').nth(2));
        let label = rest.map_or(name.clone(), |rest| format!("…{rest}"));
        Item::new(label, Command::Open(path.clone(), Purpose::Play))
    });
    PageContent::new(&game.title.name, items)
}

pub fn instructions_link(game: &Path) -> Option<Item> {
    instructions::of(game).map(|_| Item::link("Instructions", Page::Instructions(game.into())))
}

pub fn instructions_page(game: &Path) -> PageContent {
    let text = instructions::of(game).unwrap_or_default();
    let lines = instructions::wrapped(&text, TEXT_COLUMNS).into_iter();
    PageContent::new("Instructions", lines.map(Item::note))
}
