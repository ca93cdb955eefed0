//! A freeze button, in the manner of a Multiface.

use zedex_core::{Device, Piece};

const NMI: u16 = 0x0066;
/// Bit 0 is set while the game is to stay frozen.
const PORT: u8 = 0x9F;

#[rustfmt::skip]
const HANDLER: [u8; 30] = [
    0xED, 0x73, 0x00, 0x20, // LD (0x2000),SP
    0x31, 0x00, 0x40,       // LD SP,0x4000
    0xF5,                   // PUSH AF
    0xED, 0x5F,             // LD A,R        7 fetches since the game's last
    0xF5,                   // PUSH AF
    0xDB, PORT,             // IN A,(PORT)   a menu would go here
    0x1F,                   // RRA
    0x38, 0xFB,             // JR C,back
    0xF1,                   // POP AF
    0x07,                   // RLCA          R counts in its low 7 bits
    0xD6, 2 * (7 + 5),      // SUB 24
    0x0F,                   // RRCA
    0xED, 0x4F,             // LD R,A        5 fetches until the game's next
    0xF1,                   // POP AF
    0xED, 0x7B, 0x00, 0x20, // LD SP,(0x2000)
    0xED, 0x45,             // RETN
];
/// The second byte of `RETN`.
const EXIT: u16 = NMI + HANDLER.len() as u16 - 1;

static ROM: Piece = {
    let mut rom = [0; 0x2000];
    let (_, from_nmi) = rom.split_at_mut(NMI as usize);
    from_nmi
        .split_at_mut(HANDLER.len())
        .0
        .copy_from_slice(&HANDLER);
    rom
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Idle,
    Pressed,
    /// The CPU is pushing PC.
    Entering,
    Frozen,
    Thawed,
    /// It is popping PC.
    Leaving,
}

const STAGES: [Stage; 6] = [
    Stage::Idle,
    Stage::Pressed,
    Stage::Entering,
    Stage::Frozen,
    Stage::Thawed,
    Stage::Leaving,
];

/// Its button stops the game in a ROM of its own, and a second press lets it go on.
#[derive(Clone)]
pub struct Freezer {
    stage: Stage,
    ram: Piece,
    /// It lies over every piece while PC is pushed and popped, so the game's stack is not touched.
    stack: Piece,
}

impl Default for Freezer {
    fn default() -> Self {
        Self {
            stage: Stage::Idle,
            ram: [0; 0x2000],
            stack: [0; 0x2000],
        }
    }
}

impl Freezer {
    pub fn press(&mut self) {
        self.stage = match self.stage {
            Stage::Idle => Stage::Pressed,
            Stage::Frozen => Stage::Thawed,
            other => other,
        };
    }

    pub fn is_idle(&self) -> bool {
        self.stage == Stage::Idle
    }
}

impl Device for Freezer {
    fn overlay(&self, piece: usize) -> Option<&Piece> {
        match (self.stage, piece) {
            (Stage::Entering | Stage::Leaving, _) => Some(&self.stack),
            (Stage::Frozen | Stage::Thawed, 0) => Some(&ROM),
            (Stage::Frozen | Stage::Thawed, 1) => Some(&self.ram),
            _ => None,
        }
    }

    fn overlay_mut(&mut self, piece: usize) -> Option<&mut Piece> {
        match self.stage {
            Stage::Entering | Stage::Leaving => Some(&mut self.stack),
            _ => (piece == 1).then_some(&mut self.ram),
        }
    }

    fn traps_fetch(&self, pc: u16) -> bool {
        match self.stage {
            Stage::Entering => pc == NMI,
            Stage::Thawed => pc == EXIT,
            stage => stage == Stage::Leaving,
        }
    }

    fn before_fetch(&mut self, _: u16) {
        match self.stage {
            Stage::Entering => self.stage = Stage::Frozen,
            Stage::Leaving => self.stage = Stage::Idle,
            _ => {}
        }
    }

    fn after_fetch(&mut self, _: u16) {
        if self.stage == Stage::Thawed {
            self.stage = Stage::Leaving;
        }
    }

    fn port_in(&mut self, port: u16, value: u8, _: u64) -> u8 {
        match self.stage {
            Stage::Frozen if port as u8 == PORT => 1,
            Stage::Thawed if port as u8 == PORT => 0,
            _ => value,
        }
    }

    fn take_nmi(&mut self) -> bool {
        let is_pressed = self.stage == Stage::Pressed;
        if is_pressed {
            self.stage = Stage::Entering;
        }
        is_pressed
    }

    fn reset(&mut self) {
        self.stage = Stage::Idle;
    }

    fn save_state(&self, out: &mut dyn FnMut(&[u8])) {
        out(&[self.stage as u8]);
        out(&self.ram);
        out(&self.stack);
    }

    fn load_state(&mut self, bytes: &[u8]) -> bool {
        if let Some((&stage, memory)) = bytes.split_first()
            && let Some(&stage) = STAGES.get(usize::from(stage))
            && let (&[ram, stack], []) = memory.as_chunks()
        {
            *self = Self { stage, ram, stack };
            return true;
        }
        false
    }
}
