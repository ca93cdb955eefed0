//! Runs part of the past again, on a clone.

use super::{Segment, Time};
use crate::{Moment, Probes, Step, Symbols, call_stack::CallStack, step::step_or_wait};
use std::sync::Arc;
use zedex_core::{Host, Machine, Until, session::Session};

pub(crate) struct Replay {
    pub session: Session,
    pub frame: u64,
    /// The one that it is in, and those that follow, the latest first.
    segments: Vec<Arc<Segment>>,
    edits_made: usize,
    /// It has just jumped to a checkpoint that it could not have run to.
    has_jumped: bool,
}

/// Picture and sound are made all the same, since how far they have come is part of the state.
struct Unseen;

impl Host for Unseen {
    fn watches_port_reads(&self) -> bool {
        false
    }
}

impl Replay {
    /// At the checkpoint of the first of `segments`.
    pub(super) fn new(segments: &[Arc<Segment>]) -> Self {
        let mut replay = Self {
            session: Session::clone(&segments[0].checkpoint),
            frame: segments[0].frame,
            segments: segments.iter().rev().cloned().collect(),
            edits_made: 0,
            has_jumped: false,
        };
        replay.make_edits();
        replay
    }

    pub fn machine(&self) -> &Machine {
        self.session.machine()
    }

    pub fn time(&self) -> Time {
        Time::of(self.machine())
    }

    /// Runs as far as `until`, an event, the end of the frame or `limit`. Returns whether the frame ended.
    pub fn run(&mut self, until: Until, limit: Time, probes: &mut Probes) -> bool {
        let has_frame_ended = self.run_unedited(until, limit, probes);
        self.make_edits();
        has_frame_ended
    }

    /// Makes a step, or waits out a `HALT` as far as `limit`. Returns whether the frame ended.
    pub fn step(&mut self, limit: Time, on_step: impl FnOnce(&Step)) -> bool {
        let (before, until) = (
            Moment::of(self.machine()),
            step_or_wait(&self.session, Until::FrameEnd),
        );
        let has_frame_ended = self.run_unedited(until, limit, &mut Probes::default());
        before.step_to(self.machine(), &[]).inspect(on_step);
        self.make_edits();
        has_frame_ended
    }

    /// The same, keeping `stack` up to date.
    pub fn follow(&mut self, limit: Time, stack: &mut CallStack, symbols: &Symbols) -> bool {
        let mut reached = self.time();
        let has_frame_ended = self.step(limit, |step| {
            stack.follow(step);
            reached = Time::of(step.machine);
        });
        if self.has_jumped && (reached != self.time() || !stack.is_intact(self.machine())) {
            *stack = CallStack::unwind(self.machine(), symbols);
        }
        has_frame_ended
    }

    fn run_unedited(&mut self, until: Until, limit: Time, probes: &mut Probes) -> bool {
        let stops = [Some(limit), self.next_edit(), self.segment_end()].into_iter();
        let until = (stops.flatten()).fold(until, |until, stop| stop.limit(until, self.machine()));
        // A recording goes out of step just as it did the first time, when that was reported.
        let has_frame_ended = probes.run(&mut self.session, until, &mut Unseen) == Ok(true);
        self.frame += u64::from(has_frame_ended);
        has_frame_ended
    }

    fn segment(&self) -> &Segment {
        self.segments.last().expect("the last is never left")
    }

    fn next_edit(&self) -> Option<Time> {
        Some(self.segment().edits.get(self.edits_made)?.0)
    }

    fn segment_end(&self) -> Option<Time> {
        let next = self.segments.iter().nth_back(1)?;
        Some(next.gap_from.unwrap_or(next.time))
    }

    /// Makes the edits that are due, and goes on to any segment that is.
    fn make_edits(&mut self) {
        self.has_jumped = false;
        loop {
            let now = self.time();
            if self.next_edit().is_some_and(|time| time <= now) {
                let segment = self.segments.last().expect("the last is never left");
                (segment.edits[self.edits_made].1).apply(self.session.machine_mut());
                self.edits_made += 1;
            } else if self.segment_end().is_some_and(|time| time <= now) {
                self.segments.pop();
                self.edits_made = 0;
                if self.segment().gap_from.is_some() {
                    self.session = Session::clone(&self.segment().checkpoint);
                    (self.frame, self.has_jumped) = (self.segment().frame, true);
                }
            } else {
                return;
            }
        }
    }
}
