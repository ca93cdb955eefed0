//! The menu: pages of items, and moving among them. Choosing an item gives a [`Command`].

mod browser;
mod context;
mod control_pages;
mod draw;
mod help;
mod item;
mod layout;
mod library_pages;
mod main_page;
mod media_pages;
mod option_pages;
mod save_pages;
mod thumbnail;
mod typing;

pub use context::Context;
pub use item::{Command, KeyTarget, Page, Purpose, Setting, Shelf};

use std::path::Path;

use zedex_core::controls::{Button, Keyboard};

use crate::pads::SetUp;
use item::{Item, PageContent};

/// The items that are seen at once.
const ROWS: usize = 14;

pub struct Menu {
    page: Page,
    content: PageContent,
    cursor: usize,
    /// The pages to go back to, each with its cursor and its text.
    back_stack: Vec<(Page, usize, String)>,
    /// The item in the top row, while the mouse keeps the list from following the cursor.
    first: Option<usize>,
    /// What has been typed: a search, or a POKE.
    text: String,
    keyboard: Option<Keyboard>,
    /// Frames since the cursor moved, to scroll a long label by.
    frames: usize,
}

impl Menu {
    pub fn new(page: Page, context: &Context) -> Self {
        Self::showing(context.content(&page, ""), page)
    }

    /// The question that a pad's set-up has come to.
    pub fn of_set_up(set_up: &SetUp) -> Self {
        Self::showing(control_pages::set_up(set_up), Page::Main)
    }

    fn showing(content: PageContent, page: Page) -> Self {
        Self {
            keyboard: matches!(page, Page::Key(_) | Page::Poke).then(Keyboard::default),
            first: None,
            text: String::new(),
            page,
            cursor: content.start,
            content,
            back_stack: Vec::new(),
            frames: 0,
        }
    }

    pub fn enter(&mut self, page: Page, context: &Context) {
        let left = std::mem::replace(self, Self::new(page, context));
        self.back_stack = left.back_stack;
        match (left.page, &self.page) {
            // Back leaves the browser, however many folders were passed through.
            (Page::Folder(from, _), Page::Folder(..)) => {
                let leads_back = |item: &Item| matches!(&item.command, Some(Command::Go(Page::Folder(to, _))) if *to == from);
                let mut items = self.content.items.iter();
                let place = items.position(leads_back).filter(|&place| place > 0);
                self.cursor = place.unwrap_or(self.cursor);
            }
            (page, _) => self.back_stack.push((page, left.cursor, left.text)),
        }
    }

    /// Returns whether there was a page to go back to.
    pub fn back(&mut self, context: &Context) -> bool {
        if self.is_library() && !self.text.is_empty() {
            self.text.clear();
            self.retype(context);
            return true;
        }
        let Some(previous) = self.back_stack.pop() else {
            return false;
        };
        (self.page, self.cursor, self.text) = previous;
        (self.first, self.keyboard) = (None, None);
        self.refresh(context);
        true
    }

    /// Makes the page show what has just been changed.
    pub fn refresh(&mut self, context: &Context) {
        let first = self.first;
        self.content = context.content(&self.page, &self.text);
        self.move_to(self.cursor);
        self.first = first;
    }

    /// Shows what has been typed, with the cursor on the first match.
    pub fn retype(&mut self, context: &Context) {
        self.refresh(context);
        self.move_to(self.content.start);
    }

    /// The library has changed. A cursor that has been moved stays on its game.
    pub fn relist(&mut self, context: &Context) {
        if self.is_library() {
            let chosen = self.chosen().filter(|_| self.cursor != self.content.start);
            let command = chosen.and_then(|item| item.command.clone());
            self.refresh(context);
            let mut items = self.content.items.iter();
            let place = items.position(|item| command.is_some() && item.command == command);
            if place != Some(self.cursor) {
                self.move_to(place.unwrap_or(self.content.start));
            }
        }
    }

    pub fn show_keyboard(&mut self) {
        self.keyboard = Some(Keyboard::default());
    }

    pub fn has_keyboard(&self) -> bool {
        self.keyboard.is_some()
    }

    pub fn is_library(&self) -> bool {
        matches!(self.page, Page::Library(_))
    }

    /// The files whose covers may soon be looked at, the nearest to the cursor first.
    pub fn games_in_reach(&self) -> impl Iterator<Item = &Path> {
        let places =
            (0..ROWS).flat_map(|step| [self.cursor + step, self.cursor.wrapping_sub(step)]);
        places.filter_map(|place| {
            Some(
                self.content
                    .items
                    .get(place)?
                    .game
                    .as_ref()?
                    .paths
                    .first()?
                    .as_path(),
            )
        })
    }

    /// Leads to the page of the library's game that is under the cursor.
    fn more(&self) -> Option<Command> {
        let game = self
            .chosen()?
            .game
            .clone()
            .filter(|it| !it.paths.is_empty())?;
        self.is_library().then_some(Command::Go(Page::Game(game)))
    }

    pub fn press(&mut self, button: Button) -> Option<Command> {
        if self.keyboard.is_some() {
            return self.press_on_keyboard(button);
        }
        let count = self.content.items.len().max(1);
        let command = self.chosen().and_then(|item| item.command.clone());
        match (button, command) {
            (Button::Up, _) => self.move_to((self.cursor + count - 1) % count),
            (Button::Down, _) => self.move_to((self.cursor + 1) % count),
            (Button::Left, Some(Command::Step(setting, _))) => {
                return Some(Command::Step(setting, -1));
            }
            (Button::Right, Some(step @ Command::Step(..))) => return Some(step),
            (Button::Left | Button::L1, _) => self.move_to(self.cursor.saturating_sub(ROWS)),
            (Button::Right | Button::R1, _) => self.move_to(self.cursor + ROWS),
            (Button::L2, _) => self.move_to_other_initial((0..self.cursor).rev()),
            (Button::R2, _) => self.move_to_other_initial(self.cursor..count),
            (Button::KEYBOARD, _) if self.is_library() => self.show_keyboard(),
            (Button::South | Button::West | Button::North, _) if self.page.is_text() => {
                return Some(Command::Back);
            }
            (Button::South, command) => return command,
            // The one button of a stick may be any of these.
            (Button::West | Button::North, command) => return self.more().or(command),
            (Button::East, _) => return Some(Command::Back),
            (Button::MENU, _) => return Some(Command::Close),
            _ => {}
        }
        None
    }

    /// Moves to the next item that starts with `letter`.
    fn seek(&mut self, letter: char) {
        let count = self.content.items.len();
        let mut onward = (1..=count).map(|step| (self.cursor + step) % count);
        let wanted = letter.to_lowercase().next();
        let found = onward.find(|&place| self.initial(place) == wanted);
        self.move_to(found.unwrap_or(self.cursor));
    }

    fn move_to_other_initial(&mut self, mut places: impl Iterator<Item = usize>) {
        let found = places.find(|&place| self.initial(place) != self.initial(self.cursor));
        self.move_to(found.unwrap_or(self.cursor));
    }

    fn initial(&self, place: usize) -> Option<char> {
        let label = &self.content.items.get(place)?.label;
        let label = label.strip_prefix("The ").unwrap_or(label);
        label.chars().flat_map(char::to_lowercase).next()
    }

    fn move_to(&mut self, place: usize) {
        let rows_from_cursor = if self.page.is_text() { ROWS } else { 1 };
        self.cursor = place.min(self.content.items.len().saturating_sub(rows_from_cursor));
        (self.frames, self.first) = (0, None);
    }

    fn chosen(&self) -> Option<&Item> {
        self.content.items.get(self.cursor)
    }

    /// The label and the value under the cursor.
    #[cfg(test)]
    pub fn line(&self) -> (&str, &str) {
        if let Some(keyboard) = &self.keyboard {
            return (keyboard.key().name(), "key");
        }
        self.chosen()
            .map_or(("", ""), |item| (&item.label, &item.value))
    }
}
