//! The frontend's mouse, and the first RetroPad's right stick.

use crate::{abi, frontend::Frontend};
use zedex_core::{MouseButtons, controls::Mouse};

pub fn read(frontend: Frontend, mouse: &mut Mouse) {
    // libretro numbers them in this order.
    let [right, down, is_left, is_right] =
        [0, 1, 2, 3].map(|id| frontend.input(0, abi::DEVICE_MOUSE, id));
    mouse.move_by(
        i32::from(right) * Mouse::PIXEL,
        i32::from(down) * Mouse::PIXEL,
    );
    mouse.hold(MouseButtons::new(is_left != 0, is_right != 0));
    let [x, y] = [0, 1].map(|axis| frontend.right_stick(0, axis));
    mouse.lean(x, y);
}
