//! Surveys a state, and a few that follow from it, until its keys have shown what they do.

use super::{
    conventions::CHOOSERS,
    evidence::{Evidence, WAYS},
    layout::{self, Layout},
    play_score::{self, LIKE_PLAY},
    runner::Runner,
    survey::{Survey, Trial, all_keys},
    take::Take,
};
use crate::{Key, Keys, Machine};
use alloc::{boxed::Box, collections::VecDeque, vec::Vec};

const MOST_SURVEYS: usize = 4;
/// Far enough to leave a wall, and seldom far enough to come to harm.
const MOVE_FRAMES: usize = 16;
const WALK_FRAMES: usize = 120;

/// What is known of a state.
pub struct Study {
    /// The first is of the state itself.
    pub surveys: Vec<Survey>,
    /// What was held between the first two.
    pub first_move: Keys,
    /// The key without which no other was seen to steer.
    throttle: Option<Key>,
    pub evidence: Vec<Evidence>,
    pub layout: Layout,
    /// How like play it is.
    pub score: i32,
}

impl Study {
    /// One survey, which says nothing of play.
    pub async fn begin(runner: &mut Runner, machine: &Machine) -> Self {
        let mut study = Self {
            surveys: Vec::new(),
            first_move: Keys::NONE,
            throttle: None,
            evidence: Vec::new(),
            layout: [None; 5],
            score: 0,
        };
        study.add(Survey::of(runner, machine, all_keys()).await);
        study
    }

    /// All the surveys that are needed, or just one if the state is plainly not play.
    pub async fn of(runner: &mut Runner, machine: &Machine) -> Self {
        let mut study = Self::begin(runner, machine).await;
        let first = &study.surveys[0];
        if first.code.is_busy()
            || first
                .trials
                .iter()
                .any(|trial| trial.stays() && trial.motion.steps >= 2)
        {
            study.move_about(runner, MOST_SURVEYS).await;
            if study.surveys.len() > 1 {
                study.open_throttle(runner).await;
                study.look_for_ladders(runner).await;
                study.look_for_fire(runner).await;
            }
            study.score = play_score::of(runner, &study).await;
        }
        study
    }

    pub fn of_key(&self, key: Option<Key>) -> Option<&Evidence> {
        self.evidence.iter().find(|it| Some(it.key) == key)
    }

    /// Each trial of a key, with its survey.
    pub fn trials(&self, key: Key) -> impl Iterator<Item = (&Survey, &Trial)> {
        self.surveys
            .iter()
            .filter_map(move |survey| Some((survey, survey.trial(key)?)))
    }

    /// How many of left and right are answered in the state itself.
    pub fn answers_across(&self) -> usize {
        let trials = self.first_trials(&self.layout[..2]);
        trials.filter(|trial| trial.is_answered()).count()
    }

    fn first_trials(&self, keys: &[Option<Key>]) -> impl Iterator<Item = &Trial> {
        let keys = keys.iter().flatten();
        keys.filter_map(|&key| self.surveys[0].trial(key))
    }

    /// Whether the player has control in the state itself, and not only in those that follow.
    pub fn steers_now(&self) -> bool {
        // A car at rest answers left and right, though only its throttle shows.
        (self.layout[0].is_none() || self.answers_across() > 0)
            && (self.first_trials(&self.layout[..4])).any(|trial| trial.motion.is_visible())
    }

    /// Whether left and right are answered, but show only once another key has been held, as on a runway.
    pub fn is_at_rest(&self) -> bool {
        !self.steers_now() && !self.first_move.is_empty() && self.answers_across() == 2
    }

    /// Whether it is play with no key needed to begin it. A demo may run the game's own loop.
    pub fn is_play(&self) -> bool {
        self.score >= LIKE_PLAY
            && (self.steers_now() || self.is_at_rest() || self.first_move.is_empty())
    }

    /// The key that would choose, if this were a menu.
    pub fn chooser(&self) -> Option<&Evidence> {
        let keys = self.layout[4].into_iter().chain(CHOOSERS);
        let mut free = keys
            .filter(|&key| !self.layout[..4].contains(&Some(key)))
            .filter_map(|key| self.of_key(Some(key)));
        free.find(|it| it.is_visible() || it.interrupts || it.code > 0)
    }

    /// Moves the player, or a cursor, and surveys again. One against a wall shows more from elsewhere.
    pub async fn move_about(&mut self, runner: &mut Runner, most_surveys: usize) {
        let mut moved = Keys::NONE;
        while self.surveys.len() < most_surveys
            && let Some((keys, frames)) = self.next_move(moved)
        {
            if self.surveys.len() == 1 {
                self.first_move = keys;
            }
            moved = moved | keys;
            let (first, last) = (&self.surveys[0], self.last());
            let mut machine = last.take().machine;
            runner.hold(&mut machine, keys, frames as u32).await;
            runner.hold(&mut machine, Keys::NONE, 10).await;
            let survey = Survey::of(runner, &machine, worth_trying_again(last)).await;
            if !first.is_continued_by(&survey) {
                break;
            }
            self.add(survey);
        }
    }

    fn add(&mut self, survey: Survey) {
        self.surveys.push(survey);
        self.evidence = Evidence::gather(&self.surveys, self.throttle);
        self.layout = layout::choose(&self.evidence);
    }

    fn last(&self) -> &Survey {
        &self.surveys[self.surveys.len() - 1]
    }

    fn is_seen(&self, key: Option<Key>) -> bool {
        self.of_key(key).is_some_and(Evidence::is_visible)
    }

    /// What to hold before another survey, and for how long, unless there is no more to learn.
    fn next_move(&self, moved: Keys) -> Option<(Keys, usize)> {
        let last = self.last();
        let staying: Vec<_> = last
            .trials
            .iter()
            .filter(|trial| trial.stays() && trial.is_answered())
            .collect();
        let goes = |(&key, way)| self.of_key(key).is_some_and(|it| it.heading(way) >= 60);
        let is_plain = self.layout.iter().zip(WAYS).all(goes);
        let is_all_seen = self.layout.iter().all(|&key| self.is_seen(key));
        if staying.windows(2).all(|pair| pair[0].is_like(pair[1]))
            || is_all_seen && (is_plain || self.surveys.len() >= 2)
            || is_plain && self.layout[4].is_none()
        {
            return None;
        }
        let moves = |Trial { key, motion, .. }: &&Trial| {
            let is_direction = self.layout[..4].contains(&Some(*key));
            let walks = motion.steps >= 3 && !motion.is_jump;
            let goes = if motion.is_lasting {
                is_direction || walks
            } else {
                is_direction && walks
            };
            goes && !moved.contains(*key) && (last.code.is_busy() || !motion.replaces())
        };
        let distance = |trial: &&Trial| {
            let role = self.layout[..4]
                .iter()
                .position(|&key| key == Some(trial.key));
            let goes_back = role
                .and_then(|role| self.layout[role ^ 1])
                .is_some_and(|opposite| moved.contains(opposite));
            (
                !goes_back,
                trial.motion.distance() + trial.motion.travel.0.abs(),
            )
        };
        let Some(trial) = staying.into_iter().filter(moves).max_by_key(distance) else {
            return (self.surveys.len() < 2).then_some((Keys::NONE, last.hold_frames()));
        };
        let frames = trial.motion.first_frame.unwrap_or(0) + MOVE_FRAMES;
        Some((
            trial.key.into(),
            if trial.motion.steps >= 4 {
                frames
            } else {
                last.hold_frames()
            },
        ))
    }

    /// A car at rest cannot be steered. This tries again with the key held that changes most.
    async fn open_throttle(&mut self, runner: &mut Runner) {
        let last = self.last();
        let is_quiet =
            |trial: &&Trial| trial.is_answered() && !trial.motion.is_visible() && trial.stays();
        if self.layout[..2].iter().all(|&key| self.is_seen(key))
            || !last.code.is_busy()
            || last.trials.iter().filter(is_quiet).count() < 2
        {
            return;
        }
        let seen = last
            .trials
            .iter()
            .filter(|trial| trial.stays() && trial.motion.is_visible());
        let Some(throttle) =
            seen.max_by_key(|trial| (trial.motion.most_cells / 4, trial.key == Key::Up))
        else {
            return;
        };
        let mut machine = last.take().machine;
        runner.hold(&mut machine, throttle.key.into(), 60).await;
        let survey = Survey::holding(runner, &machine, all_keys(), throttle.key.into()).await;
        let is_woken = |trial: &&Trial| trial.motion.is_visible() && !self.is_seen(Some(trial.key));
        if last.is_continued_by(&survey) && survey.trials.iter().filter(is_woken).count() >= 2 {
            self.throttle = Some(throttle.key);
            self.add(survey);
        }
    }

    /// In many fights, fire does nothing but with a direction.
    async fn look_for_fire(&mut self, runner: &mut Runner) {
        let [_, Some(right), up, _, fire] = self.layout else {
            return;
        };
        if fire.is_some() && fire != up {
            return;
        }
        let is_unused = |key: &Key| !self.layout.contains(&Some(*key)) && !self.is_seen(Some(*key));
        let keys = CHOOSERS.into_iter().filter(is_unused).collect();
        let start = self.surveys[0].take().machine;
        let survey = Survey::holding(runner, &start, keys, right.into()).await;
        let acts = |trial: &Trial| trial.motion.is_visible() && trial.own_code.len() >= 5;
        if (1..=2).contains(&survey.trials.iter().filter(|trial| acts(trial)).count()) {
            self.add(survey);
        }
    }

    /// Some games read up only at the foot of a ladder, and down only on one.
    async fn look_for_ladders(&mut self, runner: &mut Runner) {
        if self.layout[2..4].iter().all(Option::is_some) || self.layout[0] == Some(Key::Left) {
            return;
        }
        for key in [self.layout[0], self.layout[1]].into_iter().flatten() {
            let Some(mut machine) = self.walk_to_new_read(runner, key).await else {
                continue;
            };
            let survey = Survey::of(runner, &machine, all_keys()).await;
            let is_new = |trial: &&Trial| {
                trial.motion.is_lasting && self.surveys[0].trial(trial.key).is_none()
            };
            let climb = survey.trials.iter().find(is_new).map(|trial| trial.key);
            self.add(survey);
            if let Some(climb) = climb {
                runner.hold(&mut machine, climb.into(), 12).await;
                self.add(Survey::of(runner, &machine, all_keys()).await);
            }
            return;
        }
    }

    /// A place to which `key` leads, and where the game reads what it did not before.
    async fn walk_to_new_read(&self, runner: &mut Runner, key: Key) -> Option<Box<Machine>> {
        let has_new_read = |take: &Take| {
            take.trace
                .reads
                .iter()
                .any(|read| self.surveys.iter().all(|survey| survey.is_new(read)))
        };
        let (mut walk, mut recent) = (self.surveys[0].take(), VecDeque::new());
        while !has_new_read(&walk) {
            if walk.film.len() == WALK_FRAMES {
                return None;
            }
            walk.run_to(runner, key, walk.film.len() + 1).await;
            recent.push_front(walk.machine.clone());
            recent.truncate(6);
        }
        for machine in recent {
            let mut stand = Take::new(&machine);
            stand.run_to(runner, Keys::NONE, 12).await;
            if has_new_read(&stand) && self.surveys[0].loop_left(&stand.trace.code_since(1)) >= 60 {
                return Some(machine);
            }
        }
        None
    }
}

/// BASIC's trials are long. If some keys were seen to steer, those that did nothing are left out.
fn worth_trying_again(survey: &Survey) -> Keys {
    let steering = survey
        .trials
        .iter()
        .filter(|trial| trial.motion.steps >= 3 && trial.stays());
    let unused = survey
        .trials
        .iter()
        .filter(|trial| trial.key < Key::Right && !trial.is_answered());
    match survey.code.is_basic() && steering.count() >= 2 {
        true => all_keys() - unused.map(|trial| trial.key).collect::<Keys>(),
        false => all_keys(),
    }
}
