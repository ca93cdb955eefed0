//! What each `-o` asks for.

use crate::writers::{Container, Pattern, is_standard_output};
use std::path::PathBuf;
use zedex_tools::{Player, file_name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Format {
    Wav,
    Flac,
    Psg,
    Vgm,
    Gif,
    Y4m,
    Encoded(Container),
    Frames(Pattern),
    LastPicture,
    /// Whatever [`Player::encode`] makes of the name.
    LastState,
}

#[derive(Clone, Debug)]
pub struct Target {
    pub path: PathBuf,
    pub format: Format,
}

impl Target {
    pub fn new(path: PathBuf) -> Result<Self, &'static str> {
        let format = match file_name::extension(&path).to_lowercase().as_str() {
            "wav" => Format::Wav,
            "y4m" => Format::Y4m,
            _ if is_standard_output(&path) => {
                return Err("standard output is named -.wav or -.y4m");
            }
            "flac" => Format::Flac,
            "mp3" => Format::Encoded(Container::Mp3),
            "ogg" => Format::Encoded(Container::Ogg),
            "psg" => Format::Psg,
            "vgm" => Format::Vgm,
            "gif" => Format::Gif,
            "mp4" => Format::Encoded(Container::Mp4),
            "mkv" => Format::Encoded(Container::Mkv),
            "webm" => Format::Encoded(Container::Webm),
            "png" => Pattern::parse(&path).map_or(Format::LastPicture, Format::Frames),
            other if Player::EXTENSIONS.contains(&other) => Format::LastState,
            _ => {
                return Err(
                    "the name must end in .wav, .flac, .mp3, .ogg, .psg, .vgm, .gif, .mp4, .mkv, .webm, .y4m, .png, .scr, .sna, .z80, .szx or .state",
                );
            }
        };
        Ok(Self { path, format })
    }

    pub fn is_whole_run(&self) -> bool {
        !matches!(self.format, Format::LastPicture | Format::LastState)
    }

    pub fn has_pictures(&self) -> bool {
        match self.format {
            Format::Gif | Format::Y4m | Format::Frames(_) => true,
            Format::Encoded(container) => container.has_video(),
            _ => false,
        }
    }

    pub fn has_sound(&self) -> bool {
        matches!(self.format, Format::Wav | Format::Flac | Format::Encoded(_))
    }

    pub fn logs_ay(&self) -> bool {
        matches!(self.format, Format::Psg | Format::Vgm)
    }

    pub fn can_have_stems(&self) -> bool {
        self.has_sound() && !self.has_pictures() && !is_standard_output(&self.path)
    }

    /// Its path with a dash and `suffix` before the extension.
    pub fn with_suffix(&self, suffix: &str) -> PathBuf {
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        let extension = self
            .path
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase();
        name.push(format!("-{suffix}.{}", extension.display()));
        self.path.with_file_name(name)
    }
}
