//! The WD1793 disk controller, at 1 MHz and in double density, after Western Digital's data sheet.

use super::drive::{Cable, Passing};
use crate::{
    disk::{Fault, Sector, Track},
    formats::disk::layout::{CRC_LEN, DATA_START, ID_END, TRACK_BYTES, WRITE_CRC},
    state::Fields,
};

const BUSY: u8 = 0x01;
const CRC_ERROR: u8 = 0x08;
/// Of a sector, or of the track that a move was to be verified on.
const NOT_FOUND: u8 = 0x10;
const PROTECTED: u8 = 0x40;
const NOT_READY: u8 = 0x80;
/// After a command that moves the head.
const INDEX: u8 = 0x02;
const TRACK_0: u8 = 0x04;
const HEAD_LOADED: u8 = 0x20;
/// After the others.
const DATA_REQUEST: u8 = 0x02;
const LOST_DATA: u8 = 0x04;
const DELETED: u8 = 0x20;

const STEP_MS: [u64; 4] = [6, 12, 20, 30];
const SETTLING_MS: u64 = 30;
/// Turns of the disk after which a search is given up, and after which an idle head is lifted.
const SEARCH_TURNS: u64 = 5;
const IDLE_TURNS: u64 = 15;
const ID_LEN: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Restore,
    Seek,
    Step,
    ReadSector,
    WriteSector,
    ReadAddress,
    ReadTrack,
    WriteTrack,
}

/// What is to be done when the drive's clock says that it is due.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Idle,
    /// Idle, but with an interrupt at each index pulse.
    WatchingIndex,
    Starting,
    Stepping,
    Finding,
    Transferring,
    Ending,
}

#[derive(Clone)]
pub struct Wd1793 {
    pub track: u8,
    pub sector: u8,
    data: u8,
    code: u8,
    /// The bits that the last command has set.
    status: u8,
    phase: Phase,
    pub is_interrupting: bool,
    /// Whether the status is that of a transfer, and not of a move.
    shows_transfer: bool,
    is_head_loaded: bool,
    steps_outwards: bool,
    /// The sector that is being transferred, by its index on the track, and how far that has come.
    place: u8,
    offset: u16,
    length: u16,
    /// The wires from the interface: whether they choose the one drive that there is, and which side.
    pub has_drive: bool,
    pub side: u8,
}

impl Wd1793 {
    pub const OFF: Self = Self {
        track: 0,
        sector: 0,
        data: 0,
        code: 0,
        status: 0,
        phase: Phase::Idle,
        is_interrupting: false,
        shows_transfer: false,
        is_head_loaded: false,
        steps_outwards: false,
        place: 0,
        offset: 0,
        length: 0,
        has_drive: false,
        side: 0,
    };

    fn command(&self) -> Command {
        match self.code >> 4 {
            0 => Command::Restore,
            1 => Command::Seek,
            2..=7 => Command::Step,
            8 | 9 => Command::ReadSector,
            10 | 11 => Command::WriteSector,
            12 | 13 => Command::ReadAddress,
            14 => Command::ReadTrack,
            _ => Command::WriteTrack,
        }
    }

    fn is_busy(&self) -> bool {
        !matches!(self.phase, Phase::Idle | Phase::WatchingIndex)
    }

    fn is_ready(&self, cable: &Cable) -> bool {
        self.has_drive && cable.disk().is_some()
    }

    fn is_at_track_0(&self, cable: &Cable) -> bool {
        self.has_drive && cable.drive.cylinder == 0
    }

    pub fn run(&mut self, cable: &mut Cable) {
        while self.phase != Phase::Idle && cable.is_due() {
            match self.phase {
                Phase::Starting => self.start(cable),
                Phase::Stepping => self.step(cable),
                Phase::Finding => self.find(cable),
                Phase::Transferring => self.transfer(cable),
                Phase::WatchingIndex => {
                    self.is_interrupting |= self.is_ready(cable);
                    self.watch_index(cable);
                }
                Phase::Ending | Phase::Idle => {
                    (self.phase, self.is_interrupting) = (Phase::Idle, true);
                    cable.drive.is_requesting = false;
                }
            }
        }
        if !self.is_busy() && cable.drive.now() >= cable.index_time(IDLE_TURNS) {
            self.is_head_loaded = false;
        }
    }

    /// The CPU is looking at the status, or at the interrupt and request lines.
    pub fn poll(&mut self, cable: &mut Cable) {
        if self.is_busy() {
            cable.poll();
            self.run(cable);
        }
    }

    pub fn read_status(&mut self, cable: &mut Cable) -> u8 {
        self.poll(cable);
        self.is_interrupting = false;
        let bit = |is_set, bit| if is_set { bit } else { 0 };
        let is_ready = self.is_ready(cable);
        let live = if self.shows_transfer {
            bit(cable.drive.is_requesting, DATA_REQUEST)
        } else {
            // The Beta runs the motor while the head is loaded.
            bit(
                is_ready && self.is_head_loaded && cable.is_at_index(),
                INDEX,
            ) | bit(self.is_at_track_0(cable), TRACK_0)
                | bit(self.is_head_loaded, HEAD_LOADED)
                | bit(is_ready && cable.is_write_protected(), PROTECTED)
        };
        self.status | live | bit(self.is_busy(), BUSY) | bit(!is_ready, NOT_READY)
    }

    pub fn read_data(&mut self, cable: &mut Cable) -> u8 {
        cable.drive.serve();
        self.data
    }

    pub fn write_data(&mut self, value: u8, cable: &mut Cable) {
        cable.drive.serve();
        self.data = value;
    }

    pub fn write_command(&mut self, code: u8, cable: &mut Cable) {
        cable.drive.lose_patience();
        self.run(cable);
        if code >> 4 == 0xD {
            return self.force_interrupt(code, cable);
        }
        if !self.is_busy() || self.phase == Phase::Starting {
            self.stop(cable);
            (self.code, self.status, self.shows_transfer) = (code, 0, code >= 0x80);
            self.phase = Phase::Starting;
            cable.pass_bytes(1);
        }
    }

    /// While the reset line is low.
    pub fn reset(&mut self, cable: &mut Cable) {
        self.stop(cable);
        (self.sector, self.status) = (1, 0);
        (self.shows_transfer, self.is_head_loaded) = (false, false);
    }

    fn stop(&mut self, cable: &mut Cable) {
        (self.phase, self.is_interrupting) = (Phase::Idle, false);
        (cable.drive.is_requesting, cable.drive.due) = (false, cable.drive.now());
    }

    /// `1101 NOW INDEX xx`. The two conditions that wait for the disk to be changed are left out.
    fn force_interrupt(&mut self, code: u8, cable: &mut Cable) {
        if !self.is_busy() {
            (self.status, self.shows_transfer) = (0, false);
        } else if self.phase == Phase::Transferring && self.offset > 0 {
            self.write_buffer(cable);
        }
        self.stop(cable);
        self.is_interrupting = code & 0x08 != 0;
        if code & 0x04 != 0 {
            self.watch_index(cable);
        }
    }

    fn watch_index(&mut self, cable: &mut Cable) {
        cable.drive.due = cable.drive.now();
        (self.phase, cable.drive.due) = (Phase::WatchingIndex, cable.index_time(1));
    }

    fn end_with(&mut self, status: u8) {
        (self.phase, self.status) = (Phase::Ending, self.status | status);
    }

    /// A move is `0xxx LOAD VERIFY RR`, and a transfer has the bit for settling where that has VERIFY.
    fn start(&mut self, cable: &mut Cable) {
        let command = self.command();
        cable.pass_bytes(1);
        (self.offset, self.phase) = (0, Phase::Stepping);
        if !self.shows_transfer {
            self.is_head_loaded = self.code & 0x08 != 0;
            if command == Command::Restore {
                (self.track, self.data) = (0xFF, 0);
            }
        } else if !self.is_ready(cable) {
            self.end_with(0);
        } else if matches!(command, Command::WriteSector | Command::WriteTrack)
            && cable.is_write_protected()
        {
            self.end_with(PROTECTED);
        } else {
            self.load_head(cable);
        }
    }

    fn load_head(&mut self, cable: &mut Cable) {
        (self.is_head_loaded, self.phase) = (true, Phase::Finding);
        if self.code & 0x04 != 0 {
            cable.drive.due += cable.milliseconds(SETTLING_MS);
        }
    }

    /// The steps are `0 DD UPDATE ....`: the same way again, inwards or outwards.
    fn step(&mut self, cable: &mut Cable) {
        let is_single = self.command() == Command::Step;
        let mut is_there = if is_single {
            self.steps_outwards =
                self.code & 0x60 == 0x60 || self.code < 0x40 && self.steps_outwards;
            self.offset > 0
        } else {
            if self.data != self.track {
                self.steps_outwards = self.data < self.track;
            }
            self.data == self.track
        };
        if !is_there && self.steps_outwards && self.is_at_track_0(cable) {
            (self.track, is_there) = (0, true);
        }
        if !is_there {
            let step = if self.steps_outwards { -1 } else { 1 };
            if !is_single || self.code & 0x10 != 0 {
                self.track = self.track.wrapping_add_signed(step);
            }
            if self.has_drive {
                cable.step(step.into());
            }
            self.offset = 1;
            cable.drive.due += cable.milliseconds(STEP_MS[usize::from(self.code & 3)]);
        } else if self.command() == Command::Restore && !self.is_at_track_0(cable) {
            self.end_with(NOT_FOUND);
        } else if self.code & 0x04 != 0 {
            self.load_head(cable);
        } else {
            self.end_with(0);
        }
    }

    /// A sector's command is `10x MULTIPLE SIDE SETTLE COMPARE-SIDE DELETED`.
    fn is_wanted(&self, sector: &Sector) -> bool {
        let id = sector.id;
        let is_on_side = self.code & 0x02 == 0 || id.head & 1 == self.code >> 3 & 1;
        let is_named = id.cylinder == self.track && id.number == self.sector && is_on_side;
        match self.command() {
            Command::ReadSector => is_named && sector.fault != Some(Fault::NoData),
            Command::WriteSector => is_named,
            Command::ReadAddress => true,
            _ => id.cylinder == self.track,
        }
    }

    fn find(&mut self, cable: &mut Cable) {
        let command = self.command();
        cable.drive.side = self.side;
        cable.drive.clear_buffer();
        cable.activity.used_disk = true;
        (self.offset, self.phase) = (0, Phase::Transferring);
        if matches!(command, Command::ReadTrack | Command::WriteTrack) {
            (self.length, cable.drive.due) = (TRACK_BYTES as u16, cable.index_time(1));
            if command == Command::WriteTrack {
                cable.drive.request();
            }
            return;
        }
        let is_good =
            |it: &Passing| it.sector.fault != Some(Fault::IdCrc) || command == Command::ReadAddress;
        let wanted =
            || (cable.sectors_ahead()).filter(|it| self.has_drive && self.is_wanted(it.sector));
        let Some(found) = wanted().find(is_good) else {
            let crc_error = wanted().next().map_or(0, |_| CRC_ERROR);
            cable.drive.due = cable.index_time(SEARCH_TURNS);
            return self.end_with(NOT_FOUND | crc_error);
        };
        let (time, is_deleted) = (found.time, found.sector.is_deleted);
        (self.place, self.length) = (found.place, 128 << (found.sector.id.size_code & 3));
        cable.drive.due = time;
        match command {
            Command::ReadAddress => {
                self.length = ID_LEN as u16;
                cable.drive.due -= (ID_LEN as u64 - 1) * cable.byte_time;
            }
            Command::ReadSector => {
                self.status = self.status & !DELETED | if is_deleted { DELETED } else { 0 };
                cable.pass_bytes(DATA_START - ID_END + 1);
            }
            Command::WriteSector => {
                cable.drive.request();
                cable.pass_bytes(DATA_START - ID_END);
            }
            _ => self.end_with(0),
        }
    }

    fn transfer(&mut self, cable: &mut Cable) {
        let (command, offset) = (self.command(), usize::from(self.offset));
        let is_lost = cable.drive.is_requesting;
        self.status |= if is_lost { LOST_DATA } else { 0 };
        cable.activity.used_disk = true;
        cable.pass_bytes(1);
        if self.offset >= self.length {
            return self.end_field(cable);
        }
        self.offset += 1;
        if matches!(command, Command::WriteSector | Command::WriteTrack) {
            if is_lost && offset == 0 {
                return self.end_with(0);
            }
            cable.drive.push(if is_lost { 0 } else { self.data });
            if command == Command::WriteTrack && self.data == WRITE_CRC && !is_lost {
                self.offset += 1;
                cable.pass_bytes(1);
            }
            cable.drive.is_requesting = false;
            if self.offset >= self.length {
                return;
            }
        } else {
            let byte = cable.track().map(|track| match command {
                Command::ReadTrack => track.raw_byte(offset),
                Command::ReadSector => track.data_byte(self.place.into(), offset),
                _ => (cable.sector(self.place)).map_or(0, |it| it.id_field()[offset % ID_LEN]),
            });
            self.data = byte.unwrap_or(0);
        }
        cable.drive.request();
        if is_lost {
            cable.drive.lose_patience();
        }
    }

    fn end_field(&mut self, cable: &mut Cable) {
        let sector = cable.sector(self.place);
        let (fault, cylinder) = sector.map_or((None, 0), |it| (it.fault, it.id.cylinder));
        cable.drive.lose_patience();
        cable.pass_bytes(CRC_LEN - 1);
        self.write_buffer(cable);
        match self.command() {
            Command::ReadAddress => {
                self.sector = cylinder;
                self.end_with(if fault == Some(Fault::IdCrc) {
                    CRC_ERROR
                } else {
                    0
                });
            }
            Command::ReadSector if fault.is_some() => self.end_with(CRC_ERROR),
            Command::ReadSector | Command::WriteSector if self.code & 0x10 != 0 => {
                (self.sector, self.phase) = (self.sector.wrapping_add(1), Phase::Finding);
                cable.drive.is_requesting = false;
            }
            _ => self.end_with(0),
        }
    }

    /// Puts on the disk what a command has written so far, if it is one that writes.
    fn write_buffer(&self, cable: &mut Cable) {
        match self.command() {
            Command::WriteSector => cable.write_sector(self.place, |sector| {
                sector.is_deleted = self.code & 0x01 != 0;
                sector.fault = (self.offset < self.length).then_some(Fault::DataCrc);
            }),
            Command::WriteTrack => cable.write_track(Track::of_format_bytes(cable.drive.buffer())),
            _ => {}
        }
    }

    pub fn fields(&mut self, fields: &mut Fields) {
        use Phase::*;
        let registers = [&mut self.track, &mut self.sector, &mut self.data];
        let rest = [&mut self.code, &mut self.status, &mut self.place];
        (registers.into_iter().chain(rest)).for_each(|byte| fields.any(byte));
        let phases = [
            Idle,
            WatchingIndex,
            Starting,
            Stepping,
            Finding,
            Transferring,
            Ending,
        ];
        fields.choice(&mut self.phase, &phases);
        fields.flags([
            &mut self.is_interrupting,
            &mut self.shows_transfer,
            &mut self.is_head_loaded,
            &mut self.steps_outwards,
            &mut self.has_drive,
        ]);
        fields.up_to(&mut self.side, 1);
        fields.any(&mut self.offset);
        fields.up_to(&mut self.length, TRACK_BYTES as u16);
    }
}
