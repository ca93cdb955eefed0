//! The strip of the keys that a menu answers.

use super::layout::{self, Layout, key_field};
use crate::{
    Key, Keys,
    controls::{Button, Buttons, Findings, Mapping, Presses, Situation},
    state::Fields,
};
use alloc::vec::Vec;

/// A tap is as long as a person's would be.
const LEAST_HOLD_FRAMES: u8 = 5;

/// A menu's keys, after a first item that starts the game.
#[derive(Clone, Debug, Default)]
pub struct Strip {
    live: Keys,
    /// What moves the menu's own cursor, if it has one.
    cursor_keys: Layout,
    /// `None` is the first item.
    pub(super) chosen: Option<Key>,
    pub(super) down: Option<Key>,
    frames_down: u8,
    presses: Presses,
}

/// What to press where any key will do. SPACE comes late, as it is also BREAK.
pub fn any_key(live: Keys) -> Option<Key> {
    let usual = [Key::Enter, Key::Digit0, Key::Space];
    (usual.into_iter().chain(live.iter())).find(|&key| live.contains(key))
}

impl Strip {
    /// The choice stays where it was, if that key is still answered.
    pub fn show(&mut self, found: &Findings) {
        let (layout, is_new) = (Layout::of(found), self.live != found.live);
        let has_cursor = layout.stick[..4].iter().flatten().count() >= 2;
        self.live = found.live;
        self.cursor_keys = if has_cursor {
            layout
        } else {
            Layout::default()
        };
        let keys = self.keys();
        self.chosen = match keys[..] {
            _ if !is_new => self.chosen.filter(|key| keys.contains(key)),
            _ if found.situation == Situation::AnyKey => any_key(found.live),
            [only] if !has_cursor => Some(only),
            _ => keys.contains(&Key::Fire).then_some(Key::Fire),
        };
    }

    /// Digits come first, and then letters, as menus have them.
    pub fn keys(&self) -> Vec<Key> {
        let mut keys = Vec::from_iter((self.live - self.cursor_keys.stick_keys()).iter());
        keys.sort_by_key(|&key| match key.name() {
            "0" => (false, "9~"),
            name => (name.len() > 1, name),
        });
        keys
    }

    /// The buttons that go back, go on and press. A menu's own cursor keeps the D-pad and fire.
    pub fn buttons(&self) -> [Button; 3] {
        match self.cursor_keys.stick {
            [None, None, None, None, _] => [Button::Left, Button::Right, Button::South],
            [.., None] => [Button::L1, Button::R1, Button::South],
            _ => [Button::L1, Button::R1, Button::East],
        }
    }

    /// Takes the strip's buttons out of `mapping`. One whose key the menu does not answer keeps it,
    /// so that nothing is lost if play begins before that has been noticed.
    pub fn bind(&self, mapping: &mut Mapping) {
        if self.buttons()[0] != Button::Left {
            self.cursor_keys.bind_stick(mapping);
        }
        let cursor = self.cursor_keys.stick_keys();
        for button in layout::STICK.into_iter().chain(self.buttons()) {
            let keys = mapping.keys(button.into());
            layout::bind(mapping, button, keys - (self.live - cursor));
        }
    }

    /// Call once a frame. Returns whether the first item has been pressed.
    pub fn frame(&mut self, held: Buttons) -> bool {
        let [back, on, press] = self.buttons();
        let items = Vec::from_iter([None].into_iter().chain(self.keys().into_iter().map(Some)));
        let place = items.iter().position(|&it| it == self.chosen).unwrap_or(0);
        let fresh = self.presses.frame(held);
        let step =
            usize::from(fresh.contains(on)) + items.len() - usize::from(fresh.contains(back));
        self.chosen = items[(place + step) % items.len()];
        if fresh.contains(press) {
            (self.down, self.frames_down) = (self.chosen, 0);
        }
        fresh.contains(press) && self.chosen.is_none()
    }

    /// Call once a frame, whether or not the strip is shown. Returns the key that it holds.
    pub fn held_key(&mut self, held: Buttons) -> Keys {
        if self.frames_down >= LEAST_HOLD_FRAMES && !held.contains(self.buttons()[2]) {
            self.down = None;
        }
        self.frames_down = self.frames_down.saturating_add(1);
        self.down.into_iter().collect()
    }

    /// Call instead of [`frame`](Self::frame) while the strip is not shown.
    pub fn pass(&mut self, held: Buttons) {
        self.presses.frame(held);
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        self.live.fields(fields);
        self.cursor_keys.fields(fields);
        key_field(&mut self.chosen, fields);
        key_field(&mut self.down, fields);
        fields.any(&mut self.frames_down);
        self.presses.fields(fields);
    }
}
