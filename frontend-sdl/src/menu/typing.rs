//! Text and keys for a page: typed on the PC's keyboard, or pointed at on the Spectrum's.

use zedex_core::{
    Key,
    controls::{Button, PcKey, Stroke},
};

use super::{Command, Menu, Page};

const MAX_TEXT_LEN: usize = 60;

impl Menu {
    /// A key of the PC goes down.
    pub fn key(&mut self, stroke: Stroke) -> Option<Command> {
        let has_text = !self.text.is_empty();
        match (stroke.key, &self.page) {
            (PcKey::Arrow(button), _) => self.press(button),
            (PcKey::PageUp, _) => self.press(Button::L1),
            (PcKey::PageDown, _) => self.press(Button::R1),
            (PcKey::FIRE, Page::Library(_)) => self.press(Button::West),
            (PcKey::BACKSPACE, _) if has_text => self.erase(),
            (PcKey::Escape | PcKey::BACKSPACE, _) => self.press(Button::East),
            (PcKey::Spectrum(Key::Enter), Page::Poke) => self.take_key(Key::Enter),
            (PcKey::Spectrum(Key::Enter), _) => self.press(Button::South),
            (PcKey::Spectrum(key), Page::Key(_)) => self.take_key(key),
            (PcKey::Spectrum(Key::Space), _) if !has_text => self.press(Button::South),
            (_, Page::Library(_)) => {
                self.keyboard = self.keyboard.take().filter(|_| stroke.text.is_none());
                self.write(stroke.text?)
            }
            (_, Page::Poke) => self.write(stroke.text?),
            _ => {
                self.seek(stroke.text?);
                None
            }
        }
    }

    /// A button is pressed while the Spectrum's keyboard is shown.
    pub(super) fn press_on_keyboard(&mut self, button: Button) -> Option<Command> {
        let keyboard = self.keyboard.as_mut()?;
        let key = keyboard.key();
        keyboard.move_cursor(button);
        match button {
            Button::West if !self.text.is_empty() => self.erase(),
            Button::South | Button::West | Button::North => self.take_key(key),
            Button::R2 => self.take_key(Key::Enter),
            Button::East if matches!(self.page, Page::Library(_)) => self.take_key(Key::Enter),
            Button::East => Some(Command::Back),
            Button::MENU => Some(Command::Close),
            _ => None,
        }
    }

    pub(super) fn take_key(&mut self, key: Key) -> Option<Command> {
        match (&self.page, key) {
            (&Page::Key(target), _) => Some(Command::Assign(target, key)),
            (Page::Poke, Key::Enter) if self.text.is_empty() => Some(Command::Back),
            (Page::Poke, Key::Enter) => Some(Command::Poke(self.text.clone())),
            (_, Key::Enter) => {
                self.keyboard = None;
                None
            }
            (_, Key::Caps) => self.erase(),
            // These have the comma and the colon on them.
            (Page::Poke, Key::N | Key::Space) => self.write(','),
            (Page::Poke, Key::Z) => self.write(':'),
            (_, Key::Sym) => None,
            (_, Key::Space) => self.write(' '),
            _ => self.write(key.name().chars().next()?),
        }
    }

    fn write(&mut self, character: char) -> Option<Command> {
        (self.text.len() < MAX_TEXT_LEN).then(|| self.text.push(character))?;
        Some(Command::Retype)
    }

    fn erase(&mut self) -> Option<Command> {
        self.text.pop().map(|_| Command::Retype)
    }
}
