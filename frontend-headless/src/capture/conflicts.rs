//! Options that cannot stand together, and outputs that would spoil each other or an input.

use super::{
    Options,
    target::{Format, Target},
};
use crate::{Failure, writers::is_standard_output};
use std::{
    io::{self, IsTerminal},
    path::{self, Path},
};
use zedex_core::Voice;
use zedex_tools::{Error, Player};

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
