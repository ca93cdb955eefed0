//! Binary-coded decimal: two digits in a byte, as games keep their scores.

use crate::{Result, fail};

/// Eighteen digits fit a signed integer of 64 bits.
pub const MAX_LEN: usize = 9;

/// The number in these bytes.
pub fn decode(bytes: &[u8], is_little_endian: bool) -> Result<u64> {
    let mut bytes = bytes.to_vec();
    if is_little_endian {
        bytes.reverse();
    }
    bytes
        .iter()
        .try_fold(0, |sum, byte| match [byte >> 4, byte & 15] {
            [tens @ 0..10, units @ 0..10] => Ok(sum * 100 + u64::from(tens * 10 + units)),
            _ => fail(format!("the byte 0x{byte:02X} is not two decimal digits")),
        })
}

/// The highest number that `length` bytes hold.
pub fn highest(length: usize) -> u64 {
    100_u64.pow(length as u32) - 1
}

/// The low digits of `value`, in `length` bytes.
pub fn encode(value: u64, length: usize, is_little_endian: bool) -> Vec<u8> {
    let pairs = (0..length as u32).map(|place| (value / 100_u64.pow(place) % 100) as u8);
    let mut bytes: Vec<_> = pairs.map(|pair| pair / 10 * 16 + pair % 10).collect();
    if !is_little_endian {
        bytes.reverse();
    }
    bytes
}
