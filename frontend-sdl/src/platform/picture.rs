//! The texture that holds the picture, sharp or as a television shows it.

use std::{error::Error, mem, ops::Range};

use sdl2::{
    pixels::PixelFormatEnum,
    rect::Rect,
    render::{Texture, TextureCreator},
    video::WindowContext,
};
use zedex_core::{
    picture::Area,
    tv::{self, Television},
};

use crate::view::View;

/// A television's picture is drawn at a whole scale within these, and the display does the rest.
const TELEVISION_SCALES: (usize, usize) = (2, 4);

pub struct Picture {
    pub texture: Texture<'static>,
    shape: (Area, Option<usize>),
    television: Option<Television>,
    /// The colours of the last frame, and those that it was blended with.
    shown: [Vec<[u8; 3]>; 2],
}

/// The part of the picture, and the scale of any television.
fn shape(view: &View, height: u32) -> (Area, Option<usize>) {
    let (least, most) = TELEVISION_SCALES;
    let scale = (height as usize / view.area.height).clamp(least, most);
    (view.area, view.is_television.then_some(scale))
}

impl Picture {
    /// For `view`, when it is to be so many real pixels high.
    pub fn new(
        creator: &'static TextureCreator<WindowContext>,
        view: &View,
        height: u32,
    ) -> Result<Self, Box<dyn Error>> {
        let shape @ (area, scale) = shape(view, height);
        let [width, height] = [area.width, area.height].map(|it| it * scale.unwrap_or(1));
        // A texture takes this as it is made.
        sdl2::hint::set(
            "SDL_RENDER_SCALE_QUALITY",
            scale.map_or("nearest", |_| "linear"),
        );
        Ok(Self {
            texture: creator.create_texture_streaming(
                PixelFormatEnum::RGB888,
                width as u32,
                height as u32,
            )?,
            shape,
            television: scale.map(|_| Television::new((area.width, area.height), (width, height))),
            shown: Default::default(),
        })
    }

    pub fn suits(&self, view: &View, height: u32) -> bool {
        self.shape == shape(view, height)
    }

    /// Sends the band of lines that changed, and returns whether there was one.
    pub fn update(&mut self, view: &View) -> Result<bool, String> {
        let (area, now) = (view.area, view.colours());
        if let Some(television) = &mut self.television {
            television.set_blend(view.blends);
            let (rows, width) = (television.draw_rgb(&now), television.size().0);
            let pixels = television.pixels();
            return fill(&mut self.texture, width, rows, |y, row| {
                for (to, &[red, green, blue, _]) in row.iter_mut().zip(&pixels[y * width..]) {
                    *to = encoded([red, green, blue]);
                }
            });
        }
        let last = &self.shown[0];
        let other = if view.blends && !last.is_empty() {
            last
        } else {
            &now
        }
        .clone();
        let old = mem::replace(&mut self.shown, [now, other]);
        let line = |y: usize| y * area.width..(y + 1) * area.width;
        let differs =
            |&y: &usize| (0..2).any(|it| old[it].get(line(y)) != self.shown[it].get(line(y)));
        let first = (0..area.height).find(differs).unwrap_or(0);
        let end = (0..area.height).rfind(differs).map_or(0, |last| last + 1);
        fill(&mut self.texture, area.width, first..end, |y, row| {
            let [now, other] = [0, 1].map(|it| &self.shown[it][line(y)]);
            for ((to, &now), &other) in row.iter_mut().zip(now).zip(other) {
                *to = encoded(tv::blend(now, other));
            }
        })
    }
}

fn encoded([red, green, blue]: [u8; 3]) -> [u8; 4] {
    u32::from_be_bytes([0xFF, red, green, blue]).to_ne_bytes()
}

/// Returns whether there were any `rows`.
fn fill(
    texture: &mut Texture,
    width: usize,
    rows: Range<usize>,
    draw: impl Fn(usize, &mut [[u8; 4]]),
) -> Result<bool, String> {
    if rows.is_empty() {
        return Ok(false);
    }
    let band = Rect::new(0, rows.start as i32, width as u32, rows.len() as u32);
    texture.with_lock(band, |bytes, pitch| {
        for (row, y) in bytes.chunks_mut(pitch).zip(rows) {
            draw(y, &mut row.as_chunks_mut().0[..width]);
        }
        true
    })
}
