//! A device's part in the sound.

use super::Device;
use crate::{Voice, machine::board::Board};

/// The mixer, as a [`Device`] is lent it. It takes changes of level, and makes a band-limited step
/// of each, as it does for the beeper. The voices are heard in the middle.
pub struct Voices<'a> {
    board: &'a mut Board,
    /// T-states since the frame's interrupt.
    now: u32,
}

impl Voices<'_> {
    /// A device's voices, by their numbers. [`SoundOptions::solo`](crate::SoundOptions::solo) takes
    /// one for its stem.
    pub const ALL: [Voice; 4] = [
        Voice::Device0,
        Voice::Device1,
        Voice::Device2,
        Voice::Device3,
    ];
    /// No level is further from 0. The beeper swings by 12,000, and one of the AY's channels by 4,800.
    pub const PEAK: i16 = 16_000;

    /// T-states since power-on.
    pub fn now(&self) -> u64 {
        self.board.frame_start + u64::from(self.now)
    }

    /// Has a voice at `level` from the T-state `at`, which is between the last call of
    /// [`Device::make_sound`] and [`now`](Self::now). A level that the voice has already costs next
    /// to nothing, and a voice that is not in [`ALL`](Self::ALL) is ignored.
    pub fn set_level(&mut self, voice: usize, level: i16, at: u64) {
        let (board, level) = (&mut *self.board, level.clamp(-Self::PEAK, Self::PEAK));
        let held = board.mixer.device_levels.get_mut(voice);
        if let Some(held) = held.filter(|held| **held != level) {
            *held = level;
            let at = at.saturating_sub(board.frame_start).min(self.now.into());
            board.mixer.set_level(Self::ALL[voice], level, at as u32);
            board.activity.count_edge();
        }
    }
}

impl core::fmt::Debug for Voices<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Voices").finish_non_exhaustive()
    }
}

/// Brings a device's sound up to `now`. For one without voices there is no code.
#[inline(always)]
pub fn sound_until<D: Device>(device: &mut D, board: &mut Board, now: u32) {
    if D::VOICES > 0 {
        device.make_sound(&mut Voices { board, now });
    }
}
