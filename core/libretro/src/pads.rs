//! A RetroPad for each of two players.

use crate::{abi, frontend::Frontend};
use std::ffi::{CStr, c_uint};
use zedex_core::controls::{Button, Buttons, Stick};

/// In the order of libretro's numbers, each with its name on a RetroPad.
pub const BUTTONS: [(Button, &CStr); 16] = [
    (Button::South, c"Fire"),
    (Button::West, c"Y"),
    (Button::Select, c"On-screen keyboard"),
    (Button::Start, c"Tape deck (hold)"),
    (Button::Up, c"Up"),
    (Button::Down, c"Down"),
    (Button::Left, c"Left"),
    (Button::Right, c"Right"),
    (Button::East, c"A"),
    (Button::North, c"X"),
    (Button::L1, c"L"),
    (Button::R1, c"R"),
    (Button::L2, c"L2"),
    (Button::R2, c"R2"),
    (Button::L3, c"L3"),
    (Button::R3, c"R3"),
];
const PORTS: [c_uint; 2] = [0, 1];

pub fn descriptions() -> impl Iterator<Item = (c_uint, c_uint, &'static CStr)> {
    let of_port = |port| (0..).zip(BUTTONS).map(move |(id, it)| (port, id, it.1));
    PORTS.into_iter().flat_map(of_port)
}

/// What each player holds. A stick is new in each frame: one that remembered would be state.
pub fn read(frontend: Frontend) -> [Buttons; 2] {
    PORTS.map(|port| {
        let is_held = |&(id, _): &(c_uint, _)| frontend.input(port, abi::DEVICE_JOYPAD, id) != 0;
        let held = (0..).zip(BUTTONS).filter(is_held).map(|(_, it)| it.0);
        let [x, y] = [0, 1].map(|axis| frontend.input(port, abi::DEVICE_ANALOG, axis));
        Buttons::from_iter(held) | Stick::default().lean(x, y)
    })
}
