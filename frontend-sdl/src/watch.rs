//! Notices that a file has been rebuilt.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

/// A file is taken to be whole once it has stayed the same for this many frames.
const SETTLING_FRAMES: u32 = 20;

/// Its length and the time of its last change, if it is there.
type Stamp = Option<(u64, SystemTime)>;

pub struct Watch {
    pub path: PathBuf,
    stamp: Stamp,
    /// Since it was last seen to change, if that has yet to be told.
    quiet_frames: Option<u32>,
}

impl Watch {
    pub fn new(path: PathBuf) -> Self {
        Self {
            stamp: stamp(&path),
            path,
            quiet_frames: None,
        }
    }

    /// Call once a frame. It is true once for each change, when the writing has stopped.
    pub fn has_been_rebuilt(&mut self) -> bool {
        let now = stamp(&self.path);
        self.quiet_frames = match now == self.stamp {
            true => self.quiet_frames.map(|frames| frames + 1),
            false => now.filter(|(length, _)| *length > 0).map(|_| 0),
        };
        self.stamp = now;
        (self
            .quiet_frames
            .take_if(|frames| *frames >= SETTLING_FRAMES))
        .is_some()
    }
}

/// A file inside a zip has the zip's.
fn stamp(path: &Path) -> Stamp {
    let file = path.ancestors().find_map(|it| it.metadata().ok())?;
    file.is_file()
        .then_some((file.len(), file.modified().ok()?))
}
