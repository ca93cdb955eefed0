//! A PC's mouse and a pad's right stick, as the Kempston mouse.

use super::{Button, Buttons};
use crate::{AddOn, Machine, MouseButtons, state::Fields};

/// A stick at rest may lean this far.
const DEAD_ZONE: i32 = i16::MAX as i32 / 6;
/// At full lean the stick crosses the paper in a second.
const STICK_PIXELS_IN_FRAME: i32 = 5;
/// A program that reads in every third frame still sees less than half a turn of a counter.
const MOST_PIXELS_IN_FRAME: i32 = 40;
/// The rest of a longer move is dropped, as the pointer has met an edge by then.
const MOST_PIXELS_WAITING: i32 = 256;
/// No click is shorter, since some programs look only in every third frame.
const CLICK_FRAMES: u8 = 3;

const DIRECTIONS: [Button; 4] = [Button::Up, Button::Down, Button::Left, Button::Right];
/// The pad's buttons that stand for the left one and for the right.
const PAD_BUTTONS: [[Button; 2]; 2] = [[Button::South, Button::R1], [Button::East, Button::L1]];

/// What the player does to the mouse, passed on at a pace that programs can follow. A machine that
/// has no [`AddOn::Mouse`] gets none of it.
///
/// From when the right stick moves until a direction is pressed, the pad's bottom button and R1 are
/// the left button, and its right button and L1 the right.
///
/// ```
/// use zedex_core::{AddOn, Machine, Model, MouseButtons, controls::Mouse};
///
/// let mut machine = Machine::new(Model::Spectrum48, &[0; 0x4000])?;
/// let mut hardware = machine.hardware();
/// hardware.add_ons = AddOn::Mouse.into();
/// machine.set_hardware(hardware);
///
/// let mut mouse = Mouse::default();
/// mouse.move_by(10 * Mouse::PIXEL, 0);
/// mouse.hold(MouseButtons::new(true, false));
/// mouse.frame(&mut machine);
/// assert!(machine.mouse_buttons().left);
/// # Ok::<(), zedex_core::RomError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Mouse {
    /// Right and down, as are the stick's.
    waiting: [i32; 2],
    stick: [i16; 2],
    is_stick_in_use: bool,
    /// Left and right, as are those below.
    held: [bool; 2],
    held_on_pad: [bool; 2],
    /// For how many more frames the last click must be seen.
    click_frames: [u8; 2],
}

impl Mouse {
    /// A move of one of the Spectrum's pixels.
    pub const PIXEL: i32 = 256;

    /// The PC's mouse has moved by so many parts of a [`PIXEL`](Self::PIXEL).
    pub fn move_by(&mut self, right: i32, down: i32) {
        let most = MOST_PIXELS_WAITING * Self::PIXEL;
        for (waiting, more) in self.waiting.iter_mut().zip([right, down]) {
            *waiting = waiting.saturating_add(more).clamp(-most, most);
        }
    }

    /// The PC's mouse now has these buttons down. No press is too short to be seen.
    pub fn hold(&mut self, buttons: MouseButtons) {
        for (index, is_held) in [buttons.left, buttons.right].into_iter().enumerate() {
            if is_held && !self.held[index] {
                self.click_frames[index] = CLICK_FRAMES;
            }
            self.held[index] = is_held;
        }
    }

    /// The pad's right stick is now here. Positive is right and down.
    pub fn lean(&mut self, x: i16, y: i16) {
        self.stick = [x, y];
    }

    /// Call with what the first player holds. Returns that, without the buttons that are the mouse's.
    pub fn take_buttons(&mut self, pad: Buttons, machine: &Machine) -> Buttons {
        let is_steering = DIRECTIONS.iter().any(|&it| pad.contains(it));
        let is_leaning = self.stick.map(speed) != [0; 2];
        self.is_stick_in_use = (is_leaning || self.is_stick_in_use && !is_steering)
            && machine.add_ons().contains(AddOn::Mouse);
        let is_taken = |&button: &Button| self.is_stick_in_use && pad.contains(button);
        self.held_on_pad = PAD_BUTTONS.map(|buttons| buttons.iter().any(is_taken));
        pad - Buttons::from_iter(PAD_BUTTONS.into_iter().flatten().filter(is_taken))
    }

    /// Call before each frame that is run.
    pub fn frame(&mut self, machine: &mut Machine) {
        if !machine.add_ons().contains(AddOn::Mouse) {
            (self.waiting, self.click_frames) = Default::default();
            return;
        }
        let [right, down] = self.stick.map(speed);
        self.move_by(right, down);
        let [right, down] = self.waiting.each_mut().map(|waiting| {
            let pixels =
                (*waiting / Self::PIXEL).clamp(-MOST_PIXELS_IN_FRAME, MOST_PIXELS_IN_FRAME);
            *waiting -= pixels * Self::PIXEL;
            pixels as i8
        });
        machine.move_mouse(right, down);
        // A click belongs where the mouse had got to.
        let has_arrived = self.waiting.iter().all(|it| it.abs() < Self::PIXEL);
        if has_arrived {
            let [left, right] = [0, 1].map(|index| {
                let is_clicked = self.click_frames[index] > 0;
                self.click_frames[index] -= u8::from(is_clicked);
                is_clicked || self.held[index] || self.held_on_pad[index]
            });
            machine.set_mouse_buttons(MouseButtons::new(left, right));
        }
    }

    /// What it remembers from one frame to the next.
    pub(crate) fn fields(&mut self, fields: &mut Fields) {
        self.waiting.iter_mut().for_each(|it| fields.any(it));
        let [left, right] = &mut self.held;
        fields.flags([left, right, &mut self.is_stick_in_use]);
        fields.bytes(&mut self.click_frames);
    }
}

/// It goes as the square of the lean, so that a small one can pick out a pixel.
fn speed(travel: i16) -> i32 {
    let beyond = (i32::from(travel).abs() - DEAD_ZONE).max(0);
    let share = beyond * Mouse::PIXEL / (i32::from(i16::MAX) - DEAD_ZONE);
    i32::from(travel.signum()) * STICK_PIXELS_IN_FRAME * share * share / Mouse::PIXEL
}
