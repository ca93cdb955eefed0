//! Opens the outputs before the run, and writes those that come at its end.

use super::{
    Options,
    length::Length,
    pipeline::Pipeline,
    target::{Format, Target},
};
use crate::{
    Picture,
    writers::{
        EncodedWriter, FlacWriter, FrameRate, PngFrames, PsgWriter, Renderer, ShapedGifWriter,
        Tags, VgmWriter, WavWriter, Writer, Y4mWriter,
    },
};
use std::{iter, path::Path};
use zedex_tools::{
    Error, Player,
    output::{self, Existing, Output},
    png::Effort,
};

/// Starts every writer. Whatever can be known to fail does so now.
pub fn open(
    options: &Options,
    player: &Player,
    length: &Length,
    stems: &[&str],
) -> Result<Pipeline, Error> {
    let (frame_rate, rate_hz) = (FrameRate::of(player.machine().model()), options.rate_hz);
    let (shape, tags) = (options.shape(1, frame_rate), Tags::of(player.session()));
    let create = |format: &Format, path: &Path| -> Result<Option<Box<dyn Writer>>, Error> {
        Ok(Some(match format {
            Format::Wav => {
                let wav = WavWriter::create(path, rate_hz)?;
                wav.check_room(frame_rate.ticks(length.frames, rate_hz).saturating_add(1))?;
                Box::new(wav)
            }
            Format::Flac => Box::new(FlacWriter::create(path, rate_hz, &tags)?),
            Format::Psg => Box::new(PsgWriter::create(path)?),
            Format::Vgm => Box::new(VgmWriter::create(
                path,
                frame_rate,
                &tags,
                length.loop_frame,
            )?),
            Format::Gif => Box::new(ShapedGifWriter::create(path, shape)?),
            Format::Y4m => Box::new(Y4mWriter::create(path, shape)?),
            Format::Frames(pattern) => Box::new(PngFrames::create(pattern, shape)?),
            Format::Encoded(container) => {
                let (shape, encoding) = (options.shape(2, frame_rate), &options.encoding);
                Box::new(EncodedWriter::create(
                    path, *container, shape, rate_hz, &tags, encoding,
                )?)
            }
            Format::LastPicture | Format::LastState => {
                return Output::create(path, Existing::Replace).map(|_| None);
            }
        }))
    };
    // Frames come first, since another output may be in the folder that they make. ffmpeg is next,
    // so that its failure at the very end still leaves the other files as they were.
    let mut targets: Vec<_> = options.outputs.iter().collect();
    targets.sort_by_key(|target| match target.format {
        Format::Frames(_) => 0,
        Format::Encoded(_) => 1,
        _ => 2,
    });
    let mut pipeline = Pipeline::default();
    for target in targets {
        let stems = stems.iter().filter(|_| target.can_have_stems());
        let paths = iter::once(target.path.clone()).chain(stems.map(|it| target.with_suffix(it)));
        for (track, path) in paths.enumerate() {
            if let Some(writer) = create(&target.format, &path)? {
                pipeline.add(writer, track);
            }
        }
    }
    Ok(pipeline)
}

/// Writes all that it can, and fails with the first that it could not.
pub fn write_last(options: &Options, player: &Player, picture: &Picture) -> Result<(), Error> {
    let shape = options.shape(1, FrameRate::of(player.machine().model()));
    let write = |Target { path, format }: &Target| {
        let bytes = match format {
            Format::LastPicture => Renderer::new(shape)
                .render(picture)
                .to_png(Effort::Small)
                .map_err(|cause| Error::new(path, cause))?,
            Format::LastState => player.encode(path)?,
            _ => return Ok(()),
        };
        output::write(path, &bytes, Existing::Replace)
    };
    let outcomes: Vec<_> = options.outputs.iter().map(write).collect();
    outcomes.into_iter().collect()
}
