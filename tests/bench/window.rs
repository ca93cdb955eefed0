//! What play in the window costs, and the frames that it really shows at 1080p.

use crate::{desktop::Desktop, measure::software};
use std::{
    fs::{self, File},
    os::unix::fs::FileExt,
    thread,
    time::{Duration, Instant},
};
use zedex_tests::{Desk, program_path, tapes::border_counter};

/// A little over a minute of rewind.
const SECONDS: f64 = 65.0;
const WATCHED: Duration = Duration::from_secs(10);
const SCREEN: (usize, usize) = (1920, 1080);

pub fn report() {
    report_on_play();
    println!(
        "\n| In a window of 1920x1080 | Frames shown a second | Share of a core |\n|---|--:|--:|"
    );
    for (name, config) in [
        ("Sharp", ""),
        ("Television", "television = true"),
        (
            "Television, fitted to the height",
            "television = true\nscaling = 'fit'",
        ),
    ] {
        let (frame_hz, percent) = watch(config);
        println!("| {name} | {frame_hz:.1} | {percent:.0}% |");
    }
}

/// The frames a second that reach Xvfb's screen, and the percentage of a core. The border has a
/// new colour in each frame, so every line is drawn afresh, and one pixel tells the frames apart.
fn watch(config: &str) -> (f64, f64) {
    let mut desktop = Desktop::of_size(SCREEN.0, SCREEN.1);
    fs::write(desktop.path("config.toml"), config).unwrap();
    fs::write(desktop.path("a.tap"), border_counter(7)).unwrap();
    desktop.spawn(desktop.zedex().args(["a.tap", "--home", "."]));
    let (width, height) = SCREEN;
    let fill =
        format!("search --sync --name Zedex windowmove 0 0 windowsize --sync {width} {height}");
    desktop.xdotool(&Vec::from_iter(fill.split(' ')));
    thread::sleep(Duration::from_secs(3));

    let screen = File::open(desktop.path("Xvfb_screen0")).unwrap();
    let in_left_border = screen.metadata().unwrap().len() - 4 * (width * height / 2 - 340) as u64;
    let (start, cpu_at_start) = (Instant::now(), desktop.cpu_seconds());
    let (mut last, mut pixel, mut frames) = ([0; 3], [0; 3], 0);
    while start.elapsed() < WATCHED {
        screen.read_exact_at(&mut pixel, in_left_border).unwrap();
        frames += u32::from(pixel != last);
        last = pixel;
        thread::sleep(Duration::from_millis(1));
    }
    let seconds = start.elapsed().as_secs_f64();
    let percent = 100.0 * (desktop.cpu_seconds() - cpu_at_start) / seconds;
    (f64::from(frames) / seconds, percent)
}

/// SDL's dummy drivers stand for the display and the sound card, so the figures include SDL's own
/// copying of the picture and sound.
fn report_on_play() {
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
        let (cpu_at_first, mb_at_first) = play(&desk, 1.0);
        let (cpu, mb) = play(&desk, 1.0 + SECONDS);
        let percent = 100.0 * (cpu - cpu_at_first) / SECONDS;
        println!("| {name} | {percent:.1}% | {:.1} |", mb - mb_at_first);
    }
}

/// The CPU's seconds, and the peak memory in MB.
fn play(desk: &Desk, seconds: f64) -> (f64, f64) {
    let timed =
        format!("time --format '%U %S %M' --output usage timeout --preserve-status {seconds}");
    let mut command = desk.command(&timed);
    command.arg(program_path("zedex"));
    command.args("game.state --scale 1 --home .".split(' '));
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
