//! 16-bit stereo WAV.

use super::{Writer, destination::Destination, pcm_bytes};
use hound::{SampleFormat, WavSpec};
use std::{
    io::{self, Seek, SeekFrom, Write},
    path::Path,
};
use zedex_tools::{Error, output::Output};

/// A WAV's size is a 32-bit number, which counts 36 bytes of header.
const MAX_SAMPLES: u64 = (u32::MAX as u64 - 36) / 4;

/// Writes sound as a WAV file.
pub struct WavWriter {
    destination: Destination,
    rate_hz: u32,
    samples: u64,
    /// A pipe cannot be, so its header goes on saying that the length is unknown.
    can_be_rewound: bool,
}

impl WavWriter {
    /// Starts a file, or standard output if `path` is `-.wav`.
    pub fn create(path: &Path, rate_hz: u32) -> Result<Self, Error> {
        let spec = WavSpec {
            channels: 2,
            sample_rate: rate_hz,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let mut destination = Destination::create(path)?;
        destination.write(&spec.into_header_for_infinite_file())?;
        Ok(Self {
            can_be_rewound: matches!(&destination, Destination::File(it) if it.working_path() != path),
            destination,
            rate_hz,
            samples: 0,
        })
    }

    /// Fails if `samples` more would take the file past the format's limit of 4 GiB.
    pub fn check_room(&self, samples: u64) -> Result<(), Error> {
        match &self.destination {
            Destination::File(output)
                if self.can_be_rewound && samples > MAX_SAMPLES - self.samples =>
            {
                let (rate_hz, seconds) = (self.rate_hz, MAX_SAMPLES / u64::from(self.rate_hz));
                Err(output.error(format!(
                    "a WAV cannot pass 4 GiB, which is {seconds} seconds at {rate_hz} Hz; \
                     record less, lower the rate, or pipe -o -.wav to an encoder"
                )))
            }
            _ => Ok(()),
        }
    }
}

impl Writer for WavWriter {
    fn sound(&mut self, stereo: &[[i16; 2]]) -> Result<(), Error> {
        self.check_room(stereo.len() as u64)?;
        self.samples += stereo.len() as u64;
        self.destination.write(&pcm_bytes(stereo))
    }

    fn finish(mut self: Box<Self>) -> Result<(), Error> {
        if let Destination::File(output) = &mut self.destination
            && self.can_be_rewound
        {
            write_lengths(output, 4 * self.samples as u32).map_err(|cause| output.error(cause))?;
        }
        self.destination.finish()
    }
}

/// Those of the whole file and of its samples.
fn write_lengths(output: &mut Output, data_len: u32) -> io::Result<()> {
    for (place, length) in [(4, 36 + data_len), (40, data_len)] {
        output.seek(SeekFrom::Start(place))?;
        output.write_all(&length.to_le_bytes())?;
    }
    Ok(())
}
