//! The TAP file that gets what a program saves.

use crate::frontend::Frontend;
use std::{
    collections::HashSet,
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

pub struct SavedTape {
    name: PathBuf,
    /// Run-ahead and netplay run a frame more than once, so each save is known by its T-state.
    written: HashSet<(u64, Vec<u8>)>,
}

impl SavedTape {
    pub fn for_content(content: Option<&Path>) -> Self {
        let stem = content.and_then(Path::file_stem);
        let mut name = stem.unwrap_or("zedex".as_ref()).to_owned();
        name.push(".saved.tap");
        Self {
            name: name.into(),
            written: HashSet::new(),
        }
    }

    pub fn add(&mut self, blocks: &[u8], t_states: u64, frontend: Frontend) {
        if blocks.is_empty() || !self.written.insert((t_states, blocks.into())) {
            return;
        }
        let Some(path) = frontend.save_folder().map(|folder| folder.join(&self.name)) else {
            return frontend.warn("The program's SAVE is lost: there is no folder for saves");
        };
        match append(&path, blocks) {
            Ok(()) => frontend.tell(format!("Saved to {}", path.display())),
            Err(cause) => frontend.warn(format!("{}: {cause}", path.display())),
        }
    }
}

/// Half a block would spoil all that came after it.
fn append(path: &Path, blocks: &[u8]) -> io::Result<()> {
    let mut file = File::options().create(true).append(true).open(path)?;
    let length = file.metadata()?.len();
    (file.write_all(blocks)).or_else(|cause| file.set_len(length).and(Err(cause)))
}
