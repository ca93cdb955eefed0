//! MP4, MKV and WebM, through the user's ffmpeg.

use super::{
    FrameRate, Writer,
    avi::{self, Pixels},
    pcm_bytes,
};
use crate::Picture;
use std::{
    ffi::OsString,
    fs::File,
    io::{self, ErrorKind, Read, Seek, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};
use zedex_core::picture::Area;
use zedex_tools::{
    Error,
    output::{Existing, Output},
};

const HOW_TO_GET_FFMPEG: &str = "install it (sudo apt install ffmpeg, brew install ffmpeg or \
    winget install ffmpeg), or record to .gif, .y4m, .wav or PNG frames, which need nothing";
/// The first lines that ffmpeg logs give the cause; the rest are its consequences.
const REASON_LINES: usize = 3;
const MAX_LOG_LEN: u64 = 4096;

const BT_709: &str = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709";

/// The size and pace of a video.
#[derive(Clone, Copy)]
pub struct Shape {
    pub area: Area,
    pub scale: usize,
    pub frame_rate: FrameRate,
}

impl Shape {
    pub fn scaled_size(self) -> (usize, usize) {
        (self.area.width * self.scale, self.area.height * self.scale)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Mp4,
    Mkv,
    Webm,
}

/// How video is compressed.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Video", about = None, long_about = None)]
pub struct Encoding {
    /// How hard x264 works on an MP4
    #[arg(long, default_value = "veryfast", value_parser = [
        "ultrafast", "superfast", "veryfast", "faster", "fast", "medium", "slow", "slower", "veryslow",
    ])]
    preset: String,

    /// The quality of an MP4 or WebM, from 1 (best) to 51
    #[arg(long, value_name = "N", default_value_t = 18, value_parser = zedex_tools::cli::within(1..=51u8))]
    crf: u8,

    /// The ffmpeg to run
    #[arg(long, value_name = "PROGRAM", default_value = "ffmpeg")]
    ffmpeg: PathBuf,
}

impl Encoding {
    fn arguments(&self, container: Container) -> (Pixels, String) {
        let Self { preset, crf, .. } = self;
        let (pixels, codecs) = match container {
            Container::Mp4 => (
                Pixels::Yuv420,
                format!(
                    "-c:v libx264 -preset {preset} -crf {crf} -pix_fmt yuv420p {BT_709} \
                     -c:a aac -aac_coder fast -b:a 192k -movflags +faststart -f mp4"
                ),
            ),
            Container::Mkv => (
                Pixels::Bgr,
                // Made for screen recordings: far smaller than lossless H.264 or FFV1.
                "-c:v zmbv -me_range 1 -compression_level 6 -keyint_min 250 -pix_fmt bgr0 \
                 -color_range pc -colorspace rgb -color_primaries bt709 -color_trc iec61966-2-1 \
                 -c:a flac -f matroska"
                    .into(),
            ),
            Container::Webm => (
                Pixels::Yuv420,
                format!(
                    "-c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -crf {crf} -b:v 0 \
                     -pix_fmt yuv420p {BT_709} -c:a libopus -b:a 160k -ar 48000 -f webm"
                ),
            ),
        };
        // Tagged on the way in as well, so that no version of ffmpeg converts the colours.
        let tags = if pixels == Pixels::Yuv420 { BT_709 } else { "" };
        let arguments = format!(
            "-hide_banner -nostats -loglevel error -xerror -y {tags} -f avi -i pipe:0 \
             -vf setsar=1 -fflags +bitexact {codecs}"
        );
        (pixels, arguments)
    }
}

pub struct VideoWriter {
    /// Before `output`, so that it has ended by the time that an unfinished file is removed.
    ffmpeg: Ffmpeg,
    output: Output,
    pixels: Pixels,
    scale: usize,
    last: Option<Picture>,
    /// `last` as ffmpeg gets it.
    frame: Vec<u8>,
}

impl VideoWriter {
    pub fn create(
        path: &Path,
        container: Container,
        shape: Shape,
        rate_hz: u32,
        encoding: &Encoding,
    ) -> Result<Self, Error> {
        let output = Output::create(path, Existing::Replace)?;
        let (pixels, arguments) = encoding.arguments(container);
        // With its protocol, a name cannot be taken for an option or a URL.
        let mut name = OsString::from("file:");
        name.push(output.working_path());
        let mut command = Command::new(&encoding.ffmpeg);
        command.args(arguments.split_whitespace()).arg(name);
        let program = encoding.ffmpeg.display();
        let ffmpeg = Ffmpeg::start(command).map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => output.error(format!(
                "this needs {program}, which was not found; {HOW_TO_GET_FFMPEG}"
            )),
            _ => output.error(format!("{program} cannot be started: {cause}")),
        })?;
        let mut writer = Self {
            ffmpeg,
            output,
            pixels,
            scale: shape.scale,
            last: None,
            frame: Vec::new(),
        };
        let sent = writer.ffmpeg.send(&avi::header(shape, pixels, rate_hz));
        sent.map_err(|reason| writer.output.error(reason))?;
        Ok(writer)
    }
}

impl Writer for VideoWriter {
    fn picture(&mut self, picture: &Picture) -> Result<(), Error> {
        if self.last.as_ref() != Some(picture) {
            self.frame.clear();
            self.pixels.draw(picture, self.scale, &mut self.frame);
            self.last = Some(picture.clone());
        }
        let sent = self.ffmpeg.send_chunk(avi::PICTURE_CHUNK, &self.frame);
        sent.map_err(|reason| self.output.error(reason))
    }

    fn sound(&mut self, stereo: &[[i16; 2]]) -> Result<(), Error> {
        let sent = self.ffmpeg.send_chunk(avi::SOUND_CHUNK, &pcm_bytes(stereo));
        sent.map_err(|reason| self.output.error(reason))
    }

    fn finish(mut self: Box<Self>) -> Result<(), Error> {
        let outcome = self.ffmpeg.wait();
        outcome.map_err(|reason| self.output.error(reason))?;
        self.output.finish()
    }
}

/// A running ffmpeg. Its errors are the reasons that it gave.
struct Ffmpeg {
    child: Child,
    /// A file, which unlike a pipe cannot fill up and block it.
    log: File,
}

impl Ffmpeg {
    fn start(mut command: Command) -> io::Result<Self> {
        let log = tempfile::tempfile().map_err(io::Error::other)?;
        command.stdin(Stdio::piped()).stdout(Stdio::null());
        // Out of the terminal's reach: after Ctrl-C it must still take the frames that are queued.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command.stderr(log.try_clone()?).spawn()?;
        Ok(Self { child, log })
    }

    fn send_chunk(&mut self, name: &[u8; 4], bytes: &[u8]) -> Result<(), String> {
        self.send(&avi::chunk_header(name, bytes.len()))?;
        self.send(bytes)
    }

    fn send(&mut self, bytes: &[u8]) -> Result<(), String> {
        match self.child.stdin.as_mut().map(|pipe| pipe.write_all(bytes)) {
            Some(Ok(())) => Ok(()),
            _ => self.wait().and(Err("ffmpeg stopped early".into())),
        }
    }

    /// Closes its input, and waits for it to end.
    fn wait(&mut self) -> Result<(), String> {
        let status = self.child.wait().map_err(|cause| cause.to_string())?;
        let mut log = Vec::new();
        let mut read_log = || {
            self.log.rewind()?;
            (&self.log).take(MAX_LOG_LEN).read_to_end(&mut log)
        };
        read_log().map_err(|cause| cause.to_string())?;
        let log = String::from_utf8_lossy(&log);
        // Before version 6, a failure to write the end of the file is only logged.
        if status.success() && !log.contains("Error") {
            return Ok(());
        }
        let lines = log.lines().map(str::trim).filter(|line| !line.is_empty());
        match lines.take(REASON_LINES).collect::<Vec<_>>().join("; ") {
            reason if reason.is_empty() => Err(format!("ffmpeg failed ({status})")),
            reason => Err(format!("ffmpeg failed: {reason}")),
        }
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        // Neither matters if it has already ended.
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
