//! The menu's look, after that of the 128K's own.

use zedex_core::picture::Area;

use super::{
    Command, Item, Menu, Page, ROWS,
    layout::{BAR_HEIGHT, KEYBOARD_HEIGHT, LEFT, Layout, MARGIN, ROW_HEIGHT, WIDTH},
    thumbnail::Thumbnail,
};
use crate::{
    canvas::{self, BLACK, BLUE, CYAN, Canvas, GREEN, GREY, RED, WHITE, YELLOW},
    library::{Cover, Covers, Entry},
    view::{DIM, dimmed},
};

const FAINT: u8 = DIM + WHITE;
const LINE_HEIGHT: usize = 10;

impl Menu {
    /// Call once a frame.
    pub fn draw(&mut self, pixels: &mut [u8], covers: &Covers) {
        self.frames += 1;
        pixels.iter_mut().for_each(|pixel| *pixel = dimmed(*pixel));
        let area = Area::NORMAL;
        let canvas = &mut Canvas { pixels, area };
        let items = &self.content.items;
        let layout @ Layout {
            top,
            height: body_height,
            rows,
            first,
            width,
        } = self.layout();

        // The outer line parts the black bars from a black picture.
        for (edge, colour) in [(1, FAINT), (0, BLACK)] {
            canvas.fill(
                LEFT - 1 - edge,
                (top - BAR_HEIGHT).saturating_sub(edge),
                WIDTH + 2 + 2 * edge,
                body_height + 2 * (BAR_HEIGHT + edge),
                colour,
            );
        }
        canvas.fill(LEFT, top, WIDTH, body_height, WHITE);
        let title = excerpt(&self.content.title, 28, 0);
        canvas.text(LEFT + 8, top - BAR_HEIGHT + 3, &title, WHITE);
        canvas.stripes(LEFT + WIDTH - 56, top - BAR_HEIGHT, BAR_HEIGHT);
        self.draw_hints(canvas, top + body_height + 3);

        for (row, item) in items[first..].iter().take(rows).enumerate() {
            let chosen_for = (first + row == self.cursor && self.has_bar()).then_some(self.frames);
            let row_top = top + MARGIN + row * ROW_HEIGHT;
            draw_item(canvas, item, row_top, width, self.ink_of(item), chosen_for);
        }
        if items.len() > rows {
            let length = (body_height * rows / items.len()).max(6);
            let offset = (body_height - length) * first / (items.len() - rows);
            canvas.fill(LEFT + WIDTH - 3, top, 3, body_height, GREY);
            canvas.fill(LEFT + WIDTH - 3, top + offset, 3, length, BLUE);
        }
        if let Some(thumbnail) = self.chosen().and_then(|item| item.thumbnail.as_ref()) {
            draw_thumbnail(canvas, thumbnail, LEFT + width + 6, top + 8);
        }
        if let Some(game) = self.chosen().and_then(|item| item.game.as_ref()) {
            draw_game(canvas, game, covers, &layout);
        }
        if let Some(keyboard) = &self.keyboard {
            canvas.fill(
                0,
                area.height - KEYBOARD_HEIGHT,
                area.width,
                KEYBOARD_HEIGHT,
                BLACK,
            );
            keyboard.draw(canvas.pixels);
            // Its own hints are for typing into the Spectrum.
            canvas.fill(0, area.height - 9, area.width, 9, BLACK);
        }
    }

    fn has_bar(&self) -> bool {
        !matches!(self.page, Page::Key(_) | Page::Poke) && !self.page.is_text()
    }

    /// In the library, what is not a game stands apart from those that are.
    fn ink_of(&self, item: &Item) -> u8 {
        match item.command {
            None if item.thumbnail.is_some() => FAINT,
            None | Some(Command::Open(..) | Command::Basic) => BLACK,
            _ if self.is_library() => BLUE,
            _ => BLACK,
        }
    }

    fn draw_hints(&self, canvas: &mut Canvas, top: usize) {
        match self.chosen().and_then(|item| item.command.as_ref()) {
            _ if matches!(self.page, Page::Key(_)) => {}
            None if self.page.is_text() && self.content.items.len() > ROWS => {
                canvas.text(LEFT + 6, top, "▲▼ Scroll", GREY);
            }
            _ if self.keyboard.is_some() => {
                canvas.text(LEFT + 6, top, "CAPS: del  ENTER: done", GREY);
            }
            Some(_) if self.more().is_some() => {
                draw_face_buttons(canvas, LEFT + 8, top, (1, 2), GREEN);
                canvas.text(LEFT + 22, top, "Play", GREY);
                draw_face_buttons(canvas, LEFT + 80, top, (0, 1), YELLOW);
                canvas.text(LEFT + 94, top, "Tab: more", GREY);
            }
            Some(Command::Step(..)) => canvas.text(LEFT + 6, top, "◀▶ Change", GREY),
            Some(_) => {
                draw_face_buttons(canvas, LEFT + 8, top, (1, 2), GREEN);
                canvas.text(LEFT + 22, top, "Enter: choose", GREY);
            }
            None => {}
        }
        // While a pad is being set up, its buttons are answers, and no item can be chosen.
        let has_commands = self.content.items.iter().any(|item| item.command.is_some());
        if has_commands || self.page.is_text() || self.has_keyboard() {
            draw_face_buttons(canvas, LEFT + WIDTH - 94, top, (2, 1), RED);
        }
        canvas.text(LEFT + WIDTH - 80, top, "Esc: back", GREY);
    }
}

/// Pads letter their buttons in different ways, so a button is shown by its place.
fn draw_face_buttons(
    canvas: &mut Canvas,
    left: usize,
    top: usize,
    lit: (usize, usize),
    colour: u8,
) {
    for (x, y) in [(1, 0), (0, 1), (2, 1), (1, 2)] {
        let colour = if (x, y) == lit { colour } else { FAINT };
        canvas.fill(left + 3 * x, top + 3 * y, 3, 3, colour);
    }
}

fn draw_item(
    canvas: &mut Canvas,
    item: &Item,
    top: usize,
    width: usize,
    ink: u8,
    chosen_for: Option<usize>,
) {
    let mut value = excerpt(&item.value, 22, 0);
    if item.is_heading {
        canvas.fill(LEFT, top, width, ROW_HEIGHT, YELLOW);
    }
    if chosen_for.is_some() {
        canvas.fill(LEFT, top, width, ROW_HEIGHT, CYAN);
        if matches!(item.command, Some(Command::Step(..))) {
            value = format!("◀{value}▶");
        }
    }
    let value_width = canvas::width(&value);
    let gap = if value.is_empty() { 0 } else { 8 };
    let columns = (width - 16).saturating_sub(value_width + gap) / 8;
    let label = excerpt(&item.label, columns, chosen_for.unwrap_or(0));
    canvas.text(LEFT + 8, top + 2, &label, ink);
    canvas.text(LEFT + width - 8 - value_width, top + 2, &value, BLUE);
}

fn draw_thumbnail(canvas: &mut Canvas, thumbnail: &Thumbnail, left: usize, top: usize) {
    let (pixels, caption) = thumbnail.pixels_and_caption();
    let (width, height) = (Thumbnail::WIDTH, Thumbnail::HEIGHT);
    canvas.fill(left - 1, top - 1, width + 2, height + 2, BLACK);
    canvas.fill(left, top, width, height, GREY);
    draw_picture(canvas, pixels, width, left, top);
    let caption = excerpt(caption, width / 8, 0);
    let indent = (width - canvas::width(&caption)) / 2;
    canvas.text(left + indent, top + height + 7, &caption, BLUE);
}

/// A game's cover, and under it as much as there is room for of its title, publisher and year.
fn draw_game(canvas: &mut Canvas, game: &Entry, covers: &Covers, layout: &Layout) {
    let (left, top, columns) = (
        LEFT + layout.width + 4,
        layout.top + MARGIN + 1,
        Cover::WIDTH / 8,
    );
    canvas.fill(
        left - 1,
        top - 1,
        Cover::WIDTH + 2,
        Cover::HEIGHT + 2,
        BLACK,
    );
    match game.paths.first().and_then(|path| covers.get(path)) {
        Some(Cover::Picture(pixels)) => draw_picture(canvas, pixels, Cover::WIDTH, left, top),
        Some(Cover::Lacking(why)) => {
            canvas.text(
                left + (Cover::WIDTH - canvas::width(why)) / 2,
                top + 44,
                why,
                GREY,
            );
        }
        None => {}
    }
    let title = &game.title;
    let versions = Some(game.paths.len())
        .filter(|&count| count > 1)
        .map(|count| format!("{count} files"));
    let facts = [
        Some(title.publisher.clone()),
        Some(title.year.clone()),
        versions,
    ];
    let facts = facts.into_iter().flatten().filter(|it| !it.is_empty());
    let name = textwrap::wrap(&title.name, columns).into_iter().take(3);
    let lines = name
        .map(|line| (line.into_owned(), BLACK))
        .chain(facts.map(|line| (line, BLUE)));
    let room = (layout.height - Cover::HEIGHT - 10) / LINE_HEIGHT;
    for (row, (line, colour)) in lines.take(room).enumerate() {
        let line = excerpt(&line, columns, 0);
        canvas.text(
            left,
            top + Cover::HEIGHT + 5 + row * LINE_HEIGHT,
            &line,
            colour,
        );
    }
}

fn draw_picture(canvas: &mut Canvas, pixels: &[u8], width: usize, left: usize, top: usize) {
    for (index, &colour) in pixels.iter().enumerate() {
        canvas.plot(left + index % width, top + index / width, colour);
    }
}

/// As much of `text` as fits. Over the frames it slides along to show its end, and starts again.
fn excerpt(text: &str, columns: usize, frames: usize) -> String {
    const REST_STEPS: usize = 8;
    let hidden = text.chars().count().saturating_sub(columns);
    let step = frames / 6 % (hidden + 2 * REST_STEPS);
    let skipped = step.saturating_sub(REST_STEPS).min(hidden);
    let rest = text.chars().skip(skipped);
    if skipped == hidden {
        return rest.collect();
    }
    rest.take(columns.saturating_sub(1)).chain(['…']).collect()
}
