//! Tapes with loaders of their own, shaped like those of commercial games.
//!
//! The loaders are ours. Each waits for an edge in the way that its namesake does, and its tape has
//! the same kinds of block.

use crate::tapes::{basic_file, code_file, standard_blocks, tzx};

/// Where the data is loaded.
pub const DATA: u16 = 0x6000;
/// As much data as there is room for.
pub const MOST_DATA: usize = (ORIGIN - DATA) as usize;

const ORIGIN: u16 = 0xFE00;
const BLOCKS_LEFT: u16 = 0xFEFF;
const PILOT: u16 = 2168;
const SYNC: u16 = 700;
const KEY: u8 = 0x5A;

/// `LD A,C : AND 7 : OR 8`
const TWO_COLOURS: &[u8] = &[0x79, 0xE6, 7, 0xF6, 8];
/// `LD A,R : AND 7 : OR 8`
const ANY_COLOUR: &[u8] = &[0xED, 0x5F, 0xE6, 7, 0xF6, 8];
/// `LD A,C : AND 0x17`, which also moves the loudspeaker.
const NOISY: &[u8] = &[0x79, 0xE6, 0x17];

/// A way of loading.
#[derive(Clone, Copy)]
pub struct Loader {
    /// What it is shaped like.
    pub name: &'static str,
    /// Code for an address. It counts in B until the level differs from C's, or returns with no carry.
    wait: fn(u16) -> Vec<u8>,
    round_t_states: u16,
    counts_down: bool,
    /// Rounds of a delay before each wait.
    delay: u8,
    /// Puts the border's next colour in A.
    stripe: &'static [u8],
    /// The pulse of a 0 bit. That of a 1 is twice as long.
    zero: u16,
    block_len: usize,
    /// Whether the pilot begins with short tones that end in clicks.
    has_clicks: bool,
}

const ROM: Loader = Loader {
    name: "the ROM's, copied",
    // INC B : RET Z : LD A,0x7F : IN A,(0xFE) : RRA : RET NC : XOR C : AND 0x20 : JR Z
    wait: |_| {
        looping(&[
            4, 0xC8, 0x3E, 0x7F, 0xDB, 0xFE, 0x1F, 0xD0, 0xA9, 0xE6, 0x20,
        ])
    },
    round_t_states: 59,
    counts_down: false,
    delay: 22,
    stripe: TWO_COLOURS,
    zero: 855,
    block_len: MOST_DATA,
    has_clicks: false,
};

/// Every shape.
pub const LOADERS: [Loader; 7] = [
    ROM,
    Loader {
        name: "Speedlock",
        // The ROM's, with no test for BREAK.
        wait: |_| looping(&[4, 0xC8, 0x3E, 0x7F, 0xDB, 0xFE, 0x1F, 0xA9, 0xE6, 0x20]),
        round_t_states: 54,
        delay: 12,
        stripe: ANY_COLOUR,
        zero: 565,
        has_clicks: true,
        ..ROM
    },
    Loader {
        name: "Alkatraz",
        // INC B : JR NZ over a RET : IN A,(0xFE) : RRA : RET Z : XOR C : AND 0x20 : JR Z
        wait: |_| looping(&[4, 0x20, 1, 0xC9, 0xDB, 0xFE, 0x1F, 0xC8, 0xA9, 0xE6, 0x20]),
        delay: 10,
        zero: 565,
        block_len: MOST_DATA / 4,
        ..ROM
    },
    Loader {
        name: "Bleepload",
        // The ROM's, with a NOP for the test for BREAK.
        wait: |_| looping(&[4, 0xC8, 0x3E, 0x7F, 0xDB, 0xFE, 0x1F, 0, 0xA9, 0xE6, 0x20]),
        round_t_states: 58,
        block_len: 256,
        ..ROM
    },
    Loader {
        name: "Digital Integration",
        // DEC B : RET Z : IN A,(0xFE) : XOR C : AND 0x40 : JP Z
        wait: |at| with_address(&[5, 0xC8, 0xDB, 0xFE, 0xA9, 0xE6, 0x40, 0xCA], at),
        round_t_states: 41,
        counts_down: true,
        delay: 6,
        stripe: NOISY,
        zero: 480,
        ..ROM
    },
    Loader {
        name: "Software Projects",
        // LD A,0x7F : IN A,(0xFE) : XOR C : AND 0x40 : JR NZ out : DEC B : JR NZ : RET
        wait: |_| {
            let sample = [0x3E, 0x7F, 0xDB, 0xFE, 0xA9, 0xE6, 0x40];
            [&sample[..], &[0x20, 4, 5, 0x20, 0xF4, 0xC9]].concat()
        },
        round_t_states: 52,
        counts_down: true,
        delay: 8,
        zero: 600,
        ..ROM
    },
    Loader {
        name: "Gremlin",
        // BIT 6,C chooses a loop for each level: INC B : RET Z : IN A,(0xFE) : AND 0x40 : JP
        wait: |at| {
            let level = |jump, at| with_address(&[4, 0xC8, 0xDB, 0xFE, 0xE6, 0x40, jump], at);
            let (low, high) = (level(0xCA, at + 4), level(0xC2, at + 15));
            [&[0xCB, 0x71, 0x20, 11], &low[..], &[0x18, 9], &high].concat()
        },
        round_t_states: 37,
        delay: 1,
        zero: 500,
        ..ROM
    },
];

/// `body`, and a `JR Z` back to its start.
fn looping(body: &[u8]) -> Vec<u8> {
    [body, &[0x28, 0xFE - body.len() as u8]].concat()
}

fn with_address(code: &[u8], address: u16) -> Vec<u8> {
    [code, &address.to_le_bytes()].concat()
}

/// Machine code that is being written from [`ORIGIN`].
struct Code(Vec<u8>);

impl Code {
    /// Returns the address of `bytes`.
    fn add(&mut self, bytes: &[u8]) -> u16 {
        let address = ORIGIN + self.0.len() as u16;
        self.0.extend(bytes);
        address
    }

    fn add_with(&mut self, bytes: &[u8], word: u16) -> u16 {
        self.add(&with_address(bytes, word))
    }
}

impl Loader {
    /// A TZX that loads `data` at [`DATA`] and prints `LOADED`.
    ///
    /// # Panics
    ///
    /// Unless `data` fits and parts into equal blocks, as 1024 bytes and [`MOST_DATA`] do.
    pub fn tape(&self, data: &[u8]) -> Vec<u8> {
        let blocks = data.len().div_ceil(self.block_len);
        assert!(data.len() <= MOST_DATA && data.len().is_multiple_of(blocks));
        let block_len = data.len() / blocks;
        let (code, entry) = self.code(blocks as u8, block_len as u16);
        let program = format!(
            "10 CLEAR {}: LOAD \"\"CODE : RANDOMIZE USR {entry}: PRINT \"LOADED\"",
            DATA - 1
        );
        let mut tape = standard_blocks(&[basic_file(&program), code_file(ORIGIN, &code)].concat());
        for block in data.chunks(block_len) {
            tape.extend(self.block(block));
        }
        tzx(&[&tape])
    }

    fn block(&self, data: &[u8]) -> Vec<u8> {
        let words = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|it| it.to_le_bytes()));
        let tone = |pulses| [&[0x12], &words(&[PILOT, pulses])[..]].concat();
        let sync = [&[0x13, 2], &words(&[SYNC; 2])[..]].concat();
        let clicks = match self.has_clicks {
            true => [&[0x24, 12, 0], &tone(200)[..], &sync, &[0x25]].concat(),
            false => Vec::new(),
        };
        let bits = [
            &[0x14],
            &words(&[self.zero, 2 * self.zero])[..],
            &[8, 20, 0],
        ]
        .concat();
        let len = (data.len() as u32).to_le_bytes();
        let hidden = Vec::from_iter(data.iter().map(|byte| byte ^ KEY));
        [&clicks, &tone(700), &sync, &bits, &len[..3], &hidden].concat()
    }

    /// Compares B's count with that of `edges` pulses of this length. Carry means shorter.
    fn compare(&self, edges: u16, t_states: u16) -> Vec<u8> {
        let between_waits = 130 + 16 * u16::from(self.delay);
        let rounds = edges * (t_states - between_waits) / self.round_t_states;
        // LD A,B, and perhaps CPL
        let count: &[u8] = if self.counts_down {
            &[0x78, 0x2F]
        } else {
            &[0x78]
        };
        [count, &[0xFE, rounds as u8]].concat()
    }

    /// The loader, and where it begins.
    fn code(&self, blocks: u8, block_len: u16) -> (Vec<u8>, u16) {
        const CALL: u8 = 0xCD;
        const JP_NC: u8 = 0xD2;
        const JP_NZ: u8 = 0xC2;
        let count_and_call = [0x06, 0xFF * u8::from(self.counts_down), CALL];
        let mut code = Code(Vec::new());
        // CALL for one edge : RET NC : LD A,delay : DEC A : JR NZ : AND A
        let two_edges = code.add_with(&[CALL], ORIGIN + 4);
        code.add(&[0xD0]);
        let one_edge = code.add(&[0x3E, self.delay, 0x3D, 0x20, 0xFD, 0xA7]);
        let wait = code.add(&[]);
        code.add(&(self.wait)(wait));
        // LD A,C : CPL : LD C,A, and then OUT (0xFE),A : SCF : RET
        code.add(&[&[0x79, 0x2F, 0x4F], self.stripe, &[0xD3, 0xFE, 0x37, 0xC9]].concat());

        // DI : LD IX,DATA : LD C,2 : LD A,blocks
        let entry = code.add_with(&[0xF3, 0xDD, 0x21], DATA);
        code.add(&[0x0E, 2, 0x3E, blocks]);
        let block = code.add_with(&[0x32], BLOCKS_LEFT);
        code.add_with(&[0x11], block_len);
        // H counts 256 pairs of the pilot's pulses.
        let search = code.add(&[0x26, 0]);
        let pilot = code.add_with(&count_and_call, two_edges);
        code.add_with(&[JP_NC], search);
        code.add(&self.compare(2, 1700));
        code.add_with(&[0xDA], search);
        code.add_with(&[0x24, JP_NZ], pilot);
        let sync = code.add_with(&count_and_call, one_edge);
        code.add(&self.compare(1, 1400));
        code.add_with(&[JP_NC], sync);
        code.add_with(&[CALL], one_edge);
        // L takes a byte's bits until its marker falls out.
        let byte = code.add(&[0x2E, 1]);
        let bit = code.add_with(&count_and_call, two_edges);
        code.add(&self.compare(2, self.zero * 3 / 2));
        code.add_with(&[0x3F, 0xCB, 0x15, JP_NC], bit);
        // LD A,L : XOR KEY : LD (IX),A : INC IX : DEC DE, until that is 0.
        code.add(&[0x7D, 0xEE, KEY, 0xDD, 0x77, 0, 0xDD, 0x23]);
        code.add_with(&[0x1B, 0x7A, 0xB3, JP_NZ], byte);
        code.add_with(&[0x3A], BLOCKS_LEFT);
        code.add_with(&[0x3D, JP_NZ], block);
        code.add(&[0xFB, 0xC9]);
        (code.0, entry)
    }
}
