//! `zedex`: a ZX Spectrum in a window.

mod app;
mod canvas;
mod cheats;
mod event;
mod frame;
mod game;
mod menu;
mod notice;
mod pacing;
mod pc_keyboard;
mod platform;
mod rewind;
mod seats;
mod splicer;
mod storage;
mod view;

use std::{error::Error, path::PathBuf, process::ExitCode, thread, time::Instant};

use clap::{
    Parser,
    builder::{PathBufValueParser, TypedValueParser},
};
use zedex_tools::{Setup, report};

use app::{App, Start};
use pacing::{FrameClock, RateControl};
use platform::{Pads, Speaker, Window};
use seats::Seats;
use storage::Folders;

/// A computer that cannot keep up still shows one frame in this many.
const MOST_FRAMES_UNSEEN: usize = 6;

/// Plays a ZX Spectrum in a window, with a gamepad or the keyboard.
#[derive(Parser)]
#[command(version, after_help = "In the window, Start or Esc opens the menu.")]
struct Arguments {
    /// A tape, snapshot, screen, recording or save state, plain or zipped, or builtin:demo
    file: Option<PathBuf>,

    /// Record the play, for `zedex-headless capture` or another emulator to replay
    #[arg(long, value_name = "FILE.rzx", value_parser = PathBufValueParser::new().try_map(rzx_name))]
    record: Option<PathBuf>,

    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,

    /// Open a window this many times the picture's size [default: as large as fits]
    #[arg(long, value_name = "N", conflicts_with = "fullscreen", value_parser = clap::value_parser!(u32).range(1..=16))]
    scale: Option<u32>,

    /// Keep settings and saves in this folder, instead of the system's usual ones
    #[arg(long, value_name = "FOLDER")]
    home: Option<PathBuf>,

    #[command(flatten)]
    setup: Setup,
}

/// So that `--record game.tap` does not write over the game.
fn rzx_name(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_rzx = path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("rzx"));
    is_rzx.then_some(path).ok_or("the name must end in .rzx")
}

fn main() -> ExitCode {
    report::exit(run(Arguments::parse()))
}

fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let folders = match &arguments.home {
        Some(home) => Folders::all_in(home),
        None => Folders::usual()?,
    };
    let start = Start {
        file: arguments.file,
        setup: arguments.setup,
        record: arguments.record,
        is_full_screen: (arguments.fullscreen || arguments.scale.is_some())
            .then_some(arguments.fullscreen),
    };
    let mut app = App::new(start, folders)?;
    let sdl = sdl2::init()?;
    let mut window = Window::open(&sdl, &app.view(), arguments.scale)?;
    let mut pads = Pads::open();
    let warn = |why: &_| report::warning(format!("playing without sound: {why}"));
    let speaker = Speaker::open(&sdl).inspect_err(warn).ok();
    let played = play(&mut app, &mut window, &mut pads, speaker);
    app.finish()?;
    played
}

fn play(
    app: &mut App,
    window: &mut Window,
    pads: &mut Pads,
    mut speaker: Option<Speaker>,
) -> Result<(), Box<dyn Error>> {
    let (mut clock, mut control) = (FrameClock::default(), RateControl::new());
    let (start, mut seats) = (Instant::now(), Seats::default());
    while !app.has_quit() {
        for _ in 0..MOST_FRAMES_UNSEEN {
            let Some(late) = clock.take_frame(start.elapsed(), app.model()) else {
                break;
            };
            pads.poll(&mut seats);
            let sound = app.tick(&window.poll(), seats.frame(), control.rate_hz());
            if let Some(speaker) = &mut speaker {
                control.play(speaker, sound, late);
            }
        }
        window.show(&app.view())?;
        thread::sleep(clock.wait(start.elapsed()));
    }
    Ok(())
}
