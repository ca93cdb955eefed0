//! Which addresses were run, read and written.

use super::Observer;
use crate::{
    ADDRESSES, Action, Kind, Paging, Probes, Result, Step, Symbols,
    disassembly::{self, Code},
};

// These are the bits of blue, red and green in a palette index, so a map is its own picture.
const READ: u8 = 1;
const WRITTEN: u8 = 2;
const RUN: u8 = 4;
const BRIGHT: u8 = 8;

/// The use of each address as the CPU saw it, whichever bank was there.
pub struct Map {
    uses: Vec<u8>,
    /// The code that was last run at each address, and its length.
    decoded: Vec<Option<(Code, u16)>>,
}

/// Addresses that were used alike.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    /// The first.
    pub from: u16,
    /// The last.
    pub to: u16,
    /// As instructions.
    pub was_run: bool,
    /// As data.
    pub was_read: bool,
    /// By instructions or interrupts.
    pub was_written: bool,
}

impl Default for Map {
    fn default() -> Self {
        Self {
            uses: vec![0; ADDRESSES],
            decoded: vec![None; ADDRESSES],
        }
    }
}

impl Map {
    fn length(&mut self, pc: u16, code: Code) -> u16 {
        let decoded = &mut self.decoded[usize::from(pc)];
        decoded.take_if(|(known, _)| *known != code);
        let decode = || (code, disassembly::length(code) as u16);
        decoded.get_or_insert_with(decode).1
    }

    /// All that were used, broken at each label.
    pub fn uses(&self, symbols: &Symbols, paging: Paging) -> Vec<Use> {
        let all: Vec<_> = (0..=u16::MAX).zip(self.uses.iter().copied()).collect();
        let is_label = |address| symbols.label_at(paging.locate(address)).is_some();
        let runs = all.chunk_by(|a, b| a.1 == b.1 && (b.1 == 0 || !is_label(b.0)));
        let to_use = |alike: &[(u16, u8)]| Use {
            from: alike[0].0,
            to: alike[alike.len() - 1].0,
            was_run: alike[0].1 & RUN != 0,
            was_read: alike[0].1 & READ != 0,
            was_written: alike[0].1 & WRITTEN != 0,
        };
        runs.filter(|alike| alike[0].1 != 0).map(to_use).collect()
    }

    /// A palette index for each address: green if run, blue if read, red if written.
    pub fn pixels(&self) -> Vec<u8> {
        let colour = |&uses: &u8| if uses == 0 { 0 } else { uses | BRIGHT };
        self.uses.iter().map(colour).collect()
    }
}

impl Observer for Map {
    fn set_probes(&self, probes: &mut Probes) {
        probes.watch(Kind::Read, 0..=u16::MAX);
        probes.watch(Kind::Write, 0..=u16::MAX);
    }

    fn on_step(&mut self, step: &Step) -> Result<()> {
        let pc = step.before.registers.pc;
        let length = match step.action {
            Action::Instruction => self.length(pc, step.before.code),
            _ => 0,
        };
        for offset in 0..length {
            self.uses[usize::from(pc.wrapping_add(offset))] |= RUN;
        }
        for access in step.accesses {
            let is_operand = access.address().wrapping_sub(pc) < length;
            self.uses[usize::from(access.address())] |= match access.kind {
                Kind::Read if !is_operand => READ,
                Kind::Write => WRITTEN,
                _ => 0,
            };
        }
        Ok(())
    }
}
