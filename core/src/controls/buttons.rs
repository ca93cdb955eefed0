//! A gamepad's buttons, named by their places.

use core::ops;

use crate::machine::options::named_choices;

/// A button of a gamepad. The four directions stand for the D-pad and the stick alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Button {
    /// Up.
    Up,
    /// Down.
    Down,
    /// Left.
    Left,
    /// Right.
    Right,
    /// The bottom one of the four face buttons.
    South,
    /// The right face button.
    East,
    /// The left face button.
    West,
    /// The top face button.
    North,
    /// The left shoulder button.
    L1,
    /// The right shoulder button.
    R1,
    /// The left trigger.
    L2,
    /// The right trigger.
    R2,
    /// A click of the left stick.
    L3,
    /// A click of the right stick.
    R3,
    /// Select, Back or Share.
    Select,
    /// Start, Menu or Options.
    Start,
}

named_choices!(Button, "up, down, left, right, south, east, west, north, l1, r1, l2, r2, l3 or r3":
    Up "up", Down "down", Left "left", Right "right",
    South "south", East "east", West "west", North "north",
    L1 "l1", R1 "r1", L2 "l2", R2 "r2", L3 "l3", R3 "r3", Select "select", Start "start");

impl Button {
    /// Opens the host's menu, under any mapping.
    pub const MENU: Self = Self::Start;
    /// Shows and hides the on-screen keyboard, under any mapping.
    pub const KEYBOARD: Self = Self::Select;

    /// Whether a mapping has to leave this button alone.
    pub const fn is_reserved(self) -> bool {
        matches!(self, Self::MENU | Self::KEYBOARD)
    }
}

/// A set of buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(u32);

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self((1 << Button::ALL.len()) - 1);
    const DIRECTIONS: Self = Self(0b1111);

    /// These buttons and one more.
    #[must_use]
    pub const fn with(self, button: Button) -> Self {
        Self(self.0 | 1 << button as u8)
    }

    /// Whether `button` is one of these.
    pub const fn contains(self, button: Button) -> bool {
        self.0 & 1 << button as u8 != 0
    }

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Each button in the set.
    pub fn iter(self) -> impl Iterator<Item = Button> {
        let all = Button::ALL.iter().copied();
        all.filter(move |&button| self.contains(button))
    }

    #[cfg(feature = "alloc")]
    pub(super) fn fields(&mut self, fields: &mut crate::state::Fields) {
        fields.up_to(&mut self.0, Self::ALL.0);
    }
}

impl From<Button> for Buttons {
    fn from(button: Button) -> Self {
        Self::NONE.with(button)
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        buttons.into_iter().fold(Self::NONE, Self::with)
    }
}

impl<B: Into<Self>> ops::BitOr<B> for Buttons {
    type Output = Self;

    fn bitor(self, more: B) -> Self {
        Self(self.0 | more.into().0)
    }
}

impl ops::BitAnd for Buttons {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<B: Into<Self>> ops::Sub<B> for Buttons {
    type Output = Self;

    fn sub(self, released: B) -> Self {
        Self(self.0 & !released.into().0)
    }
}

/// Turns held buttons into single presses, for moving about a menu. A held direction repeats.
#[derive(Clone, Copy, Debug, Default)]
pub struct Presses {
    held: Buttons,
    frames_to_repeat: u8,
}

impl Presses {
    const FIRST_REPEAT_FRAMES: u8 = 20;
    const REPEAT_FRAMES: u8 = 4;

    /// Call once a frame. Returns the buttons that have just gone down, or are due to repeat.
    pub fn frame(&mut self, held: Buttons) -> Buttons {
        let fresh = held - self.held;
        self.held = held;
        if !fresh.is_empty() {
            self.frames_to_repeat = Self::FIRST_REPEAT_FRAMES;
            return fresh;
        }
        self.frames_to_repeat = self.frames_to_repeat.saturating_sub(1);
        if self.frames_to_repeat > 0 {
            return Buttons::NONE;
        }
        self.frames_to_repeat = Self::REPEAT_FRAMES;
        held & Buttons::DIRECTIONS
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn fields(&mut self, fields: &mut crate::state::Fields) {
        self.held.fields(fields);
        fields.any(&mut self.frames_to_repeat);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::vec::Vec;

    #[test]
    fn a_held_direction_repeats_and_a_held_button_does_not() {
        let frames_of = |button: Button| -> Vec<_> {
            let mut presses = Presses::default();
            let is_pressed = |_: &u8| presses.frame(button.into()).contains(button);
            (0..30).filter(is_pressed).collect()
        };
        assert_eq!(frames_of(Button::Right), [0, 20, 24, 28]);
        assert_eq!(frames_of(Button::South), [0]);
    }
}
