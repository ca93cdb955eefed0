//! Searches the menus for play. It goes first where the most code runs that has not run before.

use super::{
    NoRoute, Route,
    cells::{CELLS, Cells},
    controls,
    conventions::CHOOSERS,
    path::{Path, Step},
    play_score::{LIKE_PLAY, SURELY_PLAY},
    polish::PathToPlay,
    runner::Runner,
    study::Study,
    survey::Survey,
    trace::BUSY_CODE,
    trace::Code,
};
use crate::Machine;
use alloc::{collections::BTreeSet, vec::Vec};

pub const MOST_FRAMES: u32 = 120_000;
/// How long the search goes on after a state that may be play.
const DOUBTING_FRAMES: u32 = 20_000;
/// How often to wait for a player at rest to be set going, before taking it that nothing will.
const MOST_RESTS: u32 = 2;
const MOST_ENTRIES: usize = 8;
/// Each holds a machine.
const MOST_LEADS: usize = 64;

/// A state that has yet to be studied.
struct Lead {
    path: Path,
    cells: Vec<u64>,
    scene: usize,
    bonus: i32,
}

/// States in which much the same code runs.
struct Scene {
    code: Code,
    visits: i32,
    /// How many of them were studied in full and were nothing like play.
    refusals: u32,
    /// How many were play that waits for the player.
    rests: u32,
}

#[derive(Default)]
struct Search {
    leads: Vec<Lead>,
    scenes: Vec<Scene>,
    known_code: Code,
    known_cells: BTreeSet<u64>,
}

pub async fn find(runner: &mut Runner, machine: &Machine) -> Result<Route, NoRoute> {
    let start = Path::new(machine);
    let mut search = Search::default();
    search.add(start.clone(), 0);
    let mut best: Option<PathToPlay> = None;
    let mut limit = MOST_FRAMES;
    while runner.frames < limit
        && let Some((path, scene)) = search.take_best()
    {
        let scene = &mut search.scenes[scene];
        let is_new_scene = scene.visits == 1;
        let study = match scene.refusals >= 2 && !scene.code.is_busy() {
            true => Study::begin(runner, &path.machine).await,
            false => Study::of(runner, &path.machine).await,
        };
        scene.refusals += u32::from(study.surveys.len() > 1 && study.score < LIKE_PLAY / 2);
        scene.rests += u32::from(study.score >= LIKE_PLAY && study.is_at_rest());
        // Play has yet to begin, and the study has shown what leads to it.
        if study.score >= LIKE_PLAY
            && !study.steers_now()
            && !(study.is_at_rest() && scene.rests > MOST_RESTS)
        {
            let survey = &study.surveys[0];
            let start = study.first_move.iter().find_map(|key| survey.trial(key));
            let next = match start.filter(|_| study.answers_across() == 0) {
                Some(trial) => {
                    path.then(
                        runner,
                        Step::tap(survey, trial),
                        &path.worth_pressing(survey),
                    )
                    .await
                }
                None => path.after_waiting(runner, survey, 0).await,
            };
            search.add(next, 60);
            search.branch(runner, &path, &study.surveys[0]).await;
            continue;
        }
        let is_sure = study.score >= SURELY_PLAY;
        if !is_sure {
            if is_new_scene {
                search.try_entries(runner, &path, &study.surveys[0]).await;
            }
            search.branch(runner, &path, &study.surveys[0]).await;
        }
        let is_better = |best: &PathToPlay| {
            let is_same_play = best.study.surveys[0]
                .code
                .percent_in(&study.surveys[0].code)
                >= 70
                && best.study.layout[..2] == study.layout[..2];
            !is_same_play && (is_sure || study.score >= best.study.score + 15)
        };
        if study.score >= LIKE_PLAY && best.as_ref().is_none_or(is_better) {
            limit = limit.min(runner.frames + DOUBTING_FRAMES);
            best = Some(PathToPlay { path, study });
        }
        if is_sure {
            break;
        }
    }
    let mut way = best.ok_or(NoRoute)?;
    if !way.path.presses().0.is_empty() {
        way = way.polish(runner, &start).await;
    }
    let (presses, frames) = way.path.presses();
    let findings = controls::conclude(runner, way.study).await;
    Ok(Route {
        presses,
        frames,
        findings,
    })
}

impl Search {
    fn add(&mut self, path: Path, bonus: i32) {
        let code = &path.next_code;
        let is_same =
            |scene: &Scene| code.percent_in(&scene.code) >= 80 && scene.code.percent_in(code) >= 80;
        let scene = self.scenes.iter().position(is_same).unwrap_or_else(|| {
            self.scenes.push(Scene {
                code: code.clone(),
                visits: 0,
                refusals: 0,
                rests: 0,
            });
            self.scenes.len() - 1
        });
        let cells = Cells::of(&path.machine);
        let cells = (0..CELLS).map(|cell| cells.hash_at(cell)).collect();
        self.leads.push(Lead {
            path,
            cells,
            scene,
            bonus,
        });
    }

    fn promise(&self, lead: &Lead) -> i32 {
        let bits = |count: u32| (u32::BITS - count.leading_zeros()) as i32;
        let new_cells = lead
            .cells
            .iter()
            .filter(|cell| !self.known_cells.contains(cell))
            .count();
        let new_code = lead.path.code.len_without(&self.known_code);
        let novelty =
            5 * bits(new_code) + 2 * bits(new_cells as u32) + if new_cells > 0 { 10 } else { 0 };
        let size = (lead.path.next_code.len_in_ram() as i32 / 100).min(12);
        novelty + size + lead.bonus
            - 4 * self.scenes[lead.scene].visits
            - lead.path.steps.len() as i32
    }

    fn take_best(&mut self) -> Option<(Path, usize)> {
        let mut leads = core::mem::take(&mut self.leads);
        leads.sort_by_cached_key(|lead| -self.promise(lead));
        leads.truncate(MOST_LEADS);
        let lead = (!leads.is_empty()).then(|| leads.remove(0))?;
        self.leads = leads;
        self.scenes[lead.scene].visits += 1;
        self.known_code.add(&lead.path.code);
        self.known_cells.extend(lead.cells);
        Some((lead.path, lead.scene))
    }

    /// If a key moves a cursor, chooses each entry that it comes to.
    async fn try_entries(&mut self, runner: &mut Runner, path: &Path, survey: &Survey) {
        let choices = path.worth_pressing(survey);
        let is_chooser = |step: &&Step| CHOOSERS.iter().any(|&key| step.keys.contains(key));
        let moves = |step: &&Step| {
            let trial = step.keys.iter().find_map(|key| survey.trial(key));
            trial.is_some_and(|trial| {
                !trial.leaves && trial.motion.last_cells > 0 && !trial.motion.replaces()
            })
        };
        let movers: Vec<_> = choices.iter().filter(moves).collect();
        if movers.len() > 4 || survey.code.len_in_ram() > 2 * BUSY_CODE {
            return;
        }
        for &mover in movers {
            let mut moved = path.then(runner, mover, &choices).await;
            for _ in 1..MOST_ENTRIES {
                let next = moved.then(runner, mover, &choices).await;
                let pause = Step::wait(mover.hold + mover.wait);
                let unmoved = moved.then(runner, pause, &[]).await;
                if Cells::of(&next.machine) == Cells::of(&unmoved.machine)
                    || next.next_code.percent_in(&survey.code) < 60
                {
                    break;
                }
                moved = next;
                for &chooser in choices
                    .iter()
                    .filter(is_chooser)
                    .filter(|&&step| step != mover)
                    .take(2)
                {
                    self.add(moved.then(runner, chooser, &choices).await, 0);
                }
            }
        }
    }

    async fn branch(&mut self, runner: &mut Runner, path: &Path, survey: &Survey) {
        self.known_code.add(&survey.code);
        let choices = path.worth_pressing(survey);
        for (rank, &step) in choices.iter().enumerate() {
            let bonus = if path.is_continued_by(step) {
                12
            } else {
                -(rank as i32).min(4)
            };
            self.add(path.then(runner, step, &choices).await, bonus);
        }
        let waits = path
            .steps
            .iter()
            .rev()
            .take_while(|step| step.keys.is_empty())
            .count();
        // A busy program may be play that the player cannot steer just now, and would soon lose.
        let most_frames = [40, 300, 500, 800][(waits + usize::from(!survey.code.is_busy())).min(3)];
        let bonus = match choices.len() {
            0 => 25,
            _ if survey.trials.iter().filter(|trial| trial.leaves).count() >= 30 => -15,
            1..=3 => 8,
            _ if survey.code.is_busy()
                && !survey
                    .trials
                    .iter()
                    .any(|trial| trial.stays() && trial.motion.is_visible()) =>
            {
                15
            }
            _ => -5,
        };
        self.add(path.after_waiting(runner, survey, most_frames).await, bonus);
    }
}
