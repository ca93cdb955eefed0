//! Frames in a second of CPU time, beside Fuse and spectrusty.
//!
//! Each makes a 320×240 picture and 44.1 kHz sound from the same snapshot. They take turns, and a
//! ratio is the median of those within each round.

use crate::{
    measure::{median, software},
    shapes,
};
use std::{env, fs, path::PathBuf, process::Command};
use zedex_core::{Model, roms};
use zedex_tests::{Desk, corpus, entries, fuse};

pub const ROUNDS: usize = 5;
pub const FRAMES: &str = "1500";

/// A name, a tape, and the options of `capture` that bring it to what is measured.
const PROGRAMS: [(&str, &str, &str); 4] = [
    (
        "Game",
        "lalaprologue.tzx",
        "--frames 700 --press 200:SPACE:20 --press 300:SPACE:20 --press 400:1:20",
    ),
    (
        "Beeper tune",
        "botb2010.tap",
        "--frames 300 --press 200:ENTER",
    ),
    (
        "Multicolour title with a tune",
        "buzzsaw-plus.tap",
        "--frames 600",
    ),
    (
        "128K game with AY music",
        "gokumal.tap",
        "--frames 1300 --press 400:SPACE --press 815:SPACE --press 1030:1",
    ),
];

/// The games among the corpus's other software.
const GAMES: [&str; 7] = [
    "buzzsaw-plus.tap",
    "cherilperils.tzx",
    "columns.tzx",
    "dreamwalker-48.tzx",
    "gokumal.tap",
    "infinity.tzx",
    "lalaprologue.tzx",
];

pub fn report() {
    let desk = Desk::of("zedex-headless capture");
    desk.write("48.rom", roms::for_model(Model::Spectrum48));
    race_games(&desk);
    print_heading("Workload");
    for (name, snapshot) in shapes::all() {
        desk.write("a.sna", snapshot);
        race(&desk, name);
    }
    for_each_workload(&desk, |name| _ = race(&desk, name));
    race_later_models(&desk);
}

fn print_heading(first: &str) {
    println!("| {first} | Zedex, frames/s | × Fuse | × spectrusty |\n|---|--:|--:|--:|");
}

/// Each that `--play` takes into play: those in the folder `ZEDEX_GAMES`, or else ours and the corpus's.
fn race_games(desk: &Desk) {
    let mut games = Vec::new();
    if let Some(folder) = env::var_os("ZEDEX_GAMES") {
        games = entries(folder.as_ref());
    } else {
        games.extend(["builtin:aliens", "builtin:valves"].map(PathBuf::from));
        games.extend(GAMES.into_iter().filter_map(software));
        if cfg!(corpus) {
            games.extend(entries(&corpus("games")));
        }
    }
    print_heading("Game in play");
    let race_game = |game: PathBuf| {
        let mut capture =
            desk.command("zedex-headless capture --play --frames 20 -o a.sna -o a.z80");
        let is_in_play = capture.arg(&game).output().unwrap().status.success();
        is_in_play.then(|| race(desk, &game.file_name().unwrap().to_string_lossy()))
    };
    let ratios = Vec::from_iter(games.into_iter().filter_map(race_game));
    let (games, least) = (
        ratios.len(),
        ratios.iter().copied().fold(f64::MAX, f64::min),
    );
    println!("| Median of {games} | | {:.2} | |", median(ratios));
    println!("| Least | | {least:.2} | |\n");
}

/// Calls `measure` with each one's name, once it is `a.sna` on a desk of `capture`.
pub fn for_each_workload(desk: &Desk, measure: impl Fn(&str)) {
    for (name, snapshot) in [
        ("BASIC prompt", include_bytes!("workloads/idle.sna")),
        ("Busy screen", include_bytes!("workloads/busy.sna")),
        ("HALT loop", include_bytes!("workloads/halt.sna")),
    ] {
        desk.write("a.sna", snapshot);
        measure(name);
    }
    desk.ok("builtin:demo --frames 100 -o a.sna");
    measure("`builtin:demo`");
    for (name, tape, options) in PROGRAMS {
        let Some(path) = software(tape) else {
            println!("| {name} | needs ZEDEX_CORPUS |");
            continue;
        };
        fs::copy(path, desk.path(tape)).unwrap();
        desk.ok(&format!("{tape} {options} -o a.sna -o a.z80"));
        measure(name);
    }
}

/// The same programs on the +2A, the +3 and the Pentagons.
fn race_later_models(desk: &Desk) {
    let (name, tape, options) = PROGRAMS[3];
    for model in [
        Model::Plus2A,
        Model::Plus3,
        Model::Pentagon,
        Model::Pentagon512,
    ] {
        desk.write("a.sna", include_bytes!("workloads/busy.sna"));
        desk.ok(&format!("a.sna --model {model} --frames 1 -o a.szx"));
        race_from(desk, &format!("Busy screen, {model}"), model, ["a.szx"; 2]);
        if software(tape).is_some() {
            desk.ok(&format!("{tape} --model {model} {options} -o a.szx"));
            race_from(desk, &format!("{name}, {model}"), model, ["a.szx"; 2]);
        }
    }
}

/// Prints a row, and returns our speed over Fuse's.
fn race(desk: &Desk, name: &str) -> f64 {
    const SNA_48_LEN: usize = 49_179;
    match desk.read("a.sna").len() {
        SNA_48_LEN => race_from(desk, name, Model::Spectrum48, ["a.sna"; 2]),
        // Fuse takes every 128K SNA to be a Pentagon's.
        _ => race_from(desk, name, Model::Spectrum128, ["a.sna", "a.z80"]),
    }
}

fn race_from(desk: &Desk, name: &str, model: Model, [our_file, fuses_file]: [&str; 2]) -> f64 {
    let is_48k = model == Model::Spectrum48;
    let peers = PathBuf::from(env::var_os("ZEDEX_PEERS").expect("make bench sets ZEDEX_PEERS"));

    let mut ours = desk.command(&format!(
        "zedex-headless bench {our_file} --frames {FRAMES}"
    ));
    let mut fuse = fuse(&desk.path(""), model);
    fuse.args("--sound --sound-freq 44100 --snapshot".split(' '))
        .arg(fuses_file)
        .env("LD_PRELOAD", peers.join("fuse-timer.so"))
        .env("FRAMES", FRAMES);
    let mut spectrusty = Command::new(peers.join("release/peers"));
    spectrusty
        .args(["spectrusty", "a.sna", FRAMES])
        .env("ZX_ROM", "48.rom")
        .current_dir(desk.path(""));

    let round = |_| {
        let ours = speed(&mut ours);
        let over_spectrusty = is_48k.then(|| ours / speed(&mut spectrusty));
        (ours, ours / speed(&mut fuse), over_spectrusty)
    };
    let rounds = Vec::from_iter((0..ROUNDS).map(round));
    let over_spectrusty = if is_48k {
        format!("{:.2}", median(rounds.iter().filter_map(|round| round.2)))
    } else {
        "–".into()
    };
    let ours = median(rounds.iter().map(|round| round.0));
    let over_fuse = median(rounds.iter().map(|round| round.1));
    println!("| {name} | {ours:.0} | {over_fuse:.2} | {over_spectrusty} |");
    over_fuse
}

/// Each contender's last line begins `N frames/s`.
pub fn speed(command: &mut Command) -> f64 {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    let figure = text
        .lines()
        .last()
        .and_then(|line| line.split_once(" frames/s"));
    let (figure, _) = figure.unwrap_or_else(|| panic!("{command:?}: {output:?}"));
    figure.parse().unwrap()
}
