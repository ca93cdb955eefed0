//! What a file's name says that it is.

use std::{borrow::Cow, path::Path};
use zedex_core::{kind::Kind, library};

/// Its extension, or nothing.
pub fn extension(path: &Path) -> Cow<'_, str> {
    path.extension().unwrap_or_default().to_string_lossy()
}

/// Whether `path` ends in `wanted`, in any letter case.
pub fn has_extension(path: &Path, wanted: &str) -> bool {
    extension(path).eq_ignore_ascii_case(wanted)
}

/// The kind of file that has its extension.
pub fn kind(path: &Path) -> Option<Kind> {
    Kind::from_extension(&extension(path))
}

/// Whether it is named as something that can be run, or as an archive.
pub fn is_playable(path: &Path) -> bool {
    library::is_playable(&extension(path))
}
