//! TAP: each block is a 16-bit length and that many bytes, from flag to checksum.

use super::{
    Block, Content, Data, Header, T_STATES_PER_SECOND, checksum, fields::Fields, tap_pulses,
};

/// The ROM waits a second between a header and its data.
pub(super) const PAUSE: u32 = T_STATES_PER_SECOND;

#[inline]
pub(super) fn block(rest: &[u8]) -> Block<'_> {
    let mut fields = Fields(rest);
    let Some(len) = fields.u16().map(usize::from) else {
        return Block::new(rest, 2, None);
    };
    let bytes = fields.take_up_to(len);
    let pause = if len == 0 { 0 } else { PAUSE };
    let standard = || Some((Content::Standard(Data::standard(bytes)), pause));
    Block::new(rest, 2 + len, tap_pulses::parse(bytes).or_else(standard))
}

/// Whether bytes with no signature are a TAP, perhaps a damaged one.
///
/// Any bytes can be read as a chain of blocks, so it takes two coincidences to be believed:
/// a header's shape, right checksums, the ROM's flag, a chain that ends just where the file does.
pub(super) fn is_plausible(bytes: &[u8]) -> bool {
    /// Blank screens and empty memory read as runs of empty blocks.
    const MOST_EMPTY_IN_A_ROW: usize = 8;

    if matches!(bytes, [19, 0, 0, 0..=3, ..]) && bytes.len() < 2 + Header::BLOCK_LEN {
        return true;
    }
    let mut fields = Fields(bytes);
    let (mut blocks, mut intact, mut empty_in_a_row) = (0, 0, 0);
    let mut starts_with_rom_flag = false;
    while !fields.0.is_empty() {
        let Some(block) = fields.u16().and_then(|len| fields.take(len.into())) else {
            return false;
        };
        if tap_pulses::parse(block).is_some() {
            return true;
        }
        let [flag, rest @ ..] = block else {
            empty_in_a_row += 1;
            if empty_in_a_row > MOST_EMPTY_IN_A_ROW {
                return false;
            }
            continue;
        };
        // A run of one value cancels itself out, which proves nothing.
        let varied = rest.iter().any(|byte| byte != flag);
        let is_intact = varied && checksum(block) == 0;
        if blocks == 0 {
            starts_with_rom_flag = *flag == 0xFF && !rest.is_empty() || *flag == 0 && varied;
        }
        (blocks, intact, empty_in_a_row) = (blocks + 1, intact + usize::from(is_intact), 0);

        let is_header = block.len() == Header::BLOCK_LEN && Header::parse(block).is_some();
        if is_header && varied && (blocks == 1 || is_intact)
            || intact == blocks && (blocks == 3 || *flag == 0xFF && starts_with_rom_flag)
        {
            return true;
        }
    }
    starts_with_rom_flag && (blocks <= 2 || intact > 0) || intact * 2 > blocks
}
