//! `check`: every tape or disk that is named, and every one in a zip.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
    process::ExitCode,
};

use zedex_core::kind::Kind;
use zedex_tools::{
    Error, file_name,
    input::{self, Input},
    output::print,
    report::{self, harmless},
    tape,
};

use crate::files::Medium;

/// Each of them opens the zip anew.
const MOST_TAPES_IN_ZIP: usize = 100;

pub fn all(files: &[PathBuf]) -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for input in files.iter().flat_map(|file| media_in(file)) {
        let sound = input.and_then(one).unwrap_or_else(|error| {
            report::error(error);
            None
        });
        let Some(path) = sound else {
            status = ExitCode::FAILURE;
            continue;
        };
        // With nobody reading, the exit status still tells of the other files.
        if let Err(error) = print(|out| writeln!(out, "{}: ok", harmless(path.display())))
            && error.io_kind() != Some(ErrorKind::BrokenPipe)
        {
            return report::exit(Err(error));
        }
    }
    status
}

fn media_in(file: &Path) -> impl Iterator<Item = Result<Input, Error>> {
    let mut first = input::open_tape_or_disk(file);
    // A path into a zip is no file, and names one of them.
    let whole_zip = first.iter().filter(|_| file.is_file());
    let others = whole_zip.flat_map(|input| &input.others);
    let mut others = Vec::from_iter(others.filter(|path| is_named_as_medium(path)).cloned());
    if others.len() >= MOST_TAPES_IN_ZIP {
        let advice = format!("it has over {MOST_TAPES_IN_ZIP} tapes; unzip it, and check those");
        (first, others) = (Err(Error::new(file, advice)), Vec::new());
    }
    let others = others.into_iter();
    [first]
        .into_iter()
        .chain(others.map(input::open_tape_or_disk))
}

fn is_named_as_medium(path: &Path) -> bool {
    matches!(file_name::kind(path), Some(Kind::Tape | Kind::Disk))
}

/// Reports the faults of one, and gives its path if it is sound.
fn one(input: Input) -> Result<Option<PathBuf>, Error> {
    input.warnings.iter().for_each(report::warning);
    let path = input.path.clone();
    let findings = match Medium::of(input)? {
        Medium::Tape(loaded) => tape::check(&loaded.tape()?),
        Medium::Disk(loaded) => loaded.catalogue()?.check(),
    };
    for finding in &findings {
        let line = Error::new(&path, finding.message.as_str());
        if finding.is_damage {
            report::error(line);
        } else {
            report::warning(line);
        }
    }
    let is_sound = !findings.iter().any(|finding| finding.is_damage);
    Ok(is_sound.then_some(path))
}
