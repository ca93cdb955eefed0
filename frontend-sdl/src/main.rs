//! `zedex`: a ZX Spectrum in a window.

mod app;
mod canvas;
mod cheats;
mod event;
mod frame;
mod game;
mod main_loop;
mod menu;
mod notice;
mod pacing;
mod platform;
mod recording;
mod rewind;
mod seats;
mod splicer;
mod storage;
mod view;

use std::{error::Error, path::PathBuf, process::ExitCode};

use clap::{
    Parser,
    builder::{PathBufValueParser, TypedValueParser},
};
use zedex_tools::{
    cli::{self, Border, MachineFlags},
    report,
};

use app::{App, Start};
use platform::Platform;
use storage::Folders;

/// Plays a ZX Spectrum in a window, with a gamepad or the keyboard.
#[derive(Parser)]
#[command(version, after_help = "In the window, Start or Esc opens the menu.")]
struct Arguments {
    /// A tape, snapshot, screen, recording or save state, plain or zipped, or builtin:NAME: demo, valves, hotel, planet or aliens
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

    /// How much of the border to show [default: as in the settings]
    #[arg(long, ignore_case = true)]
    border: Option<Border>,

    /// Keep settings and saves in this folder, instead of the system's usual ones
    #[arg(long, value_name = "FOLDER")]
    home: Option<PathBuf>,

    #[command(flatten)]
    machine: MachineFlags,
}

/// So that `--record game.tap` does not write over the game.
fn rzx_name(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_rzx = path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("rzx"));
    is_rzx.then_some(path).ok_or("the name must end in .rzx")
}

fn main() -> ExitCode {
    report::exit(run(cli::parse()))
}

fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let folders = match &arguments.home {
        Some(home) => Folders::all_in(home),
        None => Folders::usual()?,
    };
    let start = Start {
        file: arguments.file,
        setup: arguments.machine.into(),
        record: arguments.record,
        border: arguments.border,
        is_full_screen: (arguments.fullscreen || arguments.scale.is_some())
            .then_some(arguments.fullscreen),
    };
    let mut app = App::new(start, folders)?;
    let mut platform = Platform::open(&app.view(), arguments.scale)?;
    let played = main_loop::run(&mut app, &mut platform);
    app.finish()?;
    played
}
