//! How a program is listening, and when the ROM can take another key.

use crate::{Keys, Machine, typing::rom};

/// The editor is away from its wait for up to this long as it lists a program.
const MEMORY_FRAMES: u8 = 50;
/// A game leaves its stick unread for a few seconds between lives.
const STICK_MEMORY_FRAMES: u8 = 250;

/// Follows whether a program gets its keys from the ROM, which misses those that come too fast.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prompt {
    /// Each counts down from the last time that it was seen.
    waited: u8,
    scanned: u8,
    program_read_keys: u8,
    read_stick: u8,
    last: Keys,
    frames_refused: u8,
}

impl Prompt {
    /// Call before each frame.
    pub fn watch(&mut self, machine: &Machine) {
        let scans = rom::scans_keys(machine);
        let follow = |count: &mut u8, is_seen: bool, frames: u8| {
            *count = if is_seen {
                frames
            } else {
                count.saturating_sub(1)
            };
        };
        follow(
            &mut self.waited,
            scans && rom::waits_for_key(machine),
            MEMORY_FRAMES,
        );
        follow(&mut self.scanned, scans, MEMORY_FRAMES);
        follow(
            &mut self.program_read_keys,
            rom::program_read_keys(machine),
            MEMORY_FRAMES,
        );
        follow(
            &mut self.read_stick,
            machine.activity().read_stick,
            STICK_MEMORY_FRAMES,
        );
    }

    /// Whether the ROM's editor, its `INPUT` or the 128K's menu is what listens.
    pub fn is_editing(&self) -> bool {
        self.waited > 0
    }

    /// Whether a Kempston stick has been read in the last few seconds.
    pub fn reads_stick(&self) -> bool {
        self.read_stick > 0
    }

    /// Whether keys are being read as text, one at a time, and not as a game reads them.
    pub fn takes_text(&self) -> bool {
        self.waited > 0 || self.scanned > 0 && self.program_read_keys == 0
    }

    /// Whether `keys` would be noticed if they went down now. If so, they are taken to do so.
    /// Ask once a frame, with no key down; the answer is yes after a second at the most.
    pub fn admits(&mut self, keys: Keys, machine: &Machine) -> bool {
        // The ROM ignores a key that it still follows, and any key while it follows two.
        let is_another = keys - Keys::EXTENDED_MODE != self.last - Keys::EXTENDED_MODE;
        let has_room = rom::followed_keys(machine) <= usize::from(is_another);
        // The editor settles its K or L mode as it redraws, and throws a key away as it starts afresh.
        let is_ready = self.waited == MEMORY_FRAMES && !rom::has_new_key(machine);
        let is_busy = self.waited > 0 && !is_ready;
        if self.takes_text() && (is_busy || !has_room) && self.frames_refused < MEMORY_FRAMES {
            self.frames_refused += 1;
            return false;
        }
        (self.last, self.frames_refused) = (keys, 0);
        true
    }

    #[cfg(feature = "alloc")]
    pub(super) fn fields(&mut self, fields: &mut crate::state::Fields) {
        fields.any(&mut self.waited);
        fields.any(&mut self.scanned);
        fields.any(&mut self.program_read_keys);
        fields.any(&mut self.read_stick);
        self.last.fields(fields);
        fields.any(&mut self.frames_refused);
    }
}
