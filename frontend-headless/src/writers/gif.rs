//! Animated GIF, storing only what changes.

use super::{FrameRate, Renderer, Shape, Writer};
use crate::Picture;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use std::{array, io::Write, ops::Range, path::Path};
use zedex_tools::{
    Error,
    output::{Existing, Output},
};

/// A GIF counts hundredths of a second.
const TICK_HZ: u32 = 100;
/// Browsers show a shorter frame for a tenth of a second.
const MIN_TICKS: u64 = 2;

/// Writes pictures as a GIF that loops.
///
/// It keeps true time. A Spectrum's frames are a little shorter than a GIF's can be, so about one
/// in 600 is left out.
pub struct GifWriter {
    output: Output,
    /// Made once the first picture gives the size. It is emptied into `output` after each frame.
    encoder: Option<Encoder<Vec<u8>>>,
    frame_rate: FrameRate,
    scale: usize,
    frames: u64,
    /// What the file shows so far, and for how long it runs.
    shown: Option<Picture>,
    ticks: u64,
    /// The picture that follows, once it is known how long it stays.
    waiting: Option<Picture>,
}

impl GifWriter {
    /// Starts a file whose pixels are `scale` times as wide and as high as the pictures'.
    pub fn create(path: &Path, frame_rate: FrameRate, scale: usize) -> Result<Self, Error> {
        Ok(Self {
            output: Output::create(path, Existing::Replace)?,
            encoder: None,
            frame_rate,
            scale,
            frames: 0,
            shown: None,
            ticks: 0,
            waiting: None,
        })
    }

    fn ticks_waited(&self) -> u64 {
        self.frame_rate.ticks(self.frames, TICK_HZ) - self.ticks
    }

    fn write(&mut self, picture: Picture, ticks: u64) -> Result<(), Error> {
        let written = self.encode(&picture, ticks);
        written.map_err(|cause| self.output.error(cause))?;
        (self.shown, self.ticks) = (Some(picture), self.ticks + ticks);
        Ok(())
    }

    fn encode(&mut self, picture: &Picture, ticks: u64) -> Result<(), EncodingError> {
        let zoom = |length: usize| {
            u16::try_from(length * self.scale).map_err(|_| EncodingError::OutOfMemory)
        };
        let encoder = match &mut self.encoder {
            Some(encoder) => encoder,
            None => {
                // With one more colour, to be the transparent one.
                let palette = [picture.palette().as_flattened(), &[0; 3]].concat();
                let (width, height) = (zoom(picture.width())?, zoom(picture.height())?);
                let mut encoder = Encoder::new(Vec::new(), width, height, &palette)?;
                encoder.set_repeat(Repeat::Infinite)?;
                self.encoder.insert(encoder)
            }
        };
        let unchanged = picture.palette().len() as u8;
        let (columns, rows, patch) = changes(self.shown.as_ref(), picture, unchanged);
        let mut buffer = Vec::new();
        patch.draw(
            self.scale,
            &array::from_fn(|index| index as u8),
            &mut buffer,
        );
        encoder.write_frame(&Frame {
            delay: ticks as u16,
            dispose: DisposalMethod::Keep,
            transparent: self.shown.is_some().then_some(unchanged),
            left: zoom(columns.start)?,
            top: zoom(rows.start)?,
            width: zoom(columns.len())?,
            height: zoom(rows.len())?,
            buffer: buffer.into(),
            ..Frame::default()
        })?;
        self.output.write_all(encoder.get_ref())?;
        encoder.get_mut().clear();
        Ok(())
    }
}

/// A [`GifWriter`] whose pictures are given a [`Shape`] first.
pub(crate) struct ShapedGifWriter(Renderer, Box<GifWriter>);

impl ShapedGifWriter {
    pub fn create(path: &Path, shape: Shape) -> Result<Self, Error> {
        let gif = GifWriter::create(path, shape.frame_rate, 1)?;
        Ok(Self(Renderer::new(shape), Box::new(gif)))
    }
}

impl Writer for ShapedGifWriter {
    fn picture(&mut self, picture: &Picture) -> Result<(), Error> {
        let (picture, scale) = self.0.render(picture).indexed();
        self.1.scale = scale;
        self.1.picture(&picture)
    }

    fn finish(self: Box<Self>) -> Result<(), Error> {
        self.1.finish()
    }
}

impl Writer for GifWriter {
    fn picture(&mut self, picture: &Picture) -> Result<(), Error> {
        let ticks = self.ticks_waited();
        let ticks_with_this = self.frame_rate.ticks(self.frames + 1, TICK_HZ) - self.ticks;
        let is_too_long = ticks_with_this > u16::MAX.into();
        if let Some(waiting) = self.waiting.replace(picture.clone())
            && ticks >= MIN_TICKS
            && (waiting != *picture || is_too_long)
        {
            self.write(waiting, ticks)?;
        }
        self.frames += 1;
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<(), Error> {
        if let Some(waiting) = self.waiting.take() {
            self.write(waiting, self.ticks_waited().max(MIN_TICKS))?;
        }
        let mut output = self.output;
        let encoder = self
            .encoder
            .ok_or_else(|| output.error("a GIF needs a frame"))?;
        let trailer = encoder.into_inner().map_err(|cause| output.error(cause))?;
        output
            .write_all(&trailer)
            .map_err(|cause| output.error(cause))?;
        output.finish()
    }
}

/// The columns and rows of the smallest rectangle that holds every change, and its pixels, which
/// are `unchanged` where the old ones can stay.
fn changes(
    old: Option<&Picture>,
    new: &Picture,
    unchanged: u8,
) -> (Range<usize>, Range<usize>, Picture) {
    let (width, height) = (new.width(), new.height());
    let Some(old) = old else {
        return (0..width, 0..height, new.clone());
    };
    let row = |y: usize| [old, new].map(|picture| &picture.pixels()[y * width..][..width]);
    let changed_rows: Vec<_> = (0..height).map(row).filter(|[a, b]| a != b).collect();
    let rows = span(height, |y| row(y)[0] != row(y)[1]);
    let columns = span(width, |x| changed_rows.iter().any(|[a, b]| a[x] != b[x]));
    let mut pixels = Vec::with_capacity(rows.len() * columns.len());
    for [before, after] in rows.clone().map(row) {
        let pairs = before[columns.clone()].iter().zip(&after[columns.clone()]);
        pixels.extend(pairs.map(|(&a, &b)| if a == b { unchanged } else { b }));
    }
    let patch = Picture::of_spectrum(columns.len(), &pixels);
    (columns, rows, patch)
}

/// From the first index that differs to the last. A frame cannot be empty, so there is always one.
fn span(length: usize, differs: impl Fn(usize) -> bool) -> Range<usize> {
    let first = (0..length).find(|&index| differs(index)).unwrap_or(0);
    let last = (first..length).rfind(|&index| differs(index));
    first..last.unwrap_or(first) + 1
}
