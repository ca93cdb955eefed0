//! Looks through the past for the last line or breakpoint, in windows that reach ever further back.

use super::{Reason, breakpoints::Breakpoints};
use crate::{
    Event, Kind, Location, Monitor, Probes, Symbols,
    call_stack::CallStack,
    symbols::SourceLine,
    timeline::{Replay, Time},
};
use zedex_core::{Until, session::Session};

/// In T-states. Each window is longer than the last by this factor.
const FIRST_WINDOW: u64 = 4096;
const GROWTH: u64 = 8;

pub(super) struct Search {
    sought: Sought,
    /// Where the window ends, and its length.
    end: Time,
    length: u64,
    /// The window that is being run, and where that began.
    replay: Option<(Replay, Time)>,
}

enum Sought {
    /// The start of the last line that was not inside a call that has since returned.
    Line {
        stack: CallStack,
        /// The last line that began at each depth, the outermost first.
        starts: Vec<(usize, SourceLine, Time)>,
        first: Option<Time>,
    },
    Breakpoint {
        probes: Probes,
        last: Option<(Time, Reason)>,
    },
}

impl Search {
    pub fn for_line(session: &Session) -> Self {
        let (stack, starts, first) = Default::default();
        Self::new(
            session,
            Sought::Line {
                stack,
                starts,
                first,
            },
        )
    }

    pub fn for_breakpoint(session: &Session, probes: Probes) -> Self {
        Self::new(session, Sought::Breakpoint { probes, last: None })
    }

    fn new(session: &Session, sought: Sought) -> Self {
        Self {
            sought,
            end: Time::of(session.machine()),
            length: FIRST_WINDOW,
            replay: None,
        }
    }

    /// Looks through a frame or less. At the end it gives what it found, if anything.
    pub fn advance(
        &mut self,
        monitor: &mut Monitor,
        breakpoints: &Breakpoints,
    ) -> Option<Option<(Time, Reason)>> {
        let (timeline, symbols) = (&mut monitor.timeline, &*monitor.symbols);
        let (replay, start) = self.replay.get_or_insert_with(|| {
            let replay = timeline.seek_before(self.end, self.length);
            self.sought.begin(&replay, self.end, symbols, breakpoints);
            let start = replay.time();
            (replay, start)
        });
        while replay.time() < self.end {
            if self.sought.advance(replay, self.end, symbols, breakpoints) {
                return None;
            }
        }
        let (start, is_all) = (*start, *start <= timeline.start());
        let found = match &mut self.sought {
            // The first line of a window may have begun before it.
            Sought::Line { starts, first, .. } => {
                let last = starts.last().filter(|it| is_all || Some(it.2) != *first);
                last.map(|it| (it.2, Reason::Step))
            }
            Sought::Breakpoint { last, .. } => {
                self.end = start;
                last.take()
            }
        };
        (self.replay, self.length) = (None, self.length.saturating_mul(GROWTH));
        (found.is_some() || is_all).then_some(found)
    }
}

impl Sought {
    fn begin(&mut self, replay: &Replay, end: Time, symbols: &Symbols, breakpoints: &Breakpoints) {
        match self {
            Self::Line {
                stack,
                starts,
                first,
            } => {
                *stack = CallStack::unwind(replay.machine(), symbols);
                (*starts, *first) = Default::default();
            }
            // A checkpoint that was taken at a breakpoint runs on without meeting it.
            Self::Breakpoint { last, .. } => {
                let arrival = Event::at(Kind::Pc, replay.machine().registers().pc);
                *last = stop_at(&[arrival], replay, end, symbols, breakpoints);
            }
        }
    }

    /// Runs a little of the window. Returns whether a frame ended.
    fn advance(
        &mut self,
        replay: &mut Replay,
        end: Time,
        symbols: &Symbols,
        breakpoints: &Breakpoints,
    ) -> bool {
        match self {
            Self::Line {
                stack,
                starts,
                first,
            } => {
                let (depth, machine) = (stack.depth(), replay.machine());
                let line = symbols.line_starting_at(Location::of_pc(machine));
                let is_new = |line: &SourceLine| {
                    starts
                        .last()
                        .is_none_or(|it| (it.0, it.1) != (depth, *line))
                };
                if let Some(line) = line.filter(is_new).filter(|_| !machine.registers().halted) {
                    starts.pop_if(|last| last.0 == depth);
                    starts.push((depth, line, replay.time()));
                    first.get_or_insert(replay.time());
                }
                let has_frame_ended = replay.follow(end, stack, symbols);
                while starts.pop_if(|last| last.0 > stack.depth()).is_some() {}
                has_frame_ended
            }
            Self::Breakpoint { probes, last } => {
                let has_frame_ended = replay.run(Until::FrameEnd, end, probes);
                *last = stop_at(&probes.events, replay, end, symbols, breakpoints).or(last.take());
                has_frame_ended
            }
        }
    }
}

fn stop_at(
    events: &[Event],
    replay: &Replay,
    end: Time,
    symbols: &Symbols,
    breakpoints: &Breakpoints,
) -> Option<(Time, Reason)> {
    let mut earlier = events
        .iter()
        .filter(|it| it.kind != Kind::Pc || replay.time() < end);
    earlier.find_map(|event| {
        let ids = breakpoints.stopping_in_reverse(event, replay.machine(), symbols);
        (!ids.is_empty()).then(|| (replay.time(), Reason::Breakpoint(ids, *event)))
    })
}
