//! What is found out by running the past again: an earlier step, and the calls that led here.

use super::{Replay, Time, Timeline};
use crate::{Probes, Symbols, call_stack::CallStack};
use std::collections::VecDeque;
use zedex_core::{Until, session::Session};

/// Hardly a step takes more T-states.
const LONG_STEP: u64 = 32;
/// Calls are followed from where they were last known, if that is within so many frames.
const MAX_FRAMES_FOLLOWED: u64 = 100;
/// Otherwise they are followed for so many, and those before are found on the stack.
const FRAMES_FOLLOWED: u64 = 20;

impl Timeline {
    /// A replay that stands at `time`, or at the earliest moment.
    pub fn seek(&mut self, time: Time) -> Replay {
        let index = self.segments.partition_point(|it| it.time <= time);
        self.run_to(index, time, |replay| replay.time() >= time)
    }

    /// A replay that stands at about `t_states` before `time`, or at the earliest moment.
    pub fn seek_before(&mut self, time: Time, t_states: u64) -> Replay {
        let t_states = time.t_states.saturating_sub(t_states);
        let is_earlier = |it: Time| it.t_states <= t_states && it < time;
        let index = self.segments.iter().rposition(|it| is_earlier(it.time));
        let limit = Time { t_states, ..time };
        let is_there =
            |replay: &Replay| replay.time().t_states >= t_states || replay.time() >= time;
        self.run_to(index.map_or(0, |it| it + 1), limit, is_there)
    }

    /// Runs from the segment before `index`, and leaves a checkpoint whenever half the way has gone.
    fn run_to(&mut self, index: usize, limit: Time, is_there: impl Fn(&Replay) -> bool) -> Replay {
        let mut replay = Replay::new(&self.segments[index.saturating_sub(1)..]);
        let distance = |replay: &Replay| limit.t_states.saturating_sub(replay.time().t_states);
        let mut last_distance = distance(&replay);
        while !is_there(&replay) {
            let has_frame_ended = replay.run(Until::FrameEnd, limit, &mut Probes::default());
            if has_frame_ended && distance(&replay) < last_distance / 2 {
                last_distance = distance(&replay);
                self.insert(&replay.session, replay.frame, None);
            }
        }
        replay
    }

    /// When it was, `count` steps ago. Unless it `counts_waiting`, a `HALT` is one step with the
    /// interrupt that ends it.
    pub fn earlier_step(
        &mut self,
        session: &Session,
        count: usize,
        counts_waiting: bool,
    ) -> Option<Time> {
        self.catch_up(session);
        let (now, mut span) = (self.now, LONG_STEP.saturating_mul(count as u64));
        if count == 0 {
            return Some(now);
        }
        loop {
            let mut replay = self.seek_before(now, span);
            let (is_all, mut times) = (replay.time() <= self.start(), VecDeque::new());
            while replay.time() < now {
                let (time, is_waiting) = (replay.time(), replay.machine().registers().halted);
                if (counts_waiting || !is_waiting) && times.back() != Some(&time) {
                    times.drain(..usize::from(times.len() == count));
                    times.push_back(time);
                }
                match counts_waiting {
                    true => replay.run(Until::Step, now, &mut Probes::default()),
                    false => replay.step(now, |_| ()),
                };
            }
            if times.len() == count {
                return times.front().copied();
            } else if is_all {
                return None;
            }
            span = span.saturating_mul(8);
        }
    }

    /// The calls that have not returned.
    pub fn call_stack(&mut self, session: &Session, symbols: &Symbols) -> CallStack {
        self.catch_up(session);
        let is_near =
            |index: &usize| self.segments[*index].frame + MAX_FRAMES_FOLLOWED >= self.frame;
        let known = self.segments.iter().rposition(|it| it.stack.is_some());
        let (mut replay, stack) = match known.or(Some(0)).filter(is_near) {
            Some(index) => {
                let segments = &self.segments[index..];
                (Replay::new(segments), segments[0].stack.clone())
            }
            None => {
                // At the start of a frame no handler is running, whose entry would not be found.
                let machine = session.machine();
                let frames = FRAMES_FOLLOWED * u64::from(machine.model().frame_t_states());
                let t_states = frames + u64::from(machine.frame_t_state());
                (self.seek_before(self.now, t_states), None)
            }
        };
        let is_found_on_stack = stack.is_none() && replay.time() > self.start();
        let mut stack = stack.unwrap_or_else(|| CallStack::unwind(replay.machine(), symbols));
        self.insert(&replay.session, replay.frame, Some(stack.clone()));
        while replay.time() < self.now {
            let has_frame_ended = replay.follow(self.now, &mut stack, symbols);
            // Where the search of the stack began, it may not have found its way out.
            if is_found_on_stack && (has_frame_ended || replay.time() >= self.now) {
                stack.unwind_further(replay.machine(), symbols);
            }
            if has_frame_ended && (self.frame.saturating_sub(replay.frame) + 1).is_power_of_two() {
                self.insert(&replay.session, replay.frame, Some(stack.clone()));
            }
        }
        self.insert(&replay.session, replay.frame, Some(stack.clone()));
        stack
    }
}
