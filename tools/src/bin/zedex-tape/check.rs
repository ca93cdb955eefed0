//! `check`: every tape that is named, and every tape in a zip.

use std::{
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use zedex_core::kind::Kind;
use zedex_tools::{
    Error,
    input::{self, Input},
    report::{self, harmless},
    tape,
};

use crate::{files::Loaded, print};

/// Each of them opens the zip anew.
const MOST_TAPES_IN_ZIP: usize = 100;

pub fn all(files: &[PathBuf]) -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for input in files.iter().flat_map(|file| tapes_in(file)) {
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

fn tapes_in(file: &Path) -> impl Iterator<Item = Result<Input, Error>> {
    let mut first = input::open_raw(file, Kind::Tape);
    // A path into a zip is no file, and names one tape.
    let whole_zip = first.iter().filter(|_| file.is_file());
    let others = whole_zip.flat_map(|input| &input.others);
    let mut others = Vec::from_iter(others.filter(|path| is_named_as_tape(path)).cloned());
    if others.len() >= MOST_TAPES_IN_ZIP {
        let advice = format!("it has over {MOST_TAPES_IN_ZIP} tapes; unzip it, and check those");
        (first, others) = (Err(Error::new(file, advice)), Vec::new());
    }
    let others = others.into_iter();
    [first]
        .into_iter()
        .chain(others.map(|path| input::open_raw(path, Kind::Tape)))
}

fn is_named_as_tape(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    Kind::from_extension(&extension) == Some(Kind::Tape)
}

/// Reports a tape's faults, and gives its path if it is sound.
fn one(input: Input) -> Result<Option<PathBuf>, Error> {
    input.warnings.iter().for_each(report::warning);
    let loaded = Loaded::new(&input.path, input.bytes)?;
    let findings = tape::check(&loaded.tape()?);
    for finding in &findings {
        let line = Error::new(&loaded.path, finding.message.as_str());
        if finding.is_damage {
            report::error(line);
        } else {
            report::warning(line);
        }
    }
    let is_sound = !findings.iter().any(|finding| finding.is_damage);
    Ok(is_sound.then_some(loaded.path))
}
