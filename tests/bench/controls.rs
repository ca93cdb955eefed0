//! How long it takes to find a game's way into play, and its controls there.

use crate::measure::{median, seconds};
use std::fs;
use zedex_core::controls::ControlSearch;
use zedex_tests::{Loaded, corpus, entries, small_games::keyboard_game};

pub fn report() {
    let mut games = vec![("a small game of our own".to_owned(), keyboard_game())];
    if cfg!(corpus) {
        let is_tape = |name: &str| name.ends_with(".tap") || name.ends_with(".tzx");
        for path in entries(&corpus("games")) {
            let name = path.file_name().unwrap().to_string_lossy().into_owned();
            if is_tape(&name) {
                games.push((name, fs::read(path).unwrap()));
            }
        }
    }
    println!(
        "| Game | Way in, seconds | Controls, seconds | Longest slice, ms |\n|---|--:|--:|--:|"
    );
    let (mut ways_in, mut controls) = (Vec::new(), Vec::new());
    for (name, file) in games {
        let (mut loaded, mut route) = (Loaded::new(&file), None);
        let way_in = seconds(|| route = loaded.route().ok());
        ways_in.push(way_in);
        let Some(route) = route else {
            println!("| {name} | none in {way_in:.2} | | |");
            continue;
        };
        loaded.follow(&route);
        let slices = slices_of_search(&loaded);
        let found: f64 = slices.iter().sum();
        let longest_ms = 1000.0 * slices.into_iter().fold(0.0, f64::max);
        controls.push(found);
        println!("| {name} | {way_in:.2} | {found:.3} | {longest_ms:.1} |");
    }
    println!(
        "| Median | {:.2} | {:.3} | |",
        median(ways_in),
        median(controls)
    );
}

/// How long each takes. A host shows its frames between them.
fn slices_of_search(loaded: &Loaded) -> Vec<f64> {
    let mut search = ControlSearch::new(&loaded.machine, loaded.tape.clone());
    let (mut slices, mut is_done) = (Vec::new(), false);
    while !is_done {
        slices.push(seconds(|| is_done = search.advance().is_some()));
    }
    slices
}
