//! Which game is which.

use std::{
    mem,
    path::{self, Path, PathBuf},
};

use serde::{Deserialize, Serialize, Serializer};
use sha1_smol::Sha1;
use zedex_core::kind::Kind;
use zedex_tools::{builtin, input::Input, report, save_tape};

use super::Folders;

/// Of a tape's last blocks, so many may have been saved onto it by its own game.
const MAX_ADDED_BLOCKS: usize = 1000;
const BASIC: &str = "basic";

/// A game is known by its content, so its saves and profile follow it when it is moved or zipped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Identity {
    id: String,
    pub title: String,
    #[serde(serialize_with = "lossy")]
    path: Option<PathBuf>,
}

/// TOML holds only UTF-8. A game with another name can still be continued, from its state.
fn lossy<S: Serializer>(path: &Option<PathBuf>, serializer: S) -> Result<S::Ok, S::Error> {
    path.as_deref()
        .map(Path::to_string_lossy)
        .serialize(serializer)
}

impl Default for Identity {
    /// A machine with no file in it.
    fn default() -> Self {
        Self {
            id: BASIC.into(),
            title: "BASIC".into(),
            path: None,
        }
    }
}

impl Identity {
    /// A TAP file grows when its game saves onto it, so one that is new to us but begins with a
    /// tape that we know is that game.
    pub fn of(input: &Input, folders: &Folders) -> Self {
        let bytes = input.bytes.as_slice();
        let tape = if input.kind == Kind::Tape { bytes } else { &[] };
        let ends = save_tape::block_ends(tape).unwrap_or_default();
        let ends = &ends[ends.len().saturating_sub(MAX_ADDED_BLOCKS)..];
        let (mut hash, mut hashed) = (Sha1::new(), 0);
        let mut up_to = |end: usize| {
            hash.update(&bytes[mem::replace(&mut hashed, end)..end]);
            Self::with_content(input, &bytes[..end], &hash)
        };
        let shorter = Vec::from_iter(ends.iter().map(|&end| up_to(end)));
        let whole = up_to(bytes.len());
        let mut longest_first = shorter.into_iter().rev();
        longest_first.find(|it| folders.knows(it)).unwrap_or(whole)
    }

    fn with_content(input: &Input, content: &[u8], hash: &Sha1) -> Self {
        let ours = builtin::with_tape(content);
        let stem = input.path.file_stem().unwrap_or_default();
        let absolute = path::absolute(&input.path).ok();
        let path = absolute.as_ref().filter(|_| input.game.is_none());
        Self {
            id: ours.map_or_else(|| hash.digest().to_string(), |game| game.name.into()),
            title: ours.map_or_else(
                || report::harmless(stem.display()),
                |game| game.title.into(),
            ),
            path: Some(path.unwrap_or(&input.path).clone()),
        }
    }

    /// Fit to be a file's name.
    pub fn id(&self) -> String {
        self.id.replace(|c: char| !c.is_ascii_alphanumeric(), "-")
    }

    /// The title, fit to be a file's name.
    pub fn file_stem(&self) -> String {
        let words = self.title.split(|c: char| !c.is_alphanumeric());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let stem: String = words.join("-").to_lowercase().chars().take(48).collect();
        if stem.is_empty() { self.id() } else { stem }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn ours(&self) -> Option<&'static zedex_games::Game> {
        zedex_games::find(&self.id)
    }
}
