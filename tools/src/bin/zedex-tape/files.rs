//! Reads the tape that a command names, and writes the one that it makes.

use std::{
    borrow::Cow,
    fs::File,
    io::{BufReader, Cursor, Read, Seek, Write},
    path::{Path, PathBuf},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use zedex_core::{
    kind::Kind,
    tape::{self, Tape},
};
use zedex_tools::{
    Error, input,
    output::{Existing, Output},
    report,
    tape::{Cassette, ConvertError, Source, Target, convert},
};

/// A tape file in memory.
pub struct Loaded {
    /// What to call it in messages.
    pub path: PathBuf,
    stored: Vec<u8>,
    expanded: Option<Vec<u8>>,
}

impl Loaded {
    /// Reads any tape. A WAV is taken as the TZX that it converts to.
    pub fn open(path: &Path) -> Result<Self, Error> {
        if let Some(cassette) = open_cassette(path)? {
            let mut tzx = Cursor::new(Vec::new());
            convert_reporting(cassette, path, Target::Tzx, &mut tzx, path)?;
            return Self::new(path, tzx.into_inner());
        }
        let input = input::open_raw(path, Kind::Tape)?;
        input.report();
        Self::new(&input.path, input.bytes)
    }

    pub fn new(path: &Path, stored: Vec<u8>) -> Result<Self, Error> {
        let expanded = match tape::expand(&stored).map_err(|e| Error::new(path, e))? {
            Cow::Borrowed(_) => None,
            Cow::Owned(expanded) => Some(expanded),
        };
        Ok(Self {
            path: path.to_owned(),
            stored,
            expanded,
        })
    }

    /// The tape as the file has it.
    pub fn stored(&self) -> Result<Tape<'_>, Error> {
        Tape::unchecked(&self.stored).map_err(|e| Error::new(&self.path, e))
    }

    /// The tape with its compressed recordings expanded.
    pub fn tape(&self) -> Result<Tape<'_>, Error> {
        Tape::unchecked(self.expanded.as_ref().unwrap_or(&self.stored))
            .map_err(|e| Error::new(&self.path, e))
    }

    /// Like [`Self::tape`], with a warning about its first damage.
    pub fn tape_with_warning(&self) -> Result<Tape<'_>, Error> {
        let tape = self.tape()?;
        if let Some(damage) = tape.damage() {
            report::warning(Error::new(&self.path, damage));
        }
        Ok(tape)
    }
}

/// The file as a cassette, if it is a WAV. Reading it moves a progress bar, on a terminal.
pub fn open_cassette(path: &Path) -> Result<Option<Source<'static>>, Error> {
    if !path.is_file() {
        return Ok(None);
    }
    let failed = |cause| Error::new(path, cause);
    let mut file = File::open(path).map_err(failed)?;
    let mut start = [0; Cassette::SIGNATURE_LEN];
    if file.read_exact(&mut start).is_err() || !Cassette::is_wav(&start) {
        return Ok(None);
    }
    file.rewind().map_err(failed)?;
    let style = ProgressStyle::with_template("Listening {wide_bar} {percent:>3}%, {eta} left");
    let bar = ProgressBar::new(file.metadata().map_err(failed)?.len())
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear);
    let reader = BufReader::with_capacity(1 << 18, bar.wrap_read(file));
    let cassette = Cassette::new(reader).map_err(|e| Error::new(path, e))?;
    Ok(Some(Source::Cassette(Box::new(cassette))))
}

/// Converts `source`, which is called `name`, into a file that appears only once it is whole.
pub fn write_converted(
    source: Source<'_>,
    name: &Path,
    target: Target,
    path: &Path,
    existing: Existing,
) -> Result<(), Error> {
    let mut output = Output::create(path, existing)?;
    convert_reporting(source, name, target, &mut output, path)?;
    output.finish()
}

fn convert_reporting(
    source: Source<'_>,
    source_name: &Path,
    target: Target,
    out: impl Write + Seek,
    out_name: &Path,
) -> Result<(), Error> {
    let warnings = convert(source, target, out).map_err(|error| match error {
        ConvertError::Write(cause) => Error::new(out_name, cause),
        other => Error::new(source_name, other),
    })?;
    for warning in warnings {
        report::warning(Error::new(source_name, warning));
    }
    Ok(())
}
