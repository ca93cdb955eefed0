//! The Kempston mouse: two counters that wrap, and two buttons.
//!
//! Some games read a Kempston stick at 0xDF, with anything in the port's high byte. A program that
//! wants the mouse reads only its three addresses.

use super::AddOn;
use crate::{Machine, machine::board::Board, state::Fields};

const BUTTONS: u16 = 0xFADF;
const ACROSS: u16 = 0xFBDF;
const UP: u16 = 0xFFDF;
/// After a read of 0xDF at another address, so many of the buttons or of X are not believed.
const DOUBTED_READS: u8 = 16;
/// Where the counters begin. Programs look for a mouse by their being neither alike nor 0xFF.
const START: [u8; 2] = [128, 96];

/// Any of the three, `xxxx xxxx xx0x xxx1`. A8 low is the buttons, and then A10 low is X.
const fn is_mouse_port(port: u16) -> bool {
    port & 0x0021 == 0x0001
}

/// The buttons of a mouse that are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MouseButtons {
    /// The left one.
    pub left: bool,
    /// The right one.
    pub right: bool,
}

impl MouseButtons {
    /// Neither.
    pub const NONE: Self = Self::new(false, false);

    /// Whether the left one is held, and the right.
    pub const fn new(left: bool, right: bool) -> Self {
        Self { left, right }
    }
}

#[derive(Clone, Copy)]
pub struct Mouse {
    /// Right and up, from [`START`].
    moved: [u8; 2],
    buttons: MouseButtons,
    doubted_reads: u8,
}

impl Mouse {
    pub const AT_REST: Self = Self {
        moved: [0; 2],
        buttons: MouseButtons::NONE,
        doubted_reads: 0,
    };

    pub fn forget_reads(&mut self) {
        self.doubted_reads = 0;
    }

    /// Returns whether this read shows that the program wants a mouse.
    fn is_wanted_by(&mut self, port: u16) -> bool {
        match port {
            BUTTONS | ACROSS => {
                self.doubted_reads = self.doubted_reads.saturating_sub(1);
                return self.doubted_reads == 0;
            }
            // This may be `IN A,(0xDF)` after any idle port. It reads 0xFF, so Y must go on from that.
            UP => self.moved[1] = 0xFF - START[1],
            _ if port as u8 == UP as u8 => self.doubted_reads = DOUBTED_READS,
            _ => {}
        }
        false
    }

    /// The buttons are `1111 11 LEFT RIGHT`, low when held.
    fn read(&self, port: u16) -> u8 {
        if port & 0x0100 == 0 {
            return !(u8::from(self.buttons.left) << 1 | u8::from(self.buttons.right));
        }
        let axis = usize::from(port & 0x0400 != 0);
        START[axis].wrapping_add(self.moved[axis])
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        fields.bytes(&mut self.moved);
        fields.flags([&mut self.buttons.left, &mut self.buttons.right]);
        fields.any(&mut self.doubted_reads);
    }
}

impl Board {
    pub(super) fn read_mouse(&mut self, port: u16) -> Option<u8> {
        if !self.has(AddOn::Mouse)
            && self.offers(AddOn::Mouse)
            && self.expansion.mouse.is_wanted_by(port)
        {
            self.fit(AddOn::Mouse);
        }
        if !self.has(AddOn::Mouse) || !is_mouse_port(port) {
            return None;
        }
        self.activity.read_stick = true;
        Some(self.expansion.mouse.read(port))
    }
}

impl Machine {
    /// Moves the [Kempston mouse](AddOn::Mouse) by so many counts, which most programs take as
    /// pixels. More than 127 between two of a program's reads looks like a move the other way.
    pub fn move_mouse(&mut self, right: i8, down: i8) {
        let [x, y] = &mut self.board.expansion.mouse.moved;
        (*x, *y) = (x.wrapping_add_signed(right), y.wrapping_sub(down as u8));
    }

    /// How far right and down the mouse has been moved in all, modulo 256.
    pub fn mouse_position(&self) -> [u8; 2] {
        let [x, y] = self.board.expansion.mouse.moved;
        [x, y.wrapping_neg()]
    }

    /// The mouse's buttons that are held.
    pub fn mouse_buttons(&self) -> MouseButtons {
        self.board.expansion.mouse.buttons
    }

    /// Holds these buttons of the mouse, and releases any other.
    pub fn set_mouse_buttons(&mut self, buttons: MouseButtons) {
        self.board.expansion.mouse.buttons = buttons;
    }
}
