//! Where a page's parts are, for drawing them and for the mouse.

use zedex_core::{controls::Button, picture::Area};

use super::{Command, Menu, Page, ROWS, thumbnail::Thumbnail};
use crate::{canvas, library::Cover};

pub const LEFT: usize = 12;
pub const WIDTH: usize = Area::NORMAL.width - 2 * LEFT;
pub const BAR_HEIGHT: usize = 14;
pub const ROW_HEIGHT: usize = 12;
pub const MARGIN: usize = 4;
pub const KEYBOARD_HEIGHT: usize = 64;
/// A picture and its caption are this many rows high.
const PICTURE_ROWS: usize = 12;
const ROWS_OVER_KEYBOARD: usize = 11;
const WHEEL_ROWS: isize = 3;

pub struct Layout {
    pub top: usize,
    pub height: usize,
    pub rows: usize,
    /// The item in the top row.
    pub first: usize,
    /// That of the items. Any picture has the rest.
    pub width: usize,
}

impl Menu {
    pub(super) fn layout(&self) -> Layout {
        let items = &self.content.items;
        let (picture_width, least_rows) = match self.page {
            Page::Library(_) | Page::Game(_) => (Cover::WIDTH + 12, ROWS),
            _ if items.iter().any(|it| it.thumbnail.is_some()) => {
                (Thumbnail::WIDTH + 12, PICTURE_ROWS)
            }
            _ => (0, 1),
        };
        let (most_rows, room) = match self.keyboard {
            Some(_) => (ROWS_OVER_KEYBOARD, Area::NORMAL.height - KEYBOARD_HEIGHT),
            None => (ROWS, Area::NORMAL.height),
        };
        let rows = items.len().max(least_rows).min(most_rows);
        let height = rows * ROW_HEIGHT + 2 * MARGIN;
        let first = match self.page.is_text() {
            true => self.cursor,
            false => self.first.unwrap_or(self.cursor.saturating_sub(rows / 2)),
        };
        Layout {
            top: (room - height) / 2 - 2,
            height,
            rows,
            first: first.min(items.len().saturating_sub(rows)),
            width: WIDTH - picture_width,
        }
    }

    /// The mouse has come to this place in the whole picture. Returns whether an item is there.
    pub fn point(&mut self, (x, y): (usize, usize)) -> bool {
        if self.page.is_text() || self.keyboard.as_mut().is_some_and(|it| it.point_at(x, y)) {
            return false;
        }
        let layout = self.layout();
        let row = y.wrapping_sub(Area::NORMAL.top + layout.top + MARGIN) / ROW_HEIGHT;
        let is_on_row =
            row < layout.rows && x.wrapping_sub(Area::NORMAL.left + LEFT) < layout.width;
        let is_on_item = is_on_row && layout.first + row < self.content.items.len();
        if is_on_item && self.cursor != layout.first + row {
            self.move_to(layout.first + row);
            // The list must not move from under the mouse.
            self.first = Some(layout.first);
        }
        is_on_item
    }

    pub fn click(&mut self, place: (usize, usize)) -> Option<Command> {
        if self
            .keyboard
            .as_mut()
            .is_some_and(|it| it.point_at(place.0, place.1))
        {
            return self.press(Button::South);
        }
        let is_on_item = self.point(place);
        let layout = self.layout();
        let x = place.0.wrapping_sub(Area::NORMAL.left + LEFT);
        let y = place.1.wrapping_sub(Area::NORMAL.top + layout.top);
        let item = self.chosen()?;
        if is_on_item {
            let back_arrow = layout.width.saturating_sub(canvas::width(&item.value) + 28);
            return match item.command.clone()? {
                Command::Step(setting, _) if x.wrapping_sub(back_arrow) < 16 => {
                    Some(Command::Step(setting, -1))
                }
                command => Some(command),
            };
        }
        let is_on_hints = (layout.height..layout.height + BAR_HEIGHT).contains(&y);
        match x {
            _ if is_on_hints && (WIDTH - 100..WIDTH).contains(&x) => self.press(Button::East),
            _ if y < layout.height && (layout.width..WIDTH).contains(&x) => self.more(),
            _ => None,
        }
    }

    /// The mouse's wheel has turned. Down is positive.
    pub fn scroll(&mut self, notches: isize) {
        let (first, rows) = (self.layout().first, notches.saturating_mul(WHEEL_ROWS));
        let cursor = self.cursor.saturating_add_signed(rows);
        self.move_to(cursor);
        self.first = Some(first.saturating_add_signed(rows));
    }
}
