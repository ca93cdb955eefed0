//! The page that lists the buttons and the keys.

use zedex_core::controls::{Action, Button};

use super::{
    Context,
    control_pages::action_name,
    item::{Item, PageContent},
};

const PC_KEYS: [(&str, &str); 7] = [
    ("Stick, fire", "Arrows, Tab"),
    ("CAPS, SYMBOL SHIFT", "Shift, Ctrl"),
    ("EDIT, BREAK", "Home, End"),
    ("Save, load state", "F2, F4"),
    ("Pause", "F7"),
    ("Full screen", "F11"),
    ("Screenshot", "F12"),
];

impl Context<'_> {
    /// The buttons are named as on the pad in hand, with what they do in this game.
    pub(super) fn help(&self) -> PageContent {
        let columns = |pad: &str, key: &str| format!("{pad} {key:>6}");
        let line = |what: &str, button: Button, key: &str| {
            Item::note(what).with_value(columns(self.pad_make.name_of(button), key))
        };
        let heading = |label| Item::heading(label).with_value(columns("Pad", "Key"));
        let mut items = vec![
            heading("In a game"),
            line("Menu", Button::MENU, "Esc"),
            line("Keyboard", Button::KEYBOARD, "F3"),
        ];
        let mapping = self.mapping(0);
        items.extend(Button::ALL.iter().skip(4).filter_map(|&button| {
            let key = match mapping.action(button) {
                Action::NONE => return None,
                Action::Rewind => "F5",
                Action::FastForward => "F6",
                _ => "",
            };
            let name = action_name(mapping.action(button));
            let prefix = if name.len() == 1 { "Key " } else { "" };
            Some(line(&format!("{prefix}{name}"), button, key))
        }));
        items.extend([
            heading("In the menu"),
            line("Choose", Button::South, "Enter"),
            line("Go back", Button::East, "Esc"),
            line("More on a game", Button::West, "Tab"),
            Item::heading("On the PC's keyboard"),
        ]);
        items.extend(PC_KEYS.map(|(what, keys)| Item::note(what).with_value(keys)));
        PageContent::new("Help", items)
    }
}
