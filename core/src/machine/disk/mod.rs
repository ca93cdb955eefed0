//! The disk drive, and the controller of the model that has it. The disk itself is the host's.

mod beta;
mod drive;
mod upd765;
mod wd1793;

use super::{board::Board, memory::Memory, model::Drives, paging_ports::MOTOR};
use crate::{Host, Loading, snapshot::Snapshot, state::Fields};
use beta::Beta;
use drive::{Cable, Drive};
use upd765::Upd765;

const BYTES_A_SECOND: u32 = 31_250;

/// The +3's controller, `001D xxxx xxxx xx0x`: its status, or with D its data.
const fn is_upd765_port(port: u16) -> bool {
    port & 0xE002 == 0x2000
}

const fn is_upd765_data(port: u16) -> bool {
    port & 0x1000 != 0
}

#[derive(Clone)]
pub struct DiskSystem {
    drive: Drive,
    upd765: Upd765,
    beta: Beta,
}

impl DiskSystem {
    pub const OFF: Self = Self {
        drive: Drive::OFF,
        upd765: Upd765::OFF,
        beta: Beta::OFF,
    };

    pub fn reset(&mut self) {
        *self = Self::OFF;
        self.beta = Beta::after_reset();
    }

    pub fn describe(&self, snapshot: &mut Snapshot<'_>) {
        snapshot.beta = (snapshot.model.spec().has_dos()).then(|| self.beta.registers());
    }

    /// A snapshot does not say where the head is, but TR-DOS's tracks are numbered as they lie.
    pub fn restore(&mut self, snapshot: &Snapshot<'_>) {
        self.reset();
        if let Some(registers @ [_, track, _]) = snapshot.beta {
            (self.beta, self.drive.cylinder) = (Beta::at_rest(registers), track);
        }
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        self.upd765.fields(fields);
        self.beta.fields(fields);
        self.drive.fields(fields);
    }
}

impl Board {
    /// What the controller answers, if the port is one of its own.
    #[inline(always)]
    pub fn read_drive(
        &mut self,
        memory: &Memory,
        port: u16,
        now: u32,
        host: &mut dyn Host,
    ) -> Option<u8> {
        (self.is_drive_port(memory, port)).then(|| self.access(memory, port, None, now, host))
    }

    /// Returns whether the port is one of the controller's.
    #[inline(always)]
    pub fn write_drive(
        &mut self,
        memory: &Memory,
        port: u16,
        value: u8,
        now: u32,
        host: &mut dyn Host,
    ) -> bool {
        let is_own = self.is_drive_port(memory, port);
        if is_own {
            self.access(memory, port, Some(value), now, host);
        }
        is_own
    }

    pub fn end_drive_frame(&mut self, memory: &Memory, host: &mut dyn Host) {
        if self.model.has_drive() {
            let (upd765, ..) = self.run_disk(memory, self.model.frame_t_states(), host);
            upd765.end_frame();
        }
    }

    #[inline(always)]
    fn is_drive_port(&self, memory: &Memory, port: u16) -> bool {
        match self.model.spec().drives {
            Drives::None => false,
            Drives::Upd765 => is_upd765_port(port),
            Drives::Beta => memory.is_dos_paged() && beta::is_port(port),
        }
    }

    /// Writes a value to a port of the controller, or with none reads it.
    #[inline(never)]
    fn access(
        &mut self,
        memory: &Memory,
        port: u16,
        written: Option<u8>,
        now: u32,
        host: &mut dyn Host,
    ) -> u8 {
        self.activity.asked_drive = true;
        let is_beta = self.model.spec().has_dos();
        let (upd765, beta, cable) = &mut self.run_disk(memory, now, host);
        match (written, is_upd765_data(port)) {
            (None, _) if is_beta => return beta.read(port, cable),
            (None, true) => return upd765.read_data(cable),
            (None, false) => return upd765.read_status(cable),
            (Some(value), _) if is_beta => beta.write(port, value, cable),
            (Some(value), true) => upd765.write_data(value, cable),
            (Some(_), false) => {}
        }
        0xFF
    }

    /// Brings the controller that is fitted up to `now`.
    fn run_disk<'a>(
        &'a mut self,
        memory: &Memory,
        now: u32,
        host: &'a mut dyn Host,
    ) -> (&'a mut Upd765, &'a mut Beta, Cable<'a>) {
        let DiskSystem {
            drive,
            upd765,
            beta,
        } = &mut self.disk;
        drive.follow(self.frame_start + u64::from(now));
        let mut cable = Cable {
            drive,
            host,
            activity: &mut self.activity,
            byte_time: (self.model.cpu_hz() / BYTES_A_SECOND).into(),
            is_fast: self.loading == Loading::Fast,
        };
        if self.model.spec().has_dos() {
            beta.controller.run(&mut cable);
        } else {
            upd765.is_motor_on = memory.plus3_paging() & MOTOR != 0;
            upd765.run(&mut cable);
        }
        (upd765, beta, cable)
    }
}
