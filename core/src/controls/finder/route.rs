//! Searches the menus for play. It goes first where the most code runs that has not run before.

use super::{
    NoRoute, Route,
    cells::{CELLS, Cells},
    controls::{LIKE_PLAY, Study},
    path::Path,
    polish::Way,
    runner::Runner,
    survey::Survey,
    trace::Code,
};
use crate::Machine;
use alloc::{collections::BTreeSet, vec::Vec};

pub const MOST_FRAMES: u32 = 120_000;
/// A state this like play ends the search. After one that is less so, it goes on for a while.
const SURELY_PLAY: i32 = 70;
const DOUBTING_FRAMES: u32 = 20_000;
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
    let mut best: Option<Way> = None;
    let mut limit = MOST_FRAMES;
    while runner.frames < limit
        && let Some(path) = search.take_best()
    {
        let study = Study::of(runner, &path.machine, false).await;
        if study.score >= SURELY_PLAY {
            best = Some(Way { path, study });
            break;
        }
        search.branch(runner, &path, &study.surveys[0]).await;
        if study.score
            >= best
                .as_ref()
                .map_or(LIKE_PLAY, |best| best.study.score + 15)
        {
            limit = limit.min(runner.frames + DOUBTING_FRAMES);
            best = Some(Way { path, study });
        }
    }
    let mut way = best.ok_or(NoRoute)?;
    if !way.path.presses().0.is_empty() {
        way = way.polish(runner, &start).await;
    }
    let (presses, frames) = way.path.presses();
    let findings = way.study.findings(runner).await;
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
        let size = (lead.path.next_code.len() as i32 / 100).min(12);
        novelty + size + lead.bonus
            - 4 * self.scenes[lead.scene].visits
            - lead.path.steps.len() as i32
    }

    fn take_best(&mut self) -> Option<Path> {
        let mut leads = core::mem::take(&mut self.leads);
        leads.sort_by_cached_key(|lead| -self.promise(lead));
        leads.truncate(MOST_LEADS);
        let lead = (!leads.is_empty()).then(|| leads.remove(0))?;
        self.leads = leads;
        self.scenes[lead.scene].visits += 1;
        self.known_code.add(&lead.path.code);
        self.known_cells.extend(lead.cells);
        Some(lead.path)
    }

    async fn branch(&mut self, runner: &mut Runner, path: &Path, survey: &Survey) {
        self.known_code.add(&survey.code);
        let choices = path.worth_pressing(survey);
        for (rank, &step) in choices.iter().enumerate() {
            self.add(
                path.then(runner, step, &choices).await,
                -(rank as i32).min(4),
            );
        }
        let waits = path
            .steps
            .iter()
            .rev()
            .take_while(|step| step.keys.is_empty())
            .count();
        let most_frames = [40, 200, 400, 800][waits.min(3)];
        let bonus = match choices.len() {
            0 => 25,
            1..=3 => 5,
            _ => -5,
        };
        self.add(path.after_waiting(runner, survey, most_frames).await, bonus);
    }
}
