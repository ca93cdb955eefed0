//! Zedex's own kind of TAP block, for a save that has not the ROM's timings: a signature, a byte
//! of flags, and pulses as a CSW file has them. A long save takes several blocks.

use super::{Content, Recording, T_STATES_PER_SECOND, csw::RLE, tap::PAUSE};

const SIGNATURE: &[u8] = b"ZEDEXTP\x1A";
const FIRST: u8 = 1;
const LAST: u8 = 2;
const T_STATES_IN_SAMPLE: u32 = 16;

/// The content and the pause of a block, from its flag on, if it is of this kind.
#[inline]
pub(super) fn parse(block: &[u8]) -> Option<(Content<'_>, u32)> {
    let (flags, stream) = block.strip_prefix(SIGNATURE)?.split_first()?;
    let rate_hz = T_STATES_PER_SECOND / T_STATES_IN_SAMPLE;
    let starts_high = (flags & FIRST != 0).then_some(false);
    let recording = Recording::new(rate_hz, RLE, 0, starts_high, stream)?;
    let pause = if flags & LAST != 0 { PAUSE } else { 0 };
    Some((Content::Recording(recording), pause))
}

/// Adds pulses, in T-states, to a TAP file.
#[cfg(feature = "alloc")]
pub(crate) fn append_pulses(pulses: &[u16], tap: &mut alloc::vec::Vec<u8>) {
    /// A loader with no pilot tone to wait for must be listening before the first edge.
    const LEAD_IN: u32 = T_STATES_PER_SECOND / 4;
    const LONGEST_PULSE_LEN: usize = 5;

    let pulses = pulses.iter().map(|&it| u32::from(it));
    let mut pulses = [LEAD_IN].into_iter().chain(pulses).peekable();
    let (mut flags, mut remainder) = (FIRST, 0);
    while pulses.peek().is_some() {
        let mut block = [SIGNATURE, &[0]].concat();
        while block.len() + LONGEST_PULSE_LEN <= u16::MAX.into()
            && let Some(t_states) = pulses.next()
        {
            let samples = (remainder + t_states) / T_STATES_IN_SAMPLE;
            remainder = (remainder + t_states) % T_STATES_IN_SAMPLE;
            match u8::try_from(samples) {
                Ok(short @ 1..) => block.push(short),
                _ => block.extend([0].into_iter().chain(samples.to_le_bytes())),
            }
        }
        let last = if pulses.peek().is_none() { LAST } else { 0 };
        block[SIGNATURE.len()] = core::mem::take(&mut flags) | last;
        tap.extend((block.len() as u16).to_le_bytes());
        tap.extend(block);
    }
}
