//! BASIC programs as text and back. `docs/tapes.md` describes the notation.

pub(super) mod disk_loader;
mod listing;
mod notation;
mod number;
mod tokenise;

pub use listing::listing;
pub(super) use listing::{TextKeywords, listing_with};
pub(crate) use notation::{name_from_text, name_to_text};
pub use tokenise::{SyntaxError, tokenise};

const NUMBER: u8 = 0x0E;
const ENTER: u8 = 0x0D;
const BIN: u8 = 0xC4;
const OR: u8 = 0xC5;
const THEN: u8 = 0xCB;
const DEF_FN: u8 = 0xCE;
const REM: u8 = 0xEA;

/// The ROM takes anything from here up as the start of the variables.
const FIRST_BAD_LINE: u16 = 0x4000;

/// One line of a stored program.
struct Line<'a> {
    number: u16,
    /// All of it, with its number and length.
    bytes: &'a [u8],
    /// What follows its length, without the ENTER that should end it.
    text: &'a [u8],
}

/// The lines of a program, and what is left where they stop making sense.
fn lines(mut program: &[u8]) -> (Vec<Line<'_>>, &[u8]) {
    let mut lines = Vec::new();
    while let [n1, n0, l0, l1, ..] = *program
        && let number @ ..FIRST_BAD_LINE = u16::from_be_bytes([n1, n0])
    {
        // Protected programs give a line a length that runs past their end.
        let len = (4 + usize::from(u16::from_le_bytes([l0, l1]))).min(program.len());
        let (bytes, rest) = program.split_at(len);
        let text = bytes[4..].strip_suffix(&[ENTER]).unwrap_or(&bytes[4..]);
        lines.push(Line {
            number,
            bytes,
            text,
        });
        program = rest;
    }
    (lines, program)
}
