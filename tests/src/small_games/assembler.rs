//! Just enough of an assembler for the small games, and the routines that they share.

use super::{CONTROLS, ORIGIN};
use std::collections::HashMap;
use zedex_core::Key;

/// The port, what it gives at rest, and the key's bit.
pub fn key_entry(key: Option<Key>) -> [u8; 4] {
    match key.map(|key| (key as u8 / 5, 1 << (key as u8 % 5))) {
        None => [0xFE, 0xFF, 0, 0],
        Some((8, bit)) => [0x1F, 0, 0, bit],
        Some((half_row, bit)) => [0xFE, !(1 << half_row), 0xFF, bit],
    }
}

pub const CALL: u8 = 0xCD;
pub const JP: u8 = 0xC3;
pub const JP_Z: u8 = 0xCA;
pub const JP_NZ: u8 = 0xC2;
pub const RET: u8 = 0xC9;
pub const HALT: u8 = 0x76;
pub const LD_HL: u8 = 0x21;
pub const LD_DE: u8 = 0x11;
pub const LD_BC: u8 = 0x01;
/// From an address.
pub const LD_A: u8 = 0x3A;
/// These two change the byte at HL.
pub const INC: u8 = 0x34;
pub const DEC: u8 = 0x35;
pub const LDIR: [u8; 2] = [0xED, 0xB0];

/// Machine code with labels. Each kind of screen can be in it once.
#[derive(Default)]
pub struct Assembler {
    code: Vec<u8>,
    labels: HashMap<&'static str, u16>,
    uses: Vec<(usize, &'static str)>,
}

impl Assembler {
    fn here(&self) -> u16 {
        ORIGIN + self.code.len() as u16
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.code.extend(bytes);
        self
    }

    pub fn word(&mut self, opcode: u8, operand: u16) -> &mut Self {
        self.bytes(&[opcode]).bytes(&operand.to_le_bytes())
    }

    pub fn to(&mut self, opcode: u8, label: &'static str) -> &mut Self {
        self.uses.push((self.code.len() + 1, label));
        self.word(opcode, 0)
    }

    pub fn label(&mut self, label: &'static str) -> &mut Self {
        assert_eq!(self.labels.insert(label, self.here()), None, "{label}");
        self
    }

    pub fn finish(mut self) -> Vec<u8> {
        for (at, label) in self.uses {
            self.code[at..at + 2].copy_from_slice(&self.labels[label].to_le_bytes());
        }
        self.code
    }

    pub fn store(&mut self, address: u16, value: u8) -> &mut Self {
        self.bytes(&[0x3E, value]).word(0x32, address)
    }

    /// Clears Z if the key is held: LD BC,port; IN A,(C); XOR rest; AND bit.
    pub fn test(&mut self, key: Key) -> &mut Self {
        let [low, high, rest, bit] = key_entry(Some(key));
        self.bytes(&[LD_BC, low, high, 0xED, 0x78, 0xEE, rest, 0xE6, bit])
    }

    /// The same for left, right, up, down or fire, from 0.
    pub fn held(&mut self, role: u16) -> &mut Self {
        self.word(LD_HL, CONTROLS + 4 * role).to(CALL, "held")
    }

    /// Unless Z is set or the byte is at its limit, changes it: JR Z; LD HL; LD A,(HL); CP; JR Z.
    pub fn step(&mut self, address: u16, change: u8, limit: u8) -> &mut Self {
        self.bytes(&[0x28, 9])
            .word(LD_HL, address)
            .bytes(&[0x7E, 0xFE, limit, 0x28, 1, change])
    }

    /// Draws or rubs out a block at the column and row that are kept at `place`.
    pub fn flip(&mut self, place: u16) -> &mut Self {
        self.bytes(&[0xED]).word(0x5B, place).to(CALL, "flip")
    }

    pub fn copy_controls(&mut self, from: &'static str) -> &mut Self {
        self.to(LD_HL, from)
            .word(LD_DE, CONTROLS)
            .word(LD_BC, 20)
            .bytes(&LDIR)
    }

    /// Clears the screen, and prints lines from the fifth row down.
    pub fn clear(&mut self, colours: u8, text: &str) -> &mut Self {
        self.word(LD_HL, 0x4000)
            .word(LD_DE, 0x4001)
            .word(LD_BC, 0x1800)
            .bytes(&[0x36, 0])
            .bytes(&LDIR);
        self.word(LD_BC, 0x2FF).bytes(&[0x36, colours]).bytes(&LDIR);
        for (row, line) in (4..).step_by(2).zip(text.lines()) {
            // AT row,8 and the line, each through RST 16.
            for byte in [22, row, 8].into_iter().chain(line.bytes()) {
                self.bytes(&[0x3E, byte, 0xD7]);
            }
        }
        self
    }

    pub fn routines(&mut self) {
        // Tests the entry at HL: LD C,(HL); INC HL; LD B,(HL); INC HL; IN A,(C); XOR (HL); INC HL; AND (HL)
        self.label("held")
            .bytes(&[0x4E, 0x23, 0x46, 0x23, 0xED, 0x78, 0xAE, 0x23, 0xA6, RET]);
        // XOR A; IN A,(254); CPL; AND 31
        self.label("any")
            .bytes(&[0xAF, 0xDB, 0xFE, 0x2F, 0xE6, 31, RET]);
        self.label("wait")
            .to(CALL, "release")
            .label("pressed?")
            .to(CALL, "any")
            .to(JP_Z, "pressed?");
        self.label("release")
            .to(CALL, "any")
            .to(JP_NZ, "release")
            .bytes(&[RET]);
        // Waits for a key that is no control yet, and gives its port in BC and its bit in E.
        self.label("new key")
            .to(CALL, "release")
            .word(LD_BC, 0xFEFE);
        // RLC B; IN A,(C); CPL; AND 31; and then LD E,A; LD D,B.
        self.label("scan")
            .bytes(&[0xCB, 0x00, 0xED, 0x78, 0x2F, 0xE6, 31])
            .to(JP_Z, "scan")
            .bytes(&[0x5F, 0x50]);
        for role in 0..5 {
            self.held(role).to(JP_NZ, "new key");
        }
        // LD B,D; LD C,254
        self.bytes(&[0x42, 0x0E, 0xFE, RET]);
        // HL from the row in D and the column in E, and then eight lines of XOR 126.
        self.label("flip")
            .bytes(&[0x7A, 0xE6, 0x18, 0xF6, 0x40, 0x67]);
        self.bytes(&[0x7A, 0xE6, 7, 0x0F, 0x0F, 0x0F, 0xB3, 0x6F]);
        self.bytes(&[0x06, 8, 0x7E, 0xEE]).label("pattern");
        self.bytes(&[126, 0x77, 0x24, 0x10, 0xF9, RET]);
    }
}
