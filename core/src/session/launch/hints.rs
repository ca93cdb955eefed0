//! What a tape and its name say about the model, without being run.

use super::route::blocks;
use crate::tape::{Content, FileKind, Header};

/// Whether the tape has a part that a 48K is to leave unloaded.
pub fn has_part_for_128(tape: &[u8]) -> bool {
    blocks(tape).any(|block| matches!(block.content, Content::StopIf48k))
}

pub fn is_said_to_need_128(tape: &[u8], name: &str) -> bool {
    let names = |size| {
        name.split(|character: char| !character.is_ascii_digit())
            .any(|number| number == size)
    };
    let mut follows_program_header = false;
    names("128") && !names("48")
        || blocks(tape).any(|block| {
            let data = block.data().unwrap_or_default();
            let is_program = follows_program_header;
            follows_program_header =
                Header::parse(data).is_some_and(|header| header.kind == FileKind::Program);
            match block.content {
                Content::Hardware(entries) => entries.iter().any(asks_for_128),
                _ => is_program && has_128_statement(data.get(1..).unwrap_or_default()),
            }
        })
}

/// A TZX entry is a type, an ID and a use: 1 for "uses its special features", 3 for "does not run".
/// Computers are type 0, with the 48K as 1 and the 128K and +2 as 3 and 4; the AY is type 3, ID 0.
fn asks_for_128(entry: &[u8; 3]) -> bool {
    matches!(entry, [0, 3 | 4, 1] | [0, 1, 3] | [3, 0, 1])
}

/// Whether a statement of this BASIC begins with PLAY, which only a 128K has.
fn has_128_statement(mut program: &[u8]) -> bool {
    const PLAY: u8 = 0xA4;
    const THEN: u8 = 0xCB;
    const REM: u8 = 0xEA;
    while let [0..0x28, _, low, high, rest @ ..] = program {
        let Some((line, rest)) = rest.split_at_checked(u16::from_le_bytes([*low, *high]).into())
        else {
            break;
        };
        let (mut starts_statement, mut in_string) = (true, false);
        let mut codes = line.iter();
        while let Some(&code) = codes.next() {
            match code {
                b'"' => in_string = !in_string,
                _ if in_string => {}
                // A number's five hidden bytes.
                0x0E => _ = codes.nth(4),
                REM | b'\r' => break,
                PLAY if starts_statement => return true,
                _ => {}
            }
            starts_statement =
                !in_string && (matches!(code, b':' | THEN) || code == b' ' && starts_statement);
        }
        program = rest;
    }
    false
}
