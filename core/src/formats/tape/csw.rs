//! CSW 1 and 2: the length of each pulse in samples, as a byte, or as 0 and then 32 bits.

use super::{Block, Content, Damage, T_STATES_PER_SECOND, fields::Fields};

pub(super) const SIGNATURE: &[u8] = b"Compressed Square Wave\x1A";
pub(super) const RLE: u8 = 1;
const Z_RLE: u8 = 2;

/// The whole file is one block.
pub(super) fn block(file: &[u8]) -> Block<'_> {
    /// The header of version 2, the longer one.
    const HEADER_LEN: usize = 0x34;
    let parsed = recording(Fields(file)).map(|recording| (Content::Recording(recording), 0));
    let len = match parsed {
        Some(_) => file.len(),
        None => file.len().max(HEADER_LEN),
    };
    Block::new(file, len, parsed)
}

#[inline]
fn recording(mut file: Fields<'_>) -> Option<Recording<'_>> {
    file.take(SIGNATURE.len())?;
    let [major, _minor] = file.array()?;
    let (rate_hz, pulses) = match major {
        1 => (file.u16()?.into(), 0),
        _ => (file.u32()?, file.u32()?),
    };
    let [compression, flags] = file.array()?;
    // Reserved bytes, or the name of the encoder and an extension of the header.
    let skipped = match major {
        1 => 3,
        _ => 16 + usize::from(file.u8()?),
    };
    file.take(skipped)?;
    Recording::new(rate_hz, compression, pulses, Some(flags & 1 == 1), file.0)
}

/// A sampled square wave.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Recording<'a> {
    /// Samples in a second. Never 0.
    pub rate_hz: u32,
    /// Whether the pulses are packed with zlib. They then play only after `expand`.
    pub compressed: bool,
    /// A file states its first level, and a TZX block carries on from the block before.
    pub(super) starts_high: Option<bool>,
    pub(super) stream: &'a [u8],
    stated_pulses: u32,
}

impl<'a> Recording<'a> {
    #[inline]
    pub(super) fn new(
        rate_hz: u32,
        compression: u8,
        stated_pulses: u32,
        starts_high: Option<bool>,
        stream: &'a [u8],
    ) -> Option<Self> {
        (rate_hz != 0 && matches!(compression, RLE | Z_RLE)).then_some(Self {
            rate_hz,
            compressed: compression == Z_RLE,
            starts_high,
            stream,
            stated_pulses,
        })
    }

    /// The samples in the pulse at `position` in the stream, which moves on to the next.
    #[inline]
    pub(super) fn pulse(&self, position: &mut u32) -> Option<u32> {
        if self.compressed {
            return None;
        }
        let mut fields = Fields(self.stream.get(*position as usize..)?);
        let (samples, len) = match fields.u8()? {
            0 => (fields.u32()?, 5),
            samples => (samples.into(), 1),
        };
        *position = position.checked_add(len)?;
        Some(samples)
    }

    pub(super) fn duration(&self) -> u64 {
        let mut position = 0;
        let pulses = core::iter::from_fn(|| self.pulse(&mut position));
        let samples: u128 = pulses.map(u128::from).sum();
        u64::try_from(samples * u128::from(T_STATES_PER_SECOND) / u128::from(self.rate_hz))
            .unwrap_or(u64::MAX)
    }

    pub(super) fn damage(&self) -> Option<Damage> {
        if self.compressed {
            return Some(Damage::Compressed);
        }
        let mut position = 0;
        let pulses = core::iter::from_fn(|| self.pulse(&mut position)).count();
        (pulses < self.stated_pulses as usize || (position as usize) < self.stream.len())
            .then_some(Damage::CutShort)
    }
}
