//! A host that keeps what a machine shows and plays.

use zedex_core::{
    Host,
    picture::{Area, HEIGHT, WIDTH},
};

/// The latest picture, with its whole border, and all the sound so far.
#[derive(Clone, PartialEq, Eq)]
pub struct Television {
    /// Palette indices, line after line.
    pub picture: Vec<u8>,
    /// Left and right.
    pub samples: Vec<[i16; 2]>,
    /// The lines that have been handed over, in order.
    pub lines_sent: Vec<usize>,
}

impl Television {
    /// The palette index at a place on the paper. Negative numbers reach into the border.
    pub fn pixel(&self, x: isize, y: isize) -> u8 {
        self.picture[Area::PAPER.top.wrapping_add_signed(y) * WIDTH
            + Area::PAPER.left.wrapping_add_signed(x)]
    }

    /// The palette indices of a part of the picture.
    pub fn crop(&self, area: Area) -> Vec<u8> {
        let mut pixels = vec![0; area.width * area.height];
        for (y, line) in self.picture.chunks(WIDTH).enumerate() {
            area.copy_line(y, line, &mut pixels);
        }
        pixels
    }
}

impl Default for Television {
    fn default() -> Self {
        Self {
            picture: vec![0; WIDTH * HEIGHT],
            samples: Vec::new(),
            lines_sent: Vec::new(),
        }
    }
}

impl Host for Television {
    fn scanline(&mut self, y: usize, line: &[u8]) {
        Area::FULL.copy_line(y, line, &mut self.picture);
        self.lines_sent.push(y);
    }

    fn audio(&mut self, stereo: &[[i16; 2]]) {
        self.samples.extend_from_slice(stereo);
    }
}
