//! The +3's uPD765A disk controller, after NEC's data sheet: its ports, and the commands that need
//! no sector. Its interrupt, DMA and terminal count are not wired, and only drive A is fitted.

mod protection;
mod transfer;

use super::drive::Cable;
use crate::state::Fields;

/// The main status register, whose low bits are the drives that have been told to seek.
const BUSY: u8 = 0x10;
const EXECUTING: u8 = 0x20;
const TO_CPU: u8 = 0x40;
const READY_FOR_BYTE: u8 = 0x80;

/// ST0, whose low bits are the head and the unit.
const NOT_READY: u8 = 0x08;
const EQUIPMENT_CHECK: u8 = 0x10;
const SEEK_END: u8 = 0x20;
const ABNORMAL: u8 = 0x40;
const INVALID: u8 = 0x80;

/// ST3, likewise.
const TWO_SIDED: u8 = 0x08;
const TRACK_0: u8 = 0x10;
const READY: u8 = 0x20;
const PROTECTED: u8 = 0x40;

const MOST_RECALIBRATE_STEPS: u8 = 77;
/// The drive stays ready for so long after its motor has been switched off.
const SPIN_DOWN_FRAMES: u8 = 15;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    ReadTrack,
    Specify,
    SenseDrive,
    Write { deleted: bool },
    Read { deleted: bool },
    Recalibrate,
    SenseInterrupt,
    ReadId,
    Format,
    Seek,
    Scan,
    Invalid,
}

impl Command {
    /// The first byte is `MULTI-TRACK MFM SKIP CCCCC`. Every track is taken to be in MFM.
    fn of(code: u8) -> Self {
        match code & 0x1F {
            0x02 => Self::ReadTrack,
            0x03 => Self::Specify,
            0x04 => Self::SenseDrive,
            0x05 => Self::Write { deleted: false },
            0x06 => Self::Read { deleted: false },
            0x07 => Self::Recalibrate,
            0x08 => Self::SenseInterrupt,
            0x09 => Self::Write { deleted: true },
            0x0A => Self::ReadId,
            0x0C => Self::Read { deleted: true },
            0x0D => Self::Format,
            0x0F => Self::Seek,
            0x11 | 0x19 | 0x1D => Self::Scan,
            _ => Self::Invalid,
        }
    }

    /// With its first byte.
    fn length(self) -> u8 {
        match self {
            Self::SenseInterrupt | Self::Invalid => 1,
            Self::SenseDrive | Self::Recalibrate | Self::ReadId => 2,
            Self::Specify | Self::Seek => 3,
            Self::Format => 6,
            Self::ReadTrack | Self::Write { .. } | Self::Read { .. } | Self::Scan => 9,
        }
    }

    fn reads(self) -> bool {
        matches!(self, Self::ReadTrack | Self::Read { .. })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Command,
    /// In these three it does the next thing when the drive's clock says that it is due.
    Finding,
    Transferring,
    Ending,
    Result,
}

#[derive(Clone)]
pub struct Upd765 {
    phase: Phase,
    /// The code, the head and unit, C, H, R, N, the last sector, a gap and a length. A shorter command
    /// leaves the rest as they were, and C to N change as it goes.
    command: [u8; 9],
    /// The bytes of the command that have come, or of the result that are left.
    count: u8,
    /// Its last byte first.
    result: [u8; 7],
    /// ST0 to ST2.
    status: [u8; 3],
    data: u8,
    step_rate: u8,
    /// For each unit: where its head is thought to be, and the ST0 of a seek that has not been sensed.
    cylinders: [u8; 4],
    seeks: [u8; 4],
    seek_end: u64,
    spin_frames: u8,
    pub is_motor_on: bool,
    transfer: transfer::Transfer,
}

impl Upd765 {
    pub const OFF: Self = Self {
        phase: Phase::Command,
        command: [0; 9],
        count: 0,
        result: [0; 7],
        status: [0; 3],
        data: 0,
        step_rate: 0,
        cylinders: [0; 4],
        seeks: [0; 4],
        seek_end: 0,
        spin_frames: 0,
        is_motor_on: false,
        transfer: transfer::Transfer::NONE,
    };

    fn command(&self) -> Command {
        Command::of(self.command[0])
    }

    fn is_executing(&self) -> bool {
        !matches!(self.phase, Phase::Command | Phase::Result)
    }

    fn head_and_unit(&self) -> u8 {
        self.command[1] & 7
    }

    /// Only one of the two lines that choose a unit is wired.
    fn has_drive(&self) -> bool {
        self.command[1] & 1 == 0
    }

    fn is_ready(&self, cable: &Cable) -> bool {
        self.has_drive() && cable.disk().is_some() && (self.is_motor_on || self.spin_frames > 0)
    }

    pub fn end_frame(&mut self) {
        self.spin_frames = match self.is_motor_on {
            true => SPIN_DOWN_FRAMES,
            false => self.spin_frames.saturating_sub(1),
        };
    }

    pub fn run(&mut self, cable: &mut Cable) {
        while self.is_executing() && cable.is_due() {
            cable.activity.used_disk = true;
            match self.phase {
                Phase::Finding => self.find(cable),
                Phase::Transferring => self.transfer(cable),
                _ => self.give_status(),
            }
        }
    }

    /// Protections time the IDs as they pass, so the wait for one is never left out.
    fn poll(&mut self, cable: &mut Cable) {
        if self.is_executing() && self.command() != Command::ReadId {
            cable.poll();
            self.run(cable);
        }
    }

    pub fn read_status(&mut self, cable: &mut Cable) -> u8 {
        self.poll(cable);
        let seeking = (self.seeks.iter()).rfold(0, |bits, &seek| bits << 1 | u8::from(seek != 0));
        let bit = |is_set, bit| if is_set { bit } else { 0 };
        seeking
            | match self.phase {
                Phase::Command => READY_FOR_BYTE | bit(self.count > 0, BUSY),
                Phase::Result => READY_FOR_BYTE | TO_CPU | BUSY,
                _ => {
                    BUSY | bit(self.command() != Command::ReadId, EXECUTING)
                        | bit(self.command().reads(), TO_CPU)
                        | bit(cable.drive.is_requesting, READY_FOR_BYTE)
                }
            }
    }

    pub fn read_data(&mut self, cable: &mut Cable) -> u8 {
        if self.phase == Phase::Result {
            self.count = self.count.saturating_sub(1);
            self.data = self.result[usize::from(self.count) % self.result.len()];
            if self.count == 0 {
                self.phase = Phase::Command;
            }
        } else if self.is_executing() && self.command().reads() {
            cable.drive.serve();
        }
        self.data
    }

    pub fn write_data(&mut self, value: u8, cable: &mut Cable) {
        if self.phase == Phase::Command {
            self.command[usize::from(self.count)] = value;
            self.count += 1;
            if self.count >= self.command().length() {
                self.count = 0;
                self.execute(cable);
            }
        } else if cable.drive.is_requesting && !self.command().reads() {
            cable.drive.serve();
            self.take_byte(value, cable);
        }
    }

    fn execute(&mut self, cable: &mut Cable) {
        let present = self.cylinders[usize::from(self.command[1] & 3)];
        match self.command() {
            Command::Specify => self.step_rate = self.command[1] >> 4,
            Command::SenseDrive => self.give(&[self.drive_status(cable)]),
            Command::Seek => {
                let wanted = self.command[2];
                self.seek(wanted, i16::from(wanted) - i16::from(present), cable);
            }
            Command::Recalibrate => {
                let steps = cable.drive.cylinder.min(MOST_RECALIBRATE_STEPS);
                self.seek(0, -i16::from(steps), cable);
            }
            Command::SenseInterrupt => self.sense_interrupt(cable),
            Command::Invalid => self.give(&[INVALID]),
            _ => self.begin_transfer(cable),
        }
    }

    /// A three-inch drive with no disk says that it is protected, by which +3DOS knows that it is there.
    fn drive_status(&self, cable: &Cable) -> u8 {
        let lines = [
            (
                cable.disk().is_some_and(|disk| disk.sides() == 2),
                TWO_SIDED,
            ),
            (cable.drive.cylinder == 0, TRACK_0),
            (self.is_ready(cable), READY),
            (cable.is_write_protected(), PROTECTED),
        ];
        let raised = lines.iter().filter(|line| line.0 && self.has_drive());
        raised.fold(self.head_and_unit(), |status, line| status | line.1)
    }

    fn seek(&mut self, cylinder: u8, steps: i16, cable: &mut Cable) {
        let unit = self.command[1] & 3;
        let mut status = SEEK_END | unit;
        if self.is_ready(cable) {
            self.cylinders[usize::from(unit)] = cylinder;
            cable.step(steps);
            // The +3 clocks the chip at half its rated speed.
            let step_ms = 2 * (16 - u64::from(self.step_rate));
            let length = cable.milliseconds(step_ms * u64::from(steps.unsigned_abs()));
            self.seek_end = cable.drive.now() + length;
            if self.command() == Command::Recalibrate && cable.drive.cylinder > 0 {
                status |= ABNORMAL | EQUIPMENT_CHECK;
            }
        } else {
            status |= ABNORMAL | NOT_READY;
        }
        self.seeks[usize::from(unit)] = status;
    }

    fn sense_interrupt(&mut self, cable: &mut Cable) {
        cable.skip_to(self.seek_end);
        match self.seeks.iter().position(|&status| status != 0) {
            Some(unit) if cable.drive.now() >= self.seek_end => {
                let status = core::mem::take(&mut self.seeks[unit]);
                self.give(&[status, self.cylinders[unit]]);
            }
            _ => self.give(&[INVALID]),
        }
    }

    fn give_status(&mut self) {
        let ([st0, st1, st2], [_, _, c, h, r, n, ..]) = (self.status, self.command);
        self.give(&[st0 | self.head_and_unit(), st1, st2, c, h, r, n]);
    }

    fn give(&mut self, bytes: &[u8]) {
        let result = &mut self.result[..bytes.len()];
        result.copy_from_slice(bytes);
        result.reverse();
        (self.phase, self.count) = (Phase::Result, bytes.len() as u8);
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        use Phase::*;
        let phases = [Command, Finding, Transferring, Ending, Result];
        fields.choice(&mut self.phase, &phases);
        fields.bytes(&mut self.command);
        fields.up_to(&mut self.count, self.command.len() as u8 - 1);
        fields.bytes(&mut self.result);
        fields.bytes(&mut self.status);
        fields.any(&mut self.data);
        fields.up_to(&mut self.step_rate, 15);
        fields.bytes(&mut self.cylinders);
        fields.bytes(&mut self.seeks);
        fields.up_to(&mut self.seek_end, 1 << 62);
        fields.any(&mut self.spin_frames);
        self.transfer.fields(fields);
    }
}
