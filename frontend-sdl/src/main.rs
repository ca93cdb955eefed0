//! `zedex`: a ZX Spectrum in a window.

mod event;
mod pacing;
mod platform;
mod seats;
mod view;

use std::{
    collections::BTreeMap, error::Error, path::PathBuf, process::ExitCode, thread, time::Instant,
};

use clap::Parser;
use zedex_core::{
    Host, Key, Keys,
    controls::{Mapping, Scheme},
    picture::{Area, HEIGHT, WIDTH},
};
use zedex_tools::{Player, Setup, input, report};

use event::{Event, PcKey};
use pacing::{FrameClock, RateControl};
use platform::{Pads, Speaker, Window};
use seats::Seats;
use view::View;

/// Plays a ZX Spectrum in a window, with a gamepad or the keyboard.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// A tape, snapshot, screen or save state, plain or zipped, or builtin:demo
    file: Option<PathBuf>,

    #[command(flatten)]
    setup: Setup,
}

struct Output {
    pixels: Vec<u8>,
    samples: Vec<[i16; 2]>,
}

impl Host for Output {
    fn scanline(&mut self, y: usize, palette_indices: &[u8]) {
        Area::FULL.copy_line(y, palette_indices, &mut self.pixels);
    }

    fn audio(&mut self, stereo: &[[i16; 2]]) {
        self.samples.extend_from_slice(stereo);
    }
}

impl Output {
    fn view(&self) -> View<'_> {
        View {
            pixels: &self.pixels,
            area: Area::NORMAL,
            title: "Zedex",
            is_full_screen: false,
            has_whole_pixels: true,
        }
    }
}

fn main() -> ExitCode {
    report::exit(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let input = arguments.file.as_ref().map(input::open).transpose()?;
    let mut player = Player::start(input.as_ref(), &arguments.setup)?;
    input.inspect(input::Input::report);
    let mut output = Output {
        pixels: vec![0; WIDTH * HEIGHT],
        samples: Vec::new(),
    };
    let sdl = sdl2::init()?;
    let mut window = Window::open(&sdl, &output.view(), None)?;
    let warn = |why: &_| report::warning(format!("playing without sound: {why}"));
    let mut speaker = Speaker::open(&sdl).inspect_err(warn).ok();
    let (mut pads, mut seats) = (Pads::open(), Seats::default());
    let (mut clock, mut control) = (FrameClock::default(), RateControl::new());
    let (start, mut held) = (Instant::now(), BTreeMap::new());
    loop {
        while let Some(late) = clock.take_frame(start.elapsed(), player.machine().model()) {
            let mut keys = Keys::NONE;
            for event in window.poll() {
                match event {
                    Event::KeyDown(stroke) => {
                        let pressed = match stroke.key {
                            PcKey::Spectrum(key) => key.into(),
                            PcKey::WithCaps(key) => Key::Caps | key,
                            PcKey::Arrow(way) => Mapping::default().keys(way.into()),
                            _ => Keys::NONE,
                        };
                        held.insert(stroke.place, pressed);
                        keys = keys | pressed;
                    }
                    Event::KeyUp(place) => drop(held.remove(&place)),
                    Event::Quit => return Ok(()),
                    _ => {}
                }
            }
            pads.poll(&mut seats);
            for (scheme, buttons) in Scheme::FOR_PLAYERS.into_iter().zip(seats.frame()) {
                keys = keys | Mapping::new(scheme).keys(buttons);
            }
            let machine = player.machine_mut();
            machine.set_keys(keys | held.values().copied().collect::<Keys>());
            let mut sound = machine.sound();
            sound.rate_hz = control.rate_hz();
            machine.set_sound(sound);
            output.samples.clear();
            player.run_frame(&mut output)?;
            if let Some(speaker) = &mut speaker {
                control.play(speaker, &output.samples, late);
            }
        }
        window.show(&output.view())?;
        thread::sleep(clock.wait(start.elapsed()));
    }
}
