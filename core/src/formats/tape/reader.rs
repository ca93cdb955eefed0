//! Plays a cursor on, quickly within plain data and with a bound on the work elsewhere.

use super::{Block, Content, Data, Timings, flow::Budget};

/// Goes with a [`Cursor`](super::Cursor) on one tape. It holds nothing that a save state needs.
#[derive(Clone)]
pub(crate) struct Reader {
    pub(super) budget: Budget,
    known: Option<KnownBlock>,
}

/// The fields of the block that gave the last pulse, so that it need not be parsed for the next.
#[derive(Clone, Copy)]
struct KnownBlock {
    offset: u32,
    data_offset: usize,
    bits: u32,
    timings: Timings,
}

impl Reader {
    /// One that can take this many steps from block to block, or over pulses of no length.
    pub(crate) const fn with_steps(steps: usize) -> Self {
        Self {
            budget: Budget(steps),
            known: None,
        }
    }

    pub(super) fn remember(&mut self, block: &Block<'_>, offset: u32, tape: &[u8]) {
        let (bytes, bits, timings) = match block.content {
            Content::Standard(data) | Content::Turbo(data) | Content::PureData(data) => {
                (data.bytes, data.bits, Some(data.timings))
            }
            Content::Sequences(data) => {
                let timings = data.pairs().map(|(zero, one)| Timings::bare(zero, one));
                (data.bytes, data.bits, timings)
            }
            _ => return,
        };
        self.known = timings.map(|timings| KnownBlock {
            offset,
            data_offset: bytes.as_ptr().addr().wrapping_sub(tape.as_ptr().addr()),
            bits,
            timings,
        });
    }

    /// The data of the block at `offset`, if that is the one remembered.
    #[inline(always)]
    pub(super) fn data_at<'a>(&self, offset: u32, tape: &'a [u8]) -> Option<Data<'a>> {
        let known = self.known.as_ref().filter(|known| known.offset == offset)?;
        Some(Data {
            bytes: tape.get(known.data_offset..)?,
            bits: known.bits,
            timings: known.timings,
        })
    }
}
