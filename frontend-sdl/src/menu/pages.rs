//! The main page, and those for opening, saving and the tape.

use std::{
    env,
    path::{Path, PathBuf},
};

use zedex_core::{Transport, controls::Situation, session::Session, tape::Tape};
use zedex_tools::{Setup, tape};

use super::{
    ROWS, browser,
    item::{Command, Item, Page, PageContent, Purpose, Setting},
    thumbnail::{self, Thumbnail},
};
use crate::{
    game::Game,
    storage::{Folders, Identity, Recent, SLOTS, Settings, Visit},
};

const HELP: [(&str, &str); ROWS - 1] = [
    ("Menu", "Start  Esc"),
    ("Spectrum keyboard", "Select   F3"),
    ("Rewind (hold)", "L2   F5"),
    ("Fast-forward (hold)", "R2   F6"),
    ("Save, load state", "F2, F4"),
    ("Pause", "F7"),
    ("Full screen", "F11"),
    ("Screenshot", "F12"),
    ("Joystick", "Arrows"),
    ("Fire", "Tab or Alt"),
    ("CAPS SHIFT", "Shift"),
    ("SYMBOL SHIFT", "Ctrl"),
    ("EDIT, BREAK", "Home, End"),
];

/// All that the pages show.
pub struct Context<'a> {
    pub game: &'a Game,
    pub session: &'a Session,
    pub is_loading: bool,
    pub settings: &'a Settings,
    pub folders: &'a Folders,
    pub setup: &'a Setup,
}

impl Context<'_> {
    pub(super) fn content(&self, page: &Page) -> PageContent {
        let mut content = match page {
            Page::Main => self.main(),
            Page::Welcome => self.welcome(),
            Page::Open => self.open(),
            Page::Folder(folder, purpose) => browser::content(folder, *purpose),
            Page::Save => self.save(),
            Page::Load => self.load(),
            Page::Autosaves => self.autosaves(),
            Page::Tape => self.tape(),
            Page::Controls(player) => self.controls(*player),
            Page::Button(player, button) => self.button(*player, *button),
            Page::Cheats => self.cheats(),
            Page::Machine => self.machine(),
            Page::PictureAndSound => self.picture_and_sound(),
            Page::Help => PageContent::new(
                "Help",
                HELP.map(|(what, how)| Item::note(what).with_value(how)),
            ),
        };
        // For a stick with one button.
        if !matches!(page, Page::Main | Page::Welcome) {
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
        items.extend([
            Item::link("Open", Page::Open),
            Item::link("Save state", Page::Save),
            Item::link("Load state", Page::Load),
            Item::new("Spectrum keyboard", Command::Keyboard),
            Item::link("Controls", Page::Controls(0)),
            Item::link("Tape", Page::Tape),
            Item::link("Cheats", Page::Cheats),
            Item::link("Machine", Page::Machine),
            Item::link("Picture and sound", Page::PictureAndSound),
            Item::link("Help", Page::Help),
            Item::new("Quit", Command::Quit),
        ]);
        items.retain(|item| match item.command {
            // These would have to wait for the load.
            Some(Command::StartGame | Command::Go(Page::Save | Page::Tape)) if self.is_loading => {
                false
            }
            Some(
                Command::StartGame
                | Command::Go(Page::Controls(_) | Page::Tape | Page::Cheats | Page::Machine),
            ) => self.session.tune().is_none(),
            _ => true,
        });
        PageContent::new(&self.game.identity.title, items)
    }

    fn welcome(&self) -> PageContent {
        let offer = self.last_game().map(|(game, save)| Item {
            thumbnail: Some(Thumbnail::new(&save, self.setup, game.title.clone())),
            ..Item::new("Continue", Command::Continue(game, save))
        });
        let others = [
            Item::link("Open", Page::Open),
            Item::new("BASIC", Command::Close),
            Item::new("Quit", Command::Quit),
        ];
        PageContent::new("Zedex", offer.into_iter().chain(others))
    }

    fn open(&self) -> PageContent {
        let play =
            |title: &str, path: &Path| Item::new(title, Command::Open(path.into(), Purpose::Play));
        let recent = Recent::read(self.folders).games;
        let others = recent.iter().filter(|game| game.ours().is_none());
        let mut items = vec![self.browse("Browse files", Purpose::Play)];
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
            label: format!("Slot {number}"),
            value: if state.exists() { "■" } else { "·" }.into(),
            command: is_possible.then_some(command),
            thumbnail: Some(Thumbnail::new(&state, self.setup, thumbnail::age(&state))),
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
        let items = saves.into_iter().map(|save| {
            let played = Visit::of(&save).map(|visit| thumbnail::span(visit.seconds.into()));
            let caption = played.map_or(String::new(), |time| format!("Played for {time}"));
            Item {
                thumbnail: Some(Thumbnail::new(&save, self.setup, caption)),
                ..Item::new(thumbnail::age(&save), Command::Load(save))
            }
        });
        PageContent::new("Automatic saves", items)
    }

    fn tape(&self) -> PageContent {
        let machine = self.session.machine();
        let blocks = Tape::unchecked(self.session.tape()).map(|it| tape::summaries(&it));
        let state = match machine.transport() {
            _ if blocks.is_err() => "none",
            Transport::Playing | Transport::Following => "playing",
            Transport::Paused => "stopped",
            Transport::Ended => "at its end",
            _ => "ready",
        };
        let mut items = Vec::new();
        if blocks.is_ok() {
            items.push(Item::new("Play", Command::PlayTape));
            items.push(Item::new("Stop", Command::StopTape));
        }
        if self.saved_tape().exists() {
            let insert = Command::Open(self.saved_tape(), Purpose::ChangeTape);
            items.push(Item::new("Insert what was SAVEd", insert));
        }
        let sides = self.session.sides().iter().enumerate();
        items.extend(
            sides
                .filter(|it| Some(it.0) != self.session.side())
                .map(|(index, side)| {
                    let name = if side.name.is_empty() {
                        "the save state's tape"
                    } else {
                        &side.name
                    };
                    Item::new(format!("Insert {name}"), Command::ChangeSide(index))
                }),
        );
        items.push(self.browse("Insert another file", Purpose::ChangeTape));
        items.extend(self.option("Loading, all games", Setting::ForAllGames("load")));
        items.extend(
            blocks
                .into_iter()
                .flatten()
                .enumerate()
                .map(|(index, summary)| {
                    let item = Item::new(format!("{index:2} {summary}"), Command::WindTape(index));
                    item.with_value(if index == machine.tape_block() {
                        "◀"
                    } else {
                        ""
                    })
                }),
        );
        PageContent::new(format!("Tape: {state}"), items)
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}
