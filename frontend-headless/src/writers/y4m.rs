//! YUV4MPEG2: uncompressed video that every encoder reads.

use super::{FrameRate, Renderer, Shape, Size, Writer, destination::Destination, yuv::Matrix};
use crate::Picture;
use std::path::Path;
use zedex_tools::Error;

pub struct Y4mWriter {
    destination: Destination,
    renderer: Renderer,
    frame: Vec<u8>,
}

impl Y4mWriter {
    pub fn create(path: &Path, shape: Shape) -> Result<Self, Error> {
        let Size { width, height } = shape.frame;
        let FrameRate { cpu_hz, t_states } = shape.frame_rate;
        let mut destination = Destination::create(path)?;
        let header = format!(
            "YUV4MPEG2 W{width} H{height} F{cpu_hz}:{t_states} Ip A1:1 C444 XCOLORRANGE=LIMITED\n"
        );
        destination.write(header.as_bytes())?;
        Ok(Self {
            destination,
            renderer: Renderer::new(shape),
            frame: Vec::new(),
        })
    }
}

impl Writer for Y4mWriter {
    fn picture(&mut self, picture: &Picture) -> Result<(), Error> {
        self.frame.clear();
        self.frame.extend_from_slice(b"FRAME\n");
        // The format cannot name its matrix, and readers assume this one.
        Matrix::BT_601.draw_444(&self.renderer.render(picture), &mut self.frame);
        self.destination.write(&self.frame)
    }

    fn finish(self: Box<Self>) -> Result<(), Error> {
        self.destination.finish()
    }
}
