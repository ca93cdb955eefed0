//! The screen as character cells, which are quick to compare.

use crate::{Machine, picture::SCREEN_LEN};
use alloc::{boxed::Box, vec::Vec};
use core::array;

pub const COLUMNS: usize = 32;
pub const ROWS: usize = 24;
pub const CELLS: usize = COLUMNS * ROWS;

/// What can be seen: pixels whose ink is the colour of their paper are left out.
#[derive(Clone, PartialEq, Eq)]
pub struct Cells {
    /// The top line is the high byte.
    pub pixels: Box<[u64; CELLS]>,
    pub colours: Box<[u8; CELLS]>,
}

impl Cells {
    pub fn of(machine: &Machine) -> Self {
        let screen = machine.screen();
        let colours: Box<[u8; CELLS]> =
            Box::new(array::from_fn(|cell| screen[SCREEN_LEN - CELLS + cell]));
        let mut pixels = Box::new([0; CELLS]);
        for (third, cells) in screen
            .chunks_exact(0x800)
            .zip(pixels.chunks_exact_mut(0x100))
        {
            for (index, cell) in cells.iter_mut().enumerate() {
                *cell = u64::from_be_bytes(array::from_fn(|line| third[line << 8 | index]));
            }
        }
        for (cell, colours) in pixels.iter_mut().zip(*colours) {
            *cell *= u64::from(colours & 7 != colours >> 3 & 7);
        }
        Self { pixels, colours }
    }

    pub fn is_same_at(&self, other: &Self, cell: usize) -> bool {
        self.pixels[cell] == other.pixels[cell] && self.colours[cell] == other.colours[cell]
    }

    /// The cells that are unlike those of `other`.
    pub fn changes(&self, other: &Self) -> Vec<usize> {
        (0..CELLS)
            .filter(|&cell| !self.is_same_at(other, cell))
            .collect()
    }

    /// A hash of what a cell shows and where it is.
    pub fn hash_at(&self, cell: usize) -> u64 {
        mix(
            mix(self.pixels[cell], cell as u64),
            self.colours[cell].into(),
        )
    }

    /// The pixels that would be in `cell` if the picture moved by `x` or by `y`.
    pub fn moved(&self, cell: usize, x: i32, y: i32) -> Option<u64> {
        let left = (cell % COLUMNS) as i32 * 8 - x;
        let top = (cell / COLUMNS) as i32 * 8 - y;
        if !(0..=8 * (COLUMNS as i32 - 1)).contains(&left)
            || !(0..=8 * (ROWS as i32 - 1)).contains(&top)
        {
            return None;
        }
        let from = (top / 8) as usize * COLUMNS + (left / 8) as usize;
        let first = self.pixels[from];
        Some(match (left % 8, top % 8) {
            (0, 0) => first,
            (0, lines) => first << (8 * lines) | self.pixels[from + COLUMNS] >> (64 - 8 * lines),
            (bits, _) => {
                let kept = u64::from_be_bytes([0xFF << bits; 8]);
                first << bits & kept | self.pixels[from + 1] >> (8 - bits) & !kept
            }
        })
    }
}

/// A set of cells, with a bit for each column of each row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Region([u32; ROWS]);

impl Region {
    /// Whether they have cells with no more than two others between them.
    pub fn is_near(&self, other: &Self) -> bool {
        let widened = |row: u32| (0..=3).fold(0, |all, far| all | row << far | row >> far);
        (0..ROWS).any(|row| {
            let near = &other.0[row.saturating_sub(3)..ROWS.min(row + 4)];
            near.iter().any(|cells| widened(self.0[row]) & cells != 0)
        })
    }
}

impl FromIterator<usize> for Region {
    fn from_iter<T: IntoIterator<Item = usize>>(cells: T) -> Self {
        let mut rows = [0; ROWS];
        for cell in cells {
            rows[cell / COLUMNS] |= 1 << (cell % COLUMNS);
        }
        Self(rows)
    }
}

/// Adds `value` to a hash.
pub fn mix(hash: u64, value: u64) -> u64 {
    let product = (hash.rotate_left(23) ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ product >> 29
}
