//! Makes a tape from a folder that `extract` wrote, with whatever has been edited since.

use std::{
    io::ErrorKind,
    path::{Component, Path, PathBuf},
};

use serde::de::DeserializeOwned;
use zedex_core::tape::{Format, Header, Tape, TapeError};

use super::{
    manifest::{self, DataEntry, Entry, Extracted, HeaderEntry, Manifest, OtherEntry},
    screen, wrapping,
};
use crate::{
    Error, input,
    tape::{basic, convert::tzx, records::FileType},
};

/// The tape that `folder` describes, in the format that it was extracted from, and that format.
/// If nothing was edited, it is the same bytes.
///
/// # Errors
///
/// The manifest is broken or points outside the folder, or an edited file cannot be used.
pub fn pack(folder: &Path) -> Result<(Vec<u8>, Format), Error> {
    let folder = Folder::open(folder)?;
    let mut manifest: Manifest = folder.manifest()?;
    let format = manifest.format.format();

    // Data comes first, since editing it changes the header before it.
    let (mut blocks, mut len) = (vec![Vec::new(); manifest.blocks.len()], 0);
    let mut header = None;
    for (index, entry) in manifest.blocks.iter_mut().enumerate() {
        blocks[index] = match entry {
            Entry::Header(entry) => {
                header = Some(entry);
                continue;
            }
            Entry::Data(data) => {
                let payload = folder.payload(data, header.take())?;
                let content = [&[data.flag], payload.as_slice()].concat();
                wrapping::wrap(&content, &data.wrapping, format)
                    .map_err(|cause| folder.block_error(index, &cause))?
            }
            Entry::Other(other) => folder.other(other, index)?,
        };
        len += blocks[index].len();
        if len > Tape::MAX_LEN {
            return Err(folder.error(TapeError::TooLarge));
        }
    }
    for (index, entry) in manifest.blocks.iter().enumerate() {
        if let Entry::Header(entry) = entry {
            blocks[index] =
                header_block(entry, format).map_err(|e| folder.block_error(index, &e))?;
        }
    }

    let preamble = match (manifest.preamble, format) {
        (Some(preamble), _) => preamble.0,
        (None, Format::Tzx) => tzx::HEADER.to_vec(),
        (None, _) => Vec::new(),
    };
    let tape = [preamble, blocks.concat()].concat();
    if tape.is_empty() {
        return Err(folder.error("it lists no blocks"));
    }
    Ok((tape, format))
}

fn header_block(entry: &HeaderEntry, format: Format) -> Result<Vec<u8>, String> {
    let header = Header {
        kind: entry.file_type.kind(),
        name: basic::name_from_text(&entry.name)?,
        length: entry.file_length,
        parameter1: entry.parameter1,
        parameter2: entry.parameter2,
    };
    let [content @ .., _checksum] = header.to_block();
    wrapping::wrap(&content, &entry.wrapping, format)
}

pub(super) struct Folder<'a> {
    path: &'a Path,
    real_path: PathBuf,
}

/// A block's data as one edited file would have it.
struct Edit {
    path: PathBuf,
    payload: Vec<u8>,
}

impl<'a> Folder<'a> {
    pub(super) fn open(path: &'a Path) -> Result<Self, Error> {
        let real_path = path.canonicalize().map_err(|e| Error::new(path, e))?;
        if !real_path.is_dir() {
            let advice = "it is not a folder; to put a binary on a tape, name it with --code";
            return Err(Error::new(path, advice));
        }
        if !real_path.join(manifest::FILE_NAME).exists() {
            let advice = "it has no manifest.json; pack takes a folder that extract wrote";
            return Err(Error::new(path, advice));
        }
        Ok(Self { path, real_path })
    }

    pub(super) fn manifest<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let text = input::read_text(self.resolve(manifest::FILE_NAME)?)?;
        manifest::parse(&text).map_err(|e| self.error(e))
    }

    /// An error that blames the manifest.
    pub(super) fn error(
        &self,
        cause: impl Into<Box<dyn std::error::Error + Send + Sync>>,
    ) -> Error {
        Error::new(self.path.join(manifest::FILE_NAME), cause)
    }

    fn block_error(&self, index: usize, cause: &str) -> Error {
        self.error(format!("block {index}: {cause}"))
    }

    /// The path of a plain file that is inside the folder, however links are followed.
    pub(super) fn resolve(&self, name: &str) -> Result<PathBuf, Error> {
        let outside = || self.error(format!("\"{name}\" is outside the folder"));
        let is_downward = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !Path::new(name).components().all(is_downward) {
            return Err(outside());
        }
        let path = self.path.join(name);
        let real_path = path.canonicalize().map_err(|e| Error::new(&path, e))?;
        if !real_path.starts_with(&self.real_path) {
            return Err(outside());
        }
        if !real_path.is_file() {
            return Err(Error::new(path, "it is not a plain file"));
        }
        Ok(path)
    }

    /// The path and content of a second form of some data, if it is there and has been edited.
    fn edited(&self, extracted: Option<&Extracted>) -> Result<Option<(PathBuf, Vec<u8>)>, Error> {
        let Some(extracted) = extracted else {
            return Ok(None);
        };
        let path = match self.resolve(&extracted.file) {
            Err(error) if error.io_kind() == Some(ErrorKind::NotFound) => return Ok(None),
            path => path?,
        };
        let bytes = input::read(&path)?;
        Ok((!extracted.is_same(&bytes)).then_some((path, bytes)))
    }

    /// A block's data, from whichever of its files was edited. Its header is then made to match.
    pub(super) fn payload(
        &self,
        data: &DataEntry,
        header: Option<&mut HeaderEntry>,
    ) -> Result<Vec<u8>, Error> {
        let raw_path = self.resolve(&data.raw.file)?;
        let raw = input::read(&raw_path)?;
        let is_raw_edited = !data.raw.is_same(&raw);
        // A header describes only the block that the ROM would load after it.
        let header =
            header.filter(|it| data.flag == 0xFF || usize::from(it.file_length) == raw.len());
        let variables = match header.as_deref() {
            Some(it) if it.file_type != FileType::Program => 0,
            Some(it) if is_raw_edited => it.file_length.saturating_sub(it.parameter2).into(),
            Some(it) => raw.len().saturating_sub(it.parameter2.into()),
            None => 0,
        };

        let mut edits = self.edits_of_other_forms(data, &raw, variables)?;
        edits.retain(|edit| edit.payload != raw);
        if is_raw_edited {
            let (path, payload) = (raw_path, raw.clone());
            edits.push(Edit { path, payload });
        }
        let Some(edit) = edits.pop() else {
            return Ok(raw);
        };
        if let Some(rival) = edits.iter().find(|rival| rival.payload != edit.payload) {
            let other = edit.path.display();
            let conflict = format!("both this and {other} were edited; keep one of the edits");
            return Err(Error::new(&rival.path, conflict));
        }
        if let Some(header) = header {
            let len = edit.payload.len();
            let too_long = || format!("{len} bytes are more than the 65535 that a file can have");
            header.file_length = len
                .try_into()
                .map_err(|_| Error::new(&edit.path, too_long()))?;
            if header.file_type == FileType::Program {
                header.parameter2 = len.saturating_sub(variables) as u16;
            }
        }
        Ok(edit.payload)
    }

    fn edits_of_other_forms(
        &self,
        data: &DataEntry,
        raw: &[u8],
        variables: usize,
    ) -> Result<Vec<Edit>, Error> {
        let mut edits = Vec::new();
        if let Some((path, _)) = self.edited(data.basic.as_ref())? {
            let (lines, variables) = raw.split_at(raw.len().saturating_sub(variables));
            let text = input::read_text(&path)?;
            if text.trim().is_empty() && !lines.is_empty() {
                return Err(Error::new(path, "the listing is empty"));
            }
            let lines = basic::tokenise(&text, lines);
            let payload = [&lines.map_err(|e| Error::new(&path, e))?, variables].concat();
            edits.push(Edit { path, payload });
        }
        if let Some((path, payload)) = self.edited(data.screen.as_ref())? {
            screen::exactly(&payload).map_err(|e| Error::new(&path, e))?;
            edits.push(Edit { path, payload });
        }
        if let Some((path, png)) = self.edited(data.picture.as_ref())? {
            let screen = screen::exactly(raw).and_then(|original| screen::from_png(&png, original));
            let payload = screen.map_err(|e| Error::new(&path, e))?.to_vec();
            edits.push(Edit { path, payload });
        }
        Ok(edits)
    }

    fn other(&self, other: &OtherEntry, index: usize) -> Result<Vec<u8>, Error> {
        for extracted in &other.heard {
            if let Some((path, _)) = self.edited(Some(extracted))? {
                let advice = "it was heard in a recording, which cannot be edited; \
                    convert the tape to TAP and extract that";
                return Err(Error::new(path, advice));
            }
        }
        match (&other.hex, &other.file) {
            (Some(hex), None) => Ok(hex.0.clone()),
            (None, Some(file)) => input::read(self.resolve(file)?),
            _ => Err(self.block_error(index, "it needs either `hex` or `file`")),
        }
    }
}
