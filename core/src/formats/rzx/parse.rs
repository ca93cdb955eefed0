//! Reads the blocks of an RZX file.

use alloc::{string::String, vec::Vec};

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::{
    BLOCK_HEADER_LEN, COMPRESSED, CREATOR_BLOCK, CREATOR_NAME_LEN, INPUT_BLOCK, MAX_LEN,
    MIN_INPUT_COST, MIN_SNAPSHOT_COST, Recording, RzxError, SIGNATURE, SNAPSHOT_BLOCK, StoredFrame,
    Take,
};
use crate::snapshot::Snapshot;

const HEADER_LEN: usize = 10;
const EXTERNAL: u8 = 1;
const ENCRYPTED: u8 = 1;

struct Parser {
    recording: Recording,
    /// Where the block in hand starts.
    offset: usize,
    /// The snapshot that the next frame starts from.
    snapshot: Option<Vec<u8>>,
    /// What is left of [`MAX_LEN`].
    allowance: usize,
}

pub fn parse(bytes: &[u8], first_snapshot: Option<&[u8]>) -> Result<Recording, RzxError> {
    if !bytes.starts_with(SIGNATURE) || bytes.len() < HEADER_LEN {
        let cause = "it does not begin with an RZX header";
        return Err(RzxError::Damaged { offset: 0, cause });
    }
    let misfit = first_snapshot.and_then(|bytes| Snapshot::parse(bytes).err());
    if let Some(cause) = misfit {
        return Err(RzxError::Snapshot { offset: 0, cause });
    }
    let mut parser = Parser {
        recording: Recording {
            creator: String::new(),
            takes: Vec::new(),
            frames: 0,
            damage: None,
        },
        offset: HEADER_LEN,
        snapshot: first_snapshot.map(Vec::from),
        allowance: MAX_LEN,
    };
    let outcome = parser.read_blocks(bytes);
    let mut recording = parser.recording;
    match outcome {
        Ok(()) if recording.frames == 0 => return Err(RzxError::NoFrames),
        Ok(()) => {}
        Err(error) if recording.frames == 0 || error == RzxError::TooLarge => return Err(error),
        Err(error) => recording.damage = Some(error),
    }
    Ok(recording)
}

impl Parser {
    fn read_blocks(&mut self, bytes: &[u8]) -> Result<(), RzxError> {
        while self.offset < bytes.len() {
            let (&[id, len @ ..], rest) = self.split::<BLOCK_HEADER_LEN>(&bytes[self.offset..])?;
            let len = (u32::from_le_bytes(len) as usize).checked_sub(BLOCK_HEADER_LEN);
            let len = len.ok_or(self.damaged("a block is shorter than its own header"))?;
            let body = rest
                .get(..len)
                .ok_or(self.damaged("a block is cut short"))?;
            match id {
                CREATOR_BLOCK => {
                    self.recording.creator = text(&body[..CREATOR_NAME_LEN.min(body.len())]);
                }
                SNAPSHOT_BLOCK => self.read_snapshot(body)?,
                INPUT_BLOCK => self.read_input(body)?,
                _ => {}
            }
            self.offset += BLOCK_HEADER_LEN + len;
        }
        Ok(())
    }

    /// Flags, an extension and the unpacked length, four bytes each. Content tells the format better.
    fn read_snapshot(&mut self, body: &[u8]) -> Result<(), RzxError> {
        let offset = self.offset;
        let (&[flags, ..], data) = self.split::<12>(body)?;
        if flags & EXTERNAL != 0 {
            if self.snapshot.is_some() && self.recording.frames == 0 {
                return Ok(());
            }
            let (_checksum, name) = self.split::<4>(data)?;
            let name = text(&name[..name.len().min(255)]);
            return Err(RzxError::ExternalSnapshot { offset, name });
        }
        let snapshot = self.unpack(data, flags, MIN_SNAPSHOT_COST)?;
        Snapshot::parse(&snapshot).map_err(|cause| RzxError::Snapshot { offset, cause })?;
        self.snapshot = Some(snapshot);
        Ok(())
    }

    fn read_input(&mut self, body: &[u8]) -> Result<(), RzxError> {
        let offset = self.offset;
        let (count, rest) = self.split::<4>(body)?;
        let ([_reserved, t_state @ ..], rest) = self.split::<5>(rest)?;
        let (&[flags, ..], data) = self.split::<4>(rest)?;
        let count = u32::from_le_bytes(*count) as usize;
        if count == 0 {
            return Ok(());
        }
        if flags & ENCRYPTED != 0 {
            return Err(RzxError::Encrypted { offset });
        }
        if self.snapshot.is_none() && self.recording.frames == 0 {
            return Err(RzxError::NoSnapshot { offset });
        }

        let mut frames = self.unpack(data, flags, MIN_INPUT_COST)?;
        let end = (0..count).try_fold(0, |end, _| Some(StoredFrame::at(&frames, end)?.end));
        frames.truncate(end.ok_or(self.damaged("a block lacks some of its frames"))?);
        frames.shrink_to_fit();
        self.recording.frames += count;
        self.recording.takes.push(Take {
            snapshot: self.snapshot.take(),
            t_state: u32::from_le_bytes(*t_state),
            frames,
        });
        Ok(())
    }

    fn unpack(&mut self, data: &[u8], flags: u8, min_cost: usize) -> Result<Vec<u8>, RzxError> {
        let bytes = if flags & COMPRESSED == 0 {
            data.to_vec()
        } else {
            decompress_to_vec_zlib_with_limit(data, self.allowance + 1).map_err(
                |error| match error.status {
                    TINFLStatus::HasMoreOutput => RzxError::TooLarge,
                    _ => self.damaged("a block does not unpack"),
                },
            )?
        };
        let left = self.allowance.checked_sub(bytes.len().max(min_cost));
        self.allowance = left.ok_or(RzxError::TooLarge)?;
        Ok(bytes)
    }

    fn split<'a, const N: usize>(
        &self,
        bytes: &'a [u8],
    ) -> Result<(&'a [u8; N], &'a [u8]), RzxError> {
        let parts = bytes.split_first_chunk();
        parts.ok_or(self.damaged("a block is cut short"))
    }

    fn damaged(&self, cause: &'static str) -> RzxError {
        let offset = self.offset;
        RzxError::Damaged { offset, cause }
    }
}

fn text(padded: &[u8]) -> String {
    let text = padded.split(|byte| *byte == 0).next().unwrap_or_default();
    String::from_utf8_lossy(text.trim_ascii()).into_owned()
}
