//! One frame's pixels, and the blending of two.

use std::{
    array, io,
    sync::{Arc, LazyLock},
};
use zedex_core::picture::PALETTE;
use zedex_tools::png::{self, Effort};

/// A display's light goes as this power of a pixel's value.
const GAMMA: f32 = 2.2;

/// The mean light of each pair of the Spectrum's colours, in the order of [`pair_index`].
static BLENDS: LazyLock<Vec<[u8; 3]>> = LazyLock::new(|| {
    let light = |colour: usize, part: usize| f32::from(PALETTE[colour][part]).powf(GAMMA);
    let blend = |high, low| {
        array::from_fn(|part| {
            let mean = light(high, part).midpoint(light(low, part));
            mean.powf(GAMMA.recip()).round() as u8
        })
    };
    (0..PALETTE.len())
        .flat_map(|high| (0..=high).map(move |low| blend(high, low)))
        .collect()
});

fn pair_index(one: u8, other: u8) -> u8 {
    let (low, high) = (one.min(other), one.max(other));
    high * (high + 1) / 2 + low
}

/// A rectangle of palette indices. A clone shares the pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    width: usize,
    palette: &'static [[u8; 3]],
    pixels: Arc<[u8]>,
}

impl Picture {
    /// Rows of `width` indices into the Spectrum's [`PALETTE`].
    ///
    /// # Panics
    ///
    /// The pixels do not make whole rows.
    pub fn of_spectrum(width: usize, pixels: &[u8]) -> Self {
        Self::new(width, PALETTE, pixels)
    }

    pub(crate) fn new(width: usize, palette: &'static [[u8; 3]], pixels: &[u8]) -> Self {
        assert!(width > 0 && pixels.len().is_multiple_of(width));
        Self {
            width,
            palette,
            pixels: pixels.into(),
        }
    }

    /// Pixels in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// The palette indices, row after row.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// Red, green and blue for each index. There are fewer than 256.
    pub fn palette(&self) -> &'static [[u8; 3]] {
        self.palette
    }

    /// A PNG file, with each pixel `scale` times as wide and as high.
    pub fn to_png(&self, scale: usize, effort: Effort) -> io::Result<Vec<u8>> {
        let (width, height) = (self.width, self.height());
        png::encode(width, height, &self.pixels, self.palette, scale, effort)
    }

    /// What the eye makes of two of the Spectrum's frames shown in turn.
    pub(crate) fn blended_with(&self, other: &Self) -> Self {
        let pairs = self.pixels.iter().zip(other.pixels());
        Self {
            width: self.width,
            palette: &BLENDS,
            pixels: pairs.map(|(&a, &b)| pair_index(a & 15, b & 15)).collect(),
        }
    }

    /// Adds the picture to `out`, zoomed by `scale`, with each index as its entry in `table`.
    pub(crate) fn draw<T: Copy>(&self, scale: usize, table: &[T; 256], out: &mut Vec<T>) {
        for row in self.pixels.chunks_exact(self.width) {
            let start = out.len();
            let values = row.iter().map(|&index| table[usize::from(index)]);
            match scale {
                1 => out.extend(values),
                2 => out.extend(values.flat_map(|value| [value; 2])),
                _ => values.for_each(|value| out.resize(out.len() + scale, value)),
            }
            let drawn = start..out.len();
            (1..scale).for_each(|_| out.extend_from_within(drawn.clone()));
        }
    }

    /// A table for [`draw`](Self::draw), made from each of the palette's colours.
    pub(crate) fn table<T>(&self, convert: impl Fn([u8; 3]) -> T) -> [T; 256] {
        array::from_fn(|index| convert(self.palette.get(index).copied().unwrap_or_default()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blend_keeps_steady_colours_and_halves_the_light_of_flickering_ones() {
        let steady = Picture::of_spectrum(16, &array::from_fn::<u8, 16, _>(|index| index as u8));
        let colours = |picture: Picture| -> Vec<_> {
            let colour = |&index: &u8| picture.palette()[usize::from(index)];
            picture.pixels().iter().map(colour).collect()
        };
        assert_eq!(colours(steady.blended_with(&steady)), PALETTE);
        let black = Picture::of_spectrum(16, &[0; 16]);
        assert_eq!(colours(steady.blended_with(&black))[15], [186; 3]);
    }
}
