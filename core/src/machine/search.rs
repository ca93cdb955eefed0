//! Tells a long load from a search that will never end.
//!
//! A tape's data takes time in proportion to its size, and is worth any wait. A few bytes of
//! pauses, tones or jumps can last for ever.

use crate::state::Fields;

/// A minute and a half, which is more than the longest pause that a TZX block can hold.
const PATIENCE_FRAMES: u32 = 4500;
/// The patience that a frame of new data wins back. Not all of it, since frames may miss a tiny block
/// for many laps.
const NEWS_FRAMES: u32 = 32;
/// A program that has not listened for this long has left off searching.
const FORGET_FRAMES: u8 = 100;

/// A block's offset, and how much of its data has been played.
type Progress = (u32, u32);

/// Follows the tape through the frames in which a program listens.
#[derive(Clone, Copy, Debug, Default)]
pub struct Search {
    last: Progress,
    furthest: Progress,
    frames_without_data: u32,
    /// These two run while there is no data that has not been played before.
    frames_without_news: u32,
    turns_back: u32,
}

impl Search {
    /// `frames` have gone by since the last such frame.
    pub fn note(&mut self, progress: Progress, frames: u32) {
        let has_data = progress.1 > 0 && progress != self.last;
        self.frames_without_data = u32::from(!has_data) * (self.frames_without_data + frames);
        if has_data && progress > self.furthest {
            self.furthest = progress;
            self.frames_without_news = self.frames_without_news.saturating_sub(NEWS_FRAMES);
        } else {
            self.frames_without_news += frames;
        }
        if self.frames_without_news == 0 {
            self.turns_back = 0;
        }
        self.turns_back += u32::from(progress < self.last);
        self.last = progress;
    }

    /// After turning back twice, all that comes round has been offered whole.
    pub fn is_hopeless(&self) -> bool {
        self.frames_without_data >= PATIENCE_FRAMES
            || self.frames_without_news >= PATIENCE_FRAMES && self.turns_back >= 2
    }

    pub fn abandon(&self) -> AbandonedSearch {
        AbandonedSearch {
            furthest: self.furthest,
            frames_left: FORGET_FRAMES,
        }
    }
}

/// A machine's memory of a hopeless search, which is left to run at the tape's own speed.
#[derive(Clone, Copy)]
pub struct AbandonedSearch {
    furthest: Progress,
    frames_left: u8,
}

impl AbandonedSearch {
    pub const NONE: Self = Self {
        furthest: (0, 0),
        frames_left: 0,
    };

    /// Whether the program still listens, and the tape has still brought nothing new.
    pub fn goes_on(&self, progress: Progress) -> bool {
        self.frames_left > 0 && (progress.1 == 0 || progress <= self.furthest)
    }

    pub fn end_frame(&mut self, read_tape: bool) {
        if self.frames_left > 0 {
            self.frames_left = match read_tape {
                true => FORGET_FRAMES,
                false => self.frames_left - 1,
            };
        }
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        fields.any(&mut self.furthest.0);
        fields.any(&mut self.furthest.1);
        fields.any(&mut self.frames_left);
    }
}
