//! Where a track's fields lie, and the gaps and marks between them, which images leave out.
//!
//! This is IBM's double-density layout, which both controllers write.

use super::{Fault, Sector, Track};

/// What passes the head in one turn, at 300 rpm and 250 kbit/s.
pub const TRACK_BYTES: usize = 6250;
/// From the start of a sector to the end of its ID, and to its first byte of data.
pub const ID_END: usize = 22;
pub const DATA_START: usize = 60;
pub const CRC_LEN: usize = 2;

/// From the index hole to the first sector.
const LEAD_IN: usize = 146;
/// No limit on a sector's length.
const WHOLE: usize = usize::MAX;
const USUAL_GAP: usize = 0x4E;
const GAP_BYTE: u8 = 0x4E;
const SYNC: u8 = 0xA1;
const ID_MARK: u8 = 0xFE;
const DATA_MARK: u8 = 0xFB;
const DELETED_MARK: u8 = 0xF8;

/// As a WD1793 formats a track, these stand for a sync byte and for a CRC.
const WRITE_SYNC: u8 = 0xF5;
pub const WRITE_CRC: u8 = 0xF7;

impl Track {
    /// The bytes that it takes with no gaps, if no sector has more than `most`.
    fn packed_len(&self, most: usize) -> usize {
        let spans = self.sectors.iter().map(|sector| sector.span().min(most));
        LEAD_IN + spans.sum::<usize>()
    }

    /// Where each sector starts, if none has more than `most` bytes.
    fn starts(&self, most: usize) -> impl Iterator<Item = usize> {
        let wanted = match self.gap {
            0 => USUAL_GAP,
            gap => gap.into(),
        };
        let room = TRACK_BYTES.saturating_sub(self.packed_len(most));
        let gap = wanted.min(room / self.sectors.len().max(1));
        self.sectors.iter().scan(LEAD_IN, move |next, sector| {
            let end = *next + sector.span().min(most) + gap;
            Some(core::mem::replace(next, end))
        })
    }

    /// Where each sector starts in a turn of the disk. Where there is more than fits, it is the
    /// longest sectors that run on over those that follow.
    pub(crate) fn angles(&self) -> impl Iterator<Item = usize> {
        let fits = |most| self.packed_len(most) <= TRACK_BYTES;
        let add_bit = |most: usize, bit: u32| most | usize::from(fits(most | 1 << bit)) << bit;
        self.starts(match fits(WHOLE) {
            true => WHOLE,
            false => (0..=TRACK_BYTES.ilog2()).rfold(0, add_bit),
        })
    }

    /// The byte at `offset` from the index hole, going round as often as need be.
    pub(crate) fn raw_byte(&self, offset: usize) -> u8 {
        let offset = offset % TRACK_BYTES.max(self.packed_len(WHOLE));
        let starts = self.starts(WHOLE);
        let passed = starts.zip(&self.sectors).take_while(|it| it.0 <= offset);
        match (passed.last(), offset) {
            (Some((start, sector)), _) => sector.raw_byte(offset - start),
            (None, 80..92) => 0,
            (None, 92..95) => 0xC2,
            (None, 95) => 0xFC,
            _ => GAP_BYTE,
        }
    }

    /// The byte at `offset` from the start of a sector's data, reading on through whatever follows.
    pub(crate) fn data_byte(&self, place: usize, offset: usize) -> u8 {
        let stored = self.sectors.get(place).and_then(|it| it.data.get(offset));
        stored.copied().unwrap_or_else(|| {
            let start = self.starts(WHOLE).nth(place).unwrap_or(0);
            self.raw_byte(start + DATA_START + offset)
        })
    }

    /// The track that a WD1793 makes of the bytes that it is given to format one.
    pub(crate) fn of_format_bytes(mut bytes: &[u8]) -> Self {
        let mut track = Self::default();
        let is_mark = |it: &[u8]| matches!(it, [WRITE_SYNC, ID_MARK | DELETED_MARK..=DATA_MARK]);
        while let Some(at) = bytes.windows(2).position(is_mark) {
            let mark = bytes[at + 1];
            bytes = &bytes[at + 2..];
            if let (ID_MARK, &[c, h, r, n, end, ..]) = (mark, bytes) {
                let mut sector = Sector::new([c, h, r, n], [].into());
                let fault = if end == WRITE_CRC {
                    Fault::NoData
                } else {
                    Fault::IdCrc
                };
                sector.fault = Some(fault);
                track.sectors.push(sector);
            } else if let Some(sector) = track.sectors.last_mut()
                && sector.fault == Some(Fault::NoData)
            {
                let size = 128 << (sector.id.size_code & 3);
                let is_data = |byte: &&u8| !matches!(**byte, WRITE_SYNC | WRITE_CRC);
                sector.data = bytes
                    .iter()
                    .take_while(is_data)
                    .take(size)
                    .copied()
                    .collect();
                let is_whole = sector.data.len() == size && bytes.get(size) == Some(&WRITE_CRC);
                sector.fault = (!is_whole).then_some(Fault::DataCrc);
                sector.is_deleted = mark < DATA_MARK - 1;
            }
        }
        track.sectors.truncate(255);
        track
    }
}

impl Sector {
    /// Its data as it lies on the track.
    fn field(&self) -> &[u8] {
        &self.data[..self.data.len().min(self.id.size())]
    }

    fn span(&self) -> usize {
        match self.has_data() {
            true => DATA_START + self.field().len() + CRC_LEN,
            false => DATA_START,
        }
    }

    /// C, H, R, N and their CRC.
    pub(crate) fn id_field(&self) -> [u8; 6] {
        let id @ [c, h, r, n] = <[u8; 4]>::from(self.id);
        let [high, low] = crc(ID_MARK, &id, self.fault == Some(Fault::IdCrc));
        [c, h, r, n, high, low]
    }

    fn raw_byte(&self, offset: usize) -> u8 {
        let mark = if self.is_deleted {
            DELETED_MARK
        } else {
            DATA_MARK
        };
        let data = self.field();
        match offset {
            ..12 => 0,
            12..15 => SYNC,
            15 => ID_MARK,
            16..ID_END => self.id_field()[offset - 16],
            _ if offset < 44 || offset >= self.span() || !self.has_data() => GAP_BYTE,
            44..56 => 0,
            56..59 => SYNC,
            59 => mark,
            _ => data.get(offset - DATA_START).copied().unwrap_or_else(|| {
                crc(mark, data, self.fault.is_some())[offset - DATA_START - data.len()]
            }),
        }
    }
}

/// CRC-16-CCITT of a field, with its sync bytes and its mark.
fn crc(mark: u8, bytes: &[u8], is_spoilt: bool) -> [u8; CRC_LEN] {
    let shift = |crc: u16, _| crc << 1 ^ if crc & 0x8000 == 0 { 0 } else { 0x1021 };
    let add = |crc: u16, &byte: &u8| (0..8).fold(crc ^ u16::from(byte) << 8, shift);
    let crc = [SYNC, SYNC, SYNC, mark]
        .iter()
        .chain(bytes)
        .fold(0xFFFF, add);
    (if is_spoilt { !crc } else { crc }).to_be_bytes()
}
