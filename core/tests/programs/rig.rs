//! Collects all that a machine gives out, to compare two ways of running it.

use proptest::test_runner::{Config, RngSeed};
use zedex_core::{
    Host, Machine, Probe, Stop, Until,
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

/// The tests' one kind of probe, since each is another copy of the CPU to compile. Only a `HURRIED`
/// one may be asked out of turn, and so allows shortcuts.
#[derive(Default)]
pub struct Watcher<const HURRIED: bool> {
    pub breakpoints: Vec<u16>,
    pub stops_at_instructions: bool,
    pub stops_at_reads: bool,
    pub asked: u64,
}

impl<const HURRIED: bool> Watcher<HURRIED> {
    pub fn at(breakpoints: &[u16]) -> Self {
        Self {
            breakpoints: breakpoints.into(),
            ..Self::default()
        }
    }

    pub fn stepping() -> Self {
        Self {
            stops_at_instructions: true,
            ..Self::default()
        }
    }
}

impl<const HURRIED: bool> Probe for Watcher<HURRIED> {
    const ONLY_BREAKPOINTS: bool = HURRIED;

    fn before_instruction(&mut self, pc: u16) -> bool {
        self.asked += 1;
        self.stops_at_instructions || self.breakpoints.contains(&pc)
    }

    fn on_read(&mut self, _: u16, _: u8) -> bool {
        self.stops_at_reads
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

/// `make test` asks for only the first third of the cases.
pub fn seeded(cases: u32) -> Config {
    let is_quick = std::env::var_os("ZEDEX_QUICK").is_some_and(|it| !it.is_empty());
    Config {
        cases: if is_quick { cases.div_ceil(3) } else { cases },
        rng_seed: RngSeed::Fixed(1982),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}
