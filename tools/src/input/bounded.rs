//! Reading that always comes to an end.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::Path,
};

use zedex_core::{session, state};

use crate::{Error, output::is_descriptor};

/// The most bytes that are read from a file or unpacked from an archive: 64 MiB.
pub const MAX_LEN: usize = session::File::MAX_LEN;
/// A save state holds a tape of that length, and the machine besides.
const MAX_STATE_LEN: usize = MAX_LEN + (1 << 20);

/// Reads a file of up to [`MAX_LEN`] bytes as it is, such as a ROM. A save state may be a little longer.
///
/// Devices and named pipes are refused, as they may never answer. A pipe that the shell has
/// connected, such as `/dev/stdin`, is read.
pub fn read(path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
    let path = path.as_ref();
    read_file(path).map_err(|cause| Error::new(path, cause))
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(io::Error::other("this is a folder, not a file"));
    }
    if !metadata.is_file() && !is_descriptor(path) {
        return Err(io::Error::other("this is a pipe or a device, not a file"));
    }
    // The length allows an early refusal, but is not trusted.
    if metadata.len() <= MAX_STATE_LEN as u64 {
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        let mut file = File::open(path)?.take(MAX_STATE_LEN as u64 + 1);
        file.read_to_end(&mut bytes)?;
        if is_within_limit(&bytes) {
            return Ok(bytes);
        }
    }
    Err(too_large())
}

pub(super) fn is_within_limit(bytes: &[u8]) -> bool {
    bytes.len() <= MAX_LEN || bytes.len() <= MAX_STATE_LEN && bytes.starts_with(state::SIGNATURE)
}

pub(super) fn too_large() -> io::Error {
    let cause = "the file is over the limit of 64 MiB";
    io::Error::new(ErrorKind::FileTooLarge, cause)
}
