//! Times, peak memory and medians.

use std::{path::PathBuf, time::Instant};
use zedex_tests::{Desk, corpus, program_path};

/// The middle value. Machines are noisy, so every figure is one of these.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Seconds by the wall clock.
pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The median of several runs.
pub fn median_seconds(runs: usize, mut work: impl FnMut()) -> f64 {
    median((0..runs).map(|_| seconds(&mut work)))
}

/// The user and system time of a whole command, to the millisecond.
pub fn cpu_seconds(desk: &Desk, line: &str) -> f64 {
    let timed = desk.command(line);
    let mut shell = desk.command(r#"bash -c 'TIMEFORMAT="%3U %3S"; time "$0" "$@"'"#);
    let output = shell.arg(timed.get_program()).args(timed.get_args());
    let output = output.env("LC_ALL", "C").output().unwrap();
    assert!(output.status.success(), "{line}: {output:?}");
    let said = String::from_utf8(output.stderr).unwrap();
    let times = said.lines().last().unwrap().split(' ');
    times.map(|time| time.parse::<f64>().unwrap()).sum()
}

/// The most memory, in MB, that one of our programs or any child of it had resident.
pub fn peak_mb(desk: &Desk, program: &str, arguments: &str) -> f64 {
    let mut command = desk.command("time --format %M --output peak");
    command.arg(program_path(program));
    let output = command.args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{arguments}: {output:?}");
    let kib = String::from_utf8(desk.read("peak")).unwrap();
    kib.trim().parse::<f64>().unwrap() * 1024.0 / 1e6
}

/// Someone else's game or demo, if there is a corpus.
pub fn software(name: &str) -> Option<PathBuf> {
    cfg!(corpus).then(|| corpus(&format!("software/{name}")))
}
