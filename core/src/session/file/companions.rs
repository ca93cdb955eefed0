//! Finds a file by its name, and then its other sides, its cheats and a recording's snapshot.

use super::{File, FileError, Files, Wanted, extension, file_name, unpack::Unpacker};
use crate::{
    ay::Tune,
    code::Code,
    disk::Disk,
    formats::archive::zip::member_name,
    kind::Kind,
    rzx::{Recording, RzxError},
    session::Side,
    tape::{self, Tape},
};
use alloc::{
    borrow::Cow,
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::mem;

/// A zip with more tapes or disks is a collection, and they are not one program's sides.
const MAX_SIDES: usize = 32;

pub struct Finder<'a> {
    unpacker: Unpacker<'a>,
    /// The file that was read last. A zip is asked for once for each member, and a pipe answers once.
    last_read: Option<(String, Cow<'a, [u8]>)>,
}

impl<'a> Finder<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        let unpacker = Unpacker {
            files,
            wanted: Wanted::default(),
            allowance: File::MAX_LEN,
        };
        Self {
            unpacker,
            last_read: None,
        }
    }

    pub fn find(&mut self, name: &str, wanted: Wanted) -> Result<File, FileError> {
        let outer = self.outer_name(name);
        let bytes = match self.last_read.take() {
            Some((last, bytes)) if last == outer => bytes,
            _ => (self.unpacker.files.read(outer)).map_err(|it| FileError::new(outer, it))?,
        };
        self.unpacker.wanted = wanted;
        let member = member_name(&name[outer.len()..]);
        let file = self.unpacker.open(outer, &bytes, &member, 0);
        self.last_read = Some((outer.into(), bytes));
        file
    }

    /// The part of `name` that is a file of the host's. The rest is inside that.
    fn outer_name<'n>(&self, name: &'n str) -> &'n str {
        let folders = name.rmatch_indices(['/', '\\']).map(|(at, _)| &name[..at]);
        let mut names = [name].into_iter().chain(folders);
        (names.find(|name| self.unpacker.files.exists(name))).unwrap_or(name)
    }

    pub fn with_companions(&mut self, name: &str, wanted: Wanted) -> Result<File, FileError> {
        let found = self.find(name, wanted)?;
        let mut file = if found.kind == Kind::Playlist {
            self.first_listed(found, wanted)?
        } else {
            let mut file = self.playable(found.of_kind(wanted.kind)?)?;
            let others = self.other_sides(&file);
            file.sides.extend(others);
            file
        };
        file.pok = self.pok_of(&file);
        Ok(file)
    }

    fn first_listed(&mut self, list: File, wanted: Wanted) -> Result<File, FileError> {
        let lines = str::from_utf8(&list.bytes).unwrap_or_default().lines();
        let is_name = |line: &&str| !line.is_empty() && !line.starts_with('#');
        let names = lines.map(str::trim).filter(is_name).take(MAX_SIDES + 1);
        let names = Vec::from_iter(names.map(|name| beside(&list.name, name)));
        if !list.warnings.is_empty() && names.concat().contains(char::REPLACEMENT_CHARACTER) {
            return Err(list.error("a name in it is not UTF-8 text; save the playlist as UTF-8"));
        }
        let (first, rest) = names
            .split_first()
            .filter(|_| names.len() <= MAX_SIDES)
            .ok_or_else(|| list.error(format!("a playlist names from 1 to {MAX_SIDES} files")))?;
        let file = self.find(first, wanted)?.of_kind(wanted.kind)?;
        if file.kind == Kind::Playlist {
            return Err(list.error("a playlist cannot name another"));
        }
        let mut file = self.playable(file)?;
        for name in rest {
            let mut side = self.side(name)?;
            file.warnings.append(&mut side.warnings);
            file.sides.extend(with_own_sides(side));
        }
        file.warnings.extend(list.warnings);
        file.playlist = Some(list.name);
        Ok(file)
    }

    /// One that does not open is left out. Its fault is told if it is ever opened by name.
    fn other_sides(&mut self, file: &File) -> Vec<Side> {
        let is_side =
            |name: &&String| is_named_as(name, Kind::Tape) || is_named_as(name, Kind::Disk);
        let names = Vec::from_iter(file.others.iter().filter(is_side));
        let names = names.iter().filter(|_| names.len() < MAX_SIDES);
        (names
            .filter_map(|name| self.side(name).ok())
            .flat_map(with_own_sides))
        .collect()
    }

    fn side(&mut self, name: &str) -> Result<File, FileError> {
        let kind = Some(Kind::Tape);
        let file = self.find(name, Wanted { kind, model: None })?;
        let wanted = kind.filter(|_| file.kind != Kind::Disk);
        self.playable(file.of_kind(wanted)?)
    }

    fn find_as(&mut self, name: &str, kind: Kind) -> Result<File, FileError> {
        let kind = Some(kind);
        self.find(name, Wanted { kind, model: None })?.of_kind(kind)
    }

    fn playable(&mut self, mut file: File) -> Result<File, FileError> {
        let damage = match file.kind {
            Kind::Tape => {
                if let Cow::Owned(bytes) = tape::expand(&file.bytes).map_err(|e| file.error(e))? {
                    file.bytes = bytes;
                }
                let tape = Tape::new(&file.bytes).map_err(|e| file.error(e))?;
                tape.damage().map(|damage| file.error(damage))
            }
            Kind::Disk => {
                let disk = Disk::parse(&file.bytes).map_err(|e| file.error(e))?;
                let other = disk
                    .turned_over()
                    .and_then(|it| it.to_bytes(it.format()).ok());
                let name = format!("{}, side B", file.name);
                (file.sides).extend(other.map(|it| Side::of(&File::new(&name, it, Kind::Disk))));
                disk.damage().map(|damage| file.error(damage))
            }
            Kind::Recording => match Recording::parse(&file.bytes) {
                Ok(recording) => recording.damage().map(|damage| file.error(damage)),
                Err(RzxError::ExternalSnapshot { name, .. }) => {
                    file.snapshot = self.snapshot_of(&file.name, &name);
                    None
                }
                Err(RzxError::NoSnapshot { .. }) => {
                    file.snapshot = self.snapshot_of(&file.name, "");
                    None
                }
                Err(cause) => return Err(file.error(cause)),
            },
            Kind::Hex => {
                let code = Code::from_hex(&file.bytes).map_err(|e| file.error(e))?;
                (code.overwritten())
                    .map(|it| file.error(format!("it has two different bytes for 0x{it:04X}")))
            }
            Kind::Tune => {
                let tune = Tune::parse(&file.bytes).map_err(|e| file.error(e))?;
                let last = tune.songs.len();
                (tune.damage)
                    .map(|it| file.error(format!("no song after {last} can be played: {it}")))
            }
            _ => None,
        };
        file.warnings.extend(damage.map(|it| it.to_string()));
        Ok(file)
    }

    /// It is looked for only beside the recording, whatever folder that names.
    fn snapshot_of(&mut self, recording: &str, named: &str) -> Option<Vec<u8>> {
        let named = file_name(named).rsplit(':').next().unwrap_or_default();
        let spellings = [named.into(), named.to_lowercase(), named.to_uppercase()];
        let spellings = spellings.into_iter().filter(|name| !name.is_empty());
        let own = ["sna", "z80", "szx"].map(|ending| with_extension(recording, ending));
        let mut names = spellings.map(|name| beside(recording, &name)).chain(own);
        names.find_map(|name| {
            Some(mem::take(
                &mut self.find_as(&name, Kind::Snapshot).ok()?.bytes,
            ))
        })
    }

    /// One that has the name of the file, of its zip or of its playlist; or else any in the zip.
    fn pok_of(&self, file: &File) -> Option<String> {
        let named = |name: &str| ["pok", "POK"].map(|ending| with_extension(name, ending));
        let members = || (file.others.iter()).filter(|name| is_named_as(name, Kind::Pokes));
        let own = members().find(|member| named(&file.name).contains(member));
        let outer = [Some(&file.name), file.playlist.as_ref()].into_iter();
        let mut neighbours = outer.flatten().flat_map(|it| named(self.outer_name(it)));
        own.cloned()
            .or_else(|| neighbours.find(|name| self.unpacker.files.exists(name)))
            .or_else(|| members().next().cloned())
    }
}

/// An image may have both sides of a disk.
fn with_own_sides(file: File) -> impl Iterator<Item = Side> {
    [Side::of(&file)].into_iter().chain(file.sides)
}

fn is_named_as(name: &str, kind: Kind) -> bool {
    Kind::from_extension(&extension(name)) == Some(kind)
}

/// `name` as seen from the folder of `file`. A list from Windows has `\` between its folders.
fn beside(file: &str, name: &str) -> String {
    let name = name.replace('\\', "/");
    let is_absolute = name.starts_with('/') || name.get(1..3) == Some(":/");
    let folder = &file[..file.len() - file_name(file).len()];
    format!("{}{name}", if is_absolute { "" } else { folder })
}

fn with_extension(name: &str, extension: &str) -> String {
    let old = file_name(name).rsplit_once('.');
    let old_len = old.map_or(0, |(_, old)| old.len() + 1);
    format!("{}.{extension}", &name[..name.len() - old_len])
}
