//! The tape deck. It starts when a program listens, and waits when none does.

pub mod listening;
pub mod rom_routines;

use crate::{
    state::Fields,
    tape::{Cursor, Signal, T_STATES_PER_MS},
};

/// Frames without a listener after which the deck will not begin another block.
const WAIT_FRAMES: u8 = 2;
/// Frames without a listener after which it stops in mid-block. The ROM looks away for 50.
const GIVE_UP_FRAMES: u8 = 100;
/// Frames of listening at the tape's end that mean that the program wants an earlier block.
const REWIND_FRAMES: u8 = 25;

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
    /// At the end. A program that goes on listening gets the tape once more from its start.
    Ended,
}

#[derive(Clone)]
pub struct Deck {
    transport: Transport,
    cursor: Cursor,
    /// The level being played, whether it is a gap, and when it ends in this frame's T-states.
    high: bool,
    in_silence: bool,
    signal_end: u64,
    /// Where the tape was when a program last listened.
    last_heard: Cursor,
    heard_this_frame: bool,
    unheard_frames: u8,
    frames_heard_at_end: u8,
    /// Whether the program that is listening has had its rewind.
    rewound: bool,
}

impl Deck {
    pub const AT_START: Self = Self {
        transport: Transport::Waiting,
        cursor: Cursor::START,
        high: false,
        in_silence: false,
        signal_end: 0,
        last_heard: Cursor::START,
        heard_this_frame: false,
        unheard_frames: 0,
        frames_heard_at_end: 0,
        rewound: false,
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
        let mut cursor = self.cursor;
        let mut ahead = core::iter::repeat_with(|| cursor.next(tape)).take(64);
        ahead.find(|signal| matches!(signal, Signal::Pulse { .. } | Signal::End))
            == Some(Signal::End)
    }

    #[inline]
    pub fn is_moving(&self) -> bool {
        matches!(self.transport, Transport::Following | Transport::Playing)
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

    /// A program is listening. Returns whether there is any tape for it.
    pub fn hear_listener(&mut self, now: u32) -> bool {
        self.heard_this_frame = true;
        self.unheard_frames = 0;
        if self.transport == Transport::Ended {
            self.frames_heard_at_end = self.frames_heard_at_end.saturating_add(1);
            if self.frames_heard_at_end < REWIND_FRAMES || self.rewound {
                return false;
            }
            *self = Self {
                cursor: self.cursor.rewound(),
                rewound: true,
                heard_this_frame: true,
                ..Self::AT_START
            };
        }
        if self.transport == Transport::Waiting {
            self.start(Transport::Following, now);
        }
        true
    }

    #[inline]
    pub fn has_signal_before(&self, now: u32) -> bool {
        self.is_moving() && self.signal_end <= u64::from(now)
    }

    /// Plays up to `now`, telling `changed` of each new level and its time.
    pub fn run_until(
        &mut self,
        now: u32,
        tape: &[u8],
        is_48k: bool,
        mut changed: impl FnMut(bool, u32),
    ) {
        while self.has_signal_before(now) {
            let (before, begins) = (self.cursor, self.signal_end as u32);
            let is_unheard =
                self.transport == Transport::Following && self.unheard_frames >= WAIT_FRAMES;
            match self.cursor.next(tape) {
                Signal::Pulse { .. } if self.in_silence && is_unheard => {
                    self.cursor = before;
                    self.transport = Transport::Waiting;
                }
                signal
                @ (Signal::Pulse { high, t_states } | Signal::Silence { high, t_states }) => {
                    self.in_silence = matches!(signal, Signal::Silence { .. });
                    self.signal_end += u64::from(t_states);
                    self.high = high;
                    changed(high, begins);
                }
                // Even a stop that is ignored takes a moment, or a loop of them would never end.
                Signal::StopIf48k if !is_48k => {
                    self.signal_end += u64::from(T_STATES_PER_MS);
                }
                Signal::Stop | Signal::StopIf48k => self.transport = Transport::Waiting,
                Signal::End => self.transport = Transport::Ended,
            }
        }
    }

    /// Call after running to the frame's end.
    pub fn end_frame(&mut self, frame_t_states: u32) {
        self.signal_end = self.signal_end.saturating_sub(frame_t_states.into());
        if core::mem::take(&mut self.heard_this_frame) {
            self.last_heard = self.cursor;
            return;
        }
        self.frames_heard_at_end = 0;
        self.unheard_frames = self.unheard_frames.saturating_add(1);
        if self.unheard_frames == GIVE_UP_FRAMES {
            self.rewound = false;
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
    fn skip_to(&mut self, cursor: Cursor) {
        *self = Self {
            cursor,
            last_heard: cursor,
            rewound: self.rewound,
            ..Self::AT_START
        };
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
        fields.flags([
            &mut self.high,
            &mut self.in_silence,
            &mut self.heard_this_frame,
            &mut self.rewound,
        ]);
        fields.any(&mut self.unheard_frames);
        fields.any(&mut self.frames_heard_at_end);
    }
}
