//! Improves a way into play: drops needless presses, and looks for an option for the stick.

use super::{
    cells::Cells,
    path::{Path, Step},
    play_score::{LIKE_PLAY, SURELY_PLAY},
    runner::Runner,
    study::Study,
    survey::{Survey, all_keys},
};
use crate::{Key, Keys};
use alloc::vec::Vec;

const SHORTENING_FRAMES: u32 = 6_000;
const STICK_FRAMES: u32 = 14_000;

/// A path that ends in play.
pub struct PathToPlay {
    pub path: Path,
    pub study: Study,
}

impl PathToPlay {
    pub async fn polish(mut self, runner: &mut Runner, start: &Path) -> Self {
        if let Some(way) = self.shorter(runner, start).await {
            self = way;
        }
        if self.study.layout[0] != Some(Key::Left)
            && let Some(way) = self.with_stick(runner, start).await
        {
            self = way.shorter(runner, start).await.unwrap_or(way);
        }
        self
    }

    async fn shorter(&self, runner: &mut Runner, start: &Path) -> Option<Self> {
        let limit = runner.frames + SHORTENING_FRAMES;
        let keys: Keys = self.study.layout[..2].iter().flatten().copied().collect();
        let (mut before, mut best) = (start.clone(), None::<Path>);
        while runner.frames < limit {
            let (path, index) = (best.as_ref().unwrap_or(&self.path), before.steps.len());
            if index >= path.steps.len() {
                break;
            }
            let mut shorter = None;
            if !path.steps[index].keys.is_empty() {
                let Step { hold, wait, .. } = path.steps[index];
                let silent = before.then(runner, Step::wait(hold + wait), &[]).await;
                shorter = self.rejoin(runner, silent, path, index + 1, keys).await;
            }
            // A detour takes a press to enter and one to leave.
            for next in index + 1..=path.steps.len().min(index + 2) {
                if shorter.is_none() && !path.steps[index].keys.is_empty() {
                    shorter = self.rejoin(runner, before.clone(), path, next, keys).await;
                }
            }
            match shorter {
                Some(shorter) if shorter.steps.len() >= index => best = Some(shorter),
                _ => {
                    before = before
                        .then(runner, path.steps[index], &path.choices[index])
                        .await;
                }
            }
        }
        let way = Self::at(runner, best?).await;
        (way.study.steers_now()
            && way.study.score >= self.study.score.min(SURELY_PLAY)
            && way.study.layout[..2] == self.study.layout[..2])
            .then_some(way)
    }

    /// Tries each other choice on the way, before the one that was made or instead of it, and then
    /// those of the menus that they open.
    async fn with_stick(&self, runner: &mut Runner, start: &Path) -> Option<Self> {
        let limit = runner.frames + STICK_FRAMES;
        let mut befores = Vec::from([start.clone()]);
        for (step, choices) in self.path.steps.iter().zip(&self.path.choices) {
            befores.push(
                befores[befores.len() - 1]
                    .then(runner, *step, choices)
                    .await,
            );
        }
        let mut detours = Vec::new();
        for (index, choices) in self.path.choices.iter().enumerate() {
            let taken = self.path.steps[index].keys;
            for &choice in choices.iter().filter(|choice| {
                choice.keys != taken && (choices.len() > 2 || is_joystick_option(choice.keys))
            }) {
                detours.push((index, choice));
            }
        }
        detours.sort_by_key(|&(index, choice)| {
            (
                !is_joystick_option(choice.keys),
                self.path.choices[index].len() > 12,
            )
        });
        let mut submenus = Vec::new();
        for (index, choice) in detours {
            if runner.frames >= limit {
                return None;
            }
            let chosen = befores[index]
                .then(runner, choice, &self.path.choices[index])
                .await;
            if let Some(way) = self.stick_after(runner, &chosen, index).await {
                return Some(way);
            }
            let changes = Cells::of(&chosen.machine).changes(&Cells::of(&befores[index].machine));
            if changes.len() > 30 && submenus.len() < 4 && !self.resembles(&chosen) {
                submenus.push((index, chosen));
            }
        }
        for (index, submenu) in submenus {
            if runner.frames >= limit {
                return None;
            }
            let choices =
                submenu.worth_pressing(&Survey::of(runner, &submenu.machine, all_keys()).await);
            for &choice in choices
                .iter()
                .filter(|choice| is_joystick_option(choice.keys))
            {
                let chosen = submenu.then(runner, choice, &choices).await;
                if runner.frames < limit
                    && let Some(way) = self.stick_after(runner, &chosen, index).await
                {
                    return Some(way);
                }
            }
        }
        None
    }

    /// Goes on from `chosen` with the step at `index`, or with the one after.
    async fn stick_after(&self, runner: &mut Runner, chosen: &Path, index: usize) -> Option<Self> {
        for next in [index, index + 1] {
            if let Some(path) = self
                .rejoin(
                    runner,
                    chosen.clone(),
                    &self.path,
                    next,
                    Key::Left | Key::Right,
                )
                .await
            {
                let mut way = Self::at(runner, path).await;
                if way.study.score >= LIKE_PLAY && !way.study.steers_now() {
                    let later = way
                        .path
                        .after_waiting(runner, &way.study.surveys[0], 0)
                        .await;
                    way = Self::at(runner, later).await;
                }
                if way.study.score >= LIKE_PLAY
                    && way.study.steers_now()
                    && way.study.layout[0] == Some(Key::Left)
                {
                    return Some(way);
                }
            }
        }
        None
    }

    /// Adds the steps of `old` from `next` on to `path`, until it is in the same play and `keys` are seen to act.
    async fn rejoin(
        &self,
        runner: &mut Runner,
        mut path: Path,
        old: &Path,
        next: usize,
        keys: Keys,
    ) -> Option<Path> {
        let mut rest = old.steps.iter().zip(&old.choices).skip(next);
        let mut last_wait = Some(Step::wait(50));
        loop {
            let is_read = |key| path.next_reads.iter().any(|read| read.sees(key));
            let may_be_play = self.resembles(&path) && keys.iter().all(is_read);
            if may_be_play {
                let survey = Survey::of(runner, &path.machine, keys).await;
                if survey
                    .trials
                    .iter()
                    .any(|trial| trial.motion.is_visible() && !trial.stalls)
                {
                    return Some(path);
                }
            }
            path = match rest.next() {
                Some((step, choices)) => path.then(runner, *step, choices).await,
                None => {
                    path.then(runner, last_wait.take().filter(|_| may_be_play)?, &[])
                        .await
                }
            };
        }
    }

    fn resembles(&self, path: &Path) -> bool {
        let (old, new) = (&self.path.next_code, &path.next_code);
        old.percent_in(new) >= 60 || new.is_busy() && new.percent_in(old) >= 60
    }

    async fn at(runner: &mut Runner, path: Path) -> Self {
        Self {
            study: Study::of(runner, &path.machine).await,
            path,
        }
    }
}

/// Whether it is one of the keys that menus usually give to joysticks.
fn is_joystick_option(keys: Keys) -> bool {
    use Key::*;
    [K, J, Fire, Digit1, Digit2, Digit3, Digit4, Digit5]
        .into_iter()
        .any(|key| keys.contains(key))
}
