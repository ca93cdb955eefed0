//! What is on each page.

use std::{
    env,
    path::{Path, PathBuf},
};

use zedex_core::{
    Key, Model, Transport,
    controls::{Action, Button, Mapping, Scheme, Situation},
    session::{Session, Switch},
    tape::Tape,
};
use zedex_tools::{Setup, tape};

use super::{
    ROWS, browser,
    item::{Command, Item, Page, Purpose, Setting, Sheet},
    thumbnail::{self, Thumbnail},
};
use crate::{
    game::Game,
    pads::SetUp,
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
    pub(super) fn sheet(&self, page: &Page) -> Sheet {
        let mut sheet = match page {
            Page::Main => self.main(),
            Page::Welcome => self.welcome(),
            Page::Open => self.open(),
            Page::Folder(folder, purpose) => browser::sheet(folder, *purpose),
            Page::Save => self.save(),
            Page::Load => self.load(),
            Page::Autosaves => self.autosaves(),
            Page::Tape => self.tape(),
            Page::Controls(player) => self.controls(*player),
            Page::Button(player, button) => self.button(*player, *button),
            Page::Cheats => self.cheats(),
            Page::Machine => self.machine(),
            Page::PictureAndSound => self.picture_and_sound(),
            Page::Help => Sheet::new(
                "Help",
                HELP.map(|(what, how)| Item::note(what).with_value(how)),
            ),
        };
        // For a stick with one button.
        if !matches!(page, Page::Main | Page::Welcome) {
            sheet.items.push(Item::new("Back", Command::Back));
        }
        sheet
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

    /// What a pad does. In play, that is with any controls that were found.
    pub fn mapping(&self, player: usize) -> Mapping {
        match self.session.situation() {
            Situation::Play => self.session.controller().mappings[player],
            _ => self.session.mappings()[player],
        }
    }

    pub fn value_of(&self, switch: &Switch) -> String {
        let mut options = *self.session.options();
        // A save state may have brought it.
        options.stereo = Some(self.session.machine().sound().stereo);
        (switch.get(&options)).unwrap_or_else(|| switch.choices().swap_remove(0))
    }

    fn option(&self, label: &str, setting: Setting) -> Option<Item> {
        let (Setting::ForThisGame(name) | Setting::ForAllGames(name)) = setting else {
            return None;
        };
        let value = match self.value_of(Switch::named(name)?).as_str() {
            "true" => "On".into(),
            "false" => "Off".into(),
            "auto" => "Automatic".into(),
            word if word.len() > 3 && word.chars().all(char::is_alphabetic) => capitalised(word),
            other => other.to_uppercase(),
        };
        Some(Item::setting(label, setting, value))
    }

    /// The newest automatic save from before the game was opened.
    fn last_time(&self) -> Option<PathBuf> {
        let saves = self.folders.autosaves(&self.game.identity).list();
        let is_own =
            |save: &&PathBuf| Visit::of(save).is_some_and(|it| self.game.visits.contains(&it.id));
        saves.iter().find(|save| !is_own(save)).cloned()
    }

    fn main(&self) -> Sheet {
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
        // These would have to wait for the load.
        items.retain(|item| {
            use Command::*;
            !self.is_loading
                || !matches!(item.command, Some(StartGame | Go(Page::Save | Page::Tape)))
        });
        Sheet::new(&self.game.identity.title, items)
    }

    fn welcome(&self) -> Sheet {
        let offer = self.last_game().map(|(game, save)| Item {
            thumbnail: Some(Thumbnail::new(&save, self.setup, game.title.clone())),
            ..Item::new("Continue", Command::Continue(game, save))
        });
        let others = [
            Item::link("Open", Page::Open),
            Item::new("BASIC", Command::Close),
            Item::new("Quit", Command::Quit),
        ];
        Sheet::new("Zedex", offer.into_iter().chain(others))
    }

    fn open(&self) -> Sheet {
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
        Sheet::new("Open", items)
    }

    /// The browser starts where the last file came from.
    fn browse(&self, label: &str, purpose: Purpose) -> Item {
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

    fn save(&self) -> Sheet {
        let items = SLOTS.map(|number| self.slot(number, Command::SaveSlot(number)));
        Sheet::new("Save state", items).starting_at(&Command::SaveSlot(self.game.slot))
    }

    fn load(&self) -> Sheet {
        let slots = SLOTS.map(|number| self.slot(number, Command::LoadSlot(number)));
        let items = slots.chain([Item::link("Automatic", Page::Autosaves)]);
        Sheet::new("Load state", items).starting_at(&Command::LoadSlot(self.game.slot))
    }

    fn autosaves(&self) -> Sheet {
        let saves = self.folders.autosaves(&self.game.identity).list();
        let items = saves.into_iter().map(|save| {
            let played = Visit::of(&save).map(|visit| thumbnail::span(visit.seconds.into()));
            let caption = played.map_or(String::new(), |time| format!("Played for {time}"));
            Item {
                thumbnail: Some(Thumbnail::new(&save, self.setup, caption)),
                ..Item::new(thumbnail::age(&save), Command::Load(save))
            }
        });
        Sheet::new("Automatic saves", items)
    }

    fn tape(&self) -> Sheet {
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
        Sheet::new(format!("Tape: {state}"), items)
    }

    fn controls(&self, player: usize) -> Sheet {
        let mapping = self.mapping(player);
        let scheme = match mapping.scheme() {
            Scheme::Sinclair1 => "Sinclair 6-0".into(),
            Scheme::Sinclair2 => "Sinclair 1-5".into(),
            Scheme::Qaop => "QAOP, SPACE".into(),
            other => capitalised(other),
        };
        let mut items = vec![Item::setting("Scheme", Setting::Scheme(player), scheme)];
        items.extend(
            Button::ALL
                .iter()
                .filter(|button| !button.is_reserved())
                .map(|&button| {
                    Item::link(button_name(button), Page::Button(player, button))
                        .with_value(action_name(mapping.action(button)))
                }),
        );
        items.push(Item::new(
            "Back to the defaults",
            Command::ResetControls(player),
        ));
        items.extend((player == 0).then(|| Item::link("Player 2", Page::Controls(1))));
        items.extend(self.option(
            "Find controls, all games",
            Setting::ForAllGames("find_controls"),
        ));
        items.push(Item::new("Set up a pad", Command::SetUpPad));
        Sheet::new(format!("Controls: player {}", player + 1), items)
    }

    fn button(&self, player: usize, button: Button) -> Sheet {
        let mut keys = Key::ALL.to_vec();
        keys.sort_by_key(|&key| (!is_stick(key), key.name().len() == 1, key.name()));
        let actions = [Action::NONE, Action::Rewind, Action::FastForward].into_iter();
        let actions = actions.chain(keys.into_iter().map(|key| Action::Press(key.into())));
        let bind = |action| Command::Bind(player, button, action);
        let items = actions.map(|action| Item::new(action_name(action), bind(action)));
        Sheet::new(button_name(button), items)
            .starting_at(&bind(self.mapping(player).action(button)))
    }

    fn cheats(&self) -> Sheet {
        let cheats = self.session.cheats();
        let mut items = Vec::from_iter(cheats.all().iter().enumerate().map(|(index, cheat)| {
            let is_on = cheats.value(index).is_some();
            Item::new(&cheat.name, Command::Cheat(index)).with_value(on_or_off(is_on))
        }));
        if cheats.all().iter().any(|cheat| cheat.asks_for_value()) {
            let number = self.game.cheat_number;
            items.push(Item::setting(
                "Number, where one is asked",
                Setting::CheatNumber,
                number,
            ));
        }
        items.push(self.browse("Open a POK file", Purpose::Cheats));
        Sheet::new("Cheats", items)
    }

    fn machine(&self) -> Sheet {
        let model = self.session.shown_machine().model();
        let options = Switch::ALL
            .iter()
            .filter_map(|switch| match (switch.name, model) {
                ("issue2", Model::Spectrum128) => {
                    Some(Item::note(switch.title).with_value("Not on a 128K"))
                }
                _ => self.option(switch.title, Setting::ForThisGame(switch.name)),
            });
        let actions = [
            Item::new("Restart the game", Command::Restart),
            Item::new("Reset to BASIC", Command::Reset),
        ];
        let title = format!("Machine: {}", model.name().to_uppercase());
        Sheet::new(title, actions.into_iter().chain(options))
    }

    fn picture_and_sound(&self) -> Sheet {
        let settings = self.settings;
        let lit = usize::from(settings.volume.div_ceil(10));
        let mut items = vec![
            Item::setting(
                "Volume",
                Setting::Volume,
                "■".repeat(lit) + &"·".repeat(10 - lit),
            ),
            Item::setting(
                "Full screen",
                Setting::FullScreen,
                on_or_off(settings.fullscreen),
            ),
            Item::setting(
                "Scaling",
                Setting::Scaling,
                format!("{:?}", settings.scaling),
            ),
            Item::setting("Border", Setting::Border, format!("{:?}", settings.border)),
            Item::new("Take a screenshot", Command::Screenshot),
        ];
        items.splice(
            1..1,
            self.option("AY stereo", Setting::ForAllGames("stereo")),
        );
        Sheet::new("Picture and sound", items)
    }
}

pub(super) fn set_up(set_up: &SetUp) -> Sheet {
    let wanted = set_up.question().map(|button| {
        let purpose = match button {
            Button::South => "Fire",
            Button::MENU => "Menu",
            Button::KEYBOARD => "Keyboard",
            Button::L2 => "Rewind",
            Button::R2 => "Fast-forward",
            _ => "",
        };
        Item::note(button_name(button)).with_value(purpose)
    });
    let advice = match set_up.can_skip() {
        true => "If it has none, press fire.",
        false => "Wait 15 seconds to cancel.",
    };
    let items = [Item::note("On the pad, press")].into_iter().chain(wanted);
    Sheet {
        start: 1,
        ..Sheet::new("Set up a pad", items.chain([Item::note(advice)]))
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

fn is_stick(key: Key) -> bool {
    Scheme::Kempston.keys().contains(&key)
}

fn button_name(button: Button) -> String {
    match button {
        Button::South => "Bottom button".into(),
        Button::East => "Right button".into(),
        Button::West => "Left button".into(),
        Button::North => "Top button".into(),
        other => capitalised(other),
    }
}

fn action_name(action: Action) -> String {
    match action {
        Action::Press(keys) if keys.iter().any(is_stick) => format!("Kempston {keys}"),
        other => capitalised(other),
    }
}

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "On" } else { "Off" }
}

fn capitalised(name: impl ToString) -> String {
    let mut name = name.to_string();
    name.get_mut(..1).map(str::make_ascii_uppercase);
    name
}
