//! What a program prints through the ROM.
//!
//! Every character passes PRINT-OUT. So do the letters of a keyword and the spaces of a TAB, but
//! not the operands of AT, TAB and the colours, so little has to be interpreted here.

use crate::breakpoints::Breakpoints;
use std::mem;
use zedex_core::{Host, Machine, Model, Stop, Until, charset};
use zedex_tools::{Error, Player};

const PRINT_OUT: u16 = 0x09F4;
/// The ROM's table of channels, which starts with the address of PRINT-OUT.
const INITIAL_CHANNELS: u16 = 0x15AF;
/// The error handlers of the editor and of its routine that redraws the line.
const EDITOR_HANDLERS: [u16; 2] = [0x107F, 0x1167];

const FLAGS: u16 = 0x5C3B;
const TV_FLAG: u16 = 0x5C3C;
const ERR_SP: u16 = 0x5C3D;
/// The rows of the lower screen.
const DF_SZ: u16 = 0x5C6B;
/// The column, counted down from 33, and the row, counted down from 24.
const S_POSN: u16 = 0x5C88;
/// The same for the lower screen.
const SPOSNL: u16 = 0x5C8A;
/// One more than the lines that may scroll before `scroll?` is asked.
const SCR_CT: u16 = 0x5C8C;

const COLUMNS: u8 = 32;
const COMMA: u8 = 0x06;
const ENTER: u8 = 0x0D;
const AT: u8 = 0x16;
const TAB: u8 = 0x17;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Device {
    #[default]
    UpperScreen,
    LowerScreen,
    Printer,
}

/// Where a character is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Place {
    device: Device,
    row: u8,
    /// 32 once a row is full.
    column: u8,
}

impl Place {
    fn of_next_character(machine: &Machine) -> Self {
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

    /// The cells between the character at `last` and one here, if they are on one line.
    fn gap_after(self, last: Self) -> Option<u8> {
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

/// Collects printed text. A line that merely wraps at the screen's edge stays one line; a move to
/// another row starts a new one. User-defined graphics come out as `?`.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    text: String,
    answers_scroll: bool,
    /// Blank lines count only after some text, as the ROM ends the line of a tape's name with one.
    has_text: bool,
    /// Where the line's last character was printed, if it has one.
    last: Option<Place>,
    /// Spaces that count only if something follows them on the line.
    spaces: usize,
    /// The spaces now being printed are those of a TAB or a comma.
    is_tabbing: bool,
}

static AT_PRINT_OUT: [u8; 0x10000] = {
    let mut addresses = [0; 0x10000];
    addresses[PRINT_OUT as usize] = 1;
    addresses
};

impl Transcript {
    /// An empty transcript. If it `answers_scroll`, the ROM never stops to ask `scroll?`.
    pub fn new(answers_scroll: bool) -> Self {
        Self {
            answers_scroll,
            ..Self::default()
        }
    }

    /// [`Player::run_frame`], noting what is printed.
    pub fn run_frame(&mut self, player: &mut Player, host: &mut dyn Host) -> Result<(), Error> {
        while player.run(Until::FrameEnd, host, &mut Breakpoints(&AT_PRINT_OUT))? == Stop::Probe {
            let machine = player.machine_mut();
            if is_program_printing(machine) {
                if self.answers_scroll && machine.peek(SCR_CT) == 1 {
                    machine.poke(SCR_CT, u8::MAX);
                }
                self.print(machine.registers().a(), Place::of_next_character(machine));
            }
        }
        Ok(())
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
            ENTER
                if self.has_text && self.last.is_none() && place.device != Device::LowerScreen =>
            {
                self.text.push('\n');
            }
            ENTER => self.end_line(),
            // A row that AT leaves is over, even if it is full.
            AT if place.column == COLUMNS => self.end_line(),
            0x20..=0xA2 => self.print_character(charset::to_char(code).unwrap_or('?'), place),
            _ => {}
        }
        self.is_tabbing = matches!(code, COMMA | TAB) || self.is_tabbing && code == b' ';
    }

    fn print_character(&mut self, character: char, place: Place) {
        match self.last.map(|last| place.gap_after(last)) {
            Some(Some(gap)) if !(self.is_tabbing && place.column == COLUMNS) => {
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

/// Whether this is PRINT-OUT, and is not being used by an editor.
fn is_program_printing(machine: &Machine) -> bool {
    let is_48_basic = machine.peek_word(INITIAL_CHANNELS) == PRINT_OUT;
    // Below each error handler on the stack is the ERR SP of the one before.
    let handler = machine.peek_word(ERR_SP);
    let outer_handler = machine.peek_word(handler.wrapping_add(2));
    let is_editing = [handler, outer_handler]
        .iter()
        .any(|&at| EDITOR_HANDLERS.contains(&machine.peek_word(at)));
    let is_automatic_listing = machine.peek(TV_FLAG) & 0x10 != 0;
    // The 128K's editor and menus work in RAM bank 7, on a stack among their own variables.
    let is_128_editor = machine.model() == Model::Spectrum128
        && machine.paging() & 7 == 7
        && machine.registers().sp >> 8 == 0x5B;
    is_48_basic && !is_editing && !is_automatic_listing && !is_128_editor
}
