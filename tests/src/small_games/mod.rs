//! Builds small games, each with one of the shapes that make controls hard to find.
//!
//! In all of them a block moves a cell every third frame, and fire shoots to the right.

mod assembler;
mod screens;

pub use screens::Screen;

use crate::tapes::{basic_file, code_file};
use assembler::*;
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
/// Its column and its row.
const RIVAL: u16 = 0x9008;
/// In sixteenths of a turn.
const FACING: u16 = 0x900A;
const GATHERED: u16 = 0x900B;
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

/// A way in which play is not plain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Twist {
    /// A second player, near the top left corner, has these for left, right, up and down.
    Rival([Key; 4]),
    /// Left and right turn the player, who first faces down the screen, and up goes forward.
    Turning,
    /// Fire shoots only while right is held.
    FireOnTheMove,
    /// The keys are gathered in a byte, as a Kempston gives them. Up and down do nothing yet.
    Gathered,
    /// A step to the right ends the game.
    Brink,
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
    /// How play differs.
    pub twist: Option<Twist>,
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
            twist: None,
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
        if let Some(Twist::Rival(_)) = self.twist {
            z80.store(RIVAL, 3).store(RIVAL + 1, 3).flip(RIVAL);
        }
        z80.label("play").bytes(&[HALT; 3]).flip(COLUMN);
        self.move_players(z80);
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
        z80.label("fire").held(4).to(JP_Z, "others");
        if self.twist == Some(Twist::FireOnTheMove) {
            z80.held(1).to(JP_Z, "others");
        }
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

    fn move_players(&self, z80: &mut Assembler) {
        let moves = |place| {
            [
                (place, DEC, 0),
                (place, INC, 31),
                (place + 1, DEC, 0),
                (place + 1, INC, 23),
            ]
        };
        let mut roles = 0..4;
        match self.twist {
            Some(Twist::Rival(keys)) => {
                z80.flip(RIVAL);
                for (key, (address, change, limit)) in keys.into_iter().zip(moves(RIVAL)) {
                    z80.test(key).step(address, change, limit);
                }
                z80.flip(RIVAL);
            }
            Some(Twist::Turning) => {
                z80.held(0)
                    .step(FACING, DEC, 128)
                    .held(1)
                    .step(FACING, INC, 127);
                // AND 12; OR 114; LD (pattern),A
                z80.word(LD_A, FACING)
                    .bytes(&[0xE6, 12, 0xF6, 114])
                    .to(0x32, "pattern");
                z80.held(2).to(JP_Z, "still");
                for (facing, role) in [(0, 3), (4, 0), (8, 2), (12, 1)] {
                    let (address, change, limit) = moves(COLUMN)[role];
                    // AND 12; XOR facing; SUB 1; SBC A,A
                    z80.word(LD_A, FACING)
                        .bytes(&[0xE6, 12, 0xEE, facing, 0xD6, 1, 0x9F]);
                    z80.step(address, change, limit);
                }
                z80.label("still");
                return;
            }
            Some(Twist::Gathered) => {
                z80.store(GATHERED, 0);
                for role in [4, 2, 3, 0, 1] {
                    // ADD A,255; RL (HL)
                    z80.held(role)
                        .bytes(&[0xC6, 0xFF])
                        .word(LD_HL, GATHERED)
                        .bytes(&[0xCB, 0x16]);
                }
                roles = 0..2;
            }
            Some(Twist::Brink) => {
                z80.held(1).to(JP_Z, "alive").clear(0x10, "GAME OVER");
                z80.label("over").to(JP, "over").label("alive");
            }
            Some(Twist::FireOnTheMove) | None => {}
        }
        for (role, (address, change, limit)) in roles.zip(moves(COLUMN)) {
            z80.held(role).step(address, change, limit);
        }
    }
}
