//! What the X server shows, and the text in it.

use std::{collections::HashSet, fs, path::Path};

use zedex_core::{Model, roms};

pub const WIDTH: usize = 320;
pub const HEIGHT: usize = 240;

const CYAN: [u8; 3] = [0, 255, 255];

/// Blue, green, red and a spare byte for each pixel. Every wait takes many of these, in code that is
/// not optimised, so they are searched as they come.
pub struct Screenshot(Vec<u8>);

fn rom_font() -> &'static [u8] {
    &roms::for_model(Model::Spectrum48)[0x3D00..]
}

/// Some text as pixels, with the ink first, since most of a screen has none.
struct Lettering {
    width: usize,
    dots: Vec<Dot>,
}

/// A pixel, and the top right corner of its glyph, which is paper. Both count from the text's start.
struct Dot {
    at: usize,
    paper: usize,
    is_ink: bool,
}

impl Lettering {
    fn new(font: &[u8], text: &str) -> Self {
        let dot = |x: usize, y: usize| Dot {
            at: y * WIDTH + x,
            paper: x | 7,
            is_ink: font[usize::from(text.as_bytes()[x / 8] - b' ') * 8 + y] & 0x80 >> (x % 8) != 0,
        };
        let width = 8 * text.len();
        let mut dots = Vec::from_iter((0..8 * width).map(|it| dot(it / 8, it % 8)));
        dots.sort_by_key(|dot| !dot.is_ink);
        Self { width, dots }
    }
}

impl Screenshot {
    /// Reads Xvfb's frame buffer, which is an XWD file that ends in its 32-bit pixels.
    pub fn read(path: &Path) -> Self {
        let mut file = fs::read(path).unwrap();
        Self(file.split_off(file.len() - 4 * WIDTH * HEIGHT))
    }

    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        let bgr = &self.0[4 * (y * WIDTH + x)..];
        [bgr[2], bgr[1], bgr[0]]
    }

    fn rgb(&self) -> impl Iterator<Item = [u8; 3]> {
        self.0.chunks(4).map(|bgr| [bgr[2], bgr[1], bgr[0]])
    }

    /// Whether it is all of one colour.
    pub fn is_blank(&self) -> bool {
        self.0[4..] == self.0[..self.0.len() - 4] || self.rgb().all(|it| it == self.pixel(0, 0))
    }

    /// Whether the on-screen keyboard is shown, with its cursor on the first key.
    pub fn has_keyboard(&self) -> bool {
        self.pixel(41, 180) == CYAN
    }

    pub fn colours(&self) -> usize {
        let mut runs = Vec::from_iter(self.rgb());
        runs.dedup();
        HashSet::<_>::from_iter(runs).len()
    }

    /// Whether `text` is anywhere to be seen in the ROM's font.
    pub fn shows(&self, text: &str) -> bool {
        self.shows_in(rom_font(), text)
    }

    pub fn shows_on_line(&self, text: &str, top: usize) -> bool {
        self.has(&Lettering::new(rom_font(), text), top)
    }

    /// The top of the first line that has `text`.
    pub fn line_with(&self, text: &str) -> Option<usize> {
        self.find(&Lettering::new(rom_font(), text))
    }

    /// Whether `text` is on the menu's cyan bar.
    pub fn points_at(&self, text: &str) -> bool {
        self.bar()
            .is_some_and(|top| self.shows_on_line(text, top + 2))
    }

    /// The top line of the menu's bar.
    pub fn bar(&self) -> Option<usize> {
        let is_bar = |y: usize| (12..112).all(|x| self.pixel(x, y) == CYAN);
        (0..HEIGHT - 12).find(|&y| is_bar(y) && is_bar(y + 11))
    }

    /// The pixels of the menu's bar, which tell one item from another even as the page scrolls.
    pub fn bar_line(&self) -> Option<Vec<[u8; 3]>> {
        let rows = self.bar().map(|top| top..top + 12)?;
        let row = |y| (12..140).map(move |x| self.pixel(x, y));
        Some(rows.flat_map(row).collect())
    }

    pub fn shows_in(&self, font: &[u8], text: &str) -> bool {
        self.find(&Lettering::new(font, text)).is_some()
    }

    fn find(&self, lettering: &Lettering) -> Option<usize> {
        (0..=HEIGHT - 8).find(|&top| self.has(lettering, top))
    }

    fn has(&self, lettering: &Lettering, top: usize) -> bool {
        let bytes = &self.0[4 * top * WIDTH..];
        let fits = |left: usize, dot: &Dot| {
            let (at, paper) = (4 * (left + dot.at), 4 * (left + dot.paper));
            let is_ink = bytes[at] != bytes[paper]
                || bytes[at + 1] != bytes[paper + 1]
                || bytes[at + 2] != bytes[paper + 2];
            is_ink == dot.is_ink
        };
        let first = &lettering.dots[0];
        (0..WIDTH - lettering.width + 1)
            .any(|left| fits(left, first) && lettering.dots.iter().all(|dot| fits(left, dot)))
    }

    pub fn save(&self, path: &Path) {
        let mut encoder =
            png::Encoder::new(fs::File::create(path).unwrap(), WIDTH as u32, HEIGHT as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header().unwrap();
        let pixels = Vec::from_iter(self.rgb().flatten());
        writer.write_image_data(&pixels).unwrap();
    }
}
