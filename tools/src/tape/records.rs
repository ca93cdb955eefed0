//! The bytes on a tape, each run of them matched with the header that announces it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use zedex_core::{
    picture::SCREEN_LEN,
    tape::{Block, Content, Damage, FileKind, Header, Tape, TapeError, Timings, checksum},
};

use super::{basic, demodulate};

/// Bytes from flag to checksum: those of a block, or some that were heard in a recording.
pub(super) struct Record<'a> {
    pub(super) bytes: Cow<'a, [u8]>,
    pub(super) role: Role,
    /// Whether they have a pilot and the ROM's timings, and so should have its checksum.
    pub(super) is_rom_speed: bool,
    is_cut_short: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Role {
    Header(Header),
    /// The file that a header announces.
    File(Header),
    Headerless,
}

/// What a header announces, as a list and a manifest both name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum FileType {
    Program,
    Numbers,
    Characters,
    Code,
    Screen,
}

impl FileType {
    pub(super) fn of(header: &Header) -> Self {
        match header.kind {
            FileKind::Program => Self::Program,
            FileKind::Numbers => Self::Numbers,
            FileKind::Characters => Self::Characters,
            FileKind::Bytes if header.is_screen() => Self::Screen,
            FileKind::Bytes => Self::Code,
        }
    }

    pub(super) fn kind(self) -> FileKind {
        match self {
            Self::Program => FileKind::Program,
            Self::Numbers => FileKind::Numbers,
            Self::Characters => FileKind::Characters,
            Self::Code | Self::Screen => FileKind::Bytes,
        }
    }
}

impl Record<'_> {
    pub(super) fn flag(&self) -> u8 {
        self.bytes[0]
    }

    /// The bytes without flag and checksum.
    pub(super) fn payload(&self) -> &[u8] {
        &self.bytes[1..self.bytes.len() - usize::from(self.has_checksum())]
    }

    fn has_checksum(&self) -> bool {
        self.bytes.len() > 1 && !self.is_cut_short
    }

    /// `None` for a lone flag. The ROM reads no further than a header's 19 bytes.
    pub(super) fn is_checksum_ok(&self) -> Option<bool> {
        let read = match self.role {
            Role::Header(_) => &self.bytes[..Header::BLOCK_LEN],
            _ => &self.bytes,
        };
        (read.len() > 1).then(|| !self.is_cut_short && checksum(read) == 0)
    }

    /// The header that it is, or that announces it.
    pub(super) fn header(&self) -> Option<Header> {
        match self.role {
            Role::Header(header) | Role::File(header) => Some(header),
            Role::Headerless => None,
        }
    }

    pub(super) fn name(&self) -> Option<String> {
        Some(basic::name_to_text(&self.header()?.name))
    }

    /// Its BASIC lines, without the variables, if it is a program.
    pub(super) fn program(&self) -> Option<&[u8]> {
        match self.role {
            Role::File(header) if header.kind == FileKind::Program => {
                let payload = self.payload();
                Some(&payload[..payload.len().min(header.parameter2.into())])
            }
            _ => None,
        }
    }

    /// Anything of a screen's length is taken for one, since screens are loaded anywhere.
    pub(super) fn screen(&self) -> Option<&[u8; SCREEN_LEN]> {
        let is_bytes = self.header().is_none_or(|h| h.kind == FileKind::Bytes);
        self.payload().try_into().ok().filter(|_| is_bytes)
    }
}

/// Each block of a tape with its records: one if it is made of bytes, any number in a recording.
pub(super) fn records<'a>(
    tape: &Tape<'a>,
) -> impl Iterator<Item = (Block<'a>, Vec<Record<'a>>)> + use<'a> {
    let mut announced = None;
    tape.all_blocks().map(move |block| {
        let mut records = match block.data() {
            Some([]) => Vec::new(),
            Some(bytes) => vec![stored(&block, bytes)],
            None => heard(&block),
        };
        for record in &mut records {
            let fits = |header: &Header| usize::from(header.length) + 2 == record.bytes.len();
            record.role = match (announced.take(), Header::parse(&record.bytes)) {
                (_, Some(header)) if record.bytes.len() == Header::BLOCK_LEN => {
                    Role::Header(header)
                }
                (Some(header), _) if record.flag() == 0xFF || fits(&header) => Role::File(header),
                (_, Some(header)) if record.bytes.len() < 2 * Header::BLOCK_LEN => {
                    Role::Header(header)
                }
                _ => Role::Headerless,
            };
            if let Role::Header(header) = record.role {
                announced = Some(header);
            }
        }
        (block, records)
    })
}

fn stored<'a>(block: &Block<'a>, bytes: &'a [u8]) -> Record<'a> {
    let rom = Timings::rom(0);
    Record {
        bytes: bytes.into(),
        role: Role::Headerless,
        is_rom_speed: match block.content {
            Content::Standard(_) => true,
            Content::Turbo(data) => data.timings.suit_the_rom() && data.bits % 8 == 0,
            Content::Sequences(data) => {
                data.pairs() == Some((rom.zero, rom.one)) && data.bits % 8 == 0
            }
            _ => false,
        },
        is_cut_short: matches!(
            block.damage(),
            Some(TapeError::Damaged {
                cause: Damage::CutShort,
                ..
            })
        ),
    }
}

fn heard(block: &Block<'_>) -> Vec<Record<'static>> {
    /// Runs of pulses that take fewer bytes than this are a pilot, not a recording.
    const SHORTEST_RECORDING: usize = 256;
    let most_pulses = match block.content {
        Content::Direct(_) | Content::Recording(_) => usize::MAX,
        Content::PulseRuns(_) if block.bytes.len() >= SHORTEST_RECORDING => {
            // A few bytes of runs can stand for millions of pulses, but then not for bits.
            20_000 + 32 * block.bytes.len()
        }
        _ => return Vec::new(),
    };
    let mut pulses = block.pulses().take(most_pulses).map(|(_, length)| length);
    let (mut records, mut window) = (Vec::new(), Vec::new());
    loop {
        window.extend(pulses.by_ref().take(demodulate::WINDOW - window.len()));
        let is_last = window.len() < demodulate::WINDOW;
        let (found, settled) = demodulate::settled_blocks(&window, is_last);
        records.extend(found.into_iter().map(|found| Record {
            is_rom_speed: found.timings.suit_the_rom() && found.bits % 8 == 0,
            bytes: found.bytes.into(),
            role: Role::Headerless,
            is_cut_short: false,
        }));
        if is_last {
            return records;
        }
        window.drain(..settled);
    }
}

/// A BASIC program on a tape.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Program {
    /// Its name, in the notation of a listing.
    pub name: String,
    /// The line at which it starts by itself.
    pub autostart: Option<u16>,
    /// Its lines as they are stored, for [`basic::listing`].
    pub lines: Vec<u8>,
}

/// The BASIC programs on a tape, in order.
pub fn programs<'a>(tape: &Tape<'a>) -> impl Iterator<Item = Program> + use<'a> {
    let all = records(tape).flat_map(|(_, records)| records);
    all.filter_map(|record| {
        Some(Program {
            lines: record.program()?.to_vec(),
            name: record.name()?,
            autostart: record.header()?.autostart(),
        })
    })
}
