//! The only users of SDL and gilrs: the window, the sound card and the pads.

mod events;
mod pads;
mod shutdown;
mod speaker;
mod window;

pub use shutdown::at_exit;

use std::{
    error::Error,
    thread,
    time::{Duration, Instant},
};

use zedex_tools::report;

use crate::{event::Event, main_loop::Outside, pacing::SoundCard, view::View};
use pads::Pads;
use speaker::Speaker;
use window::Window;

pub struct Platform {
    window: Window,
    pads: Pads,
    speaker: Option<Speaker>,
    opened: Instant,
}

impl Platform {
    /// Needs a display, but does without a sound card or pads.
    pub fn open(view: &View, scale: Option<u32>) -> Result<Self, Box<dyn Error>> {
        shutdown::listen_for_hang_up();
        let sdl = sdl2::init()?;
        let warn = |why: &_| report::warning(format!("playing without sound: {why}"));
        Ok(Self {
            window: Window::open(&sdl, view, scale)?,
            pads: Pads::open(),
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

    fn poll(&mut self) -> Vec<Event> {
        let mut events = self.window.poll();
        events.extend(shutdown::has_hung_up().then_some(Event::Quit));
        self.pads.poll(&mut events);
        events
    }

    fn card(&mut self) -> Option<&mut impl SoundCard> {
        self.speaker.as_mut()
    }

    fn show(&mut self, view: &View) -> Result<(), Box<dyn Error>> {
        self.window.show(view)
    }
}
