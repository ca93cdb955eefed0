//! The Beta 128 interface: a WD1793 and a latch, whose ports are there while its ROM is paged in.

use super::{drive::Cable, wd1793::Wd1793};
use crate::state::Fields;

/// The latch is `xxx SIDE-0 LOAD RUN DD`. The bit for density is left out, as every disk is double.
const DRIVE: u8 = 0x03;
const RUN: u8 = 0x04;
const SIDE_0: u8 = 0x10;
/// As TR-DOS leaves it.
const USUAL_LATCH: u8 = 0x3C;
/// What the controller does as its reset ends.
const RESTORE: u8 = 0x03;

/// `xxxx xxxx LRRx xx11`: the latch, or else one of the controller's four registers.
pub const fn is_port(port: u16) -> bool {
    port & 0x0003 == 0x0003
}

#[derive(Clone)]
pub struct Beta {
    latch: u8,
    pub controller: Wd1793,
}

impl Beta {
    pub const OFF: Self = Self {
        latch: 0,
        controller: Wd1793::OFF,
    };

    /// Idle, with these in its latch and in the controller's track and sector registers.
    pub fn at_rest([latch, track, sector]: [u8; 3]) -> Self {
        let mut beta = Self::OFF;
        beta.set_latch(latch);
        (beta.controller.track, beta.controller.sector) = (track, sector);
        beta
    }

    pub fn after_reset() -> Self {
        Self::at_rest([USUAL_LATCH, 0, 1])
    }

    /// What [`at_rest`](Self::at_rest) takes.
    pub fn registers(&self) -> [u8; 3] {
        [self.latch, self.controller.track, self.controller.sector]
    }

    pub fn read(&mut self, port: u16, cable: &mut Cable) -> u8 {
        let controller = &mut self.controller;
        match port as u8 >> 5 {
            0 => controller.read_status(cable),
            1 => controller.track,
            2 => controller.sector,
            3 => controller.read_data(cable),
            _ => {
                controller.poll(cable);
                let lines = [controller.is_interrupting, cable.drive.is_requesting].map(u8::from);
                lines[0] << 7 | lines[1] << 6 | 0x3F
            }
        }
    }

    pub fn write(&mut self, port: u16, value: u8, cable: &mut Cable) {
        let (controller, was_running) = (&mut self.controller, self.latch & RUN != 0);
        match port as u8 >> 5 {
            0 if was_running => controller.write_command(value, cable),
            0 => {}
            1 => controller.track = value,
            2 => controller.sector = value,
            3 => controller.write_data(value, cable),
            _ => {
                if value & RUN == 0 {
                    controller.reset(cable);
                } else if !was_running {
                    controller.write_command(RESTORE, cable);
                }
                self.set_latch(value);
            }
        }
    }

    fn set_latch(&mut self, latch: u8) {
        self.latch = latch;
        self.controller.has_drive = latch & DRIVE == 0;
        self.controller.side = u8::from(latch & SIDE_0 == 0);
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        fields.any(&mut self.latch);
        self.controller.fields(fields);
    }
}
