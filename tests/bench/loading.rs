//! How long it takes to start a tape, and to check many.

use crate::measure::{median_seconds, software};
use std::fs;
use zedex_tests::{
    Desk,
    tapes::{basic_file, code_file, scrambled, standard_blocks, tzx},
};

const RUNS: usize = 7;

pub fn report() {
    println!("| Job, as a whole command | Seconds |\n|---|--:|");
    let desk = Desk::of("zedex-headless capture --frames 1");
    let start = |what: &str, tape: &str| {
        let seconds = median_seconds(RUNS, || drop(desk.ok(tape)));
        println!("| Start {what} | {seconds:.3} |");
    };
    start("`builtin:demo`", "builtin:demo");
    for (what, tape, options) in [
        ("a 48K game through the ROM", "cherilperils.tzx", ""),
        (
            "a game with its own loader, on a 48K",
            "infinity.tzx",
            "--model 48k",
        ),
        ("the same, choosing the model by trial", "infinity.tzx", ""),
        (
            "a 128K game, choosing the model by trial",
            "gokumal.tap",
            "",
        ),
    ] {
        if let Some(path) = software(tape) {
            fs::copy(path, desk.path(tape)).unwrap();
            start(what, &format!("{tape} {options}"));
        }
    }
    check_many();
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
