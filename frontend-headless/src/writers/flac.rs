//! 16-bit stereo FLAC.

use super::{Tags, Writer};
use flac_codec::encode::{FlacSampleWriter, Options};
use std::{fs::File, io::BufWriter, path::Path};
use zedex_tools::{
    Error,
    output::{Existing, Output},
};

pub struct FlacWriter {
    encoder: FlacSampleWriter<BufWriter<File>>,
    output: Output,
}

impl FlacWriter {
    pub fn create(path: &Path, rate_hz: u32, tags: &Tags) -> Result<Self, Error> {
        let output = Output::create(path, Existing::Replace)?;
        let file = File::create(output.working_path()).map_err(|cause| output.error(cause))?;
        let options = Options::default().fast_channel_correlation(true);
        let options =
            (tags.named("TRACKNUMBER")).fold(options, |all, (name, text)| all.tag(name, text));
        let file = BufWriter::with_capacity(1 << 16, file);
        let encoder = FlacSampleWriter::new(file, options, rate_hz, 16, 2, None);
        Ok(Self {
            encoder: encoder.map_err(|cause| output.error(cause))?,
            output,
        })
    }
}

impl Writer for FlacWriter {
    fn sound(&mut self, stereo: &[[i16; 2]]) -> Result<(), Error> {
        let samples = Vec::from_iter(stereo.as_flattened().iter().copied().map(i32::from));
        let written = self.encoder.write(&samples);
        written.map_err(|cause| self.output.error(cause))
    }

    fn finish(self: Box<Self>) -> Result<(), Error> {
        let Self { encoder, output } = *self;
        encoder.finalize().map_err(|cause| output.error(cause))?;
        output.finish()
    }
}
