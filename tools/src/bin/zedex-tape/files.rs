//! Reads the tape or disk that a command names, and writes the one that it makes.

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
};

use zedex_core::{
    code::Code,
    disk::{self, Disk},
    kind::Kind,
    tape::{self, Tape},
};
use zedex_tools::{
    Error,
    input::{self, Input},
    output::{self, Existing, Output},
    report,
    tape::{ConvertError, Source, Target, convert, disk as disk_tools},
};

/// What a command works on.
pub enum Medium {
    Tape(LoadedTape),
    Disk(LoadedDisk),
}

impl Medium {
    /// Reads any tape or disk, with a warning about a disk's damage. A WAV is taken as the TZX that
    /// it converts to.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let input = input::open_tape_or_disk(path)?;
        input.report();
        let medium = Self::of(input)?;
        if let Self::Disk(loaded) = &medium
            && let Some(damage) = loaded.disk.damage()
        {
            report::warning(Error::new(&loaded.path, damage));
        }
        Ok(medium)
    }

    pub fn of(input: Input) -> Result<Self, Error> {
        if input.kind != Kind::Disk {
            return LoadedTape::new(&input.path, input.bytes).map(Self::Tape);
        }
        Ok(Self::Disk(LoadedDisk {
            disk: Disk::parse(&input.bytes).map_err(|e| input.error(e))?,
            path: input.path,
            image: input.bytes,
        }))
    }
}

/// A disk in memory.
pub struct LoadedDisk {
    /// What to call it in messages.
    pub path: PathBuf,
    pub image: Vec<u8>,
    pub disk: Disk,
}

impl LoadedDisk {
    pub fn catalogue(&self) -> Result<disk_tools::Catalogue<'_>, Error> {
        disk_tools::Catalogue::read(&self.disk).map_err(|e| Error::new(&self.path, e))
    }
}

/// A tape file in memory.
pub struct LoadedTape {
    /// What to call it in messages.
    pub path: PathBuf,
    stored: Vec<u8>,
    expanded: Option<Vec<u8>>,
}

impl LoadedTape {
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

/// The address and the bytes of Intel HEX, or of raw code that is to go at `address`.
pub fn read_code(path: &Path, address: Option<u16>) -> Result<(u16, Vec<u8>), Error> {
    let bytes = input::read(path)?;
    if let Some(address) = address.filter(|_| Kind::of(&bytes, "") != Ok(Kind::Hex)) {
        return Ok((address, bytes));
    }
    let code = Code::from_hex(&bytes).map_err(|cause| Error::new(path, cause))?;
    let has_banks = || Error::new(path, "it has code for other banks, which BASIC cannot load");
    match code.to_block().ok_or_else(has_banks)? {
        (own, _) if address.is_some_and(|given| given != own) => Err(Error::new(
            path,
            format!("this Intel HEX is for address {own}; leave --address out"),
        )),
        block => Ok(block),
    }
}

/// Writes a disk that starts the program of a tape.
pub fn write_as_disk(
    tape: &LoadedTape,
    format: disk::Format,
    path: &Path,
    existing: Existing,
) -> Result<(), Error> {
    let made = disk_tools::from_tape(&tape.tape()?, format);
    let (image, warnings) = made.map_err(|cause| Error::new(&tape.path, cause))?;
    for warning in warnings {
        report::warning(Error::new(&tape.path, warning));
    }
    output::write(path, &image, existing)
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
    let warnings = convert(source, target, &mut output).map_err(|error| match error {
        ConvertError::Write(cause) => Error::new(path, cause),
        other => Error::new(name, other),
    })?;
    for warning in warnings {
        report::warning(Error::new(name, warning));
    }
    output.finish()
}
