//! What is on each page.

use std::{env, path::Path};

use zedex_core::{
    Key, Model, Transport,
    controls::{Action, Button, Scheme},
    kind::Kind,
    tape::Tape,
};
use zedex_tools::{Setup, tape};

use super::{
    ROWS, browser,
    item::{Command, Dial, Item, Page, Purpose, Sheet},
    thumbnail::Thumbnail,
};
use crate::{
    game::Game,
    storage::{Folders, Identity, Recent, Settings, Slot},
};

const HELP: [(&str, &str); ROWS] = [
    ("Menu", "Start  Esc"),
    ("Spectrum keyboard", "Select   F3"),
    ("Rewind (hold)", "L2   F5"),
    ("Fast-forward (hold)", "R2   F6"),
    ("Save state", "F2"),
    ("Load state", "F4"),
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
    pub settings: &'a Settings,
    pub recent: &'a Recent,
    pub folders: &'a Folders,
    pub setup: &'a Setup,
}

impl Context<'_> {
    pub(super) fn sheet(&self, page: &Page) -> Sheet {
        match page {
            Page::Main => self.main(),
            Page::Welcome => self.welcome(),
            Page::Open => self.open(),
            Page::Folder(folder, purpose) => browser::sheet(folder, *purpose),
            Page::Save => self.save(),
            Page::Load => self.load(),
            Page::Tape => self.tape(),
            Page::Controls(player) => self.controls(*player),
            Page::Button(player, button) => self.button(*player, *button),
            Page::Cheats => self.cheats(),
            Page::Machine => self.machine(),
            Page::PictureAndSound => self.picture_and_sound(),
            Page::Help => Sheet::new("Help", HELP.map(|(what, how)| Item::note(what).valued(how))),
        }
    }

    /// The game that was played last, if it can be carried on with.
    pub fn last_game(&self) -> Option<&Identity> {
        let mut games = self.recent.games.iter();
        games.find(|game| self.folders.state(game, Slot::Resume).exists())
    }

    fn main(&self) -> Sheet {
        let offer = Item::new("Continue from last time", Command::Load(Slot::Resume));
        let mut items = vec![Item::new("Back to the game", Command::Close)];
        items.extend(self.game.is_resume_on_offer.then_some(offer));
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
        Sheet::new(&self.game.identity.title, items)
    }

    fn welcome(&self) -> Sheet {
        let offer = self.last_game().map(|game| {
            let mut thumbnail = self.thumbnail(game, Slot::Resume);
            thumbnail
                .iter_mut()
                .for_each(|it| it.caption.clone_from(&game.title));
            Item {
                thumbnail,
                ..Item::new("Continue", Command::Continue(game.clone()))
            }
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
        let others = self
            .recent
            .games
            .iter()
            .filter(|game| game.ours().is_none());
        let mut items = vec![self.browse("Browse files", Purpose::Play)];
        items.extend(
            others.filter_map(|game| Some(play(&game.title, game.path()?).valued("recent"))),
        );
        items.extend(zedex_games::ALL.iter().map(|game| {
            play(game.title, format!("builtin:{}", game.name).as_ref()).valued("built in")
        }));
        items.extend(
            self.game
                .versions()
                .map(|path| play(&file_name(path), path).valued("same zip")),
        );
        Sheet::new("Open", items)
    }

    /// The browser starts where the last file came from.
    fn browse(&self, label: &str, purpose: Purpose) -> Item {
        let files = self.recent.games.iter().filter_map(Identity::path);
        let last = files.flat_map(Path::ancestors).find(|path| path.is_dir());
        let folder = last.map(Path::to_owned).or_else(|| env::current_dir().ok());
        Item::link(label, Page::Folder(folder.unwrap_or("/".into()), purpose))
    }

    fn thumbnail(&self, game: &Identity, slot: Slot) -> Option<Thumbnail> {
        Thumbnail::of_state(&self.folders.state(game, slot), self.setup)
    }

    fn slot(&self, slot: Slot, command: Command) -> Item {
        let label = match slot {
            Slot::Resume => "Last time".into(),
            Slot::Earlier => "Time before".into(),
            Slot::Numbered(number) => format!("Slot {number}"),
        };
        let thumbnail = self.thumbnail(&self.game.identity, slot);
        let is_possible = thumbnail.is_some() || matches!(command, Command::Save(_));
        Item {
            label,
            value: if thumbnail.is_some() { "■" } else { "·" }.into(),
            command: is_possible.then_some(command),
            thumbnail: thumbnail.or(Some(Thumbnail::blank("Empty"))),
        }
    }

    fn save(&self) -> Sheet {
        let items =
            Slot::NUMBERS.map(|number| self.slot(Slot::Numbered(number), Command::Save(number)));
        Sheet::new("Save state", items).starting_at(&Command::Save(self.game.slot))
    }

    fn load(&self) -> Sheet {
        let slots = Slot::NUMBERS
            .map(Slot::Numbered)
            .chain([Slot::Resume, Slot::Earlier]);
        Sheet::new(
            "Load state",
            slots.map(|slot| self.slot(slot, Command::Load(slot))),
        )
        .starting_at(&Command::Load(Slot::Numbered(self.game.slot)))
    }

    fn tape(&self) -> Sheet {
        let machine = self.game.player.machine();
        let blocks = Tape::unchecked(self.game.player.tape()).map(|it| tape::summaries(&it));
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
        items.push(self.browse("Change tape or side", Purpose::ChangeTape));
        items.extend(self.game.companions(Kind::Tape).map(|path| {
            Item::new(
                format!("Insert {}", file_name(path)),
                Command::Open(path.clone(), Purpose::ChangeTape),
            )
        }));
        items.extend(
            blocks
                .into_iter()
                .flatten()
                .enumerate()
                .map(|(index, summary)| {
                    let item = Item::new(format!("{index:2} {summary}"), Command::WindTape(index));
                    item.valued(if index == machine.tape_block() {
                        "◀"
                    } else {
                        ""
                    })
                }),
        );
        Sheet::new(format!("Tape: {state}"), items)
    }

    fn controls(&self, player: usize) -> Sheet {
        let mapping = self.game.profile.value.mapping(player);
        let scheme = match mapping.scheme() {
            Scheme::Sinclair1 => "Sinclair 6-0".into(),
            Scheme::Sinclair2 => "Sinclair 1-5".into(),
            Scheme::Qaop => "QAOP, SPACE".into(),
            other => capitalised(other),
        };
        let mut items = vec![Item::dial("Scheme", Dial::Scheme(player), scheme)];
        items.extend(
            Button::ALL
                .iter()
                .filter(|button| !button.is_reserved())
                .map(|&button| {
                    Item::link(button_name(button), Page::Button(player, button))
                        .valued(action_name(mapping.action(button)))
                }),
        );
        items.push(Item::new(
            "Back to the defaults",
            Command::ResetControls(player),
        ));
        items.extend((player == 0).then(|| Item::link("Player 2", Page::Controls(1))));
        Sheet::new(format!("Controls: player {}", player + 1), items)
    }

    fn button(&self, player: usize, button: Button) -> Sheet {
        let mut keys = Key::ALL.to_vec();
        keys.sort_by_key(|&key| (!is_stick(key), key.name().len() == 1, key.name()));
        let actions = [Action::NONE, Action::Rewind, Action::FastForward].into_iter();
        let actions = actions.chain(keys.into_iter().map(|key| Action::Press(key.into())));
        let bind = |action| Command::Bind(player, button, action);
        let items = actions.map(|action| Item::new(action_name(action), bind(action)));
        Sheet::new(button_name(button), items).starting_at(&bind(
            self.game.profile.value.mapping(player).action(button),
        ))
    }

    fn cheats(&self) -> Sheet {
        let cheats = &self.game.cheats;
        let mut items = Vec::from_iter(cheats.trainers().enumerate().map(|(index, trainer)| {
            let item = Item::note(trainer.to_string());
            if trainer.pokes().next().is_none() {
                return item;
            }
            let is_on = cheats.is_on(&trainer, self.game.player.machine());
            Item::new(item.label, Command::Cheat(index)).valued(on_or_off(is_on))
        }));
        if cheats.trainers().any(|trainer| trainer.asks_for_value()) {
            items.push(Item::dial(
                "Number, where one is asked",
                Dial::CheatNumber,
                cheats.number,
            ));
        }
        items.push(self.browse("Open a POK file", Purpose::Cheats));
        Sheet::new("Cheats", items)
    }

    fn machine(&self) -> Sheet {
        let machine = self.game.player.machine();
        let model = self.game.chosen_model(self.setup);
        let model = model.map_or("Automatic".into(), |model| model.name().to_uppercase());
        let issue_2 = match (machine.model(), machine.hardware().issue_2) {
            (Model::Spectrum128, _) => Item::note("Issue 2 keyboard").valued("Not on a 128K"),
            (_, is_on) => Item::dial("Issue 2 keyboard", Dial::Issue2, on_or_off(is_on)),
        };
        let items = [
            Item::new("Restart the game", Command::Restart),
            Item::new("Reset to BASIC", Command::Reset),
            Item::dial("Model at restart", Dial::Model, model),
            Item::dial(
                "Tape loading",
                Dial::Loading,
                capitalised(self.settings.load.0),
            ),
            issue_2,
        ];
        Sheet::new(
            format!("Machine: {}", machine.model().name().to_uppercase()),
            items,
        )
    }

    fn picture_and_sound(&self) -> Sheet {
        let settings = self.settings;
        let lit = usize::from(settings.volume.div_ceil(10));
        let items = [
            Item::dial(
                "Volume",
                Dial::Volume,
                "■".repeat(lit) + &"·".repeat(10 - lit),
            ),
            Item::dial(
                "128K stereo",
                Dial::Stereo,
                settings.stereo.0.name().to_uppercase(),
            ),
            Item::dial(
                "Full screen",
                Dial::FullScreen,
                on_or_off(settings.fullscreen),
            ),
            Item::dial("Scaling", Dial::Scaling, format!("{:?}", settings.scaling)),
            Item::dial("Border", Dial::Border, format!("{:?}", settings.border)),
            Item::new("Take a screenshot", Command::Screenshot),
        ];
        Sheet::new("Picture and sound", items)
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
