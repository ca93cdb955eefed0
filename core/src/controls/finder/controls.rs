//! Holds each key on a clone, and matches those that change the picture with the common layouts.

use super::{Findings, Situation, runner::Runner};
use crate::{Key, Key::*, Keys, Machine};
use alloc::{boxed::Box, vec::Vec};

const TRIAL_FRAMES: u32 = 25;
/// Left, right, up, down and fire.
const LAYOUTS: [[Key; 5]; 6] = [
    [Left, Right, Up, Down, Fire],
    [O, P, Q, A, Space],
    [Digit6, Digit7, Digit9, Digit8, Digit0],
    [Digit1, Digit2, Digit4, Digit3, Digit5],
    [Digit5, Digit8, Digit7, Digit6, Digit0],
    [Z, X, K, M, Space],
];

pub async fn find(runner: &mut Runner, machine: &Machine) -> Findings {
    let mut screens = Vec::new();
    for keys in Key::ALL.iter().map(|&key| key.into()).chain([Keys::NONE]) {
        let mut trial = Box::new(machine.clone());
        runner.hold(&mut trial, keys, TRIAL_FRAMES).await;
        screens.push(trial.screen().to_vec());
    }
    let screen = |key: Key| &screens[key as usize];
    let is_live = |key: &Key| screens.last() != Some(screen(*key));
    let live: Keys = Key::ALL.iter().copied().filter(is_live).collect();
    let steers = |[left, right, ..]: &&[Key; 5]| {
        is_live(left) && is_live(right) && screen(*left) != screen(*right)
    };
    let count = live.iter().count();
    let layout = LAYOUTS.iter().find(steers).filter(|_| count < 30);
    let key = |index: usize| layout.map(|layout| layout[index]);
    Findings {
        situation: match count {
            _ if layout.is_some() => Situation::Play,
            0 => Situation::Deaf,
            1..30 => Situation::Menu,
            _ => Situation::AnyKey,
        },
        left: key(0),
        right: key(1),
        up: key(2).filter(is_live),
        down: key(3).filter(is_live),
        fire: key(4)
            .into_iter()
            .chain([M, N])
            .find(is_live)
            .filter(|_| layout.is_some()),
        live,
        spare: Vec::new(),
    }
}
