//! PZX 1.0: blocks with a four-letter tag and a 32-bit size. Each block states its first level.

use super::{
    ArchiveInfo, Block, Content, Damage, Words,
    fields::{Fields, count_ones},
};

pub(super) const SIGNATURE: &[u8] = b"PZXT";

#[inline]
pub(super) fn block(rest: &[u8]) -> Block<'_> {
    let mut fields = Fields(rest);
    let (Some(tag), Some(size)) = (fields.array(), fields.u32()) else {
        return Block::new(rest, usize::MAX, None);
    };
    let body = Fields(fields.take_up_to(size as usize));
    let parsed = content(tag, body, fields.0);
    let mut block = Block::new(rest, (size as usize).saturating_add(8), parsed);
    if matches!(block.content, Content::Sequences(data) if data.lacks_bits) {
        block.damage.get_or_insert(Damage::Malformed);
    }
    block
}

#[inline]
fn content<'a>(tag: [u8; 4], mut body: Fields<'a>, after: &[u8]) -> Option<(Content<'a>, u32)> {
    let content = match &tag {
        b"PZXT" => Content::ArchiveInfo(ArchiveInfo::pzx(body.0.get(2..)?)),
        b"PULS" => Content::PulseRuns(PulseRuns(body.0)),
        b"DATA" => Content::Sequences(Sequences::new(body, after)?),
        b"PAUS" => {
            let (high, t_states) = level_and_count(body.u32()?);
            return Some((Content::Pause { high }, t_states));
        }
        b"BRWS" => Content::Text(body.0),
        b"STOP" => match body.u16()? {
            1 => Content::StopIf48k,
            _ => Content::Stop,
        },
        _ => Content::Unknown,
    };
    Some((content, 0))
}

fn level_and_count(field: u32) -> (bool, u32) {
    (field >> 31 == 1, field & 0x7FFF_FFFF)
}

/// The runs of a `PULS` block, each a count of pulses and their length. The first pulse is low.
#[derive(Clone, Copy, Debug)]
pub struct PulseRuns<'a>(pub(super) &'a [u8]);

impl Iterator for PulseRuns<'_> {
    type Item = (u16, u32);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let mut fields = Fields(self.0);
        let (count, word) = match fields.u16()? {
            count @ 0x8001.. => (count & 0x7FFF, fields.u16()?),
            word => (1, word),
        };
        let t_states = match word {
            0x8000.. => u32::from(word & 0x7FFF) << 16 | u32::from(fields.u16()?),
            _ => word.into(),
        };
        self.0 = fields.0;
        Some((count, t_states))
    }
}

impl PulseRuns<'_> {
    pub(super) fn duration(self) -> u64 {
        self.map(|(count, t_states)| u64::from(count) * u64::from(t_states))
            .fold(0, u64::saturating_add)
    }

    pub(super) fn damage(mut self) -> Option<Damage> {
        while self.next().is_some() {}
        (!self.0.is_empty()).then_some(Damage::Malformed)
    }
}

/// A `DATA` block: bits, each played as one of two sequences of pulses.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sequences<'a> {
    /// The bits, most significant first.
    pub bytes: &'a [u8],
    /// How many are played.
    pub bits: u32,
    /// The pulses of a 0.
    pub zero: Words<'a>,
    /// The pulses of a 1.
    pub one: Words<'a>,
    /// One more pulse after the last bit.
    pub tail: u16,
    /// The level of the first pulse.
    pub starts_high: bool,
    /// Whether more pulses follow at once, so that the tail is not the start of a pause.
    pub(super) runs_on: bool,
    lacks_bits: bool,
}

impl<'a> Sequences<'a> {
    #[inline]
    fn new(mut body: Fields<'a>, after: &[u8]) -> Option<Self> {
        let (starts_high, stated_bits) = level_and_count(body.u32()?);
        let (tail, [zero_pulses, one_pulses]) = (body.u16()?, body.array()?);
        let zero = Words::new(body.take(2 * usize::from(zero_pulses))?);
        let one = Words::new(body.take(2 * usize::from(one_pulses))?);
        let bytes = body.take_up_to(stated_bits.div_ceil(8) as usize);
        let bits = stated_bits.min(bytes.len() as u32 * 8);
        Some(Self {
            bytes,
            bits,
            zero,
            one,
            tail,
            starts_high,
            runs_on: after.starts_with(b"PULS") || after.starts_with(b"DATA"),
            lacks_bits: bits < stated_bits,
        })
    }

    /// The pulse lengths of a 0 and a 1, if each is two equal pulses as on most tapes.
    pub fn pairs(&self) -> Option<(u16, u16)> {
        let pair = |pulses: Words<'_>| {
            let first = pulses.get(0)?;
            pulses.iter().eq([first; 2]).then_some(first)
        };
        pair(self.zero).zip(pair(self.one))
    }

    pub(super) fn duration(&self) -> u64 {
        let ones = count_ones(self.bytes, self.bits);
        let zeros = u64::from(self.bits) - ones;
        zeros * self.zero.sum() + ones * self.one.sum() + u64::from(self.tail)
    }
}
