//! The on-screen keyboard: a cursor over the forty keys, and two shifts that latch.

use super::{Button, Buttons, Presses, Prompt};
use crate::{Key, Keys, Machine, typing::rom};

/// Enough for a game that looks at the keys 12 times a second.
const LEAST_HOLD_FRAMES: u8 = 4;

#[rustfmt::skip]
pub(super) const LAYOUT: [[Key; 10]; 4] = {
    use Key::*;
    [
        [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0],
        [Q, W, E, R, T, Y, U, I, O, P],
        [A, S, D, F, G, H, J, K, L, Enter],
        [Caps, Z, X, C, V, B, N, M, Sym, Space],
    ]
};

/// A Spectrum's keyboard, worked with a pad.
///
/// | Button | Effect |
/// |---|---|
/// | Directions | Move, wrapping at the edges |
/// | South | Holds the key. A shift stays down until the next key; both shifts give extended mode |
/// | L1, R1 | Latch CAPS and SYM |
/// | West, R2 | DELETE and ENTER |
/// | North | Moves the keyboard to the other half of the picture |
#[derive(Clone, Debug, Default)]
pub struct Keyboard {
    pub(super) row: u8,
    pub(super) column: u8,
    pub(super) is_at_top: bool,
    pub(super) latched: Keys,
    pub(super) down: Keys,
    frames_down: u8,
    /// The button that keeps `down` down.
    holder: Buttons,
    /// The next stroke, until the machine is ready for it.
    waiting: Option<(Keys, Buttons)>,
    presses: Presses,
    pub(super) prompt: Prompt,
}

impl Keyboard {
    /// One that starts out of the way of BASIC's input line, if the machine is in BASIC.
    pub fn new(machine: &Machine) -> Self {
        Self {
            is_at_top: rom::is_running(machine),
            ..Self::default()
        }
    }

    /// A new one, with the cursor where this has it.
    pub(super) fn reopened(&self, machine: &Machine, prompt: &Prompt) -> Self {
        Self {
            prompt: *prompt,
            row: self.row,
            column: self.column,
            ..Self::new(machine)
        }
    }

    /// The key under the cursor.
    pub fn key(&self) -> Key {
        LAYOUT[usize::from(self.row)][usize::from(self.column)]
    }

    /// Call before each frame. Returns the keys to hold.
    pub fn frame(&mut self, held: Buttons, machine: &Machine) -> Keys {
        self.prompt.watch(machine);
        self.holder = self.holder & held;
        self.presses
            .frame(held)
            .iter()
            .for_each(|button| self.press(button));
        if !self.down.is_empty() {
            self.frames_down = self.frames_down.saturating_add(1);
            let is_wanted = !self.holder.is_empty() && self.waiting.is_none();
            if self.frames_down >= LEAST_HOLD_FRAMES && !is_wanted {
                self.down = Keys::NONE;
            }
        } else if let Some(stroke) = self.waiting.take_if(|it| self.prompt.admits(it.0, machine)) {
            ((self.down, self.holder), self.frames_down) = (stroke, 0);
        }
        // Some games want a shift by itself.
        let is_idle = self.down.is_empty() && self.waiting.is_none();
        if is_idle { self.latched } else { self.down }
    }

    /// Moves the cursor by one key, if `direction` is one.
    pub fn move_cursor(&mut self, direction: Button) {
        match direction {
            Button::Up => self.row = (self.row + 3) % 4,
            Button::Down => self.row = (self.row + 1) % 4,
            Button::Left => self.column = (self.column + 9) % 10,
            Button::Right => self.column = (self.column + 1) % 10,
            _ => {}
        }
    }

    fn press(&mut self, button: Button) {
        match button {
            Button::South if Keys::EXTENDED_MODE.contains(self.key()) => self.latch(self.key()),
            Button::South => self.strike(self.latched | self.key(), button.into()),
            Button::L1 => self.latch(Key::Caps),
            Button::R1 => self.latch(Key::Sym),
            Button::West => self.strike(Key::Caps | Key::Digit0, button.into()),
            Button::R2 => self.strike(Key::Enter.into(), button.into()),
            Button::North => self.is_at_top = !self.is_at_top,
            direction => self.move_cursor(direction),
        }
    }

    fn latch(&mut self, shift: Key) {
        match self.latched | shift {
            Keys::EXTENDED_MODE => self.strike(Keys::EXTENDED_MODE, Buttons::NONE),
            same if same == self.latched => self.latched = Keys::NONE,
            more => self.latched = more,
        }
    }

    fn strike(&mut self, keys: Keys, holder: Buttons) {
        (self.waiting, self.latched) = (Some((keys, holder)), Keys::NONE);
    }

    #[cfg(feature = "alloc")]
    pub(super) fn fields(&mut self, fields: &mut crate::state::Fields) {
        let mut is_waiting = self.waiting.is_some();
        let mut waiting = self.waiting.unwrap_or_default();
        fields.up_to(&mut self.row, 3);
        fields.up_to(&mut self.column, 9);
        fields.flags([&mut self.is_at_top, &mut is_waiting]);
        for keys in [&mut self.latched, &mut self.down, &mut waiting.0] {
            keys.fields(fields);
        }
        fields.any(&mut self.frames_down);
        self.holder.fields(fields);
        waiting.1.fields(fields);
        self.waiting = is_waiting.then_some(waiting);
        self.presses.fields(fields);
        self.prompt.fields(fields);
    }
}
