//! Holds each key on a clone of one state, and compares what follows with a clone that is left alone.

use super::{
    cells::Cells,
    motion::Motion,
    runner::Runner,
    take::{Moment, Take},
    trace::{Code, Read},
};
use crate::{Key, Keys, Machine};
use alloc::vec::Vec;

const HOLD_FRAMES: usize = 30;
const RELEASE_FRAMES: usize = 16;
/// By now a key that matters has shown some sign of it.
const GLANCE_FRAMES: usize = 12;
/// If this many keys are noticed, the program or the ROM scans them all, wanted or not.
const SCAN_KEYS: usize = 24;
/// The forty keys and the stick with one button.
pub fn all_keys() -> Keys {
    Key::ALL.iter().copied().take(45).collect()
}

/// What came of a key that the program noticed.
#[derive(Clone)]
pub struct Trial {
    pub key: Key,
    pub motion: Motion,
    /// What ran for this key, and neither with no key nor with most keys.
    pub own_code: Code,
    /// Bits of RAM that followed the key while it was held.
    pub flags: Vec<(u16, u8)>,
    /// How much of the idle loop was still running at the end, in percent.
    pub loop_left: u32,
    /// Whether the program left its loop while the key was held.
    pub stalls: bool,
    /// Whether it was still out of it after the key was let go.
    pub leaves: bool,
    /// Whether it left as soon as it saw the key, as for a pause, and not for where the player went.
    pub is_abrupt: bool,
}

impl Trial {
    pub fn stays(&self) -> bool {
        !self.stalls && !self.leaves
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.motion.hash == other.motion.hash && self.own_code == other.own_code
    }

    pub fn is_answered(&self) -> bool {
        self.motion.is_visible() || self.leaves || self.own_code.len() > 0
    }
}

pub struct Survey {
    start: Take,
    pub idle: Take,
    /// All that ran with no key.
    pub code: Code,
    /// The part of that which was still running at the end.
    main_loop: Code,
    /// 1, or 2 for a slow program, whose trials are that much longer.
    pace: usize,
    pub trials: Vec<Trial>,
    pub scans_all: bool,
}

impl Survey {
    /// Tries each of `keys`.
    pub async fn of(runner: &mut Runner, machine: &Machine, keys: Keys) -> Self {
        Self::holding(runner, machine, keys, Keys::NONE).await
    }

    /// The same, with `base` held throughout.
    pub async fn holding(runner: &mut Runner, machine: &Machine, keys: Keys, base: Keys) -> Self {
        let start = Take::holding(machine, base);
        let mut idle = start.clone();
        let mut moments = Vec::new();
        for frames in (2..=HOLD_FRAMES).step_by(2) {
            idle.run_to(runner, Keys::NONE, frames).await;
            moments.push(Moment::of(&idle.machine));
        }
        let reads = idle.trace.reads.clone();
        let code = idle.trace.code_since(1);
        let pace = if code.is_basic() || reads.iter().all(|read| read.gap == 0 || read.gap > 7) {
            2
        } else {
            1
        };
        idle.run_to(runner, Keys::NONE, pace * (HOLD_FRAMES + RELEASE_FRAMES))
            .await;
        let mut survey = Self {
            code: idle.trace.code_since(1),
            main_loop: idle.trace.code_since((pace * HOLD_FRAMES + 4) as u8),
            start,
            idle,
            pace,
            trials: Vec::new(),
            scans_all: false,
        };
        let mut takes = Vec::new();
        for key in keys.iter() {
            takes.extend(survey.glance(runner, key, &moments).await);
        }
        survey.scans_all = takes.len() >= SCAN_KEYS;
        survey.finish(runner, takes).await;
        survey
    }

    pub fn hold_frames(&self) -> usize {
        self.pace * HOLD_FRAMES
    }

    pub fn frames(&self) -> usize {
        self.idle.film.len()
    }

    pub fn trial(&self, key: Key) -> Option<&Trial> {
        self.trials.iter().find(|trial| trial.key == key)
    }

    /// How much of the idle loop is in `code`, in percent.
    pub fn loop_left(&self, code: &Code) -> u32 {
        self.main_loop.percent_in(code)
    }

    /// Whether a read was not made with no key.
    pub fn is_new(&self, read: &Read) -> bool {
        !self.idle.trace.reads.iter().any(|old| old.is_same(read))
    }

    /// Whether a later survey is of the same part of the program.
    pub fn is_continued_by(&self, later: &Self) -> bool {
        let reads_alike = self.code.is_busy() || self.still_reads(&later.idle.trace.reads, 1);
        reads_alike
            && self.code.percent_in(&later.code) >= 40
            && later.code.percent_in(&self.code) >= 30
    }

    /// How long a press must be for the key to act once.
    pub fn tap_frames(&self, trial: &Trial) -> usize {
        match trial.motion.first_frame {
            Some(frame) if frame < self.hold_frames() => (frame + 2).max(4),
            _ => (self.frames_to_notice(trial.key).unwrap_or(0) + 3).max(8),
        }
    }

    /// A take that has not begun.
    pub fn take(&self) -> Take {
        self.start.clone()
    }

    /// The frames for which `key` must be held to be seen by each instruction that reads it.
    pub fn frames_to_notice(&self, key: Key) -> Option<usize> {
        let reads = self.idle.trace.reads.iter().filter(|read| read.sees(key));
        reads
            .map(|read| usize::from(read.first_frame + read.gap.min(8)) + 1)
            .max()
    }

    /// Holds a key briefly, and gives up at once if the program runs exactly as it would have.
    async fn glance(
        &self,
        runner: &mut Runner,
        key: Key,
        moments: &[Moment],
    ) -> Option<(Trial, Take)> {
        let frames = self.frames_to_notice(key)?.next_multiple_of(2);
        let mut take = self.take();
        let mut flags = Vec::new();
        if frames <= HOLD_FRAMES {
            take.run_to(runner, key, frames).await;
            let (now, idle) = (Moment::of(&take.machine), &moments[frames / 2 - 1]);
            let is_same = now.is_same(idle);
            if is_same
                && take.film[..] == self.idle.film[..frames]
                && take.trace.code_since(1).len_without(&self.code) == 0
            {
                return None;
            }
            flags.extend(now.changes(idle).filter(|(_, bits)| bits.is_power_of_two()));
        }
        let frames = (frames + 2).clamp(self.pace * GLANCE_FRAMES, self.hold_frames());
        take.run_to(runner, key, frames).await;
        if let Some(idle) = moments.get(frames / 2 - 1) {
            let now = Moment::of(&take.machine);
            let later: Vec<_> = now.changes(idle).collect();
            flags.retain(|flag| later.binary_search(flag).is_ok());
        }
        let trial = Trial {
            key,
            motion: Motion::default(),
            own_code: take.trace.code_since(1).without(&self.code),
            flags,
            loop_left: 100,
            stalls: false,
            leaves: false,
            is_abrupt: false,
        };
        Some((trial, take))
    }

    /// Runs the trials to their ends. Of keys that have so far done just the same, a few stand for all.
    async fn finish(&mut self, runner: &mut Runner, mut takes: Vec<(Trial, Take)>) {
        let codes: Vec<_> = takes.iter().map(|(trial, _)| &trial.own_code).collect();
        let mut shared = if self.scans_all {
            Code::common_to(&codes)
        } else {
            Code::default()
        };
        shared.add(&self.code);
        // The code and last picture of each glance that was followed up, and its trial's index.
        let mut followed: Vec<(Code, Option<Cells>, usize)> = Vec::new();
        let mut noise = Vec::new();
        let is_plain = |trial: &Trial| self.scans_all && trial.own_code.len_without(&shared) == 0;
        let has_crowd = takes.iter().filter(|(trial, _)| is_plain(trial)).count() >= SCAN_KEYS;
        // Keys that few games use come first, to show what any key does.
        takes.sort_by_key(|(trial, _)| {
            !(is_plain(trial) && [Key::V, Key::U, Key::F].contains(&trial.key))
        });
        for (mut trial, mut take) in takes {
            let code = trial.own_code.without(&shared);
            let is_visible =
                Motion::apart_from(&take.film, &self.idle.film, &noise, 0).is_visible();
            let picture = take.film.last().filter(|_| is_visible).cloned();
            let twins: Vec<_> = (followed.iter())
                .filter(|twin| twin.0 == code && twin.1 == picture)
                .map(|twin| &self.trials[twin.2])
                .collect();
            let agree = twins.windows(2).all(|pair| pair[0].is_like(pair[1]));
            let is_enough = twins.len() >= if is_visible { 2 } else { 3 }
                && (is_visible || code.len() == 0 || twins.len() >= 6);
            if is_enough && agree {
                trial = Trial {
                    key: trial.key,
                    flags: trial.flags,
                    ..twins[0].clone()
                };
            } else {
                self.complete(runner, &mut trial, &mut take, &noise).await;
                trial.own_code = take.trace.code_since(1).without(&shared);
                let is_noise = has_crowd
                    && self.trials.is_empty()
                    && code.len() == 0
                    && !trial.leaves
                    && !trial.stalls
                    && trial.motion.is_visible()
                    && (trial.motion.last_cells == 0
                        || self.code.is_busy() && !trial.motion.replaces());
                if is_noise {
                    (noise, trial.motion) = (take.film, Motion::default());
                    shared.add(&core::mem::take(&mut trial.own_code));
                }
                followed.push((code, picture, self.trials.len()));
            }
            self.trials.push(trial);
        }
        self.trials.sort_by_key(|trial| trial.key);
        if self.scans_all {
            self.discount_scanning();
        }
    }

    /// Takes out of the trials what comes of scanning a key, and not of using it.
    fn discount_scanning(&mut self) {
        let codes: Vec<_> = self.trials.iter().map(|trial| &trial.own_code).collect();
        let shared = Code::common_to(&codes);
        self.trials
            .iter_mut()
            .for_each(|trial| trial.own_code = trial.own_code.without(&shared));
        // It may take one path for letters and another for digits.
        let is_quiet = |trial: &Trial| !trial.motion.is_visible() && !trial.leaves;
        let crowd = |code: &Code| {
            self.trials
                .iter()
                .filter(|trial| is_quiet(trial) && trial.own_code == *code)
                .count()
        };
        let crowded: Vec<_> = self
            .trials
            .iter()
            .map(|trial| {
                is_quiet(trial)
                    && crowd(&trial.own_code) > if trial.own_code.len() < 8 { 7 } else { 10 }
            })
            .collect();
        for (trial, _) in self
            .trials
            .iter_mut()
            .zip(crowded)
            .filter(|(_, is_crowded)| *is_crowded)
        {
            trial.own_code = Code::default();
        }
        // It takes a different time for each key, which makes sprites flicker differently.
        let flickers = |trial: &Trial| {
            let Motion {
                most_cells,
                is_lasting,
                steps,
                ..
            } = trial.motion;
            trial.own_code.len() == 0
                && !trial.leaves
                && (1..40).contains(&most_cells)
                && !(is_lasting && steps >= 3)
        };
        let acts = |trial: &&Trial| trial.own_code.len() > 0 && trial.motion.is_visible();
        if self.trials.iter().filter(|trial| flickers(trial)).count() >= 6
            && self.trials.iter().filter(acts).count() >= 2
        {
            self.trials
                .iter_mut()
                .filter(|trial| flickers(trial))
                .for_each(|trial| trial.motion = Motion::default());
        }
    }

    async fn complete(
        &self,
        runner: &mut Runner,
        trial: &mut Trial,
        take: &mut Take,
        noise: &[Cells],
    ) {
        let hold = self.hold_frames();
        take.run_to(runner, trial.key, hold).await;
        trial.stalls = !self.still_reads(&take.trace.reads, hold / 2)
            && self
                .main_loop
                .percent_in(&take.trace.code_since(hold as u8 / 2))
                < 50;
        take.run_to(runner, Keys::NONE, self.frames()).await;
        trial.loop_left = self.loop_left(&take.trace.code_since(hold as u8 + 2));
        let is_new = |read: &Read| usize::from(read.last_frame) > hold && self.is_new(read);
        let reads_elsewhere = take.trace.reads.iter().any(is_new);
        trial.leaves = trial.loop_left < 45
            || !self.still_reads(&take.trace.reads, hold + 2)
                && (trial.loop_left < 70 || reads_elsewhere);
        trial.motion = Motion::apart_from(&take.film, &self.idle.film, noise, hold);
        // A player may walk to its death, and that is no fault of the key.
        let alive = take.trace.last_frame_of(&self.main_loop).min(hold);
        trial.is_abrupt = alive <= self.frames_to_notice(trial.key).unwrap_or(0) + 3;
        if (trial.leaves || trial.stalls)
            && trial
                .motion
                .first_frame
                .is_some_and(|frame| frame + 8 < alive)
        {
            let motion = Motion::apart_from(&take.film[..alive], &self.idle.film, noise, alive);
            if motion.steps >= 3 && motion.most_cells < 100 {
                (trial.motion, trial.leaves, trial.stalls) = (motion, false, false);
            }
        }
    }

    /// Whether most of the reads that went on with no key were among `reads` from `frame` on.
    pub fn still_reads(&self, reads: &[Read], frame: usize) -> bool {
        let is_late = |read: &&Read| usize::from(read.last_frame) >= frame;
        let is_kept = |idle: &&Read| reads.iter().filter(is_late).any(|read| read.is_same(idle));
        let regular = || {
            self.idle
                .trace
                .reads
                .iter()
                .filter(is_late)
                .filter(|read| read.gap > 0)
        };
        // The ROM's interrupt reads on, whatever the program does.
        let has_own = regular().any(|read| !read.is_in_rom());
        let idle = || regular().filter(|read| !has_own || !read.is_in_rom());
        2 * idle().filter(is_kept).count() >= idle().count()
    }
}
