//! The names of numbered files.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};
use zedex_tools::Error;

/// A path whose file name has a place for a number: `%d`, or `%05d` for five digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    folder: PathBuf,
    before: String,
    digits: usize,
    after: String,
}

impl Pattern {
    pub fn parse(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        name.match_indices('%').find_map(|(at, _)| {
            let (digits, after) = name[at + 1..].split_once('d')?;
            let is_width = digits.len() <= 3 && digits.bytes().all(|byte| byte.is_ascii_digit());
            is_width.then(|| Self {
                folder: path.with_file_name(""),
                before: name[..at].to_owned(),
                digits: digits.parse().unwrap_or(0),
                after: after.to_owned(),
            })
        })
    }

    pub fn path(&self, number: u64) -> PathBuf {
        let Self {
            before,
            digits,
            after,
            ..
        } = self;
        self.folder
            .join(format!("{before}{number:0digits$}{after}"))
    }

    /// Makes the folder, if need be.
    pub fn make_folder(&self) -> Result<(), Error> {
        match fs::create_dir_all(&self.folder) {
            // A file in the folder's place is better described by the attempt to write.
            Err(cause) if cause.kind() != ErrorKind::AlreadyExists => {
                Err(Error::new(self.path(0), cause))
            }
            _ => Ok(()),
        }
    }

    /// The file that has the number in `path`'s name, if that is a name like ours.
    pub fn counterpart(&self, path: &Path) -> Option<PathBuf> {
        let rest = path.file_name()?.to_str()?.strip_prefix(&self.before)?;
        Some(self.path(rest.strip_suffix(&self.after)?.parse().ok()?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_percent_sign_with_a_d_takes_the_number() {
        let seventh = |path: &str| Pattern::parse(path.as_ref()).map(|pattern| pattern.path(7));
        assert_eq!(seventh("a/%05d.png"), Some("a/00007.png".into()));
        assert_eq!(seventh("100% sd-%d.png"), Some("100% sd-7.png".into()));
        assert_eq!(seventh("100% done.png"), None);
    }
}
