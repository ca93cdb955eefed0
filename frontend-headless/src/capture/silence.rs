//! Where sound stops, and why there may be none at all.

use super::{Options, runner::Runner};
use crate::Failure;
use zedex_core::Machine;
use zedex_tools::Player;

/// A shorter gap is a rest within the tune: 8 seconds.
const GAP_FRAMES: u64 = 400;
/// Kept after the last sound, for its echo in the filters.
const TAIL_FRAMES: u64 = 5;
/// The AY's quietest step is 48.
const LEAST_BEND: i32 = 6;
/// A level that is set and left can be heard in this many frames.
const CLICK_FRAMES: u64 = 2;

/// Whether there is more than a level that is held, or dying away.
fn has_sound(stereo: &[[i16; 2]]) -> bool {
    let level = |[left, right]: [i16; 2]| i32::from(left).midpoint(right.into());
    let bend = |three: &[[i16; 2]]| level(three[0]) - 2 * level(three[1]) + level(three[2]);
    let is_level = stereo.get(1..).is_none_or(|rest| stereo.starts_with(rest));
    !is_level && (stereo.windows(3)).any(|three| bend(three).abs() > LEAST_BEND)
}

/// Listens to a run, frame by frame.
#[derive(Default)]
pub struct SoundDetector {
    frames: u64,
    sounding_frames: u64,
    has_heard_sound: bool,
    /// The frames up to and with the last that had sound.
    until_quiet: u64,
    /// The same for the last in which the keys were read.
    until_keys_unread: u64,
}

impl SoundDetector {
    pub fn hear(&mut self, stereo: &[[i16; 2]], machine: &Machine) {
        self.frames += 1;
        let activity = machine.activity();
        if has_sound(stereo) {
            (self.sounding_frames, self.until_quiet) = (self.sounding_frames + 1, self.frames);
            // The first frame after a load has the click with which the loader ends.
            let is_meant = activity.made_sound() && self.frames > 1;
            self.has_heard_sound |= is_meant || self.sounding_frames > CLICK_FRAMES;
        }
        if activity.read_keys() {
            self.until_keys_unread = self.frames;
        }
    }

    /// Whether there has been more than a click.
    pub fn has_heard_sound(&self) -> bool {
        self.has_heard_sound
    }

    /// Whether there has been only a click, in a run that was long enough to tell.
    pub fn was_silent(&self) -> bool {
        !self.has_heard_sound && self.sounding_frames < self.frames
    }

    /// The likeliest reason for having heard nothing.
    pub fn cause_of_silence(&self, options: &Options, player: &Player) -> &'static str {
        let (machine, setup) = (player.machine(), options.setup());
        let has_read_keys = self.until_keys_unread > self.frames.saturating_sub(50);
        if machine.model().plays_tunes() {
            "the song plays nothing in that time"
        } else if machine.activity().read_tape() {
            "the program is waiting for a tape"
        } else if options.file.is_none() {
            "no FILE was given, so this is BASIC"
        } else if has_read_keys && !options.play && !options.has_keys() {
            "the program seems to be waiting for a key, and --play or --press would get past it"
        } else if setup.with.is_some() {
            "its sound may be for an add-on that --with leaves out"
        } else if setup.model.is_some() && !machine.has_ay() {
            "its music may be for the AY, which --model 128k has"
        } else {
            "the program may be quiet here, or need more time or another key"
        }
    }
}

/// The frames until the sound stops, if it starts and stops within `limit`.
pub fn find(mut ahead: Runner, limit: u64) -> Result<Option<u64>, Failure> {
    let mut detector = SoundDetector::default();
    while detector.frames < limit + GAP_FRAMES && detector.until_quiet <= limit {
        let sound = ahead.next_sound()?;
        detector.hear(&sound, ahead.player().machine());
        if detector.has_heard_sound && detector.frames - detector.until_quiet >= GAP_FRAMES {
            return Ok(Some(limit.min(detector.until_quiet + TAIL_FRAMES)));
        }
    }
    Ok(None)
}
