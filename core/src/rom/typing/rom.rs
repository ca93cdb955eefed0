//! What the ROM is doing about the keyboard, judged between two frames.
//!
//! Its routines are known by their code, so that ROMs derived from Sinclair's are understood too.

use crate::{
    InterruptMode, Machine, Registers,
    rom::{
        routines::{ED_ERROR, KEYWORD_OF_LETTER},
        system_variables::{
            ERR_NR, ERR_SP, FLAGS, FLAGX, KSTATE, NEW_KEY, PAGING_ROUTINES, TV_FLAG,
        },
    },
};

/// The half-rows that the interrupt routine reads. One of them is the one with BREAK.
const SCAN_READS: u32 = 8;

fn has_code(machine: &Machine, address: u16, code: &[u8]) -> bool {
    let is_there = |(offset, &byte)| machine.peek(address.wrapping_add(offset)) == byte;
    address < 0x4000 && (0..).zip(code).all(is_there)
}

/// Whether the interrupt routine is reading the keyboard.
pub fn scans_keys(machine: &Machine) -> bool {
    can_scan_keys(&machine.registers())
}

/// The same, from the registers alone.
pub fn can_scan_keys(registers: &Registers) -> bool {
    registers.iff1 && registers.im == InterruptMode::One && registers.iy == ERR_NR
}

/// Whether the last frame read the keyboard besides that, as `INKEY$` and most games do.
pub fn program_read_keys(machine: &Machine) -> bool {
    let activity = machine.activity();
    if scans_keys(machine) || is_running(machine) {
        // BASIC's looking for BREAK is not listening.
        activity.ula_reads.saturating_sub(activity.break_reads) >= SCAN_READS
    } else {
        activity.ula_reads > 0
    }
}

/// Whether the key in LAST K has yet to be taken.
pub fn has_new_key(machine: &Machine) -> bool {
    machine.peek(FLAGS) & NEW_KEY != 0
}

/// Whether a key that is [given](give_key) now would be taken at once.
#[cfg(feature = "alloc")]
pub fn is_ready_for_key(machine: &Machine) -> bool {
    scans_keys(machine) && waits_for_key(machine) && !has_new_key(machine)
}

/// Does as the interrupt routine does for a new key. `code` may be a keyword's.
#[cfg(feature = "alloc")]
pub fn give_key(machine: &mut Machine, code: u8) {
    machine.poke(crate::rom::system_variables::LAST_K, code);
    machine.poke(FLAGS, machine.peek(FLAGS) | NEW_KEY);
}

/// How many keys the interrupt routine still takes to be down.
pub fn followed_keys(machine: &Machine) -> usize {
    let is_in_use = |set: &u16| machine.peek(*set) & 0x80 == 0;
    [KSTATE, KSTATE + 4].into_iter().filter(is_in_use).count()
}

/// Whether an editor, a menu, an INPUT or `scroll?` has nothing to do but wait for a key.
pub fn waits_for_key(machine: &Machine) -> bool {
    // In WAIT-KEY, after `CALL INPUT-AD`: `RET C : JR Z,back`.
    const AFTER_POLL: &[u8] = &[0xD8, 0x28, 0xFA];
    // In the 128K's editor: `BIT 5,(HL) : JR Z,back`.
    const POLL_128: &[u8] = &[0xCB, 0x6E, 0x28, 0xFC];
    let (pc, sp) = (machine.registers().pc, machine.registers().sp);
    let stacked = [0, 2, 4].map(|depth| machine.peek_word(sp.wrapping_add(depth)));
    let near = [pc, pc.wrapping_add(3), pc.wrapping_sub(1)];
    let mut places = near.into_iter().chain(stacked);
    let must_redraw = machine.peek(TV_FLAG) & 0x08 != 0;
    let in_48 = !must_redraw && places.any(|place| has_code(machine, place, AFTER_POLL));
    let in_128 = [pc, pc.wrapping_sub(2)].map(|place| has_code(machine, place, POLL_128));
    pc < 0x4000 && (in_48 || in_128.contains(&true))
}

/// Whether the 128K's editor is showing a report, and will use up a key in coming back from it.
pub fn swallows_key(machine: &Machine) -> bool {
    // Its other wait goes on with `RES 5,(HL)`, and this one with `LD HL,nn`.
    const POLL: &[u8] = &[0xCB, 0x6E, 0x28, 0xFC, 0x21];
    let pc = machine.registers().pc;
    has_code(machine, pc, POLL) || has_code(machine, pc.wrapping_sub(2), POLL)
}

/// Whether a command has just ended, and the ROM waits for an interrupt before it gives the report.
pub fn is_about_to_report(machine: &Machine) -> bool {
    // `HALT : RES 5,(IY+1)`, which forgets any key.
    const CODE: &[u8] = &[0x76, 0xFD, 0xCB, 0x01, 0xAE];
    machine.registers().halted && has_code(machine, machine.registers().pc, CODE)
}

/// Whether the CPU is in a ROM, or in the 128K's routines that switch between them.
pub fn is_running(machine: &Machine) -> bool {
    let registers = machine.registers();
    !registers.halted && (registers.pc < 0x4000 || PAGING_ROUTINES.contains(&registers.pc))
}

/// Whether a line of BASIC is being edited by a ROM whose keywords have a key each.
pub fn takes_keywords(machine: &Machine) -> bool {
    // K-DECODE makes a keyword of a letter: `ADD A,0xA5 : RET`.
    let has_keyword_mode = has_code(machine, KEYWORD_OF_LETTER, &[0xC6, 0xA5, 0xC9]);
    let is_input = machine.peek(FLAGX) & 0x20 != 0;
    has_keyword_mode && !is_input && machine.peek_word(machine.peek_word(ERR_SP)) == ED_ERROR
}

/// Whether the editor's cursor is K.
pub fn expects_statement(machine: &Machine) -> bool {
    machine.peek(FLAGS) & 0x08 == 0
}
