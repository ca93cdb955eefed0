//! What a tape and its name say about the model, without being run.

use super::route::{Route, names_only_128};
use crate::{
    Model,
    rom::system_variables::BANK_M,
    tape::{Content, FileKind},
};

/// No program's first load is longer, and the scan must take no time.
const MOST_SCANNED_BYTES: usize = 256 << 10;

#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    /// The name, a hardware block or the BASIC says so.
    pub needs_128: bool,
    /// The tape has a part that a 48K is to leave unloaded.
    pub has_part_for_128: bool,
    /// The name or a hardware block says that it is for this, and not for a 128K.
    pub other_model: Option<Model>,
    pub mentions: Mentions,
}

impl Hints {
    pub fn of(tape: &[u8], name: &str, route: Route) -> Self {
        let mut hints = Self {
            needs_128: names_only_128(name.as_bytes())
                || route.entry_name(tape).is_some_and(names_only_128),
            other_model: tagged_model(name),
            ..Self::default()
        };
        let (mut is_program, mut bytes_left) = (false, MOST_SCANNED_BYTES);
        for block in route.blocks(tape) {
            let data = block.data().unwrap_or_default();
            match block.content {
                Content::Hardware(entries) => {
                    hints.needs_128 |= entries.iter().any(asks_for_128);
                    hints.other_model = hints.other_model.or(listed_model(entries));
                }
                Content::StopIf48k => hints.has_part_for_128 = true,
                _ => {
                    hints.needs_128 |=
                        is_program && has_128_statement(data.get(1..).unwrap_or(&[]));
                }
            }
            let scanned = &data[..data.len().min(bytes_left)];
            hints.mentions.scan(scanned);
            bytes_left -= scanned.len();
            if !data.is_empty() {
                is_program = block
                    .header()
                    .is_some_and(|it| it.kind == FileKind::Program);
            }
        }
        hints
    }
}

/// What machine code or BASIC refers to, whether or not it ever runs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mentions {
    pub paging_port: bool,
    pub ay_port: bool,
    /// What only the 128K's own BASIC sets up: BANK M, and bit 4 of FLAGS.
    pub variables: bool,
}

impl Mentions {
    pub fn any_port(self) -> bool {
        self.paging_port || self.ay_port
    }

    pub fn scan(&mut self, bytes: &[u8]) {
        const BANK_M_LOW: u8 = BANK_M as u8;
        const BANK_M_HIGH: u8 = (BANK_M >> 8) as u8;
        for (offset, code) in bytes.windows(5).enumerate() {
            // Sprites and their masks have such bytes too, but no OUT soon after them.
            let is_code = || {
                let is_out = |code: &[u8]| match *code {
                    [0xED, opcode] => opcode & 0xC7 == 0x41 || opcode & 0xE7 == 0xA3,
                    _ => false,
                };
                bytes[offset..].windows(2).take(64).any(is_out)
            };
            match code {
                // LD BC,nn, or the same a half at a time.
                [0x01, 0xFD, 0x7F, ..]
                | [0x0E, 0xFD, 0x06, 0x7F, _]
                | [0x06, 0x7F, 0x0E, 0xFD, _] => self.paging_port |= is_code(),
                b"32765" => self.paging_port = true,
                // Players also keep both high bytes in DE, with LD DE,0xFFBF : LD C,0xFD.
                [0x01, 0xFD, 0xFF, ..]
                | [0x0E, 0xFD, 0x06, 0xFF, _]
                | [0x06, 0xFF, 0x0E, 0xFD, _]
                | [0x11, 0xBF, 0xFF, 0x0E, 0xFD] => self.ay_port |= is_code(),
                b"65533" => self.ay_port = true,
                // LD A,(nn) or LD HL,nn; BIT 4,(IY+1).
                [0x3A | 0x21, BANK_M_LOW, BANK_M_HIGH, ..]
                | [0xFD, 0xCB, 0x01, 0x66, _]
                | b"23388"
                | b"23611" => self.variables = true,
                _ => {}
            }
        }
    }
}

/// A TZX entry is a type, an ID and a use: 1 for "uses its special features", 3 for "does not run".
/// Computers are type 0, with the 48K as 1 and the 128K and +2 as 3 and 4; the AY is type 3, ID 0.
fn asks_for_128(entry: &[u8; 3]) -> bool {
    matches!(entry, [0, 3 | 4, 1] | [0, 1, 3] | [3, 0, 1])
}

/// The +2A and +3 are computer 5 and the Pentagon 8. Use 0 is "runs".
fn listed_model(entries: &[[u8; 3]]) -> Option<Model> {
    let runs_on_sinclairs = |entry: &[u8; 3]| matches!(entry, [0, 0..=4, 0..=2]);
    let model = entries.iter().find_map(|entry| match entry {
        [0, 5, 1] => Some(Model::Plus2A),
        [0, 8, 1] => Some(Model::Pentagon),
        _ => None,
    });
    model.filter(|_| !entries.iter().any(runs_on_sinclairs))
}

/// As in `Demo (1997)(Group)(Pentagon).tap`.
fn tagged_model(name: &str) -> Option<Model> {
    let tags = name.split(['(', '[']).skip(1);
    let mut models =
        tags.filter_map(|tag| tag.split([')', ']']).next()?.replace(' ', "").parse().ok());
    models.find(|model: &Model| model.spec().is_large())
}

/// Whether a statement of this BASIC is one that only a 128K has: PLAY, or one for the RAM disk.
fn has_128_statement(mut program: &[u8]) -> bool {
    const PLAY: u8 = 0xA4;
    const THEN: u8 = 0xCB;
    const REM: u8 = 0xEA;
    /// CAT, ERASE, MERGE, LOAD and SAVE.
    const FILE_COMMANDS: [u8; 5] = [0xCF, 0xD2, 0xD5, 0xEF, 0xF8];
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
                _ if starts_statement
                    && FILE_COMMANDS.contains(&code)
                    && codes.as_slice().trim_ascii_start().starts_with(b"!") =>
                {
                    return true;
                }
                _ => {}
            }
            starts_statement =
                !in_string && (matches!(code, b':' | THEN) || code == b' ' && starts_statement);
        }
        program = rest;
    }
    false
}
