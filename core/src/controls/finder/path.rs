//! Presses that have been made on a clone, and where they led.

use super::{
    Press,
    runner::Runner,
    survey::{Survey, Trial},
    trace::{Code, Read, Trace},
};
use crate::{Key, Key::*, Keys, Machine};
use alloc::{boxed::Box, vec::Vec};

const SETTLE_FRAMES: u32 = 30;
const MOST_DEAF_FRAMES: u32 = 1500;
/// How far to look ahead, to see what a program is doing.
const LOOK_FRAMES: u32 = 20;
/// What is tried first where many keys do alike.
const FAVOURITES: [Key; 8] = [Enter, Space, Fire, Digit0, Digit1, Y, N, S];
/// What is given to a program that asks for keys, or for a name.
const DEFINITIONS: [Key; 12] = [O, P, Q, A, M, H, Z, X, C, V, B, G];
/// More keys than this that run the same code are letters, and not options.
const MOST_OPTIONS: usize = 10;

/// A press, or none, and the wait after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub keys: Keys,
    pub hold: u32,
    pub wait: u32,
}

impl Step {
    pub fn tap(survey: &Survey, trial: &Trial) -> Self {
        Self {
            keys: trial.key.into(),
            hold: survey.tap_frames(trial) as u32,
            wait: SETTLE_FRAMES,
        }
    }

    pub fn wait(frames: u32) -> Self {
        Self {
            keys: Keys::NONE,
            hold: 0,
            wait: frames,
        }
    }
}

/// A state, and how it was reached.
#[derive(Clone)]
pub struct Path {
    pub machine: Box<Machine>,
    pub steps: Vec<Step>,
    /// The presses that were worth trying before each step.
    pub choices: Vec<Vec<Step>>,
    /// What ran in the last step and runs next.
    pub code: Code,
    /// What runs next.
    pub next_code: Code,
    pub next_reads: Vec<Read>,
}

impl Path {
    pub fn new(machine: &Machine) -> Self {
        Self {
            machine: machine.boxed_clone(),
            steps: Vec::new(),
            choices: Vec::new(),
            code: Code::default(),
            next_code: Code::default(),
            next_reads: Vec::new(),
        }
    }

    /// Takes a step, and waits on until keys are read.
    pub async fn then(&self, runner: &mut Runner, step: Step, choices: &[Step]) -> Self {
        let mut next = self.clone();
        let mut trace = Trace::new();
        for frame in 0..step.hold + step.wait {
            let keys = if frame < step.hold {
                step.keys
            } else {
                Keys::NONE
            };
            runner.skip_load(&mut next.machine).await;
            if frame < step.hold + 4 {
                runner.trace(&mut next.machine, keys, &mut trace).await;
            } else {
                runner.hold(&mut next.machine, keys, 1).await;
            }
        }
        next.code = trace.code_since(1);
        next.steps.push(step);
        next.choices.push(choices.into());
        let is_listening =
            |reads: &[Read], _: &Code| reads.iter().any(|read| read.first_frame < 15);
        next.wait_until(runner, MOST_DEAF_FRAMES, is_listening)
            .await;
        next
    }

    /// Waits for the program to do something else than in `survey`.
    pub async fn after_waiting(
        &self,
        runner: &mut Runner,
        survey: &Survey,
        most_frames: u32,
    ) -> Self {
        let step = Step::wait(survey.frames() as u32);
        let mut next = self.then(runner, step, &[]).await;
        let has_changed = |reads: &[Read], code: &Code| {
            reads
                .iter()
                .any(|read| survey.is_new(read) && read.first_frame < 10)
                || !reads.is_empty() && code.percent_in(&survey.code) < 50
        };
        next.wait_until(runner, most_frames, has_changed).await;
        next
    }

    async fn wait_until(
        &mut self,
        runner: &mut Runner,
        most_frames: u32,
        is_ready: impl Fn(&[Read], &Code) -> bool,
    ) {
        for waited in (0..).step_by(LOOK_FRAMES as usize) {
            let (mut ahead, mut trace) = (self.machine.clone(), Trace::new());
            let mut is_loading = false;
            for _ in 0..LOOK_FRAMES {
                runner.skip_load(&mut ahead).await;
                runner.trace(&mut ahead, Keys::NONE, &mut trace).await;
                is_loading |= ahead.activity().read_tape() || ahead.activity().used_disk();
            }
            (self.next_code, self.next_reads) = (trace.code_since(1), trace.reads);
            if !is_loading && is_ready(&self.next_reads, &self.next_code) || waited >= most_frames {
                break;
            }
            self.machine = ahead;
            self.steps
                .last_mut()
                .into_iter()
                .for_each(|step| step.wait += LOOK_FRAMES);
        }
        self.code.add(&self.next_code);
    }

    /// Whether a step goes on turning pages, or giving keys, as the last two did.
    pub fn is_continued_by(&self, step: Step) -> bool {
        let [.., before, last] = self.steps[..] else {
            return false;
        };
        let defines = |step: Step| DEFINITIONS.iter().any(|&key| step.keys.contains(key));
        before.keys == step.keys && last.keys == step.keys
            || defines(last) && defines(step) && last.keys != step.keys
    }

    /// The presses, and how many frames they take with their waits.
    pub fn presses(&self) -> (Vec<Press>, u32) {
        let (mut presses, mut frame) = (Vec::new(), 0);
        for &Step { keys, hold, wait } in &self.steps {
            presses.extend((!keys.is_empty()).then_some(Press { frame, keys, hold }));
            frame += hold + wait;
        }
        (presses, frame)
    }

    /// A tap of each key that is answered here, with only a few of any crowd that do alike.
    pub fn worth_pressing(&self, survey: &Survey) -> Vec<Step> {
        let mut answered: Vec<_> = survey
            .trials
            .iter()
            .filter(|trial| trial.is_answered())
            .collect();
        let recent = || self.steps.iter().rev().take(DEFINITIONS.len() - 1);
        let definition = DEFINITIONS
            .into_iter()
            .find(|&key| !recent().any(|step| step.keys.contains(key)));
        let rank = |key: Key| {
            FAVOURITES
                .into_iter()
                .chain(definition)
                .position(|it| it == key)
        };
        answered.sort_by_key(|trial| rank(trial.key).unwrap_or(usize::MAX));
        let mut chosen: Vec<&Trial> = Vec::new();
        for trial in &answered {
            let is_alike = |other: &&&Trial| other.own_code == trial.own_code;
            let alike = || chosen.iter().filter(is_alike);
            let is_wanted = match answered.iter().filter(is_alike).count() {
                0..=MOST_OPTIONS => true,
                _ if Some(trial.key) == definition => true,
                _ if rank(trial.key).is_some() => alike().all(|other| !other.is_like(trial)),
                _ => alike().count() == 0,
            };
            if is_wanted && chosen.len() < 16 {
                chosen.push(trial);
            }
        }
        chosen
            .into_iter()
            .map(|trial| Step::tap(survey, trial))
            .collect()
    }
}
