//! The tape deck. It starts when a program listens, and waits when none does.

pub mod listening;
pub mod rom_routines;

use crate::{
    state::Fields,
    tape::{Cursor, Reader, Signal, T_STATES_PER_MS},
};
use listening::{Detector, Program};

/// Frames without a listener after which the deck will not begin another block.
const WAIT_FRAMES: u8 = 2;
/// Frames without a listener after which it stops in mid-block. The ROM looks away for 50.
const GIVE_UP_FRAMES: u8 = 100;
/// Frames of listening at the tape's end that mean that the program wants an earlier block.
const REWIND_FRAMES: u8 = 25;
/// Rewinds in a row for a program that never stops listening, if it seems to get on with each.
const MOST_REWINDS: u8 = 32;
/// A gap that is shorter than [`WAIT_FRAMES`].
const SHORT_GAP: u32 = 40 * T_STATES_PER_MS;
/// A signal lasts a T-state for each so many steps that it took to find, so no frame takes many.
const STEPS_PER_T_STATE: usize = 4;
/// How far the deck looks past silence.
const LOOK_AHEAD_STEPS: usize = 1 << 10;

/// What the tape deck is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Transport {
    /// Stopped until a program listens.
    Waiting,
    /// Playing for as long as a program listens.
    Following,
    /// Playing because the user said so, up to a stop block or the end.
    Playing,
    /// Stopped because the user said so.
    Paused,
    /// At the end. A program that goes on listening gets the tape again from its start, unless
    /// the last time round did nothing for it.
    Ended,
}

#[derive(Clone)]
pub struct Deck {
    transport: Transport,
    cursor: Cursor,
    reader: Reader,
    /// The level being played, whether it is a gap, and when it ends in this frame's T-states.
    high: bool,
    in_silence: bool,
    signal_end: u64,
    /// Where the tape was when a program last listened.
    last_heard: Cursor,
    heard_this_frame: bool,
    unheard_frames: u8,
    frames_heard_at_end: u8,
    detector: Detector,
    /// The rewinds that the listening program has had, and its fingerprint at the last.
    rewinds: u8,
    rewound_for: u32,
}

impl Deck {
    pub const AT_START: Self = Self {
        transport: Transport::Waiting,
        cursor: Cursor::START,
        reader: Reader::with_steps(0),
        high: false,
        in_silence: false,
        signal_end: 0,
        last_heard: Cursor::START,
        heard_this_frame: false,
        unheard_frames: 0,
        frames_heard_at_end: 0,
        detector: Detector::NEW,
        rewinds: 0,
        rewound_for: 0,
    };

    pub fn at_block(tape: &[u8], index: usize) -> Self {
        Self {
            cursor: Cursor::at_block(tape, index),
            ..Self::AT_START
        }
    }

    /// Has select blocks take this entry, from 0.
    pub fn select(&mut self, entry: u8) {
        self.cursor = self.cursor.selecting(entry);
    }

    /// See [`Cursor::progress`].
    #[cfg(feature = "alloc")]
    pub fn progress(&self) -> (u32, u32) {
        self.cursor.progress()
    }

    pub fn transport(&self) -> Transport {
        self.transport
    }

    pub fn block(&self) -> usize {
        self.cursor.block()
    }

    /// Whether nothing but silence is left.
    #[cfg(feature = "alloc")]
    pub fn has_ended(&self, tape: &[u8]) -> bool {
        signals_from(self.cursor, tape)
            .find(|signal| matches!(signal, Signal::Pulse { .. } | Signal::End))
            == Some(Signal::End)
    }

    #[inline]
    pub fn is_moving(&self) -> bool {
        matches!(self.transport, Transport::Following | Transport::Playing)
    }

    /// Whether a program has listened in this frame or the last.
    #[inline]
    pub fn is_heard(&self) -> bool {
        self.detector.has_listener()
    }

    /// The level at the EAR socket, if the tape is moving.
    #[inline]
    pub fn level(&self) -> Option<bool> {
        self.is_moving().then_some(self.high)
    }

    pub fn play(&mut self, now: u32) {
        self.start(Transport::Playing, now);
    }

    /// Makes a tape that is moving go on, or no longer go on, without a listener.
    pub fn keep_playing(&mut self, keeps_playing: bool) {
        if self.is_moving() {
            self.transport = if keeps_playing {
                Transport::Playing
            } else {
                Transport::Following
            };
        }
    }

    pub fn pause(&mut self) {
        self.transport = Transport::Paused;
    }

    /// Whether it is worth finding out if the program is listening.
    #[inline]
    pub fn needs_listener_check(&self) -> bool {
        !self.heard_this_frame && self.transport != Transport::Paused
    }

    /// Call just after the program's `reads`th read of the ULA in this frame. Returns whether it is
    /// listening and there is any tape for it.
    pub fn check_listener(&mut self, program: Program, reads: u32, now: u32) -> bool {
        let is_needless = !self.is_moving() && self.detector.can_skip(reads);
        if is_needless || !self.detector.is_listening(program, reads) {
            return false;
        }
        self.heard_this_frame = true;
        self.unheard_frames = 0;
        if self.transport == Transport::Ended {
            self.frames_heard_at_end = self.frames_heard_at_end.saturating_add(1);
            if self.frames_heard_at_end != REWIND_FRAMES || self.rewinds >= MOST_REWINDS {
                return false;
            }
            let fingerprint = program.fingerprint();
            if self.rewinds > 0 && fingerprint == self.rewound_for {
                return false;
            }
            *self = Self {
                cursor: self.cursor.rewound(),
                rewinds: self.rewinds + 1,
                rewound_for: fingerprint,
                heard_this_frame: true,
                ..Self::AT_START
            };
        }
        if self.transport == Transport::Waiting {
            self.start(Transport::Following, now);
        }
        true
    }

    /// The T-state of this frame before which the level cannot change.
    #[inline]
    pub fn next_signal(&self) -> u64 {
        if self.is_moving() {
            self.signal_end
        } else {
            u64::MAX
        }
    }

    #[inline]
    pub fn has_signal_before(&self, now: u32) -> bool {
        self.is_moving() && self.signal_end <= u64::from(now)
    }

    /// The host may lend other bytes to each run.
    pub fn begin_run(&mut self) {
        self.reader = Reader::with_steps(0);
    }

    /// Plays one more signal if that is simply the next pulse of a block, as nearly all are.
    #[inline(always)]
    pub fn play_pulse(&mut self, tape: &[u8]) {
        if !self.in_silence
            && let Some(Signal::Pulse { high, t_states }) =
                self.cursor.next_in_known_block(tape, &self.reader)
        {
            self.signal_end += u64::from(t_states);
            self.high = high;
        }
    }

    /// Plays up to `now`, telling `changed` of each new level and its time.
    #[inline(always)]
    pub fn run_until(
        &mut self,
        now: u32,
        tape: &[u8],
        is_48k: bool,
        mut changed: impl FnMut(bool, u32),
    ) {
        while self.has_signal_before(now) {
            let begins = self.signal_end as u32;
            if self.in_silence && self.is_unheard() && self.is_at_pulse(tape) {
                self.transport = Transport::Waiting;
                return;
            }
            let (signal, steps) = self.cursor.next_counted(tape, &mut self.reader);
            let shortest = (steps / STEPS_PER_T_STATE) as u64;
            match signal {
                Signal::Pulse { high, t_states } | Signal::Silence { high, t_states } => {
                    self.in_silence = matches!(signal, Signal::Silence { .. });
                    self.signal_end += shortest.max(t_states.into());
                    self.high = high;
                    changed(high, begins);
                }
                // Even a stop that is ignored takes a moment, or a loop of them would never end.
                Signal::StopIf48k if !is_48k => {
                    self.signal_end += shortest.max(T_STATES_PER_MS.into());
                }
                Signal::Stop | Signal::StopIf48k => self.transport = Transport::Waiting,
                Signal::End => self.transport = Transport::Ended,
            }
        }
    }

    fn is_unheard(&self) -> bool {
        self.transport == Transport::Following && self.unheard_frames >= WAIT_FRAMES
    }

    #[cold]
    fn is_at_pulse(&self, tape: &[u8]) -> bool {
        matches!({ self.cursor }.next(tape), Signal::Pulse { .. })
    }

    /// Call after running to the frame's end.
    pub fn end_frame(&mut self, frame_t_states: u32) {
        self.detector.end_frame(self.heard_this_frame);
        self.signal_end = self.signal_end.saturating_sub(frame_t_states.into());
        if core::mem::take(&mut self.heard_this_frame) {
            self.last_heard = self.cursor;
            return;
        }
        self.frames_heard_at_end = 0;
        self.unheard_frames = self.unheard_frames.saturating_add(1);
        if self.unheard_frames == GIVE_UP_FRAMES {
            (self.rewinds, self.rewound_for) = (0, 0);
            if self.transport == Transport::Following {
                self.cursor = self.last_heard;
                self.transport = Transport::Waiting;
            }
        }
    }

    fn start(&mut self, transport: Transport, now: u32) {
        if !self.is_moving() {
            self.signal_end = now.into();
        }
        self.transport = transport;
    }

    /// Stands at `cursor`, as if a program had listened up to there.
    fn skip_to(&mut self, cursor: Cursor, tape: &[u8], now: u32) {
        *self = Self {
            cursor,
            last_heard: cursor,
            rewinds: self.rewinds,
            rewound_for: self.rewound_for,
            ..Self::AT_START
        };
        // A sound that follows at once may be measured in a way that does not look like listening.
        if sounds_soon(cursor, tape) && cursor.rom_block(tape).is_none() {
            self.start(Transport::Following, now);
        }
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        use Transport::*;
        fields.choice(
            &mut self.transport,
            &[Waiting, Following, Playing, Paused, Ended],
        );
        for cursor in [&mut self.cursor, &mut self.last_heard] {
            let mut bytes = cursor.to_bytes();
            fields.bytes(&mut bytes);
            *cursor = Cursor::from_bytes(&bytes);
        }
        fields.up_to(&mut self.signal_end, 1 << 33);
        let mut is_rewound = self.rewinds > 0;
        fields.flags([
            &mut self.high,
            &mut self.in_silence,
            &mut self.heard_this_frame,
            &mut is_rewound,
        ]);
        fields.any(&mut self.unheard_frames);
        fields.any(&mut self.frames_heard_at_end);
        fields.added(|fields| {
            self.detector.fields(fields);
            fields.any(&mut self.rewinds);
            fields.any(&mut self.rewound_for);
        });
        self.rewinds = self.rewinds.max(is_rewound.into());
    }
}

/// The next few signals.
fn signals_from(mut cursor: Cursor, tape: &[u8]) -> impl Iterator<Item = Signal> {
    let mut reader = Reader::with_steps(LOOK_AHEAD_STEPS);
    core::iter::from_fn(move || cursor.next_within(tape, &mut reader))
}

fn sounds_soon(cursor: Cursor, tape: &[u8]) -> bool {
    let mut gap = 0;
    for signal in signals_from(cursor, tape) {
        match signal {
            Signal::Silence { t_states, .. } if t_states < SHORT_GAP - gap => gap += t_states,
            _ => return matches!(signal, Signal::Pulse { .. }),
        }
    }
    false
}
