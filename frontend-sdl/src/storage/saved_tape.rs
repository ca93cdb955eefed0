//! The TAP file that grows by what a game saves.

/// Where each block of a TAP file ends. Any other file has none.
pub fn block_ends(tap: &[u8]) -> Vec<usize> {
    let (mut ends, mut end) = (Vec::new(), 0);
    while let Some(&[low, high]) = tap.get(end..end + 2) {
        end += 2 + usize::from(u16::from_le_bytes([low, high]));
        ends.push(end);
    }
    if end == tap.len() { ends } else { Vec::new() }
}

/// The block at which the newest save begins. A game begins each of its saves alike: with the same
/// length and flag, and in a header the same type and name.
pub fn newest_save(tap: &[u8]) -> usize {
    const HEADER: [u8; 3] = [19, 0, 0];
    let opening = if tap.starts_with(&HEADER) { 14 } else { 3 };
    let is_alike = |&end: &usize| tap[end..].starts_with(&tap[..opening.min(tap.len())]);
    let before = block_ends(tap).iter().rposition(is_alike);
    before.map_or(0, |block| block + 1)
}
