//! The TAP file that grows by what a program saves.

use crate::{
    Error, input,
    output::{Existing, Output},
};
use std::{io::Write, path::Path};

/// Fails now if [`append`] would fail later, and changes nothing.
pub fn check(path: &Path) -> Result<(), Error> {
    if !path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("tap"))
    {
        return Err(Error::new(path, "the name must end in .tap"));
    }
    blocks_so_far(path)?;
    Output::create(path, Existing::Replace).map(drop)
}

/// Adds blocks to a TAP file, or makes it. A failure leaves it as it was.
pub fn append(path: &Path, blocks: &[u8]) -> Result<(), Error> {
    let tap = [&blocks_so_far(path)?, blocks].concat();
    let mut output = Output::create(path, Existing::Replace)?;
    output
        .write_all(&tap)
        .map_err(|cause| output.error(cause))?;
    output.finish()
}

fn blocks_so_far(path: &Path) -> Result<Vec<u8>, Error> {
    let bytes = input::read_or_empty(path)?;
    let mut end = 0;
    while let Some(&[low, high]) = bytes.get(end..end + 2) {
        end += 2 + usize::from(u16::from_le_bytes([low, high]));
    }
    if end != bytes.len() {
        return Err(Error::new(
            path,
            "this is not a whole TAP file, so nothing can be added to it",
        ));
    }
    Ok(bytes)
}
