//! Draws the on-screen keyboard: small and see-through over a game, and in BASIC's editor with its
//! legends where a 48K has them.

use super::{Keyboard, keyboard::LAYOUT, small_font};
use crate::{
    Key, charset,
    picture::{Area, WIDTH},
};

const KEY_WIDTH: usize = 32;
const KEY_HEIGHT: usize = 33;
const CAP_HEIGHT: usize = 19;
const HINT_HEIGHT: usize = 9;
const HEIGHT: usize = 4 * KEY_HEIGHT + HINT_HEIGHT + 1;
const COMPACT_KEY_WIDTH: usize = 24;
const COMPACT_KEY_HEIGHT: usize = 13;
const COMPACT_HEIGHT: usize = 4 * COMPACT_KEY_HEIGHT + HINT_HEIGHT;
const HINTS: &str = "◒ PRESS  ◐ DELETE  ◓ MOVE  ◑ CLOSE   L1 CAPS   R1 SYMBOL   R2 ENTER";

pub(super) const BLACK: u8 = 0;
const BLUE: u8 = 1;
const DARK_RED: u8 = 2;
pub(super) const GREY: u8 = 7;
const RED: u8 = 10;
const GREEN: u8 = 12;
pub(super) const CYAN: u8 = 13;
pub(super) const YELLOW: u8 = 14;
const WHITE: u8 = 15;

impl Keyboard {
    /// Draws over a [whole picture](Area::FULL) of palette indices, within [`Area::NORMAL`].
    pub fn draw(&self, pixels: &mut [u8]) {
        self.draw_with(&mut |x, y, colour| {
            if let Some(pixel) = pixels.get_mut(y * WIDTH + x) {
                *pixel = colour;
            }
        });
    }

    /// [`draw`](Self::draw), for a picture of another kind. `plot` gets x, y and a palette index.
    pub fn draw_with(&self, plot: &mut impl FnMut(usize, usize, u8)) {
        let (left, top, (width, height)) = self.placing();
        let pen = &mut Pen(|x, y, colour| plot(Area::NORMAL.left + x, top + y, colour));
        let (middle, has_legends) = (Area::NORMAL.width / 2, self.prompt.is_editing());
        if has_legends {
            pen.fill(0, 0, Area::NORMAL.width, HEIGHT, BLACK);
        } else {
            let width = small_font::width(HINTS) + 6;
            pen.fill(middle - width / 2, 4 * height, width, HINT_HEIGHT, BLACK);
        }
        for (row, keys) in LAYOUT.into_iter().enumerate() {
            for (column, key) in keys.into_iter().enumerate() {
                let (x, y) = (left - Area::NORMAL.left + column * width, row * height);
                if has_legends {
                    self.draw_key(pen, key, x, y + 1);
                } else {
                    self.draw_compact_key(pen, key, x, y);
                }
            }
        }
        pen.centred(
            middle,
            4 * height + 2 + usize::from(has_legends),
            HINTS,
            CYAN,
        );
    }

    /// Puts the cursor on the key at this place in the [whole picture](Area::FULL), if there is one.
    pub fn point_at(&mut self, x: usize, y: usize) -> bool {
        let (left, top, (width, height)) = self.placing();
        let (column, row) = (x.wrapping_sub(left) / width, y.wrapping_sub(top) / height);
        let is_on_key = column < LAYOUT[0].len() && row < LAYOUT.len();
        if is_on_key {
            (self.column, self.row) = (column as u8, row as u8);
        }
        is_on_key
    }

    /// The left and top of the keys in the whole picture, and the size of each.
    fn placing(&self) -> (usize, usize, (usize, usize)) {
        let (key, height) = if self.prompt.is_editing() {
            ((KEY_WIDTH, KEY_HEIGHT), HEIGHT)
        } else {
            ((COMPACT_KEY_WIDTH, COMPACT_KEY_HEIGHT), COMPACT_HEIGHT)
        };
        let area = Area::NORMAL;
        let drop = if self.is_at_top {
            0
        } else {
            area.height - height
        };
        (
            area.left + (area.width - 10 * key.0) / 2,
            area.top + drop,
            key,
        )
    }

    /// The picture shows between the keys, and through all of a cap but its name and its lower edge.
    fn draw_compact_key(
        &self,
        pen: &mut Pen<impl FnMut(usize, usize, u8)>,
        key: Key,
        x: usize,
        y: usize,
    ) {
        let (width, height) = (COMPACT_KEY_WIDTH - 1, COMPACT_KEY_HEIGHT - 1);
        let (paper, ink) = match key {
            _ if (self.down | self.latched).contains(key) => (YELLOW, BLACK),
            _ if key == self.key() => (CYAN, BLACK),
            _ => (BLUE, WHITE),
        };
        if paper == BLUE {
            for (step, colour) in (0..width).zip([GREY, BLACK].into_iter().cycle()) {
                pen.fill(x + step, y + height - 1, 1, 1, colour);
            }
        } else {
            pen.fill(x, y, width, height, paper);
        }
        let buffer = &mut [0; 4];
        let name = match spelt(key.legends().symbol, buffer) {
            symbol if self.latched.contains(Key::Sym) && !symbol.is_empty() => symbol,
            _ => key.name(),
        };
        let name_width = (small_font::width(name) + 4).min(width);
        pen.fill(x + (width - name_width) / 2, y + 1, name_width, 9, paper);
        pen.centred(x + width / 2, y + 3, name, ink);
    }

    fn draw_key(&self, pen: &mut Pen<impl FnMut(usize, usize, u8)>, key: Key, x: usize, y: usize) {
        let (legends, middle, cap_top) = (key.legends(), x + KEY_WIDTH / 2, y + 7);
        let is_down = (self.down | self.latched).contains(key);
        let cap = match key {
            _ if is_down => YELLOW,
            _ if key == self.key() => CYAN,
            _ => GREY,
        };
        if key == self.key() {
            pen.fill(x, cap_top - 1, KEY_WIDTH, CAP_HEIGHT + 2, WHITE);
        }
        pen.fill(x + 1, cap_top, KEY_WIDTH - 2, CAP_HEIGHT, cap);

        let two_lines = match key {
            Key::Caps => Some(["CAPS", "SHIFT"]),
            Key::Sym => Some(["SYMBOL", "SHIFT"]),
            Key::Space => Some(["SPACE", ""]),
            Key::Enter => Some(["ENTER", ""]),
            _ => None,
        };
        if let Some([first, second]) = two_lines {
            let ink = if key == Key::Sym { DARK_RED } else { BLACK };
            pen.centred(
                middle,
                cap_top + if second.is_empty() { 7 } else { 4 },
                first,
                ink,
            );
            pen.centred(middle, cap_top + 11, second, ink);
        } else {
            let drop = if legends.keyword.is_some() { 1 } else { 4 };
            pen.text(x + 3, cap_top + drop, key.name(), 2, BLACK);
        }

        let buffer = &mut [0; 4];
        let symbol = spelt(legends.symbol, buffer);
        pen.text(
            x + KEY_WIDTH - 2 - small_font::width(symbol),
            cap_top + 3,
            symbol,
            1,
            DARK_RED,
        );
        pen.centred(middle, cap_top + 13, spelt(legends.keyword, buffer), BLACK);
        pen.centred(middle, y + 1, spelt(legends.extended, buffer), GREEN);
        pen.centred(middle, y + 1, shortened(legends.caps.unwrap_or("")), WHITE);
        pen.centred(
            middle,
            cap_top + CAP_HEIGHT + 1,
            spelt(legends.extended_symbol, buffer),
            RED,
        );
    }
}

fn spelt(code: Option<u8>, buffer: &mut [u8; 4]) -> &str {
    match (
        code.and_then(charset::keyword),
        code.and_then(charset::to_char),
    ) {
        (Some(keyword), _) => shortened(keyword),
        (_, Some(character)) => character.encode_utf8(buffer),
        _ => "",
    }
}

fn shortened(legend: &str) -> &str {
    match legend {
        "RANDOMIZE" => "RAND",
        "CONTINUE" => "CONT",
        "CAPS LOCK" => "LOCK",
        "TRUE VIDEO" => "TRUE",
        "INV VIDEO" => "INV",
        "GRAPHICS" => "GRAPH",
        other => other,
    }
}

pub(super) struct Pen<F>(pub F);

impl<F: FnMut(usize, usize, u8)> Pen<F> {
    #[inline(never)]
    pub fn fill(&mut self, left: usize, top: usize, width: usize, height: usize, colour: u8) {
        for y in top..top + height {
            (left..left + width).for_each(|x| self.0(x, y, colour));
        }
    }

    #[inline(never)]
    pub fn text(&mut self, mut left: usize, top: usize, text: &str, scale: usize, colour: u8) {
        for glyph in text.chars().map(small_font::glyph) {
            for (x, y) in glyph.ink() {
                self.fill(left + x * scale, top + y * scale, scale, scale, colour);
            }
            left += (glyph.width + 1) * scale;
        }
    }

    pub fn centred(&mut self, middle: usize, top: usize, text: &str, colour: u8) {
        self.text(
            middle.saturating_sub(small_font::width(text) / 2),
            top,
            text,
            1,
            colour,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Machine;

    #[test]
    fn every_legend_has_its_glyphs_and_fits_its_key() {
        for code in (0x21..0x61).chain(0x7B..=0x7F).chain(0xA5..=0xFF) {
            let buffer = &mut [0; 4];
            let legend = spelt(Some(code), buffer);
            let has_ink = |c| c == ' ' || small_font::glyph(c).ink().next().is_some();
            assert!(legend.chars().all(has_ink), "{legend}");
            assert!(small_font::width(legend) < KEY_WIDTH, "{legend}");
        }
    }

    #[test]
    fn it_stays_within_the_normal_border_at_either_end() {
        let mut keyboard = Keyboard::new(&Machine::off());
        for is_at_top in [false, true] {
            keyboard.is_at_top = is_at_top;
            keyboard.draw_with(&mut |x, y, _| {
                assert!((16..336).contains(&x) && (24..264).contains(&y));
            });
        }
    }
}
