//! Starts a tape through the core's own launcher, and pieces of machine code for such tapes.

use std::fs;
use zedex_core::{
    Host, Keys, Machine, Model,
    launch::{LaterLoad, Launch, Launched, Preferences},
    screen_text::ScreenText,
};
use zedex_tests::{
    fixture,
    tapes::{basic_file, code_file, framed, scrambled, standard_blocks, turbo_block, tzx},
};

/// Turns up the AY's channel A, with a tone.
pub const AY_TONE: &[u8] = &[
    0x01, 0xFD, 0xFF, 0xAF, 0xED, 0x79, 0x06, 0xBF, 0x3E, 200, 0xED, 0x79, // pitch
    0x06, 0xFF, 0x3E, 7, 0xED, 0x79, 0x06, 0xBF, 0x3E, 62, 0xED, 0x79, // mixer
    0x06, 0xFF, 0x3E, 8, 0xED, 0x79, 0x06, 0xBF, 0x3E, 15, 0xED, 0x79, // volume
];
/// Reads the whole keyboard for ever.
pub const READ_KEYS: &[u8] = &[0xAF, 0xDB, 0xFE, 0x18, 0xFB];

pub fn fault(name: &str) -> Vec<u8> {
    fs::read(fixture(&format!("faults/starting/{name}"))).unwrap()
}

pub fn on(model: Model) -> Preferences {
    let mut preferences = Preferences::default();
    preferences.model = Some(model);
    preferences
}

/// A tape that runs `code` at 0x8000.
pub fn code_tape(code: &[&[u8]]) -> Vec<u8> {
    let loader = basic_file("10 CLEAR 32767: LOAD \"\"CODE : RANDOMIZE USR 32768");
    [loader, code_file(0x8000, &code.concat())].concat()
}

/// A tape whose `code` is hidden in a block that takes half a minute of real pulses. It is stored
/// inverted, and runs at 0x9000.
pub fn long_tape(code: &[&[u8]]) -> Vec<u8> {
    let mut data = Vec::from_iter(code.concat().iter().map(|byte| !byte));
    data.extend(scrambled(8192 - data.len()));
    // LD IX,0x9000 : LD DE,0x2000 : LD A,0xFF : SCF : CALL LD-BYTES : DI
    let load = [
        0xDD, 0x21, 0, 0x90, 0x11, 0, 0x20, 0x3E, 0xFF, 0x37, 0xCD, 0x56, 0x05, 0xF3,
    ];
    // LD HL,0x9000 : LD A,(HL) : CPL : LD (HL),A : INC L : JR NZ,back : JP (HL)
    let reveal = [0x21, 0, 0x90, 0x7E, 0x2F, 0x77, 0x2C, 0x20, 0xFA, 0xE9];
    // Bits of 620 and 1500 T-states are ones that the ROM reads, but is never trapped on.
    let mut block = turbo_block(&framed(0xFF, &data));
    let timings = [2168_u16, 667, 735, 620, 1500, 3223].map(u16::to_le_bytes);
    block[1..13].copy_from_slice(timings.as_flattened());
    tzx(&[&standard_blocks(&code_tape(&[&load, &reveal])), &block])
}

/// A launched tape, which runs on as it would in a host.
pub struct Game {
    pub launched: Launched,
    /// The calls of `advance` so far, those of later loads included.
    pub slices: usize,
    pub deck: Deck,
}

pub struct Deck {
    tape: Vec<u8>,
    /// The loudest sample of the last frame.
    pub peak: i16,
}

impl Host for Deck {
    fn tape(&self) -> &[u8] {
        &self.tape
    }

    fn audio(&mut self, stereo: &[[i16; 2]]) {
        self.peak = stereo.iter().fold(self.peak, |peak, it| peak.max(it[0]));
    }
}

impl Game {
    pub fn auto(tape: &[u8]) -> Self {
        Self::new(tape, &Preferences::default())
    }

    pub fn new(tape: &[u8], preferences: &Preferences) -> Self {
        let mut launch = Launch::new(tape, "", preferences).unwrap();
        let (mut slices, mut percent) = (1, 0);
        while !launch.advance(tape) {
            assert!((percent..100).contains(&launch.percent()));
            (slices, percent) = (slices + 1, launch.percent());
        }
        assert_eq!(launch.percent(), 100);
        Self {
            launched: launch.finish(tape),
            slices,
            deck: Deck {
                tape: tape.into(),
                peak: 0,
            },
        }
    }

    pub fn machine(&self) -> &Machine {
        &self.launched.machine
    }

    pub fn choice(&self) -> String {
        self.launched.choice.to_string()
    }

    pub fn run(&mut self, frames: u32) -> &mut Self {
        let machine = &mut self.launched.machine;
        for _ in 0..frames {
            if let Some(mut load) = LaterLoad::begin(machine, &self.deck.tape) {
                while !load.advance(&self.deck.tape) {
                    self.slices += 1;
                }
                let warning = load.finish(machine, &self.deck.tape);
                self.launched.warnings.extend(warning);
            }
            self.deck.peak = 0;
            machine.run_frame(&mut self.deck);
        }
        self
    }

    pub fn press(&mut self, keys: impl Into<Keys>) -> &mut Self {
        self.launched.machine.set_keys(keys);
        self.run(5).launched.machine.set_keys(Keys::NONE);
        self
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        let screen = ScreenText::read(self.run(100).machine(), None).to_string();
        assert!(screen.contains(text), "on a {}:\n{screen}", self.choice());
        self
    }

    pub fn state(&self) -> Vec<u8> {
        let mut state = Vec::new();
        self.machine().save_state(&mut |bytes| state.extend(bytes));
        state
    }
}
