//! The samples of a WAV, as sound recorders really leave one.
//!
//! hound decodes them, but is given a tidy header: it trusts the length of the data, which a
//! recorder that was interrupted or wrote to a pipe never filled in, and it does not pad odd chunks.

use std::{
    io::{self, Cursor, ErrorKind, Read},
    ops::RangeInclusive,
};

use hound::{SampleFormat, WavReader, WavSpec};

use super::CassetteError;

/// The longest `fmt ` chunk that PCM can have.
const FORMAT_LEN: u64 = 40;
/// What sox, ffmpeg and others write for a length that they do not know.
const UNKNOWN_LENS: [RangeInclusive<u32>; 3] =
    [0..=0, 0x7FFF_EF00..=0x8000_0000, 0xFFFF_F000..=u32::MAX];

pub(super) struct Wav<'a> {
    pub(super) spec: WavSpec,
    samples: Box<dyn Iterator<Item = hound::Result<f32>> + 'a>,
    has_length: bool,
    /// Whether the file ended before its header said that it would.
    pub(super) is_cut_short: bool,
}

impl<'a> Wav<'a> {
    pub(super) fn new(mut file: impl Read + 'a) -> Result<Self, CassetteError> {
        let (format, stated_len) = find_data(&mut file).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => CassetteError::NoSamples,
            _ => CassetteError::Read(error),
        })?;
        let frame_len = match format.get(12..14) {
            Some(&[low, high]) => u32::from(u16::from_le_bytes([low, high])).max(1),
            _ => 1,
        };
        let has_length = !UNKNOWN_LENS.iter().any(|lens| lens.contains(&stated_len));
        let len = if has_length { stated_len } else { u32::MAX };
        let header = [
            b"RIFF\xFF\xFF\xFF\xFFWAVEfmt ".as_slice(),
            &(format.len() as u32).to_le_bytes(),
            &format,
            b"data",
            &(len - len % frame_len).to_le_bytes(),
        ];
        let reader = WavReader::new(Cursor::new(header.concat()).chain(file));
        let reader = reader.map_err(|_| CassetteError::Format)?;
        let spec = reader.spec();
        let scale = 0.5_f32.powi(i32::from(spec.bits_per_sample) - 1);
        let samples: Box<dyn Iterator<Item = _>> = match spec.sample_format {
            SampleFormat::Float => Box::new(reader.into_samples().map(|sample| {
                sample.map(|value: f32| if value.abs() < 1e10 { value } else { 0.0 })
            })),
            SampleFormat::Int => Box::new(
                reader
                    .into_samples()
                    .map(move |sample| sample.map(|value: i32| value as f32 * scale)),
            ),
        };
        Ok(Self {
            spec,
            samples,
            has_length,
            is_cut_short: false,
        })
    }

    /// The next sample, from -1 to 1, of each channel in turn.
    pub(super) fn sample(&mut self) -> Result<Option<f32>, CassetteError> {
        match self.samples.next() {
            Some(Ok(sample)) => Ok(Some(sample)),
            None if self.has_length => Ok(None),
            None => Err(CassetteError::TooLong),
            Some(Err(hound::Error::IoError(error))) if error.raw_os_error().is_some() => {
                Err(CassetteError::Read(error))
            }
            Some(Err(hound::Error::IoError(_))) => {
                self.is_cut_short = self.has_length;
                Ok(None)
            }
            Some(Err(_)) => Err(CassetteError::Format),
        }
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
