//! The beam on the glass: scan lines and glow, at the output's size.
//!
//! Two rows are worked out for each line, one along its middle and one along the gap below it. Every
//! row of the output is a mix of one of each.

use super::{
    signal::{FULL_LIGHT, PARTS, Signal},
    widened,
};
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// A weight of 1, and a step of one pixel or line.
const ONE: usize = 256;
/// How much of each line's light is seen as glow on those around it, in sixteenths.
const GLOW: [u16; 7] = [1, 2, 3, 4, 3, 2, 1];
const GLOW_REACH: usize = GLOW.len() / 2;

/// The pixel's value for each amount of light, up to the most that a beam and its glow can give.
static VALUES: [u8; 8192] = {
    let mut values = [255; 8192];
    let mut light = 0;
    while light < FULL_LIGHT as usize {
        values[light] = (light * 16).isqrt() as u8;
        light += 1;
    }
    values
};

/// A column of the output: `weight` of the pixel after `x`, and the rest of `x`.
#[derive(Clone, Copy)]
struct Column {
    x: u32,
    weight: u32,
}

/// A row of the output: `weight` of the gap below the line `gap`, and the rest of `line`.
#[derive(Clone, Copy)]
struct Row {
    line: usize,
    gap: usize,
    weight: u16,
}

#[derive(Clone)]
pub struct Tube {
    columns: Vec<Column>,
    rows: Vec<Row>,
    /// How dark the scan lines are, in quarters.
    depth: i16,
    middles: Vec<[u8; 4]>,
    gaps: Vec<[u8; 4]>,
    pixels: Vec<[u8; 4]>,
}

impl Tube {
    pub fn new((pixels, lines): (usize, usize), (width, height): (usize, usize)) -> Self {
        // With few rows to a line, and not a whole number, scan lines would beat against the rows.
        let depth = match (height / lines, height % lines) {
            (0 | 1, _) => 0,
            (2, 1..) => 2,
            _ => 4,
        };
        let column = |column| {
            let place = place(2 * column + 1, pixels, width);
            Column {
                x: (place / ONE) as u32,
                weight: eased(place % ONE) as u32,
            }
        };
        let row = |row| {
            // Half a row further on, so that at a whole scale one row lies just in each gap.
            let place = place(2 * row + 1 + usize::from(depth > 0), lines, height);
            let (gap, part) = (place / ONE, place % ONE);
            Row {
                line: (gap + usize::from(part > ONE / 2)).min(lines - 1),
                gap,
                weight: eased(2 * part.min(ONE - part)) as u16,
            }
        };
        Self {
            columns: (0..width).map(column).collect(),
            rows: (0..height).map(row).collect(),
            depth,
            middles: vec![[0; 4]; width * lines],
            gaps: vec![[0; 4]; width * lines],
            pixels: vec![[0, 0, 0, 255]; width * height],
        }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.columns.len(), self.rows.len())
    }

    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// Draws all that the `relit` lines shine on, and returns those rows.
    pub fn draw(&mut self, signal: &Signal, relit: &[bool]) -> Range<usize> {
        let changed = widened(relit, GLOW_REACH, GLOW_REACH);
        let mut scratch = Scratch::default();
        for y in (0..changed.len()).filter(|&y| changed[y]) {
            self.draw_line(signal, y, changed.len() - 1, &mut scratch);
        }
        let width = self.columns.len();
        let mut drawn = 0..0;
        let rows = self.rows.iter().zip(self.pixels.chunks_exact_mut(width));
        for (number, (row, pixels)) in rows.enumerate() {
            if changed[row.line] || changed[row.gap] {
                let middle = self.middles[row.line * width..].as_flattened();
                let gap = self.gaps[row.gap * width..].as_flattened();
                mix(middle, gap, row.weight, pixels.as_flattened_mut());
                drawn = if drawn.is_empty() {
                    number
                } else {
                    drawn.start
                }..number + 1;
            }
        }
        drawn
    }

    fn draw_line(&mut self, signal: &Signal, y: usize, last_y: usize, scratch: &mut Scratch) {
        let Scratch { glow, light, wide } = scratch;
        let (own, below) = (signal.light(y), signal.light(last_y.min(y + 1)));
        glow.clear();
        glow.resize(own.len(), 0);
        for (offset, weight) in GLOW.into_iter().enumerate() {
            let near = signal.glow((y + offset).saturating_sub(GLOW_REACH).min(last_y));
            for (glow, &near) in glow.iter_mut().zip(near) {
                *glow += near as u16 * weight;
            }
        }
        let glow = glow.iter().map(|&sixteenths| (sixteenths / 256) as i16);
        let (depth, width) = (self.depth, self.columns.len());

        // The middle makes up some of the light that the gaps lose.
        let middle = |own: i16| own - own / 16 + own / 24 * depth;
        light.clear();
        light.extend((own.iter().zip(glow.clone())).map(|(&own, glow)| middle(own) + glow));
        let row = &mut self.middles[y * width..];
        stretch(light, &self.columns, wide, row);

        // A brighter beam is wider, and leaves less of a gap.
        let edge = |own: i16| {
            let spread = own / 4 + (own >> 5) * (own >> 5) / 13;
            ((own - own / 16) * (4 - depth) + spread * depth) / 8
        };
        let beams = own.iter().zip(below).zip(glow);
        light.clear();
        light.extend(beams.map(|((&own, &below), glow)| edge(own) + edge(below) + glow));
        stretch(light, &self.columns, wide, &mut self.gaps[y * width..]);
    }
}

#[derive(Default)]
struct Scratch {
    glow: Vec<u16>,
    light: Vec<i16>,
    wide: Vec<u64>,
}

/// Where a point that is `halves` of a pixel into the output lies in the picture, counted from the
/// middle of the picture's first pixel.
fn place(halves: usize, picture_len: usize, output_len: usize) -> usize {
    let scaled = halves as u64 * (picture_len * ONE / 2) as u64 / output_len as u64;
    (scaled as usize).saturating_sub(ONE / 2)
}

/// An S-curve from 0 to [`ONE`], close to half a cosine.
fn eased(part: usize) -> usize {
    part * part * (3 * ONE - 2 * part) / (ONE * ONE)
}

/// Turns a line of light into a row of pixels. Each pixel of `wide` has 16 bits to a part, so that
/// one multiplication weights them all.
fn stretch(light: &[i16], columns: &[Column], wide: &mut Vec<u64>, row: &mut [[u8; 4]]) {
    let value = |light: i16| u64::from(VALUES[light as usize % VALUES.len()]);
    let spread =
        |&[red, green, blue, _]: &[i16; PARTS]| value(red) | value(blue) << 16 | value(green) << 32;
    wide.clear();
    wide.extend(light.as_chunks().0.iter().map(spread));
    wide.extend_from_within(wide.len() - 1..);
    for (pixel, column) in row.iter_mut().zip(columns) {
        let (pair, weight) = (&wide[column.x as usize..][..2], u64::from(column.weight));
        let sum = pair[0] * (ONE as u64 - weight) + pair[1] * weight;
        let (red_blue, green) = ((sum >> 8) as u32 & 0xFF_00FF, (sum >> 32) as u32 & 0xFF00);
        *pixel = (red_blue | green | 0xFF00_0000).to_le_bytes();
    }
}

fn mix(middle: &[u8], gap: &[u8], weight: u16, row: &mut [u8]) {
    let rest = ONE as u16 - weight;
    for (part, (&middle, &gap)) in row.iter_mut().zip(middle.iter().zip(gap)) {
        *part = ((u16::from(middle) * rest + u16::from(gap) * weight) >> 8) as u8;
    }
}
