//! Reads the screen as text, by matching its pixels against fonts.
//!
//! ```
//! use zedex_core::{Machine, screen_text::ScreenText};
//!
//! fn is_ready(machine: &Machine) -> bool {
//!     ScreenText::read(machine, None).lines().any(|line| line.contains("READY"))
//! }
//! ```

use super::system_variables::CHARS;
use crate::{
    Machine, charset,
    picture::{Area, COLUMNS, SCREEN_LEN, attribute_offset, bitmap_offset},
};
use core::{array, fmt, ops::RangeInclusive};

const ROWS: usize = 24;
/// With the narrowest cells.
const MAX_COLUMNS: usize = Area::PAPER.width / *Font::CELL_WIDTHS.start() as usize;
/// From the space to the copyright sign.
const GLYPHS: usize = 96;
/// A cell that is in no font.
const UNKNOWN: u8 = 0;

/// A program's own font: eight bytes for each character from the space on, with the leftmost
/// pixel in bit 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Font {
    address: u16,
    cell_width: u8,
}

impl Font {
    /// The widths, in pixels, that a character's cell can have.
    pub const CELL_WIDTHS: RangeInclusive<u8> = 3..=8;

    /// The font whose space is at `address`, unless the width is none of [`Self::CELL_WIDTHS`].
    pub fn new(address: u16, cell_width: u8) -> Option<Self> {
        Self::CELL_WIDTHS.contains(&cell_width).then_some(Self {
            address,
            cell_width,
        })
    }
}

/// The 24 rows of the screen. It displays as 24 lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScreenText([Line; ROWS]);

impl ScreenText {
    /// Matches each cell, in either polarity, against `own_font`, the ROM's font and the one at
    /// CHARS. A cell that shows one colour is a space, and one that matches nothing is `?`.
    pub fn read(machine: &Machine, own_font: Option<Font>) -> Self {
        let rom = machine.rom();
        let in_rom = &rom[rom.len() - 8 * GLYPHS..];
        let in_memory =
            |address: u16| glyphs(|offset| machine.peek(address.wrapping_add(offset as u16)));
        let fonts = [
            own_font.map_or([0; GLYPHS], |font| in_memory(font.address)),
            glyphs(|offset| in_rom[offset]),
            in_memory(machine.peek_word(CHARS).wrapping_add(0x100)),
        ];
        let own_width = own_font.map_or(8, |font| font.cell_width.into());
        Self(array::from_fn(|row| {
            let pixels = visible_bitmap(machine.screen(), row);
            let mut best = Line::read(&pixels, &fonts, 8, 0);
            // Narrow cells do not fill the width, so a program may start them a little way in.
            for left in (0..own_width).filter(|_| own_width < 8) {
                let narrow = Line::read(&pixels, &fonts[..1], own_width, left);
                if narrow.known() > best.known() {
                    best = narrow;
                }
            }
            best
        }))
    }

    /// Each row, from the top.
    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.0.iter()
    }
}

impl fmt::Display for ScreenText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines().try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// One row of the screen. It displays without the spaces at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line([u8; MAX_COLUMNS]);

impl Line {
    /// Whether `text` is in this row.
    pub fn contains(&self, text: &str) -> bool {
        let is_at = |start: usize| {
            let mut rest = self.0[start..].iter().map(character);
            text.chars().all(|wanted| rest.next() == Some(wanted))
        };
        (0..MAX_COLUMNS).any(is_at)
    }

    fn read(pixels: &RowBitmap, fonts: &[[u64; GLYPHS]], width: usize, left: usize) -> Self {
        let mask = u64::from_le_bytes([0xFF << (8 - width); 8]);
        let mut codes = [b' '; MAX_COLUMNS];
        let starts = (left..=Area::PAPER.width - width).step_by(width);
        for (code, x) in codes.iter_mut().zip(starts) {
            let byte = |line: [u8; COLUMNS + 1]| {
                (u16::from_be_bytes([line[x / 8], line[x / 8 + 1]]) >> (8 - x % 8)) as u8
            };
            let cell = u64::from_le_bytes(pixels.map(byte)) & mask;
            let find = |shape: u64| {
                let is_shape = |glyph: &u64| glyph & mask == shape;
                fonts.iter().find_map(|font| font.iter().position(is_shape))
            };
            if cell != 0 && cell != mask {
                let found = find(cell).or_else(|| find(cell ^ mask));
                *code = found.map_or(UNKNOWN, |index| b' ' + index as u8);
            }
        }
        Self(codes)
    }

    fn known(&self) -> usize {
        self.0.iter().filter(|code| **code > b' ').count()
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut characters = self.0.trim_ascii_end().iter().map(character);
        characters.try_for_each(|character| fmt::Write::write_char(f, character))
    }
}

fn character(code: &u8) -> char {
    charset::to_char(*code).unwrap_or('?')
}

#[inline(never)]
fn glyphs(byte_at: impl Fn(usize) -> u8) -> [u64; GLYPHS] {
    array::from_fn(|glyph| u64::from_le_bytes(array::from_fn(|y| byte_at(8 * glyph + y))))
}

/// The eight lines of a row, each with a spare byte at its end.
type RowBitmap = [[u8; COLUMNS + 1]; 8];

/// Leaves out the cells whose ink is the colour of their paper.
#[inline(never)]
fn visible_bitmap(screen: &[u8; SCREEN_LEN], row: usize) -> RowBitmap {
    let attributes = &screen[attribute_offset(8 * row)..][..COLUMNS];
    array::from_fn(|y| {
        array::from_fn(|column| match attributes.get(column) {
            Some(colours) if colours & 7 != colours >> 3 & 7 => {
                screen[bitmap_offset(8 * row + y) + column]
            }
            _ => 0,
        })
    })
}
