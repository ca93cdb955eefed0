//! Which addresses were run, read and written.

use super::{Action, Observer, Step};
use crate::{
    Picture,
    lab::{
        disassembly::{self, Code},
        event::Kind,
        location::ADDRESSES,
        rows::Rows,
        symbols::Symbols,
        tripwires::Tripwires,
    },
};
use mlua::{Lua, Result};

// These are the bits of blue, red and green in a palette index, so a map is its own picture.
const READ: u8 = 1;
const WRITTEN: u8 = 2;
const RUN: u8 = 4;
const BRIGHT: u8 = 8;

const COLUMNS: &[&str] = &["from:0x%04X", "to:0x%04X", "name", "run", "read", "written"];

pub struct Map {
    uses: Vec<u8>,
    /// The code that was last run at each address, and its length.
    decoded: Vec<Option<(Code, u16)>>,
}

impl Map {
    pub fn new() -> Self {
        Self {
            uses: vec![0; ADDRESSES],
            decoded: vec![None; ADDRESSES],
        }
    }

    fn length(&mut self, pc: u16, code: Code) -> u16 {
        let decoded = &mut self.decoded[usize::from(pc)];
        decoded.take_if(|(known, _)| *known != code);
        let decode = || disassembly::decode(code, pc, &Symbols::default()).length as u16;
        decoded.get_or_insert_with(|| (code, decode())).1
    }

    /// A row for each stretch of addresses that were used alike, broken at each label.
    pub fn to_rows<'a>(&self, lua: &'a Lua, symbols: &Symbols) -> Result<Rows<'a>> {
        let rows = Rows::new(lua, COLUMNS)?;
        let all: Vec<_> = (0..=u16::MAX).zip(self.uses.iter().copied()).collect();
        for alike in all.chunk_by(|a, b| a.1 == b.1 && symbols.label_at(b.0).is_none()) {
            let ((from, uses), (to, _)) = (alike[0], alike[alike.len() - 1]);
            if uses != 0 {
                let has = |bit| uses & bit != 0;
                rows.add((
                    from,
                    to,
                    symbols.near(from),
                    has(RUN),
                    has(READ),
                    has(WRITTEN),
                ))?;
            }
        }
        Ok(rows)
    }

    /// A row for each page of memory.
    pub fn picture(&self) -> Picture {
        let colour = |&uses: &u8| if uses == 0 { 0 } else { uses | BRIGHT };
        let pixels: Vec<_> = self.uses.iter().map(colour).collect();
        Picture::of_spectrum(0x100, &pixels)
    }
}

impl Observer for Map {
    fn lay(&self, tripwires: &mut Tripwires) {
        tripwires.lay(Kind::Read, 0..=u16::MAX);
        tripwires.lay(Kind::Write, 0..=u16::MAX);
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
