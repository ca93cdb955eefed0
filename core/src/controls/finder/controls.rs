//! Surveys a state, and a few that follow from it, to tell play from a menu and find what steers.

use super::{
    Findings, Situation,
    layout::{self, Evidence, Layout},
    motion::Motion,
    runner::Runner,
    spare,
    survey::{Survey, Take, Trial, all_keys},
    trace::BUSY_CODE,
};
use crate::{Key, Keys, Machine};
use alloc::{collections::VecDeque, vec::Vec};

const MOST_SURVEYS: usize = 4;
const WALK_FRAMES: usize = 120;
/// With this many keys doing the same, any key will do.
const ANY_KEYS: usize = 30;
/// How like play a state must be to be taken for it.
pub const LIKE_PLAY: i32 = 50;

/// What is known of a state.
pub struct Study {
    pub surveys: Vec<Survey>,
    pub layout: Layout,
    /// How like play it is.
    pub score: i32,
}

pub async fn find(runner: &mut Runner, machine: &Machine) -> Findings {
    Study::of(runner, machine, true)
        .await
        .findings(runner)
        .await
}

/// Where all keys are scanned and some were seen to steer, the rest need not be tried twice.
fn worth_trying_again(survey: &Survey) -> Keys {
    let steering = survey
        .trials
        .iter()
        .filter(|trial| trial.motion.steps >= 3 && !trial.leaves)
        .count();
    let is_unused = |trial: &&Trial| {
        survey.scans_all && steering >= 2 && trial.key < Key::Right && !trial.is_answered()
    };
    let unused: Keys = survey
        .trials
        .iter()
        .filter(is_unused)
        .map(|trial| trial.key)
        .collect();
    match unused.iter().count() > 10 && survey.code.len_in_rom() > 500 {
        true => all_keys() - unused,
        false => all_keys(),
    }
}

impl Study {
    /// One survey, which says nothing of play.
    pub async fn begin(runner: &mut Runner, machine: &Machine) -> Self {
        Self {
            surveys: Vec::from([Survey::of(runner, machine, all_keys()).await]),
            layout: [None; 5],
            score: 0,
        }
    }

    /// Unless it `minds_menus`, it stops as soon as the state is plainly not play.
    pub async fn of(runner: &mut Runner, machine: &Machine, minds_menus: bool) -> Self {
        let mut study = Self::begin(runner, machine).await;
        let first = &study.surveys[0];
        let travels = |trial: &Trial| !trial.stalls && !trial.leaves && trial.motion.steps >= 2;
        if !minds_menus && !first.code.is_busy() && !first.trials.iter().any(travels) {
            return study;
        }
        let mut moved = Keys::NONE;
        while study.surveys.len() < MOST_SURVEYS
            && let Some(keys) = study.next_move(moved)
        {
            moved = moved | keys;
            let last = &study.surveys[study.surveys.len() - 1];
            let mut take = last.take();
            take.run_to(runner, keys, last.hold_frames()).await;
            runner.hold(&mut take.machine, Keys::NONE, 10).await;
            let survey = Survey::of(runner, &take.machine, worth_trying_again(last)).await;
            let first = &study.surveys[0].code;
            if first.percent_in(&survey.code) < 40
                || survey.code.percent_in(first) < 30
                || !first.is_busy() && !study.surveys[0].still_reads(&survey.idle.trace.reads, 1)
            {
                break;
            }
            study.surveys.push(survey);
        }
        if study.surveys.len() > 1 {
            study.open_throttle(runner).await;
            study.look_for_ladders(runner).await;
        }
        let evidence = Evidence::gather(&study.surveys);
        study.layout = layout::choose(&evidence);
        study.score = study.likeness_to_play(runner, &evidence).await;
        study
    }

    /// Whether a direction has any effect in the first survey.
    pub fn steers_now(&self) -> bool {
        let trials = self.layout[..4]
            .iter()
            .flatten()
            .filter_map(|&key| self.surveys[0].trial(key));
        trials.into_iter().any(|trial| trial.motion.is_visible())
    }

    /// A car at rest cannot be steered. This tries again with the key held that changes most.
    async fn open_throttle(&mut self, runner: &mut Runner) {
        let evidence = Evidence::gather(&self.surveys);
        let is_seen = |key: &Option<Key>| {
            evidence
                .iter()
                .any(|it| Some(it.key) == *key && it.is_visible())
        };
        let last = &self.surveys[self.surveys.len() - 1];
        let is_quiet =
            |trial: &&Trial| trial.is_answered() && !trial.motion.is_visible() && !trial.leaves;
        if layout::choose(&evidence)[..2].iter().all(is_seen)
            || !last.code.is_busy()
            || last.trials.iter().filter(is_quiet).count() < 2
        {
            return;
        }
        let staying = last
            .trials
            .iter()
            .filter(|trial| !trial.leaves && !trial.stalls && trial.motion.is_visible());
        let Some(throttle) =
            staying.max_by_key(|trial| (trial.motion.most_cells / 4, trial.key == Key::Up))
        else {
            return;
        };
        let mut machine = last.take().machine;
        runner.hold(&mut machine, throttle.key.into(), 60).await;
        let survey = Survey::holding(runner, &machine, all_keys(), throttle.key.into()).await;
        let is_woken = |trial: &&Trial| trial.motion.is_visible() && !is_seen(&Some(trial.key));
        if last.loop_left(&survey.code) >= 60 && survey.trials.iter().filter(is_woken).count() >= 2
        {
            self.surveys.push(survey);
        }
    }

    /// Some games read up and down only at a ladder. This walks each way until other keys are read.
    async fn look_for_ladders(&mut self, runner: &mut Runner) {
        let layout = layout::choose(&Evidence::gather(&self.surveys));
        if layout[2].is_some() && layout[3].is_some() || layout[0] == Some(Key::Left) {
            return;
        }
        let known = || {
            self.surveys
                .iter()
                .flat_map(|survey| &survey.idle.trace.reads)
        };
        let has_new_read = |take: &Take| {
            take.trace
                .reads
                .iter()
                .any(|read| !known().any(|old| old.is_same(read)))
        };
        for key in layout[..2].iter().flatten() {
            let mut walk = self.surveys[0].take();
            let mut recent = VecDeque::new();
            while walk.film.len() < WALK_FRAMES && !has_new_read(&walk) {
                walk.run_to(runner, *key, walk.film.len() + 1).await;
                recent.push_front(walk.machine.clone());
                recent.truncate(6);
            }
            for machine in recent
                .iter()
                .filter(|_| has_new_read(&walk))
                .collect::<Vec<_>>()
            {
                let mut stand = Take::new(machine);
                stand.run_to(runner, Keys::NONE, 12).await;
                if has_new_read(&stand)
                    && self.surveys[0].loop_left(&stand.trace.code_since(1)) >= 60
                {
                    let survey = Survey::of(runner, machine, all_keys()).await;
                    let is_new = |trial: &&Trial| {
                        trial.motion.is_lasting && self.surveys[0].trial(trial.key).is_none()
                    };
                    let climb = survey.trials.iter().find(is_new).map(|trial| trial.key);
                    self.surveys.push(survey);
                    if let Some(climb) = climb {
                        let mut machine = machine.clone();
                        runner.hold(&mut machine, climb.into(), 12).await;
                        self.surveys
                            .push(Survey::of(runner, &machine, all_keys()).await);
                    }
                    return;
                }
            }
        }
    }

    /// What to hold before another survey: a player against a wall shows more from elsewhere.
    fn next_move(&self, moved: Keys) -> Option<Keys> {
        let last = self.surveys.last()?;
        let stays = |trial: &&Trial| !trial.leaves && !trial.stalls && trial.is_answered();
        let staying: Vec<_> = last.trials.iter().filter(stays).collect();
        let differ = |pair: &[&Trial]| {
            pair[0].motion.hash != pair[1].motion.hash || pair[0].own_code != pair[1].own_code
        };
        if !staying.windows(2).any(differ) {
            return None;
        }
        let evidence = Evidence::gather(&self.surveys);
        let layout = layout::choose(&evidence);
        let is_seen = |key: &Option<Key>| {
            evidence
                .iter()
                .any(|it| Some(it.key) == *key && it.is_visible())
        };
        let is_plain = |role: usize, way| {
            evidence
                .iter()
                .any(|it| Some(it.key) == layout[role] && it.heading(way) >= 60)
        };
        let is_plain = (0..4)
            .zip([(-1, 0), (1, 0), (0, -1), (0, 1)])
            .all(|(role, way)| is_plain(role, way));
        if (self.surveys.len() >= 2 || is_plain) && layout.iter().all(is_seen)
            || is_plain && layout[4].is_none()
        {
            return None;
        }
        let moves = |trial: &&&Trial| {
            trial.motion.is_lasting
                && !(trial.motion.replaces() && !last.code.is_busy())
                && !moved.contains(trial.key)
                && (layout[..4].contains(&Some(trial.key))
                    || trial.motion.steps >= 3 && !trial.motion.is_jump)
        };
        let distance =
            |trial: &&&Trial| 2 * trial.motion.travel.0.abs() + trial.motion.travel.1.abs();
        match staying.iter().filter(moves).max_by_key(distance) {
            Some(trial) => Some(trial.key.into()),
            None => (self.surveys.len() < 2).then_some(Keys::NONE),
        }
    }

    async fn likeness_to_play(&self, runner: &mut Runner, evidence: &[Evidence]) -> i32 {
        let role = |role: usize| evidence.iter().find(|it| Some(it.key) == self.layout[role]);
        let directions: Vec<_> = (0..4)
            .filter_map(role)
            .filter(|it| it.is_visible() && !it.interrupts)
            .collect();
        if directions.len() < 2 {
            return 0;
        }
        let mut steering = 0;
        for direction in &directions {
            steering += i32::from(self.steers(runner, direction).await);
        }
        let steps = |it: &&Evidence| {
            it.seen()
                .map(|motion| motion.steps)
                .max()
                .unwrap_or(0)
                .min(6) as i32
        };
        let mut steps: Vec<_> = directions.iter().map(steps).collect();
        steps.sort();
        let steps: i32 = steps.iter().rev().take(2).sum();
        let across = match (role(0), role(1)) {
            (Some(left), Some(right)) => left.opposition(right, (-1, 0)),
            _ => -100,
        };
        let upright = role(2)
            .zip(role(3))
            .map_or(0, |(up, down)| up.opposition(down, (0, -1)));
        let code = self
            .surveys
            .iter()
            .map(|survey| survey.code.len_in_ram())
            .max()
            .unwrap_or(0);
        let has_pixels = directions
            .iter()
            .any(|it| it.seen().any(|motion| motion.has_pixels));
        let opens = |key| {
            self.surveys
                .iter()
                .filter_map(|survey| survey.trial(key))
                .any(|trial| trial.leaves || trial.motion.replaces())
        };
        let chooses = self
            .chooser(evidence)
            .is_some_and(|it| it.interrupts || code < BUSY_CODE && opens(it.key));
        let leaps = |it: &&Evidence| {
            it.seen()
                .all(|motion| motion.steps == 0 || motion.stride >= 12)
        };
        let leaps = directions.iter().all(leaps) && code < BUSY_CODE;
        let score = match steering {
            0 if across >= 60 && steps >= 8 => 5,
            0 => -40,
            1 => 5,
            _ => 25,
        } + 2 * steps
            + match across {
                45.. => 30,
                15.. => 20,
                _ if upright >= 45 => 5,
                -100 => -25,
                ..-20 => -15,
                _ if code < BUSY_CODE => -15,
                _ => 0,
            }
            + (code as i32 / 60).min(25)
            - if has_pixels { 0 } else { 10 }
            - if chooses && across.min(upright) < 60 {
                25
            } else {
                0
            }
            - if leaps { 25 } else { 0 };
        // In an isometric room no key goes straight across, but several go somewhere.
        let walks = |it: &&Evidence| {
            !it.interrupts
                && it.code >= 10
                && it.seen().any(|motion| {
                    motion.is_lasting
                        && motion.steps >= 4
                        && motion.stride < 8
                        && motion.most_cells < 60
                })
        };
        let quarter = |it: &Evidence| {
            it.seen()
                .filter(|motion| motion.steps >= 4)
                .map(|motion| {
                    1 << (2 * u8::from(motion.travel.0 > 0) + u8::from(motion.travel.1 > 0))
                })
                .next()
                .unwrap_or(0_u8)
        };
        let quarters = evidence
            .iter()
            .filter(walks)
            .fold(0, |all, it| all | quarter(it));
        let score = if code >= 2 * BUSY_CODE && quarters.count_ones() >= 3 {
            score.max(LIKE_PLAY)
        } else {
            score
        };
        score
    }

    /// Whether holding the key does more than a tap. At most menus it does not.
    async fn steers(&self, runner: &mut Runner, evidence: &Evidence) -> bool {
        let seen = self
            .surveys
            .iter()
            .zip(&evidence.motions)
            .filter_map(|(survey, motion)| {
                let motion = (*motion)?;
                Some((survey, motion.first_frame?, motion.steps))
            });
        let Some((survey, first_frame, _)) = seen.max_by_key(|(.., steps)| *steps) else {
            return false;
        };
        let mut tap = survey.take();
        tap.run_to(
            runner,
            evidence.key,
            (first_frame + 2).min(survey.hold_frames()),
        )
        .await;
        let mut hold = tap.clone();
        let frames = survey.frames() + 10;
        tap.run_to(runner, Keys::NONE, frames).await;
        hold.run_to(runner, evidence.key, frames - 12).await;
        hold.run_to(runner, Keys::NONE, frames).await;
        let motion = Motion::of(&hold.film, &tap.film, frames - 12);
        motion.is_visible() && (motion.last_cells > 0 || motion.steps >= 3)
    }

    /// The key that would choose, if this were a menu.
    fn chooser<'a>(&self, evidence: &'a [Evidence]) -> Option<&'a Evidence> {
        let is_answered = |it: &&Evidence| {
            (it.is_visible() || it.interrupts || it.code > 0)
                && !self.layout[..4].contains(&Some(it.key))
        };
        let mut keys = self.layout[4].into_iter().chain([
            Key::Fire,
            Key::Enter,
            Key::Space,
            Key::Digit0,
            Key::M,
        ]);
        keys.find_map(|key| evidence.iter().filter(is_answered).find(|it| it.key == key))
    }

    /// Whether a second tap of some direction does more than the first, as with a cursor.
    async fn has_cursor(&self, runner: &mut Runner) -> bool {
        let trials = self
            .surveys
            .iter()
            .flat_map(|survey| survey.trials.iter().map(move |trial| (survey, trial)));
        let moves = |(_, trial): &(&Survey, &Trial)| {
            self.layout[..4].contains(&Some(trial.key))
                && trial.motion.is_visible()
                && !trial.leaves
        };
        for (survey, trial) in trials.filter(moves).take(4).collect::<Vec<_>>() {
            let (tap, wait) = (survey.tap_frames(trial), survey.hold_frames());
            let mut once = survey.take();
            once.run_to(runner, trial.key, tap).await;
            once.run_to(runner, Keys::NONE, tap + wait).await;
            let mut twice = once.clone();
            twice.run_to(runner, trial.key, 2 * tap + wait).await;
            twice.run_to(runner, Keys::NONE, 2 * (tap + wait)).await;
            once.run_to(runner, Keys::NONE, 2 * (tap + wait)).await;
            let back = Motion::of(&twice.film[..], &once.film, 0);
            if back.last_cells > 0 {
                return true;
            }
        }
        false
    }

    pub async fn findings(&self, runner: &mut Runner) -> Findings {
        let answered = || {
            self.surveys[0]
                .trials
                .iter()
                .filter(|trial| trial.is_answered())
        };
        let mut live: Keys = answered().map(|trial| trial.key).collect();
        let likes = |trial: &Trial| {
            answered()
                .filter(|other| other.motion.hash == trial.motion.hash)
                .count()
        };
        let situation = match () {
            _ if self.score >= LIKE_PLAY => Situation::Play,
            _ if live.is_empty() => Situation::Deaf,
            _ if answered().any(|trial| likes(trial) >= ANY_KEYS)
                && answered().all(|trial| {
                    trial.leaves || trial.motion.last_cells > 0 || likes(trial) >= ANY_KEYS
                })
                && answered().all(|trial| {
                    likes(trial) >= ANY_KEYS
                        || trial.key >= Key::Right
                        || [Key::Caps, Key::Sym].contains(&trial.key)
                }) =>
            {
                Situation::AnyKey
            }
            _ => Situation::Menu,
        };
        let evidence = Evidence::gather(&self.surveys);
        let (mut layout, mut spare) = (self.layout, Vec::new());
        if situation == Situation::Play {
            live = live | layout.into_iter().flatten().collect::<Keys>();
            spare = spare::find(runner, &self.surveys[0], &evidence, layout).await;
        } else if situation == Situation::Menu
            && live.iter().count() < ANY_KEYS
            && self.has_cursor(runner).await
        {
            let moves = |key: &Key| {
                evidence
                    .iter()
                    .any(|it| it.key == *key && it.is_visible() && !it.interrupts)
            };
            layout = layout.map(|key| key.filter(moves));
            layout[4] = self.chooser(&evidence).map(|it| it.key);
            live = live | layout.into_iter().flatten().collect::<Keys>();
        } else {
            layout = [None; 5];
        }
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
}
