//! A PNG file for each frame.

use super::{Pattern, Renderer, Shape, Writer};
use crate::Picture;
use std::io::Write;
use zedex_tools::{
    Error,
    output::{Existing, Output},
    png::Effort,
};

pub struct PngFrames {
    pattern: Pattern,
    renderer: Renderer,
    written: u64,
    last: Option<Picture>,
    /// `last` as a file.
    png: Vec<u8>,
}

impl PngFrames {
    /// Makes the folder, if need be.
    pub fn create(pattern: &Pattern, shape: Shape) -> Result<Self, Error> {
        pattern.make_folder()?;
        Output::create(pattern.path(0), Existing::Replace)?;
        Ok(Self {
            pattern: pattern.clone(),
            renderer: Renderer::new(shape),
            written: 0,
            last: None,
            png: Vec::new(),
        })
    }
}

impl Writer for PngFrames {
    fn picture(&mut self, picture: &Picture) -> Result<(), Error> {
        let mut output = Output::create(self.pattern.path(self.written), Existing::Replace)?;
        if self.last.as_ref() != Some(picture) {
            let png = self.renderer.render(picture).to_png(Effort::Fast);
            self.png = png.map_err(|cause| output.error(cause))?;
            self.last = Some(picture.clone());
        }
        output.write_all(&self.png).map_err(|e| output.error(e))?;
        self.written += 1;
        output.finish_unsynced()
    }

    fn finish(self: Box<Self>) -> Result<(), Error> {
        let next = self.pattern.path(self.written);
        if next.exists() {
            let cause = "this and any later frames are left from before";
            zedex_tools::report::warning(Error::new(next, cause));
        }
        Ok(())
    }
}
