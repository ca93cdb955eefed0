//! The Ferranti ULA's wait at each T-state of a frame. Code in contended memory is as slow as one
//! wait is to find from the last, and here that takes a single load.

use crate::{
    machine::ula::{Beam, habits::FERRANTI_WAITS},
    picture::Area,
};

/// For lines of 224 T-states and of 228, where the paper begins in [`WAITS`].
const PAPERS: [usize; 2] = [15_000, 75_000];

/// Two frames, which share their blank ends. No sum of two 16-bit numbers is out of bounds.
static WAITS: [u8; 0x2_0000] = {
    let mut waits = [0; 0x2_0000];
    let mut held = 0;
    while held < Area::PAPER.height * 128 {
        let (line, along) = (held / 128, held % 128);
        waits[PAPERS[0] + line * 224 + along] = FERRANTI_WAITS[along % 8];
        waits[PAPERS[1] + line * 228 + along] = FERRANTI_WAITS[along % 8];
        held += 1;
    }
    waits
};

/// Where a model's frame begins in the table.
#[derive(Clone, Copy)]
pub struct FrameTable(u16);

impl FrameTable {
    #[inline]
    pub fn new(beam: &Beam) -> Self {
        let paper = PAPERS[usize::from(beam.line_t_states == 228)];
        Self(paper.wrapping_sub(beam.first_contended as usize) as u16)
    }

    /// The T-states that wrap round in 16 bits are below the paper, and land above it.
    #[inline(always)]
    pub fn wait_at(self, now: u32) -> u32 {
        WAITS[usize::from(self.0)..][usize::from(now as u16)].into()
    }
}
