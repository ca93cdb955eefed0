//! The command line of `capture`.

use super::{
    keys::{PadPress, Press, Typing},
    songs::Songs,
    target::{Format, Target},
};
use crate::writers::{Encoding, FrameRate, Shape, Size};
use clap::builder::{NonEmptyStringValueParser, PathBufValueParser, TypedValueParser};
use std::path::PathBuf;
use zedex_core::{SoundOptions, screen_text::Font};
use zedex_tools::{
    Setup,
    cli::{self, Border, MachineFlags},
};

const EXAMPLES: &str = "\
Examples:
  zedex-headless capture game.tap --seconds 30 -o game.mp4
  zedex-headless capture game.tap --play --seconds 30 --size 1080p --tv -o game.mp4
  zedex-headless capture game.tzx --loops 2 --fade 5 -o title.flac
  zedex-headless capture tunes.ay -o song-%02d.mp3
  zedex-headless capture --type '100:PRINT 2+2\\n' --frames 200 --text
  zedex-headless capture tests.tap --transcript --until-text passed --seconds 600";

/// What to run, for how long, and what to make of it.
#[derive(Clone, Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// A tape, disk, snapshot, screen, recording, save state or .ay tune, plain or zipped, or builtin:NAME [default: power-on]
    pub(super) file: Option<PathBuf>,

    /// Where to write, replacing any such file; may be repeated. Video: .mp4 .mkv .webm .gif .y4m, or a pattern
    /// such as frames/%05d.png. Sound: .wav .flac .mp3 .ogg. The AY's registers: .psg .vgm. The run's end: .png .scr .sna .z80 .szx .state. Standard output: -.wav or -.y4m
    #[arg(short, long = "output", value_name = "PATH", allow_hyphen_values = true,
        value_parser = PathBufValueParser::new().try_map(Target::new))]
    pub(super) outputs: Vec<Target>,

    /// How many frames to record; with --until-text, --until-silence or --loops, the most allowed
    #[arg(long, value_name = "N", value_parser = cli::within(0..=u32::MAX), conflicts_with = "seconds")]
    pub(super) frames: Option<u32>,

    /// How long to record, to the nearest frame; with --until-text, --until-silence or --loops, the most allowed
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub(super) seconds: Option<f64>,

    /// End when the sound has stopped; a rest of under 8 seconds does not count
    #[arg(long, conflicts_with = "until_text")]
    pub(super) until_silence: bool,

    /// Find where the tune repeats, and end after its introduction and N rounds
    #[arg(long, value_name = "N", value_parser = cli::within(1..=1000_u32), conflicts_with = "until_text")]
    pub(super) loops: Option<u32>,

    /// Which song of an .ay file, from 1. With "all", or with %02d in an output's name, each gets a numbered file
    #[arg(long, value_name = "N|all")]
    pub(super) song: Option<Songs>,

    /// Run N frames before recording starts
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = cli::within(0..=u32::MAX))]
    pub(super) skip: u32,

    /// Hold keys, such as CAPS+1 or FIRE, for HOLD frames (default 5); may be repeated. Frames
    /// count from 0, skipped ones included
    #[arg(long, value_name = "FRAME:KEYS[:HOLD]", help_heading = "Keys")]
    pub(super) press: Vec<Press>,

    /// Hold buttons of player 1's pad, such as right+south, through the same controls as the window; may be repeated
    #[arg(long, value_name = "FRAME:BUTTONS[:HOLD]", help_heading = "Keys")]
    pub(super) pad: Vec<PadPress>,

    /// Get past the game's menus first, so that frame 0 is the first of play; exit 1 if no way in is found
    #[arg(long, requires = "file", help_heading = "Keys")]
    pub(super) play: bool,

    /// Type text as a person would; \n is ENTER; may be repeated
    #[arg(long = "type", value_name = "FRAME:TEXT", help_heading = "Keys")]
    pub(super) typing: Vec<Typing>,

    /// A key script, with lines such as "100 FIRE 20" and "200 type RUN\n"
    #[arg(long = "keys", value_name = "FILE", help_heading = "Keys")]
    pub(super) key_script: Option<PathBuf>,

    /// How much of the border to show
    #[arg(
        long,
        default_value = "normal",
        value_name = "none|normal|full",
        help_heading = "Picture"
    )]
    pub(super) border: Border,

    /// Whole-number zoom, up to 16 [default: 1 for PNG, GIF and Y4M; 2 for other video; 3 with --tv]
    #[arg(long, value_name = "N", value_parser = cli::within(cli::SCALES), help_heading = "Picture")]
    pub(super) scale: Option<usize>,

    /// Fit the picture to this frame, at a whole-number zoom if there is room, with black bars
    #[arg(
        long,
        value_name = "720p|1080p|4k|WxH",
        conflicts_with = "scale",
        help_heading = "Picture"
    )]
    pub(super) size: Option<Size>,

    /// The picture as a television shows it: scan lines, colour bleed and a little glow
    #[arg(long, help_heading = "Picture")]
    pub(super) tv: bool,

    /// Mix each frame with the one before, as the eye does with two-screen flicker
    #[arg(long, help_heading = "Picture")]
    pub(super) blend: bool,

    /// Keep every Nth picture; time and sound stay true
    #[arg(long, value_name = "N", default_value_t = 1,
        value_parser = cli::within(1..=30_000_u16), help_heading = "Picture")]
    pub(super) every: u16,

    /// Samples in a second, from 8000 to 192000
    #[arg(long = "rate", value_name = "HZ", default_value_t = 48_000,
        value_parser = cli::within(SoundOptions::RATES_HZ), help_heading = "Sound")]
    pub(super) rate_hz: u32,

    /// Fade the sound out over the last S seconds [default: none, or an .ay song's own]
    #[arg(long, value_name = "S", value_parser = seconds,
        conflicts_with = "until_text", help_heading = "Sound")]
    pub(super) fade: Option<f64>,

    /// Sound as the Spectrum's own loudspeaker or a television gives it
    #[arg(long, help_heading = "Sound")]
    pub(super) speaker: bool,

    /// Beside NAME.wav or any other sound file, write NAME-beeper.wav and, with an AY, NAME-ay-a.wav, -ay-b and -ay-c
    #[arg(long, help_heading = "Sound")]
    pub(super) stems: bool,

    /// At the end, print the screen as 24 lines of text
    #[arg(long, help_heading = "Text and checks")]
    pub(super) text: bool,

    /// Print what the program prints through the ROM, and answer "scroll?"
    #[arg(long, help_heading = "Text and checks")]
    pub(super) transcript: bool,

    /// Stop once TEXT is on the screen or in the transcript; exit 1 if time runs out first
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true,
        value_parser = NonEmptyStringValueParser::new(), help_heading = "Text and checks")]
    pub(super) until_text: Option<String>,

    /// The program's own font: the address of its space, and its cells' width (default 8)
    #[arg(long, value_name = "ADDRESS[:WIDTH]", value_parser = font, help_heading = "Text and checks")]
    pub(super) font: Option<Font>,

    /// Compare the last frame with this PNG; if they differ, write a picture of the difference and exit 1
    #[arg(long, value_name = "FILE.png", help_heading = "Text and checks")]
    pub(super) expect_screen: Option<PathBuf>,

    /// Where that picture goes [default: the expected picture's name, with .diff.png]
    #[arg(
        long,
        value_name = "FILE.png",
        value_parser = cli::ending_in("png"),
        requires = "expect_screen",
        help_heading = "Text and checks"
    )]
    pub(super) diff: Option<PathBuf>,

    #[command(flatten)]
    pub(super) encoding: Encoding,

    #[command(flatten)]
    pub(super) machine: MachineFlags,
}

impl Options {
    pub(super) fn setup(&self) -> Setup {
        self.machine.clone().into()
    }

    /// For a format whose scale is usually `usual_scale`.
    pub(super) fn shape(&self, usual_scale: usize, frame_rate: FrameRate) -> Shape {
        let (area, usual_scale) = (self.border.area(), if self.tv { 3 } else { usual_scale });
        let scaled = Size::of(area, self.scale.unwrap_or(usual_scale));
        Shape {
            area,
            picture: self.size.map_or(scaled, |size| size.fitted(area)),
            frame: self.size.unwrap_or(scaled),
            is_television: self.tv,
            frame_rate: frame_rate.every(self.every),
        }
    }

    pub(super) fn any_output(&self, is_such: fn(&Target) -> bool) -> bool {
        self.outputs.iter().any(is_such)
    }

    pub(super) fn needs_last_picture(&self) -> bool {
        self.expect_screen.is_some() || self.any_output(|it| it.format == Format::LastPicture)
    }

    pub(super) fn has_keys(&self) -> bool {
        self.key_script.is_some() || self.press.len() + self.pad.len() + self.typing.len() > 0
    }

    pub(super) fn diff_path(&self) -> Option<PathBuf> {
        let beside = || Some(self.expect_screen.as_ref()?.with_extension("diff.png"));
        self.diff.clone().or_else(beside)
    }
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|s| (0.0..=1e7).contains(s));
    seconds.ok_or("give a number of seconds from 0 to 10000000")
}

fn font(text: &str) -> Result<Font, &'static str> {
    let (address, width) = text.split_once(':').unwrap_or((text, "8"));
    let address = cli::address(address)?;
    let font = width
        .parse()
        .ok()
        .and_then(|width| Font::new(address, width));
    font.ok_or("a cell is from 3 to 8 pixels wide")
}
