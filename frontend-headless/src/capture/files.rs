//! Opens the outputs before the run, and writes those that come at its end.

use super::{
    Options,
    pipeline::Pipeline,
    target::{Format, Target},
};
use crate::{
    Picture,
    writers::{FrameRate, GifWriter, PngFrames, Shape, VideoWriter, WavWriter, Writer, Y4mWriter},
};
use std::path::Path;
use zedex_tools::{
    Error, Player,
    output::{self, Existing, Output},
    png::Effort,
};

/// Starts every writer, for a run of `samples`. Whatever can be known to fail does so now.
pub fn open(
    options: &Options,
    frame_rate: FrameRate,
    samples: u64,
    stems: &[&str],
) -> Result<Pipeline, Error> {
    let shape = |default_scale| Shape {
        area: options.border.area(),
        scale: options.scale_or(default_scale),
        frame_rate: frame_rate.every(options.every),
    };
    let wav = |path: &Path| {
        let wav = WavWriter::create(path, options.rate_hz)?;
        wav.check_room(samples.saturating_add(1))?;
        Ok::<_, Error>(Box::new(wav))
    };
    // Frames come first, since another output may be in the folder that they make. ffmpeg is next,
    // so that its failure at the very end still leaves the other files as they were.
    let mut targets: Vec<_> = options.outputs.iter().collect();
    targets.sort_by_key(|target| match target.format {
        Format::Frames(_) => 0,
        Format::Video(_) => 1,
        _ => 2,
    });
    let mut pipeline = Pipeline::default();
    for target @ Target { path, format } in targets {
        let writer: Box<dyn Writer> = match format {
            Format::Wav => wav(path)?,
            Format::Gif => Box::new(GifWriter::create(
                path,
                shape(1).frame_rate,
                shape(1).scale,
            )?),
            Format::Y4m => Box::new(Y4mWriter::create(path, shape(1))?),
            Format::Frames(pattern) => Box::new(PngFrames::create(pattern, shape(1).scale)?),
            Format::Video(container) => Box::new(VideoWriter::create(
                path,
                *container,
                shape(2),
                options.rate_hz,
                &options.encoding,
            )?),
            Format::LastPicture | Format::LastState => {
                Output::create(path, Existing::Replace)?;
                continue;
            }
        };
        pipeline.add(writer, 0);
        for (track, stem) in (1..).zip(stems).filter(|_| target.can_have_stems()) {
            pipeline.add(wav(&target.stem_path(stem))?, track);
        }
    }
    Ok(pipeline)
}

/// Writes all that it can, and fails with the first that it could not.
pub fn write_last(options: &Options, player: &Player, picture: &Picture) -> Result<(), Error> {
    let write = |Target { path, format }: &Target| {
        let bytes = match format {
            Format::LastPicture => picture
                .to_png(options.scale_or(1), Effort::Small)
                .map_err(|cause| Error::new(path, cause))?,
            Format::LastState => player.encode(path)?,
            _ => return Ok(()),
        };
        output::write(path, &bytes, Existing::Replace)
    };
    let outcomes: Vec<_> = options.outputs.iter().map(write).collect();
    outcomes.into_iter().collect()
}
