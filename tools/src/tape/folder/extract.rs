//! Writes a tape's files, and a manifest from which it can be made again.

use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use serde::Serialize;
use zedex_core::{
    picture::SCREEN_LEN,
    tape::{self, Block, Format, Header, Tape},
};

use super::{
    manifest::{
        self, DataEntry, Entry, Extracted, HeaderEntry, Hex, Manifest, OtherEntry, StoredFormat,
        Wrapping, crc32,
    },
    screen, wrapping,
};
use crate::{
    Error,
    output::{self, Existing, Output},
    tape::{
        basic, list,
        records::{FileType, Record, Role, records},
    },
};

/// A longer block goes in a file of its own, not in the manifest.
const LONGEST_HEX: usize = 256;

/// Hundreds of times more than any real tape has.
const MOST_BLOCKS: usize = 65_536;

/// Writes every file on a tape into `folder`, which is made if need be, and gives their paths.
/// `tape` is the file as it is stored, so that [`pack`](super::pack) can give back the same bytes.
///
/// # Errors
///
/// A file is in the way, or cannot be written. The files that were made are then removed.
pub fn extract(tape: &Tape<'_>, folder: &Path, existing: Existing) -> Result<Vec<PathBuf>, Error> {
    let files = Files::of(tape).map_err(|cause| Error::new(folder, cause))?;
    write_all(files, folder, existing)
}

pub(super) fn write_all(
    Files(files): Files,
    folder: &Path,
    existing: Existing,
) -> Result<Vec<PathBuf>, Error> {
    let paths: Vec<PathBuf> = files.iter().map(|(name, _)| folder.join(name)).collect();
    let mut new_paths = Vec::new();
    for path in &paths {
        match path.symlink_metadata() {
            Err(_) => new_paths.push(path),
            // A link could lead out of the folder.
            Ok(old) if !old.is_file() => return Err(Error::new(path, "it is not a plain file")),
            Ok(_) if existing == Existing::Refuse => {
                return Err(Error::new(path, output::already_exists()));
            }
            Ok(_) => {}
        }
    }

    let is_new_folder = !folder.exists();
    fs::create_dir_all(folder).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => Error::new(folder, "it is not a folder"),
        _ => Error::new(folder, cause),
    })?;
    let written = paths.iter().zip(&files).try_for_each(|(path, (_, bytes))| {
        let mut output = Output::create(path, existing)?;
        output.write_all(bytes).map_err(|e| output.error(e))?;
        output.finish_unsynced()
    });
    if written.is_err() {
        for path in new_paths {
            fs::remove_file(path).ok();
        }
        if is_new_folder {
            fs::remove_dir(folder).ok();
        }
    }
    written.map(|()| paths)
}

/// The name and content of each file to write, with the manifest last.
#[derive(Default)]
pub(super) struct Files(Vec<(String, Vec<u8>)>);

impl Files {
    fn of(stored: &Tape<'_>) -> io::Result<Self> {
        if stored.all_blocks().nth(MOST_BLOCKS).is_some() {
            return Err(io::Error::other(
                "the tape is over the limit of 65536 blocks",
            ));
        }
        let expanded = tape::expand(stored.bytes()).map_err(io::Error::other)?;
        let playable = Tape::unchecked(&expanded).map_err(io::Error::other)?;
        let (mut files, format) = (Self::default(), stored.format());
        let blocks = stored.all_blocks().zip(records(&playable));
        let blocks = blocks.map(|(block, (_, records))| files.entry(&block, &records, format));
        let first = stored.all_blocks().next();
        let preamble = &stored.bytes()[..first.map_or(stored.bytes().len(), |block| block.offset)];
        let manifest = Manifest {
            version: manifest::VERSION,
            format: StoredFormat::of(format).ok_or(ErrorKind::Unsupported)?,
            preamble: (!preamble.is_empty()).then(|| Hex(preamble.to_vec())),
            blocks: blocks.collect::<io::Result<_>>()?,
        };
        files.with_manifest(&manifest)
    }

    pub(super) fn with_manifest(mut self, manifest: &impl Serialize) -> io::Result<Self> {
        let json = serde_json::to_string_pretty(manifest)? + "\n";
        self.add(manifest::FILE_NAME.into(), json.into_bytes());
        Ok(self)
    }

    pub(super) fn add(&mut self, file: String, bytes: Vec<u8>) -> Extracted {
        let crc32 = Some(crc32(&bytes));
        self.0.push((file.clone(), bytes));
        Extracted { file, crc32 }
    }

    fn entry(
        &mut self,
        block: &Block<'_>,
        records: &[Record<'_>],
        format: Format,
    ) -> io::Result<Entry> {
        let number = format!("{:03}", block.index);
        let (Some(_), [record]) = (block.data(), records) else {
            return self.other(block, records, format).map(Entry::Other);
        };
        Ok(match record.role {
            Role::Header(header) => Entry::Header(HeaderEntry {
                file_type: FileType::of(&header),
                name: basic::name_to_text(&header.name),
                file_length: header.length,
                parameter1: header.parameter1,
                parameter2: header.parameter2,
                wrapping: wrapping::unwrap(block, Header::BLOCK_LEN - 1, format),
            }),
            _ => Entry::Data(DataEntry {
                wrapping: wrapping::unwrap(block, 1 + record.payload().len(), format),
                ..self.data(&number, record)?
            }),
        })
    }

    fn data(&mut self, number: &str, record: &Record<'_>) -> io::Result<DataEntry> {
        let name = (record.header()).map_or("headerless".into(), |it| safe_name(&it.name));
        let stem = format!("{number}-{name}");
        Ok(DataEntry {
            flag: record.flag(),
            ..self.forms(&stem, record.payload(), record.program(), record.screen())?
        })
    }

    /// Adds some bytes as they are, and as a listing or a picture if they have lines or are a screen.
    pub(super) fn forms(
        &mut self,
        stem: &str,
        bytes: &[u8],
        lines: Option<&[u8]>,
        screen: Option<&[u8; SCREEN_LEN]>,
    ) -> io::Result<DataEntry> {
        let mut add = |extension: &str, bytes| self.add(format!("{stem}.{extension}"), bytes);
        let listing = lines.map(|it| basic::listing_with(it, basic::TextKeywords::Escaped));
        let picture = screen.map(screen::to_png).transpose()?;
        Ok(DataEntry {
            flag: 0xFF,
            raw: add("bin", bytes.to_vec()),
            basic: listing.map(|text| add("bas", text.into_bytes())),
            screen: screen.map(|screen| add("scr", screen.to_vec())),
            picture: picture.map(|png| add("png", png)),
            wrapping: Wrapping::default(),
        })
    }

    fn other(
        &mut self,
        block: &Block<'_>,
        records: &[Record<'_>],
        format: Format,
    ) -> io::Result<OtherEntry> {
        let (kind, index) = (list::describe(block, format).0, block.index);
        let is_short = block.bytes.len() <= LONGEST_HEX;
        let in_file = || self.add(format!("{index:03}-{kind}.block"), block.bytes.to_vec());
        let file = (!is_short).then(in_file).map(|extracted| extracted.file);
        let mut heard = Vec::new();
        for (part, record) in records.iter().enumerate() {
            if !matches!(record.role, Role::Header(_)) {
                let data = self.data(&format!("{index:03}.{part:03}"), record)?;
                let files = [Some(data.raw), data.basic, data.screen, data.picture];
                heard.extend(files.into_iter().flatten());
            }
        }
        Ok(OtherEntry {
            kind: kind.into(),
            hex: is_short.then(|| Hex(block.bytes.to_vec())),
            file,
            heard,
        })
    }
}

/// Letters, digits and dashes, with `_` for anything between them. The block's number goes in
/// front, which keeps names apart in any letter case and off the names that Windows reserves.
pub(in crate::tape) fn safe_name(name: &[u8]) -> String {
    let name = basic::name_to_text(name);
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        return "unnamed".into();
    }
    words.join("_")
}
