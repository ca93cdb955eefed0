//! Picks the keys that are safe on a spare button.

use super::{
    evidence::Evidence, motion::Motion, runner::Runner, study::Study, survey::Survey, take::Take,
};
use crate::{Key, Keys};
use alloc::vec::Vec;

const MOST_TRIED: usize = 6;
/// Some games quit only for a key that is held for a second.
const HOLD_FRAMES: usize = 56;
const WAIT_FRAMES: usize = 20;

/// Those that do something of their own, and then those that pause.
pub async fn find(runner: &mut Runner, study: &Study) -> Vec<Key> {
    let (survey, all, layout) = (&study.surveys[0], &study.evidence, study.layout);
    let mut taken: Vec<_> = all
        .iter()
        .filter(|it| layout.contains(&Some(it.key)))
        .collect();
    let mut candidates: Vec<_> = all
        .iter()
        .filter(|it| it.code > 0 && (it.is_visible() || it.interrupts))
        .collect();
    candidates.sort_by_key(|it| {
        (
            it.interrupts,
            ![Key::Enter, Key::Space, Key::H, Key::P].contains(&it.key),
        )
    });
    let lasting = |key: &Key| {
        survey
            .trial(*key)
            .is_some_and(|trial| trial.motion.is_lasting && !trial.leaves)
    };
    let mover = layout[..4].iter().flatten().copied().find(lasting);
    let (mut spare, mut tried) = (Vec::new(), 0);
    for it in candidates {
        // Together they are BREAK.
        let breaks = |other: &Evidence| (it.key | other.key) == Key::Caps | Key::Space;
        let is_twin = |other: &Evidence| {
            it.does_the_same(other)
                || survey
                    .trial(it.key)
                    .zip(survey.trial(other.key))
                    .is_some_and(|(a, b)| a.leaves && b.leaves && a.own_code == b.own_code)
        };
        if tried < MOST_TRIED && !taken.iter().any(|other| is_twin(other) || breaks(other)) {
            taken.push(it);
            tried += 1;
            if is_safe(runner, survey, it, mover, layout[4]).await {
                spare.push(it.key);
            }
        }
    }
    spare
}

/// Whether play goes on after the key, or after a second press, with the player still where it had got to.
async fn is_safe(
    runner: &mut Runner,
    survey: &Survey,
    it: &Evidence,
    mover: Option<Key>,
    fire: Option<Key>,
) -> bool {
    let Some(mover) = mover else {
        return false;
    };
    let mut presses = Vec::from([(Keys::from(it.key), HOLD_FRAMES)]);
    if it.interrupts {
        presses = Vec::from([(it.key.into(), 8), (it.key.into(), 8)]);
    }
    let mut moved = after(runner, survey, mover.into(), &presses).await;
    if it.interrupts
        && !is_playing(survey, &moved)
        && let Some(fire) = fire
    {
        presses[1].0 = fire.into();
        moved = after(runner, survey, mover.into(), &presses).await;
    }
    if !is_playing(survey, &moved) {
        return false;
    }
    let unmoved = after(runner, survey, Keys::NONE, &presses).await;
    let was_replaced = |take: &Take| take.film[0].changes(&survey.idle.film[0]).len() > 500;
    Motion::of(&moved.film, &unmoved.film, 0).last_cells > 0 && !was_replaced(&unmoved)
}

/// What follows a move and some presses.
async fn after(
    runner: &mut Runner,
    survey: &Survey,
    mover: Keys,
    presses: &[(Keys, usize)],
) -> Take {
    let mut machine = survey.take().machine;
    runner
        .hold(&mut machine, mover, survey.hold_frames() as u32 / 2)
        .await;
    for &(keys, frames) in presses {
        runner.hold(&mut machine, keys, frames as u32).await;
        runner
            .hold(&mut machine, Keys::NONE, WAIT_FRAMES as u32)
            .await;
    }
    let mut take = Take::new(&machine);
    take.run_to(runner, Keys::NONE, survey.frames() / 3).await;
    take
}

fn is_playing(survey: &Survey, take: &Take) -> bool {
    survey.still_reads(&take.trace.reads, 1) && survey.loop_left(&take.trace.code_since(1)) >= 60
}
