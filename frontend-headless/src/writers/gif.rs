//! Animated GIF, storing only what changes.

use super::{
    FrameRate, Renderer, Shape, Writer,
    frame::{CUBE, cube_index},
};
use crate::{Picture, picture};
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use std::{collections::HashMap, io::Write, ops::Range, path::Path};
use zedex_core::picture::Area;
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
        let patch = Patch::between(self.shown.as_ref(), picture);
        let (area, mut buffer) = (patch.area, Vec::new());
        picture::zoom(&patch.pixels, area.width, self.scale, |it| it, &mut buffer);
        encoder.write_frame(&Frame {
            delay: ticks as u16,
            dispose: DisposalMethod::Keep,
            transparent: patch.transparent,
            palette: patch.palette,
            left: zoom(area.left)?,
            top: zoom(area.top)?,
            width: zoom(area.width)?,
            height: zoom(area.height)?,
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
        let (picture, scale) = self.0.render(picture).into_picture();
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

/// The smallest rectangle that holds every change.
struct Patch {
    area: Area,
    pixels: Vec<u8>,
    /// The index with which the old pixel stays.
    transparent: Option<u8>,
    /// Any that it has in place of the file's.
    palette: Option<Vec<u8>>,
}

impl Patch {
    fn between(old: Option<&Picture>, new: &Picture) -> Self {
        let width = new.width();
        if (old.into_iter().chain([new])).any(|it| it.own_colours().is_some()) {
            let (old, new) = (old.map(Picture::colours), new.colours());
            let area = changed_area(old.as_deref(), &new, width);
            return Self::of_colours(area, &picture::crop(&new, width, area));
        }
        let area = changed_area(old.map(Picture::pixels), new.pixels(), width);
        let mut pixels = picture::crop(new.pixels(), width, area);
        let unchanged = new.palette().len() as u8;
        let before = old.map(|old| picture::crop(old.pixels(), width, area));
        for (pixel, before) in pixels.iter_mut().zip(before.unwrap_or_default()) {
            *pixel = if *pixel == before { unchanged } else { *pixel };
        }
        Self {
            area,
            pixels,
            transparent: old.map(|_| unchanged),
            palette: None,
        }
    }

    /// They are exact if there are no more than 256.
    fn of_colours(area: Area, colours: &[[u8; 3]]) -> Self {
        let (mut indices, mut palette) = (HashMap::new(), Vec::new());
        let mut pixels = Vec::with_capacity(colours.len());
        for run in colours.chunk_by(PartialEq::eq) {
            let index = *indices.entry(run[0]).or_insert_with(|| {
                palette.push(run[0]);
                palette.len() - 1
            });
            pixels.resize(pixels.len() + run.len(), index as u8);
        }
        if palette.len() > 256 {
            (pixels, palette) = (colours.iter().map(cube_index).collect(), CUBE.clone());
        }
        Self {
            area,
            pixels,
            transparent: None,
            palette: Some(palette.into_flattened()),
        }
    }
}

fn changed_area<T: PartialEq>(old: Option<&[T]>, new: &[T], width: usize) -> Area {
    let height = new.len() / width;
    let (columns, rows) = old.map_or((0..width, 0..height), |old| {
        let row = |y: usize| [old, new].map(|pixels| &pixels[y * width..][..width]);
        let changed_rows: Vec<_> = (0..height).map(row).filter(|[a, b]| a != b).collect();
        let columns = span(width, |x| changed_rows.iter().any(|[a, b]| a[x] != b[x]));
        (columns, span(height, |y| row(y)[0] != row(y)[1]))
    });
    Area {
        left: columns.start,
        top: rows.start,
        width: columns.len(),
        height: rows.len(),
    }
}

/// From the first index that differs to the last. A frame cannot be empty, so there is always one.
fn span(length: usize, differs: impl Fn(usize) -> bool) -> Range<usize> {
    let first = (0..length).find(|&index| differs(index)).unwrap_or(0);
    let last = (first..length).rfind(|&index| differs(index));
    first..last.unwrap_or(first) + 1
}
