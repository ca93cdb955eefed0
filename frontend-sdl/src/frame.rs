//! What a running machine hands over.

use zedex_core::{
    Host, Machine,
    picture::{Area, HEIGHT, WIDTH},
};

pub struct Frame {
    pub pixels: Vec<u8>,
    pub samples: Vec<[i16; 2]>,
    /// Whether the program has written to tape.
    pub has_saved: bool,
}

impl Frame {
    pub fn new() -> Self {
        Self {
            pixels: vec![0; WIDTH * HEIGHT],
            samples: Vec::new(),
            has_saved: false,
        }
    }
}

/// The picture that `machine` would draw next.
pub fn picture_of(machine: &Machine) -> Vec<u8> {
    let (mut copy, mut frame) = (Box::new(machine.clone()), Frame::new());
    copy.redraw();
    copy.run_frame(&mut frame);
    frame.pixels
}

impl Host for Frame {
    fn scanline(&mut self, y: usize, palette_indices: &[u8]) {
        Area::FULL.copy_line(y, palette_indices, &mut self.pixels);
    }

    fn audio(&mut self, stereo: &[[i16; 2]]) {
        self.samples.extend_from_slice(stereo);
    }

    fn tape_saved(&mut self, _tap: &[u8]) {
        self.has_saved = true;
    }
}
