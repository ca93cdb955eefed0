//! A 128K Spectrum on a Cortex-M4, with no operating system and no allocator.
//!
//! The machine is in static memory, the tape stays in flash, and there is no frame buffer. That
//! this links at all shows that the core, and all it depends on, needs neither `std` nor `alloc`.

#![no_std]
#![no_main]

mod link;
mod stack;

use link::Link;
use semihosting::{eprintln, process};
use zedex_core::{Host, Machine, Model, roms};

static TAPE: &[u8] = include_bytes!("../../../games/demo/demo.tap");
/// The run ends this many frames into the program.
const FRAMES: u32 = 500;

struct Board {
    link: Link,
}

impl Host for Board {
    fn tape(&self) -> &[u8] {
        TAPE
    }

    fn scanline(&mut self, y: usize, palette_indices: &[u8]) {
        self.link.send_line(y as u16, palette_indices);
    }

    fn audio(&mut self, stereo: &[[i16; 2]]) {
        self.link.send_sound(stereo);
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut`. Being all zeros, it takes no flash.
    static mut MACHINE: Machine = Machine::off();

    let mut board = Board { link: Link::open() };
    roms::power_on(MACHINE, Model::Spectrum128);
    MACHINE.autostart(TAPE);

    let mut frames = 0;
    while frames < FRAMES {
        // A real board would wait for its 50 Hz timer here, and call `set_keys`.
        MACHINE.run_frame(&mut board);
        board.link.end_frame();
        let is_loading = MACHINE.activity().read_tape();
        frames = if is_loading { 1 } else { frames + 1 };
    }
    eprintln!("machine: {} bytes", size_of::<Machine>());
    eprintln!("stack: {} bytes", stack::most_used());
    process::exit(0)
}
