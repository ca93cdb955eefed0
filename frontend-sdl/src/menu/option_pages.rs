//! The pages on which things are set: cheats, the machine, picture and sound.

use zedex_core::session::Switch;

use super::{
    Context,
    item::{Command, Item, Page, PageContent, Purpose, Setting},
};

impl Context<'_> {
    pub fn value_of(&self, switch: &Switch) -> String {
        let mut options = *self.session.options();
        // A save state may have brought it.
        options.stereo = Some(self.session.machine().sound().stereo);
        (switch.get(&options)).unwrap_or_else(|| switch.choices().swap_remove(0))
    }

    pub(super) fn option(&self, label: &str, setting: Setting) -> Option<Item> {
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

    pub(super) fn cheats(&self) -> PageContent {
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
        items.push(Item::link("Type a POKE", Page::Poke));
        items.push(self.browse("Open a POK file", Purpose::Cheats));
        PageContent::new("Cheats", items)
    }

    pub(super) fn machine(&self) -> PageContent {
        let model = self.session.shown_machine().model();
        let options = Switch::ALL.iter().filter_map(|switch| match switch.name {
            "issue2" if model.has_paging() => {
                Some(Item::note(switch.title).with_value("Not on this model"))
            }
            _ => self.option(switch.title, Setting::ForThisGame(switch.name)),
        });
        let actions = [
            Item::new("Restart the game", Command::Restart),
            Item::new("Reset to BASIC", Command::Reset),
        ];
        let title = format!("Machine: {}", model.name().to_uppercase());
        PageContent::new(title, actions.into_iter().chain(options))
    }

    pub(super) fn picture_and_sound(&self) -> PageContent {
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
            Item::setting(
                "Picture",
                Setting::Television,
                if settings.television {
                    "Television"
                } else {
                    "Sharp"
                },
            ),
            Item::setting("Blend frames", Setting::Blend, on_or_off(settings.blend)),
            Item::new("Take a screenshot", Command::Screenshot),
        ];
        items.splice(
            1..1,
            self.option("AY stereo", Setting::ForAllGames("stereo")),
        );
        PageContent::new("Picture and sound", items)
    }
}

pub(super) fn poke(typed: &str) -> PageContent {
    let end = String::from_iter(typed.chars().skip(typed.chars().count().saturating_sub(29)));
    let lines = [
        &format!("POKE {end}_"),
        "",
        "As in 35136,0 or 35136,0:35137,9",
        "N is the comma and Z the colon.",
    ];
    PageContent::new("Type a POKE", lines.map(Item::note))
}

pub(super) fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "On" } else { "Off" }
}

pub(super) fn capitalised(name: impl ToString) -> String {
    let mut name = name.to_string();
    name.get_mut(..1).map(str::make_ascii_uppercase);
    name
}
