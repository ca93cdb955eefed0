//! The palette of ULAplus 1.1, and a line's colours under it.

use crate::{
    Host,
    picture::{Area, COLUMNS, Line, PALETTE, PALETTE_LEN, WIDTH},
    state::Fields,
};

// The bits of the mode.
const ON: u8 = 0x01;
const GREY: u8 = 0x02;
/// In each group of 16 entries the papers follow the inks. The border is a paper of the first.
const FIRST_PAPER: u8 = 8;
/// No `OUT` takes under 11 T-states, and a line is seen for 176.
const MOST_CHANGES: usize = 16;

/// The entries, and then the mode.
type Registers = [u8; PALETTE_LEN + 1];

/// A write while the beam was on the unfinished line.
#[derive(Clone, Copy)]
struct Change {
    /// The first pixel that shows it.
    x: u16,
    register: u8,
    old_value: u8,
}

#[derive(Clone)]
pub struct Palette {
    registers: Registers,
    /// The last write to the register port: a group in the top two bits, and an entry of group 0.
    selected: u8,
    changes: [Change; MOST_CHANGES],
    change_count: u8,
}

impl Palette {
    /// The mode's register.
    pub const MODE: u8 = PALETTE_LEN as u8;

    pub const OFF: Self = Self {
        registers: [0; PALETTE_LEN + 1],
        selected: 0,
        changes: [Change {
            x: 0,
            register: 0,
            old_value: 0,
        }; MOST_CHANGES],
        change_count: 0,
    };

    pub fn holding(entries: &[u8; PALETTE_LEN], is_on: bool, selected: u8) -> Self {
        let mut palette = Self::OFF;
        palette.registers[..PALETTE_LEN].copy_from_slice(entries);
        (palette.registers[PALETTE_LEN], palette.selected) = (u8::from(is_on) * ON, selected);
        palette
    }

    #[inline]
    pub fn is_on(&self) -> bool {
        self.registers[PALETTE_LEN] & ON != 0
    }

    pub fn entries(&self) -> &[u8; PALETTE_LEN] {
        self.registers
            .first_chunk()
            .expect("the entries come first")
    }

    pub fn selected(&self) -> u8 {
        self.selected
    }

    pub fn select(&mut self, register: u8) {
        self.selected = register;
    }

    /// Groups 2 and 3 are reserved, and hold nothing.
    fn register(&self) -> Option<u8> {
        (self.selected < 2 * Self::MODE).then(|| self.selected.min(Self::MODE))
    }

    pub fn read(&self) -> u8 {
        (self.register()).map_or(0xFF, |register| self.registers[usize::from(register)])
    }

    /// Writes the selected register, with the beam at `x` of the unfinished line.
    pub fn write(&mut self, value: u8, x: usize) {
        let Some(register) = self.register() else {
            return;
        };
        let old_value = core::mem::replace(&mut self.registers[usize::from(register)], value);
        if x > 0
            && let Some(change) = self.changes.get_mut(usize::from(self.change_count))
        {
            *change = Change {
                x: x as u16,
                register,
                old_value,
            };
            self.change_count += 1;
        }
    }

    /// Whether it has any part in the unfinished line.
    #[inline]
    pub fn colours_line(&self) -> bool {
        self.is_on() || self.change_count != 0
    }

    #[inline]
    pub fn end_line(&mut self) {
        self.change_count = 0;
    }

    /// Sends line `y`. `pixels` are as a plain ULA draws it, and `cells` are the bitmap and the
    /// attributes of any paper.
    #[cold]
    #[inline(never)]
    pub fn send_line(
        &self,
        y: usize,
        pixels: &mut [u8; WIDTH],
        cells: Option<&[[u8; COLUMNS]; 2]>,
        host: &mut dyn Host,
    ) {
        let mut colours = LineColours::standard();
        let (mut registers, mut end) = (self.registers, WIDTH);
        // From the right, taking each change back.
        for change in self.changes[..self.change_count.into()].iter().rev() {
            let start = end.min(change.x.into());
            colours.paint(&mut pixels[..end], start, cells, &registers);
            (registers[usize::from(change.register)], end) = (change.old_value, start);
        }
        colours.paint(&mut pixels[..end], 0, cells, &registers);
        host.line(&Line::new(y, pixels).with_palette(&colours.all[..=colours.last.into()]));
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        fields.bytes(&mut self.registers);
        fields.any(&mut self.selected);
        fields.up_to(&mut self.change_count, MOST_CHANGES as u8);
        for change in &mut self.changes[..self.change_count.into()] {
            fields.any(&mut change.x);
            fields.up_to(&mut change.register, Self::MODE);
            fields.any(&mut change.old_value);
        }
    }
}

/// The standard colours, and then those that a line is found to have.
struct LineColours {
    all: [[u8; 3]; 256],
    last: u8,
}

impl LineColours {
    fn standard() -> Self {
        let mut all = [[0; 3]; 256];
        all[..PALETTE.len()].copy_from_slice(PALETTE);
        Self {
            all,
            last: PALETTE.len() as u8 - 1,
        }
    }

    /// Recolours `pixels` from `start` on, if the palette is on.
    fn paint(
        &mut self,
        pixels: &mut [u8],
        start: usize,
        cells: Option<&[[u8; COLUMNS]; 2]>,
        registers: &Registers,
    ) {
        let mode = registers[PALETTE_LEN];
        if mode & ON == 0 {
            return;
        }
        let mut indices = [None; PALETTE_LEN];
        for (x, pixel) in pixels.iter_mut().enumerate().skip(start) {
            let entry = usize::from(paper_entry(cells, x).unwrap_or(FIRST_PAPER | *pixel & 7));
            *pixel = *indices[entry].get_or_insert_with(|| {
                self.last = self.last.saturating_add(1);
                self.all[usize::from(self.last)] = colour(registers[entry], mode);
                self.last
            });
        }
    }
}

/// FLASH and BRIGHT choose a group of entries, and nothing flashes.
fn paper_entry(cells: Option<&[[u8; COLUMNS]; 2]>, x: usize) -> Option<u8> {
    let ([bitmap, attributes], x) = (cells?, x.checked_sub(Area::PAPER.left)?);
    let (byte, attribute) = (bitmap.get(x / 8)?, attributes[x / 8]);
    let in_group = match byte << (x % 8) & 0x80 {
        0 => FIRST_PAPER | attribute >> 3 & 7,
        _ => attribute & 7,
    };
    Some(attribute >> 6 << 4 | in_group)
}

/// An entry is `GGGRRRBB`, and blue's third bit is the OR of its two.
fn colour(entry: u8, mode: u8) -> [u8; 3] {
    if mode & GREY != 0 {
        return [entry; 3];
    }
    let blue = (entry & 3) << 1 | u8::from(entry & 3 != 0);
    [entry >> 2 & 7, entry >> 5, blue].map(|bits| bits << 5 | bits << 2 | bits >> 1)
}

#[test]
fn three_bits_are_widened_by_repeating_them() {
    assert_eq!(colour(5 << 5 | 2 << 2 | 1, ON), [0x49, 0xB6, 0x6D]);
    assert_eq!([0, 0xFF].map(|it| colour(it, ON)), [[0; 3], [0xFF; 3]]);
    assert_eq!(colour(0x35, ON | GREY), [0x35; 3]);
}
