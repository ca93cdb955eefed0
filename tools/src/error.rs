//! The error that a user sees: a file and what is wrong with it.

use std::{error, fmt, io, path::Path};

use zedex_core::session::FileError;

use crate::report::harmless;

/// What went wrong with a file. It displays as one line, `FILE: cause`, with no control characters.
///
/// ```
/// let error = zedex_tools::Error::new("two\nlines.tap", "the file is empty");
/// assert_eq!(error.to_string(), r"two\nlines.tap: the file is empty");
/// ```
#[derive(Debug)]
pub struct Error {
    file: String,
    cause: Box<dyn error::Error + Send + Sync>,
}

impl Error {
    /// `cause` is another error or a message. `file` can also be a name such as `standard output`.
    pub fn new(
        file: impl AsRef<Path>,
        cause: impl Into<Box<dyn error::Error + Send + Sync>>,
    ) -> Self {
        Self {
            file: file.as_ref().display().to_string(),
            cause: cause.into(),
        }
    }

    /// The cause without the file's name, for a menu with little room.
    pub fn cause(&self) -> String {
        let mut text = self.cause.to_string();
        // The system's number for an error tells a player nothing that its words do not.
        if let Some(at) = text.rfind(" (os error ") {
            text.truncate(at);
        }
        harmless(text)
    }

    /// The kind of the cause, if that is an I/O error.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.cause.downcast_ref().map(io::Error::kind)
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        match error.is_too_large {
            true => Self::new(
                error.name,
                io::Error::new(io::ErrorKind::FileTooLarge, error.cause),
            ),
            false => Self::new(error.name, error.cause),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", harmless(&self.file), self.cause())
    }
}

impl error::Error for Error {}
