//! Collects all that a machine gives out, to compare two ways of running it.

use proptest::test_runner::{Config, RngSeed};
use zedex_core::{
    Host, Machine, Stop, Until,
    picture::{Area, HEIGHT, WIDTH},
};

const TAPE: &[u8] = &[4, 0, 0xFF, 0x12, 0x34, 0xD9];

#[derive(PartialEq)]
pub struct Output {
    pub frames: Vec<Vec<u8>>,
    pub picture: Vec<u8>,
    pub samples: Vec<[i16; 2]>,
}

impl Default for Output {
    fn default() -> Self {
        Self {
            frames: Vec::new(),
            picture: vec![0; WIDTH * HEIGHT],
            samples: Vec::new(),
        }
    }
}

impl Host for Output {
    fn scanline(&mut self, y: usize, line: &[u8]) {
        Area::FULL.copy_line(y, line, &mut self.picture);
    }

    fn audio(&mut self, stereo: &[[i16; 2]]) {
        self.samples.extend_from_slice(stereo);
    }

    fn tape(&self) -> &[u8] {
        TAPE
    }
}

/// Lends a tape to an [`Output`], and watches no port reads.
pub struct Unwatching<'a> {
    pub output: &'a mut Output,
    pub tape: &'a [u8],
    /// Whether it takes picture and sound.
    pub is_seen: bool,
    /// Those that it was shown all the same.
    pub reads: u32,
}

impl<'a> Unwatching<'a> {
    pub fn new(output: &'a mut Output, is_seen: bool) -> Self {
        Self {
            output,
            tape: TAPE,
            is_seen,
            reads: 0,
        }
    }
}

impl Host for Unwatching<'_> {
    fn scanline(&mut self, y: usize, line: &[u8]) {
        self.output.scanline(y, line);
    }

    fn audio(&mut self, stereo: &[[i16; 2]]) {
        self.output.audio(stereo);
    }

    fn tape(&self) -> &[u8] {
        self.tape
    }

    fn takes_picture(&self) -> bool {
        self.is_seen
    }

    fn takes_sound(&self) -> bool {
        self.is_seen
    }

    fn watches_port_reads(&self) -> bool {
        false
    }

    fn port_in(&mut self, _: u16, value: u8, _: u64) -> u8 {
        self.reads += 1;
        value
    }
}

pub fn straight(machine: &mut Machine, output: &mut Output) -> Stop {
    machine.run(Until::FrameEnd, output, &mut ())
}

pub fn saved(machine: &Machine) -> Vec<u8> {
    let mut file = Vec::new();
    machine.save_state(&mut |bytes| file.extend_from_slice(bytes));
    file
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1982),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}
