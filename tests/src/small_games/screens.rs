//! The titles and menus of the small games.

use super::{COLUMN, CONTROLS, CURSOR, ROW, assembler::*};
use zedex_core::Key;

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

impl Assembler {
    pub fn screen(&mut self, screen: Screen) {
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
}
