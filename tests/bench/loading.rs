//! How long it takes to start a tape, beside SkoolKit, and a disk; and to check many.

use crate::measure::{cpu_seconds, median, median_seconds, software};
use std::fs;
use zedex_core::{disk::Format, snapshot::Snapshot};
use zedex_tests::{
    Desk, corpus,
    disks::{Saved, boot_name, disk_command, disk_image},
    loaders::{DATA, LOADERS, MOST_DATA},
    tapes::{basic_file, code_file, scrambled, standard_blocks, tzx},
};

const RUNS: usize = 7;

pub fn report() {
    own_loaders();
    println!("\n| Job, as a whole command | Seconds |\n|---|--:|");
    let desk = Desk::of("zedex-headless capture --frames 1");
    let start = |what: &str, tape: &str| {
        let seconds = median_seconds(RUNS, || drop(desk.ok(tape)));
        println!("| Start {what} | {seconds:.3} |");
    };
    start("`builtin:demo`", "builtin:demo");
    for (what, tape) in [
        ("a 48K game through the ROM", "cherilperils.tzx"),
        ("a 128K game, choosing the model by trial", "gokumal.tap"),
    ] {
        if let Some(path) = software(tape) {
            fs::copy(path, desk.path(tape)).unwrap();
            start(what, tape);
        }
    }
    disks();
    check_many();
}

/// From nothing to the program's first words, after a loading screen and 40 KB of code.
fn disks() {
    let desk = Desk::of("zedex-headless capture --frames 500 --until-text RUNNING");
    let data = scrambled(40_000);
    for (format, what) in [(Format::Dsk, "+3"), (Format::Trd, "TR-DOS")] {
        let [screen, code] =
            ["S", "C"].map(|it| disk_command(format, &format!("LOAD \"{it}\" CODE")));
        let loader = format!("10 CLEAR 24999\n20 {screen}\n30 {code}\n40 CLS : PRINT \"RUNNING\"");
        let files = [
            (boot_name(format), Saved::Program(&loader)),
            (b"S", Saved::Code(0x4000, &data[..6912])),
            (b"C", Saved::Code(25_000, &data)),
        ];
        desk.write("disk", disk_image(format, &files));
        let seconds = median_seconds(RUNS, || drop(desk.ok("disk")));
        println!("| Start a {what} disk of 47 KB | {seconds:.3} |");
    }
}

fn own_loaders() {
    println!("| Loader | `tap2sna`, s | Model named, s | × | Model chosen, s | × |");
    println!("|---|--:|--:|--:|--:|--:|");
    let data = scrambled(MOST_DATA);
    for loader in LOADERS {
        let desk = compare(&format!("Shaped like {}", loader.name), &loader.tape(&data));
        for file in ["theirs.z80", "named.z80", "chosen.z80"] {
            let bytes = desk.read(file);
            let mut bank = [0; 0x4000];
            Snapshot::parse(&bytes).unwrap().unpack_bank(2, &mut bank);
            let is_loaded = data[usize::from(0x8000 - DATA)..].starts_with(&bank);
            assert!(is_loaded, "{file} of {}", loader.name);
        }
    }
    for (what, name) in [
        ("A packed game with AY music", "software/infinity.tzx"),
        ("A turbo game with AY music", "games/apulija-13.tzx"),
    ] {
        if cfg!(corpus) {
            compare(what, &fs::read(corpus(name)).unwrap());
        }
    }
}

/// The commands take turns, and each writes a snapshot. A ratio is the median of those in a round.
fn compare(what: &str, tape: &[u8]) -> Desk {
    let desk = Desk::of("zedex-headless");
    desk.write("a.tzx", tape);
    let commands = [
        "tap2sna.py a.tzx theirs.z80",
        "zedex-headless capture a.tzx --frames 1 --model 48k -o named.z80",
        "zedex-headless capture a.tzx --frames 1 -o chosen.z80",
    ];
    let rounds = Vec::from_iter((0..RUNS).map(|_| commands.map(|it| cpu_seconds(&desk, it))));
    let [theirs, named, chosen] = [0, 1, 2].map(|at| median(rounds.iter().map(|it| it[at])));
    let [by_name, by_choice] = [1, 2].map(|at| median(rounds.iter().map(|it| it[0] / it[at])));
    println!("| {what} | {theirs:.3} | {named:.3} | {by_name:.1} | {chosen:.3} | {by_choice:.1} |");
    desk
}

fn check_many() {
    let desk = Desk::of("zedex-tape");
    let tap = [
        basic_file("10 LOAD \"\"CODE"),
        code_file(24_000, &scrambled(41_000)),
    ]
    .concat();
    let names = Vec::from_iter((0..1000).map(|number| format!("{number}.tzx")));
    let tape = tzx(&[&standard_blocks(&tap)]);
    names.iter().for_each(|name| desk.write(name, &tape));
    let command = format!("check {}", names.join(" "));
    let seconds = median_seconds(RUNS, || drop(desk.ok(&command)));
    println!("| `zedex-tape check` on 1,000 tapes of 41 KB | {seconds:.3} |");
}
