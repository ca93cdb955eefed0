//! Drawing over the picture, in the Spectrum's own font and colours.

use zedex_core::{
    picture::{Area, WIDTH},
    roms,
};

pub const BLACK: u8 = 0;
pub const BLUE: u8 = 1;
pub const RED: u8 = 10;
pub const GREEN: u8 = 12;
pub const CYAN: u8 = 13;
pub const YELLOW: u8 = 14;
pub const GREY: u8 = 7;
pub const WHITE: u8 = 15;

/// Places count from the top left of `area`, and nothing is drawn outside it.
pub struct Canvas<'a> {
    pub pixels: &'a mut [u8],
    pub area: Area,
}

impl Canvas<'_> {
    pub fn plot(&mut self, x: usize, y: usize, colour: u8) {
        if x < self.area.width && y < self.area.height {
            self.pixels[(self.area.top + y) * WIDTH + self.area.left + x] = colour;
        }
    }

    pub fn fill(&mut self, left: usize, top: usize, width: usize, height: usize, colour: u8) {
        for y in top..top + height {
            (left..left + width).for_each(|x| self.plot(x, y, colour));
        }
    }

    pub fn text(&mut self, left: usize, top: usize, text: &str, colour: u8) {
        for (column, character) in text.chars().enumerate() {
            for (y, row) in glyph(character).into_iter().enumerate() {
                for x in (0..8).filter(|x| row & 0x80 >> x != 0) {
                    self.plot(left + 8 * column + x, top + y, colour);
                }
            }
        }
    }

    /// The four slanting stripes of the Spectrum's case, 32 pixels wide at each line.
    pub fn stripes(&mut self, left: usize, top: usize, height: usize) {
        for y in 0..height {
            for (index, colour) in [RED, YELLOW, GREEN, CYAN].into_iter().enumerate() {
                self.fill(left + height - y + 8 * index, top + y, 8, 1, colour);
            }
        }
    }
}

/// The width of `text` in pixels.
pub fn width(text: &str) -> usize {
    8 * text.chars().count()
}

fn glyph(character: char) -> [u8; 8] {
    match character {
        '▶' => [0, 0x20, 0x30, 0x38, 0x3C, 0x38, 0x30, 0x20],
        '◀' => [0, 0x04, 0x0C, 0x1C, 0x3C, 0x1C, 0x0C, 0x04],
        '▲' => [0, 0, 0x10, 0x38, 0x7C, 0xFE, 0, 0],
        '▼' => [0, 0, 0xFE, 0x7C, 0x38, 0x10, 0, 0],
        '■' => [0, 0x7E, 0x7E, 0x7E, 0x7E, 0x7E, 0x7E, 0],
        '★' => [0x10, 0x10, 0xFE, 0x7C, 0x38, 0x6C, 0x44, 0],
        '·' => [0, 0, 0, 0x18, 0x18, 0, 0, 0],
        '…' => [0, 0, 0, 0, 0, 0, 0x54, 0],
        // Messages quote with this, and the Spectrum has £ in its place.
        '`' => glyph('\''),
        ' '..='~' | '£' | '©' | '↑' => roms::glyph(character),
        _ => {
            let plain = deunicode::deunicode_char(character).and_then(|it| it.chars().next());
            roms::glyph(plain.unwrap_or('?'))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_of_ascii_can_be_shown() {
        let lacking = (' '..='~').filter(|&character| glyph(character) == glyph('?'));
        assert_eq!(String::from_iter(lacking), "?");
    }

    #[test]
    fn other_letters_are_shown_as_the_nearest_plain_ones() {
        assert_eq!(
            ['ñ', 'É', 'Д', '’'].map(glyph),
            ['n', 'E', 'D', '\''].map(glyph)
        );
    }
}
