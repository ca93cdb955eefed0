//! The uPD765's commands that find sectors, and read, write or compare them.

use super::{ABNORMAL, Command, NOT_READY, Phase, Upd765, protection};
use crate::{
    disk::{Fault, Sector, SectorId, Track},
    formats::disk::layout::{CRC_LEN, DATA_START, ID_END, TRACK_BYTES},
    machine::disk::drive::{Cable, Passing},
    state::Fields,
};

/// ST1.
const NO_MARK: u8 = 0x01;
const NOT_WRITABLE: u8 = 0x02;
const NOT_FOUND: u8 = 0x04;
const OVERRUN: u8 = 0x10;
const CRC_ERROR: u8 = 0x20;
const END_OF_TRACK: u8 = 0x80;
/// ST2.
const NO_DATA_MARK: u8 = 0x01;
const BAD_CYLINDER: u8 = 0x02;
const SCAN_FAILED: u8 = 0x04;
const SCAN_EQUAL: u8 = 0x08;
const WRONG_CYLINDER: u8 = 0x10;
const DATA_CRC_ERROR: u8 = 0x20;
const OTHER_MARK: u8 = 0x40;

/// In a command's first byte.
const SKIP: u8 = 0x20;
const MULTI_TRACK: u8 = 0x80;
/// In its second.
const HEAD: u8 = 0x04;
/// The places of its other bytes.
const H: usize = 3;
const R: usize = 4;
const LAST_SECTOR: usize = 6;
const LENGTH: usize = 8;

const ID_LEN: u16 = 4;

/// The sector that is passing the head.
#[derive(Clone)]
pub struct Transfer {
    /// Its index on the track.
    place: u8,
    offset: u16,
    length: u16,
    /// Those that this command has finished.
    sectors_done: u8,
    /// Of sectors with a bad CRC, since the reset.
    bad_reads: u8,
}

impl Transfer {
    pub const NONE: Self = Self {
        place: 0,
        offset: 0,
        length: 0,
        sectors_done: 0,
        bad_reads: 0,
    };

    pub fn fields(&mut self, fields: &mut Fields) {
        fields.any(&mut self.place);
        fields.any(&mut self.offset);
        fields.any(&mut self.length);
        fields.any(&mut self.sectors_done);
        fields.any(&mut self.bad_reads);
    }
}

/// Of a sector that is read as `size` bytes. One that is longer than its track runs over its own
/// start, which some images that hold only a track's worth of it do not mark.
fn has_bad_crc(sector: &Sector, size: usize) -> bool {
    let runs_over = size > TRACK_BYTES && sector.data.len() < size;
    sector.fault.is_some() || sector.id.size() != size || runs_over
}

impl Upd765 {
    fn id(&self) -> SectorId {
        let [_, _, c, h, r, n, ..] = self.command;
        [c, h, r, n].into()
    }

    /// The status is given when the drive's clock has come to what is due.
    fn fail(&mut self, st1: u8, st2: u8) {
        let [old_st0, old_st1, old_st2] = self.status;
        self.status = [old_st0 | ABNORMAL, old_st1 | st1, old_st2 | st2];
        self.phase = Phase::Ending;
    }

    pub(super) fn begin_transfer(&mut self, cable: &mut Cable) {
        let command = self.command();
        (self.status, self.transfer.sectors_done, self.phase) = ([0; 3], 0, Phase::Finding);
        cable.drive.due = cable.drive.now().max(self.seek_end);
        if !self.is_ready(cable) {
            self.status[0] = NOT_READY;
            self.fail(0, 0);
        } else if matches!(command, Command::Write { .. } | Command::Format)
            && cable.is_write_protected()
        {
            self.fail(NOT_WRITABLE, 0);
        } else if matches!(command, Command::ReadTrack | Command::Format) {
            cable.drive.due = cable.index_time(1);
        }
    }

    pub(super) fn find(&mut self, cable: &mut Cable) {
        // A drive with one head pays no heed to the line that chooses.
        let has_two_sides = cable.disk().is_some_and(|disk| disk.sides() == 2);
        cable.drive.side = u8::from(has_two_sides && self.command[1] & HEAD != 0);
        cable.drive.clear_buffer();
        let (command, id) = (self.command(), self.id());
        (self.transfer.offset, self.phase) = (0, Phase::Transferring);
        if command == Command::Format {
            self.transfer.length = ID_LEN * u16::from(self.command[3]);
            return cable.pass_bytes(DATA_START);
        }
        let Some(found) = self.wanted_sector(cable) else {
            return self.give_up(cable);
        };
        let (time, sector) = (found.time, found.sector);
        let (own_id, fault, is_deleted) = (sector.id, sector.fault, sector.is_deleted);
        self.transfer.place = found.place;
        self.transfer.length = match id.size_code {
            0 => self.command[LENGTH].min(128).into(),
            _ => id.size() as u16,
        };
        cable.drive.due = time;
        if command == Command::ReadId {
            self.command[2..6].copy_from_slice(&<[u8; 4]>::from(own_id));
            self.phase = Phase::Ending;
            return;
        }
        cable.pass_bytes(DATA_START - ID_END);
        match (command, fault) {
            (Command::ReadTrack, Some(Fault::IdCrc)) => self.status[1] |= CRC_ERROR,
            (Command::ReadTrack, None | Some(Fault::DataCrc)) => {
                self.status[1] |= if own_id == id { 0 } else { NOT_FOUND };
            }
            (_, Some(Fault::IdCrc)) => self.fail(CRC_ERROR, 0),
            (Command::Write { .. }, _) => {}
            (_, Some(Fault::NoData)) => self.fail(NO_MARK, NO_DATA_MARK),
            _ if is_deleted != (command == Command::Read { deleted: true }) => {
                self.status[2] |= OTHER_MARK;
                if self.command[0] & SKIP != 0 {
                    cable.pass_bytes(id.size());
                    self.next_sector();
                }
            }
            _ => {}
        }
        if command == Command::Scan && self.phase == Phase::Transferring {
            self.transfer.length = id.size() as u16;
            self.status[2] = self.status[2] & !SCAN_FAILED | SCAN_EQUAL;
        }
    }

    fn wanted_sector<'a>(&self, cable: &'a Cable) -> Option<Passing<'a>> {
        let transfer = &self.transfer;
        // Sectors that are packed tighter than an image can tell still follow one another.
        let next_in_list = cable.track().and_then(|track| {
            let last = track.sectors.get(usize::from(transfer.place))?;
            let was_within = transfer.sectors_done > 0 && last.data.len() >= transfer.length.into();
            was_within.then(|| (usize::from(transfer.place) + 1) % track.sectors.len())
        });
        cable.sectors_ahead().find(|it| match self.command() {
            Command::ReadId => it.sector.fault != Some(Fault::IdCrc),
            Command::ReadTrack => next_in_list.is_none_or(|next| next == it.place.into()),
            _ => it.sector.id == self.id(),
        })
    }

    /// The index hole passes twice, and the sector does not.
    fn give_up(&mut self, cable: &mut Cable) {
        let cylinders = cable.sectors_ahead().map(|it| it.sector.id.cylinder);
        let st2 = cylinders.fold(0, |st2, cylinder| match cylinder {
            _ if cylinder == self.id().cylinder => st2,
            0xFF => st2 | BAD_CYLINDER,
            _ => st2 | WRONG_CYLINDER,
        });
        match cable.track() {
            _ if self.command() == Command::ReadId => self.fail(NO_MARK | NOT_FOUND, 0),
            None => self.fail(NO_MARK, 0),
            Some(_) => self.fail(NOT_FOUND, st2),
        }
        cable.drive.due = cable.index_time(2);
    }

    pub(super) fn transfer(&mut self, cable: &mut Cable) {
        let Transfer {
            place,
            offset,
            length,
            bad_reads,
            ..
        } = self.transfer;
        let is_overrun = core::mem::take(&mut cable.drive.is_requesting);
        if (is_overrun || offset >= length) && self.command().reads() {
            let is_bad = cable.sector(place).is_some_and(|it| it.fault.is_some());
            self.transfer.bad_reads = bad_reads.wrapping_add(is_bad.into());
        }
        if is_overrun {
            self.write_buffer(false, cable);
            cable.pass_bytes(length.saturating_sub(offset).into());
            return self.fail(OVERRUN, 0);
        }
        if offset >= length {
            cable.pass_bytes(CRC_LEN);
            self.write_buffer(true, cable);
            return self.end_sector(cable);
        }
        let read = |track| protection::read(track, place.into(), offset.into(), bad_reads);
        self.data = cable.track().map_or(0, read);
        self.transfer.offset += 1;
        cable.drive.request();
        // Formatting asks for each ID as its turn comes.
        let ends_id = self.command() == Command::Format && (offset + 1).is_multiple_of(ID_LEN);
        cable.pass_bytes(match ends_id {
            true => self.formatted_span() - usize::from(ID_LEN - 1),
            false => 1,
        });
    }

    /// A scan is `xxx1 EE01`: for equal, or for the disk's bytes to be no higher or no lower. 0xFF matches all.
    pub(super) fn take_byte(&mut self, value: u8, cable: &mut Cable) {
        if self.command() != Command::Scan {
            cable.drive.push(value);
        } else if value != self.data && value != 0xFF && self.data != 0xFF {
            let is_met = match self.command[0] & 0x0C {
                0x08 => self.data < value,
                0x0C => self.data > value,
                _ => false,
            };
            self.status[2] = self.status[2] & !SCAN_EQUAL | if is_met { 0 } else { SCAN_FAILED };
        }
    }

    /// Formatting is told N, the count of sectors, the gap and the filler.
    fn formatted_size(&self) -> usize {
        SectorId::from([0, 0, 0, self.command[2]])
            .size()
            .min(TRACK_BYTES)
    }

    fn formatted_span(&self) -> usize {
        DATA_START + self.formatted_size() + CRC_LEN + usize::from(self.command[4])
    }

    fn write_buffer(&self, is_whole: bool, cable: &mut Cable) {
        match self.command() {
            Command::Write { deleted } => cable.write_sector(self.transfer.place, |sector| {
                let size = sector.id.size();
                sector.data.resize(size.min(TRACK_BYTES), 0);
                sector.is_deleted = deleted;
                sector.fault = (!is_whole || size > TRACK_BYTES).then_some(Fault::DataCrc);
            }),
            Command::Format => {
                let [_, _, _, _, gap, filler, ..] = self.command;
                let ids = cable.drive.buffer().as_chunks::<4>().0;
                // What goes on past the index hole wipes out the beginning.
                let most = ((TRACK_BYTES + usize::from(gap)) / self.formatted_span()).max(1);
                let sector = |&id: &[u8; 4]| {
                    let mut sector = Sector::new(id, alloc::vec![filler; self.formatted_size()]);
                    sector.fault =
                        (sector.id.size() != sector.data.len()).then_some(Fault::DataCrc);
                    sector.data.truncate(sector.id.size());
                    sector
                };
                let sectors = ids[ids.len().saturating_sub(most)..]
                    .iter()
                    .map(sector)
                    .collect();
                cable.write_track(Track {
                    sectors,
                    gap,
                    filler,
                });
            }
            _ => {}
        }
    }

    fn end_sector(&mut self, cable: &mut Cable) {
        let (command, size) = (self.command(), self.id().size());
        let sector = cable.sector(self.transfer.place);
        let is_bad = sector.is_none_or(|it| has_bad_crc(it, size));
        self.transfer.sectors_done = self.transfer.sectors_done.wrapping_add(1);
        let is_last = self.command[R] == self.command[LAST_SECTOR];
        match command {
            Command::Format => (self.phase, cable.drive.due) = (Phase::Ending, cable.index_time(1)),
            Command::ReadTrack => {
                if is_bad {
                    self.status[1] |= CRC_ERROR;
                    self.status[2] |= DATA_CRC_ERROR;
                }
                (self.command[R], self.phase) = (self.command[R].wrapping_add(1), Phase::Finding);
                if self.transfer.sectors_done == self.command[LAST_SECTOR] {
                    self.fail(END_OF_TRACK, 0);
                }
            }
            Command::Write { .. } => self.next_sector(),
            _ if is_bad => self.fail(CRC_ERROR, DATA_CRC_ERROR),
            Command::Scan if self.status[2] & SCAN_FAILED == 0 => self.phase = Phase::Ending,
            // The data sheet does not say whether this end is a normal one. This is as Fuse has it.
            _ if self.status[2] & OTHER_MARK != 0 && self.command[0] & SKIP == 0 => match is_last {
                true => self.phase = Phase::Ending,
                false => self.fail(0, 0),
            },
            _ => self.next_sector(),
        }
    }

    /// With no terminal count, only the last sector ends a command, and that is an error.
    fn next_sector(&mut self) {
        let is_scan = self.command() == Command::Scan;
        let command = &mut self.command;
        self.phase = Phase::Finding;
        if command[R] != command[LAST_SECTOR] {
            let step = if is_scan && command[LENGTH] == 2 {
                2
            } else {
                1
            };
            let has_wrapped;
            (command[R], has_wrapped) = command[R].overflowing_add(step);
            if is_scan && has_wrapped {
                self.fail(NOT_FOUND, 0);
            }
        } else if command[0] & MULTI_TRACK != 0 && command[1] & HEAD == 0 {
            (command[1], command[H], command[R]) = (command[1] | HEAD, command[H] ^ 1, 1);
        } else if is_scan {
            self.phase = Phase::Ending;
        } else {
            self.fail(END_OF_TRACK, 0);
        }
    }
}
