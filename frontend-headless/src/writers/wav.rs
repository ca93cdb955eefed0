//! 16-bit stereo WAV.

use super::{Writer, destination::Destination, pcm_bytes};
use hound::{SampleFormat, WavSpec};
use std::{fs::File, io::BufWriter, path::Path};
use zedex_tools::{Error, output::Output};

/// A WAV's size is a 32-bit number, which counts 36 bytes of header.
const MAX_SAMPLES: u64 = (u32::MAX as u64 - 36) / 4;

/// Writes sound as a WAV file.
pub struct WavWriter {
    body: Body,
    rate_hz: u32,
}

enum Body {
    File(hound::WavWriter<BufWriter<File>>, Output),
    /// A pipe cannot be rewound, so its header says that the length is unknown.
    Stream(Destination),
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
        let body = match Destination::create(path)? {
            Destination::File(output) if output.working_path() != path => {
                let file = File::create(output.working_path()).map_err(|e| output.error(e))?;
                let wav = hound::WavWriter::new(BufWriter::with_capacity(1 << 16, file), spec);
                Body::File(wav.map_err(|cause| output.error(cause))?, output)
            }
            mut stream => {
                stream.write(&spec.into_header_for_infinite_file())?;
                Body::Stream(stream)
            }
        };
        Ok(Self { body, rate_hz })
    }

    /// Fails if `samples` more would take the file past the format's limit of 4 GiB.
    pub fn check_room(&self, samples: u64) -> Result<(), Error> {
        match &self.body {
            Body::File(wav, output) if samples > MAX_SAMPLES - u64::from(wav.duration()) => {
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
        match &mut self.body {
            Body::File(wav, output) => {
                let samples = stereo.as_flattened();
                let mut block = wav.get_i16_writer(samples.len() as u32);
                samples
                    .iter()
                    .for_each(|&sample| block.write_sample(sample));
                block.flush().map_err(|cause| output.error(cause))
            }
            Body::Stream(stream) => stream.write(&pcm_bytes(stereo)),
        }
    }

    fn finish(self: Box<Self>) -> Result<(), Error> {
        match self.body {
            Body::File(wav, output) => {
                wav.finalize().map_err(|cause| output.error(cause))?;
                output.finish()
            }
            Body::Stream(stream) => stream.finish(),
        }
    }
}
