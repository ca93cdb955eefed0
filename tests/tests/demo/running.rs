//! The demo on a machine, with what it has shown and played.

use zedex_core::picture::{HEIGHT, WIDTH};
use zedex_core::{Host, Keys, Machine, Model, launch};
use zedex_games::DEMO;

pub const MODELS: [Model; 2] = [Model::Spectrum48, Model::Spectrum128];

pub fn symbol(name: &str) -> u16 {
    DEMO.symbol(name).expect(name)
}

pub struct Output {
    pub picture: Vec<[u8; WIDTH]>,
    pub samples: Vec<i16>,
    /// The T-states at which the speaker went on.
    pub rising_edges: Vec<u64>,
    speaker_on: bool,
}

impl Host for Output {
    fn scanline(&mut self, y: usize, palette_indices: &[u8]) {
        self.picture[y].copy_from_slice(palette_indices);
    }

    fn audio(&mut self, stereo: &[[i16; 2]]) {
        self.samples.extend(stereo.iter().map(|[left, _]| left));
    }

    fn tape(&self) -> &[u8] {
        DEMO.tape
    }

    fn port_out(&mut self, _port: u16, value: u8, now: u64) {
        let speaker_on = value & 0x10 != 0;
        if speaker_on && !self.speaker_on {
            self.rising_edges.push(now);
        }
        self.speaker_on = speaker_on;
    }
}

pub struct Demo {
    pub machine: Box<Machine>,
    pub output: Output,
}

impl Demo {
    /// The demo 25 frames, or half a second, after it has loaded.
    pub fn start(model: Model) -> Self {
        let (tape, mut preferences) = (DEMO.tape, launch::Preferences::default());
        preferences.model = Some(model);
        let mut machine = launch::start_tape(tape, "demo", &preferences);
        launch::skip_to_frame_zero(&mut machine, tape);
        machine.redraw();
        let output = Output {
            picture: vec![[0; WIDTH]; HEIGHT],
            samples: Vec::new(),
            rising_edges: Vec::new(),
            speaker_on: false,
        };
        let mut demo = Self { machine, output };
        demo.hold(Keys::NONE, 25);
        demo
    }

    pub fn hold(&mut self, keys: impl Into<Keys>, frames: usize) {
        self.machine.set_keys(keys);
        for _ in 0..frames {
            self.machine.run_frame(&mut self.output);
        }
    }

    pub fn byte(&self, name: &str) -> u8 {
        self.machine.peek(symbol(name))
    }

    pub fn position(&self) -> (u8, u8) {
        (self.byte("player_x"), self.byte("player_y"))
    }
}
