//! A PNG file for each frame.

use super::{Renderer, Shape, Writer};
use crate::Picture;
use std::{
    fs,
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};
use zedex_tools::{
    Error,
    output::{Existing, Output},
    png::Effort,
};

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

    /// The frame's file that has the number in `path`'s name, if that is a name like ours.
    pub fn counterpart(&self, path: &Path) -> Option<PathBuf> {
        let rest = path.file_name()?.to_str()?.strip_prefix(&self.before)?;
        Some(self.path(rest.strip_suffix(&self.after)?.parse().ok()?))
    }
}

pub struct PngFrames {
    pattern: Pattern,
    renderer: Renderer,
    written: u64,
    last: Option<Picture>,
    /// `last` as a file.
    png: Vec<u8>,
}

impl PngFrames {
    /// Makes the folder, if need be.
    pub fn create(pattern: &Pattern, shape: Shape) -> Result<Self, Error> {
        let first = pattern.path(0);
        let made = fs::create_dir_all(&pattern.folder);
        // A file in the folder's place is better described by the next step.
        if let Some(cause) = made.err().filter(|e| e.kind() != ErrorKind::AlreadyExists) {
            return Err(Error::new(&first, cause));
        }
        Output::create(first, Existing::Replace)?;
        Ok(Self {
            pattern: pattern.clone(),
            renderer: Renderer::new(shape),
            written: 0,
            last: None,
            png: Vec::new(),
        })
    }
}

impl Writer for PngFrames {
    fn picture(&mut self, picture: &Picture) -> Result<(), Error> {
        let mut output = Output::create(self.pattern.path(self.written), Existing::Replace)?;
        if self.last.as_ref() != Some(picture) {
            let png = self.renderer.render(picture).to_png(Effort::Fast);
            self.png = png.map_err(|cause| output.error(cause))?;
            self.last = Some(picture.clone());
        }
        output.write_all(&self.png).map_err(|e| output.error(e))?;
        self.written += 1;
        output.finish_unsynced()
    }

    fn finish(self: Box<Self>) -> Result<(), Error> {
        let next = self.pattern.path(self.written);
        if next.exists() {
            let cause = "this and any later frames are left from before";
            zedex_tools::report::warning(Error::new(next, cause));
        }
        Ok(())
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
