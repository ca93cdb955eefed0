//! The flags of a block instruction that is about to repeat.
//!
//! The five T-states that wind PC back go through the ALU and leave their mark (David Banks, 2018).
//! The next round overwrites it, so it shows only if something ends the repetition.

use crate::Registers;

const CARRY: u8 = 0x01;
const SUBTRACT: u8 = 0x02;
const PARITY: u8 = 0x04;
const HALF_CARRY: u8 = 0x10;
const BITS_5_AND_3: u8 = 0x28;

/// `opcode` is the byte after ED, and PC is back on the instruction.
pub fn correct(registers: &mut Registers, opcode: u8) {
    let [pc_high, _] = registers.pc.to_be_bytes();
    let mut flags = registers.f() & !BITS_5_AND_3 | pc_high & BITS_5_AND_3;
    let uses_a_port = opcode & 0x02 != 0;
    if uses_a_port {
        registers.memptr = registers.pc.wrapping_add(1);
        let [mut b, _] = registers.bc.to_be_bytes();
        if flags & CARRY != 0 {
            let (step, carrying_nibble) = if flags & SUBTRACT != 0 {
                (-1, 0x0)
            } else {
                (1, 0xF)
            };
            flags &= !HALF_CARRY;
            if b & 0xF == carrying_nibble {
                flags |= HALF_CARRY;
            }
            b = b.wrapping_add_signed(step);
        }
        if (b & 7).count_ones() % 2 == 1 {
            flags ^= PARITY;
        }
    }
    registers.af = u16::from_be_bytes([registers.a(), flags]);
    registers.q = flags;
}
