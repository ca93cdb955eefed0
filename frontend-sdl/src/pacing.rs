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
const MOST_LATE: Duration = Duration::from_millis(120);
/// Seconds of sound to have queued when a frame is due: a 60 Hz display's wait, and a card's buffer.
const LEAST_LEVEL: f64 = 0.028;
/// A queue that runs dry is kept fuller from then on, by these steps and up to this level.
const LEVEL_STEP: f64 = 0.004;
const MOST_LEVEL: f64 = 0.080;
/// Sound that would wait this much longer than it should is left out.
const MOST_EXCESS: f64 = 0.060;
/// The change of rate for each second by which the level is wrong, and its limit.
const GAIN: f64 = 1.5;
const MOST_NUDGE: f64 = 0.01;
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
        let late = if late > MOST_LATE {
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
            wanted_level: LEAST_LEVEL,
            shortfall: 0.0,
            frames_since_dry: u32::MAX,
        }
    }

    /// The sample rate for the next frame.
    pub fn rate_hz(&self) -> u32 {
        let nudge = (self.shortfall * GAIN).clamp(-MOST_NUDGE, MOST_NUDGE);
        (f64::from(RATE_HZ) * (1.0 + nudge)).round() as u32
    }

    /// Queues the sound of a frame that was run `late`.
    pub fn play(&mut self, card: &mut impl SoundCard, samples: &[[i16; 2]], late: Duration) {
        let level = card.queued() as f64 / f64::from(RATE_HZ) + late.as_secs_f64();
        self.frames_since_dry = self.frames_since_dry.saturating_add(1);
        if card.queued() == 0 {
            // Once is a hold-up, such as the opening of a file. Twice in ten seconds is a habit.
            if self.frames_since_dry < 500 {
                self.wanted_level = (self.wanted_level + LEVEL_STEP).min(MOST_LEVEL);
            }
            self.frames_since_dry = 0;
            let missing = (self.wanted_level - level) * f64::from(RATE_HZ);
            card.queue(&vec![[0; 2]; missing as usize]);
        } else {
            self.shortfall += (self.wanted_level - level - self.shortfall) / SMOOTHING_FRAMES;
        }
        if level < self.wanted_level + MOST_EXCESS || card.queued() < samples.len() {
            card.queue(samples);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A card that takes a buffer at a time, by its own clock.
    struct Card {
        rate_hz: f64,
        buffers_taken: u32,
        queued: usize,
        most_queued: usize,
        underruns: u32,
    }

    impl Card {
        fn run_until(&mut self, now: Duration) {
            let buffer = usize::from(CARD_BUFFER);
            while f64::from(self.buffers_taken + 1) * buffer as f64 / self.rate_hz
                <= now.as_secs_f64()
            {
                self.buffers_taken += 1;
                self.underruns += u32::from(self.queued < buffer);
                self.queued = self.queued.saturating_sub(buffer);
            }
        }
    }

    impl SoundCard for Card {
        fn queued(&self) -> usize {
            self.queued
        }

        fn queue(&mut self, samples: &[[i16; 2]]) {
            self.queued += samples.len();
            self.most_queued = self.most_queued.max(self.queued);
        }
    }

    /// The main loop for ten minutes, with a display that blocks until its next refresh.
    fn ten_minutes(display_hz: u32, card_error: f64) -> (Card, f64) {
        let mut card = Card {
            rate_hz: f64::from(RATE_HZ) * (1.0 + card_error),
            buffers_taken: 0,
            queued: 0,
            most_queued: 0,
            underruns: 0,
        };
        let (mut clock, mut control) = (FrameClock::default(), RateControl::new());
        let (model, refresh) = (Model::Spectrum48, Duration::from_secs(1) / display_hz);
        let (mut now, mut frames, mut owed) = (Duration::ZERO, 0, 0.0);
        while now.as_secs() < 600 {
            while let Some(late) = clock.take_frame(now, model) {
                owed += f64::from(control.rate_hz()) * frame_period(model).as_secs_f64();
                now += Duration::from_micros(500);
                card.run_until(now);
                control.play(&mut card, &vec![[0; 2]; owed as usize], late);
                (owed, frames) = (owed.fract(), frames + 1);
            }
            now = refresh * (now.div_duration_f64(refresh) as u32 + 1);
            let oversleep = Duration::from_micros(frames * 7919 % 1500);
            now += clock.wait(now) + oversleep;
        }
        (card, frames as f64 / now.as_secs_f64())
    }

    #[test]
    fn ten_minutes_pass_at_50_hz_with_a_short_queue_that_never_runs_dry() {
        for display_hz in [50, 60, 144] {
            for card_error in [-0.003, 0.0, 0.003] {
                let (card, frame_hz) = ten_minutes(display_hz, card_error);
                let case = format!("{display_hz} Hz, {card_error}");
                let most_ms = card.most_queued as f64 / 48.0;
                assert_eq!(card.underruns, 0, "{case}");
                assert!(most_ms < 60.0, "{case}: {most_ms} ms");
                assert!(
                    (frame_hz / 50.08 - 1.0).abs() < 0.0005,
                    "{case}: {frame_hz}"
                );
            }
        }
    }

    #[test]
    fn a_card_that_takes_nothing_is_not_fed_for_ever() {
        let (card, frame_hz) = ten_minutes(60, -0.999_999);
        assert!(card.most_queued < 48 * 120);
        assert!((frame_hz - 50.08).abs() < 0.02);
    }

    #[test]
    fn time_lost_to_a_long_hold_up_is_not_made_up() {
        let (mut clock, now) = (FrameClock::default(), Duration::from_secs(5));
        assert!(clock.take_frame(now, Model::Spectrum48).is_some());
        assert_eq!(clock.take_frame(now, Model::Spectrum48), None);
    }
}
