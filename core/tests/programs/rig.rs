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
