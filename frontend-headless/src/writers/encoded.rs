//! MP4, MKV, WebM, MP3 and Ogg, through the user's ffmpeg.

use super::{
    Container, Encoding, Renderer, Shape, Tags, Writer,
    avi::{self, Pixels},
    encoding::BT_709,
    ffmpeg::{self, Ffmpeg},
    pcm_bytes,
};
use crate::Picture;
use std::{
    ffi::OsString,
    io::{self, ErrorKind},
    path::Path,
    process::Command,
};
use zedex_tools::{
    Error,
    output::{Existing, Output},
    report,
};

const HOW_TO_GET_FFMPEG: &str = "install it (sudo apt install ffmpeg, brew install ffmpeg or \
    winget install ffmpeg), or record to .gif, .y4m, .wav, .flac or PNG frames, which need nothing";

pub struct EncodedWriter {
    /// Before `output`, so that it has ended by the time that an unfinished file is removed.
    ffmpeg: Ffmpeg,
    output: Output,
    video: Option<Video>,
}

struct Video {
    renderer: Renderer,
    pixels: Pixels,
    last: Option<Picture>,
    /// `last` as ffmpeg gets it.
    frame: Vec<u8>,
}

impl EncodedWriter {
    pub fn create(
        path: &Path,
        container: Container,
        shape: Shape,
        rate_hz: u32,
        tags: &Tags,
        encoding: &Encoding,
    ) -> Result<Self, Error> {
        let output = Output::create(path, Existing::Replace)?;
        let program = encoding.ffmpeg.display();
        let not_started = |cause: io::Error| match cause.kind() {
            ErrorKind::NotFound => output.error(format!(
                "this needs {program}, which was not found; {HOW_TO_GET_FFMPEG}"
            )),
            _ => output.error(format!("{program} cannot be started: {cause}")),
        };
        let present = ffmpeg::encoders(&encoding.ffmpeg).map_err(not_started)?;
        let sound = choose(container.sound_encoders(), &present, &output)?;
        let pixels = container.pixels(shape);
        let input_and_video = if container.has_video() {
            let video = choose(encoding.video_encoders(container, shape), &present, &output)?;
            // Tagged on the way in as well, so that no version of ffmpeg converts the colours.
            let colours = if pixels == Pixels::Yuv420 { BT_709 } else { "" };
            let filters = container.video_filters(shape);
            format!("{colours} -f avi -i pipe:0 {filters} -c:v {video}")
        } else {
            format!("-f s16le -ar {rate_hz} -ac 2 -i pipe:0")
        };
        let arguments = format!(
            "-hide_banner -nostats -loglevel error -xerror -y {input_and_video} \
             -c:a {sound} -fflags +bitexact {}",
            container.muxer()
        );
        let mut command = Command::new(&encoding.ffmpeg);
        command.args(arguments.split_whitespace());
        for (name, text) in tags.named("track") {
            command.arg("-metadata").arg(format!("{name}={text}"));
        }
        // With its protocol, a name cannot be taken for an option or a URL.
        let mut name = OsString::from("file:");
        name.push(output.working_path());
        command.arg(name);
        let mut ffmpeg = Ffmpeg::start(command).map_err(not_started)?;

        let video = container.has_video().then(|| Video {
            renderer: Renderer::new(shape.without_bars()),
            pixels,
            last: None,
            frame: Vec::new(),
        });
        if video.is_some() {
            let sent = ffmpeg.send(&avi::header(shape, pixels, rate_hz));
            sent.map_err(|reason| output.error(reason))?;
        }
        Ok(Self {
            ffmpeg,
            output,
            video,
        })
    }
}

/// The first of `encoders` that is `present`. An ffmpeg that lists none is left to say why itself.
fn choose(encoders: Vec<String>, present: &[String], output: &Output) -> Result<String, Error> {
    let names = Vec::from_iter(encoders.iter().filter_map(|it| it.split(' ').next()));
    let is_present = |name: &&str| present.is_empty() || present.iter().any(|it| it == name);
    let Some(index) = names.iter().position(is_present) else {
        let names = names.join(", ");
        return Err(output.error(format!(
            "this needs an ffmpeg with one of these encoders: {names}"
        )));
    };
    if index > 0 {
        let (best, used) = (names[0], names[index]);
        report::note(output.error(format!("ffmpeg has no {best}, so {used} is used")));
    }
    Ok(encoders[index].clone())
}

fn send_chunk(ffmpeg: &mut Ffmpeg, name: &[u8; 4], bytes: &[u8]) -> Result<(), String> {
    ffmpeg.send(&avi::chunk_header(name, bytes.len()))?;
    ffmpeg.send(bytes)
}

impl Writer for EncodedWriter {
    fn picture(&mut self, picture: &Picture) -> Result<(), Error> {
        let Some(video) = &mut self.video else {
            return Ok(());
        };
        if video.last.as_ref() != Some(picture) {
            video.frame.clear();
            (video.pixels).draw(video.renderer.render(picture), &mut video.frame);
            video.last = Some(picture.clone());
        }
        let sent = send_chunk(&mut self.ffmpeg, avi::PICTURE_CHUNK, &video.frame);
        sent.map_err(|reason| self.output.error(reason))
    }

    fn sound(&mut self, stereo: &[[i16; 2]]) -> Result<(), Error> {
        let sent = match self.video {
            Some(_) => send_chunk(&mut self.ffmpeg, avi::SOUND_CHUNK, &pcm_bytes(stereo)),
            None => self.ffmpeg.send(&pcm_bytes(stereo)),
        };
        sent.map_err(|reason| self.output.error(reason))
    }

    fn finish(mut self: Box<Self>) -> Result<(), Error> {
        let outcome = self.ffmpeg.wait();
        outcome.map_err(|reason| self.output.error(reason))?;
        self.output.finish()
    }
}
