//! Gzip, as in RFC 1952.

use super::{UnpackError, checked, inflate};
use alloc::vec::Vec;

const HEADER_CRC: u8 = 0x02;
const EXTRA: u8 = 0x04;
const NAME: u8 = 0x08;
const COMMENT: u8 = 0x10;

/// With the flags that must be clear, since an SNA or a screen can begin with any bytes.
pub fn is_gzip(bytes: &[u8]) -> bool {
    matches!(bytes, [0x1F, 0x8B, 8, 0..0x20, ..])
}

/// Joins the parts of a gzip, and passes over any padding after them.
pub fn unpack(mut rest: &[u8], allowance: &mut usize) -> Result<Vec<u8>, UnpackError> {
    let cut_short = || UnpackError::Damaged("it is cut short".into());
    let mut bytes = Vec::new();
    while is_gzip(rest) {
        rest = after_header(rest).ok_or_else(cut_short)?;
        let part = inflate(&mut rest, allowance)?;
        let (&[a, b, c, d, ..], after) = rest.split_first_chunk::<8>().ok_or_else(cut_short)?;
        bytes.extend(checked(part, u32::from_le_bytes([a, b, c, d]))?);
        rest = after;
    }
    Ok(bytes)
}

fn after_header(bytes: &[u8]) -> Option<&[u8]> {
    let (&[_, _, _, flags, ..], mut rest) = bytes.split_first_chunk::<10>()?;
    if flags & EXTRA != 0 {
        let (length, extra) = rest.split_first_chunk()?;
        rest = extra.get(u16::from_le_bytes(*length).into()..)?;
    }
    for _ in [NAME, COMMENT].into_iter().filter(|text| flags & text != 0) {
        rest = &rest[rest.iter().position(|&byte| byte == 0)? + 1..];
    }
    rest.get(if flags & HEADER_CRC == 0 { 0 } else { 2 }..)
}
