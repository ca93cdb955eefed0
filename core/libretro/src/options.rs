//! The core's options. One table both offers them and reads them.

use crate::{
    frontend::{Frontend, c_string},
    keyboard::Layout,
    pads,
};
use std::{ffi::CString, fmt::Display, sync::LazyLock};
use zedex_core::{
    Key,
    controls::{Action, Button, Mapping, Scheme},
    picture::Area,
    session::{self, Profile, Switch},
};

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
    pub machine: session::Options,
    pub border: Area,
    pub layout: Option<Layout>,
    mappings: [Mapping; 2],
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
            machine: session::Options::default(),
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

    /// The pads, with the game's own buttons wherever the player has chosen none.
    pub fn mappings_with(&self, game: &Profile) -> [Mapping; 2] {
        let (mut mappings, own) = (self.mappings, game.mapping(0));
        for &button in Button::ALL {
            let is_chosen =
                mappings[0].action(button) != Self::default().mappings[0].action(button);
            if !is_chosen && own.action(button) != Mapping::default().action(button) {
                bind(&mut mappings[0], button, own.action(button));
            }
        }
        mappings
    }

    fn visit(&mut self, ask: Visitor) {
        for switch in Switch::ALL {
            let restart = if switch.needs_restart {
                " (restart)"
            } else {
                ""
            };
            let (title, values) = (format!("{}{restart}", switch.title), switch.choices());
            let choices = values.iter().map(|value| match value.as_str() {
                "true" => ("enabled", value),
                "false" => ("disabled", value),
                name => (name, value),
            });
            let mut value = &values[0];
            choose(ask, switch.name, &title, &mut value, choices);
            (switch.set(&mut self.machine, value)).expect("a switch takes its own choices");
        }
        let borders = [
            ("normal", Area::NORMAL),
            ("none", Area::PAPER),
            ("full", Area::FULL),
        ];
        choose(ask, "border", "Border", &mut self.border, borders);
        let layouts = [
            ("us", Some(Layout::US)),
            ("uk", Some(Layout::UK)),
            ("off", None),
        ];
        choose(ask, "keyboard", "Keyboard", &mut self.layout, layouts);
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
