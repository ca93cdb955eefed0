//! The only users of SDL and gilrs: the window, the sound card and the pads.

mod at_exit;
mod audio;
mod events;
#[cfg(all(target_os = "linux", not(feature = "bundled")))]
mod older_sdl;
mod pads;
mod picture;
mod window;

pub use at_exit::at_exit;

use std::{
    error::Error,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use zedex_tools::{report, signals};

use crate::{event::Event, main_loop::System, pacing::SoundCard, view::View};
use audio::AudioOutput;
use pads::Pads;
use window::Window;

static IS_ASKED_TO_STOP: AtomicBool = AtomicBool::new(false);

pub struct Platform {
    window: Window,
    pads: Pads,
    audio: Option<AudioOutput>,
    opened: Instant,
}

impl Platform {
    /// Needs a display, but does without a sound card or pads.
    pub fn open(view: &View, scale: Option<u32>) -> Result<Self, Box<dyn Error>> {
        // Before SDL, which leaves alone a signal that is taken.
        signals::on_stop(|| IS_ASKED_TO_STOP.store(true, Ordering::Relaxed));
        let sdl = sdl2::init()?;
        let warn = |why: &_| report::warning(format!("playing without sound: {why}"));
        Ok(Self {
            window: Window::open(&sdl, view, scale)?,
            pads: Pads::open(),
            audio: AudioOutput::open(&sdl).inspect_err(warn).ok(),
            opened: Instant::now(),
        })
    }
}

impl System for Platform {
    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn sleep(&mut self, time: Duration) {
        thread::sleep(time);
    }

    fn poll(&mut self) -> Vec<Event> {
        let mut events = self.window.poll();
        events.extend(
            IS_ASKED_TO_STOP
                .load(Ordering::Relaxed)
                .then_some(Event::Quit),
        );
        self.pads.poll(&mut events);
        events
    }

    fn card(&mut self) -> Option<&mut impl SoundCard> {
        self.audio.as_mut()
    }

    fn show(&mut self, view: &View) -> Result<(), Box<dyn Error>> {
        self.window.show(view)
    }
}
