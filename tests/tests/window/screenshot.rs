//! What the X server shows, and the text in it.

use std::{collections::HashSet, fs, path::Path};

use zedex_core::{Model, roms};

pub const WIDTH: usize = 320;
pub const HEIGHT: usize = 240;

pub struct Screenshot(Vec<[u8; 3]>);

fn rom_font() -> &'static [u8] {
    &roms::for_model(Model::Spectrum48)[0x3D00..]
}

impl Screenshot {
    /// Reads Xvfb's frame buffer, which is an XWD file that ends in its 32-bit pixels.
    pub fn read(path: &Path) -> Self {
        let file = fs::read(path).unwrap();
        let pixels = file[file.len() - 4 * WIDTH * HEIGHT..].chunks(4);
        Self(pixels.map(|bgr| [bgr[2], bgr[1], bgr[0]]).collect())
    }

    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.0[y * WIDTH + x]
    }

    /// Whether the on-screen keyboard is shown, with its cursor on the first key.
    pub fn has_keyboard(&self) -> bool {
        self.pixel(41, 180) == [0, 255, 255]
    }

    pub fn colours(&self) -> usize {
        self.0.iter().collect::<HashSet<_>>().len()
    }

    /// Whether `text` is anywhere to be seen in the ROM's font.
    pub fn shows(&self, text: &str) -> bool {
        self.shows_in(rom_font(), text)
    }

    pub fn shows_on_line(&self, text: &str, top: usize) -> bool {
        self.shows_at(rom_font(), text, top)
    }

    /// The top of the first line that has `text`.
    pub fn line_with(&self, text: &str) -> Option<usize> {
        (0..=HEIGHT - 8).find(|&top| self.shows_on_line(text, top))
    }

    /// Whether `text` is on the menu's cyan bar.
    pub fn points_at(&self, text: &str) -> bool {
        self.bar()
            .is_some_and(|top| self.shows_at(rom_font(), text, top + 2))
    }

    /// The top line of the menu's bar.
    pub fn bar(&self) -> Option<usize> {
        let is_bar = |y: usize| {
            self.0[y * WIDTH + 12..][..100]
                .iter()
                .all(|rgb| *rgb == [0, 255, 255])
        };
        (0..HEIGHT - 12).find(|&y| is_bar(y) && is_bar(y + 11))
    }

    /// The pixels of the menu's bar, which tell one item from another even as the page scrolls.
    pub fn bar_line(&self) -> Option<Vec<[u8; 3]>> {
        let rows = self.bar().map(|top| top..top + 12)?;
        Some(
            rows.flat_map(|y| &self.0[y * WIDTH + 12..][..128])
                .copied()
                .collect(),
        )
    }

    pub fn shows_in(&self, font: &[u8], text: &str) -> bool {
        (0..=HEIGHT - 8).any(|top| self.shows_at(font, text, top))
    }

    fn shows_at(&self, font: &[u8], text: &str, top: usize) -> bool {
        let is_ink = |x: usize, y: usize| {
            font[usize::from(text.as_bytes()[x / 8] - b' ') * 8 + y] & 0x80 >> (x % 8) != 0
        };
        let width = 8 * text.len();
        let is_at = |left: usize| {
            let pixel = |x: usize, y: usize| self.0[(top + y) * WIDTH + left + x];
            // A glyph's top right corner is paper.
            (0..width).all(|x| (0..8).all(|y| (pixel(x, y) != pixel(x | 7, 0)) == is_ink(x, y)))
        };
        (0..=WIDTH - width).any(is_at)
    }

    pub fn save(&self, path: &Path) {
        let mut encoder =
            png::Encoder::new(fs::File::create(path).unwrap(), WIDTH as u32, HEIGHT as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header().unwrap();
        writer.write_image_data(self.0.as_flattened()).unwrap();
    }
}
