//! Z80 instructions as text, the undocumented ones included.
//!
//! An opcode is `xx yyy zzz`, and `yyy` is sometimes `pp q`; each part indexes a table.

use crate::{Location, Paging, Symbols, location::FIRST_RAM};
use zedex_core::Machine;

/// The longest is four bytes after an index prefix that does nothing.
pub type Code = [u8; 5];

const REGISTERS: [&str; 8] = ["B", "C", "D", "E", "H", "L", "(HL)", "A"];
const CONDITIONS: [&str; 8] = ["NZ", "Z", "NC", "C", "PO", "PE", "P", "M"];
const SUMS: [&str; 8] = [
    "ADD A,", "ADC A,", "SUB ", "SBC A,", "AND ", "XOR ", "OR ", "CP ",
];
const SHIFTS: [&str; 8] = ["RLC", "RRC", "RL", "RR", "SLA", "SRA", "SLL", "SRL"];
const ON_A: [&str; 8] = ["RLCA", "RRCA", "RLA", "RRA", "DAA", "CPL", "SCF", "CCF"];
const BLOCKS: [[&str; 4]; 4] = [
    ["LDI", "CPI", "INI", "OUTI"],
    ["LDD", "CPD", "IND", "OUTD"],
    ["LDIR", "CPIR", "INIR", "OTIR"],
    ["LDDR", "CPDR", "INDR", "OTDR"],
];

/// One instruction.
#[derive(Clone, Debug)]
pub struct Instruction {
    /// Where it is.
    pub location: Location,
    /// Its bytes.
    pub bytes: Vec<u8>,
    /// What an assembler would be given.
    pub text: String,
}

impl Instruction {
    /// The one at `location`. At the very end of memory it runs on into what the CPU would find.
    pub fn at(machine: &Machine, location: Location, symbols: &Symbols) -> Self {
        let paging = Paging::of(machine).with(location);
        Self::decode(location.bytes(machine), location.address, paging, symbols)
    }

    /// The one that `code` begins with, for a CPU that has this paging.
    pub fn decode(code: Code, address: u16, paging: Paging, symbols: &Symbols) -> Self {
        let mut reader = Reader {
            code,
            length: 0,
            address,
            paging,
            symbols,
            index: "HL",
        };
        Self {
            text: reader.instruction(),
            bytes: code[..reader.length].into(),
            location: paging.locate(address),
        }
    }

    /// Its bytes in hexadecimal, with spaces between them.
    pub fn hex(&self) -> String {
        Vec::from_iter(self.bytes.iter().map(|byte| format!("{byte:02X}"))).join(" ")
    }
}

/// The bytes in the instruction that `code` begins with.
pub fn length(code: Code) -> usize {
    let instruction = Instruction::decode(code, 0, Paging::default(), &Symbols::default());
    instruction.bytes.len()
}

/// The instructions from `start` to the end of memory, or of its bank.
pub fn listing<'a>(
    machine: &'a Machine,
    start: Location,
    symbols: &'a Symbols,
) -> impl Iterator<Item = Instruction> + 'a {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let location = (offset < start.room()).then(|| start.plus(offset))?;
        let instruction = Instruction::at(machine, location, symbols);
        offset += instruction.bytes.len();
        Some(instruction)
    })
}

struct Reader<'a> {
    code: Code,
    length: usize,
    address: u16,
    paging: Paging,
    symbols: &'a Symbols,
    /// What a prefix has put in place of HL.
    index: &'static str,
}

fn parts(opcode: u8) -> [usize; 3] {
    [opcode >> 6, opcode >> 3 & 7, opcode & 7].map(usize::from)
}

/// `LD one,other`, or the other way round.
fn load(one: &str, other: &str, is_reversed: bool) -> String {
    match is_reversed {
        false => format!("LD {one},{other}"),
        true => format!("LD {other},{one}"),
    }
}

impl Reader<'_> {
    fn instruction(&mut self) -> String {
        if let [prefix @ (0xDD | 0xFD), next, ..] = self.code {
            self.length = 1;
            self.index = if prefix == 0xDD { "IX" } else { "IY" };
            if matches!(next, 0xDD | 0xFD) {
                return format!("DB 0x{prefix:02X}");
            }
        }
        match parts(self.next()) {
            [0, y, z] => self.first_quarter(y, z),
            [1, 6, 6] => "HALT".into(),
            // Beside (IX+d), H and L are themselves.
            [1, 6, z] => load(&self.register(6), REGISTERS[z], false),
            [1, y, 6] => load(REGISTERS[y], &self.register(6), false),
            [1, y, z] => load(&self.register(y), &self.register(z), false),
            [2, y, z] => format!("{}{}", SUMS[y], self.register(z)),
            [_, y, z] => self.last_quarter(y, z),
        }
    }

    fn first_quarter(&mut self, y: usize, z: usize) -> String {
        let (pair, is_odd) = (self.pair(y, "SP"), y % 2 == 1);
        match (z, y) {
            (0, 0) => "NOP".into(),
            (0, 1) => "EX AF,AF'".into(),
            (0, 2) => format!("DJNZ {}", self.relative()),
            (0, 3) => format!("JR {}", self.relative()),
            (0, _) => format!("JR {},{}", CONDITIONS[y - 4], self.relative()),
            (1, _) if is_odd => format!("ADD {},{pair}", self.index),
            (1, _) => load(pair, &self.number(), false),
            (2, 0..4) => load(&format!("({pair})"), "A", is_odd),
            (2, 4..6) => load(&format!("({})", self.place()), pair, is_odd),
            (2, _) => load(&format!("({})", self.place()), "A", is_odd),
            (3, _) => format!("{} {pair}", if is_odd { "DEC" } else { "INC" }),
            (4, _) => format!("INC {}", self.register(y)),
            (5, _) => format!("DEC {}", self.register(y)),
            (6, _) => load(&self.register(y), &self.byte(), false),
            _ => ON_A[y].into(),
        }
    }

    fn last_quarter(&mut self, y: usize, z: usize) -> String {
        let (index, condition) = (self.index, CONDITIONS[y]);
        match (z, y) {
            (0, _) => format!("RET {condition}"),
            (1, 1) => "RET".into(),
            (1, 3) => "EXX".into(),
            (1, 5) => format!("JP ({index})"),
            (1, 7) => format!("LD SP,{index}"),
            (1, _) => format!("POP {}", self.pair(y, "AF")),
            (2, _) => format!("JP {condition},{}", self.place()),
            (3, 0) => format!("JP {}", self.place()),
            (3, 1) => self.after_cb(),
            (3, 2) => format!("OUT ({}),A", self.byte()),
            (3, 3) => format!("IN A,({})", self.byte()),
            (3, 4) => format!("EX (SP),{index}"),
            (3, 5) => "EX DE,HL".into(),
            (3, 6) => "DI".into(),
            (3, _) => "EI".into(),
            (4, _) => format!("CALL {condition},{}", self.place()),
            (5, 1) => format!("CALL {}", self.place()),
            (5, 5) => self.after_ed(),
            (5, _) => format!("PUSH {}", self.pair(y, "AF")),
            (6, _) => format!("{}{}", SUMS[y], self.byte()),
            _ => format!("RST 0x{:02X}", 8 * y),
        }
    }

    fn after_cb(&mut self) -> String {
        let indexed = (self.index != "HL").then(|| self.register(6));
        let [x, y, z] = parts(self.next());
        let operand = match indexed {
            None => REGISTERS[z].into(),
            Some(memory) if z == 6 || x == 1 => memory,
            // The result goes to a register too.
            Some(memory) => format!("{memory},{}", REGISTERS[z]),
        };
        match x {
            0 => format!("{} {operand}", SHIFTS[y]),
            _ => format!("{} {y},{operand}", ["BIT", "RES", "SET"][x - 1]),
        }
    }

    fn after_ed(&mut self) -> String {
        self.index = "HL";
        let opcode = self.next();
        let [x, y, z] = parts(opcode);
        let (pair, is_odd) = (self.pair(y, "SP"), y % 2 == 1);
        match (x, z, y) {
            (1, 0, 6) => "IN F,(C)".into(),
            (1, 0, _) => format!("IN {},(C)", REGISTERS[y]),
            (1, 1, 6) => "OUT (C),0".into(),
            (1, 1, _) => format!("OUT (C),{}", REGISTERS[y]),
            (1, 2, _) => format!("{} HL,{pair}", if is_odd { "ADC" } else { "SBC" }),
            (1, 3, _) => load(&format!("({})", self.place()), pair, is_odd),
            (1, 4, _) => "NEG".into(),
            (1, 5, 1) => "RETI".into(),
            (1, 5, _) => "RETN".into(),
            (1, 6, _) => format!("IM {}", [0, 0, 1, 2][y % 4]),
            (1, 7, 0..6) => ["LD I,A", "LD R,A", "LD A,I", "LD A,R", "RRD", "RLD"][y].into(),
            (2, 0..4, 4..) => BLOCKS[y - 4][z].into(),
            _ => format!("DB 0xED,0x{opcode:02X}"),
        }
    }

    fn pair(&self, y: usize, last: &'static str) -> &'static str {
        ["BC", "DE", self.index, last][y / 2]
    }

    fn register(&mut self, number: usize) -> String {
        match (self.index, number) {
            ("HL", _) | (_, 0..4 | 7) => REGISTERS[number].into(),
            (index, 6) => format!("({index}{:+})", self.next() as i8),
            (index, _) => format!("{index}{}", REGISTERS[number]),
        }
    }

    fn next(&mut self) -> u8 {
        self.length += 1;
        self.code[self.length - 1]
    }

    fn byte(&mut self) -> String {
        format!("0x{:02X}", self.next())
    }

    fn word(&mut self) -> u16 {
        u16::from_le_bytes([self.next(), self.next()])
    }

    fn number(&mut self) -> String {
        let word = self.word();
        // A small number is more likely a count than the address of something in the ROM.
        let label = self
            .symbols
            .label_at(self.paging.locate(word))
            .filter(|_| word >= FIRST_RAM);
        label.map_or_else(|| format!("0x{word:04X}"), str::to_owned)
    }

    fn place(&mut self) -> String {
        let word = self.word();
        self.symbols.name(self.paging.locate(word))
    }

    fn relative(&mut self) -> String {
        let offset = i16::from(self.next() as i8) + self.length as i16;
        let target = self.address.wrapping_add_signed(offset);
        self.symbols.name(self.paging.locate(target))
    }
}
