//! A picture as a file is to have it: scaled, between its bars, and perhaps as a television shows it.

use super::{Shape, Size};
use crate::Picture;
use std::{array, io, sync::LazyLock};
use zedex_core::tv::Television;
use zedex_tools::png::{self, Effort};

/// The steps of red, green and blue in [`CUBE`].
const STEPS: [usize; 3] = [6, 7, 6];
/// Colours that are evenly spread, for a format that has no more than 256.
pub static CUBE: LazyLock<Vec<[u8; 3]>> = LazyLock::new(|| {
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
    Sharp(Picture, usize),
    Television(Size, Vec<[u8; 3]>),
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
        let (shape, width) = (self.shape, self.shape.picture.width);
        if let Some(television) = &mut self.television {
            match picture.own_colours() {
                Some(colours) => television.draw_rgb(colours),
                None => television.draw(picture.pixels(), picture.palette()),
            };
            let pixels = between_bars(shape, |y, row| {
                for (pixel, &[red, green, blue, _]) in
                    row.iter_mut().zip(&television.pixels()[y * width..])
                {
                    *pixel = [red, green, blue];
                }
            });
            return Frame::Television(shape.frame, pixels);
        }
        let scale = width / picture.width();
        if shape.frame == Size::of(shape.area, scale) {
            return Frame::Sharp(picture.clone(), scale);
        }
        let colours = picture.own_colours().map(|it| stretched(shape, it));
        let pixels = stretched(shape, picture.pixels());
        let picture = Picture::new(shape.frame.width, picture.palette(), &pixels);
        Frame::Sharp(picture.with_colours(colours), 1)
    }
}

/// A whole frame, from the pixels of the shape's area.
fn stretched<T: Copy + Default>(shape: Shape, pixels: &[T]) -> Vec<T> {
    let (area, Size { width, height }) = (shape.area, shape.picture);
    let columns = Vec::from_iter((0..width).map(|x| x * area.width / width));
    between_bars(shape, |y, row| {
        let line = &pixels[y * area.height / height * area.width..];
        (row.iter_mut().zip(&columns)).for_each(|(pixel, &x)| *pixel = line[x]);
    })
}

/// The index of the nearest of [`CUBE`].
pub fn cube_index(colour: &[u8; 3]) -> u8 {
    let parts = colour.iter().zip(STEPS);
    parts.fold(0, |index, (&part, steps)| {
        index * steps + (usize::from(part) * (steps - 1) + 127) / 255
    }) as u8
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
        match self {
            Self::Sharp(picture, scale) => picture.to_png(*scale, effort),
            Self::Television(size, pixels) => {
                png::encode_colours(size.width, size.height, pixels, 1, effort)
            }
        }
    }

    /// As a picture and its scale. A television's is left with fewer than 256 colours.
    pub fn into_picture(self) -> (Picture, usize) {
        match self {
            Self::Sharp(picture, scale) => (picture, scale),
            Self::Television(size, pixels) => {
                let indices = Vec::from_iter(pixels.iter().map(cube_index));
                (Picture::new(size.width, &CUBE, &indices), 1)
            }
        }
    }

    /// Adds the frame to `out`, with each colour as `convert` makes it.
    pub fn draw<T: Copy>(&self, convert: impl Fn([u8; 3]) -> T, out: &mut Vec<T>) {
        match self {
            Self::Sharp(picture, scale) => picture.draw(*scale, convert, out),
            Self::Television(_, pixels) => out.extend(pixels.iter().copied().map(convert)),
        }
    }
}
