//! The picture as a PAL television shows it: scan lines, colour bleed and a little glow.
//!
//! ```
//! use zedex_core::{picture::PALETTE, tv::Television};
//!
//! let mut tv = Television::new((320, 240), (1440, 1080));
//! let red = [2; 320 * 240];
//! assert_eq!(tv.draw(&red, PALETTE), 0..1080);
//! assert!(matches!(tv.pixels()[0], [128..=255, 0, 0, 255]));
//! assert!(tv.draw(&red, PALETTE).is_empty(), "no row has changed");
//! ```
//!
//! The work is done at the picture's own size, and only near lines that have changed. A host with a
//! GPU can ask for three or four times that size, and scale the rest smoothly itself.

mod signal;
mod tube;

use alloc::{vec, vec::Vec};
use core::{array, fmt, ops::Range};
use signal::Signal;
use tube::Tube;

/// Turns each frame into the pixels of a television's picture.
#[derive(Clone)]
pub struct Television {
    width: usize,
    blends: bool,
    /// The last frame as it came, or nothing before the first.
    last: Vec<[u8; 3]>,
    /// The same after any blending.
    shown: Vec<[u8; 3]>,
    signal: Signal,
    tube: Tube,
}

impl Television {
    /// A television that takes pictures of one width and height, and fills another. Scan lines need
    /// at least twice the height.
    ///
    /// # Panics
    ///
    /// A width or height is 0.
    pub fn new(picture: (usize, usize), output: (usize, usize)) -> Self {
        assert!(![picture.0, picture.1, output.0, output.1].contains(&0));
        Self {
            width: picture.0,
            blends: false,
            last: Vec::new(),
            shown: vec![[0; 3]; picture.0 * picture.1],
            signal: Signal::new(picture),
            tube: Tube::new(picture, output),
        }
    }

    /// Whether each frame is mixed with the one before, for programs that flicker.
    pub fn set_blend(&mut self, blends: bool) {
        self.blends = blends;
    }

    /// Takes the next frame, as indices into `palette`, and returns the rows of
    /// [`pixels`](Self::pixels) that have changed. An index that has no colour is black.
    pub fn draw(&mut self, palette_indices: &[u8], palette: &[[u8; 3]]) -> Range<usize> {
        let colours: [_; 256] = array::from_fn(|at| palette.get(at).copied().unwrap_or_default());
        self.draw_with(palette_indices, |&index| colours[usize::from(index)])
    }

    /// As [`draw`](Self::draw), for a frame that has no one palette.
    pub fn draw_rgb(&mut self, pixels: &[[u8; 3]]) -> Range<usize> {
        self.draw_with(pixels, |&colour| colour)
    }

    /// Red, green, blue and 255 for each pixel, row after row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.tube.pixels()
    }

    /// The width and height of [`pixels`](Self::pixels).
    pub fn size(&self) -> (usize, usize) {
        self.tube.size()
    }

    fn draw_with<T>(&mut self, pixels: &[T], colour: impl Fn(&T) -> [u8; 3]) -> Range<usize> {
        let (width, is_first) = (self.width, self.last.is_empty());
        self.last.resize(self.shown.len(), [0; 3]);
        let mut changed = vec![is_first; self.shown.len() / width];
        let mut line = Vec::with_capacity(width);
        let kept = (self.last.chunks_mut(width)).zip(self.shown.chunks_mut(width));
        let lines = pixels.chunks_exact(width).zip(kept).zip(&mut changed);
        for ((pixels, (last, shown)), has_changed) in lines {
            line.clear();
            line.extend(pixels.iter().map(&colour));
            if self.blends && !is_first && line != last {
                for (now, before) in line.iter_mut().zip(last) {
                    (*now, *before) = (blend(*now, *before), *now);
                }
            } else {
                last.copy_from_slice(&line);
            }
            if line != shown {
                shown.copy_from_slice(&line);
                *has_changed = true;
            }
        }
        let changed = self.signal.decode(&self.shown, &changed);
        self.tube.draw(&self.signal, &changed)
    }
}

impl fmt::Debug for Television {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Television")
            .field("size", &self.size())
            .finish_non_exhaustive()
    }
}

/// What the eye makes of two colours shown in turn: the mean of their light.
#[inline]
pub fn blend(one: [u8; 3], other: [u8; 3]) -> [u8; 3] {
    if one == other {
        return one;
    }
    array::from_fn(|part| {
        let [one, other] = [one[part], other[part]].map(u32::from);
        ((one * one + other * other) / 2).isqrt() as u8
    })
}

/// Marks as well the `above` lines above each marked one, and the `below` lines below it.
fn widened(marked: &[bool], above: usize, below: usize) -> Vec<bool> {
    let near = |y: usize| y.saturating_sub(below)..marked.len().min(y + above + 1);
    let is_near = |y| marked[near(y)].contains(&true);
    (0..marked.len()).map(is_near).collect()
}

#[cfg(test)]
mod tests;
