//! The main page, and the short lists that it leads to: files to open, and a tune's songs.

use std::{
    env,
    path::{Path, PathBuf},
};

use zedex_core::controls::Situation;
use zedex_tools::builtin;

use super::{
    Context,
    context::{clock, file_name},
    item::{Command, Item, Page, PageContent, Purpose, Shelf},
    library_pages,
};
use crate::storage::{Identity, Recent, Visit};

impl Context<'_> {
    /// The newest automatic save from before the game was opened.
    fn last_time(&self) -> Option<PathBuf> {
        let saves = self.folders.autosaves(&self.game.identity).list();
        let is_own =
            |save: &&PathBuf| Visit::of(save).is_some_and(|it| self.game.visits.contains(&it.id));
        saves.iter().find(|save| !is_own(save)).cloned()
    }

    pub(super) fn main(&self) -> PageContent {
        let offer = self
            .game
            .is_resume_on_offer
            .then(|| self.last_time())
            .flatten();
        let mut items = vec![Item::new("Back to the game", Command::Close)];
        items.extend(offer.map(|save| Item::new("Continue from last time", Command::Load(save))));
        let (identity, situation) = (&self.game.identity, self.session.situation());
        if identity.path().is_some() && identity.ours().is_none() && situation != Situation::Play {
            let place = usize::from(!matches!(situation, Situation::Menu | Situation::AnyKey));
            items.insert(
                place,
                Item::new("Start the game for me", Command::StartGame),
            );
        }
        items.extend(
            self.session
                .tune()
                .map(|_| Item::link("Songs", Page::Songs)),
        );
        items.extend(identity.path().and_then(library_pages::instructions_link));
        items.extend([
            Item::link("Library", Page::Library(Shelf::All)),
            Item::link("Open", Page::Open),
            Item::link("Save state", Page::Save),
            Item::link("Load state", Page::Load),
            Item::new("Spectrum keyboard", Command::Keyboard),
            Item::link("Controls", Page::Controls(0)),
            Item::link("Disk", Page::Disk),
            Item::link("Tape", Page::Tape),
            Item::link("Cheats", Page::Cheats),
            Item::link("Machine", Page::Machine),
            Item::link("Picture and sound", Page::PictureAndSound),
            Item::link("Help", Page::Help),
            Item::new("Quit", Command::Quit),
        ]);
        items.retain(|item| match item.command {
            Some(Command::Go(Page::Disk)) => {
                !self.is_loading && self.session.machine().model().has_drive()
            }
            // These would have to wait for the load.
            Some(Command::StartGame | Command::Go(Page::Save | Page::Tape)) if self.is_loading => {
                false
            }
            Some(
                Command::StartGame
                | Command::Keyboard
                | Command::Go(Page::Controls(_) | Page::Tape | Page::Cheats | Page::Machine),
            ) => self.session.tune().is_none(),
            _ => true,
        });
        PageContent::new(&self.library.entry_of(identity).title.name, items)
    }

    pub(super) fn songs(&self) -> PageContent {
        let songs = self.session.tune().into_iter().flat_map(|tune| &tune.songs);
        let items = songs.enumerate().map(|(index, song)| {
            let length = song
                .frames
                .map(|frames| clock(u64::from(frames).div_ceil(50)));
            Item::new(
                format!("{:2} {}", index + 1, song.title),
                Command::PlaySong(index),
            )
            .with_value(length.unwrap_or_default())
        });
        PageContent::new("Songs", items).starting_at(&Command::PlaySong(self.session.song()))
    }

    pub(super) fn open(&self) -> PageContent {
        let play =
            |title: &str, path: &Path| Item::new(title, Command::Open(path.into(), Purpose::Play));
        let recent = Recent::read(self.folders).games;
        let others = recent.iter().filter(|game| game.ours().is_none());
        let mut items = vec![
            self.browse("Browse files", Purpose::Play),
            Item::link("Library folders", Page::LibraryFolders),
        ];
        items.extend(
            others.filter_map(|game| Some(play(&game.title, game.path()?).with_value("recent"))),
        );
        items.extend(
            zedex_games::ALL
                .iter()
                .map(|game| play(game.title, &builtin::path(game)).with_value("built in")),
        );
        items.extend(
            self.game
                .versions
                .iter()
                .map(|path| play(&file_name(path), path).with_value("same zip")),
        );
        PageContent::new("Open", items)
    }

    /// The browser starts where the last file came from.
    pub(super) fn browse(&self, label: &str, purpose: Purpose) -> Item {
        let recent = Recent::read(self.folders).games;
        let files = recent.iter().filter_map(Identity::path);
        let last = files.flat_map(Path::ancestors).find(|path| path.is_dir());
        let folder = last.map(Path::to_owned).or_else(|| env::current_dir().ok());
        Item::link(label, Page::Folder(folder.unwrap_or("/".into()), purpose))
    }
}
