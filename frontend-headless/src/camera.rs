//! The host that keeps the picture and collects the sound.

use crate::{Picture, writers::AyWrite};
use zedex_core::{
    Host,
    picture::{Area, FrameBuffer, Line},
};

/// Keeps one area of the picture, and the sound since that was last cleared.
///
/// A machine hands over only the lines that change, so call
/// [`redraw`](zedex_core::Machine::redraw) before a camera's first frame.
#[derive(Clone, Debug)]
pub struct Camera {
    width: usize,
    frame: FrameBuffer,
    sound: Vec<[i16; 2]>,
    /// `frame`, if it has not changed since it was asked for.
    picture: Option<Picture>,
    takes_picture: bool,
    takes_sound: bool,
    /// The T-state at which the frame began, and the writes since, if they are wanted.
    ay_log: Option<(u64, Vec<AyWrite>)>,
}

impl Camera {
    /// A camera on `area`, which is black until a frame has run.
    pub fn new(area: Area) -> Self {
        Self {
            width: area.width,
            frame: FrameBuffer::new(area),
            sound: Vec::new(),
            picture: None,
            takes_picture: true,
            takes_sound: true,
            ay_log: None,
        }
    }

    /// The last frame.
    pub fn picture(&mut self) -> Picture {
        let frame = &self.frame;
        let copy = || {
            Picture::of_spectrum(self.width, frame.palette_indices())
                .with_colours(frame.has_own_colours().then(|| frame.colours()))
        };
        self.picture.get_or_insert_with(copy).clone()
    }

    /// The samples so far, left then right, to be taken or cleared.
    pub fn sound(&mut self) -> &mut Vec<[i16; 2]> {
        &mut self.sound
    }

    /// Spares the machine the making of what is not wanted.
    pub(crate) fn take_only(&mut self, picture: bool, sound: bool) {
        (self.takes_picture, self.takes_sound) = (picture, sound);
    }

    /// Logs the AY through the frame that began at this T-state, after `first`.
    pub(crate) fn log_ay(&mut self, frame_start: u64, first: Vec<AyWrite>) {
        self.ay_log = Some((frame_start, first));
    }

    pub(crate) fn take_ay_log(&mut self) -> Vec<AyWrite> {
        self.ay_log.take().unwrap_or_default().1
    }
}

impl Host for Camera {
    fn scanline(&mut self, y: usize, palette_indices: &[u8]) {
        self.line(&Line::new(y, palette_indices));
    }

    fn line(&mut self, line: &Line<'_>) {
        if self.frame.take(line) {
            self.picture = None;
        }
    }

    fn audio(&mut self, stereo: &[[i16; 2]]) {
        self.sound.extend_from_slice(stereo);
    }

    fn takes_picture(&self) -> bool {
        self.takes_picture
    }

    fn takes_sound(&self) -> bool {
        self.takes_sound
    }

    fn ay_written(&mut self, register: u8, value: u8, now: u64) {
        if let Some((frame_start, writes)) = &mut self.ay_log {
            let t_state = now.saturating_sub(*frame_start) as u32;
            writes.extend(AyWrite::new(register / 16, register % 16, value, t_state));
        }
    }

    fn watches_port_reads(&self) -> bool {
        false
    }
}
