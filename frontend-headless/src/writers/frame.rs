//! A picture as a file is to have it: scaled, between its bars, and perhaps as a television shows it.

use super::{Shape, Size};
use crate::Picture;
use png::{ColorType, Compression, Encoder, Filter};
use std::{array, io, sync::LazyLock};
use zedex_core::tv::Television;
use zedex_tools::png::Effort;

/// The steps of red, green and blue in [`CUBE`].
const STEPS: [usize; 3] = [6, 7, 6];
/// Colours that are evenly spread, for a format that has no more than 256.
static CUBE: LazyLock<Vec<[u8; 3]>> = LazyLock::new(|| {
    let [_, greens, blues] = STEPS;
    let colour = |index: usize| {
        let steps = [
            index / blues / greens,
            index / blues % greens,
            index % blues,
        ];
        array::from_fn(|part| (steps[part] * 255 / (STEPS[part] - 1)) as u8)
    };
    (0..STEPS.iter().product()).map(colour).collect()
});

pub enum Frame {
    /// Each pixel is still to be made this many times as wide and as high.
    Indexed(Picture, usize),
    Rgb(Size, Vec<[u8; 3]>),
}

/// Makes frames of one shape.
pub struct Renderer {
    shape: Shape,
    television: Option<Television>,
}

impl Renderer {
    pub fn new(shape: Shape) -> Self {
        let Shape { area, picture, .. } = shape;
        let television =
            || Television::new((area.width, area.height), (picture.width, picture.height));
        Self {
            shape,
            television: shape.is_television.then(television),
        }
    }

    pub fn render(&mut self, picture: &Picture) -> Frame {
        let (shape, Size { width, height }) = (self.shape, self.shape.picture);
        if let Some(television) = &mut self.television {
            television.draw(picture.pixels(), picture.palette());
            let pixels = between_bars(shape, |y, row| {
                for (pixel, &[red, green, blue, _]) in
                    row.iter_mut().zip(&television.pixels()[y * width..])
                {
                    *pixel = [red, green, blue];
                }
            });
            return Frame::Rgb(shape.frame, pixels);
        }
        let scale = width / picture.width();
        if shape.frame == Size::of(shape.area, scale) {
            return Frame::Indexed(picture.clone(), scale);
        }
        let columns = Vec::from_iter((0..width).map(|x| x * picture.width() / width));
        let pixels = between_bars(shape, |y, row| {
            let line = &picture.pixels()[y * picture.height() / height * picture.width()..];
            (row.iter_mut().zip(&columns)).for_each(|(pixel, &x)| *pixel = line[x]);
        });
        Frame::Indexed(
            Picture::new(shape.frame.width, picture.palette(), &pixels),
            1,
        )
    }
}

/// A black frame, in which `draw` fills each row of the picture.
fn between_bars<T: Copy + Default>(shape: Shape, draw: impl Fn(usize, &mut [T])) -> Vec<T> {
    let mut pixels = vec![T::default(); shape.frame.width * shape.frame.height];
    let (left, top) = shape.bars();
    let rows = pixels.chunks_exact_mut(shape.frame.width).skip(top);
    for (y, row) in rows.take(shape.picture.height).enumerate() {
        draw(y, &mut row[left..][..shape.picture.width]);
    }
    pixels
}

impl Frame {
    pub fn to_png(&self, effort: Effort) -> io::Result<Vec<u8>> {
        let (size, pixels) = match self {
            Self::Indexed(picture, scale) => return picture.to_png(*scale, effort),
            Self::Rgb(size, pixels) => (size, pixels),
        };
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, size.width as u32, size.height as u32);
        encoder.set_color(ColorType::Rgb);
        encoder.set_compression(match effort {
            Effort::Fast => Compression::Fastest,
            _ => Compression::Balanced,
        });
        encoder.set_filter(Filter::Sub);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels.as_flattened())?;
        writer.finish()?;
        Ok(file)
    }

    /// With fewer than 256 colours, and its scale.
    pub fn indexed(self) -> (Picture, usize) {
        let index = |colour: &[u8; 3]| {
            let parts = colour.iter().zip(STEPS);
            parts.fold(0, |index, (&part, steps)| {
                index * steps + (usize::from(part) * (steps - 1) + 127) / 255
            }) as u8
        };
        match self {
            Self::Indexed(picture, scale) => (picture, scale),
            Self::Rgb(size, pixels) => {
                let indices = Vec::from_iter(pixels.iter().map(index));
                (Picture::new(size.width, &CUBE, &indices), 1)
            }
        }
    }

    /// Adds the frame to `out`, with each colour as `convert` makes it.
    pub fn draw<T: Copy>(&self, convert: impl Fn([u8; 3]) -> T, out: &mut Vec<T>) {
        match self {
            Self::Indexed(picture, scale) => picture.draw(*scale, &picture.table(convert), out),
            Self::Rgb(_, pixels) => out.extend(pixels.iter().copied().map(convert)),
        }
    }
}
