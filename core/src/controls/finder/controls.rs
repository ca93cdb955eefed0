//! Turns the study of a state into findings.

use super::{
    Findings, Situation, conventions,
    layout::Layout,
    motion::Motion,
    runner::Runner,
    spare,
    study::Study,
    survey::{Survey, Trial},
};
use crate::{Key, Keys, Machine};
use alloc::vec::Vec;

/// With this many keys doing the same, any key will do.
const ANY_KEYS: usize = 30;

pub async fn find(runner: &mut Runner, machine: &Machine) -> Findings {
    let study = Study::of(runner, machine).await;
    conclude(runner, study).await
}

pub async fn conclude(runner: &mut Runner, mut study: Study) -> Findings {
    let first = &study.surveys[0];
    let answered = first.trials.iter().filter(|trial| trial.is_answered());
    let mut live: Keys = answered.map(|trial| trial.key).collect();
    let (mut layout, mut spare) = ([None; 5], Vec::new());
    let situation = if study.is_play() {
        (layout, spare) = (study.layout, spare::find(runner, &study).await);
        Situation::Play
    } else if live.is_empty() {
        Situation::NoKeys
    } else if takes_any_key(first) {
        Situation::AnyKey
    } else {
        live = live - interrupting_keys(first);
        if live.iter().count() < ANY_KEYS {
            layout = cursor_keys(runner, &mut study).await;
        }
        Situation::Menu
    };
    let live = live | layout.into_iter().flatten().collect::<Keys>();
    let [left, right, up, down, fire] = layout;
    Findings {
        situation,
        left,
        right,
        up,
        down,
        fire,
        live,
        spare,
    }
}

/// The ROM takes no shift for a key, and the stick is read apart, so those may differ.
fn takes_any_key(survey: &Survey) -> bool {
    let is_plain =
        |trial: &&Trial| trial.key < Key::Right && ![Key::Caps, Key::Sym].contains(&trial.key);
    let answered: Vec<_> = survey
        .trials
        .iter()
        .filter(is_plain)
        .filter(|trial| trial.is_answered())
        .collect();
    // Keys of different half-rows may be noticed a frame apart, and then their films differ.
    let is_alike = |a: &Trial, b: &Trial| {
        a.motion.hash == b.motion.hash || a.leaves && b.leaves && a.own_code == b.own_code
    };
    answered.len() >= ANY_KEYS && answered.iter().all(|trial| is_alike(trial, answered[0]))
}

/// At many menus any key stops the tune or the colours for a look at it, and only a few do more.
fn interrupting_keys(survey: &Survey) -> Keys {
    let only_interrupts = |trial: &&Trial| {
        trial.own_code.len() <= 5 && !trial.motion.has_pixels && trial.motion.last_cells < 16
    };
    let keys: Keys = survey
        .trials
        .iter()
        .filter(only_interrupts)
        .filter(|trial| trial.is_answered())
        .map(|trial| trial.key)
        .collect();
    let does_more =
        |trial: &Trial| trial.key < Key::Right && trial.is_answered() && !keys.contains(trial.key);
    let is_crowd = keys.iter().count() >= 20
        && survey
            .trials
            .iter()
            .filter(|trial| does_more(trial))
            .count()
            >= 3;
    if is_crowd { keys } else { Keys::NONE }
}

/// What moves a menu's cursor and chooses, if it has one.
async fn cursor_keys(runner: &mut Runner, study: &mut Study) -> Layout {
    let moves =
        |trial: &&Trial| trial.stays() && trial.motion.last_cells > 0 && !trial.motion.replaces();
    let first = &study.surveys[0];
    let movers: Vec<_> = first.trials.iter().filter(moves).collect();
    if [Key::Digit1, Key::Digit2]
        .iter()
        .all(|&key| movers.iter().any(|trial| trial.key == key))
    {
        return [None; 5];
    }
    let mut has_cursor = false;
    for trial in movers.into_iter().take(4) {
        has_cursor = has_cursor || goes_further_when_tapped_again(runner, first, trial).await;
    }
    if !has_cursor {
        return [None; 5];
    }
    if study.surveys.len() == 1 {
        study.move_about(runner, 3).await;
    }
    let is_seen = |key: &Key| {
        study
            .of_key(Some(*key))
            .is_some_and(|it| it.is_visible() && !it.interrupts)
    };
    let mut layout = study.layout.map(|key| key.filter(is_seen));
    // A bar of highlight is so wide that its middle says little.
    let keys: Vec<_> = layout[..4].iter().flatten().copied().collect();
    if let [a, b] = keys[..] {
        for (up, down) in [(a, b), (b, a)] {
            if conventions::is_usual_up_and_down(up, down) {
                layout = [None, None, Some(up), Some(down), None];
            }
        }
    }
    // A key that only switches an option on and off has no opposite.
    if layout[..4].iter().flatten().count() < 2 {
        return [None; 5];
    }
    layout[4] = study.chooser().map(|it| it.key);
    layout
}

/// Whether a second tap neither leaves things as the first did, nor undoes it.
async fn goes_further_when_tapped_again(
    runner: &mut Runner,
    survey: &Survey,
    trial: &Trial,
) -> bool {
    let (tap, wait) = (survey.tap_frames(trial), survey.hold_frames() / 2 + 5);
    let mut once = survey.take();
    once.run_to(runner, trial.key, tap).await;
    once.run_to(runner, Keys::NONE, tap + wait).await;
    let (mut twice, mut never) = (once.clone(), survey.idle.clone());
    twice.run_to(runner, trial.key, 2 * tap + wait).await;
    for take in [&mut twice, &mut once, &mut never] {
        take.run_to(runner, Keys::NONE, 2 * (tap + wait)).await;
    }
    [once, never]
        .iter()
        .all(|other| Motion::of(&twice.film, &other.film, 0).last_cells > 0)
}
