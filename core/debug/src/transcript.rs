//! What a program prints through the ROM.
//!
//! Every character passes PRINT-OUT. So do the letters of a keyword and the spaces of a TAB, but
//! not the operands of AT, TAB and the colours, so little has to be interpreted here.

use std::mem;
use zedex_core::{
    Machine, charset,
    printing::{self, Place},
};

const COMMA: u8 = 0x06;
const ENTER: u8 = 0x0D;
const AT: u8 = 0x16;
const TAB: u8 = 0x17;

/// Collects printed text. A line that merely wraps at the screen's edge stays one line; a move to
/// another row starts a new one. User-defined graphics come out as `?`.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    text: String,
    /// Blank lines count only after some text, as the ROM ends the line of a tape's name with one.
    has_text: bool,
    /// Where the line's last character was printed, if it has one.
    last: Option<Place>,
    /// Spaces that count only if something follows them on the line.
    spaces: usize,
    /// The spaces now being printed are those of a TAB or a comma.
    is_tabbing: bool,
}

impl Transcript {
    /// Call when PC is at [`PRINT_OUT`](printing::PRINT_OUT). Returns whether the program is printing,
    /// and not the editor or another ROM.
    pub fn note(&mut self, machine: &Machine) -> bool {
        let is_printing = printing::is_program_printing(machine);
        if is_printing {
            self.print(machine.registers().a(), Place::of_next_character(machine));
        }
        is_printing
    }

    /// The text since this was last called.
    pub fn take(&mut self) -> String {
        mem::take(&mut self.text)
    }

    /// Ends the line, if one has begun.
    pub fn end_line(&mut self) {
        if self.last.take().is_some() && self.has_text {
            self.text.push('\n');
        }
        self.spaces = 0;
    }

    fn print(&mut self, code: u8, place: Place) {
        match code {
            ENTER if self.has_text && self.last.is_none() && !place.is_in_lower_screen() => {
                self.text.push('\n');
            }
            ENTER => self.end_line(),
            // A row that AT leaves is over, even if it is full.
            AT if place.is_row_full() => self.end_line(),
            0x20..=0xA2 => self.print_character(charset::to_char(code).unwrap_or('?'), place),
            _ => {}
        }
        self.is_tabbing = matches!(code, COMMA | TAB) || self.is_tabbing && code == b' ';
    }

    fn print_character(&mut self, character: char, place: Place) {
        match self.last.map(|last| place.gap_after(last)) {
            Some(Some(gap)) if !(self.is_tabbing && place.is_row_full()) => {
                self.spaces += usize::from(gap);
            }
            _ => self.end_line(),
        }
        if character == ' ' {
            self.spaces += 1;
        } else {
            self.text.push_str(&" ".repeat(mem::take(&mut self.spaces)));
            self.text.push(character);
            self.has_text = true;
        }
        self.last = Some(place);
    }
}
