//! The pace of a model's frames, in seconds and in the ticks of other clocks.

use zedex_core::Model;

/// Pictures in a second, as an exact fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameRate {
    pub(super) cpu_hz: u32,
    pub(super) t_states: u32,
}

impl FrameRate {
    /// The model's own rate, a little over 50.
    pub fn of(model: Model) -> Self {
        Self {
            cpu_hz: model.cpu_hz(),
            t_states: model.frame_t_states(),
        }
    }

    /// The rate of every `nth` frame.
    #[must_use]
    pub fn every(self, nth: u16) -> Self {
        Self {
            t_states: self.t_states.saturating_mul(nth.max(1).into()),
            ..self
        }
    }

    /// The whole number of frames that is nearest to `seconds`.
    pub fn frames_in(self, seconds: f64) -> u64 {
        (seconds * f64::from(self.cpu_hz) / f64::from(self.t_states)).round() as u64
    }

    /// How long `frames` last.
    pub fn seconds(self, frames: u64) -> f64 {
        frames as f64 * f64::from(self.t_states) / f64::from(self.cpu_hz)
    }

    /// How often a clock of `hz` ticks in `frames`, to the nearest tick.
    pub fn ticks(self, frames: u64, hz: u32) -> u64 {
        let scaled = u128::from(frames) * u128::from(self.t_states) * u128::from(hz);
        let cpu_hz = u128::from(self.cpu_hz);
        u64::try_from((scaled + cpu_hz / 2) / cpu_hz).unwrap_or(u64::MAX)
    }
}
