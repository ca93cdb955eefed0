//! The only users of SDL and gilrs: the window, the sound card and the pads.

mod events;
mod pads;
mod speaker;
mod window;

use std::{
    error::Error,
    thread,
    time::{Duration, Instant},
};

use zedex_core::controls::Buttons;
use zedex_tools::report;

use crate::{event::Event, main_loop::Outside, pacing::SoundCard, seats::Seats, view::View};
use pads::Pads;
use speaker::Speaker;
use window::Window;

pub struct Platform {
    window: Window,
    pads: Pads,
    seats: Seats,
    speaker: Option<Speaker>,
    opened: Instant,
}

impl Platform {
    /// Needs a display, but does without a sound card or pads.
    pub fn open(view: &View, scale: Option<u32>) -> Result<Self, Box<dyn Error>> {
        let sdl = sdl2::init()?;
        let warn = |why: &_| report::warning(format!("playing without sound: {why}"));
        Ok(Self {
            window: Window::open(&sdl, view, scale)?,
            pads: Pads::open(),
            seats: Seats::default(),
            speaker: Speaker::open(&sdl).inspect_err(warn).ok(),
            opened: Instant::now(),
        })
    }
}

impl Outside for Platform {
    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn sleep(&mut self, time: Duration) {
        thread::sleep(time);
    }

    fn poll(&mut self) -> (Vec<Event>, [Buttons; 2]) {
        let mut events = self.window.poll();
        self.pads.poll(&mut self.seats, &mut events);
        (events, self.seats.frame())
    }

    fn card(&mut self) -> Option<&mut impl SoundCard> {
        self.speaker.as_mut()
    }

    fn show(&mut self, view: &View) -> Result<(), Box<dyn Error>> {
        self.window.show(view)
    }
}
