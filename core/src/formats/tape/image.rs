//! A whole tape file.

use super::{
    Block, Content, Cursor, Damage, Data, Format, Header, Signal, TapeError, checksum, flow,
    format::Place, tzx,
};

/// The bytes of a tape file, known to be in one of the formats.
///
/// ```
/// use zedex_core::tape::{Format, Tape};
///
/// let tape = Tape::new(&[3, 0, 0xFF, 0x2A, 0xD5])?;
/// assert_eq!(tape.format(), Format::Tap);
/// assert_eq!(tape.blocks().count(), 1);
/// assert_eq!(tape.damage(), None);
/// # Ok::<(), zedex_core::tape::TapeError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Tape<'a> {
    bytes: &'a [u8],
    format: Format,
}

impl<'a> Tape<'a> {
    /// The longest tape, in bytes: 64 MiB.
    pub const MAX_LEN: usize = 64 << 20;

    /// Recognises a tape that can be played, if only in part: see [`Self::damage`].
    ///
    /// # Errors
    ///
    /// The bytes are not a tape, give no pulse at all, or loop for ever without one.
    pub fn new(bytes: &'a [u8]) -> Result<Self, TapeError> {
        let tape = Self::unchecked(bytes)?;
        if flow::follow(bytes)?.has_sound {
            Ok(tape)
        } else {
            Err(tape.damage().unwrap_or(TapeError::NoSound))
        }
    }

    /// Recognises a tape without asking whether it can be played, to look at its blocks.
    ///
    /// # Errors
    ///
    /// The bytes are not a tape, or not one of a known version.
    pub fn unchecked(bytes: &'a [u8]) -> Result<Self, TapeError> {
        if bytes.is_empty() {
            return Err(TapeError::Empty);
        }
        if bytes.len() > Self::MAX_LEN {
            return Err(TapeError::TooLarge);
        }
        let format = Format::of(bytes).ok_or(TapeError::NotATape)?;
        format.check_version(bytes)?;
        if format == Format::Tzx && bytes.len() < tzx::HEADER_LEN {
            return Err(TapeError::Damaged {
                block: 0,
                offset: 0,
                cause: Damage::CutShort,
            });
        }
        Ok(Self { bytes, format })
    }

    /// The file's bytes.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The file's format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The blocks in the order of the file. One whose fields cannot be read is an error;
    /// one that only lacks the end of its data is a block with [`Block::damage`].
    pub fn blocks(&self) -> impl Iterator<Item = Result<Block<'a>, TapeError>> + use<'a> {
        self.all_blocks()
            .map(|block| match (block.content, block.damage) {
                (Content::Unreadable, Some(cause)) => Err(block.error(cause)),
                _ => Ok(block),
            })
    }

    /// The blocks in the order of the file, with those that are [`Content::Unreadable`].
    pub fn all_blocks(&self) -> Blocks<'a> {
        Blocks {
            tape: self.bytes,
            place: Place::FIRST,
        }
    }

    /// The first thing wrong with the tape, to warn about before playing it.
    ///
    /// Loaders have checksums of their own, so a wrong one counts only in a header and in the
    /// block that a header announces.
    pub fn damage(&self) -> Option<TapeError> {
        let mut announced = None;
        let in_a_block = self.all_blocks().find_map(|block| {
            block.damage().or_else(|| {
                let data = block.data().filter(|data| !data.is_empty())?;
                let header = Header::parse(data);
                let is_checked = announced == Some(data.len())
                    || header.is_some() && data.len() == Header::BLOCK_LEN;
                announced = header.map(|header| usize::from(header.length) + 2);
                (is_checked && checksum(data) != 0).then(|| block.error(Damage::BadChecksum))
            })
        });
        in_a_block.or_else(|| self.flow_damage())
    }

    /// What is wrong with the tape's jumps, loops and calls.
    pub fn flow_damage(&self) -> Option<TapeError> {
        flow::follow(self.bytes).map_or_else(Some, |route| route.dead_end)
    }

    /// Whether the tape jumps back on itself, so that playing it never comes to an end.
    pub fn is_endless(&self) -> bool {
        flow::follow(self.bytes).map_or(true, |route| route.is_endless)
    }

    /// Plays the tape from its start.
    pub fn signals(&self) -> Signals<'a> {
        Signals {
            tape: self.bytes,
            cursor: Cursor::at_block(self.bytes, 0),
        }
    }
}

/// A tape's blocks, in the order of the file.
#[derive(Clone, Debug)]
pub struct Blocks<'a> {
    tape: &'a [u8],
    place: Place,
}

impl<'a> Iterator for Blocks<'a> {
    type Item = Block<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        let block = self.place.block(self.tape)?;
        self.place = Place::after(&block);
        Some(block)
    }
}

/// A tape as it is played, through its stops and up to but without [`Signal::End`].
#[derive(Clone, Debug)]
pub struct Signals<'a> {
    tape: &'a [u8],
    cursor: Cursor,
}

impl<'a> Signals<'a> {
    /// The index of the block that gave the last signal.
    pub fn block(&self) -> usize {
        self.cursor.block()
    }

    /// If the last signal was the first pulse of bits that are two equal pulses each, skips the
    /// rest of their pulses and gives them. Their timings have no pilot, which has been played.
    #[inline]
    pub fn finish_data(&mut self) -> Option<Data<'a>> {
        self.cursor.finish_data(self.tape)
    }
}

impl Iterator for Signals<'_> {
    type Item = Signal;

    #[inline]
    fn next(&mut self) -> Option<Signal> {
        Some(self.cursor.next(self.tape)).filter(|&signal| signal != Signal::End)
    }
}
