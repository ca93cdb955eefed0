//! What has become of a program, as far as the ROM shows it between two frames.

use super::{
    routines::{ED_ERROR, starting::*},
    system_variables::{ERR_SP, PAGING_ROUTINES},
};
use crate::{Machine, Page, screen_text::ScreenText};
use alloc::string::ToString;

/// Whether one of the ROMs that come before 48 BASIC is paged in.
fn is_in_128_rom(machine: &Machine) -> bool {
    let last = machine.model().spec().rom_banks - 1;
    matches!(machine.page_at(0), Some(Page::Rom(number)) if usize::from(number) < last)
}

/// A +2A or +3 may have been given the 128K's ROM twice over.
fn has_plus3_rom(machine: &Machine) -> bool {
    let rom = machine.rom();
    rom.len() > 0x8000 && rom[..0x100] != rom[0x8000..0x8100]
}

/// Whether the machine has been reset.
pub fn is_testing_ram(machine: &Machine) -> bool {
    let registers = machine.registers();
    let test = match machine.page_at(0) {
        Some(Page::Rom(_)) if !is_in_128_rom(machine) => RAM_TEST,
        Some(Page::Rom(0)) if has_plus3_rom(machine) => RAM_TEST_PLUS_3,
        Some(Page::Rom(0)) => RAM_TEST_128,
        _ => return false,
    };
    !registers.iff1 && test.contains(&registers.pc)
}

pub fn is_in_editor(machine: &Machine) -> bool {
    let handler = machine.peek_word(machine.peek_word(ERR_SP));
    let is_in_rom = matches!(machine.page_at(machine.registers().pc), Some(Page::Rom(_)));
    is_in_rom && (is_in_128_rom(machine) || handler == ED_ERROR)
}

pub fn is_in_loader(machine: &Machine) -> bool {
    !is_in_128_rom(machine) && LOADER.contains(&machine.registers().pc)
}

/// Whether BASIC has stopped with a report other than `0 OK` and `9 STOP statement`. The ROM forgets
/// the code once it has printed it, so it is read from the screen.
pub fn shows_error(machine: &Machine, screen: &ScreenText) -> bool {
    let is_error = |line: &str| {
        matches!(
            line.as_bytes(),
            [
                b'1'..=b'8' | b'A'..=b'R' | b'a'..=b'p',
                b' ',
                b'A'..=b'Z',
                ..,
            ]
        )
    };
    is_in_editor(machine) && (screen.lines().skip(22)).any(|line| is_error(&line.to_string()))
}

/// Whether a 128K could still return to the BASIC of its menu.
pub fn has_paging_routines(machine: &Machine) -> bool {
    let originals = &machine.rom()[match has_plus3_rom(machine) {
        true => PAGING_ROUTINES_PLUS_3,
        false => PAGING_ROUTINES_128,
    }];
    (PAGING_ROUTINES.zip(originals)).all(|(address, &byte)| machine.peek(address) == byte)
}
