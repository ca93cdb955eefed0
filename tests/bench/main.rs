//! The benchmarks, which `make bench` runs. Arguments choose among the subjects.

mod capture;
mod controls;
mod debugger;
#[allow(dead_code, reason = "the window's tests use the rest")]
#[path = "../tests/window/desktop.rs"]
mod desktop;
mod embedding;
mod emulation;
mod history;
mod lab;
mod library;
mod loading;
mod measure;
mod playing;
#[allow(dead_code, reason = "the window's tests use the rest")]
#[path = "../tests/window/screenshot.rs"]
mod screenshot;
mod shapes;
mod web;
mod window;

use std::env;

const SUBJECTS: &[(&str, fn())] = &[
    ("emulation", emulation::report),
    ("embedding", embedding::report),
    ("loading", loading::report),
    ("controls", controls::report),
    ("capture", capture::report),
    ("history", history::report),
    ("lab", lab::report),
    ("debugger", debugger::report),
    ("playing", playing::report),
    ("window", window::report),
    ("library", library::report),
    ("web", web::report),
];

fn main() {
    let wanted = Vec::from_iter(env::args().skip(1).filter(|word| !word.starts_with('-')));
    for &(name, report) in SUBJECTS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n## {name}\n");
            report();
        }
    }
}
