//! The host that keeps the picture and collects the sound.

use crate::Picture;
use zedex_core::{Host, picture::Area};

/// Keeps one area of the picture, and the sound since that was last cleared.
///
/// A machine hands over only the lines that change, so call
/// [`redraw`](zedex_core::Machine::redraw) before a camera's first frame.
#[derive(Clone, Debug)]
pub struct Camera {
    area: Area,
    pixels: Vec<u8>,
    sound: Vec<[i16; 2]>,
    /// `pixels`, if they have not changed since they were asked for.
    picture: Option<Picture>,
}

impl Camera {
    /// A camera on `area`, which is black until a frame has run.
    pub fn new(area: Area) -> Self {
        Self {
            area,
            pixels: vec![0; area.width * area.height],
            sound: Vec::new(),
            picture: None,
        }
    }

    /// The last frame.
    pub fn picture(&mut self) -> Picture {
        let copy = || Picture::of_spectrum(self.area.width, &self.pixels);
        self.picture.get_or_insert_with(copy).clone()
    }

    /// The samples so far, left then right, to be taken or cleared.
    pub fn sound(&mut self) -> &mut Vec<[i16; 2]> {
        &mut self.sound
    }
}

impl Host for Camera {
    fn scanline(&mut self, y: usize, palette_indices: &[u8]) {
        if self.area.copy_line(y, palette_indices, &mut self.pixels) {
            self.picture = None;
        }
    }

    fn audio(&mut self, stereo: &[[i16; 2]]) {
        self.sound.extend_from_slice(stereo);
    }

    fn watches_port_reads(&self) -> bool {
        false
    }
}
