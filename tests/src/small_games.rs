//! Builds small games, each with one of the shapes that make controls hard to find.
//!
//! In all of them a block moves a cell every third frame, and fire shoots to the right.

use crate::tapes::{basic_file, code_file};
use std::collections::HashMap;
use zedex_core::Key;

const ORIGIN: u16 = 0x8000;
/// The address of the player's column, from 0 to 31.
pub const COLUMN: u16 = 0x9000;
/// The address of the player's row, from 0 to 23.
pub const ROW: u16 = 0x9001;
/// The address of a byte that is 1 in play, and otherwise 0.
pub const PLAYING: u16 = 0x9002;
/// The address of the count of shots.
pub const SHOTS: u16 = 0x9003;
/// Its column, which is 0 if there is none, and its row.
const SHOT: u16 = 0x9004;
const CURSOR: u16 = 0x9006;
/// Left, right, up, down and fire, each as [`key_entry`] has it.
const CONTROLS: u16 = 0x9010;

/// The Kempston's left, right, up, down and fire.
pub const KEMPSTON: [Key; 5] = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Fire];
/// The same for [`keyboard_game`].
pub const QAOP: [Key; 5] = [Key::O, Key::P, Key::Q, Key::A, Key::M];

/// A tape of a game that takes only [`QAOP`]. At its menu, I shows instructions and S starts.
pub fn keyboard_game() -> Vec<u8> {
    SmallGame::new(&[Screen::Letters], QAOP).tape()
}

/// What comes before play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// Any key of the keyboard goes on.
    AnyKey,
    /// I shows instructions until any key, and S goes on.
    Letters,
    /// 1 chooses the keyboard and 3 the Kempston, with no sign of it, and 0 goes on.
    Numbers,
    /// Q and A move a cursor among four lines, and ENTER goes on from the last.
    Cursor,
    /// The Kempston moves a cursor along four icons, and fire goes on from the last.
    Icons,
    /// Asks for up, down, left, right and fire, which must all differ.
    Redefine,
    /// S goes on. After two seconds the block moves by itself, until any key.
    Demo,
}

/// The plan of a game.
#[derive(Clone, Debug)]
pub struct SmallGame {
    /// In order.
    pub screens: Vec<Screen>,
    /// Left, right, up, down and fire.
    pub controls: [Option<Key>; 5],
    /// The player's column and row.
    pub start: [u8; 2],
    /// Begins the program again.
    pub quit: Option<Key>,
    /// Stops play until it is pressed again.
    pub pause: Option<Key>,
    /// Marks the top left corner.
    pub extra: Option<Key>,
}

impl SmallGame {
    /// One with all five controls and no other keys, whose player starts in the middle.
    pub fn new(screens: &[Screen], controls: [Key; 5]) -> Self {
        Self {
            screens: screens.into(),
            controls: controls.map(Some),
            start: [15, 12],
            quit: None,
            pause: None,
            extra: None,
        }
    }

    /// As a TAP.
    pub fn tape(&self) -> Vec<u8> {
        let mut z80 = Assembler::default();
        // LD A,2; CALL CHAN_OPEN
        z80.bytes(&[0x3E, 2, 0xCD, 0x01, 0x16]);
        z80.label("begin")
            .store(PLAYING, 0)
            .copy_controls("keyboard");
        for &screen in &self.screens {
            z80.screen(screen);
        }
        self.play(&mut z80);
        z80.routines();
        z80.label("keyboard")
            .bytes(self.controls.map(key_entry).as_flattened());
        z80.label("kempston")
            .bytes(KEMPSTON.map(Some).map(key_entry).as_flattened());
        let loader = basic_file("10 CLEAR 32767: LOAD \"\"CODE : RANDOMIZE USR 32768");
        [loader, code_file(ORIGIN, &z80.finish())].concat()
    }

    fn play(&self, z80: &mut Assembler) {
        z80.clear(0x07, "").store(PLAYING, 1).store(SHOT, 0);
        z80.store(COLUMN, self.start[0])
            .store(ROW, self.start[1])
            .flip(COLUMN);
        z80.label("play").bytes(&[HALT; 3]).flip(COLUMN);
        let moves = [
            (COLUMN, DEC, 0),
            (COLUMN, INC, 31),
            (ROW, DEC, 0),
            (ROW, INC, 23),
        ];
        for (role, (address, change, limit)) in (0..).zip(moves) {
            z80.word(LD_HL, CONTROLS + 4 * role)
                .to(CALL, "held")
                .step(address, change, limit);
        }
        // A shot in flight: LD A,(SHOT); OR A; and then LD A,(HL); INC A; AND 31; LD (HL),A.
        z80.flip(COLUMN)
            .word(LD_A, SHOT)
            .bytes(&[0xB7])
            .to(JP_Z, "fire")
            .flip(SHOT);
        z80.word(LD_HL, SHOT)
            .bytes(&[0x7E, 0x3C, 0xE6, 31, 0x77])
            .to(JP_NZ, "shot")
            .to(JP, "others");
        z80.label("fire")
            .word(LD_HL, CONTROLS + 16)
            .to(CALL, "held")
            .to(JP_Z, "others");
        // LD HL,(COLUMN); INC L; LD (SHOT),HL
        z80.word(LD_HL, SHOTS)
            .bytes(&[INC])
            .word(0x2A, COLUMN)
            .bytes(&[0x2C])
            .word(0x22, SHOT);
        z80.label("shot").flip(SHOT).label("others");
        if let Some(key) = self.quit {
            z80.test(key).to(JP_NZ, "begin");
        }
        if let Some(key) = self.extra {
            z80.test(key)
                .to(JP_Z, "unmarked")
                .store(0x5800, 0x10)
                .label("unmarked");
        }
        if let Some(key) = self.pause {
            z80.test(key).to(JP_Z, "play").to(CALL, "release");
            z80.label("paused")
                .test(key)
                .to(JP_Z, "paused")
                .to(CALL, "release");
        }
        z80.to(JP, "play");
    }
}

/// The port, what it gives at rest, and the key's bit.
fn key_entry(key: Option<Key>) -> [u8; 4] {
    match key.map(|key| (key as u8 / 5, 1 << (key as u8 % 5))) {
        None => [0xFE, 0xFF, 0, 0],
        Some((8, bit)) => [0x1F, 0, 0, bit],
        Some((half_row, bit)) => [0xFE, !(1 << half_row), 0xFF, bit],
    }
}

const CALL: u8 = 0xCD;
const JP: u8 = 0xC3;
const JP_Z: u8 = 0xCA;
const JP_NZ: u8 = 0xC2;
const RET: u8 = 0xC9;
const HALT: u8 = 0x76;
const LD_HL: u8 = 0x21;
const LD_DE: u8 = 0x11;
const LD_BC: u8 = 0x01;
/// From an address.
const LD_A: u8 = 0x3A;
/// These two change the byte at HL.
const INC: u8 = 0x34;
const DEC: u8 = 0x35;
const LDIR: [u8; 2] = [0xED, 0xB0];

/// Machine code with labels. Each kind of screen can be in it once.
#[derive(Default)]
struct Assembler {
    code: Vec<u8>,
    labels: HashMap<&'static str, u16>,
    uses: Vec<(usize, &'static str)>,
}

impl Assembler {
    fn here(&self) -> u16 {
        ORIGIN + self.code.len() as u16
    }

    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.code.extend(bytes);
        self
    }

    fn word(&mut self, opcode: u8, operand: u16) -> &mut Self {
        self.bytes(&[opcode]).bytes(&operand.to_le_bytes())
    }

    fn to(&mut self, opcode: u8, label: &'static str) -> &mut Self {
        self.uses.push((self.code.len() + 1, label));
        self.word(opcode, 0)
    }

    fn label(&mut self, label: &'static str) -> &mut Self {
        assert_eq!(self.labels.insert(label, self.here()), None, "{label}");
        self
    }

    fn finish(mut self) -> Vec<u8> {
        for (at, label) in self.uses {
            self.code[at..at + 2].copy_from_slice(&self.labels[label].to_le_bytes());
        }
        self.code
    }

    fn store(&mut self, address: u16, value: u8) -> &mut Self {
        self.bytes(&[0x3E, value]).word(0x32, address)
    }

    /// Clears Z if the key is held: LD BC,port; IN A,(C); XOR rest; AND bit.
    fn test(&mut self, key: Key) -> &mut Self {
        let [low, high, rest, bit] = key_entry(Some(key));
        self.bytes(&[LD_BC, low, high, 0xED, 0x78, 0xEE, rest, 0xE6, bit])
    }

    /// Unless Z is set or the byte is at its limit, changes it: JR Z; LD HL; LD A,(HL); CP; JR Z.
    fn step(&mut self, address: u16, change: u8, limit: u8) -> &mut Self {
        self.bytes(&[0x28, 9])
            .word(LD_HL, address)
            .bytes(&[0x7E, 0xFE, limit, 0x28, 1, change])
    }

    /// Draws or rubs out a block at the column and row that are kept at `place`.
    fn flip(&mut self, place: u16) -> &mut Self {
        self.bytes(&[0xED]).word(0x5B, place).to(CALL, "flip")
    }

    fn copy_controls(&mut self, from: &'static str) -> &mut Self {
        self.to(LD_HL, from)
            .word(LD_DE, CONTROLS)
            .word(LD_BC, 20)
            .bytes(&LDIR)
    }

    /// Clears the screen, and prints lines from the fifth row down.
    fn clear(&mut self, colours: u8, text: &str) -> &mut Self {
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

    fn screen(&mut self, screen: Screen) {
        match screen {
            Screen::AnyKey => {
                self.clear(0x08, "PRESS ANY KEY").to(CALL, "wait");
            }
            Screen::Letters => {
                self.label("letters").clear(0x38, "I INSTRUCTIONS\nS START");
                self.label("letter")
                    .bytes(&[HALT])
                    .test(Key::S)
                    .to(JP_NZ, "started");
                self.test(Key::I)
                    .to(JP_Z, "letter")
                    .clear(0x30, "O P Q A MOVE\nM FIRES");
                self.to(CALL, "wait").to(JP, "letters").label("started");
            }
            Screen::Numbers => {
                self.clear(0x28, "1 KEYBOARD\n3 KEMPSTON\n0 START")
                    .label("number")
                    .bytes(&[HALT]);
                self.test(Key::Digit1)
                    .to(JP_Z, "not 1")
                    .copy_controls("keyboard")
                    .label("not 1");
                self.test(Key::Digit3)
                    .to(JP_Z, "not 3")
                    .copy_controls("kempston")
                    .label("not 3");
                self.test(Key::Digit0).to(JP_Z, "number");
            }
            Screen::Cursor => {
                self.clear(0x20, "SOUND\nSPEED\nSKILL\nPLAY");
                self.cursor([Key::Q, Key::A, Key::Enter], [6, 4], [0, 2]);
            }
            Screen::Icons => {
                self.clear(0x18, "#   %   &   @");
                self.cursor([Key::Left, Key::Right, Key::Fire], [8, 5], [4, 0]);
            }
            Screen::Redefine => self.redefine(),
            Screen::Demo => self.demo(),
        }
    }

    /// A held key repeats every tenth frame.
    fn cursor(&mut self, [back, on, choose]: [Key; 3], first: [u8; 2], apart: [u8; 2]) {
        let place = |z80: &mut Self| {
            for axis in 0..2 {
                // LD HL,CURSOR; LD A,first; ADD A,(HL) as often as they are apart; LD E,A or LD D,A
                z80.word(LD_HL, CURSOR).bytes(&[0x3E, first[axis]]);
                z80.bytes(&vec![0x86; apart[axis].into()])
                    .bytes(&[[0x5F, 0x57][axis]]);
            }
            z80.to(CALL, "flip");
        };
        place(self.store(CURSOR, 0));
        self.label("cursor")
            .bytes(&[HALT])
            .test(choose)
            .to(JP_Z, "unchosen");
        self.word(LD_A, CURSOR).bytes(&[0xFE, 3]).to(JP_Z, "chosen");
        self.label("unchosen")
            .test(back)
            .to(JP_NZ, "move")
            .test(on)
            .to(JP_Z, "cursor");
        place(self.label("move"));
        place(
            self.test(back)
                .step(CURSOR, DEC, 0)
                .test(on)
                .step(CURSOR, INC, 3),
        );
        self.bytes(&[HALT; 9]).to(JP, "cursor").label("chosen");
    }

    fn redefine(&mut self) {
        self.word(LD_HL, 0);
        for role in 0..5 {
            self.word(0x22, CONTROLS + 4 * role)
                .word(0x22, CONTROLS + 4 * role + 2);
        }
        for (role, name) in [
            (2, "UP"),
            (3, "DOWN"),
            (0, "LEFT"),
            (1, "RIGHT"),
            (4, "FIRE"),
        ] {
            self.clear(0x38, name).to(CALL, "new key");
            // LD (HL),C; INC HL; LD (HL),B; INC HL; LD (HL),255; INC HL; LD (HL),E
            self.word(LD_HL, CONTROLS + 4 * role)
                .bytes(&[0x71, 0x23, 0x70, 0x23, 0x36, 0xFF, 0x23, 0x73]);
        }
    }

    fn demo(&mut self) {
        self.label("title")
            .clear(0x10, "S TO PLAY")
            .to(CALL, "release")
            .store(CURSOR, 100);
        self.label("count")
            .bytes(&[HALT])
            .test(Key::S)
            .to(JP_NZ, "wanted");
        self.word(LD_HL, CURSOR).bytes(&[DEC]).to(JP_NZ, "count");
        self.clear(0x07, "")
            .store(COLUMN, 0)
            .store(ROW, 12)
            .flip(COLUMN);
        // LD A,(HL); INC A; AND 31; LD (HL),A
        self.label("demo")
            .bytes(&[HALT; 3])
            .flip(COLUMN)
            .word(LD_HL, COLUMN)
            .bytes(&[0x7E, 0x3C, 0xE6, 31, 0x77]);
        self.flip(COLUMN)
            .to(CALL, "any")
            .to(JP_Z, "demo")
            .to(JP, "title")
            .label("wanted");
    }

    fn routines(&mut self) {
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
            self.word(LD_HL, CONTROLS + 4 * role)
                .to(CALL, "held")
                .to(JP_NZ, "new key");
        }
        // LD B,D; LD C,254
        self.bytes(&[0x42, 0x0E, 0xFE, RET]);
        // HL from the row in D and the column in E, and then eight lines of XOR 126.
        self.label("flip")
            .bytes(&[0x7A, 0xE6, 0x18, 0xF6, 0x40, 0x67]);
        self.bytes(&[0x7A, 0xE6, 7, 0x0F, 0x0F, 0x0F, 0xB3, 0x6F]);
        self.bytes(&[0x06, 8, 0x7E, 0xEE, 126, 0x77, 0x24, 0x10, 0xF9, RET]);
    }
}
