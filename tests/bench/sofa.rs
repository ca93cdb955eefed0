//! What play in the window costs. SDL's dummy drivers stand for the display and the sound card,
//! so the figures include SDL's own copying of the picture and sound.

use crate::measure::software;
use zedex_tests::{Desk, program_path};

/// A little over a minute of rewind.
const SECONDS: f64 = 65.0;

pub fn report() {
    let desk = Desk::of("zedex-headless capture");
    println!("| Playing | Share of a core | Memory for a minute of rewind, MB |\n|---|--:|--:|");
    let game_128 = software("gokumal.tap").map(|path| path.display().to_string());
    let games = [
        ("`builtin:demo`", Some("builtin:demo".into())),
        ("A 128K game", game_128),
    ];
    for (name, game) in games {
        let Some(game) = game else { continue };
        desk.ok(&format!("'{game}' --frames 500 -o game.state"));
        let (cpu_at_first, mb_at_first) = play(&desk, 1.0, 1);
        let (cpu, mb) = play(&desk, 1.0 + SECONDS, 1);
        let percent = 100.0 * (cpu - cpu_at_first) / SECONDS;
        println!("| {name} | {percent:.1}% | {:.1} |", mb - mb_at_first);
    }
}

/// The CPU's seconds, and the peak memory in MB.
pub fn play(desk: &Desk, seconds: f64, scale: u8) -> (f64, f64) {
    let timed =
        format!("time --format '%U %S %M' --output usage timeout --preserve-status {seconds}");
    let mut command = desk.command(&timed);
    command.arg(program_path("zedex"));
    command.args(format!("game.state --scale {scale} --home .").split(' '));
    command.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let usage = String::from_utf8(desk.read("usage")).unwrap();
    let figures = Vec::from_iter(
        usage
            .split_whitespace()
            .map(|word| word.parse::<f64>().unwrap()),
    );
    (figures[0] + figures[1], figures[2] * 1024.0 / 1e6)
}
