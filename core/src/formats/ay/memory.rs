//! The state in which a song begins.

use super::{Song, Tune};
use crate::Registers;
use alloc::{vec, vec::Vec};

const CALL: u8 = 0xCD;
const DI: u8 = 0xF3;
const EI: u8 = 0xFB;
const HALT: u8 = 0x76;
const IM_1: [u8; 2] = [0xED, 0x56];
const IM_2: [u8; 2] = [0xED, 0x5E];
const JR: u8 = 0x18;
const RET: u8 = 0xC9;

/// Every pair holds `pair`.
pub fn registers(pair: u16, sp: u16) -> Registers {
    Registers {
        af: pair,
        bc: pair,
        de: pair,
        hl: pair,
        af_alt: pair,
        bc_alt: pair,
        de_alt: pair,
        hl_alt: pair,
        ix: pair,
        iy: pair,
        sp,
        i: 3,
        ..Registers::default()
    }
}

impl Tune {
    /// All 64K. A block may replace the code that calls the song.
    pub(crate) fn memory(&self, song: &Song) -> Vec<u8> {
        let mut memory = vec![0; 0x10000];
        memory[..0x100].fill(RET);
        memory[0x100..0x4000].fill(0xFF);
        memory[0x38] = EI;
        let caller = song.caller();
        memory[..caller.len()].copy_from_slice(&caller);
        for (address, bytes) in &song.blocks {
            let bytes = &self.bytes[bytes.clone()];
            memory[usize::from(*address)..][..bytes.len()].copy_from_slice(bytes);
        }
        memory
    }
}

impl Song {
    /// Calls `init`, and then waits for one interrupt after another.
    fn caller(&self) -> Vec<u8> {
        let call = |address: u16| [&[CALL], &address.to_le_bytes()[..]].concat();
        let round = match self.interrupt {
            0 => [IM_2, [EI, HALT]].concat(),
            play => [&IM_1, &[EI, HALT], &call(play)[..]].concat(),
        };
        let back = (round.len() as u8 + 2).wrapping_neg();
        [vec![DI], call(self.init), round, vec![JR, back]].concat()
    }
}
