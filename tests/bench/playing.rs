//! What finding the controls costs in steady play.

use crate::measure::{median, seconds};
use zedex_core::{
    Console,
    controls::{Button, Buttons},
};
use zedex_tests::{corpus, entries};
use zedex_tools::{Player, Setup, input};

const MINUTE_FRAMES: usize = 3000;

pub fn report() {
    if !cfg!(corpus) {
        return;
    }
    let mut shares = Vec::new();
    for path in entries(&corpus("games")).iter().step_by(2) {
        let Ok(input) = input::open(path) else {
            continue;
        };
        let mut session = Player::start(Some(&input), &Setup::default())
            .unwrap()
            .session()
            .clone();
        if session.skip_to_play().is_ok() {
            let mut console = Console::of(session);
            console.start_history();
            play(&mut console);
            shares.push(100.0 * seconds(|| play(&mut console)) / 60.0);
        }
    }
    let (games, most) = (shares.len(), shares.iter().copied().fold(0.0, f64::max));
    println!("| Second minute of play, with rewind and finding | Median | Most |\n|---|--:|--:|");
    println!(
        "| Share of a core, {games} games | {:.1}% | {most:.1}% |",
        median(shares)
    );
}

fn play(console: &mut Console) {
    use Button::*;
    for frame in 0..MINUTE_FRAMES {
        let button = [Right, Up, Left, South, Right, Down, Left][frame / 23 % 7];
        console.play_frame([button.into(), Buttons::NONE]);
    }
}
