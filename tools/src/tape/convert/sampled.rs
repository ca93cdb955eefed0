//! Writes a signal as samples: CSW and WAV.

use std::io::{self, BufWriter, Seek, Write};

use flate2::{Compression, write::ZlibEncoder};
use zedex_core::tape::{T_STATES_PER_SECOND, Tape};

use super::{ConvertError, Origin};

/// Times are kept as T-states multiplied by the sample rate, in which one sample lasts this long.
const SAMPLE: u64 = T_STATES_PER_SECOND as u64;

/// Loud, since a Spectrum needs it, but with room for the overshoot of a sound card's filter.
const AMPLITUDE: i64 = 26_000;

/// A format that stores levels at a sample rate.
pub(super) trait SampleWriter {
    fn rate_hz(&self) -> u32;

    /// Writes a level, which differs from the last, for a length in which a sample is [`SAMPLE`].
    fn level(&mut self, high: bool, length: u64) -> Result<(), ConvertError>;

    fn finish(self) -> Result<(), ConvertError>;
}

/// Joins equal levels, and refuses pulses that would fall between two samples.
pub(super) struct Sampler<W> {
    writer: W,
    high: bool,
    t_states: u64,
    origin: Option<Origin>,
}

impl<W: SampleWriter> Sampler<W> {
    pub(super) fn new(writer: W) -> Self {
        Self {
            writer,
            high: false,
            t_states: 0,
            origin: None,
        }
    }

    /// `origin` is given where every pulse is meant, and so must survive.
    pub(super) fn hold(
        &mut self,
        high: bool,
        t_states: u32,
        origin: Option<Origin>,
    ) -> Result<(), ConvertError> {
        if high != self.high {
            self.flush()?;
        }
        (self.high, self.origin) = (high, origin);
        self.t_states += u64::from(t_states);
        Ok(())
    }

    fn flush(&mut self) -> Result<(), ConvertError> {
        let t_states = std::mem::take(&mut self.t_states);
        let length = t_states.saturating_mul(self.writer.rate_hz().into());
        match self.origin {
            _ if length == 0 => Ok(()),
            // A direct recording at 44.1 kHz has pulses of 79 T-states, a little under a sample.
            Some(origin) if length < SAMPLE * 9 / 10 => {
                Err(origin.cannot_hold("has pulses shorter than a sample: use a higher rate"))
            }
            _ => self.writer.level(self.high, length),
        }
    }

    pub(super) fn finish(mut self) -> Result<(), ConvertError> {
        self.flush()?;
        self.writer.finish()
    }
}

/// CSW 2, compressed.
pub(super) struct CswWriter<W> {
    out: W,
    rate_hz: u32,
    starts_high: Option<bool>,
    pulses: u32,
    stream: Vec<u8>,
    /// How far the samples written are behind the signal.
    behind: i128,
}

impl<W: Write> CswWriter<W> {
    pub(super) fn new(out: W, rate_hz: u32) -> Self {
        Self {
            out,
            rate_hz,
            starts_high: None,
            pulses: 0,
            stream: Vec::new(),
            behind: 0,
        }
    }
}

impl<W: Write> SampleWriter for CswWriter<W> {
    fn rate_hz(&self) -> u32 {
        self.rate_hz
    }

    fn level(&mut self, high: bool, length: u64) -> Result<(), ConvertError> {
        const HEADER_LEN: usize = 0x34;
        self.starts_high.get_or_insert(high);
        self.behind += i128::from(length);
        let sample = i128::from(SAMPLE);
        let samples = ((self.behind + sample / 2) / sample).clamp(1, u32::MAX.into()) as u32;
        self.behind = (self.behind - i128::from(samples) * sample).clamp(-sample, sample);
        match u8::try_from(samples) {
            Ok(short) => self.stream.push(short),
            Err(_) => self
                .stream
                .extend([0].into_iter().chain(samples.to_le_bytes())),
        }
        self.pulses += 1;
        if HEADER_LEN + self.stream.len() > Tape::MAX_LEN {
            return Err(ConvertError::TooLong("64 MiB"));
        }
        Ok(())
    }

    fn finish(mut self) -> Result<(), ConvertError> {
        const Z_RLE: u8 = 2;
        let starts_high = self.starts_high.filter(|_| self.pulses > 1);
        let header = [
            b"Compressed Square Wave\x1A\x02\x00".as_slice(),
            &self.rate_hz.to_le_bytes(),
            &self.pulses.to_le_bytes(),
            &[
                Z_RLE,
                starts_high.ok_or(ConvertError::NothingFound)?.into(),
                0,
            ],
            b"Zedex\0\0\0\0\0\0\0\0\0\0\0",
        ];
        self.out.write_all(&header.concat())?;
        let mut encoder = ZlibEncoder::new(self.out, Compression::default());
        encoder.write_all(&self.stream)?;
        encoder.finish()?;
        Ok(())
    }
}

/// A WAV's sizes are 32 bits, and hound does not check them.
const MOST_WAV_SAMPLES: u64 = (u32::MAX as u64 - 44) / 2;
const WAV_TOO_LONG: ConvertError = ConvertError::TooLong("4 GiB that a WAV has");

pub(super) fn check_wav_length(t_states: u64, rate_hz: u32) -> Result<(), ConvertError> {
    if t_states.saturating_mul(rate_hz.into()) > MOST_WAV_SAMPLES * SAMPLE {
        return Err(WAV_TOO_LONG);
    }
    Ok(())
}

/// 16-bit mono. A sample with an edge in it is the mean of its levels, which keeps the edge's time.
pub(super) struct WavWriter<W: Write + Seek> {
    wav: hound::WavWriter<BufWriter<W>>,
    /// How much of the next sample is known, and the sum of its levels so far.
    filled: u64,
    sum: i64,
}

impl<W: Write + Seek> WavWriter<W> {
    pub(super) fn new(out: W, rate_hz: u32) -> Result<Self, ConvertError> {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: rate_hz,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        Ok(Self {
            wav: hound::WavWriter::new(BufWriter::new(out), spec).map_err(write_error)?,
            filled: 0,
            sum: 0,
        })
    }
}

impl<W: Write + Seek> SampleWriter for WavWriter<W> {
    fn rate_hz(&self) -> u32 {
        self.wav.spec().sample_rate
    }

    fn level(&mut self, high: bool, mut length: u64) -> Result<(), ConvertError> {
        if u64::from(self.wav.len()) + length / SAMPLE >= MOST_WAV_SAMPLES {
            return Err(WAV_TOO_LONG);
        }
        let level = if high { AMPLITUDE } else { -AMPLITUDE };
        while length > 0 {
            let part = length.min(SAMPLE - self.filled);
            self.sum += level * part as i64;
            self.filled += part;
            length -= part;
            if self.filled == SAMPLE {
                let sample = (self.sum / SAMPLE as i64) as i16;
                self.wav.write_sample(sample).map_err(write_error)?;
                (self.filled, self.sum) = (0, 0);
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<(), ConvertError> {
        self.wav.finalize().map_err(write_error)
    }
}

fn write_error(error: hound::Error) -> ConvertError {
    ConvertError::Write(match error {
        hound::Error::IoError(error) => error,
        other => io::Error::other(other),
    })
}
