//! A file of either file system, described as a tape's header would describe it.

use std::ops::Range;

use zedex_core::{
    Model,
    disk::{
        Disk, Format, SaveError, plus3dos,
        trdos::{self, SECTOR_LEN},
    },
    picture::SCREEN_LEN,
    tape::{FileKind, Header},
};

use super::DiskToolError;
use crate::tape::basic;

/// On a TR-DOS disk, this and the line to start at follow a program's variables.
const TRAILER: [u8; 2] = [0x80, 0xAA];
/// A header's line and its second parameter, where there are none.
const NONE: u16 = 0x8000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tape) enum System {
    TrDos,
    Plus3Dos,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::tape) struct File {
    /// Its place in the catalogue.
    pub index: usize,
    /// Without padding. +3DOS's has its dot and ending.
    pub name: Vec<u8>,
    /// TR-DOS's type.
    pub letter: Option<u8>,
    /// +3DOS's user area.
    pub user: u8,
    /// Its name is blank. TR-DOS's files are all taken as programs or as bytes.
    pub header: Option<Header>,
    pub data: Vec<u8>,
    /// Sectors after a TR-DOS program's own, which its loader reads for itself.
    pub more: Vec<u8>,
    /// A TR-DOS file's sectors.
    pub place: Option<Range<usize>>,
    pub is_damaged: bool,
}

impl System {
    pub fn of(disk: &Disk) -> Self {
        match disk.model() {
            Model::Plus3 => Self::Plus3Dos,
            _ => Self::TrDos,
        }
    }

    /// The one that a new disk in this format gets.
    pub fn for_format(format: Format) -> Self {
        match format {
            Format::Dsk => Self::Plus3Dos,
            _ => Self::TrDos,
        }
    }

    pub fn blank(self) -> Disk {
        match self {
            Self::TrDos => trdos::blank(),
            Self::Plus3Dos => plus3dos::blank(),
        }
    }

    /// `None` if there is no catalogue.
    pub fn files(self, disk: &Disk) -> Option<Box<dyn Iterator<Item = File> + '_>> {
        Some(match self {
            Self::TrDos => {
                trdos::info(disk)?;
                let entries = trdos::catalogue(disk).into_iter().enumerate();
                let entries = entries.filter(|(_, entry)| !entry.is_deleted());
                Box::new(entries.map(|(index, entry)| File::from_trdos(disk, index, &entry)))
            }
            Self::Plus3Dos => {
                let entries = plus3dos::catalogue(disk)?.into_iter().enumerate();
                Box::new(entries.map(|(index, entry)| File::from_plus3dos(disk, index, &entry)))
            }
        })
    }

    /// Saves `file`, in place of `old` if that is given. `original` is the disk that `old` was read from.
    pub fn save(
        self,
        disk: &mut Disk,
        file: &File,
        old: Option<(&Disk, &File)>,
    ) -> Result<(), DiskToolError> {
        let bad = |cause: &str| DiskToolError::BadFile(file.name_as_text(), cause.into());
        let saved = match self {
            Self::TrDos => {
                let (entry, bytes) = file.to_trdos().map_err(bad)?;
                trdos::save(disk, entry, &bytes, old.map(|(_, old)| old.index))
            }
            Self::Plus3Dos => {
                let entry = file.plus3dos_entry().map_err(bad)?;
                let is_taken =
                    |it: &plus3dos::Entry| (it.user, it.name) == (entry.user, entry.name);
                match old {
                    Some((_, old)) if (old.user, &old.name) == (file.user, &file.name) => {}
                    _ if plus3dos::catalogue(disk).iter().flatten().any(is_taken) => {
                        return Err(bad("another file has that name"));
                    }
                    Some((original, old)) => self.erase(disk, original, old)?,
                    None => {}
                }
                plus3dos::save(disk, &entry, &file.data)
            }
        };
        saved.map_err(|cause| file.error(cause))
    }

    /// Erases a file that was read from `original`, of which `disk` is a changed copy.
    pub fn erase(self, disk: &mut Disk, original: &Disk, file: &File) -> Result<(), DiskToolError> {
        let erased = match self {
            Self::TrDos => trdos::erase(disk, file.index),
            Self::Plus3Dos => {
                let entries = plus3dos::catalogue(original).unwrap_or_default();
                plus3dos::erase(disk, &entries[file.index])
            }
        };
        erased.map_err(|cause| file.error(cause))
    }
}

impl File {
    fn from_trdos(disk: &Disk, index: usize, entry: &trdos::Entry) -> Self {
        let contents = trdos::read(disk, entry);
        let (mut data, mut more) = (contents.bytes, Vec::new());
        let header = if entry.kind == b'B' {
            let length = usize::from(entry.start);
            let line = match data.get(length + TRAILER.len()..) {
                Some(&[low, high, ..]) => u16::from_le_bytes([low, high]),
                _ => 0,
            };
            more = data.split_off((length + 4).next_multiple_of(SECTOR_LEN).min(data.len()));
            data.truncate(length);
            let line = if line == 0 { NONE } else { line };
            Self::header(FileKind::Program, entry.start, line, entry.length)
        } else {
            // A length that does not go with the sectors is no length, and they are all kept.
            if usize::from(entry.length).next_multiple_of(SECTOR_LEN) == data.len() {
                data.truncate(entry.length.into());
            }
            Self::header(FileKind::Bytes, entry.length, entry.start, NONE)
        };
        Self {
            index,
            name: Self::unpadded(&entry.name).into(),
            letter: Some(entry.kind),
            user: 0,
            header: Some(header),
            data,
            more,
            place: Some(entry.place()),
            is_damaged: contents.is_damaged,
        }
    }

    fn to_trdos(&self) -> Result<(trdos::Entry, Vec<u8>), &'static str> {
        let mut name = [b' '; 8];
        let stem = name.get_mut(..self.name.len());
        (stem.ok_or("a TR-DOS name has at most 8 characters")?).copy_from_slice(&self.name);
        if name[0] < 2 {
            return Err("a TR-DOS name cannot begin with the code 0 or 1");
        }
        let header = self.header.ok_or("a TR-DOS file needs a file_type")?;
        let letter = self.letter.unwrap_or(match header.kind {
            FileKind::Program => b'B',
            FileKind::Bytes => b'C',
            FileKind::Numbers | FileKind::Characters => b'D',
        });
        let mut bytes = self.data.clone();
        let (start, length) = if header.kind == FileKind::Program {
            // Line 0 would mean that there is none.
            let line = header.autostart().map_or(0, |line| line.max(1));
            // One that is shorter than it says has no place for them.
            if bytes.len() == usize::from(header.length) {
                bytes.extend([TRAILER, line.to_le_bytes()].concat());
            }
            (header.length, header.parameter2)
        } else {
            (header.parameter1, header.length)
        };
        bytes.resize(bytes.len().next_multiple_of(SECTOR_LEN), 0);
        bytes.extend(&self.more);
        Ok((trdos::Entry::new(name, letter, start, length), bytes))
    }

    fn from_plus3dos(disk: &Disk, index: usize, entry: &plus3dos::Entry) -> Self {
        let contents = plus3dos::read(disk, entry);
        // The fields are those of a tape's header, which has a flag, a name and a checksum too.
        let block =
            |[kind, rest @ ..]: [u8; 7]| [&[0, kind][..], &[b' '; 10], &rest, &[0]].concat();
        Self {
            index,
            name: entry.typed_name(),
            user: entry.user,
            header: entry.header.and_then(|it| Header::parse(&block(it))),
            data: contents.bytes,
            is_damaged: contents.is_damaged,
            ..Self::default()
        }
    }

    fn plus3dos_entry(&self) -> Result<plus3dos::Entry, &'static str> {
        let fields = self.header.map(|header| {
            let [_, kind, .., a, b, c, d, e, f, _] = header.to_block();
            [kind, a, b, c, d, e, f]
        });
        let entry = plus3dos::Entry::new(self.user, &self.name.to_ascii_uppercase(), fields);
        entry.ok_or("a +3DOS name has up to 8 ASCII characters, a dot and 3, and a user up to 15")
    }

    pub fn name_as_text(&self) -> String {
        basic::name_to_text(&self.name)
    }

    pub fn letter_as_text(&self) -> Option<String> {
        self.letter.map(|letter| basic::name_to_text(&[letter]))
    }

    /// Its BASIC lines, without the variables, if it is a program.
    pub fn lines(&self) -> Option<&[u8]> {
        let header = self.header.filter(|it| it.kind == FileKind::Program)?;
        Some(&self.data[..self.data.len().min(header.parameter2.into())])
    }

    /// Anything of a screen's length is taken for one, as on a tape.
    pub fn screen(&self) -> Option<&[u8; SCREEN_LEN]> {
        let is_bytes = self.header.is_none_or(|it| it.kind == FileKind::Bytes);
        self.data[..].try_into().ok().filter(|_| is_bytes)
    }

    fn error(&self, cause: SaveError) -> DiskToolError {
        DiskToolError::Save(self.name_as_text(), cause)
    }

    /// A header with a blank name.
    pub fn header(kind: FileKind, length: u16, parameter1: u16, parameter2: u16) -> Header {
        Header {
            kind,
            name: [b' '; 10],
            length,
            parameter1,
            parameter2,
        }
    }

    /// A name without the spaces at its end.
    pub fn unpadded(name: &[u8]) -> &[u8] {
        &name[..name
            .iter()
            .rposition(|&it| it != b' ')
            .map_or(0, |last| last + 1)]
    }
}
