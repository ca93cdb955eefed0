//! What each `-o` asks for, and whether the outputs can stand together.

use super::Options;
use crate::{
    Failure,
    writers::{Container, Pattern, is_standard_output},
};
use std::{
    io::{self, IsTerminal},
    path::{self, Path, PathBuf},
};
use zedex_core::Voice;
use zedex_tools::{Error, Player};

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
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let format = match extension.to_lowercase().as_str() {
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

/// Refuses options that cannot stand together, and outputs that would spoil each other or an input.
pub fn check(options: &Options) -> Result<(), Failure> {
    let usage = |message: &str| Err(Failure::Usage(message.into()));
    let outputs = || options.outputs.iter();
    let piped = outputs().filter(|o| is_standard_output(&o.path)).count();
    if piped > 0 && piped + usize::from(options.text || options.transcript) > 1 {
        return usage("only one of -.wav, -.y4m and text can go to standard output");
    }
    if piped > 0 && io::stdout().is_terminal() {
        return usage("standard output is a terminal; send it to a pipe or a file");
    }
    if options.stems && !outputs().any(Target::can_have_stems) {
        return usage(
            "--stems needs a WAV or other sound file to name them after, as in -o tune.wav",
        );
    }
    let halves_colour =
        |it: &Target| matches!(it.format, Format::Encoded(kind) if kind.halves_colour());
    let is_odd = options
        .size
        .is_some_and(|size| (size.width | size.height) % 2 == 1);
    if is_odd && outputs().any(halves_colour) {
        return usage("an MP4 or WebM needs a --size whose width and height are even");
    }
    let setup = options.setup();
    // With no cheat chosen, a player's refusal lists those that there are.
    if setup.pok.is_some()
        && setup.cheats.is_empty()
        && let Err(refusal) = Player::start(None, &setup)
    {
        return usage(&refusal.to_string());
    }

    let with_stems = outputs().filter(|target| options.stems && target.can_have_stems());
    let stems = with_stems.flat_map(|target| {
        let voices = Voice::ALL.iter().filter(|&&voice| voice != Voice::Tape);
        voices.map(|voice| target.with_suffix(voice.name()))
    });
    let mut written: Vec<_> = outputs().map(|target| target.path.clone()).collect();
    written.extend(stems.chain(options.diff_path()));
    let read = [
        &options.file,
        &options.key_script,
        &options.expect_screen,
        &setup.rom,
        &setup.tape,
        &setup.pok,
        &setup.snapshot,
    ];
    let read: Vec<_> = read.into_iter().flatten().cloned().collect();
    let is_frame = |path: &Path| {
        outputs().any(|target| match &target.format {
            Format::Frames(pattern) => pattern.counterpart(path).is_some_and(|f| is_same(&f, path)),
            _ => false,
        })
    };
    for path in &read {
        if is_frame(path) || written.iter().any(|output| is_same(output, path)) {
            return Err(Error::new(path, "this is an input, so it cannot be an output too").into());
        }
    }
    for (index, path) in written.iter().enumerate() {
        if is_frame(path) || written[..index].iter().any(|other| is_same(other, path)) {
            return usage(&Error::new(path, "this output is given twice").to_string());
        }
    }
    Ok(())
}

/// Whether two names are of one file, which need not exist yet.
fn is_same(one: &Path, other: &Path) -> bool {
    let place = |path: &Path| {
        let path = path::absolute(path).ok()?;
        let folder = path.parent()?;
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        Some(folder.join(path.file_name()?))
    };
    if one.is_file() && other.is_file() {
        same_file::is_same_file(one, other).unwrap_or(false)
    } else {
        place(one).is_some_and(|one| Some(one) == place(other))
    }
}
