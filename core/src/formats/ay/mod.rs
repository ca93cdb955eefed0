//! `.ay` files: music ripped from programs, with the Z80 code that plays it.
//!
//! Words are big-endian, and a pointer is signed and counts from its own place in the file.

mod memory;

use crate::{Registers, text::utf_8_or_latin_1};
use alloc::{string::String, vec::Vec};
use core::ops::Range;

/// The bytes with which every `.ay` file begins. Four more name the kind of player.
const SIGNATURE: &[u8] = b"ZXAY";
const AUTHOR: usize = 12;
const NOTES: usize = 14;
const LAST_SONG: usize = 16;
const SONG_TABLE: usize = 18;
/// Longer text is cut here.
const MAX_TEXT_LEN: usize = 1024;
/// Real songs have a few dozen at most.
const MAX_BLOCKS: usize = 1024;

/// Why an `.ay` file, or a song in it, cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TuneError {
    /// It lacks the signature.
    #[error("not an .ay tune: there is no signature at offset 0")]
    NotATune,
    /// It is of the kinds `AMAD` or `STRC`, which hold notes and no code.
    #[error("this .ay file is not of the kind EMUL, and so holds no code to play it")]
    OtherPlayer,
    /// Something lies past the end.
    #[error("the .ay file is cut short or damaged: it ends before offset {offset}")]
    CutShort {
        /// Where that was looked for.
        offset: usize,
    },
    /// A pointer is 0, or leads to before the start.
    #[error("the .ay file has a bad pointer at offset {offset}")]
    BadPointer {
        /// Where the pointer is.
        offset: usize,
    },
    /// A song has no blocks of memory, or too many.
    #[error("the song's list at offset {offset} does not have from 1 to {MAX_BLOCKS} blocks")]
    BlockCount {
        /// Where the list begins.
        offset: usize,
    },
}

/// An `.ay` file. Its text has no control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tune {
    /// Who wrote the music.
    pub author: String,
    /// Whatever else the file says, such as the game that it came from.
    pub notes: String,
    /// At least one.
    pub songs: Vec<Song>,
    /// The index of the song to begin with.
    pub first_song: usize,
    /// Why the songs after these have been left out, if any have.
    pub damage: Option<TuneError>,
    bytes: Vec<u8>,
}

/// One song of a [`Tune`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Song {
    /// Its name.
    pub title: String,
    /// Its length in fiftieths of a second, if that is known.
    pub frames: Option<u32>,
    /// For how many of those it fades out at its end.
    pub fade_frames: u32,
    pub(crate) registers: Registers,
    init: u16,
    /// What to call after each interrupt, or 0 if the song has its own handler.
    interrupt: u16,
    /// An address, and the bytes of the file that go there.
    blocks: Vec<(u16, Range<usize>)>,
}

impl Tune {
    /// Reads a file. As with other players, a block is cut at the end of the file and of memory.
    pub fn parse(bytes: &[u8]) -> Result<Self, TuneError> {
        let player = bytes.strip_prefix(SIGNATURE).ok_or(TuneError::NotATune)?;
        let file = Reader(bytes);
        let [last_song, first_song] = file.word(LAST_SONG)?.to_be_bytes().map(usize::from);
        if !player.starts_with(b"EMUL") {
            return Err(TuneError::OtherPlayer);
        }
        let table = file.pointer(SONG_TABLE)?;
        let (mut songs, mut damage) = (alloc::vec![file.song(table)?], None);
        while songs.len() <= last_song && damage.is_none() {
            match file.song(table + 4 * songs.len()) {
                Ok(song) => songs.push(song),
                Err(cause) => damage = Some(cause),
            }
        }
        Ok(Self {
            author: file.text(AUTHOR),
            notes: file.text(NOTES),
            first_song: Some(first_song).filter(|&it| it < songs.len()).unwrap_or(0),
            songs,
            damage,
            bytes: bytes.into(),
        })
    }
}

#[derive(Clone, Copy)]
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn word(self, offset: usize) -> Result<u16, TuneError> {
        let bytes = self.0.get(offset..).and_then(<[u8]>::first_chunk);
        let word = bytes.copied().map(u16::from_be_bytes);
        word.ok_or(TuneError::CutShort { offset })
    }

    fn pointer(self, offset: usize) -> Result<usize, TuneError> {
        let distance = self.word(offset)? as i16;
        let target = offset.checked_add_signed(distance.into());
        (target.filter(|_| distance != 0)).ok_or(TuneError::BadPointer { offset })
    }

    /// The text that a pointer leads to, on one line.
    fn text(self, offset: usize) -> String {
        let rest = self.pointer(offset).ok().and_then(|at| self.0.get(at..));
        let bytes = rest.unwrap_or_default().iter().take(MAX_TEXT_LEN).copied();
        let text = utf_8_or_latin_1(&Vec::from_iter(bytes.take_while(|&byte| byte != 0)));
        let words = text.split(|it: char| it.is_control() || it.is_whitespace());
        Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
    }

    fn song(self, entry: usize) -> Result<Song, TuneError> {
        let data = self.pointer(entry + 2)?;
        let (points, blocks) = (self.pointer(data + 10)?, self.pointer(data + 12)?);
        let blocks = self.blocks(blocks)?;
        let init = Some(self.word(points + 2)?).filter(|&init| init != 0);
        Ok(Song {
            title: self.text(entry),
            frames: Some(self.word(data + 4)?.into()).filter(|&frames| frames != 0),
            fade_frames: self.word(data + 6)?.into(),
            registers: memory::registers(self.word(data + 8)?, self.word(points)?),
            init: init.unwrap_or(blocks[0].0),
            interrupt: self.word(points + 4)?,
            blocks,
        })
    }

    /// The list ends at an address of 0, or with the file.
    fn blocks(self, offset: usize) -> Result<Vec<(u16, Range<usize>)>, TuneError> {
        let block = |entry: usize| {
            let address = self.word(entry).ok().filter(|&address| address != 0)?;
            let length = usize::from(self.word(entry + 2).ok()?);
            let start = self.pointer(entry + 4).unwrap_or(usize::MAX);
            let start = start.min(self.0.len());
            let room = (self.0.len() - start).min(0x10000 - usize::from(address));
            Some((address, start..start + length.min(room)))
        };
        let entries = (offset..).step_by(6).take(MAX_BLOCKS + 1);
        let blocks = Vec::from_iter(entries.map_while(block));
        match blocks.first() {
            Some(_) if blocks.iter().all(|(_, bytes)| bytes.is_empty()) => {
                let offset = self.0.len();
                Err(TuneError::CutShort { offset })
            }
            Some(_) if blocks.len() <= MAX_BLOCKS => Ok(blocks),
            _ => self.word(offset).and(Err(TuneError::BlockCount { offset })),
        }
    }
}
