//! Hands each frame to `capture`'s writers.

use crate::{Picture, lab::errors::problem, writers::Writer};
use mlua::Result;
use zedex_core::picture::Area;

pub struct Capture {
    writers: Vec<Box<dyn Writer>>,
    area: Area,
    /// Only one picture in this many is kept.
    every: u64,
    frames: u64,
}

impl Capture {
    pub fn new(writers: Vec<Box<dyn Writer>>, area: Area, every: u16) -> Self {
        Self {
            writers,
            area,
            every: every.into(),
            frames: 0,
        }
    }

    pub fn finish(self) -> Result<()> {
        let mut writers = self.writers.into_iter();
        writers.try_for_each(Writer::finish).map_err(problem)
    }

    /// `picture` has all its border.
    pub fn on_frame(&mut self, picture: &Picture, sound: &[[i16; 2]]) -> Result<()> {
        let is_kept = self.frames.is_multiple_of(self.every);
        let picture = is_kept.then(|| picture.crop(self.area));
        self.frames += 1;
        for writer in &mut self.writers {
            let shown = picture.iter().try_for_each(|it| writer.picture(it));
            shown.and_then(|()| writer.sound(sound)).map_err(problem)?;
        }
        Ok(())
    }
}
