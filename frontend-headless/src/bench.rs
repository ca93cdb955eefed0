//! `bench`: how fast the machine runs, with its picture and sound made in memory.

use crate::Camera;
use cpu_time::ProcessTime;
use std::{hint::black_box, path::PathBuf};
use zedex_core::picture::Area;
use zedex_tools::{Error, Player, Setup, cli::MachineFlags, output};

const RATE_HZ: u32 = 44_100;

/// What to measure.
#[derive(Clone, Debug, clap::Args)]
pub struct Options {
    /// A tape, disk, snapshot, recording or save state, or builtin:NAME
    file: PathBuf,

    /// How many frames to run
    #[arg(long, value_name = "N", value_parser = zedex_tools::cli::within(1..=u32::MAX))]
    frames: u32,

    #[command(flatten)]
    machine: MachineFlags,
}

/// Runs the frames as the window does, and prints how many that makes in a second of CPU time.
pub fn run(options: &Options) -> Result<(), Error> {
    let setup = Setup::from(options.machine.clone());
    let input = setup.read(&options.file)?;
    input.report();
    let mut player = Player::start(Some(&input), &setup)?;
    let machine = player.machine_mut();
    let mut sound = machine.sound();
    sound.rate_hz = RATE_HZ;
    machine.set_sound(sound);
    machine.redraw();
    let mut camera = Camera::new(Area::NORMAL);

    let start = ProcessTime::now();
    for _ in 0..options.frames {
        player.run_frame(&mut camera)?;
        black_box(&mut camera).sound().clear();
    }
    let seconds = start.elapsed().as_secs_f64().max(1e-9);

    let (frames, model) = (options.frames, player.machine().model());
    let speed = f64::from(frames) / seconds;
    let summary = format!("{frames} frames of a {model} in {seconds:.3} s of CPU time");
    output::print(|out| writeln!(out, "{summary}\n{speed:.0} frames/s"))
}
