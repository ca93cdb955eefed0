//! The samples of a WAV, as sound recorders really leave one.
//!
//! WAV crates trust the header. Recorders that were interrupted or wrote to a pipe never fill in its
//! lengths, and others get its byte rate, its size or its padding wrong.

use std::{
    io::{self, ErrorKind, Read},
    ops::RangeInclusive,
};

use super::CassetteError;

const PCM: u16 = 1;
const FLOAT: u16 = 3;
/// The real format is then the start of a GUID.
const EXTENSIBLE: u16 = 0xFFFE;
/// The longest `fmt ` chunk that PCM can have.
const FORMAT_LEN: u64 = 40;
/// What sox, ffmpeg and others write for a length that they do not know.
const UNKNOWN_LENS: [RangeInclusive<u32>; 3] =
    [0..=0, 0x7FFF_EF00..=0x8000_0000, 0xFFFF_F000..=u32::MAX];

pub(super) struct Wav<'a> {
    pub(super) channels: u16,
    pub(super) rate_hz: u32,
    sample_len: usize,
    decode: fn(&[u8]) -> f32,
    data: io::Take<Box<dyn Read + 'a>>,
    bytes: Vec<u8>,
    has_length: bool,
    /// Whether the file ended before its header said that it would.
    pub(super) is_cut_short: bool,
}

/// Samples narrower than their bytes stand in the top bits, so only those bytes matter.
fn decoder(tag: u16, sample_len: usize) -> Option<fn(&[u8]) -> f32> {
    fn finite(value: f32) -> f32 {
        if value.abs() < 1e10 { value } else { 0.0 }
    }
    fn signed<const LEN: usize>(bytes: &[u8]) -> f32 {
        let mut word = [0; 4];
        word[4 - LEN..].copy_from_slice(bytes);
        i32::from_le_bytes(word) as f32 / -(i32::MIN as f32)
    }
    Some(match (tag, sample_len) {
        (PCM, 1) => |bytes| f32::from(bytes[0]) / 128.0 - 1.0,
        (PCM, 2) => signed::<2>,
        (PCM, 3) => signed::<3>,
        (PCM, 4) => signed::<4>,
        (FLOAT, 4) => |bytes| finite(bytes.try_into().map_or(0.0, f32::from_le_bytes)),
        (FLOAT, 8) => |bytes| finite(bytes.try_into().map_or(0.0, f64::from_le_bytes) as f32),
        _ => return None,
    })
}

impl<'a> Wav<'a> {
    pub(super) fn new(mut file: impl Read + 'a) -> Result<Self, CassetteError> {
        let (format, stated_len) = find_data(&mut file).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => CassetteError::NoSamples,
            _ => CassetteError::Read(error),
        })?;
        let word = |at: usize| match format.get(at..at + 2) {
            Some(&[low, high]) => u16::from_le_bytes([low, high]),
            _ => 0,
        };
        let (channels, frame_len, bits) = (word(2), word(12), word(14));
        let tag = word(if word(0) == EXTENSIBLE { 24 } else { 0 });
        let room = frame_len
            .checked_div(channels)
            .ok_or(CassetteError::Format)?;
        let sample_len = usize::from(bits.div_ceil(8).max(room));
        let has_length = !UNKNOWN_LENS.iter().any(|lens| lens.contains(&stated_len));
        let len = if has_length { stated_len } else { u32::MAX };
        Ok(Self {
            channels,
            rate_hz: u32::from(word(6)) << 16 | u32::from(word(4)),
            sample_len,
            decode: decoder(tag, sample_len).ok_or(CassetteError::Format)?,
            data: (Box::new(file) as Box<dyn Read>).take(len.into()),
            bytes: Vec::new(),
            has_length,
            is_cut_short: false,
        })
    }

    /// Up to `count` samples of every channel, interleaved, from -1 to 1. Fewer mean the end.
    pub(super) fn read(&mut self, count: usize) -> Result<Vec<f32>, CassetteError> {
        let frame_len = self.sample_len * usize::from(self.channels);
        self.bytes.clear();
        let mut wanted = self.data.by_ref().take((count * frame_len) as u64);
        (wanted.read_to_end(&mut self.bytes)).map_err(CassetteError::Read)?;
        if self.bytes.len() < count * frame_len {
            if !self.has_length && self.data.limit() == 0 {
                return Err(CassetteError::TooLong);
            }
            self.is_cut_short = self.has_length && self.data.limit() > 0;
        }
        self.bytes
            .truncate(self.bytes.len() / frame_len * frame_len);
        Ok(self
            .bytes
            .chunks(self.sample_len)
            .map(self.decode)
            .collect())
    }
}

/// Reads up to the first sample, and gives the `fmt ` chunk and the stated length of the samples.
fn find_data(file: &mut impl Read) -> io::Result<(Vec<u8>, u32)> {
    file.read_exact(&mut [0; 12])?;
    let mut format = Vec::new();
    loop {
        let (mut id, mut len) = ([0; 4], [0; 4]);
        file.read_exact(&mut id)?;
        file.read_exact(&mut len)?;
        let len = u32::from_le_bytes(len);
        let mut chunk = file.take(u64::from(len).next_multiple_of(2));
        match &id {
            b"data" => return Ok((format, len)),
            b"fmt " if format.is_empty() => {
                chunk.by_ref().take(FORMAT_LEN).read_to_end(&mut format)?;
            }
            _ => {}
        }
        io::copy(&mut chunk, &mut io::sink())?;
    }
}
