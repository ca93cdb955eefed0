//! A file or standard output, for the formats that are written from start to end.

use std::{
    io::{self, Write},
    path::Path,
};
use zedex_tools::{
    Error,
    output::{Existing, Output, STANDARD_OUTPUT},
};

/// Whether `path` is a dash with an extension, such as `-.wav`.
pub fn is_standard_output(path: &Path) -> bool {
    path.with_extension("").as_os_str() == "-"
}

pub enum Destination {
    File(Output),
    Standard,
}

impl Destination {
    pub fn create(path: &Path) -> Result<Self, Error> {
        if is_standard_output(path) {
            return Ok(Self::Standard);
        }
        Output::create(path, Existing::Replace).map(Self::File)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        match self {
            Self::File(output) => output.write_all(bytes).map_err(|cause| output.error(cause)),
            Self::Standard => io::stdout().write_all(bytes).map_err(standard_error),
        }
    }

    pub fn finish(self) -> Result<(), Error> {
        match self {
            Self::File(output) => output.finish(),
            Self::Standard => io::stdout().flush().map_err(standard_error),
        }
    }
}

fn standard_error(cause: io::Error) -> Error {
    Error::new(STANDARD_OUTPUT, cause)
}
