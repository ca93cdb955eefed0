//! Puts in the tape and the disk that a snapshot holds.

use super::{File, FileError, Notice, Session, file::file_name};
use crate::{
    kind::Kind,
    snapshot::media::{self, Content, Medium},
    tape::{self, Tape},
};
use alloc::format;

impl Session {
    /// The program starts whether or not they can be had.
    pub(super) fn insert_media_of(&mut self, snapshot: &File) {
        for medium in media::of(&snapshot.bytes) {
            let kind = medium.kind;
            if let Err(FileError { name, cause, .. }) = self.insert_medium(medium, snapshot) {
                let text = format!("{name}: {kind} in the snapshot is left out: {cause}");
                self.notices.push(Notice::Warning(text));
            }
        }
    }

    fn insert_medium(&mut self, medium: Medium, snapshot: &File) -> Result<(), FileError> {
        let (name, kind) = (&snapshot.name, medium.kind);
        match medium.content {
            Content::Image(bytes) if kind == Kind::Tape => {
                let bytes = tape::expand(&bytes).map_err(|cause| snapshot.error(cause))?;
                Tape::new(&bytes).map_err(|cause| snapshot.error(cause))?;
                self.insert_tape(name, &bytes);
                self.seek_tape(medium.block);
            }
            Content::Image(bytes) => self.insert_disk(&File::new(name, bytes, kind))?,
            Content::Path(path) => self.notices.push(Notice::Note(format!(
                "{name}: it was saved with {kind} that it does not hold, {}",
                file_name(&path)
            ))),
            Content::Damaged => return Err(snapshot.error("it does not unpack")),
        }
        Ok(())
    }
}
