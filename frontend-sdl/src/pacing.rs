//! Keeps the Spectrum at its own frame rate, and the sound card's queue short but never empty.
//!
//! Frames follow the system's clock, whatever the display does. The sound card has a clock of its
//! own, so the number of samples in a frame is nudged to hold its queue level.

use std::time::Duration;

use zedex_core::Model;

pub const RATE_HZ: u32 = 48_000;
/// The samples that the card takes from its queue at a time.
pub const CARD_BUFFER: u16 = 512;

/// After a longer hold-up than this, the lost time is let go.
const MAX_LATE: Duration = Duration::from_millis(120);
/// Seconds of sound to have queued when a frame is due: a 60 Hz display's wait, and a card's buffer.
const MIN_LEVEL: f64 = 0.028;
/// A queue that runs dry is kept fuller from then on, by these steps and up to this level.
const LEVEL_STEP: f64 = 0.004;
const MAX_LEVEL: f64 = 0.080;
/// Sound that would wait this much longer than it should is left out.
const MAX_EXCESS: f64 = 0.060;
/// The change of rate for each second by which the level is wrong, and its limit.
const GAIN: f64 = 1.5;
const MAX_NUDGE: f64 = 0.01;
/// The card's buffer makes the level jump about, so it is averaged over this many frames.
const SMOOTHING_FRAMES: f64 = 16.0;

pub trait SoundCard {
    /// Samples waiting to be played.
    fn queued(&self) -> usize;
    fn queue(&mut self, samples: &[[i16; 2]]);
}

/// Says when each frame is due. Times count from any fixed moment.
#[derive(Default)]
pub struct FrameClock {
    due: Duration,
}

impl FrameClock {
    /// If a frame is due, counts it as run and returns how late it is.
    pub fn take_frame(&mut self, now: Duration, model: Model) -> Option<Duration> {
        let late = now.checked_sub(self.due)?;
        let late = if late > MAX_LATE {
            Duration::ZERO
        } else {
            late
        };
        self.due = now - late + frame_period(model);
        Some(late)
    }

    pub fn wait(&self, now: Duration) -> Duration {
        self.due.saturating_sub(now)
    }
}

pub fn frame_period(model: Model) -> Duration {
    Duration::from_secs(model.frame_t_states().into()) / model.cpu_hz()
}

pub struct RateControl {
    wanted_level: f64,
    shortfall: f64,
    frames_since_dry: u32,
}

impl RateControl {
    pub fn new() -> Self {
        Self {
            wanted_level: MIN_LEVEL,
            shortfall: 0.0,
            frames_since_dry: u32::MAX,
        }
    }

    /// The sample rate for the next frame.
    pub fn rate_hz(&self) -> u32 {
        let nudge = (self.shortfall * GAIN).clamp(-MAX_NUDGE, MAX_NUDGE);
        (f64::from(RATE_HZ) * (1.0 + nudge)).round() as u32
    }

    /// Queues the sound of a frame that was run `late`.
    pub fn play(&mut self, card: &mut impl SoundCard, samples: &[[i16; 2]], late: Duration) {
        let level = card.queued() as f64 / f64::from(RATE_HZ) + late.as_secs_f64();
        self.frames_since_dry = self.frames_since_dry.saturating_add(1);
        if card.queued() == 0 {
            // Once is a hold-up, such as the opening of a file. Twice in ten seconds is a habit.
            if self.frames_since_dry < 500 {
                self.wanted_level = (self.wanted_level + LEVEL_STEP).min(MAX_LEVEL);
            }
            self.frames_since_dry = 0;
            let missing = (self.wanted_level - level) * f64::from(RATE_HZ);
            card.queue(&vec![[0; 2]; missing as usize]);
        } else {
            self.shortfall += (self.wanted_level - level - self.shortfall) / SMOOTHING_FRAMES;
        }
        if level < self.wanted_level + MAX_EXCESS || card.queued() < samples.len() {
            card.queue(samples);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_lost_to_a_long_hold_up_is_not_made_up() {
        let (mut clock, now) = (FrameClock::default(), Duration::from_secs(5));
        assert!(clock.take_frame(now, Model::Spectrum48).is_some());
        assert_eq!(clock.take_frame(now, Model::Spectrum48), None);
    }
}
