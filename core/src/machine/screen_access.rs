//! The screen as it is in memory, apart from the beam.

use super::{Machine, picture::SCREEN_LEN};
use crate::Registers;

impl Machine {
    /// The screen memory that is on show, as in an SCR file.
    pub fn screen(&self) -> &[u8; SCREEN_LEN] {
        self.memory.screen()
    }

    /// An SCR file of the [`screen`](Self::screen), which ends with any [`palette`](Self::palette).
    #[cfg(feature = "alloc")]
    pub fn screen_file(&self) -> alloc::vec::Vec<u8> {
        let palette = self.palette().map_or(&[][..], |entries| entries);
        [self.screen(), palette].concat()
    }

    /// Hands `host` every line as the screen, the border and the palette are now, without running.
    pub fn draw_screen(&self, host: &mut dyn crate::Host) {
        self.board.video.still().end_frame(self.screen(), host);
    }

    /// Shows an SCR file, and halts the CPU with interrupts off so that it stays.
    pub fn show_screen(&mut self, screen: &[u8; SCREEN_LEN]) {
        const HALT: u8 = 0x76;
        let mut address = 0x4000;
        for &byte in screen {
            self.poke(address, byte);
            address += 1;
        }
        // This is the printer buffer, which every model has.
        self.poke(address, HALT);
        self.set_registers(Registers {
            pc: address,
            ..Registers::default()
        });
    }

    /// The border's colour, 0 to 7.
    pub fn border(&self) -> u8 {
        self.board.video.border()
    }
}
