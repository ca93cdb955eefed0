//! What the ROM is printing, for a host that stops the CPU at [`PRINT_OUT`].

use super::{
    routines::{self, ED_ERROR, ED_FULL, INITIAL_CHANNELS},
    system_variables::{DF_SZ, ERR_SP, FLAGS, PRINTER_BUFFER, S_POSN, SCR_CT, SPOSNL, TV_FLAG},
};
use crate::{Machine, Page};

/// The routine that every printed character passes, in register A.
pub const PRINT_OUT: u16 = routines::PRINT_OUT;

const COLUMNS: u8 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Device {
    #[default]
    UpperScreen,
    LowerScreen,
    Printer,
}

/// Where a character is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    device: Device,
    row: u8,
    /// 32 once a row is full.
    column: u8,
}

impl Place {
    /// The place of the character that the ROM is about to print.
    pub fn of_next_character(machine: &Machine) -> Self {
        let (device, position) = if machine.peek(FLAGS) & 0x02 != 0 {
            (Device::Printer, [COLUMNS + 1, 0])
        } else if machine.peek(TV_FLAG) & 0x01 != 0 {
            (Device::LowerScreen, machine.peek_word(SPOSNL).to_le_bytes())
        } else {
            // A character that finds itself below the last row scrolls the screen and lands in it.
            let [column, row] = machine.peek_word(S_POSN).to_le_bytes();
            let last_row = machine.peek(DF_SZ).saturating_add(1);
            (Device::UpperScreen, [column, row.max(last_row)])
        };
        Self {
            device,
            row: position[1],
            column: (COLUMNS + 1).saturating_sub(position[0]).min(COLUMNS),
        }
    }

    /// Whether it is where reports and `INPUT` go.
    pub fn is_in_lower_screen(self) -> bool {
        self.device == Device::LowerScreen
    }

    /// Whether the character will go to the start of the next row.
    pub fn is_row_full(self) -> bool {
        self.column == COLUMNS
    }

    /// The cells between the character at `last` and one here, if they are on one line.
    pub fn gap_after(self, last: Self) -> Option<u8> {
        // A character that finds the row full goes to the start of the next, which may scroll.
        let has_wrapped = last.column == COLUMNS;
        match self.device {
            device if device != last.device => None,
            Device::Printer => Some(0),
            _ if has_wrapped => (self.column == 1).then_some(0),
            _ if self.row == last.row => self.column.checked_sub(last.column + 1),
            _ => None,
        }
    }
}

/// With the CPU at [`PRINT_OUT`], whether that routine is there and is not being used by an editor.
pub fn is_program_printing(machine: &Machine) -> bool {
    let is_48_basic = machine.peek_word(INITIAL_CHANNELS) == PRINT_OUT;
    // Below each error handler on the stack is the ERR SP of the one before.
    let handler = machine.peek_word(ERR_SP);
    let outer_handler = machine.peek_word(handler.wrapping_add(2));
    let is_editing = [handler, outer_handler]
        .iter()
        .any(|&at| [ED_ERROR, ED_FULL].contains(&machine.peek_word(at)));
    let is_automatic_listing = machine.peek(TV_FLAG) & 0x10 != 0;
    // The 128K's editor and menus work in RAM bank 7, on a stack among their own variables.
    let is_128_editor = machine.page_at(0xC000) == Some(Page::Ram(7))
        && PRINTER_BUFFER.contains(&machine.registers().sp);
    is_48_basic && !is_editing && !is_automatic_listing && !is_128_editor
}

/// Stops the ROM from asking `scroll?`, if it is about to.
pub fn forestall_scroll_prompt(machine: &mut Machine) {
    if machine.peek(SCR_CT) == 1 {
        machine.poke(SCR_CT, u8::MAX);
    }
}
