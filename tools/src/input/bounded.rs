//! Reading that always comes to an end.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::Path,
};

use crate::{Error, output::is_descriptor};

/// The most bytes that are read from a file or unpacked from an archive: 64 MiB.
pub const MAX_LEN: usize = 64 << 20;

/// Reads a file of up to [`MAX_LEN`] bytes as it is, such as a ROM.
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
    read_up_to(File::open(path)?, metadata.len(), MAX_LEN)
}

/// `claimed_len` allows an early refusal, but is not trusted.
pub(super) fn read_up_to(source: impl Read, claimed_len: u64, most: usize) -> io::Result<Vec<u8>> {
    if claimed_len <= most as u64 {
        let mut bytes = Vec::with_capacity(claimed_len as usize);
        if source.take(most as u64 + 1).read_to_end(&mut bytes)? <= most {
            return Ok(bytes);
        }
    }
    let cause = "the file is over the limit of 64 MiB";
    Err(io::Error::new(ErrorKind::FileTooLarge, cause))
}
