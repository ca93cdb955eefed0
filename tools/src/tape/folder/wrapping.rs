//! Takes a block's flag and data out of the fields around them, and puts them back.

use zedex_core::tape::{Block, Format, checksum};

use super::manifest::{Hex, OddEnding, Wrapping, crc32};

/// What is around the first `len` bytes of a block's data, which are its flag and payload.
pub(super) fn unwrap(block: &Block<'_>, len: usize, format: Format) -> Wrapping {
    let data = block.data().unwrap_or(block.bytes);
    let (before, rest) = block
        .bytes
        .split_at(data.as_ptr().addr() - block.bytes.as_ptr().addr());
    let (content, ending) = rest.split_at(len);

    // The plainest description that gives the block back.
    let mut wrapping = Wrapping::default();
    let is_enough =
        |wrapping: &Wrapping| wrap(content, wrapping, format).as_deref() == Ok(block.bytes);
    if !is_enough(&wrapping) {
        wrapping.before = Some(Hex(before.to_vec()));
    }
    if !is_enough(&wrapping) {
        wrapping.odd_ending = Some(OddEnding {
            hex: Hex(ending.to_vec()),
            crc32: crc32(content),
        });
    }
    wrapping
}

/// The whole block for a flag and payload. If they have changed, its length and checksum are made
/// right.
pub(super) fn wrap(content: &[u8], wrapping: &Wrapping, format: Format) -> Result<Vec<u8>, String> {
    let mut before = match (&wrapping.before, format) {
        (Some(Hex(before)), _) => before.clone(),
        (None, Format::Tap) => vec![0, 0],
        // A standard block with a pause of one second.
        (None, Format::Tzx) => vec![0x10, 0xE8, 0x03, 0, 0],
        (None, _) => return Err(format!("a {format} block needs its `wrapping`")),
    };
    if let Some(ending) = &wrapping.odd_ending
        && ending.crc32 == crc32(content)
    {
        return Ok([&before, content, &ending.hex.0].concat());
    }
    set_length(&mut before, content.len() + 1, format)?;
    Ok([&before, content, &[checksum(content)]].concat())
}

/// Makes the fields before some data say that it has `len` bytes.
fn set_length(before: &mut [u8], len: usize, format: Format) -> Result<(), String> {
    let end = before.len();
    match (format, &*before) {
        (Format::Tap, [_, _]) | (Format::Tzx, [0x10, _, _, _, _]) => {
            store(&mut before[end - 2..], len)
        }
        (Format::Tzx, [0x11, ..]) if end == 19 => store(&mut before[16..], len),
        (Format::Tzx, [0x14, ..]) if end == 11 => store(&mut before[8..], len),
        (Format::Tzx, [0x19, ..]) if end > 18 => {
            let size = (end - 5 + len) as u32;
            if before[1..5] == size.to_le_bytes() {
                return Ok(());
            }
            let alphabet = u16::from(before[18].wrapping_sub(1)) + 1;
            let bits_per_symbol = alphabet.next_power_of_two().ilog2().max(1) as usize;
            store(&mut before[1..5], size as usize)?;
            store(&mut before[13..17], len * 8 / bits_per_symbol)
        }
        (Format::Pzx, [b'D', b'A', b'T', b'A', ..]) if end >= 16 => {
            let unused_bits = usize::from(before[8].wrapping_neg() % 8);
            let level = usize::from(before[11] >> 7) << 31;
            store(&mut before[4..8], end - 8 + len)?;
            store(&mut before[8..12], (len * 8 - unused_bits) | level)
        }
        _ => Err(format!(
            "its `wrapping` is not that of a {format} data block"
        )),
    }
}

fn store(field: &mut [u8], value: usize) -> Result<(), String> {
    let bytes = (value as u64).to_le_bytes();
    let (low, high) = bytes.split_at(field.len());
    if high.iter().any(|&byte| byte != 0) {
        let most = (1_u64 << (8 * field.len())) - 3;
        return Err(format!(
            "its data is over the {most} bytes that the block can hold"
        ));
    }
    field.copy_from_slice(low);
    Ok(())
}
