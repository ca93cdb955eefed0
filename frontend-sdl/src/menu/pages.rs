//! The main page, and those for opening, saving and the tape.

use std::{
    env,
    path::{Path, PathBuf},
};

use zedex_core::{
    Transport,
    controls::Situation,
    kind::Kind,
    library,
    session::Session,
    tape::{T_STATES_PER_SECOND, Tape},
};
use zedex_tools::Setup;

use super::{
    browser,
    item::{Command, Item, Page, PageContent, Purpose, Setting, Shelf},
    library_pages, option_pages,
    thumbnail::{self, Thumbnail},
};
use crate::{
    game::Game,
    library::Library,
    pads::Make,
    storage::{Folders, Identity, Recent, SLOTS, Settings, Visit},
};

/// All that the pages show.
pub struct Context<'a> {
    pub game: &'a Game,
    pub session: &'a Session,
    pub is_loading: bool,
    pub settings: &'a Settings,
    pub folders: &'a Folders,
    pub setup: &'a Setup,
    pub library: &'a Library,
    pub pad_make: Make,
}

impl Context<'_> {
    pub(super) fn content(&self, page: &Page, typed: &str) -> PageContent {
        let mut content = match page {
            Page::Main => self.main(),
            Page::Library(shelf) => self.shelf(shelf, typed),
            Page::Game(game) => self.game(game),
            Page::Versions(game) => library_pages::versions(game),
            Page::Instructions(game) => library_pages::instructions_page(game),
            Page::LibraryFolders => self.library_folders(),
            Page::Songs => self.songs(),
            Page::PcStick => self.pc_stick(),
            Page::Key(target) => option_pages::key(*target),
            Page::Poke => option_pages::poke(typed),
            Page::Open => self.open(),
            Page::Folder(folder, purpose) => browser::content(folder, *purpose),
            Page::Save => self.save(),
            Page::Load => self.load(),
            Page::Autosaves => self.autosaves(),
            Page::Tape => self.tape(),
            Page::Disk => self.disk(),
            Page::Controls(player) => self.controls(*player),
            Page::Button(player, button) => self.button(*player, *button),
            Page::Cheats => self.cheats(),
            Page::Machine => self.machine(),
            Page::PictureAndSound => self.picture_and_sound(),
            Page::Help => self.help(),
        };
        // For a stick with one button.
        if !matches!(page, Page::Main | Page::Key(_) | Page::Poke) && !page.is_text() {
            content.items.push(Item::new("Back", Command::Back));
        }
        content
    }

    /// The game that was played last and has a save, and that save.
    pub fn last_game(&self) -> Option<(Identity, PathBuf)> {
        Recent::read(self.folders)
            .games
            .into_iter()
            .find_map(|game| {
                let newest = self.folders.autosaves(&game).list().into_iter().next()?;
                Some((game, newest))
            })
    }

    /// Where what the program saves goes.
    pub fn saved_tape(&self) -> PathBuf {
        let named = self.setup.save_tape.clone();
        named.unwrap_or_else(|| self.folders.saved_tape(&self.game.identity))
    }

    /// The newest automatic save from before the game was opened.
    fn last_time(&self) -> Option<PathBuf> {
        let saves = self.folders.autosaves(&self.game.identity).list();
        let is_own =
            |save: &&PathBuf| Visit::of(save).is_some_and(|it| self.game.visits.contains(&it.id));
        saves.iter().find(|save| !is_own(save)).cloned()
    }

    fn main(&self) -> PageContent {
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

    fn songs(&self) -> PageContent {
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

    fn open(&self) -> PageContent {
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
        items.extend(zedex_games::ALL.iter().map(|game| {
            play(game.title, format!("builtin:{}", game.name).as_ref()).with_value("built in")
        }));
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

    fn slot(&self, number: u8, command: Command) -> Item {
        let state = self.folders.slot(&self.game.identity, number);
        let is_possible = state.exists() || matches!(command, Command::SaveSlot(_));
        Item {
            value: if state.exists() { "■" } else { "·" }.into(),
            command: is_possible.then_some(command),
            thumbnail: Some(Thumbnail::new(&state, self.setup, thumbnail::age(&state)).into()),
            ..Item::note(format!("Slot {number}"))
        }
    }

    fn save(&self) -> PageContent {
        let items = SLOTS.map(|number| self.slot(number, Command::SaveSlot(number)));
        PageContent::new("Save state", items).starting_at(&Command::SaveSlot(self.game.slot))
    }

    fn load(&self) -> PageContent {
        let slots = SLOTS.map(|number| self.slot(number, Command::LoadSlot(number)));
        let items = slots.chain([Item::link("Automatic", Page::Autosaves)]);
        PageContent::new("Load state", items).starting_at(&Command::LoadSlot(self.game.slot))
    }

    fn autosaves(&self) -> PageContent {
        let saves = self.folders.autosaves(&self.game.identity).list();
        if saves.is_empty() {
            let mut none = PageContent::new("Automatic saves", [Item::note("There are none yet")]);
            none.start = 1;
            return none;
        }
        let items = saves.into_iter().map(|save| {
            let played = Visit::of(&save).map(|visit| thumbnail::span(visit.seconds.into()));
            let caption = played.map_or(String::new(), |time| format!("Played for {time}"));
            Item {
                thumbnail: Some(Thumbnail::new(&save, self.setup, caption).into()),
                ..Item::new(thumbnail::age(&save), Command::Load(save))
            }
        });
        PageContent::new("Automatic saves", items)
    }

    fn tape(&self) -> PageContent {
        let machine = self.session.machine();
        let tape = Tape::unchecked(self.session.tape());
        let state = match machine.transport() {
            _ if tape.is_err() => "none",
            Transport::Playing | Transport::Following => "playing",
            Transport::Paused => "stopped",
            Transport::Ended => "at its end",
            _ => "ready",
        };
        let mut items = Vec::new();
        if tape.is_ok() {
            items.push(Item::new("Play", Command::PlayTape));
            items.push(Item::new("Stop", Command::StopTape));
        }
        if self.saved_tape().exists() {
            let insert = Command::Open(self.saved_tape(), Purpose::ChangeTape);
            items.push(Item::new("Insert what was SAVEd", insert));
        }
        items.extend(self.insertions(Kind::Tape, Purpose::ChangeTape));
        items.extend(self.option("Loading, all games", Setting::ForAllGames("load")));
        items.extend(
            tape.iter()
                .flat_map(|tape| places(tape, machine.tape_block())),
        );
        PageContent::new(format!("Tape: {state}"), items)
    }

    /// The game's other tapes, or its other disks: those that were opened with it, and those in the library.
    pub(super) fn insertions(&self, kind: Kind, purpose: Purpose) -> Vec<Item> {
        let (session, is_disk) = (self.session, kind == Kind::Disk);
        let is_out = |index| ![session.side(), session.disk_side()].contains(&Some(index));
        let sides = session.sides().iter().enumerate();
        let sides =
            sides.filter(|&(index, side)| is_out(index) && side.disk().is_some() == is_disk);
        let mut items = Vec::from_iter(sides.map(|(index, side)| {
            let name = match side.name.as_str() {
                "" if is_disk => "the save state's disk",
                "" => "the save state's tape",
                name => name,
            };
            Item::new(format!("Insert {name}"), Command::ChangeSide(index))
        }));
        let own = self.game.identity.path();
        let entry = own.and_then(|path| self.library.entry_with(path));
        let is_other = |path: &&PathBuf| {
            let extension = path.extension().unwrap_or_default().to_string_lossy();
            Kind::from_extension(&extension).is_none_or(|it| it == kind)
                && own.is_some_and(|own| !own.starts_with(path))
                && (session.sides().iter()).all(|side| side.name != file_name(path))
        };
        let paths = entry.iter().flat_map(|it| &it.paths).filter(is_other);
        items.extend(paths.map(|path| {
            let insert = Command::Open(path.clone(), purpose);
            Item::new(format!("Insert {}", file_name(path)), insert)
        }));
        items.push(self.browse("Insert another file", purpose));
        items
    }
}

/// The places to wind to, each with its time from the start. The one that has `block` is marked.
fn places(tape: &Tape, block: usize) -> Vec<Item> {
    let (names, mut t_states) = (library::block_names(tape), 0_u64);
    let starts = Vec::from_iter(tape.all_blocks().map(|block| {
        let start = t_states;
        t_states = t_states.saturating_add(block.duration());
        start / u64::from(T_STATES_PER_SECOND)
    }));
    let reached = names
        .iter()
        .rposition(|(index, _)| *index <= block)
        .unwrap_or(0);
    let items = names.iter().enumerate().map(|(place, (index, name))| {
        let is_here = place == reached && block < starts.len();
        Item::new(
            format!("{:>5} {name}", clock(starts[*index])),
            Command::WindTape(*index),
        )
        .with_value(if is_here { "◀" } else { "" })
    });
    items.collect()
}

fn clock(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}
