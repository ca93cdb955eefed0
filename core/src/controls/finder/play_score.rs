//! Tells play from a menu. The weights were tuned on games of the 1980s.

use super::{
    conventions,
    evidence::Evidence,
    motion::Motion,
    runner::Runner,
    study::Study,
    survey::{Survey, Trial},
    trace::BUSY_CODE,
};
use crate::Keys;
use alloc::vec::Vec;

/// The score from which a state is taken for play.
pub const LIKE_PLAY: i32 = 50;
/// One that no menu is likely to reach.
pub const SURELY_PLAY: i32 = 70;

/// In play, held keys keep moving something smoothly and in opposite ways, much code runs, and
/// fire leads to no other screen.
pub async fn of(runner: &mut Runner, study: &Study) -> i32 {
    let [left, right, up, down, _] = study.layout.map(|key| study.of_key(key));
    let is_seen = |it: &&Evidence| it.is_visible() && !it.interrupts;
    let directions: Vec<_> = [left, right, up, down]
        .into_iter()
        .flatten()
        .filter(is_seen)
        .collect();
    if directions.len() < 2 {
        return 0;
    }
    let mut holding = 0;
    for direction in &directions {
        holding += i32::from(holding < 2 && goes_on_when_held(runner, study, direction).await);
    }
    let most_steps = |it: &&Evidence| {
        it.seen()
            .map(|motion| motion.steps.min(6) as i32)
            .max()
            .unwrap_or(0)
    };
    let mut steps: Vec<_> = directions.iter().map(most_steps).collect();
    steps.sort_unstable();
    let steps: i32 = steps.iter().rev().take(2).sum();
    let across = left
        .zip(right)
        .map(|(left, right)| opposition_across(left, right));
    let vertical = up
        .zip(down)
        .map_or(0, |(up, down)| up.opposition(down, (0, -1)));
    let code = study
        .surveys
        .iter()
        .map(|survey| survey.code.len_in_ram())
        .max()
        .unwrap_or(0);
    let is_busy = code >= BUSY_CODE;

    let opens = |(_, trial): (&Survey, &Trial)| trial.leaves || trial.motion.replaces();
    let chooses = study
        .chooser()
        .is_some_and(|it| it.interrupts || !is_busy && study.trials(it.key).any(opens));
    let motions = || directions.iter().flat_map(|it| it.seen());
    let leaps = !is_busy && motions().all(|motion| motion.steps == 0 || motion.stride >= 12);
    let parts = [
        match holding {
            // A snake goes on by itself.
            0 if across.min(Some(vertical)) >= Some(60) && steps >= 6 => 15,
            0 if across >= Some(45) && steps >= 8 => 5,
            0 => -40,
            1 if is_busy => 12,
            1 => 5,
            _ => 25,
        },
        match across {
            Some(45..) => 30,
            Some(15..) => 20,
            _ if vertical >= 45 => 5,
            None => -25,
            Some(-20..) if is_busy => 0,
            Some(_) => -15,
        },
        2 * steps,
        (code as i32 / 60).min(25),
        -10 * i32::from(!motions().any(|motion| motion.has_pixels) && steps < 8),
        -25 * i32::from(chooses && across.min(Some(vertical)) < Some(60)),
        -25 * i32::from(leaps),
    ];
    let is_isometric = code >= 2 * BUSY_CODE && walks_diagonally(&study.evidence);
    parts
        .iter()
        .sum::<i32>()
        .max(if is_isometric { LIKE_PLAY } else { i32::MIN })
}

/// One side is enough for a usual pair of keys, since the other may be blocked.
fn opposition_across(left: &Evidence, right: &Evidence) -> i32 {
    let both = left.opposition(right, (-1, 0));
    let either = left.heading((-1, 0)).max(right.heading((1, 0)));
    match conventions::is_usual_across(left.key, right.key) && both >= 0 {
        true => both.max(either / 3),
        false => both,
    }
}

/// Whether keys lead towards at least three corners of the screen.
fn walks_diagonally(all: &[Evidence]) -> bool {
    let walks = |motion: &&Motion| {
        motion.is_lasting && motion.steps >= 4 && motion.stride < 8 && motion.most_cells < 60
    };
    let motions = all
        .iter()
        .filter(|it| !it.interrupts && it.code >= 10)
        .filter_map(|it| it.seen().find(walks));
    let corner =
        |motion: &Motion| 2 * u8::from(motion.travel.0 > 0) + u8::from(motion.travel.1 > 0);
    motions
        .fold(0_u8, |corners, motion| corners | 1 << corner(motion))
        .count_ones()
        >= 3
}

/// Whether holding the key does more than a tap. At most menus it does not.
async fn goes_on_when_held(runner: &mut Runner, study: &Study, it: &Evidence) -> bool {
    let seen = study
        .trials(it.key)
        .filter(|(_, trial)| !trial.stalls && trial.motion.is_visible());
    let Some((survey, trial)) = seen.max_by_key(|(_, trial)| trial.motion.steps) else {
        return false;
    };
    let mut tap = survey.take();
    let first_frame = trial.motion.first_frame.unwrap_or(0);
    tap.run_to(runner, it.key, (first_frame + 2).min(survey.hold_frames()))
        .await;
    let mut hold = tap.clone();
    let (release, end) = (survey.frames() - 2, survey.frames() + 10);
    tap.run_to(runner, Keys::NONE, end).await;
    hold.run_to(runner, it.key, release).await;
    hold.run_to(runner, Keys::NONE, end).await;
    let motion = Motion::of(&hold.film, &tap.film, release);
    motion.last_cells > 0 || motion.steps >= 3
}
