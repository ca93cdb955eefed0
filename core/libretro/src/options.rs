//! The core's options. One table both offers them and reads them.

use crate::{
    frontend::{Frontend, c_string},
    keyboard::Layout,
    pads,
};
use std::{ffi::CString, fmt::Display, sync::LazyLock};
use zedex_core::{
    Key, Loading, Model, Stereo,
    controls::{Action, Button, Mapping, Scheme},
    launch::Preferences,
    picture::Area,
};

const SWITCH: [(&str, bool); 2] = [("enabled", true), ("disabled", false)];

/// Each option's key, and its title and choices with the default first.
pub static OFFERED: LazyLock<Vec<[CString; 2]>> = LazyLock::new(|| {
    let mut offered = Vec::new();
    Options::default().visit(&mut |key, title, names| {
        let text = format!("{title}; {}", names.join("|"));
        offered.push([c_string(key), c_string(text)]);
        None
    });
    offered
});

/// Is shown an option's key, title and choices, and may answer with a choice.
type Visitor<'a> = &'a mut dyn FnMut(&str, &str, &[String]) -> Option<String>;

#[derive(Clone, Copy)]
pub struct Options {
    pub preferences: Preferences,
    pub stereo: Stereo,
    pub border: Area,
    pub layout: Option<Layout>,
    pub mappings: [Mapping; 2],
}

impl Default for Options {
    fn default() -> Self {
        let mut mappings = Scheme::FOR_PLAYERS.map(Mapping::new);
        // The frontend has its own buttons for rewinding and hurrying.
        for mapping in &mut mappings {
            bind(mapping, Button::L2, Action::Press(Key::Caps.into()));
            bind(mapping, Button::R2, Action::Press(Key::Sym.into()));
        }
        Self {
            preferences: Preferences::default(),
            stereo: Stereo::Mono,
            border: Area::NORMAL,
            layout: Some(Layout::US),
            mappings,
        }
    }
}

impl Options {
    /// An option that the frontend lacks, or has an unknown choice for, keeps its default.
    pub fn read(frontend: Frontend) -> Self {
        let mut options = Self::default();
        options.visit(&mut |key, _, _| frontend.option(key));
        options
    }

    fn visit(&mut self, ask: Visitor) {
        let Preferences {
            model,
            hardware,
            loading,
            ..
        } = &mut self.preferences;
        let models = named(Model::ALL).map(|(name, model)| (name, Some(model)));
        let models = models.chain([("auto".into(), None)]);
        choose(ask, "model", "Model (restart)", model, models);
        choose(ask, "load", "Tape loading", loading, named(Loading::ALL));
        let borders = [
            ("normal", Area::NORMAL),
            ("none", Area::PAPER),
            ("full", Area::FULL),
        ];
        choose(ask, "border", "Border", &mut self.border, borders);
        choose(
            ask,
            "stereo",
            "AY stereo",
            &mut self.stereo,
            named(Stereo::ALL),
        );
        let layouts = [
            ("us", Some(Layout::US)),
            ("uk", Some(Layout::UK)),
            ("off", None),
        ];
        choose(ask, "keyboard", "Keyboard", &mut self.layout, layouts);
        for (key, title, switch) in [
            ("issue2", "Issue 2 keyboard", &mut hardware.issue_2),
            ("late_timing", "Late timing", &mut hardware.late_timing),
            ("snow", "Snow", &mut hardware.snow),
            ("kempston", "Kempston interface", &mut hardware.kempston),
        ] {
            choose(ask, key, title, switch, SWITCH);
        }
        for (player, mapping) in (1..).zip(&mut self.mappings) {
            let key = format!("player{player}_scheme");
            let title = format!("Player {player} stick");
            let mut scheme = mapping.scheme();
            choose(ask, &key, &title, &mut scheme, named(Scheme::ALL));
            mapping.set_scheme(scheme);
        }
        self.visit_buttons(ask);
    }

    /// The first player's spare buttons.
    fn visit_buttons(&mut self, ask: Visitor) {
        let mut actions = Vec::from_iter(Key::ALL.iter().map(|&key| Action::Press(key.into())));
        actions.sort_by_key(|action| (action.to_string().len() > 1, action.to_string()));
        actions.push(Action::NONE);
        let is_spare = |button: Button| button > Button::South && !button.is_reserved();
        for (button, name) in pads::BUTTONS.into_iter().filter(|it| is_spare(it.0)) {
            let name = name.to_string_lossy();
            let key = format!("player1_{button}");
            let title = format!("Player 1 button {name}");
            let mut action = self.mappings[0].action(button);
            choose(ask, &key, &title, &mut action, named(&actions));
            bind(&mut self.mappings[0], button, action);
        }
    }
}

fn bind(mapping: &mut Mapping, button: Button, action: Action) {
    (mapping.bind(button, action)).expect("the button is not reserved");
}

fn named<T: Copy + Display>(choices: &[T]) -> impl Iterator<Item = (String, T)> {
    choices.iter().map(|&choice| (choice.to_string(), choice))
}

fn choose<T: Copy + PartialEq>(
    ask: Visitor,
    key: &str,
    title: &str,
    value: &mut T,
    choices: impl IntoIterator<Item = (impl Into<String>, T)>,
) {
    let named = |(name, choice): (_, T)| (Into::<String>::into(name), choice);
    let (mut names, mut choices): (Vec<_>, Vec<_>) = choices.into_iter().map(named).unzip();
    let default = choices.iter().position(|it| it == value).unwrap_or(0);
    names.rotate_left(default);
    choices.rotate_left(default);
    let answer = ask(&format!("zedex_{key}"), title, &names);
    if let Some(index) = names.iter().position(|name| Some(name) == answer.as_ref()) {
        *value = choices[index];
    }
}
