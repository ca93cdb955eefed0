//! What is on the screen while a song plays.

use super::FRAME_HZ;
use crate::{
    Machine,
    ay::Tune,
    charset,
    picture::{BITMAP_LEN, COLUMNS, SCREEN_LEN, bitmap_offset},
};
use alloc::{format, string::String, vec::Vec};

const FONT_LEN: usize = 96 * 8;
const MARGIN: usize = 1;
const LINE_LEN: usize = COLUMNS - 2 * MARGIN;
const BAR_ROW: usize = 18;

const BLUE: u8 = 0x01;
const WHITE: u8 = 0x07;
const BRIGHT_GREEN: u8 = 0x44;
const BRIGHT_CYAN: u8 = 0x45;
const BRIGHT_YELLOW: u8 = 0x46;

pub fn draw(machine: &mut Machine, tune: &Tune, index: usize, seconds: u64) {
    let (song, count, rom) = (&tune.songs[index], tune.songs.len(), machine.rom());
    let mut screen = Screen {
        font: &rom[rom.len() - FONT_LEN..],
        bytes: [0; SCREEN_LEN],
    };
    screen.print(&song.title, 2, 3, BRIGHT_YELLOW);
    screen.print(&tune.author, 6, 2, BRIGHT_CYAN);
    screen.print(&tune.notes, 9, 6, WHITE);
    let mut time = clock(seconds);
    if let Some(length) = song.frames.map(|it| u64::from(it).div_ceil(FRAME_HZ)) {
        time = format!("{time} / {}", clock(length));
        screen.bar(seconds.min(length) as usize * 8 * LINE_LEN / length as usize);
    }
    screen.print(&time, BAR_ROW - 1, 1, WHITE);
    if count > 1 {
        let choice = format!("< Song {} of {count} >", index + 1);
        screen.print(&choice, BAR_ROW + 3, 1, BRIGHT_GREEN);
    }
    let bytes = screen.bytes;
    if let Some(bank) = machine.ram_mut(machine.screen_bank()) {
        bank[..SCREEN_LEN].copy_from_slice(&bytes);
    }
}

fn clock(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

struct Screen<'a> {
    font: &'a [u8],
    bytes: [u8; SCREEN_LEN],
}

impl Screen<'_> {
    /// Centres `text` on at most `rows` rows from `top`, with its lines broken between words.
    fn print(&mut self, text: &str, top: usize, rows: usize, attribute: u8) {
        let code = |it| charset::from_char(it).filter(u8::is_ascii).unwrap_or(b'?');
        let codes = Vec::from_iter(text.chars().map(code));
        let mut rest = &codes[..];
        for row in top..top + rows {
            let space = |line: &[u8]| line.iter().rposition(|&code| code == b' ');
            let length =
                (rest.get(..=LINE_LEN)).map_or(rest.len(), |it| space(it).unwrap_or(LINE_LEN));
            for (column, code) in ((COLUMNS - length) / 2..).zip(&rest[..length]) {
                let glyph = &self.font[8 * usize::from(code - b' ')..];
                self.cell(row, column, &glyph[..8], attribute);
            }
            rest = rest[length..].trim_ascii_start();
        }
    }

    fn bar(&mut self, pixels: usize) {
        for column in 0..LINE_LEN {
            let filled = pixels.saturating_sub(8 * column).min(8);
            let ink = (0xFF00_u16 >> filled) as u8;
            let colour = if filled > 0 { BRIGHT_CYAN } else { BLUE };
            let rows = [0, 0, 0, 0, ink, ink, ink, 0xFF];
            self.cell(BAR_ROW, MARGIN + column, &rows, colour);
        }
    }

    fn cell(&mut self, row: usize, column: usize, bitmap: &[u8], attribute: u8) {
        for (y, &byte) in (8 * row..).zip(bitmap) {
            self.bytes[bitmap_offset(y) + column] = byte;
        }
        self.bytes[BITMAP_LEN + row * COLUMNS + column] = attribute;
    }
}
