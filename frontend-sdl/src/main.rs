//! `zedex`: a ZX Spectrum in a window.

mod app;
mod background;
mod canvas;
mod declicker;
mod event;
mod game;
mod library;
mod main_loop;
mod menu;
mod notice;
mod pacing;
mod pads;
mod platform;
mod recording;
mod storage;
mod view;
mod watch;

use std::{
    error::Error,
    path::PathBuf,
    process::ExitCode,
    sync::{Arc, Mutex},
};

use clap::Parser;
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
    /// A tape, disk, snapshot, screen, tune, recording, save state or Intel HEX, plain or zipped; a folder for the library; or builtin:NAME: demo, valves, hotel, planet or aliens
    file: Option<PathBuf>,

    /// Record the play, for `zedex-headless capture` or another emulator to replay
    #[arg(long, value_name = "FILE.rzx", value_parser = cli::ending_in("rzx"))]
    record: Option<PathBuf>,

    /// Start FILE again whenever it is rebuilt
    #[arg(long, requires = "file")]
    watch: bool,

    /// Let an editor debug a program, by the Debug Adapter Protocol on standard input and output
    #[arg(long, conflicts_with_all = ["watch", "record"])]
    debug: bool,

    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,

    /// Open a window this many times the picture's size [default: as large as fits]
    #[arg(long, value_name = "N", conflicts_with = "fullscreen", value_parser = cli::within(cli::SCALES))]
    scale: Option<usize>,

    /// How much of the border to show [default: as in the settings]
    #[arg(long, value_name = "none|normal|full")]
    border: Option<Border>,

    /// Keep settings and saves in this folder, instead of the system's usual ones
    #[arg(long, value_name = "DIR")]
    home: Option<PathBuf>,

    #[command(flatten)]
    machine: MachineFlags,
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
        watches: arguments.watch,
        debugs: arguments.debug,
        is_full_screen: (arguments.fullscreen || arguments.scale.is_some())
            .then_some(arguments.fullscreen),
    };
    let mut app = App::new(start, folders)?;
    let platform = Platform::open(&app.view(), arguments.scale.map(|scale| scale as u32));
    // With no window to tell it in, a bad file is what matters more.
    let mut platform = platform.map_err(|why| app.start_fault.take().map_or(why, Into::into))?;
    let app = Arc::new(Mutex::new(app));
    let left = Arc::downgrade(&app);
    platform::at_exit(move || {
        if let Some(Ok(mut app)) = left.upgrade().as_deref().map(Mutex::try_lock) {
            app.finish().unwrap_or_else(report::error);
        }
    });
    let played = main_loop::run(&app, &mut platform);
    app.lock().expect("no other thread has it").finish()?;
    played
}
