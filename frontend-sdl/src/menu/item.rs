//! What a page is made of, and what its items ask for.

use std::{path::PathBuf, sync::Arc};

use zedex_core::{
    Key,
    controls::{Action, Button},
};

use super::thumbnail::Thumbnail;
use crate::{library::Entry, storage::Identity};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Page {
    Main,
    Library(Shelf),
    Game(Arc<Entry>),
    Versions(Arc<Entry>),
    /// Those of the game in this file.
    Instructions(PathBuf),
    LibraryFolders,
    Songs,
    Open,
    Folder(PathBuf, Purpose),
    Save,
    Load,
    Autosaves,
    Tape,
    Disk,
    Controls(usize),
    Button(usize, Button),
    PcStick,
    /// The Spectrum's keyboard, to point at a key on.
    Key(KeyTarget),
    Poke,
    Cheats,
    Machine,
    PictureAndSound,
    Help,
}

impl Page {
    /// Whether it is only to be read. It then has no bar, and its cursor is its top line.
    pub fn is_text(&self) -> bool {
        matches!(self, Self::Instructions(_) | Self::Help)
    }
}

/// Which of the library's games are listed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shelf {
    All,
    Folder(PathBuf),
    Favourites,
    Recent,
}

/// What a key is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyTarget {
    Pad(usize, Button),
    /// Up, down, left, right or fire, from 0.
    PcStick(usize),
}

/// What a file is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Play,
    ChangeTape,
    ChangeDisk,
    Cheats,
    AddFolder,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Go(Page),
    Back,
    Close,
    StartGame,
    Keyboard,
    Quit,
    Basic,
    /// Shows the Spectrum's keyboard, for a search.
    ShowKeyboard,
    /// What has been typed on the page has changed.
    Retype,
    /// Makes the game of these files a favourite, or not.
    Favourite(Vec<PathBuf>, bool),
    /// Adds a folder to the library, or takes it out.
    ListFolder(PathBuf, bool),
    PlaySong(usize),
    Poke(String),
    Assign(KeyTarget, Key),
    ResetPcStick,
    Open(PathBuf, Purpose),
    Continue(Identity, PathBuf),
    SaveSlot(u8),
    LoadSlot(u8),
    /// An automatic save.
    Load(PathBuf),
    PlayTape,
    StopTape,
    WindTape(usize),
    ChangeSide(usize),
    InsertBlankDisk,
    EjectDisk,
    CopyDisk,
    /// As it starts by itself, or with one of its programs, from 1.
    StartDisk(Option<usize>),
    Bind(usize, Button, Action),
    ResetControls(usize),
    SetUpPad,
    Cheat(usize),
    Restart,
    Reset,
    Screenshot,
    /// Moves a setting on or back by one step.
    Step(Setting, isize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Volume,
    Border,
    Scaling,
    FullScreen,
    Television,
    Blend,
    RunAhead,
    Autofire(usize, Button),
    /// One of the machine's options, by its name.
    ForThisGame(&'static str),
    ForAllGames(&'static str),
    Scheme(usize),
    CheatNumber,
}

pub struct PageContent {
    pub title: String,
    pub items: Vec<Item>,
    /// Where the cursor starts.
    pub start: usize,
}

impl PageContent {
    pub fn new(title: impl Into<String>, items: impl IntoIterator<Item = Item>) -> Self {
        Self {
            title: title.into(),
            items: items.into_iter().collect(),
            start: 0,
        }
    }

    pub fn starting_at(self, command: &Command) -> Self {
        let mut commands = self.items.iter().map(|item| item.command.as_ref());
        let start = commands.position(|other| other == Some(command));
        Self {
            start: start.unwrap_or(0),
            ..self
        }
    }
}

pub struct Item {
    pub label: String,
    pub value: String,
    pub command: Option<Command>,
    pub thumbnail: Option<Box<Thumbnail>>,
    /// The game whose cover is shown beside it.
    pub game: Option<Arc<Entry>>,
    pub is_heading: bool,
}

impl Item {
    /// One that is only to be read.
    pub fn note(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            value: String::new(),
            command: None,
            thumbnail: None,
            game: None,
            is_heading: false,
        }
    }

    pub fn heading(label: &str) -> Self {
        Self {
            is_heading: true,
            ..Self::note(label)
        }
    }

    pub fn new(label: impl Into<String>, command: Command) -> Self {
        Self {
            command: Some(command),
            ..Self::note(label)
        }
    }

    pub fn link(label: impl Into<String>, page: Page) -> Self {
        Self::new(label, Command::Go(page)).with_value("▶")
    }

    pub fn setting(label: &str, setting: Setting, value: impl ToString) -> Self {
        Self::new(label, Command::Step(setting, 1)).with_value(value)
    }

    pub fn about(self, game: Arc<Entry>) -> Self {
        Self {
            game: Some(game),
            ..self
        }
    }

    pub fn with_value(self, value: impl ToString) -> Self {
        Self {
            value: value.to_string(),
            ..self
        }
    }
}
