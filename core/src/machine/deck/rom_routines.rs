//! Does the work of the ROM's LD-BYTES and SA-BYTES at once.
//!
//! Each is noticed by its first use of the ULA's port, so watching for them costs the CPU nothing.

use super::{Deck, Transport};
use crate::{
    Host, Registers,
    machine::device::View,
    tape::{Cursor, Reader, Signal, checksum},
};
use core::ops::Range;

/// The `IN A,(0xFE)` with which LD-BYTES takes the tape's level.
pub const LOAD_TRAP: u16 = 0x0562;
/// The `OUT (0xFE),A` of SA-BYTES' pilot tone.
pub const SAVE_TRAP: u16 = 0x04DA;

/// Each routine, and how its SHA-1 begins in Sinclair's ROMs.
const LOADER: (Range<u16>, u64) = (0x0562..0x0605, 0x6A8C_4962_73E7_F997);
const SAVER: (Range<u16>, u64) = (0x04D8..0x053F, 0xC73B_BD54_2753_4D22);
/// `LD A,H`, `CP 1`, `RET`: the verdict on the checksum.
const LOADER_END: u16 = 0x05DF;
const SAVER_END: u16 = 0x053E;
/// What the calls to LD-EDGE-2 and LD-EDGE-1 leave below the stack.
const SPENT_RETURNS: [u8; 4] = [0xE6, 0x05, 0xCD, 0x05];

const CARRY: u16 = 0x01;
const ZERO: u16 = 0x40;
/// The pulse of a 1 bit. Nothing this short can pass for a pilot tone.
const LONGEST_DATA_PULSE: u32 = 1710;
/// The pulses of the longest block, and a few more.
const MOST_PASSED_SIGNALS: usize = 17 << 16;

/// A block that LD-BYTES is about to load.
pub struct Load {
    /// Where its data lies in the tape's bytes.
    pub data: Range<usize>,
    parity: u8,
    last_byte: u8,
    /// The tape's level after the block's last edge.
    ends_high: bool,
}

/// With the CPU just past [`LOAD_TRAP`], takes the next block off the tape if the ROM would load
/// the whole of it and nothing else. Any other case is left to real pulses.
pub fn take_block(
    deck: &mut Deck,
    registers: &Registers,
    memory: View<'_>,
    tape: &[u8],
    now: u32,
) -> Option<Load> {
    // Carry means load rather than verify. Zero would make the flag byte count as data.
    let is_plain_load = registers.af_alt & (CARRY | ZERO) == CARRY && !registers.iff1;
    if !is_plain_load || deck.transport == Transport::Paused || !is_sinclair(memory, LOADER) {
        return None;
    }
    let (block, after) = next_block(deck.cursor, tape)?;
    let [flag, data @ .., last_byte] = block else {
        return None;
    };
    let [wanted_flag, _] = registers.af_alt.to_be_bytes();
    if *flag != wanted_flag || data.is_empty() || data.len() != usize::from(registers.de) {
        return None;
    }
    deck.skip_to(after, tape, now);
    let start = data.as_ptr().addr() - tape.as_ptr().addr();
    Some(Load {
        data: start..start + data.len(),
        parity: checksum(block),
        last_byte: *last_byte,
        ends_high: matches!(
            { after }.next(tape),
            Signal::Pulse { high: true, .. } | Signal::Silence { high: true, .. }
        ),
    })
}

/// The ROM would sit through stops, and through the rest of a block that it has rejected.
fn next_block(mut cursor: Cursor, tape: &[u8]) -> Option<(&[u8], Cursor)> {
    let (mut before, mut reader) = (cursor, Reader::with_steps(MOST_PASSED_SIGNALS));
    loop {
        match cursor.next_within(tape, &mut reader)? {
            Signal::Pulse { t_states, .. } if t_states > LONGEST_DATA_PULSE => {
                return before.rom_block(tape);
            }
            Signal::End => return None,
            _ => before = cursor,
        }
    }
}

impl Load {
    /// Leaves the registers as LD-BYTES has them after the checksum. Returns the bytes that it
    /// leaves below the stack, and their address.
    pub fn finish(&self, registers: &mut Registers, is_inverted: bool) -> (u16, [u8; 4]) {
        // C holds the last level in bit 5 and a border colour, and each edge complements it.
        let began_high = registers.a() & 0x40 != 0;
        let first = u8::from(began_high) << 5 | 0x01;
        let c = if (self.ends_high != is_inverted) == began_high {
            first
        } else {
            !first
        } & 0x7F;
        registers.af_alt = u16::from_be_bytes([c, 0x45 | c & 0x28]);
        registers.bc = u16::from_be_bytes([0xB0, c]);
        registers.hl = u16::from_be_bytes([self.parity, self.last_byte]);
        registers.ix = registers.ix.wrapping_add(registers.de);
        registers.de = 0;
        registers.pc = LOADER_END;
        registers.memptr = 0x05CA;
        (registers.sp.wrapping_sub(4), SPENT_RETURNS)
    }
}

/// With the CPU just past [`SAVE_TRAP`], hands the block to the host if this is its first pulse.
pub fn hand_over_block(registers: &Registers, memory: View<'_>, host: &mut dyn Host) -> bool {
    let [flag, _] = registers.af_alt.to_be_bytes();
    let pilot_count = if flag < 0x80 { 0x1F80 } else { 0x0C98 };
    // SA-BYTES has counted the flag in DE and IX, and stops once D is 0xFF.
    let length = registers.de.wrapping_sub(1);
    if registers.hl != pilot_count || length >= 0xFF00 || !is_sinclair(memory, SAVER) {
        return false;
    }
    let [low, high] = (length + 2).to_le_bytes();
    host.tape_saved(&[low, high, flag]);
    let mut parity = flag;
    for offset in 1..=length {
        let byte = memory.read(registers.ix.wrapping_add(offset));
        host.tape_saved(&[byte]);
        parity ^= byte;
    }
    host.tape_saved(&[parity]);
    true
}

/// Leaves the registers as SA-BYTES has them after the checksum.
pub fn finish_save(registers: &mut Registers) {
    registers.ix = registers.ix.wrapping_add(registers.de).wrapping_add(1);
    (registers.af, registers.bc, registers.de, registers.hl) = (0x0051, 0x000E, 0xFFFF, 0);
    registers.pc = SAVER_END;
}

fn is_sinclair(memory: View<'_>, (addresses, sha1): (Range<u16>, u64)) -> bool {
    let mut hash = sha1_smol::Sha1::new();
    addresses.for_each(|address| hash.update(&[memory.read(address)]));
    hash.digest().bytes().starts_with(&sha1.to_be_bytes())
}
