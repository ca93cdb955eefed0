//! Writes TAP.

use zedex_core::tape::checksum;

/// A block as `SAVE` makes it: the flag, the data and a checksum.
pub(in crate::tape) fn framed(flag: u8, data: &[u8]) -> Vec<u8> {
    [&[flag], data, &[flag ^ checksum(data)]].concat()
}

/// Adds a block of at most 65535 bytes, from flag to checksum.
pub(in crate::tape) fn append_block(tap: &mut Vec<u8>, block: &[u8]) {
    tap.extend((block.len() as u16).to_le_bytes());
    tap.extend_from_slice(block);
}
