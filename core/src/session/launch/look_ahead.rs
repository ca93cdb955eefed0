//! Leaves loading out, by running ahead on a clone to see where it ends.

use crate::{Host, Keys, Loading, Machine};
use alloc::boxed::Box;

/// A program that is lively for most of this many frames without the tape has taken over.
const LIVELY_FRAMES: u32 = 100;
/// Protected loaders decrypt in silence between blocks, one of them for 829 frames.
const SILENT_FRAMES: u32 = 1500;
/// Between the blocks of a later load, this much sound is a program's and not a loader's.
const SOUND_FRAMES: u32 = 3;
/// A side of a C90. It bounds the search on a tape that goes round for ever.
const MOST_FRAMES: u32 = 45 * 60 * 50;
/// Cloning on every frame would cost a tenth of the time.
const CLONE_EVERY: u32 = 16;

/// Lends the tape and nothing else.
pub(super) struct Lender<'a>(pub &'a [u8]);

impl Host for Lender<'_> {
    fn tape(&self) -> &[u8] {
        self.0
    }
}

/// The frames since the tape was last read. The newest is bit 0 of `lively`.
#[derive(Default)]
struct Gap {
    follows_a_read: bool,
    frames: u32,
    lively: u128,
    sound_frames: u32,
}

/// Runs a machine on which [`autostart`](Machine::autostart) has just been called, up to frame 0.
///
/// With [`Loading::Real`] that is the frame in which the tape starts. With [`Loading::Fast`] it is
/// that of the last tape read before the program takes over, so that none of its sound is lost.
pub fn skip_to_frame_zero(machine: &mut Machine, tape: &[u8]) {
    run_to_frame_zero(machine, &mut Lender(tape));
}

pub(super) fn run_to_frame_zero(machine: &mut Machine, host: &mut dyn Host) {
    let is_real = machine.loading() == Loading::Real;
    skip(machine, host, |gap, has_ended| {
        let lively_frames = (gap.lively & ((1 << LIVELY_FRAMES) - 1)).count_ones();
        let is_lively = gap.frames >= LIVELY_FRAMES && 2 * lively_frames > LIVELY_FRAMES;
        gap.follows_a_read && (is_real || has_ended || is_lively) || gap.frames >= SILENT_FRAMES
    });
}

/// Call before each frame. If the one before read the tape under [`Loading::Fast`], this moves the
/// machine on to the frame of the load's last read, and returns whether that skipped any.
pub fn skip_later_load(machine: &mut Machine, tape: &[u8]) -> bool {
    let is_loading = machine.is_between_frames() && machine.activity().read_tape();
    if !is_loading || machine.loading() != Loading::Fast {
        return false;
    }
    // The key that began the load would have been let go by now, and SPACE would stop it.
    let keys = machine.keys();
    machine.set_keys(Keys::NONE);
    let has_skipped = skip(machine, &mut Lender(tape), |gap, has_ended| {
        has_ended || gap.frames >= LIVELY_FRAMES || gap.sound_frames >= SOUND_FRAMES
    });
    machine.set_keys(keys);
    has_skipped
}

/// Leaves `machine` at the start of the last frame that reads the tape before `is_over`.
fn skip(machine: &mut Machine, host: &mut dyn Host, is_over: impl Fn(&Gap, bool) -> bool) -> bool {
    let mut scout = Box::new(machine.clone());
    let mut recent = scout.clone();
    let (mut machine_frame, mut last_read) = (0, 0);
    let (mut gap, mut has_ended) = (Gap::default(), machine.has_tape_ended(host.tape()));
    for frame in 0..MOST_FRAMES {
        if frame % CLONE_EVERY == 0 {
            recent.clone_from(&scout);
        }
        scout.run_frame(host);
        let activity = scout.activity();
        // What a program saves must reach the real host.
        if activity.saved {
            break;
        }
        if activity.read_tape() {
            let recent_frame = frame - frame % CLONE_EVERY;
            if recent_frame > machine_frame {
                machine.clone_from(&recent);
            }
            (machine_frame, last_read) = (recent_frame, frame);
            gap = Gap {
                follows_a_read: true,
                ..Gap::default()
            };
            has_ended = scout.has_tape_ended(host.tape());
        } else {
            gap.frames += 1;
            gap.lively = gap.lively << 1 | u128::from(activity.is_lively());
            gap.sound_frames += u32::from(activity.made_sound());
        }
        if is_over(&gap, has_ended) {
            break;
        }
    }
    for _ in machine_frame..last_read {
        machine.run_frame(host);
    }
    machine.redraw();
    last_read > 0
}
