//! What ffmpeg is asked to do, with whichever encoders it has.

use super::{Shape, avi::Pixels};
use std::path::PathBuf;

pub const BT_709: &str =
    "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709";

/// A format that ffmpeg writes for us.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Mp4,
    Mkv,
    Webm,
    Mp3,
    Ogg,
}

impl Container {
    pub fn has_video(self) -> bool {
        !matches!(self, Self::Mp3 | Self::Ogg)
    }

    /// Whether its colour has half the width and height, which must then be even.
    pub fn halves_colour(self) -> bool {
        matches!(self, Self::Mp4 | Self::Webm)
    }

    /// A television's picture has too many colours for a table, so ffmpeg converts it.
    pub fn pixels(self, shape: Shape) -> Pixels {
        match self.halves_colour() && !shape.is_television {
            true => Pixels::Yuv420,
            false => Pixels::Bgr,
        }
    }

    pub fn muxer(self) -> &'static str {
        match self {
            Self::Mp4 => "-movflags +faststart -f mp4",
            Self::Mkv => "-f matroska",
            Self::Webm => "-f webm",
            Self::Mp3 => "-id3v2_version 3 -f mp3",
            Self::Ogg => "-f ogg",
        }
    }

    /// Encoders and their options, best first.
    pub fn sound_encoders(self) -> Vec<String> {
        const OPUS: &str = "libopus -b:a 160k -ar 48000";
        const OWN_OPUS: &str = "opus -strict -2 -b:a 160k -ar 48000";
        const VORBIS: &str = "libvorbis -q:a 6";
        const OWN_VORBIS: &str = "vorbis -strict -2 -q:a 6";
        let encoders: &[&str] = match self {
            Self::Mp4 => &["aac -aac_coder fast -b:a 192k"],
            Self::Mkv => &["flac"],
            Self::Webm => &[OPUS, VORBIS, OWN_OPUS, OWN_VORBIS],
            Self::Mp3 => &[
                "libmp3lame -q:a 2",
                "libshine -b:a 192k",
                "mp3_mf -b:a 192k",
            ],
            Self::Ogg => &[VORBIS, OPUS, OWN_VORBIS],
        };
        encoders.iter().copied().map(String::from).collect()
    }

    /// What takes `shape`'s picture to its frame, in the pixels that are stored.
    pub fn video_filters(self, shape: Shape) -> String {
        let ((left, top), frame) = (shape.bars(), shape.frame);
        let mut filters = String::from("-vf ");
        if self.halves_colour() && self.pixels(shape) == Pixels::Bgr {
            filters += "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,";
        }
        if frame != shape.picture {
            filters += &format!("pad={}:{}:{left}:{top},", frame.width, frame.height);
        }
        filters += "setsar=1 ";
        if self.halves_colour() {
            filters + "-pix_fmt yuv420p " + BT_709
        } else {
            filters
                + "-pix_fmt bgr0 -color_range pc -colorspace rgb -color_primaries bt709 \
                   -color_trc iec61966-2-1"
        }
    }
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
    pub(super) ffmpeg: PathBuf,
}

impl Encoding {
    /// Encoders and their options, best first.
    pub(super) fn video_encoders(&self, container: Container, shape: Shape) -> Vec<String> {
        let Self { preset, crf, .. } = self;
        // For those with no measure of quality: 8 Mbit/s at 1280×960, halved by each 6 of `--crf`.
        let pixels = (shape.picture.width * shape.picture.height) as f64;
        let bit_rate =
            (6.5 * pixels.max(200_000.0) * ((18.0 - f64::from(*crf)) / 6.0).exp2()) as u64;
        match container {
            Container::Mp4 => vec![
                format!("libx264 -preset {preset} -crf {crf}"),
                format!("libopenh264 -b:v {bit_rate}"),
                // Its clock cannot count in the machine's own fraction of a second.
                format!(
                    "mpeg4 -q:v {} -enc_time_base:v 1:60000 -vsync passthrough",
                    crf.div_ceil(9)
                ),
            ],
            Container::Webm => vec![
                format!("libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -crf {crf} -b:v 0"),
                format!("libvpx -deadline realtime -cpu-used 6 -b:v {bit_rate}"),
                format!("libaom-av1 -cpu-used 8 -crf {crf} -b:v 0"),
            ],
            // Made for screen recordings: far smaller than lossless H.264 or FFV1.
            _ => vec![
                "zmbv -me_range 1 -compression_level 6 -keyint_min 250".into(),
                "ffv1".into(),
            ],
        }
    }
}
