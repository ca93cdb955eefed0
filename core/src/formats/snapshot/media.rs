//! The tape and the disk that an SZX can hold, or name.

use super::szx::chunks_named;
use crate::{kind::Kind, tape::Tape, text::utf_8_or_latin_1};
use alloc::{string::String, vec::Vec};
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit as inflate;

const LONGEST_PATH: usize = 1024;

/// What was in the deck, or in drive A.
pub struct Medium {
    pub kind: Kind,
    /// The block that a tape was at.
    pub block: usize,
    pub content: Content,
}

pub enum Content {
    Image(Vec<u8>),
    /// Its file, on the computer that made the snapshot.
    Path(String),
    Damaged,
}

/// A tape and a disk at most. Other kinds of snapshot have none.
pub fn of(snapshot: &[u8]) -> impl Iterator<Item = Medium> {
    let tape = chunks_named(snapshot, b"TAPE").find_map(tape);
    let plus3 = chunks_named(snapshot, b"DSK\0").find_map(plus3_disk);
    let disk = plus3.or_else(|| chunks_named(snapshot, b"BDSK").find_map(beta_disk));
    tape.into_iter().chain(disk)
}

/// The block and the flags, two bytes each; two lengths; and an extension of 16 bytes.
fn tape(chunk: &[u8]) -> Option<Medium> {
    let (&[low, high, flags, ..], data) = chunk.split_first_chunk::<28>()?;
    Some(Medium {
        kind: Kind::Tape,
        block: u16::from_le_bytes([low, high]).into(),
        content: Content::of(data, flags & 1 != 0, flags & 2 != 0),
    })
}

/// Two bytes of flags, the drive and a length.
fn plus3_disk(chunk: &[u8]) -> Option<Medium> {
    let (&[flags, _, drive, ..], data) = chunk.split_first_chunk::<7>()?;
    (drive == 0).then(|| disk(Content::of(data, flags & 2 != 0, flags & 1 != 0)))
}

/// Four bytes of flags, the drive, the cylinder and the format.
fn beta_disk(chunk: &[u8]) -> Option<Medium> {
    let (&[flags, .., drive, _, _], data) = chunk.split_first_chunk::<7>()?;
    (drive == 0).then(|| disk(Content::of(data, flags & 1 != 0, flags & 2 != 0)))
}

fn disk(content: Content) -> Medium {
    Medium {
        kind: Kind::Disk,
        block: 0,
        content,
    }
}

impl Content {
    fn of(data: &[u8], is_embedded: bool, is_packed: bool) -> Self {
        match (is_embedded, is_packed) {
            (true, true) => inflate(data, Tape::MAX_LEN).map_or(Self::Damaged, Self::Image),
            (true, false) => Self::Image(data.into()),
            (false, _) => {
                let path = data
                    .iter()
                    .take(LONGEST_PATH)
                    .take_while(|&&byte| byte != 0);
                Self::Path(utf_8_or_latin_1(&data[..path.count()]))
            }
        }
    }
}
