//! The files that a frontend gives.

use std::{
    borrow::Cow,
    fmt::Display,
    fs,
    io::{self, Read},
    path::PathBuf,
};
use zedex_core::{
    launch::{self, Opened, Preferences},
    tape::{self, Tape},
};

const MOST_LISTED: usize = 32;

pub struct File {
    /// It may be empty, or name something inside an archive.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn read(path: PathBuf) -> Result<Self, String> {
        let mut file = Self {
            path,
            bytes: Vec::new(),
        };
        file.fill().map_err(|cause| file.error(cause))?;
        Ok(file)
    }

    /// Reads one byte more than any tape has, so that a longer file is refused and not cut short.
    fn fill(&mut self) -> io::Result<usize> {
        if !fs::metadata(&self.path)?.is_file() {
            return Err(io::Error::other("this is not a file"));
        }
        let mut file = fs::File::open(&self.path)?.take(Tape::MAX_LEN as u64 + 1);
        file.read_to_end(&mut self.bytes)
    }

    /// The files that an M3U playlist names, or else just this one.
    pub fn listed(self) -> Result<Vec<Self>, String> {
        let extension = self.path.extension().unwrap_or_default();
        if !extension.eq_ignore_ascii_case("m3u") {
            return Ok(vec![self]);
        }
        let text = String::from_utf8_lossy(&self.bytes);
        let lines = text.trim_start_matches('\u{FEFF}').lines().map(str::trim);
        let names = Vec::from_iter(lines.filter(|line| !line.is_empty() && !line.starts_with('#')));
        if !(1..=MOST_LISTED).contains(&names.len()) {
            return Err(self.error(format!("a playlist names from 1 to {MOST_LISTED} files")));
        }
        let beside = |name| Self::read(self.path.with_file_name("").join(name));
        names.into_iter().map(beside).collect()
    }

    pub fn open(&self, preferences: &Preferences) -> Result<Opened, String> {
        launch::open(&self.bytes, &self.name(), preferences).map_err(|cause| self.error(cause))
    }

    /// The bytes to lend, if this is a tape.
    pub fn tape(&self) -> Result<Vec<u8>, String> {
        let bytes = tape::expand(&self.bytes).map_err(|cause| self.error(cause))?;
        Tape::new(&bytes).map_err(|cause| self.error(cause))?;
        Ok(bytes.into_owned())
    }

    pub fn error(&self, cause: impl Display) -> String {
        format!("{}: {cause}", self.name())
    }

    fn name(&self) -> Cow<'_, str> {
        self.path.file_name().unwrap_or_default().to_string_lossy()
    }
}
