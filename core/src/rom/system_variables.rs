//! Where Sinclair's ROM keeps what the core looks at.

use core::ops::Range;

/// A 48K's printer buffer. A 128K keeps its own variables there.
pub const PRINTER_BUFFER: Range<u16> = 0x5B00..0x5C00;
/// The routines with which a 128K switches between its ROMs.
pub const PAGING_ROUTINES: Range<u16> = 0x5B00..0x5B58;
/// A 128K's copy of its paging port.
#[cfg(all(feature = "alloc", feature = "roms"))]
pub const BANK_M: u16 = 0x5B5C;
/// The letters of the drives that a +3's `LOAD` and `SAVE` use. T is the tape.
pub const DEFAULT_DRIVES: Range<u16> = 0x5B79..0x5B7B;
/// Two sets of four bytes, each following one key from its press until five frames after its release.
/// They are the first of the variables.
pub const KSTATE: u16 = 0x5C00;
pub const LAST_K: u16 = 0x5C08;
/// Points 256 bytes below the font in use.
pub const CHARS: u16 = 0x5C36;
/// Where the ROM keeps IY.
pub const ERR_NR: u16 = 0x5C3A;
pub const FLAGS: u16 = 0x5C3B;
/// In FLAGS, set until the key in LAST K has been taken.
pub const NEW_KEY: u8 = 0x20;
pub const TV_FLAG: u16 = 0x5C3C;
/// Points at the address of the handler for errors.
pub const ERR_SP: u16 = 0x5C3D;
/// The rows of the lower screen.
pub const DF_SZ: u16 = 0x5C6B;
pub const FLAGX: u16 = 0x5C71;
/// The column, counted down from 33, and the row, counted down from 24.
pub const S_POSN: u16 = 0x5C88;
/// The same for the lower screen.
pub const SPOSNL: u16 = 0x5C8A;
/// One more than the lines that may scroll before `scroll?` is asked.
pub const SCR_CT: u16 = 0x5C8C;
/// Where a BASIC program begins, with no Interface 1.
pub const PROGRAM: u16 = 0x5CCB;
