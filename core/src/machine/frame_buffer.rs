//! A whole picture, kept from the lines that a host is given.

use super::picture::{Area, Line, PALETTE, WIDTH};
use crate::Host;
use alloc::{vec, vec::Vec};

/// One area of the picture, in whatever colours it was drawn. It takes a byte for each pixel until a
/// program uses more than the 16. Alone, it is a host that wants only the picture.
///
/// ```
/// use zedex_core::picture::{Area, FrameBuffer, Line, WIDTH};
///
/// let mut frame = FrameBuffer::new(Area::FULL);
/// frame.take(&Line::new(0, &[0; WIDTH]).with_palette(&[[200, 40, 0]]));
/// assert_eq!((frame.colours()[0], frame.palette_indices()[0]), ([200, 40, 0], 2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FrameBuffer {
    area: Area,
    palette_indices: Vec<u8>,
    /// For each row, its pixels if it had a palette of its own. There are none before the first such.
    own_rows: Vec<Vec<[u8; 3]>>,
}

impl FrameBuffer {
    /// A black picture of `area`.
    pub fn new(area: Area) -> Self {
        Self {
            area,
            palette_indices: vec![0; area.width * area.height],
            own_rows: Vec::new(),
        }
    }

    /// Keeps its part of what [`Host::line`] gets. Returns whether there was any.
    #[inline]
    pub fn take(&mut self, line: &Line<'_>) -> bool {
        if !line.has_standard_palette() {
            return self.take_own_colours(line);
        }
        if let Some(row) = self.own_rows.get_mut(line.y().wrapping_sub(self.area.top)) {
            row.clear();
        }
        (self.area).copy_line(line.y(), line.palette_indices(), &mut self.palette_indices)
    }

    fn take_own_colours(&mut self, line: &Line<'_>) -> bool {
        let area = self.area;
        self.own_rows.resize(area.height, Vec::new());
        let Some(row) = self.own_rows.get_mut(line.y().wrapping_sub(area.top)) else {
            return false;
        };
        let colour = |&index: &u8| line.palette().get(usize::from(index)).unwrap_or(&[0; 3]);
        let indices = &line.palette_indices()[area.left..][..area.width];
        row.clear();
        row.extend(indices.iter().map(colour));
        let nearest = &mut [0; WIDTH];
        area.copy_line(line.y(), line.reduce(nearest), &mut self.palette_indices)
    }

    /// Each pixel as the nearest colour of [`PALETTE`], row after row.
    pub fn palette_indices(&self) -> &[u8] {
        &self.palette_indices
    }

    /// Whether any row has a palette of its own, so that the indices do not tell all.
    pub fn has_own_colours(&self) -> bool {
        self.own_rows.iter().any(|row| !row.is_empty())
    }

    /// Red, green and blue for each pixel, row after row.
    pub fn colours(&self) -> Vec<[u8; 3]> {
        let mut colours = vec![[0; 3]; self.palette_indices.len()];
        self.draw(self.area, &mut colours, |colour| colour);
        colours
    }

    /// Fills `pixels` with `part` of the picture, which must lie within this one's area. `encode`
    /// makes the host's kind of pixel from red, green and blue.
    pub fn draw<P: Copy>(&self, part: Area, pixels: &mut [P], encode: impl Fn([u8; 3]) -> P) {
        let standard: [P; 16] = core::array::from_fn(|index| encode(PALETTE[index]));
        let (left, top) = (part.left - self.area.left, part.top - self.area.top);
        let rows = self.palette_indices.chunks(self.area.width).enumerate();
        let rows = rows.skip(top).take(part.height);
        for (pixels, (y, indices)) in pixels.chunks_mut(part.width).zip(rows) {
            if let Some(own) = self.own_rows.get(y).filter(|row| !row.is_empty()) {
                for (pixel, &colour) in pixels.iter_mut().zip(&own[left..]) {
                    *pixel = encode(colour);
                }
            } else {
                for (pixel, &index) in pixels.iter_mut().zip(&indices[left..]) {
                    *pixel = standard[usize::from(index) % standard.len()];
                }
            }
        }
    }
}

impl Host for FrameBuffer {
    fn line(&mut self, line: &Line<'_>) {
        self.take(line);
    }

    fn takes_sound(&self) -> bool {
        false
    }
}
