//! Pictures side by side, each over its caption in the Spectrum's own letters.

use crate::{Picture, picture::zoom};
use std::array;
use zedex_core::{picture::PALETTE, roms};

/// A grid is drawn in memory, a byte for each pixel, or four if a picture has its own colours.
const MAX_PIXELS: usize = 1 << 27;
const LETTER_WIDTH: usize = 8;
const LINE_HEIGHT: usize = 10;
const CAPTION_GAP: usize = 3;
const BLACK: u8 = 0;
const BRIGHT_WHITE: u8 = 15;

pub struct Cell {
    pub picture: Picture,
    pub caption: String,
}

pub struct Style {
    pub columns: usize,
    pub gap: usize,
    /// Of the pictures, but not of their captions.
    pub scale: usize,
}

impl Cell {
    fn width(&self, scale: usize) -> usize {
        let lines = self.caption.lines().map(text_width);
        lines.fold(self.picture.width() * scale, usize::max)
    }
}

fn text_width(line: &str) -> usize {
    line.chars().count() * LETTER_WIDTH
}

fn most(cells: &[Cell], measure: impl Fn(&Cell) -> usize) -> usize {
    cells.iter().map(measure).max().unwrap_or(0)
}

/// The columns are all of one width, and each row is as high as it needs. There must be a cell.
pub fn draw(cells: &[Cell], style: &Style) -> Result<Picture, String> {
    let &Style {
        columns,
        gap,
        scale,
    } = style;
    let cell_width = most(cells, |cell| cell.width(scale));
    let picture_height = |row| most(row, |cell| cell.picture.height() * scale);
    let row_height = |row| match most(row, |cell| cell.caption.lines().count()) {
        0 => picture_height(row) + gap,
        lines => picture_height(row) + 2 * CAPTION_GAP + lines * LINE_HEIGHT + gap,
    };
    let width = gap + columns.min(cells.len()) * (cell_width + gap);
    let height = gap + cells.chunks(columns).map(row_height).sum::<usize>();
    if width.saturating_mul(height) > MAX_PIXELS {
        let limit = MAX_PIXELS / 1_000_000;
        return Err(format!(
            "{width}×{height} is over the limit of {limit} million pixels"
        ));
    }

    let has_own_colours = (cells.iter()).any(|cell| cell.picture.own_colours().is_some());
    let mut canvas = Canvas {
        width,
        pixels: vec![BRIGHT_WHITE; width * height],
        colours: has_own_colours.then(|| vec![PALETTE[usize::from(BRIGHT_WHITE)]; width * height]),
    };
    let mut top = gap;
    for row in cells.chunks(columns) {
        let caption_top = top + picture_height(row) + CAPTION_GAP;
        for (Cell { picture, caption }, left) in row.iter().zip((gap..).step_by(cell_width + gap)) {
            let centred = |width: usize| left + (cell_width - width) / 2;
            canvas.paste(picture, scale, centred(picture.width() * scale), top);
            for (line, top) in caption.lines().zip((caption_top..).step_by(LINE_HEIGHT)) {
                canvas.print(line, centred(text_width(line)), top);
            }
        }
        top += row_height(row);
    }
    Ok(Picture::of_spectrum(width, &canvas.pixels).with_colours(canvas.colours))
}

struct Canvas {
    width: usize,
    pixels: Vec<u8>,
    colours: Option<Vec<[u8; 3]>>,
}

impl Canvas {
    fn paste(&mut self, picture: &Picture, scale: usize, left: usize, top: usize) {
        let (corner, mut zoomed) = (top * self.width + left, Vec::new());
        let widths = [picture.width() * scale, self.width];
        zoom(
            picture.pixels(),
            picture.width(),
            scale,
            |it| it,
            &mut zoomed,
        );
        copy_rows(&zoomed, &mut self.pixels[corner..], widths);
        if let Some(colours) = &mut self.colours {
            let mut zoomed = Vec::new();
            picture.draw(scale, |colour| colour, &mut zoomed);
            copy_rows(&zoomed, &mut colours[corner..], widths);
        }
    }

    fn print(&mut self, line: &str, left: usize, top: usize) {
        for (character, left) in line.chars().zip((left..).step_by(LETTER_WIDTH)) {
            let glyph = &roms::glyph(character);
            self.paste(&bitmap(glyph, 1, BLACK, BRIGHT_WHITE), 1, left, top);
        }
    }
}

fn copy_rows<T: Copy>(from: &[T], to: &mut [T], [from_width, to_width]: [usize; 2]) {
    for (from, to) in from.chunks_exact(from_width).zip(to.chunks_mut(to_width)) {
        to[..from_width].copy_from_slice(from);
    }
}

/// Rows of `width` bytes, with the leftmost pixel in bit 7.
pub fn bitmap(bytes: &[u8], width: usize, ink: u8, paper: u8) -> Picture {
    let eight =
        |byte: &u8| array::from_fn::<_, 8, _>(|x| if byte << x & 0x80 != 0 { ink } else { paper });
    Picture::of_spectrum(8 * width, &Vec::from_iter(bytes.iter().flat_map(eight)))
}
