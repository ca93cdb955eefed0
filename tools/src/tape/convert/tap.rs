//! Writes TAP, which holds whole bytes at the ROM's speed and nothing else.

use zedex_core::tape::checksum;

use super::{
    ConvertError,
    pieces::{Bits, Context, Fidelity, Piece, PieceWriter},
};
use crate::tape::demodulate;

/// A block as `SAVE` makes it: the flag, the data and a checksum.
pub(in crate::tape) fn framed(flag: u8, data: &[u8]) -> Vec<u8> {
    [&[flag], data, &[flag ^ checksum(data)]].concat()
}

/// Adds a block of at most 65535 bytes, from flag to checksum.
pub(in crate::tape) fn append_block(tap: &mut Vec<u8>, block: &[u8]) {
    tap.extend((block.len() as u16).to_le_bytes());
    tap.extend_from_slice(block);
}

#[derive(Default)]
pub(super) struct TapWriter(Vec<u8>);

impl PieceWriter for TapWriter {
    const HOLDS_PULSES: bool = false;

    fn write(&mut self, piece: Piece<'_>, context: Context<'_>) -> Result<(), ConvertError> {
        const PULSES: &str = "has pulses that a TAP cannot hold: use TZX or PZX";
        let origin = context.origin;
        match piece {
            Piece::Data(data) => match obstacle(&data) {
                Some(reason) => return Err(origin.cannot_hold(reason)),
                None => append_block(&mut self.0, data.bytes),
            },
            Piece::Empty => append_block(&mut self.0, &[]),
            Piece::Pulses { lengths, .. } => match context.fidelity {
                Fidelity::Exact => return Err(origin.cannot_hold(PULSES)),
                Fidelity::Sampled if demodulate::regular_part(lengths).is_some() => {
                    return Err(origin.cannot_hold(PULSES));
                }
                // It may be noise, or music between the programs.
                _ => context.warnings.push(format!(
                    "{origin} is not a block and is left out: a TZX would keep it"
                )),
            },
            Piece::Stop { .. } => context
                .warnings
                .push(format!("{origin} stops the tape, which a TAP cannot do")),
            Piece::Silence { .. } | Piece::Comment(_) | Piece::Facts(_) => {}
        }
        Ok(())
    }

    fn len(&self) -> usize {
        self.0.len()
    }

    fn finish(self) -> Vec<u8> {
        self.0
    }
}

fn obstacle(data: &Bits<'_>) -> Option<&'static str> {
    /// The ROM counts 256 pairs of pulses before it looks for the sync.
    const SHORTEST_PILOT: u16 = 512;
    if !data.has_pilot() {
        Some("has no pilot tone, which a TAP cannot leave out: use TZX or PZX")
    } else if !data.timings.suit_the_rom() || data.timings.pilot_pulses < SHORTEST_PILOT {
        Some("has timings that a TAP cannot hold: use TZX or PZX")
    } else if !data.bits.is_multiple_of(8) {
        Some("ends in part of a byte, which a TAP cannot hold: use TZX or PZX")
    } else if data.bytes.len() > u16::MAX.into() {
        Some("is longer than the 65535 bytes that a TAP can hold: use TZX or PZX")
    } else {
        None
    }
}
