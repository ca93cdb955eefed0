//! A machine's past: clones of its session, and what was changed from outside between them.
//!
//! Any earlier moment is reached by running the last checkpoint before it. Checkpoints thin out with
//! age, so memory is bounded, and going back costs time in proportion to the distance.

mod replay;
mod search;

pub(crate) use replay::Replay;

use crate::{Location, call_stack::CallStack};
use std::{collections::VecDeque, mem, sync::Arc};
use zedex_core::{Keys, Loading, Machine, MouseButtons, Registers, Until, session::Session};

/// A clone costs about as much as this many edits.
const EDITS_PER_CHECKPOINT: usize = 256;
const MAX_EDITS_IN_SEGMENT: usize = 8192;
/// A longer write is kept as a checkpoint.
const MAX_EDIT_LEN: usize = 64;

/// A change to a machine from outside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// These are held.
    Keys(Keys),
    /// The mouse is moved to this [position](Machine::mouse_position), with these buttons held.
    Mouse([u8; 2], MouseButtons),
    /// The CPU becomes this.
    Registers(Registers),
    /// Memory is written.
    Bytes(Location, Vec<u8>),
    /// Tapes load in this way.
    Loading(Loading),
}

impl Edit {
    /// Those that would make the keys and the mouse as they are. A host changes these without saying.
    fn of_controls(machine: &Machine) -> [Self; 2] {
        let mouse = Self::Mouse(machine.mouse_position(), machine.mouse_buttons());
        [Self::Keys(machine.keys()), mouse]
    }

    fn apply(&self, machine: &mut Machine) {
        match self {
            Self::Keys(keys) => machine.set_keys(*keys),
            Self::Mouse(to, buttons) => {
                let from = machine.mouse_position();
                let [right, down] = [0, 1].map(|axis| to[axis].wrapping_sub(from[axis]) as i8);
                machine.move_mouse(right, down);
                machine.set_mouse_buttons(*buttons);
            }
            Self::Registers(registers) => machine.set_registers(*registers),
            Self::Bytes(location, bytes) => location.write(machine, bytes),
            Self::Loading(loading) => machine.set_loading(*loading),
        }
    }
}

/// A gap between two steps. Fetches come first, as the T-states of an RZX recording can go back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Time {
    fetches: u64,
    pub t_states: u64,
}

impl Time {
    pub fn of(machine: &Machine) -> Self {
        Self {
            fetches: machine.opcode_fetches(),
            t_states: machine.t_states(),
        }
    }

    /// `until`, cut short so as not to pass this.
    fn limit(self, until: Until, machine: &Machine) -> Until {
        match until {
            _ if machine.t_states() >= self.t_states => Until::Step,
            Until::TStates(t_states) => Until::TStates(t_states.min(self.t_states)),
            Until::FrameEnd => Until::TStates(self.t_states),
            _ => until,
        }
    }
}

/// A checkpoint, and the edits from there to the next.
#[derive(Clone)]
struct Segment {
    checkpoint: Arc<Session>,
    time: Time,
    frame: u64,
    /// The calls at the checkpoint, once they have been worked out.
    stack: Option<CallStack>,
    /// Where the segment before ended, if running on from there does not lead here.
    gap_from: Option<Time>,
    edits: Vec<(Time, Edit)>,
}

#[derive(Clone)]
pub(crate) struct Timeline {
    /// The oldest first. A twin shares them.
    segments: Vec<Arc<Segment>>,
    frames_apart: u64,
    max_segments: usize,
    now: Time,
    frame: u64,
    /// As they last were.
    controls: [Edit; 2],
    /// The session has changed in a way that no edit tells.
    is_broken: bool,
    /// After going back: the edits that followed, which are made again, and when that past ended.
    ahead: VecDeque<(Time, Edit)>,
    repeats_until: Time,
}

impl Timeline {
    pub fn sparse() -> Self {
        Self::new(500, 16)
    }

    pub fn dense() -> Self {
        Self::new(25, 128)
    }

    fn new(frames_apart: u64, max_segments: usize) -> Self {
        Self {
            segments: Vec::new(),
            frames_apart,
            max_segments,
            now: Time::default(),
            frame: 0,
            controls: [
                Edit::Keys(Keys::NONE),
                Edit::Mouse([0; 2], MouseButtons::NONE),
            ],
            is_broken: true,
            ahead: VecDeque::new(),
            repeats_until: Time::default(),
        }
    }

    /// The frames that have ended.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// The earliest moment that can be gone back to.
    pub fn start(&self) -> Time {
        self.segments.first().map_or(self.now, |it| it.time)
    }

    pub fn forget(&mut self) {
        self.segments.clear();
        self.note_change();
    }

    pub fn note_change(&mut self) {
        self.is_broken = true;
        self.stop_repeating();
    }

    fn stop_repeating(&mut self) {
        self.ahead.clear();
        self.repeats_until = Time::default();
    }

    pub fn edit(&mut self, session: &mut Session, edit: Edit) {
        self.stop_repeating();
        self.is_broken |= Time::of(session.machine()) != self.now
            || matches!(&edit, Edit::Bytes(_, bytes) if bytes.len() > MAX_EDIT_LEN);
        self.make(session.machine_mut(), edit);
    }

    fn make(&mut self, machine: &mut Machine, edit: Edit) {
        edit.apply(machine);
        match edit {
            Edit::Keys(_) => self.controls[0] = edit.clone(),
            Edit::Mouse(..) => self.controls[1] = edit.clone(),
            _ => {}
        }
        if let Some(last) = self.segments.last_mut().filter(|_| !self.is_broken) {
            self.is_broken = last.edits.len() >= MAX_EDITS_IN_SEGMENT;
            Arc::make_mut(last).edits.push((self.now, edit));
        }
    }

    /// Call before each run. Returns `until`, cut short at any edit that is to be made again.
    pub fn begin_run(&mut self, session: &mut Session, until: Until) -> Until {
        self.catch_up(session);
        let (machine, now) = (session.machine_mut(), self.now);
        for (index, control) in Edit::of_controls(machine).into_iter().enumerate() {
            match control == self.controls[index] {
                true => {}
                false if now < self.repeats_until => self.controls[index].apply(machine),
                false => self.make(machine, control),
            }
        }
        while self.ahead.front().is_some_and(|(time, _)| *time <= now) {
            let (_, edit) = self.ahead.pop_front().expect("there is one");
            self.make(machine, edit);
        }
        let is_due = |last: &Arc<Segment>| {
            self.frame >= last.frame + self.frames_apart || last.edits.len() >= EDITS_PER_CHECKPOINT
        };
        if self.segments.last().is_some_and(is_due) {
            self.insert(session, self.frame, None);
        }
        (self.ahead.front()).map_or(until, |(time, _)| time.limit(until, session.machine()))
    }

    pub fn end_run(&mut self, machine: &Machine, has_frame_ended: bool) {
        self.now = Time::of(machine);
        self.frame += u64::from(has_frame_ended);
    }

    /// Makes sure that the last segment leads to `session`.
    pub fn catch_up(&mut self, session: &Session) {
        let time = Time::of(session.machine());
        if !mem::take(&mut self.is_broken) && time == self.now {
            return;
        }
        self.stop_repeating();
        if time < self.now {
            self.segments.clear();
        }
        // A segment in which nothing has run has no moment to go back to.
        let empty = self.segments.pop_if(|last| last.time == self.now);
        let gap_from = empty.and_then(|it| it.gap_from).or(Some(self.now));
        (self.now, self.controls) = (time, Edit::of_controls(session.machine()));
        self.segments.push(Arc::new(Segment {
            checkpoint: Arc::new(session.clone()),
            time,
            frame: self.frame,
            stack: None,
            gap_from,
            edits: Vec::new(),
        }));
        self.thin();
    }

    /// Adds a checkpoint of a moment on the timeline, with all its edits made.
    pub fn insert(&mut self, session: &Session, frame: u64, stack: Option<CallStack>) {
        let time = Time::of(session.machine());
        let index = self.segments.partition_point(|it| it.time <= time);
        let Some(earlier) = index.checked_sub(1).map(|it| &mut self.segments[it]) else {
            return;
        };
        let earlier = Arc::make_mut(earlier);
        let made = earlier.edits.partition_point(|(at, _)| *at <= time);
        if earlier.time == time && made == 0 {
            earlier.stack = stack.or(earlier.stack.take());
            return;
        }
        let segment = Segment {
            checkpoint: Arc::new(session.clone()),
            time,
            frame,
            stack,
            gap_from: None,
            edits: earlier.edits.split_off(made),
        };
        self.segments.insert(index, Arc::new(segment));
        self.thin();
    }

    /// Drops the checkpoint that leaves the smallest hole for its age, or else the oldest.
    fn thin(&mut self) {
        let segments = &mut self.segments;
        if segments.len() <= self.max_segments {
            return;
        }
        let frame = u64::from(segments[0].checkpoint.machine().model().frame_t_states());
        let holes = (1..).zip(segments.windows(3)).filter_map(|(index, three)| {
            let edits = three[0].edits.len() + three[1].edits.len();
            let [from, _, to] = [0, 1, 2].map(|it| three[it].time.t_states);
            let hole = to.saturating_sub(from) as f64;
            let age = (self.now.t_states.abs_diff(to) + self.frames_apart * frame) as f64;
            let can_go = three[1].gap_from.is_none() && edits <= MAX_EDITS_IN_SEGMENT;
            (can_go && hole <= 2.0 * age).then_some((hole / age, index))
        });
        match holes.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, index)) => {
                let edits = Arc::unwrap_or_clone(segments.remove(index)).edits;
                Arc::make_mut(&mut segments[index - 1]).edits.extend(edits);
            }
            None => drop(segments.remove(0)),
        }
    }

    /// Makes `session` what it was at `time`.
    pub fn go_back(&mut self, session: &mut Session, time: Time) {
        self.catch_up(session);
        let replay = self.seek(time);
        let time = replay.time();
        let kept = self.segments.partition_point(|it| it.time <= time);
        let later = self.segments.split_off(kept.max(1));
        let last = Arc::make_mut(self.segments.last_mut().expect("one is kept"));
        let made = last.edits.partition_point(|(at, _)| *at <= time);
        let mut ahead = VecDeque::from(last.edits.split_off(made));
        let followers = later.iter().take_while(|it| it.gap_from.is_none());
        ahead.extend(followers.flat_map(|it| it.edits.iter().cloned()));
        match later.iter().find_map(|it| it.gap_from) {
            Some(gap) => self.repeats_until = gap,
            None => {
                ahead.append(&mut self.ahead);
                self.repeats_until = self.repeats_until.max(self.now);
            }
        }
        (self.ahead, self.now, self.frame) = (ahead, time, replay.frame);

        // The user's hands are where they are now, and what the session had to say has been said.
        let hands = (session.pc_keyboard().clone(), session.mouse().clone());
        *session = replay.session;
        (*session.pc_keyboard(), *session.mouse()) = hands;
        drop((session.take_notices(), session.take_saved()));
        session.machine_mut().redraw();
        self.controls = Edit::of_controls(session.machine());
    }
}
