//! What breakpoints cost, and how quick a small experiment is.

use crate::measure::{median, median_seconds, peak_mb};
use zedex_tests::Desk;

const ROUNDS: usize = 9;

pub fn report() {
    let desk = Desk::of("zedex-headless lab");
    desk.write("breakpoints.lua", include_str!("breakpoints.lua"));
    desk.write("rounds.lua", include_str!("rounds.lua"));
    desk.write("idle.sna", include_bytes!("workloads/idle.sna"));
    desk.write("busy.sna", include_bytes!("workloads/busy.sna"));

    println!("| With 100 breakpoints that are never hit | Time, × that with none |\n|---|--:|");
    for (name, file) in [
        ("BASIC prompt", "idle.sna"),
        ("Busy screen", "busy.sna"),
        ("`builtin:demo`", "builtin:demo"),
    ] {
        let ratios = desk.ok(&format!("breakpoints.lua {file} {ROUNDS}"));
        let ratio = median(ratios.lines().map(|line| line.parse().unwrap()));
        println!("| {name} | {ratio:.2} |");
    }

    println!(
        "\n| Rounds of clone, poke, call and read | Seconds | Peak memory, MB |\n|---|--:|--:|"
    );
    for rounds in [10_000, 100_000] {
        let arguments = format!("rounds.lua {rounds}");
        let seconds = median_seconds(3, || drop(desk.ok(&arguments)));
        let memory = peak_mb(&desk, "zedex-headless", &format!("lab {arguments}"));
        println!("| {rounds} | {seconds:.2} | {memory:.1} |");
    }
}
