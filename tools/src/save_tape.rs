//! The TAP file that grows by what a program saves.

use crate::{
    Error,
    file_name::has_extension,
    input,
    output::{self, Existing, Output},
};
use std::path::Path;
use zedex_core::tape::{Block, Content, Tape};

/// Fails now if [`append`] would fail later, and changes nothing.
pub fn check(path: &Path) -> Result<(), Error> {
    if !has_extension(path, "tap") {
        return Err(Error::new(path, "the name must end in .tap"));
    }
    blocks_so_far(path)?;
    Output::create(path, Existing::Replace).map(drop)
}

/// Adds blocks to a TAP file, or makes it. A failure leaves it as it was.
pub fn append(path: &Path, blocks: &[u8]) -> Result<(), Error> {
    let tap = [&blocks_so_far(path)?, blocks].concat();
    output::write(path, &tap, Existing::Replace)
}

/// Where each block ends, if this is a whole TAP file.
pub fn block_ends(tap: &[u8]) -> Option<Vec<usize>> {
    let (mut ends, mut end) = (Vec::new(), 0);
    while let Some(&[low, high]) = tap.get(end..end + 2) {
        end += 2 + usize::from(u16::from_le_bytes([low, high]));
        ends.push(end);
    }
    (end == tap.len()).then_some(ends)
}

/// The block at which the newest save begins. A game begins each of its saves alike: with the same
/// length and flag, and in a header the same type and name. Pulses may be a few more or fewer.
pub fn newest_save(tap: &[u8]) -> usize {
    const HEADER: [u8; 3] = [19, 0, 0];
    let blocks = Tape::unchecked(tap).map(|tape| Vec::from_iter(tape.all_blocks()));
    let blocks = blocks.unwrap_or_default();
    let Some(first) = blocks.first() else {
        return 0;
    };
    let (opening, slack) = match first.content {
        Content::Recording(_) => (2..11, 16),
        _ if tap.starts_with(&HEADER) => (2..14, 0),
        _ => (2..3, 0),
    };
    let is_alike = |block: &Block| {
        block.bytes.get(opening.clone()) == first.bytes.get(opening.clone())
            && block.bytes.len().abs_diff(first.bytes.len()) <= slack
    };
    blocks.iter().rposition(is_alike).unwrap_or(0)
}

fn blocks_so_far(path: &Path) -> Result<Vec<u8>, Error> {
    let bytes = input::read_or_empty(path)?;
    let cause = "this is not a whole TAP file, so nothing can be added to it";
    block_ends(&bytes).ok_or_else(|| Error::new(path, cause))?;
    Ok(bytes)
}
