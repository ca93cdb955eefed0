//! One frame's pixels, and the blending of two.

use std::{
    array, io,
    sync::{Arc, LazyLock},
};
use zedex_core::picture::{Area, PALETTE};
use zedex_tools::png::{self, Effort};

/// A display's light goes as this power of a pixel's value. The core's `tv::blend` takes 2, as it
/// has no floats; pictures that were kept for `--expect-screen` have this.
const GAMMA: f32 = 2.2;

/// The value whose light is the mean of theirs.
fn mean(one: u8, other: u8) -> u8 {
    let light = |value: u8| f32::from(value).powf(GAMMA);
    (light(one).midpoint(light(other)).powf(GAMMA.recip())).round() as u8
}

static MEANS: LazyLock<Vec<[u8; 256]>> = LazyLock::new(|| {
    let row = |one| array::from_fn(|other| mean(one, other as u8));
    (0..=255).map(row).collect()
});

/// The mean light of each pair of the Spectrum's colours, in the order of [`pair_index`].
static BLENDS: LazyLock<Vec<[u8; 3]>> = LazyLock::new(|| {
    let blend = |high: usize, low: usize| {
        array::from_fn(|part| mean(PALETTE[high][part], PALETTE[low][part]))
    };
    (0..PALETTE.len())
        .flat_map(|high| (0..=high).map(move |low| blend(high, low)))
        .collect()
});

fn pair_index(one: u8, other: u8) -> u8 {
    let (low, high) = (one.min(other), one.max(other));
    high * (high + 1) / 2 + low
}

/// A rectangle of palette indices. If a program has [colours of its own](Self::colours), they are
/// the nearest to those. A clone shares the pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    width: usize,
    palette: &'static [[u8; 3]],
    pixels: Arc<[u8]>,
    own_colours: Option<Arc<[[u8; 3]]>>,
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
            own_colours: None,
        }
    }

    /// With the true colour of each pixel, if the indices do not tell it.
    pub(crate) fn with_colours(self, colours: Option<Vec<[u8; 3]>>) -> Self {
        let own_colours = colours.map(Arc::from);
        Self {
            own_colours,
            ..self
        }
    }

    pub(crate) fn own_colours(&self) -> Option<&[[u8; 3]]> {
        self.own_colours.as_deref()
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

    /// Red, green and blue for each pixel, row after row. They need not be in the palette.
    pub fn colours(&self) -> Vec<[u8; 3]> {
        let mut colours = Vec::with_capacity(self.pixels.len());
        self.draw(1, |colour| colour, &mut colours);
        colours
    }

    /// A PNG file, with each pixel `scale` times as wide and as high.
    pub fn to_png(&self, scale: usize, effort: Effort) -> io::Result<Vec<u8>> {
        let (width, height) = (self.width, self.height());
        match &self.own_colours {
            Some(colours) => png::encode_colours(width, height, colours, scale, effort),
            None => png::encode(width, height, &self.pixels, self.palette, scale, effort),
        }
    }

    /// The part that is at `area`.
    pub(crate) fn crop(&self, area: Area) -> Self {
        let colours = self.own_colours().map(|it| crop(it, self.width, area));
        Self::new(
            area.width,
            self.palette,
            &crop(&self.pixels, self.width, area),
        )
        .with_colours(colours)
    }

    /// What the eye makes of two of the Spectrum's frames shown in turn.
    pub(crate) fn blended_with(&self, other: &Self) -> Self {
        let pairs = self.pixels.iter().zip(other.pixels());
        let pixels = Vec::from_iter(pairs.map(|(&a, &b)| pair_index(a & 15, b & 15)));
        let colours = self.own_colours().or(other.own_colours()).map(|_| {
            let means = &*MEANS;
            let blend = |(a, b): ([u8; 3], [u8; 3])| {
                array::from_fn(|part| means[usize::from(a[part])][usize::from(b[part])])
            };
            (self.colours().into_iter().zip(other.colours()).map(blend)).collect()
        });
        Self::new(self.width, &BLENDS, &pixels).with_colours(colours)
    }

    /// Adds the picture to `out`, zoomed by `scale`, with each colour as `convert` makes it.
    pub(crate) fn draw<T: Copy>(
        &self,
        scale: usize,
        convert: impl Fn([u8; 3]) -> T,
        out: &mut Vec<T>,
    ) {
        if let Some(colours) = &self.own_colours {
            return zoom(colours, self.width, scale, convert, out);
        }
        let table: [T; 256] =
            array::from_fn(|index| convert(self.palette.get(index).copied().unwrap_or_default()));
        let look_up = |index| table[usize::from(index)];
        zoom(&self.pixels, self.width, scale, look_up, out);
    }
}

/// The part of rows of `width` that is at `area`.
pub(crate) fn crop<T: Copy>(pixels: &[T], width: usize, area: Area) -> Vec<T> {
    let rows = pixels.chunks_exact(width).skip(area.top).take(area.height);
    Vec::from_iter(rows.map(|row| &row[area.left..][..area.width])).concat()
}

/// Adds rows of `width` to `out`, with each pixel converted and `scale` times as wide and as high.
pub(crate) fn zoom<S: Copy, T: Copy>(
    pixels: &[S],
    width: usize,
    scale: usize,
    convert: impl Fn(S) -> T,
    out: &mut Vec<T>,
) {
    for row in pixels.chunks_exact(width) {
        let start = out.len();
        let values = row.iter().map(|&pixel| convert(pixel));
        match scale {
            1 => out.extend(values),
            2 => out.extend(values.flat_map(|value| [value; 2])),
            _ => values.for_each(|value| out.resize(out.len() + scale, value)),
        }
        let drawn = start..out.len();
        (1..scale).for_each(|_| out.extend_from_within(drawn.clone()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blend_keeps_steady_colours_and_halves_the_light_of_flickering_ones() {
        let steady = Picture::of_spectrum(16, &array::from_fn::<u8, 16, _>(|index| index as u8));
        assert_eq!(steady.blended_with(&steady).colours(), PALETTE);
        let black = Picture::of_spectrum(16, &[0; 16]);
        assert_eq!(steady.blended_with(&black).colours()[15], [186; 3]);
        let orange = black.clone().with_colours(Some(vec![[255, 109, 0]; 16]));
        assert_eq!(black.blended_with(&orange).colours()[0], [186, 80, 0]);
    }
}
